//! The shared definition, and choosing from it.

use alloc::sync::Arc;
use alloc::vec::Vec;

use gameplay_base::{Fingerprint, Time};

use crate::Exit;
use crate::action::Rules;
use crate::table::{Table, highest};

/// The most actions, distinct inputs, and considerations of one action. Positions fit in a `u8`.
pub(crate) const LIMIT: usize = 256;
/// Most behaviours' scores and inputs fit in a buffer this long, which is quick to clear.
const SMALL: usize = 48;

/// An action as a brain remembers it: by position for speed, and by tag to check the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Choice<A> {
    pub(crate) position: u8,
    pub(crate) action: A,
}

#[derive(Debug)]
pub(crate) struct Compiled<A, I> {
    pub(crate) fingerprint: Fingerprint,
    pub(crate) rules: Vec<Rules<A>>,
    pub(crate) inputs: Vec<I>,
    pub(crate) table: Table,
    pub(crate) incumbent_bonus: f32,
}

/// The actions of a kind of agent, and how they are scored. It is immutable, and clones share it.
///
/// `A` tags the actions and `I` names the inputs. Both are your own types, most often plain enums.
#[derive(Debug)]
pub struct Behaviour<A, I>(pub(crate) Arc<Compiled<A, I>>);

impl<A, I> Clone for Behaviour<A, I> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<A: Copy + PartialEq, I> Behaviour<A, I> {
    /// A summary of the whole definition, by which a [`Brain`](crate::Brain) knows its own.
    pub fn fingerprint(&self) -> Fingerprint {
        self.0.fingerprint
    }

    /// The action that a brain with no action and no cooldowns would choose, if any scores above zero.
    /// `read` is called once for each distinct input.
    #[inline]
    pub fn choose(&self, read: impl FnMut(&I) -> f32) -> Option<A> {
        let winner = self.decide(read, None, core::iter::empty())?;
        Some(self.choice(winner).action)
    }

    /// Each action's score in declaration order, before momentum and cooldowns. `read` is called once
    /// for each distinct input.
    pub fn scores(&self, read: impl FnMut(&I) -> f32) -> impl ExactSizeIterator<Item = (A, f32)> {
        let mut buffer = [0.0; 2 * LIMIT];
        self.score(read, &mut buffer);
        self.0.rules.iter().map(|rules| rules.tag).zip(buffer)
    }

    /// The winner's position. `incumbent` and `barred` must be choices that this behaviour offers.
    #[inline]
    pub(crate) fn decide(
        &self,
        read: impl FnMut(&I) -> f32,
        incumbent: Option<Choice<A>>,
        barred: impl Iterator<Item = Choice<A>>,
    ) -> Option<u8> {
        let (mut small, mut large);
        let buffer: &mut [f32] = if self.0.table.padded_len() + self.0.inputs.len() <= SMALL {
            small = [0.0; SMALL];
            &mut small
        } else {
            large = [0.0; 2 * LIMIT];
            &mut large
        };
        let scores = self.score(read, buffer);
        for choice in barred {
            scores[usize::from(choice.position)] = 0.0;
        }
        let (best, position) = highest(scores);
        let holds = |held: &u8| scores[usize::from(*held)] * self.0.incumbent_bonus >= best;
        let held = incumbent.map(|choice| choice.position).filter(holds);
        (best > 0.0).then_some(held.unwrap_or(position))
    }

    /// Returns the scores, which come first in `buffer`. The inputs' values follow them.
    #[inline]
    fn score<'a>(&self, mut read: impl FnMut(&I) -> f32, buffer: &'a mut [f32]) -> &'a mut [f32] {
        let (scores, values) = buffer.split_at_mut(self.0.table.padded_len());
        for (value, input) in values.iter_mut().zip(&self.0.inputs) {
            *value = read(input);
        }
        self.0.table.score(values, scores);
        scores
    }

    #[inline]
    pub(crate) fn choice(&self, position: u8) -> Choice<A> {
        Choice { position, action: self.0.rules[usize::from(position)].tag }
    }

    #[inline]
    pub(crate) fn offers(&self, choice: Choice<A>) -> bool {
        let rules = self.0.rules.get(usize::from(choice.position));
        rules.is_some_and(|rules| rules.tag == choice.action)
    }

    pub(crate) fn cooldown(&self, choice: Choice<A>, reason: Exit) -> Time {
        let rules = &self.0.rules[usize::from(choice.position)];
        match reason {
            Exit::Failed => rules.cooldown.max(rules.failure_cooldown),
            _ => rules.cooldown,
        }
    }
}
