//! Bats, which a wave's spawner lets out of a pool and along a spline.

use gameplay_actor_pool::{Handle, Reset, Spawner};
use gameplay_timeline::Follower;
use glam::Vec2;
use hecs::Entity;
use serde::{Deserialize, Serialize};

use super::components::Placed;
use super::{DAMAGED, Error, STEP, Stage, Tick};
use crate::level::{Kind, Route};

pub(super) const MOST_BATS: usize = 24;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Wave(pub(super) Spawner<Handle<Bat>>);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Bat {
    pub(crate) position: Vec2,
    pub(crate) faces_left: bool,
    /// The place of its wave among the map's objects, and how far it has flown.
    flight: Option<(u32, Follower)>,
}

impl Reset for Bat {
    fn reset(&mut self) {
        *self = Self::default();
    }
}

impl Stage {
    pub(super) fn run_wave(
        &mut self,
        tick: &Tick,
        actor: Entity,
        route: &Route,
    ) -> Result<(), Error> {
        let (Wave(spawner), &Placed(wave)) =
            self.actors.query_one_mut::<(&mut Wave, &Placed)>(actor)?;
        spawner.advance(STEP, |_| {
            self.bats.acquire(|bat| bat.flight = Some((wave, route.start))).ok()
        });
        if spawner.take_cleared(|bat| self.bats.contains(bat)) {
            self.board.finish(&tick.room.network, self.node(tick.room, actor)?)?;
        }
        Ok(())
    }

    pub(super) fn move_bats(&mut self, tick: &Tick) -> Result<(), Error> {
        let mut outcome = Ok(());
        self.bats.update(|bat, turn| match bat.fly(tick) {
            Ok(true) => {}
            ended => {
                turn.release();
                outcome = ended.map(drop);
            }
        });
        outcome
    }
}

impl Bat {
    /// Answers whether it has further to go.
    fn fly(&mut self, tick: &Tick) -> Result<bool, Error> {
        let (wave, follower) = self.flight.as_mut().ok_or(DAMAGED)?;
        let Some(Kind::Wave { route, .. }) =
            tick.room.map.objects.get(*wave as usize).map(|wave| &wave.kind)
        else {
            return Err(DAMAGED.into());
        };
        follower.advance(STEP);
        self.position = follower.position(&route.path)?.into();
        self.faces_left = follower.heading(&route.path)?[0] < 0.0;
        Ok(!follower.is_finished())
    }
}
