//! How one action's terms make its score.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use crate::Combine;
use crate::formulas::{Formula, Lanes, Numbers, Points, score};

/// A formula, and the slot of its input.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Term {
    pub(crate) input: u8,
    /// Its place among the action's considerations as they were written.
    pub(crate) written: u8,
    pub(crate) formula: Formula,
}

/// An action's score: its terms combined in order, times its weight.
#[derive(Clone, Debug)]
pub(crate) struct Scorer {
    pub(crate) weight: f32,
    pub(crate) combine: Combine,
    pub(crate) terms: Vec<Term>,
}

impl Hash for Scorer {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.weight.to_bits(), self.combine, &self.terms).hash(state);
    }
}

impl Scorer {
    pub(crate) const ZERO: Self =
        Self { weight: 0.0, combine: Combine::Product, terms: Vec::new() };

    /// The score for one set of values, by slot.
    #[inline]
    pub(crate) fn score(&self, values: &[f32]) -> f32 {
        let mut total = self.combine.start();
        for term in &self.terms {
            let factor = term.formula.factor(values[usize::from(term.input)]);
            self.combine.apply(One { value: factor, result: &mut total });
        }
        total * self.weight
    }
}

/// A loop that joins factors into totals.
pub(crate) trait Fold {
    fn run(self, join: impl Fn(f32, f32) -> f32 + Copy);
}

impl Combine {
    /// The total of no terms.
    pub(crate) fn start(self) -> f32 {
        if matches!(self, Self::Sum | Self::Max) { 0.0 } else { 1.0 }
    }

    /// Picks the operation outside the loop, which leaves the loop free of branches.
    #[inline(always)]
    pub(crate) fn apply(self, fold: impl Fold) {
        match self {
            Self::Compensated | Self::Product => fold.run(|total, factor| total * factor),
            Self::Sum => fold.run(|total, factor| total + factor),
            Self::Min => fold.run(|total, factor| if factor < total { factor } else { total }),
            Self::Max => fold.run(|total, factor| if factor > total { factor } else { total }),
        }
    }
}

struct One<'a, V> {
    value: V,
    result: &'a mut f32,
}

impl Fold for One<'_, f32> {
    #[inline(always)]
    fn run(self, join: impl Fn(f32, f32) -> f32 + Copy) {
        *self.result = join(*self.result, self.value);
    }
}

impl Lanes for One<'_, (f32, &Formula)> {
    #[inline(always)]
    fn run(self, curve: impl Fn(f32, Numbers, &Points) -> f32 + Copy) {
        let (value, formula) = self.value;
        *self.result = score(value, formula.numbers, &formula.points, curve);
    }
}

impl Formula {
    /// What one value adds to its action's score, after any compensation.
    #[inline]
    pub(crate) fn factor(&self, value: f32) -> f32 {
        let mut result = 0.0;
        self.shape.apply(One { value: (value, self), result: &mut result });
        result
    }
}
