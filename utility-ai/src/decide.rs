//! One decision: ruling actions out, reading inputs, scoring, and handing the scores to a selection.

use gameplay_base::Rng;

use crate::action::Function;
use crate::behaviour::{Choice, LIMIT, Slot};
use crate::cooldowns::Cooldown;
use crate::positions::Positions;
use crate::select::{Selection, Verdict, keeps_or_yields};
use crate::table::highest;
use crate::{Behaviour, Moment, Senses};

/// Most behaviours' scores and inputs fit in a buffer this long, which is quick to clear.
const SMALL: usize = 48;

/// What a brain brings to a decision.
pub(crate) struct Situation<'a, A, T> {
    pub(crate) moment: Moment<A, T>,
    pub(crate) incumbent: Option<Choice<A, T>>,
    pub(crate) cooldowns: &'a [Cooldown<A, T>],
    pub(crate) rng: Option<&'a mut Rng>,
}

/// The winner, and why.
pub(crate) type Decision<A, T> = (Option<Choice<A, T>>, Verdict);

/// The actions that are ruled out before scoring.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RuledOut {
    cooling: Positions,
    gated: Positions,
}

/// How an action, or one of its candidates, fared.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Standing {
    /// It was scored, before any momentum.
    Scored(f32),
    /// A gate was shut.
    Gated,
    /// It is in a cooldown.
    Cooling,
    /// It is targeted, and was offered no candidate.
    NoCandidates,
}

/// Watches decisions, to explain them.
pub(crate) trait Witness<A, I, T> {
    /// If not, shortcuts may skip it.
    const WATCHES: bool = true;

    /// `values` are by slot. Those that the standing does not rest on are stale.
    fn saw(
        &mut self,
        behaviour: &Behaviour<A, I>,
        choice: Choice<A, T>,
        standing: Standing,
        values: &[f32],
    );

    /// Ends a decision. One that a commitment settles saw nothing.
    fn decided(&mut self, moment: &Moment<A, T>, decision: &Decision<A, T>);
}

impl<A, I, T> Witness<A, I, T> for () {
    const WATCHES: bool = false;

    fn saw(&mut self, _: &Behaviour<A, I>, _: Choice<A, T>, _: Standing, _: &[f32]) {}

    fn decided(&mut self, _: &Moment<A, T>, _: &Decision<A, T>) {}
}

impl<A: Copy + PartialEq, I> Behaviour<A, I> {
    /// The situation's choices must be ones that this behaviour offers.
    #[inline]
    pub(crate) fn decide<T: Copy + PartialEq, W: Witness<A, I, T>>(
        &self,
        agent: &impl Senses<A, I, T>,
        situation: &mut Situation<'_, A, T>,
        witness: &mut W,
    ) -> Decision<A, T> {
        let (mut small, mut large);
        let buffer: &mut [f32] = if self.0.table.padded_len() + self.0.slots.len() <= SMALL {
            small = [0.0; SMALL];
            &mut small
        } else {
            large = [0.0; 2 * LIMIT];
            &mut large
        };
        let (scores, values) = buffer.split_at_mut(self.0.table.padded_len());
        let ruled_out = self.sense(agent, situation, values);
        self.0.table.score(values, scores);
        if ruled_out.is_none() && !W::WATCHES {
            return self.highest_of(situation.incumbent, scores);
        }
        let decision = self.select(agent, situation, ruled_out, scores, values, witness);
        witness.decided(&situation.moment, &decision);
        decision
    }

    /// Whether every input is read, and the highest score simply wins.
    #[inline(always)]
    pub(crate) fn is_plain<T>(&self, situation: &Situation<'_, A, T>) -> bool {
        self.0.plain && situation.cooldowns.is_empty()
    }

    /// Reads gates, and the values of the untargeted actions that are left. `None` stands for a plain decision
    /// with nothing ruled out.
    #[inline(always)]
    pub(crate) fn sense<T: Copy>(
        &self,
        agent: &impl Senses<A, I, T>,
        situation: &Situation<'_, A, T>,
        values: &mut [f32],
    ) -> Option<RuledOut> {
        if !self.is_plain(situation) {
            return Some(self.sense_what_is_open(agent, situation, values));
        }
        let values = &mut values[..self.0.slots.len()];
        for (position, slot) in self.0.slots.iter().enumerate() {
            values[position] = slot.value(agent, &situation.moment, values);
        }
        None
    }

    #[inline]
    fn sense_what_is_open<T: Copy>(
        &self,
        agent: &impl Senses<A, I, T>,
        situation: &Situation<'_, A, T>,
        values: &mut [f32],
    ) -> RuledOut {
        let moment = &situation.moment;
        let (mut ruled_out, mut read, mut needed) = <(RuledOut, Positions, Positions)>::default();
        for cooldown in
            situation.cooldowns.iter().filter(|cooldown| cooldown.choice.target.is_none())
        {
            ruled_out.cooling.insert(cooldown.choice.position);
        }
        for (plan, position) in self.0.plans.iter().zip(0..=u8::MAX) {
            let mut is_open = |&gate: &u8| {
                if read.insert(gate) {
                    self.fill(gate, agent, moment, values);
                }
                values[usize::from(gate)] > 0.0
            };
            if ruled_out.cooling.contains(position) {
                continue;
            } else if !plan.gates.iter().all(&mut is_open) {
                ruled_out.gated.insert(position);
            } else if !self.rules(position).targeted {
                needed.add_all(&plan.slots);
            }
        }
        needed.remove_all(&read);
        needed.for_each(|slot| self.fill(slot, agent, moment, values));
        ruled_out
    }

