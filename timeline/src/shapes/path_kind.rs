use alloc::vec::Vec;
use core::array;

use super::coords::distance;
use super::cubic::Cubic;
use super::error::ShapeError;

/// The stretch of a path between two waypoints, as one cubic for each axis.
pub(super) type Segment<const N: usize> = [Cubic; N];

/// How a [`Path`](super::Path) joins its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum PathKind {
    /// Straight lines. Every point is a waypoint.
    Polyline,
    /// A centripetal Catmull-Rom spline, which is smooth and makes no loop between two points however
    /// they are spaced. Every point is a waypoint.
    CatmullRom,
    /// Cubic Bézier segments: a waypoint, two control points, the next waypoint, and so on. A closed
    /// path ends with the two control points that lead back to its start.
    Bezier,
}

impl PathKind {
    pub(super) fn segments<const N: usize>(
        self,
        points: &[[f64; N]],
        closed: bool,
    ) -> Result<Vec<Segment<N>>, ShapeError> {
        let gaps = points.len() - usize::from(!closed);
        let stride = if self == Self::Bezier { 3 } else { 1 };
        if !gaps.is_multiple_of(stride) {
            return Err(ShapeError::BezierPointCount(points.len()));
        }
        let point = |index: usize| points[index % points.len()];
        let segment = |start: usize| {
            let (from, to) = (point(start), point(start + stride));
            match self {
                Self::Bezier => array::from_fn(|axis| {
                    Cubic::bezier(array::from_fn(|nth| point(start + nth)[axis]))
                }),
                Self::CatmullRom if from != to => {
                    let (behind, ahead) = if closed { (gaps, gaps) } else { (start, gaps - start) };
                    // Looking past repeated points keeps the spline smooth through them.
                    let mut earlier = (1..=behind).map(|nth| point(start + points.len() - nth));
                    let mut later = (1..=ahead).map(|nth| point(start + nth));
                    let leaving = tangent(earlier.find(|&other| other != from), from, to);
                    let returning = tangent(later.find(|&other| other != to), to, from);
                    array::from_fn(|axis| {
                        Cubic::hermite(from[axis], to[axis], leaving[axis], -returning[axis])
                    })
                }
                _ => array::from_fn(|axis| Cubic::line(from[axis], to[axis])),
            }
        };
        Ok((0..gaps).step_by(stride).map(segment).collect())
    }
}

/// The velocity with which a centripetal spline that came from `before` leaves `from` for `to`.
fn tangent<const N: usize>(before: Option<[f64; N]>, from: [f64; N], to: [f64; N]) -> [f64; N] {
    let chord = array::from_fn(|axis| to[axis] - from[axis]);
    let Some(before) = before else { return chord };
    let (last, this) = (libm::sqrt(distance(before, from)), libm::sqrt(distance(from, to)));
    array::from_fn(|axis| {
        ((from[axis] - before[axis]) * (this * this / last) + chord[axis] * last) / (last + this)
    })
}
