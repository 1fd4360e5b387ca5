use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use gameplay_base::Rng;

use super::{draw, require};
use crate::{Context, Input, Output, Spec, Twiddler, Wiring};

/// The cell that holds the last pick plus one, or zero.
const LAST: usize = 1;

/// Passes each pulse, on or off, to one target picked at random. Its reading is the last pick, from zero.
#[derive(Clone, PartialEq, Eq, Hash)]
#[must_use]
pub struct Random {
    seed: u64,
    /// The bits of an `f64` for each target.
    weights: Option<Vec<u64>>,
    no_repeat: bool,
}

impl Random {
    /// Gives each target the same chance. The seed and the node's name settle every pick.
    pub fn pick(seed: u64) -> Self {
        Self { seed, weights: None, no_repeat: false }
    }

    /// Gives each target a chance in proportion to its weight. A pick then takes time for each target.
    pub fn weights(self, weights: impl IntoIterator<Item: Into<f64>>) -> Self {
        Self {
            weights: Some(weights.into_iter().map(|weight| weight.into().to_bits()).collect()),
            ..self
        }
    }

    /// Never picks a target twice running.
    pub fn no_repeat(self) -> Self {
        Self { no_repeat: true, ..self }
    }

    fn weighted(&self) -> impl Iterator<Item = (u32, f64)> + Clone {
        (0..).zip(self.weights.iter().flatten().map(|&bits| f64::from_bits(bits)))
    }

    fn choose(&self, targets: u32, barred: Option<u32>, mut rng: Rng) -> u32 {
        if self.weights.is_none() {
            let pick = rng.below(targets - u32::from(barred.is_some()));
            return pick + u32::from(barred.is_some_and(|barred| pick >= barred));
        }
        let open =
            self.weighted().filter(|&(target, weight)| weight > 0.0 && Some(target) != barred);
        let mut left = f64::from(rng.unit()) * open.clone().map(|(_, weight)| weight).sum::<f64>();
        let mut pick = 0;
        for (target, weight) in open {
            (pick, left) = (target, left - weight);
            if left < 0.0 {
                break;
            }
        }
        pick
    }
}

impl Twiddler for Random {
    fn receive(&self, _: Input, on: bool, context: &mut Context<'_>) {
        let targets = context.wiring().targets;
        let last = context.cells()[LAST].checked_sub(1);
        let barred = last.filter(|&last| self.no_repeat && last < targets.into());
        let pick = self.choose(targets, barred.map(|last| last as u32), draw(context));
        context.cells()[LAST] = u64::from(pick) + 1;
        context.emit_to(pick, on);
    }

    fn start(&self, context: &mut Context<'_>) {
        context.cells()[0] = context.own_seed(self.seed);
    }

    fn spec(&self) -> Spec {
        Spec { takes_turns: true, timers: false, ..Spec::new() }
    }

    fn cells(&self, _: Wiring) -> u32 {
        2
    }

    fn check(&self, Wiring { targets, .. }: Wiring) -> Result<(), String> {
        let weights = self.weights.as_ref().map_or(targets as usize, Vec::len);
        require!(
            weights == targets as usize,
            "a random pick needs one weight for each target, but has {weights} for {targets}"
        );
        let (mut total, mut choices) = (0.0, targets);
        for (target, weight) in self.weighted() {
            total += weight;
            choices -= u32::from(weight == 0.0);
            require!(
                weight >= 0.0 && total.is_finite(),
                "target {target} has the weight {weight:?}; weights must be zero or more, with a finite sum"
            );
        }
        require!(choices > 0, "a random pick needs a target with a chance above zero");
        require!(
            choices > 1 || !self.no_repeat,
            "a random pick that never repeats needs two targets with a chance above zero"
        );
        Ok(())
    }

    fn fires_at_once(&self, output: Output, _: bool, _: Wiring) -> bool {
        let (Output::Target(target), Some(weights)) = (output, &self.weights) else { return true };
        weights.get(target as usize).is_some_and(|&bits| f64::from_bits(bits) > 0.0)
    }

    fn reading(&self, cells: &[u64]) -> Option<f32> {
        cells[LAST].checked_sub(1).map(|last| last as f32)
    }
}

impl fmt::Debug for Random {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.weights.is_some() { "Random, weighted" } else { "Random" })?;
        f.write_str(if self.no_repeat { ", no repeat" } else { "" })
    }
}
