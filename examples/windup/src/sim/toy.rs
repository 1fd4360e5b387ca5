//! The player's toy. Its tags say what it is doing, and whether it takes input.

use glam::vec2;
use serde::{Deserialize, Serialize};

use super::components::FacesLeft;
use super::motion::{Motion, Obstacles};
use super::{Cue, Error, Stage, Tick};
use crate::Input;
use crate::geometry::Rect;

// Speeds are in pixels a second.
const RUN_SPEED: f32 = 90.0;
const RUN_ACCELERATION: f32 = 1100.0;
const JUMP_SPEED: f32 = 285.0;
const FALL_SPEED: f32 = 270.0;
const GRAVITY: f32 = 900.0;
/// Pulls a rising toy down once the button is let go, which makes a short jump.
const CUT_GRAVITY: f32 = 2200.0;
const COYOTE_TICKS: u8 = 9;
const BUFFER_TICKS: u8 = 7;
const BROKEN_TICKS: u8 = 40;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Toy {
    /// Ticks left in which a jump may start, though the ground is gone.
    coyote: u8,
    /// Ticks left in which an early press still counts.
    buffer: u8,
    /// Ticks since it broke.
    pub(crate) broken_for: u8,
}

impl Stage {
    pub(super) fn move_toy(
        &mut self,
        tick: &mut Tick,
        held: Input,
        pressed: Input,
    ) -> Result<(), Error> {
        let names = &tick.game.names;
        if self.tags.has(self.toy, names.broken) {
            self.mend_toy(tick)?;
        }
        let Some(mut body) = self.toy_in_play(tick.game)? else { return Ok(()) };
        let obstacles = Obstacles { grid: &tick.room.map.grid, solids: &self.solids() };
        let mut toy = self.actors.get::<&mut Toy>(self.toy)?;
        let mut motion = self.actors.get::<&mut Motion>(self.toy)?;

        let was_grounded = self.tags.has(self.toy, names.grounded);
        toy.coyote = if was_grounded { COYOTE_TICKS } else { toy.coyote.saturating_sub(1) };
        let wants_jump = pressed.contains(Input::JUMP);
        toy.buffer = if wants_jump { BUFFER_TICKS } else { toy.buffer.saturating_sub(1) };
        if toy.coyote > 0 && toy.buffer > 0 {
            (toy.coyote, toy.buffer, motion.velocity.y) = (0, 0, -JUMP_SPEED);
        }
        let cut_short = motion.velocity.y < 0.0 && !held.contains(Input::JUMP);
        let gravity = if cut_short { CUT_GRAVITY } else { GRAVITY };
        motion
            .steer(vec2(held.direction() * RUN_SPEED, FALL_SPEED), vec2(RUN_ACCELERATION, gravity));
        motion.slide(&mut body, &obstacles);

        *self.actors.get::<&mut Rect>(self.toy)? = body;
        if held.direction() != 0.0 {
            self.actors.get::<&mut FacesLeft>(self.toy)?.0 = held.direction() < 0.0;
        }
        let rising = motion.velocity.y < 0.0;
        let grounded = !rising && obstacles.support(body);
        let running = grounded && held.direction() != 0.0;
        for (tag, holds) in
            [(names.rising, rising), (names.grounded, grounded), (names.running, running)]
        {
            self.tags.set_count(&tick.game.registry, self.toy, tag, holds.into())?;
        }
        Ok(())
    }

    pub(super) fn break_toy(&mut self, tick: &mut Tick) -> Result<(), Error> {
        if self.toy_in_play(tick.game)?.is_some() {
            let names = &tick.game.names;
            for (tag, count) in
                [(names.broken, 1), (names.grounded, 0), (names.running, 0), (names.rising, 0)]
            {
                self.tags.set_count(&tick.game.registry, self.toy, tag, count)?;
            }
            tick.cues.push(Cue::Broke);
        }
        Ok(())
    }

    /// Waits a moment, then puts the toy back at the spawn point.
    fn mend_toy(&mut self, tick: &mut Tick) -> Result<(), Error> {
        let mut toy = self.actors.get::<&mut Toy>(self.toy)?;
        if toy.broken_for < BROKEN_TICKS {
            toy.broken_for += 1;
            return Ok(());
        }
        drop(toy);
        let spawn = self.object(tick.room, self.toy)?.area;
        self.actors.insert(self.toy, (spawn, Toy::default(), Motion::default()))?;
        self.tags.remove(&tick.game.registry, self.toy, tick.game.names.broken)?;
        tick.cues.push(Cue::Mended);
        Ok(())
    }
}
