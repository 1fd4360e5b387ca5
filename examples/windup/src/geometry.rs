//! Boxes, in pixels, with y growing downwards.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// An upright box. As a component, it is where an actor is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rect {
    pub(crate) min: Vec2,
    pub(crate) size: Vec2,
}

impl Rect {
    pub(crate) fn around(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, size }
    }

    pub(crate) fn standing_on(feet: Vec2, size: Vec2) -> Self {
        Self { min: feet - Vec2::new(size.x / 2.0, size.y), size }
    }

    pub(crate) fn max(self) -> Vec2 {
        self.min + self.size
    }

    pub(crate) fn centre(self) -> Vec2 {
        self.min + self.size / 2.0
    }

    pub(crate) fn feet(self) -> Vec2 {
        Vec2::new(self.centre().x, self.max().y)
    }

    /// Moves it to the whole pixel that best puts its centre at a point.
    pub(crate) fn centre_on(&mut self, centre: Vec2) {
        self.min = (centre - self.size / 2.0).round();
    }

    pub(crate) fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, ..self }
    }

    /// Boxes that only touch do not overlap.
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max()).all() && other.min.cmplt(self.max()).all()
    }
}
