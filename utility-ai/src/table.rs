//! Scoring one agent with vector instructions: eight actions side by side, a row of considerations at a time.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::array::from_fn;
use core::hint::black_box;

use gameplay_base::simd::vectorized;

use crate::Combine;
use crate::formulas::{Lanes, Numbers, Points, Shape, score};
use crate::scorer::{Fold, Scorer, Term};

const WIDTH: usize = 8;

type Wide<T = f32> = [T; WIDTH];

/// Terms of one shape and one way of combining, at most one from each action of a block.
#[derive(Debug)]
struct Row {
    shape: Shape,
    combine: Combine,
    inputs: Wide<u8>,
    /// All ones where the action has a term here, and zero elsewhere.
    used: Wide<u32>,
    numbers: Numbers<Wide>,
    points: Wide<Box<Points>>,
}

#[derive(Debug)]
struct Block {
    starts: Wide,
    weights: Wide,
    rows: Vec<Row>,
}

#[derive(Debug)]
pub(crate) struct Table {
    blocks: Vec<Block>,
}

impl Table {
    /// Each scorer's terms must be in order of shape, which is the order that rows multiply them in.
    pub(crate) fn new(scorers: &[Scorer]) -> Self {
        Self { blocks: scorers.chunks(WIDTH).map(Block::new).collect() }
    }

    /// How many scores [`score`](Self::score) needs room for: the actions, rounded up to whole blocks.
    #[inline]
    pub(crate) fn padded_len(&self) -> usize {
        self.blocks.len() * WIDTH
    }

    /// Writes each action's score, and zero in the padding, from a value for each distinct input.
    #[inline]
    pub(crate) fn score(&self, values: &[f32], scores: &mut [f32]) {
        vectorized(
            #[inline(always)]
            || {
                for (block, totals) in self.blocks.iter().zip(scores.as_chunks_mut::<WIDTH>().0) {
                    *totals = block.starts;
                    for row in &block.rows {
                        let mut factors = [0.0; WIDTH];
                        row.shape.apply(AcrossActions { row, values, factors: &mut factors });
                        row.combine.apply(IntoTotals { used: row.used, factors, totals });
                    }
                    *totals = from_fn(|lane| totals[lane] * block.weights[lane]);
                }
            },
        );
    }
}

/// The highest of a table's scores, and its first position.
#[inline(always)]
pub(crate) fn highest(scores: &[f32]) -> (f32, u8) {
    let mut best = 0;
    for (block, scores) in scores.as_chunks::<WIDTH>().0.iter().enumerate() {
        // Scores are never negative or NaN, so their bits are ordered. The low bits break ties.
        let key = |lane: usize| u64::from(scores[lane].to_bits()) << 32 | (255 - lane as u64);
        let of_four = |at| key(at).max(key(at + 1)).max(key(at + 2).max(key(at + 3)));
        best = best.max(of_four(0).max(of_four(4)) - (block * WIDTH) as u64);
    }
    (f32::from_bits((best >> 32) as u32), !(best as u8))
}

impl Block {
    fn new(scorers: &[Scorer]) -> Self {
        let mut left: Wide<&[Term]> =
            from_fn(|lane| scorers.get(lane).map_or(&[][..], |scorer| &scorer.terms));
        let mut rows = Vec::new();
        let kind = |lane: usize, terms: &[Term]| {
            Some((scorers.get(lane)?.combine, terms.first()?.formula.shape))
        };
        while let Some((combine, shape)) =
            (0..WIDTH).filter_map(|lane| kind(lane, left[lane])).min()
        {
            let terms = from_fn(|lane| {
                kind(lane, left[lane]).filter(|&own| own == (combine, shape))?;
                left[lane].split_off_first()
            });
            rows.push(Row::new(shape, combine, terms));
        }
        let each = |field: fn(&Scorer) -> f32| from_fn(|lane| scorers.get(lane).map_or(0.0, field));
        Self {
            starts: each(|scorer| scorer.combine.start()),
            weights: each(|scorer| scorer.weight),
            rows,
        }
    }
}

impl Row {
    fn new(shape: Shape, combine: Combine, terms: Wide<Option<&Term>>) -> Self {
        let wide = |field: fn(Numbers) -> f32| {
            terms.map(|term| term.map_or(0.0, |term| field(term.formula.numbers)))
        };
        Self {
            shape,
            combine,
            inputs: terms.map(|term| term.map_or(0, |term| term.input)),
            used: terms.map(|term| term.map_or(0, |_| u32::MAX)),
            numbers: Numbers {
                start: wide(|n| n.start),
                scale: wide(|n| n.scale),
                a: wide(|n| n.a),
                b: wide(|n| n.b),
                floor: wide(|n| n.floor),
                rise: wide(|n| n.rise),
                compensation: wide(|n| n.compensation),
            },
            points: terms.map(|term| term.map(|t| t.formula.points.clone()).unwrap_or_default()),
        }
    }
}

struct AcrossActions<'a> {
    row: &'a Row,
    values: &'a [f32],
    factors: &'a mut Wide,
}

impl Lanes for AcrossActions<'_> {
    #[inline(always)]
    fn run(self, curve: impl Fn(f32, Numbers, &Points) -> f32 + Copy) {
        // The compiler vectorises this only while it works on local copies, with no branch in a lane.
        let Row { inputs, numbers, points, .. } = self.row;
        let (mut values, mut factors) = ([0.0; WIDTH], [0.0; WIDTH]);
        for lane in 0..WIDTH {
            values[lane] = self.values[usize::from(inputs[lane])];
        }
        for lane in 0..WIDTH {
            factors[lane] = score(values[lane], numbers.lane(lane), &points[lane], curve);
        }
        *self.factors = factors;
    }
}

struct IntoTotals<'a> {
    used: Wide<u32>,
    factors: Wide,
    totals: &'a mut Wide,
}

impl Fold for IntoTotals<'_> {
    #[inline(always)]
    fn run(self, join: impl Fn(f32, f32) -> f32 + Copy) {
        for lane in 0..WIDTH {
            let (total, used) = (self.totals[lane], self.used[lane]);
            let bits = join(total, self.factors[lane]).to_bits() & used | total.to_bits() & !used;
            self.totals[lane] = f32::from_bits(bits);
        }
        // Totals that stay in memory are joined as one vector. In registers they get split up and shuffled.
        black_box(self.totals);
    }
}

impl Numbers<Wide> {
    #[inline(always)]
    fn lane(&self, lane: usize) -> Numbers {
        Numbers {
            start: self.start[lane],
            scale: self.scale[lane],
            a: self.a[lane],
            b: self.b[lane],
            floor: self.floor[lane],
            rise: self.rise[lane],
            compensation: self.compensation[lane],
        }
    }
}
