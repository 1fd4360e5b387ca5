use super::coords::Coords;
use super::cubic::Cubic;
use super::error::{ShapeError, require};

/// The easing that CSS calls `cubic-bezier(x1, y1, x2, y2)`. In RON: `(0.25, 0.1, 0.25, 1.0)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct CubicBezier(Coords<4>);

impl CubicBezier {
    /// CSS's `ease`.
    pub const EASE: Self = Self(Coords([0.25, 0.1, 0.25, 1.0]));
    /// CSS's `ease-in`.
    pub const EASE_IN: Self = Self(Coords([0.42, 0.0, 1.0, 1.0]));
    /// CSS's `ease-out`.
    pub const EASE_OUT: Self = Self(Coords([0.0, 0.0, 0.58, 1.0]));
    /// CSS's `ease-in-out`.
    pub const EASE_IN_OUT: Self = Self(Coords([0.42, 0.0, 0.58, 1.0]));

    /// The easing with these two control points. Each `x` is from 0 to 1; a `y` outside that range
    /// can overshoot.
    pub fn new(x1: f32, y1: f32, x2: f32, y2: f32) -> Result<Self, ShapeError> {
        for (what, x) in [("the cubic Bézier's x1", x1), ("the cubic Bézier's x2", x2)] {
            require(what, x, (0.0..=1.0).contains(&x), "from 0 to 1")?;
        }
        Coords::finite("a y of the cubic Bézier", [x1, y1, x2, y2]).map(Self)
    }

    /// The weight at progress `t`. Exactly 0 for 0, less or NaN, and exactly 1 for 1 or more.
    pub fn apply(&self, t: f32) -> f32 {
        if t >= 1.0 {
            1.0
        } else if t > 0.0 {
            let [x1, y1, x2, y2] = self.0.wide();
            let u = Cubic::bezier([0.0, x1, x2, 1.0]).solve(t.into());
            Cubic::bezier([0.0, y1, y2, 1.0]).at(u) as f32
        } else {
            0.0
        }
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for CubicBezier {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Coords([x1, y1, x2, y2]) = Coords::deserialize(deserializer)?;
        Self::new(x1, y1, x2, y2).map_err(serde::de::Error::custom)
    }
}