    /// Scores the targeted actions, and picks the winner. `scores` are the table's.
    #[inline]
    pub(crate) fn select<T: Copy + PartialEq, W: Witness<A, I, T>>(
        &self,
        agent: &impl Senses<A, I, T>,
        situation: &mut Situation<'_, A, T>,
        ruled_out: Option<RuledOut>,
        scores: &mut [f32],
        values: &[f32],
        witness: &mut W,
    ) -> Decision<A, T> {
        let RuledOut { cooling, gated } = ruled_out.unwrap_or_default();
        if !W::WATCHES && self.is_flat() {
            // The same winner as below, without the branches that depend on scores.
            cooling.for_each(|position| scores[usize::from(position)] = 0.0);
            gated.for_each(|position| scores[usize::from(position)] = 0.0);
            return self.highest_of(situation.incumbent, scores);
        }
        let mut selection = Selection::new(self, situation);
        for (rules, position) in self.0.rules.iter().zip(0..=u8::MAX) {
            let standing = if cooling.contains(position) {
                Standing::Cooling
            } else if gated.contains(position) {
                Standing::Gated
            } else if !rules.targeted {
                Standing::Scored(scores[usize::from(position)])
            } else if self.score_candidates(position, agent, situation, &mut selection, witness) {
                continue;
            } else {
                Standing::NoCandidates
            };
            let choice = self.choice(position, None);
            selection.offer(choice, rules.rank, standing);
            witness.saw(self, choice, standing, values);
        }
        selection.finish(situation.rng.as_deref_mut())
    }

    /// Whether it has no ranks, targets or randomness. It may have gates.
    #[inline]
    fn is_flat(&self) -> bool {
        let rules = &self.0.rules;
        self.0.near_best.is_none()
            && rules.iter().all(|own| !own.targeted && own.rank == rules[0].rank)
    }

    #[inline(always)]
    fn highest_of<T>(&self, incumbent: Option<Choice<A, T>>, scores: &[f32]) -> Decision<A, T> {
        let score = |position| scores[usize::from(position)];
        (self.highest(incumbent, highest(scores), score), Verdict::Highest)
    }

    /// The winner of a plain decision, given the highest score and its position.
    #[inline(always)]
    pub(crate) fn highest<T>(
        &self,
        incumbent: Option<Choice<A, T>>,
        (best, position): (f32, u8),
        score: impl FnOnce(u8) -> f32,
    ) -> Option<Choice<A, T>> {
        let held = incumbent.map(|held| (held.position, score(held.position)));
        let winner = keeps_or_yields(held, (position, best), self.0.incumbent_bonus);
        winner.map(|position| self.choice(position, None))
    }

    /// Says whether there were any.
    fn score_candidates<T: Copy + PartialEq>(
        &self,
        position: u8,
        agent: &impl Senses<A, I, T>,
        situation: &Situation<'_, A, T>,
        selection: &mut Selection<A, T>,
        witness: &mut impl Witness<A, I, T>,
    ) -> bool {
        let (rules, plan) = (self.rules(position), &self.0.plans[usize::from(position)]);
        let (mut values, mut any) = ([0.0; LIMIT], false);
        agent.candidates(rules.tag, |target| {
            let choice = self.choice(position, Some(target));
            let standing = if situation.cooldowns.iter().any(|cooldown| cooldown.choice == choice) {
                Standing::Cooling
            } else {
                let moment = Moment { target: Some(target), ..situation.moment };
                plan.slots.for_each(|slot| self.fill(slot, agent, &moment, &mut values));
                Standing::Scored(plan.scorer.score(&values))
            };
            selection.offer(choice, rules.rank, standing);
            witness.saw(self, choice, standing, &values);
            any = true;
        });
        any
    }

    #[inline(always)]
    fn fill<T>(
        &self,
        slot: u8,
        agent: &impl Senses<A, I, T>,
        moment: &Moment<A, T>,
        values: &mut [f32],
    ) {
        values[usize::from(slot)] = self.0.slots[usize::from(slot)].value(agent, moment, values);
    }
}

impl<I> Slot<I> {
    #[inline(always)]
    fn value<A, T>(
        &self,
        agent: &impl Senses<A, I, T>,
        moment: &Moment<A, T>,
        values: &[f32],
    ) -> f32 {
        match self {
            Self::Input(input) => agent.read(input, moment),
            Self::Derived(from, function) => derive(from, function, values),
        }
    }
}

/// Kept out of line, so that loops over plain inputs stay in registers.
#[cold]
#[inline(never)]
fn derive(from: &[u8], function: &Function, values: &[f32]) -> f32 {
    (function.0)(&|index| values[usize::from(from[index])])
}
