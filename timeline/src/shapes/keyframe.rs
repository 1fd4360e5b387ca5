use super::coords::Coords;

/// A value that a [`Curve`](super::Curve) passes through, and how the curve goes on to the next key.
///
/// In RON: `Step(at, value)`, `Linear(at, value)`, `Smooth(at, value)` or
/// `Tangent(at, value, arriving, leaving)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Keyframe<const N: usize = 1>(pub(super) Kind<N>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Keyframe"))]
pub(super) enum Kind<const N: usize> {
    Step(Coords<1>, Coords<N>),
    Linear(Coords<1>, Coords<N>),
    Smooth(Coords<1>, Coords<N>),
    Tangent(Coords<1>, Coords<N>, Coords<N>, Coords<N>),
}

impl<const N: usize> Keyframe<N> {
    /// Holds `value` until the next key.
    pub fn step(at: f32, value: impl Into<[f32; N]>) -> Self {
        Self(Kind::Step(Coords([at]), Coords(value.into())))
    }

    /// Goes straight to the next key.
    pub fn linear(at: f32, value: impl Into<[f32; N]>) -> Self {
        Self(Kind::Linear(Coords([at]), Coords(value.into())))
    }

    /// A tangent key whose slope is chosen so as not to overshoot its neighbours. It is level at a
    /// peak, at a trough and at the ends of a clamped curve.
    pub fn smooth(at: f32, value: impl Into<[f32; N]>) -> Self {
        Self(Kind::Smooth(Coords([at]), Coords(value.into())))
    }

    /// Leaves along a cubic with the slope `leaving`, in value per unit of `at`. A cubic from the key
    /// before ends with the slope `arriving`.
    pub fn tangent<V: Into<[f32; N]>>(at: f32, value: V, arriving: V, leaving: V) -> Self {
        let [value, arriving, leaving] = [value, arriving, leaving].map(|v| Coords(v.into()));
        Self(Kind::Tangent(Coords([at]), value, arriving, leaving))
    }

    /// Where the key is along the curve.
    pub fn at(&self) -> f32 {
        self.place().0
    }

    /// The curve's value there.
    pub fn value(&self) -> [f32; N] {
        self.place().1.0
    }

    fn place(&self) -> (f32, Coords<N>) {
        let (Kind::Step(at, value)
        | Kind::Linear(at, value)
        | Kind::Smooth(at, value)
        | Kind::Tangent(at, value, ..)) = self.0;
        (at.0[0], value)
    }

    pub(super) fn is_finite(&self) -> bool {
        let slopes_are_finite = match self.0 {
            Kind::Tangent(_, _, arriving, leaving) => arriving.is_finite() && leaving.is_finite(),
            _ => true,
        };
        slopes_are_finite && self.at().is_finite() && self.place().1.is_finite()
    }
}
