//! Moving a box through a room. Boxes stand on whole pixels and move one at a time, so none can pass
//! through a wall or come to rest inside one.

use glam::{BVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::STEP_SECONDS;
use crate::geometry::Rect;
use crate::level::{Grid, Terrain};

/// A head that clips a corner by this many pixels slips round it.
const CORNER_NUDGES: [f32; 6] = [1.0, -1.0, 2.0, -2.0, 3.0, -3.0];
const TOP_SPEED: Vec2 = Vec2::splat(600.0);

/// All that stops a body.
pub(super) struct Obstacles<'a> {
    pub(super) grid: &'a Grid,
    pub(super) solids: &'a [Rect],
}

impl Obstacles<'_> {
    pub(super) fn block(&self, area: Rect) -> bool {
        self.grid.blocks(area) || self.solids.iter().any(|solid| solid.overlaps(area))
    }

    pub(super) fn support(&self, body: Rect) -> bool {
        let below = body.moved(Vec2::Y);
        self.block(below)
            || self.grid.touching(below, Terrain::Ledge).any(|ledge| ledge.min.y >= body.max().y)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Motion {
    /// Pixels a second.
    pub(crate) velocity: Vec2,
    /// Travel that has not yet added up to a pixel.
    remainder: Vec2,
}

impl Motion {
    /// Moves `body` for one tick, and stops it along each axis on which it hits something.
    pub(super) fn slide(&mut self, body: &mut Rect, obstacles: &Obstacles) {
        self.remainder += self.velocity * STEP_SECONDS;
        let pixels = self.remainder.round();
        self.remainder -= pixels;
        let pixels = pixels.clamp(-TOP_SPEED * STEP_SECONDS, TOP_SPEED * STEP_SECONDS);

        let mut walk = |distance: f32, axis: Vec2| {
            (0..distance.abs() as u32).all(|_| step(body, axis * distance.signum(), obstacles))
        };
        let free = BVec2::new(walk(pixels.x, Vec2::X), walk(pixels.y, Vec2::Y));
        self.velocity = Vec2::select(free, self.velocity, Vec2::ZERO);
        self.remainder = Vec2::select(free, self.remainder, Vec2::ZERO);
    }

    /// Changes the velocity towards `wanted`, by at most `acceleration` on each axis.
    pub(super) fn steer(&mut self, wanted: Vec2, acceleration: Vec2) {
        let most = acceleration * STEP_SECONDS;
        self.velocity += (wanted - self.velocity).clamp(-most, most);
    }
}

/// Moves one pixel, if there is a way.
fn step(body: &mut Rect, direction: Vec2, obstacles: &Obstacles) -> bool {
    if direction == Vec2::Y && obstacles.support(*body) {
        return false;
    }
    let nudges = if direction == Vec2::NEG_Y { &CORNER_NUDGES[..] } else { &[] };
    let mut places = [0.0].iter().chain(nudges).map(|&x| body.moved(direction + Vec2::X * x));
    places.find(|&place| !obstacles.block(place)).map(|place| *body = place).is_some()
}
