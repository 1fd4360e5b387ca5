//! Checking a behaviour and compiling it.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::Hash;

use gameplay_base::Fingerprint;

use crate::action::Consideration;
use crate::behaviour::{Compiled, LIMIT};
use crate::table::{Scorer, Table, Term};
use crate::{Action, Behaviour, BehaviourError};

/// Gathers the actions of a [`Behaviour`].
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct BehaviourBuilder<A, I> {
    actions: Vec<Action<A, I>>,
    momentum: f32,
}

impl<A, I> Behaviour<A, I> {
    /// Begins a behaviour with no actions.
    pub fn builder() -> BehaviourBuilder<A, I> {
        BehaviourBuilder { actions: Vec::new(), momentum: 0.1 }
    }
}

impl<A, I> BehaviourBuilder<A, I> {
    /// Adds an action. Of two that tie, and are not running, the one added first wins.
    pub fn action(mut self, action: Action<A, I>) -> Self {
        self.actions.push(action);
        self
    }

    /// The share by which a rival must beat the running action. The default is 0.1, so an action that
    /// must interrupt one scoring near 1 needs a weight above 1.1.
    pub fn momentum(mut self, momentum: f32) -> Self {
        self.momentum = momentum;
        self
    }

    /// Checks and freezes the behaviour.
    ///
    /// # Errors
    /// If a tag is used twice, a number is unusable, or a limit of size is passed.
    pub fn build(self) -> Result<Behaviour<A, I>, BehaviourError>
    where
        A: Copy + PartialEq + Hash + Debug,
        I: PartialEq + Hash + Debug,
    {
        if !is_amount(self.momentum) {
            return Err(BehaviourError::Momentum(self.momentum));
        }
        if self.actions.len() > LIMIT {
            return Err(too_large("actions"));
        }
        for (position, action) in self.actions.iter().enumerate() {
            let tag = action.rules.tag;
            if self.actions[..position].iter().any(|earlier| earlier.rules.tag == tag) {
                return Err(BehaviourError::DuplicateAction { action: format!("{tag:?}") });
            }
        }
        let (mut rules, mut inputs, mut scorers) = (Vec::new(), Vec::new(), Vec::new());
        for action in self.actions {
            rules.push(action.rules);
            scorers.push(compile(action, &mut inputs)?);
        }
        // Inputs are hashed one by one: a slice of `usize` would be hashed at its native width.
        let named: Vec<&I> = inputs.iter().collect();
        let fingerprint = Fingerprint::of(&(&rules, named, &scorers, self.momentum.to_bits()));
        let (table, incumbent_bonus) = (Table::new(&scorers), 1.0 + self.momentum);
        Ok(Behaviour(Arc::new(Compiled { fingerprint, rules, inputs, table, incumbent_bonus })))
    }
}

fn compile<A: Debug, I: PartialEq + Debug>(
    action: Action<A, I>,
    inputs: &mut Vec<I>,
) -> Result<Scorer, BehaviourError> {
    let Action { rules, considerations, weight, compensated } = action;
    let name = || format!("{:?}", rules.tag);
    if !is_amount(weight) {
        return Err(BehaviourError::Weight { action: name(), weight });
    }
    if considerations.len() > LIMIT {
        return Err(too_large(format!("considerations in action `{}`", name())));
    }
    let compensation = if compensated { 1.0 - 1.0 / considerations.len() as f32 } else { 0.0 };
    let mut terms = Vec::new();
    for Consideration { input, range, curve } in considerations {
        let formula = curve.compile(&range, compensation).map_err(|problem| {
            BehaviourError::Consideration { action: name(), input: format!("{input:?}"), problem }
        })?;
        terms.push(Term { input: intern(input, inputs)?, formula });
    }
    // Rounding depends on the order of the factors, so it is fixed here for every way of scoring.
    terms.sort_by_key(|term| term.formula.shape);
    // Negative zero would sort above every other score.
    Ok(Scorer { weight: weight.abs(), terms })
}

fn intern<I: PartialEq>(input: I, inputs: &mut Vec<I>) -> Result<u8, BehaviourError> {
    let position = inputs.iter().position(|known| *known == input).unwrap_or_else(|| {
        inputs.push(input);
        inputs.len() - 1
    });
    u8::try_from(position).map_err(|_| too_large("distinct inputs"))
}

fn is_amount(number: f32) -> bool {
    (0.0..f32::INFINITY).contains(&number)
}

fn too_large(what: impl Into<String>) -> BehaviourError {
    BehaviourError::TooLarge { what: what.into(), limit: LIMIT }
}
