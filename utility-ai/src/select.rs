//! Picking a winner from scores: ranks, momentum and chance.

use gameplay_base::Rng;
use smallvec::SmallVec;

use crate::Behaviour;
use crate::behaviour::Choice;
use crate::decide::{Decision, Situation, Standing};

/// A random pick is among at most this many of the best.
const MOST_NEAR: usize = 32;

/// Why a decision went as it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing scored above zero, so there is no action.
    Nothing,
    /// The winner scored highest. Of those that tie it was running, or else came first.
    Highest,
    /// Something scored higher, but is of a lower rank.
    Rank,
    /// Something scored higher, but not by enough to end the running action.
    Momentum,
    /// The winner was drawn from those near the best.
    Chance,
    /// The running action is within its least run, or cannot be interrupted.
    Committed,
}

/// The running action unless the best beats it, and nothing if neither scores.
#[inline(always)]
pub(crate) fn keeps_or_yields<C>(
    held: Option<(C, f32)>,
    (best, score): (C, f32),
    bonus: f32,
) -> Option<C> {
    let kept = held.filter(|&(_, held)| held > 0.0 && held * bonus >= score);
    (score > 0.0).then(|| kept.map_or(best, |(held, _)| held))
}

type Scored<A, T> = (Choice<A, T>, f32);

/// Takes scores one by one, and keeps only what can still win.
pub(crate) struct Selection<A, T> {
    incumbent: Option<Choice<A, T>>,
    bonus: f32,
    near_best: Option<f32>,
    /// The highest rank that has scored. All below is about that rank.
    rank: i32,
    best: Option<Scored<A, T>>,
    held: Option<Scored<A, T>>,
    near: SmallVec<[Scored<A, T>; MOST_NEAR]>,
    highest_of_any_rank: f32,
}

impl<A: Copy + PartialEq, T: Copy + PartialEq> Selection<A, T> {
    #[inline(always)]
    pub(crate) fn new<I>(behaviour: &Behaviour<A, I>, situation: &Situation<'_, A, T>) -> Self {
        Self {
            incumbent: situation.incumbent,
            bonus: behaviour.0.incumbent_bonus,
            near_best: behaviour.0.near_best.filter(|_| situation.rng.is_some()),
            rank: i32::MIN,
            best: None,
            held: None,
            near: SmallVec::new(),
            highest_of_any_rank: 0.0,
        }
    }

    #[inline(always)]
    pub(crate) fn offer(&mut self, choice: Choice<A, T>, rank: i32, standing: Standing) {
        let Standing::Scored(score) = standing else { return };
        if score > self.highest_of_any_rank {
            self.highest_of_any_rank = score;
        }
        if score <= 0.0 || rank < self.rank {
            return;
        }
        if rank > self.rank {
            (self.rank, self.best, self.held) = (rank, None, None);
            self.near.clear();
        }
        if self.best.is_none_or(|(_, best)| score > best) {
            self.best = Some((choice, score));
        }
        if self.incumbent == Some(choice) {
            self.held = Some((choice, score));
        }
        if self.near_best.is_some() {
            self.keep_near(choice, score);
        }
    }

    fn keep_near(&mut self, choice: Choice<A, T>, score: f32) {
        let place = self.near.partition_point(|&(_, other)| other >= score);
        if place < MOST_NEAR {
            self.near.truncate(MOST_NEAR - 1);
            self.near.insert(place, (choice, score));
        }
    }

    #[inline]
    pub(crate) fn finish(&self, rng: Option<&mut Rng>) -> Decision<A, T> {
        let Some((best, top)) = self.best else { return (None, Verdict::Nothing) };
        let plainly = if top < self.highest_of_any_rank { Verdict::Rank } else { Verdict::Highest };
        // An action that could have been drawn stays, or each decision would be a new draw.
        let enough = top * self.near_best.unwrap_or(1.0);
        let winner = keeps_or_yields(self.held, (best, enough.max(f32::from_bits(1))), self.bonus);
        if let Some((_, score)) = self.held.filter(|&(held, _)| Some(held) == winner) {
            return (winner, if score < top { Verdict::Momentum } else { plainly });
        }
        let near = &self.near[..self.near.partition_point(|&(_, score)| score >= enough)];
        let Some(rng) = rng.filter(|_| near.len() > 1) else { return (winner, plainly) };
        let mut left = rng.unit() * near.iter().map(|(_, score)| score / top).sum::<f32>();
        let drawn = near.iter().find(|(_, score)| {
            left -= score / top;
            left < 0.0
        });
        (Some(drawn.map_or(best, |&(choice, _)| choice)), Verdict::Chance)
    }
}
