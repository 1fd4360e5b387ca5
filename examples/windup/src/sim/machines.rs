//! From tags to switches, and from switches to what they move.

use gameplay_switches::{Event, Pulse};
use gameplay_timeline::{EventKind, Follower, Value, Which};
use glam::Vec2;
use hecs::Entity;

use super::components::Screw;
use super::hazards::ShotKind;
use super::stage::Listener;
use super::{Cue, DAMAGED, Error, STEP, Stage, Tick};
use crate::geometry::Rect;
use crate::level::{Kind, POSITION};

impl Stage {
    pub(super) fn hear_tags(&mut self, tick: &mut Tick) -> Result<(), Error> {
        let Tick { game, room, .. } = *tick;
        while let Some(event) = self.tags.next_event(&game.registry)? {
            let (on, at) = (event.change.is_on(), self.area(self.toy)?.centre());
            match event.listener {
                Listener::Network => {
                    self.board.signal(&room.network, &event.tag, Pulse::from(on).by(event.actor))?
                }
                Listener::Story => {
                    tick.tell(Cue::Tagged(game.registry.name(event.tag).into(), on), at)
                }
                Listener::Look(state) => {
                    let first = game.names.states().into_iter().find(|&(_, tag)| self.is(tag));
                    self.pose = first.map_or(self.pose, |(state, _)| state);
                    tick.tell(Cue::Toy(state, on), at);
                }
            }
        }
        Ok(())
    }

    pub(super) fn run_switches(&mut self, tick: &mut Tick) -> Result<(), Error> {
        let Tick { game, room, .. } = *tick;
        self.board.advance(&room.network, STEP)?;
        while let Some(event) = self.board.next_event(&room.network)? {
            let Event::Switched { switch, on, .. } = event else { continue };
            let index = *room.object_of_node.get(switch.index()).ok_or(DAMAGED)?;
            let Some(&Some(actor)) = self.placed.get(index) else { continue };
            self.switched(tick, actor, on)?;
        }
        // A dial is a twiddler, so it has no events of its own.
        for screw in self.actors.with::<Screw>() {
            let on = self.board.is_on(&room.network, self.node(room, screw)?)?;
            if on != self.tags.has(screw, game.names.on) {
                self.switched(tick, screw, on)?;
            }
        }
        for &(id, node) in &room.persistent {
            match self.board.is_on(&room.network, node)? != room.starts_on(id) {
                true => tick.progress.set(game.schema(), (&room.solved, id))?,
                false => tick.progress.clear(game.schema(), (&room.solved, id))?,
            };
        }
        Ok(())
    }

    fn switched(&mut self, tick: &mut Tick, actor: Entity, on: bool) -> Result<(), Error> {
        let object = self.object(tick.room, actor)?;
        tick.tell(Cue::Switched(object.name.clone(), on), self.area(actor)?.centre());
        if let Kind::Door { open, shut } = &object.kind {
            self.timelines.cancel(Which::Target(actor));
            self.timelines.play(if on { open } else { shut }, actor);
        }
        self.show_switch(tick.game, object, actor, on)
    }

    pub(super) fn run_timelines(&mut self, tick: &mut Tick) -> Result<(), Error> {
        let centre = |actor| Some(self.actors.get::<&Rect>(actor).ok()?.centre());
        self.timelines.advance_reading(STEP, |actor, _| centre(actor).map(Value::new));
        for (actor, centre) in self.timelines.changes_of(POSITION) {
            self.actors.get::<&mut Rect>(actor)?.centre_on(centre);
        }
        while let Some(event) = self.timelines.next_event()? {
            let (object, at) =
                (self.object(tick.room, event.target)?, self.area(event.target)?.centre());
            match (event.kind, &object.kind) {
                (EventKind::Call(()), Kind::Fruit { .. }) => {
                    self.shoot(ShotKind::Fruit, at, Vec2::ZERO);
                    self.switch(tick, event.target, false)?;
                }
                (EventKind::Completed, Kind::Door { .. }) => {
                    tick.tell(Cue::Arrived(object.name.clone()), at)
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Traps, enemies and waves sleep while they are off, and then cost nothing.
    pub(super) fn run_awake(&mut self, tick: &mut Tick) -> Result<(), Error> {
        self.awake.advance(STEP);
        while let Some(due) = self.awake.next_tick() {
            match &self.object(tick.room, due.item)?.kind {
                Kind::Trap { route } => self.move_trap(due.item, &route.path)?,
                Kind::Wave { route, .. } => self.run_wave(tick, due.item, route)?,
                _ => self.run_enemy(tick, due.item)?,
            }
        }
        Ok(())
    }

    fn move_trap(&mut self, trap: Entity, path: &gameplay_timeline::Path<2>) -> Result<(), Error> {
        let (follower, area) = self.actors.query_one_mut::<(&mut Follower, &mut Rect)>(trap)?;
        follower.advance(STEP);
        area.centre_on(follower.position(path)?.into());
        Ok(())
    }
}
