//! Shots, which live in a pool rather than in the world.

use gameplay_actor_pool::{Event, Reset};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::motion::Obstacles;
use super::{Cue, Error, STEP_SECONDS, Stage, Tick};
use crate::geometry::Rect;

pub(super) const MOST_SHOTS: usize = 32;
const SIZE: Vec2 = Vec2::splat(3.0);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Shot {
    pub(super) position: Vec2,
    pub(super) velocity: Vec2,
}

impl Reset for Shot {
    fn reset(&mut self) {
        *self = Self::default();
    }
}

impl Stage {
    pub(super) fn move_shots(&mut self, tick: &mut Tick) -> Result<(), Error> {
        let obstacles = Obstacles { grid: &tick.room.map.grid, solids: &self.solids() };
        let toy = self.toy_in_play(tick.game)?;
        let mut hit = false;
        self.shots.update(|shot, turn| {
            shot.position += shot.velocity * STEP_SECONDS;
            let area = Rect::around(shot.position, SIZE);
            let hits_toy = toy.is_some_and(|toy| toy.overlaps(area));
            hit |= hits_toy;
            if hits_toy || obstacles.block(area) {
                turn.release();
            }
        });
        while let Some(event) = self.shots.next_event()? {
            if let Event::Released { .. } = event {
                tick.cues.push(Cue::ShotSpent);
            }
        }
        if hit {
            self.break_toy(tick)?;
        }
        Ok(())
    }
}
