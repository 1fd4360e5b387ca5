//! Keeping a brain's latest decisions.

use alloc::collections::VecDeque;
use core::fmt::{self, Debug, Display};

use gameplay_base::{Time, WrongDefinition};

use super::{Explanation, Record};
use crate::{Behaviour, Brain, Performs, Senses};

/// One brain's latest decisions, filled by [`Brain::advance_logged`]. It prints as their tables, oldest first.
///
/// It is no part of a snapshot, and never changes a choice. Each decision that it keeps allocates.
///
/// ```
/// # use gameplay_utility_ai::*;
/// # struct Guard { noise: f32 }
/// # impl Senses<&str, &str> for Guard {
/// #     fn read(&self, _: &&str, _: &Moment<&str>) -> f32 { self.noise }
/// # }
/// # impl Performs<&str> for Guard {
/// #     fn tick(&mut self, _: Run<&str>, _: Time) -> Status { Status::Running }
/// # }
/// let search = Action::new("search").consider("noise", 0.0..=1.0, Curve::linear());
/// let behaviour = Behaviour::builder().action(Action::new("doze").weight(0.3)).action(search).build()?;
///
/// let (mut brain, mut log) = (Brain::started(&behaviour, 0), DecisionLog::new(16));
/// for noise in [0.0, 0.1, 0.9, 0.8] {
///     brain.advance_logged(&behaviour, 1.0, &mut Guard { noise }, &mut log)?;
/// }
/// let winners: Vec<_> = log.iter().filter_map(|decision| decision.winner).collect();
/// assert_eq!(winners, [("doze", None), ("search", None)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct DecisionLog<A, I, T = ()> {
    limit: usize,
    keeps_all: bool,
    decisions: VecDeque<Explanation<A, I, T>>,
    scratch: Record<A, T>,
}

impl<A, I, T> DecisionLog<A, I, T> {
    /// A log of the last `limit` decisions that changed the action or its target, or followed an action's end.
    pub const fn new(limit: usize) -> Self {
        Self { limit, keeps_all: false, decisions: VecDeque::new(), scratch: Record::new() }
    }

    /// This log, also keeping the decisions that change nothing. One that a commitment settles reads no inputs,
    /// and so has no appraisals.
    #[must_use]
    pub fn every_decision(mut self) -> Self {
        self.keeps_all = true;
        self
    }

    /// The decisions, oldest first.
    pub fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = &Explanation<A, I, T>> + ExactSizeIterator {
        self.decisions.iter()
    }

    /// The newest decision.
    pub fn latest(&self) -> Option<&Explanation<A, I, T>> {
        self.decisions.back()
    }

    /// Forgets every decision.
    pub fn clear(&mut self) {
        self.decisions.clear();
    }
}

impl<A: Debug + PartialEq, I: Debug, T: Debug + PartialEq> Display for DecisionLog<A, I, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(index, decision)| {
            write!(f, "{}{decision}", if index == 0 { "" } else { "\n\n" })
        })
    }
}

impl<A: Copy + PartialEq, T: Copy + PartialEq> Brain<A, T> {
    /// Does just what [`advance`](Self::advance) does, and offers any decision to `log`.
    ///
    /// # Errors
    /// If the brain was made for another behaviour. Nothing is changed.
    pub fn advance_logged<I: Clone>(
        &mut self,
        behaviour: &Behaviour<A, I>,
        dt: impl Into<Time>,
        agent: &mut (impl Senses<A, I, T> + Performs<A, T>),
        log: &mut DecisionLog<A, I, T>,
    ) -> Result<(), WrongDefinition> {
        let before = self.incumbent();
        log.scratch.clear();
        self.advance_watched(behaviour, dt.into(), agent, &mut log.scratch)?;
        let Some((moment, decision)) = log.scratch.outcome else { return Ok(()) };
        let ended = before.is_some() && moment.current.is_none();
        if log.keeps_all || ended || decision.0 != before {
            log.decisions.push_back(log.scratch.explain(behaviour, &moment, decision));
            if log.decisions.len() > log.limit {
                log.decisions.pop_front();
            }
        }
        Ok(())
    }
}
