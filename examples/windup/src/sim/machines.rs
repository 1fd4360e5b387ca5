//! From tags to switches, and from switches to the timelines that move doors and traps.

use gameplay_switches::{Event, Pulse};
use gameplay_timeline::{Ease, EventKind, Playback, tween};
use glam::Vec2;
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
        while let Some(event) = self.board.next_event()? {
            let Event::Switched { switch, on, .. } = event else { continue };
            let actor = room.switches.get(&switch).and_then(|&index| *self.placed.get(index)?);
            let actor = actor.ok_or(Error::Damaged)?;
            self.tags.set_count(&game.registry, actor, game.names.on, on.into())?;

            let object = self.object(room, actor)?;
            tick.cues.push(Cue::Switched(object.name.clone(), on));
            if let Kind::Door { seconds } = object.kind {
                // It starts from where it is, so it can turn round halfway.
                let lift = if on { object.area.size.y } else { 0.0 };
                let (from, to) =
                    (self.area(actor)?.centre(), object.area.centre() - Vec2::Y * lift);
                let slide = tween(POSITION, from, to, seconds, Ease::CubicInOut).build()?;
                if let Ok(earlier) = self.actors.remove_one::<Playback>(actor) {
                    self.timelines.cancel(earlier);
                }
                self.actors.insert_one(actor, self.timelines.play(&slide, actor))?;
            }
            self.start_lap(tick, actor)?;
        }
        Ok(())
    }

    pub(super) fn run_timelines(&mut self, tick: &mut Tick) -> Result<(), Error> {
        self.timelines.advance(STEP);
        for (actor, centre) in self.timelines.changes_of(POSITION) {
            let mut area = self.actors.get::<&mut Rect>(actor)?;
            area.min = (centre - area.size / 2.0).round();
        }
        while let Some(event) = self.timelines.next_event()? {
            if event.kind == EventKind::Completed {
                self.actors.remove_one::<Playback>(event.target)?;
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
            && !self.actors.entity(actor)?.has::<Playback>()
        {
            self.actors.insert_one(actor, self.timelines.play(lap, actor))?;
        }
        Ok(())
    }
}
