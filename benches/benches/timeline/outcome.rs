//! What the sides must agree on.

/// The seconds in a frame. Peers count time in `f32`, where this is exact and 1/60 is not, so every side makes
/// each call on the same frame.
pub(crate) const FRAME: f32 = 1.0 / 64.0;

/// Values, which lie between about 0 and 100, and the number of calls made.
pub(crate) struct Outcome {
    pub(crate) values: Vec<f32>,
    pub(crate) calls: u64,
}

impl Outcome {
    pub(crate) fn of(values: &[f32]) -> Self {
        Self { values: values.to_vec(), calls: 0 }
    }
}

impl PartialEq for Outcome {
    fn eq(&self, other: &Self) -> bool {
        (self.calls, self.values.len()) == (other.calls, other.values.len())
            && self.values.iter().zip(&other.values).all(|(a, b)| (a - b).abs() < 0.01)
    }
}
