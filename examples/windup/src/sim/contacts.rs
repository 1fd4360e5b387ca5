//! What happens when the toy touches something.

use gameplay_save::Progress;
use glam::vec2;

use super::components::Sensor;
use super::motion::Obstacles;
use super::{Cue, Error, Stage, Tick};
use crate::geometry::Rect;
use crate::level::{Kind, Terrain};

impl Stage {
    pub(super) fn touch(&mut self, tick: &mut Tick, progress: &mut Progress) -> Result<(), Error> {
        let Tick { game, room, .. } = *tick;
        let body = self.toy_in_play(game)?;
        for actor in self.actors.with::<Sensor>() {
            let area = self.area(actor)?;
            let touched = body.is_some_and(|body| body.overlaps(area));
            let before =
                std::mem::replace(&mut self.actors.get::<&mut Sensor>(actor)?.touched, touched);
            if touched == before {
                continue;
            }
            let object = self.object(room, actor)?;
            match &object.kind {
                // Tags are counted, so overlapping triggers may give the same one.
                Kind::Trigger { tag, .. } if touched => {
                    self.tags.add(&game.registry, self.toy, game.registry.tag(tag)?)?;
                }
                Kind::Trigger { tag, .. } => {
                    self.tags.remove(&game.registry, self.toy, game.registry.tag(tag)?)?;
                }
                Kind::Cog if touched => {
                    progress.set(game.schema(), (&room.bank, object.id))?;
                    self.actors.despawn(actor)?;
                    tick.cues.push(Cue::Collected(object.name.clone()));
                }
                Kind::Exit if touched => {
                    self.tags.add(&game.registry, self.toy, game.names.gone)?
                }
                Kind::Trap { .. } | Kind::Wasp { .. } if touched => self.break_toy(tick)?,
                _ => {}
            }
        }

        let Some(body) = body else { return Ok(()) };
        // Only the points of spikes hurt, not the air above and beside them.
        let points = |tile: Rect| Rect::around(tile.centre() + vec2(0.0, 2.0), vec2(8.0, 8.0));
        let grid = &room.map.grid;
        let spiked = grid.touching(body, Terrain::Spikes).any(|tile| points(tile).overlaps(body));
        let crushed = Obstacles { grid, solids: &self.solids() }.block(body);
        if spiked || crushed {
            self.break_toy(tick)?;
        }
        Ok(())
    }
}
