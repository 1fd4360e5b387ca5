//! From tags to switches, and from switches to the timelines that move doors and traps.

use gameplay_switches::{Event, Pulse};
use gameplay_timeline::{EventKind, Value, Which};
use hecs::Entity;

use super::stage::Listener;
use super::{Cue, Error, STEP, Stage, Tick};
use crate::geometry::Rect;
use crate::level::{Kind, POSITION};

impl Stage {
    pub(super) fn hear_tags(&mut self, tick: &mut Tick) -> Result<(), Error> {
        let registry = &tick.game.registry;
        while let Some(event) = self.tags.next_event(registry)? {
            let on = event.change.is_on();
            match event.listener {
                Listener::Network => {
                    self.board.signal(
                        &tick.room.network,
                        &event.tag,
                        Pulse::from(on).by(event.actor),
                    )?;
                }
                Listener::Story if event.tag != tick.game.names.trigger => {
                    tick.cues.push(Cue::Tagged(registry.name(event.tag).into(), on));
                }
                Listener::Story => {}
            }
        }
        Ok(())
    }

    pub(super) fn run_switches(&mut self, tick: &mut Tick) -> Result<(), Error> {
        let Tick { game, room, .. } = *tick;
        self.board.advance(&room.network, STEP)?;
        while let Some(event) = self.board.next_event(&room.network)? {
            let Event::Switched { switch, on, .. } = event else { continue };
            let actor = room.switches.get(&switch).and_then(|&index| *self.placed.get(index)?);
            let actor = actor.ok_or(Error::Damaged)?;
            self.tags.set_count(&game.registry, actor, game.names.on, on.into())?;

            let object = self.object(room, actor)?;
            tick.cues.push(Cue::Switched(object.name.clone(), on));
            if let Kind::Door { open, shut } = &object.kind {
                self.timelines.cancel(Which::Target(actor));
                self.timelines.play(if on { open } else { shut }, actor);
            }
            self.start_lap(tick, actor)?;
        }
        Ok(())
    }

    pub(super) fn run_timelines(&mut self, tick: &mut Tick) -> Result<(), Error> {
        self.timelines.advance_reading(STEP, |actor, _position| {
            Some(Value::new(self.actors.get::<&Rect>(actor).ok()?.centre()))
        });
        for (actor, centre) in self.timelines.changes_of(POSITION) {
            let mut area = self.actors.get::<&mut Rect>(actor)?;
            area.min = (centre - area.size / 2.0).round();
        }
        while let Some(event) = self.timelines.next_event()? {
            if event.kind == EventKind::Completed {
                tick.cues.push(Cue::Arrived(self.object(tick.room, event.target)?.name.clone()));
                self.start_lap(tick, event.target)?;
            }
        }
        Ok(())
    }

    /// Sets off a trap that is on and at rest. One that is switched off finishes its lap.
    fn start_lap(&mut self, tick: &Tick, actor: Entity) -> Result<(), Error> {
        if let Kind::Trap { lap, .. } = &self.object(tick.room, actor)?.kind
            && self.tags.has(actor, tick.game.names.on)
            && !self.timelines.contains(Which::Target(actor))
        {
            self.timelines.play(lap, actor);
        }
        Ok(())
    }
}
