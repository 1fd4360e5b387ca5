//! Shots, and all else that breaks the toy or is broken by it.

use gameplay_actor_pool::Reset;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::components::Trap;
use super::enemies::Enemy;
use super::motion::{Motion, Obstacles};
use super::{Cue, Error, STEP, STEP_SECONDS, Stage, Tick};
use crate::geometry::Rect;
use crate::level::Terrain;

pub(super) const MOST_SHOTS: usize = 32;
const BAT_SIZE: Vec2 = vec2(9.0, 6.0);
const FRUIT_GRAVITY: f32 = 600.0;
const BLAST_SECONDS: f32 = 0.2;
const BOUNCE_SPEED: f32 = 250.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ShotKind {
    #[default]
    Sting,
    Fruit,
    Blast,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub(crate) kind: ShotKind,
    pub(crate) position: Vec2,
    velocity: Vec2,
}

impl Reset for Shot {
    fn reset(&mut self) {
        *self = Self::default();
    }
}

impl Shot {
    pub(crate) fn area(&self) -> Rect {
        let side = match self.kind {
            ShotKind::Sting => 3.0,
            ShotKind::Fruit => 8.0,
            ShotKind::Blast => 30.0,
        };
        Rect::around(self.position, Vec2::splat(side))
    }
}

impl Stage {
    /// With too many in the air, the oldest gives way.
    pub(super) fn shoot(&mut self, kind: ShotKind, position: Vec2, velocity: Vec2) {
        let fired = self.shots.acquire_or_recycle(|shot| *shot = Shot { kind, position, velocity });
        if let (Ok((blast, _)), ShotKind::Blast) = (fired, kind) {
            self.shots.set_lifetime(blast, BLAST_SECONDS);
        }
    }

    pub(super) fn move_shots(&mut self, tick: &mut Tick) -> Result<(), Error> {
        let grid = &tick.room.map.grid;
        let obstacles = Obstacles { grid, solids: &self.solids() };
        self.shots.advance(STEP);
        self.shots.update(|shot, turn| {
            let falls = shot.kind == ShotKind::Fruit;
            shot.velocity.y += f32::from(falls) * FRUIT_GRAVITY * STEP_SECONDS;
            shot.position += shot.velocity * STEP_SECONDS;
            let lands = falls && grid.touching(shot.area(), Terrain::Ledge).next().is_some();
            if shot.kind != ShotKind::Blast && (lands || obstacles.block(shot.area())) {
                tick.tell(if falls { Cue::FruitBurst } else { Cue::ShotSpent }, shot.position);
                turn.release();
            }
        });
        Ok(())
    }

    /// A dash, or a landing from above, breaks an enemy. Any other touch breaks the toy.
    pub(super) fn hurt_toy(&mut self, tick: &mut Tick) -> Result<(), Error> {
        let Some(body) = self.toy_in_play(tick.game)? else { return Ok(()) };
        let names = &tick.game.names;
        let (dashing, falling) = (self.is(names.dashing), self.is(names.falling));
        let (mut hurt, mut bounces) = (false, false);
        let mut beats = |tick: &mut Tick, foe: Rect| {
            let (touches, wins) =
                (foe.overlaps(body), dashing || falling && body.centre().y < foe.min.y);
            hurt |= touches && !wins;
            bounces |= touches && wins && !dashing;
            (touches && wins).then(|| tick.tell(Cue::Defeated, foe.centre())).is_some()
        };
        self.bats.update(|bat, turn| {
            if beats(tick, Rect::around(bat.position, BAT_SIZE)) {
                turn.release();
            }
        });
        let enemies = self.actors.query_mut::<(hecs::Entity, &Rect)>().with::<&Enemy>().into_iter();
        let mut touched: Vec<_> = enemies
            .filter(|(_, area)| area.overlaps(body))
            .map(|(enemy, &area)| (enemy, area))
            .collect();
        touched.sort_by_key(|(enemy, _)| enemy.id());
        for (enemy, area) in touched {
            if beats(tick, area) {
                self.remove(tick, enemy)?;
            }
        }
        if bounces {
            self.actors.get::<&mut Motion>(self.toy)?.velocity.y = -BOUNCE_SPEED;
            self.tag(tick, names.tired, false)?;
        }

        // Only the points of spikes hurt, not the air above and beside them.
        let points = |tile: Rect| Rect::around(tile.centre() + vec2(0.0, 2.0), vec2(8.0, 8.0));
        let grid = &tick.room.map.grid;
        hurt |= grid.touching(body, Terrain::Spikes).any(|tile| points(tile).overlaps(body))
            || Obstacles { grid, solids: &self.solids() }.block(body)
            || self.shots.as_slice().iter().any(|shot| shot.area().overlaps(body))
            || self
                .actors
                .query_mut::<&Rect>()
                .with::<&Trap>()
                .into_iter()
                .any(|trap| trap.overlaps(body));
        if hurt { self.break_toy(tick) } else { Ok(()) }
    }
}
