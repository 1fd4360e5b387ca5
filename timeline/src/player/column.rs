//! Running tweens that share a property and an easing, laid out for vector instructions.

use alloc::vec::Vec;

use gameplay_base::{Key, reusing_clone, simd};

use super::clock::Moment;
use crate::Ease;
use crate::tween::{Tween, progress};
use crate::value::Kind;

/// Few enough rows that their weights stay in the nearest cache between the three steps.
const ROWS_PER_PASS: usize = 256;

/// Easing some spare weights, up to a multiple of this, costs less than easing the last rows one by one.
const WIDEST_VECTOR: usize = 16;

/// Targets, with one value for each.
#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Values<T> {
    pub(super) targets: Vec<T>,
    pub(super) words: Vec<u32>,
}

reusing_clone!(Values<T> { targets, words });

impl<T> Default for Values<T> {
    fn default() -> Self {
        Self { targets: Vec::new(), words: Vec::new() }
    }
}

impl<T: Copy> Values<T> {
    pub(super) fn push(&mut self, target: T, value: &[u32]) {
        self.targets.push(target);
        self.words.extend_from_slice(value);
    }

    /// Removes a row, and returns the target that took its place.
    pub(super) fn swap_remove(&mut self, row: usize, width: usize) -> Option<T> {
        self.targets.swap_remove(row);
        swap_remove_words(&mut self.words, row, width);
        self.targets.get(row).copied()
    }
}

fn swap_remove_words(words: &mut Vec<u32>, row: usize, width: usize) {
    for lane in (0..width).rev() {
        words.swap_remove(row * width + lane);
    }
}

/// The playback that a running tween belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Writer {
    pub(super) playback: Key,
    pub(super) serial: u64,
    pub(super) tween_ends: Moment,
}

/// All that values are worked out from. It has no type parameter, so the loops are compiled once.
#[derive(Debug, Default, PartialEq)]
struct Inputs {
    starts: Vec<Moment>,
    rates: Vec<f32>,
    from: Vec<u32>,
    to: Vec<u32>,
}

reusing_clone!(Inputs { starts, rates, from, to });

impl Inputs {
    fn evaluate(&self, now: Moment, ease: Ease, kind: Kind, values: &mut [u32]) {
        simd::vectorized(
            #[inline(always)]
            || {
                let mut weights = [0.0; ROWS_PER_PASS];
                for first in (0..self.starts.len()).step_by(ROWS_PER_PASS) {
                    let rows = first..self.starts.len().min(first + ROWS_PER_PASS);
                    let words = rows.start * kind.width()..rows.end * kind.width();
                    let weights = &mut weights[..rows.len().next_multiple_of(WIDEST_VECTOR)];
                    let timings = self.starts[rows.clone()].iter().zip(&self.rates[rows]);
                    for (weight, (&start, &rate)) in weights.iter_mut().zip(timings) {
                        *weight = progress(now.since(start).units(), rate);
                    }
                    ease.apply_all(weights);
                    let (from, to) = (&self.from[words.clone()], &self.to[words.clone()]);
                    kind.blend(weights, from, to, &mut values[words]);
                }
            },
        );
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Column<T> {
    pub(super) ease: Ease,
    /// Whether there are values that have not been handed out. An empty column has none.
    pub(super) unread: bool,
    pub(super) writers: Vec<Writer>,
    pub(super) values: Values<T>,
    inputs: Inputs,
}

reusing_clone!(Column<T> { ease, unread, writers, values, inputs });

impl<T: Copy> Column<T> {
    pub(super) fn new(ease: Ease) -> Self {
        let (values, inputs) = Default::default();
        Self { ease, unread: false, writers: Vec::new(), values, inputs }
    }

    pub(super) fn push(&mut self, target: T, writer: Writer, start: Moment, tween: &Tween) {
        self.unread = true;
        self.writers.push(writer);
        self.values.push(target, &tween.from);
        self.inputs.starts.push(start);
        self.inputs.rates.push(tween.rate());
        self.inputs.from.extend_from_slice(&tween.from);
        self.inputs.to.extend_from_slice(&tween.to);
    }

    /// Removes a row, and returns the target that took its place.
    pub(super) fn swap_remove(&mut self, row: usize, width: usize) -> Option<T> {
        self.writers.swap_remove(row);
        self.unread &= !self.writers.is_empty();
        self.inputs.starts.swap_remove(row);
        self.inputs.rates.swap_remove(row);
        swap_remove_words(&mut self.inputs.from, row, width);
        swap_remove_words(&mut self.inputs.to, row, width);
        self.values.swap_remove(row, width)
    }

    pub(super) fn end_values(&self) -> &[u32] {
        &self.inputs.to
    }

    pub(super) fn evaluate(&mut self, now: Moment, kind: Kind) {
        self.inputs.evaluate(now, self.ease, kind, &mut self.values.words);
    }
}
