use gameplay_base::{Owner, Time};

use crate::{EffectId, Named};

/// An effect to apply, with what differs from one use to the next. A bare name or id serves as one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Apply<'a> {
    pub(crate) effect: Named<'a, EffectId>,
    pub(crate) owner: Option<Owner>,
    pub(crate) strength: f32,
    pub(crate) duration: Option<Time>,
}

impl<'a> Apply<'a> {
    /// The effect as the rules give it.
    pub fn new(effect: impl Into<Named<'a, EffectId>>) -> Self {
        Self { effect: effect.into(), owner: None, strength: 1.0, duration: None }
    }

    /// Lets this owner take it back. An effect that several owners applied stays until the last lets go.
    pub fn owned_by(self, owner: impl Into<Owner>) -> Self {
        Self { owner: Some(owner.into()), ..self }
    }

    /// Scales what the effect adds, and how far its factors are from 1: at strength 2, a factor of 0.75
    /// becomes 0.5. A positive factor stops at 0. Overrides are not scaled.
    pub fn strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    /// Makes a timed or lasting effect last this long.
    pub fn duration(self, duration: impl Into<Time>) -> Self {
        Self { duration: Some(duration.into()), ..self }
    }
}

impl<'a, T: Into<Named<'a, EffectId>>> From<T> for Apply<'a> {
    fn from(effect: T) -> Self {
        Self::new(effect)
    }
}
