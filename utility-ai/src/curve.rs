//! Response curves as users write them, and their checked form.

use alloc::vec::Vec;
use core::f32::consts::{LN_2, LOG2_E};
use core::ops::RangeInclusive;

use crate::formulas::{Formula, Numbers, Shape};

const MAX_POINTS: usize = 256;

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Polynomial { exponent: f32 },
    Logistic { steepness: f32, midpoint: f32 },
    Logit { steepness: f32 },
    Normal { mean: f32, deviation: f32 },
    Sine { cycles: f32, phase: f32 },
    Step { threshold: f32 },
    Piecewise(Vec<(f32, f32)>),
}

/// Turns `x`, an input's place in its range from 0 to 1, into a score from 0 to 1.
///
/// Its numbers are checked when the behaviour is built.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Curve {
    kind: Kind,
    output: (f32, f32),
}

impl Curve {
    fn of(kind: Kind) -> Self {
        Self { kind, output: (0.0, 1.0) }
    }

    /// `x` itself.
    pub fn linear() -> Self {
        Self::polynomial(1.0)
    }

    /// `x` to a power above zero.
    pub fn polynomial(exponent: f32) -> Self {
        Self::of(Kind::Polynomial { exponent })
    }

    /// The S-curve `1 / (1 + e^(-steepness (x - midpoint)))`. It nears zero without reaching it, so its
    /// action still runs when all the others score zero.
    pub fn logistic(steepness: f32, midpoint: f32) -> Self {
        Self::of(Kind::Logistic { steepness, midpoint })
    }

    /// The logistic's inverse, `0.5 + ln(x / (1 - x)) / steepness`: flat in the middle, steep at the ends.
    pub fn logit(steepness: f32) -> Self {
        Self::of(Kind::Logit { steepness })
    }

    /// A bell that is 1 at `mean`.
    pub fn normal(mean: f32, deviation: f32) -> Self {
        Self::of(Kind::Normal { mean, deviation })
    }

    /// The wave `0.5 + 0.5 sin(2π (cycles x + phase))`.
    pub fn sine(cycles: f32, phase: f32) -> Self {
        Self::of(Kind::Sine { cycles, phase })
    }

    /// 1 where `x` is at least `threshold`, and 0 below. Like `x`, the threshold is from 0 to 1.
    pub fn step(threshold: f32) -> Self {
        Self::of(Kind::Step { threshold })
    }

    /// Straight lines through 2 to 256 `(x, score)` points in rising order of `x`, level beyond them.
    pub fn piecewise(points: impl IntoIterator<Item = (f32, f32)>) -> Self {
        Self::of(Kind::Piecewise(points.into_iter().take(MAX_POINTS + 1).collect()))
    }

    /// This curve, stretched so that its 0 becomes `start` and its 1 becomes `end`. `between(1.0, 0.0)`
    /// turns it upside down, and `between(0.2, 1.0)` gives it a floor. The result is held within 0 and 1.
    pub fn between(mut self, start: f32, end: f32) -> Self {
        let (old_start, old_end) = self.output;
        let stretch = |score: f32| start * (1.0 - score) + end * score;
        self.output = (stretch(old_start), stretch(old_end));
        self
    }

    pub(crate) fn compile(
        &self,
        range: &RangeInclusive<f32>,
        compensation: f32,
    ) -> Result<Formula, &'static str> {
        let (start, scale) = (*range.start(), scale_of(range)?);
        let (floor, rise) = (self.output.0, self.output.1 - self.output.0);
        let (shape, a, b) = self.kind.compile()?;
        if ![floor, rise, a, b].iter().all(|number| number.is_finite()) {
            return Err("the curve's numbers must be finite, and of ordinary size");
        }
        let (start_score, end_score) = self.output;
        if start_score.min(end_score) > 1.0 || start_score.max(end_score) < 0.0 {
            return Err("`between` takes scores from 0 to 1; the input's own ends go in the range");
        }
        let points = if let Kind::Piecewise(points) = &self.kind { &points[..] } else { &[] };
        let numbers = Numbers { start, scale, a, b, floor, rise, compensation };
        Ok(Formula { shape, numbers, points: points.into() })
    }
}

/// One over the range's length, rounded away from zero so that the range's end gives exactly 1.
fn scale_of(range: &RangeInclusive<f32>) -> Result<f32, &'static str> {
    let length = range.end() - range.start();
    let mut scale = 1.0 / length.abs();
    if f64::from(scale) * f64::from(length.abs()) < 1.0 {
        scale = scale.next_up();
    }
    if scale.is_normal() {
        Ok(scale.copysign(length))
    } else {
        Err("the range needs two different, finite ends")
    }
}

impl Kind {
    /// The shape and its two numbers, as `Shape::apply` reads them.
    fn compile(&self) -> Result<(Shape, f32, f32), &'static str> {
        Ok(match *self {
            Self::Polynomial { exponent: 1.0 } => (Shape::Linear, 0.0, 0.0),
            Self::Polynomial { exponent: 2.0 } => (Shape::Quadratic, 0.0, 0.0),
            Self::Polynomial { exponent } if exponent > 0.0 => (Shape::Power, exponent, 0.0),
            Self::Polynomial { .. } => return Err("the exponent must be above zero"),
            Self::Logistic { steepness, midpoint } => {
                (Shape::Logistic, -steepness * LOG2_E, midpoint)
            }
            Self::Logit { steepness } if steepness.is_normal() => {
                (Shape::Logit, LN_2 / steepness, 0.0)
            }
            Self::Logit { .. } => return Err("the steepness must be finite, and not zero"),
            Self::Normal { mean, deviation } if deviation > 0.0 && deviation.is_finite() => {
                (Shape::Normal, 1.0 / deviation, mean)
            }
            Self::Normal { .. } => return Err("the deviation must be finite, and above zero"),
            Self::Sine { cycles, phase } if cycles.abs() + phase.abs() <= 1000.0 => {
                (Shape::Sine, cycles, phase)
            }
            Self::Sine { .. } => return Err("the cycles and phase must add up to at most 1000"),
            Self::Step { threshold: threshold @ 0.0..=1.0 } => (Shape::Step, threshold, 0.0),
            Self::Step { .. } => return Err("the threshold is a place in the range, from 0 to 1"),
            Self::Piecewise(ref points) => {
                check_points(points)?;
                (Shape::Piecewise, 0.0, 0.0)
            }
        })
    }
}

fn check_points(points: &[(f32, f32)]) -> Result<(), &'static str> {
    let unit = 0.0..=1.0;
    if !(2..=MAX_POINTS).contains(&points.len()) {
        Err("a piecewise curve needs 2 to 256 points")
    } else if !points.iter().all(|(x, score)| unit.contains(x) && unit.contains(score)) {
        Err("a point's x and score must be from 0 to 1")
    } else if !points.is_sorted_by(|left, right| left.0 < right.0) {
        Err("each point's x must be above that of the point before")
    } else {
        Ok(())
    }
}
