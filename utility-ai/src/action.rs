use alloc::vec::Vec;
use core::ops::RangeInclusive;

use gameplay_base::Time;

use crate::Curve;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Consideration<I> {
    pub(crate) input: I,
    pub(crate) range: RangeInclusive<f32>,
    pub(crate) curve: Curve,
}

/// What an action asks of a brain, apart from its score.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct Rules<A> {
    pub(crate) tag: A,
    pub(crate) cooldown: Time,
    pub(crate) failure_cooldown: Time,
}

/// Something an agent can do, tagged with an `A` and scored from inputs `I`.
///
/// Its score is the product of its considerations, times its weight.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Action<A, I> {
    pub(crate) rules: Rules<A>,
    pub(crate) considerations: Vec<Consideration<I>>,
    pub(crate) weight: f32,
    pub(crate) compensated: bool,
}

impl<A, I> Action<A, I> {
    /// An action with no considerations, which always scores its weight.
    pub fn new(tag: A) -> Self {
        let rules = Rules { tag, cooldown: Time::ZERO, failure_cooldown: Time::from_millis(500) };
        Self { rules, considerations: Vec::new(), weight: 1.0, compensated: true }
    }

    /// Adds a consideration. The input is mapped to 0 at the start of `range` and 1 at its end, held
    /// within those, and put through `curve`. A range may fall: `100.0..=20.0` means "the nearer the
    /// better". A NaN input scores zero.
    pub fn consider(mut self, input: I, range: RangeInclusive<f32>, curve: Curve) -> Self {
        self.considerations.push(Consideration { input, range, curve });
        self
    }

    /// Multiplies the score. The default is 1.
    pub fn weight(mut self, weight: f32) -> Self {
        self.weight = weight;
        self
    }

    /// Multiplies the considerations as they are. By default each score `s` of `n` is first raised to
    /// `s + (1 - s)(1 - 1/n)s`, so that an action does not lose for considering more.
    pub fn without_compensation(mut self) -> Self {
        self.compensated = false;
        self
    }

    /// How long the action cannot be chosen after it finishes, fails or is outscored. The default is zero.
    pub fn cooldown(mut self, length: impl Into<Time>) -> Self {
        self.rules.cooldown = length.into();
        self
    }

    /// The least cooldown after a failure, so that a favourite that cannot be done does not starve the
    /// rest. The default is half a second.
    pub fn failure_cooldown(mut self, length: impl Into<Time>) -> Self {
        self.rules.failure_cooldown = length.into();
        self
    }
}
