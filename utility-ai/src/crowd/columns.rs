//! Scoring a batch with vector instructions: agents side by side, one consideration at a time.

use alloc::vec::Vec;

use gameplay_base::simd::vectorized;

use crate::Behaviour;
use crate::behaviour::{Plan, Slot};
use crate::formulas::{Formula, Lanes, Numbers, Points, score};
use crate::scorer::Fold;

/// Few enough for a batch's brains to stay in the nearest cache between its two passes.
pub(super) const BATCH: usize = 64;

/// Something for each agent of a batch. Lanes that are not in use hold stale numbers, which nothing reads.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Column<T = f32>([T; BATCH]);

impl<T: Copy + Default> Default for Column<T> {
    fn default() -> Self {
        Self([T::default(); BATCH])
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Columns {
    /// By slot.
    values: Vec<Column>,
    /// By action.
    scores: Vec<Column>,
    best_scores: Column,
    best_positions: Column<u32>,
}

impl Columns {
    pub(super) fn fit<A, I>(&mut self, behaviour: &Behaviour<A, I>) {
        self.values.resize(behaviour.0.slots.len(), Column::default());
        self.scores.resize(behaviour.0.plans.len(), Column::default());
    }

    /// Works out every slot, one at a time, so that the choice of input is made outside the loop over agents.
    #[inline]
    pub(super) fn fill<I, Agent>(
        &mut self,
        slots: &[Slot<I>],
        agents: &(impl ExactSizeIterator<Item = Agent> + Clone),
        read: &impl Fn(Agent, &I) -> f32,
    ) {
        for (position, slot) in slots.iter().enumerate() {
            let (earlier, rest) = self.values.split_at_mut(position);
            let column = &mut rest[0].0[..agents.len().min(BATCH)];
            match slot {
                Slot::Input(input) => read_column(column, input, agents.clone(), read),
                Slot::Derived(from, function) => {
                    for (lane, value) in column.iter_mut().enumerate() {
                        *value = (function.0)(&|index| earlier[usize::from(from[index])].0[lane]);
                    }
                }
            }
        }
    }

    #[inline]
    pub(super) fn set_values(&mut self, lane: usize, values: &[f32]) {
        self.values.iter_mut().zip(values).for_each(|(column, &value)| column.0[lane] = value);
    }

    #[inline]
    pub(super) fn get_scores(&self, lane: usize, scores: &mut [f32]) {
        self.scores.iter().zip(scores).for_each(|(column, score)| *score = column.0[lane]);
    }

    #[inline]
    pub(super) fn score_of(&self, lane: usize, position: u8) -> f32 {
        self.scores[usize::from(position)].0[lane]
    }

    /// An agent's highest score, and its first position.
    #[inline]
    pub(super) fn best(&self, lane: usize) -> (f32, u8) {
        (self.best_scores.0[lane], self.best_positions.0[lane] as u8)
    }

    /// Scores the actions that are not targeted.
    pub(super) fn score<A, I>(&mut self, behaviour: &Behaviour<A, I>) {
        self.score_plans(&behaviour.0.plans, &|position| behaviour.0.rules[position].targeted);
    }

    fn score_plans(&mut self, plans: &[Plan], is_targeted: &dyn Fn(usize) -> bool) {
        vectorized(
            #[inline(always)]
            move || {
                let (mut best, mut positions) = ([0.0; BATCH], [0; BATCH]);
                for (position, (plan, scores)) in plans.iter().zip(&mut self.scores).enumerate() {
                    if is_targeted(position) {
                        continue;
                    }
                    let scorer = &plan.scorer;
                    let mut totals = [scorer.combine.start(); BATCH];
                    for term in &scorer.terms {
                        let (formula, mut factors) = (&term.formula, [0.0; BATCH]);
                        let values = &self.values[usize::from(term.input)].0;
                        formula.shape.apply(AcrossAgents {
                            formula,
                            values,
                            factors: &mut factors,
                        });
                        scorer.combine.apply(IntoTotals { factors: &factors, totals: &mut totals });
                    }
                    let weight = scorer.weight;
                    for lane in 0..BATCH {
                        let score = totals[lane] * weight;
                        let wins = score > best[lane];
                        scores.0[lane] = score;
                        best[lane] = if wins { score } else { best[lane] };
                        positions[lane] = positions[lane].max(u32::from(wins) * position as u32);
                    }
                }
                (self.best_scores.0, self.best_positions.0) = (best, positions);
            },
        );
    }
}

/// As a function of its own, it tells the compiler that writing the column changes nothing that `read` uses.
#[inline(never)]
fn read_column<I, Agent>(
    column: &mut [f32],
    input: &I,
    agents: impl Iterator<Item = Agent>,
    read: &impl Fn(Agent, &I) -> f32,
) {
    column.iter_mut().zip(agents).for_each(|(value, agent)| *value = read(agent, input));
}

struct AcrossAgents<'a> {
    formula: &'a Formula,
    values: &'a [f32; BATCH],
    factors: &'a mut [f32; BATCH],
}

impl Lanes for AcrossAgents<'_> {
    #[inline(always)]
    fn run(self, curve: impl Fn(f32, Numbers, &Points) -> f32 + Copy) {
        let (numbers, points) = (self.formula.numbers, &*self.formula.points);
        for lane in 0..BATCH {
            self.factors[lane] = score(self.values[lane], numbers, points, curve);
        }
    }
}

struct IntoTotals<'a> {
    factors: &'a [f32; BATCH],
    totals: &'a mut [f32; BATCH],
}

impl Fold for IntoTotals<'_> {
    #[inline(always)]
    fn run(self, join: impl Fn(f32, f32) -> f32 + Copy) {
        for lane in 0..BATCH {
            self.totals[lane] = join(self.totals[lane], self.factors[lane]);
        }
    }
}
