//! How prizes, traps, enemies and shots look. They pass in front of the walls.

use gameplay_utility_ai::Brain;
use glam::{IVec2, Vec2};
use hecs::Entity;

use super::art::sprite;
use super::{Canvas, Colour, Scene, pixel};
use crate::level::{Kind, Terrain};
use crate::sim::{FacesLeft, ShotKind};
use crate::{Act, Error};

const BLAST_RADIUS: i32 = 19;

impl Scene<'_> {
    pub(super) fn draw_mover(&self, canvas: &mut Canvas, actor: Entity) -> Result<(), Error> {
        let (centre, on) = (pixel(self.stage.area(actor)?.centre()), self.is_on(actor));
        match self.stage.object(self.room, actor)?.kind {
            Kind::Cog if on => {
                canvas.sprite(sprite("cog", self.clock / 9), centre + self.bob(), false)
            }
            Kind::Key => {
                let glints = self.clock % 90 < 6;
                canvas.tinted_sprite(sprite("key", 0), centre, false, |colour| {
                    if glints { colour.lit() } else { colour }
                });
            }
            Kind::Trap { .. } => {
                canvas.sprite(sprite("saw", if on { self.clock / 3 } else { 0 }), centre, false);
            }
            Kind::Fruit { floor, .. } if on => {
                canvas.sprite(sprite("fruit", 0), centre + self.tremble(), false);
                self.draw_marker(canvas, floor);
            }
            Kind::Fruit { .. } => canvas.sprite(sprite("fruit.bud", 0), centre, false),
            Kind::Wasp { .. } => self.draw_wasp(canvas, actor, centre)?,
            Kind::Skull => self.draw_skull(canvas, actor, centre)?,
            _ => {}
        }
        Ok(())
    }

    /// Bats and shots, which live in pools.
    pub(super) fn draw_pooled(&self, canvas: &mut Canvas) {
        for bat in self.stage.bats.as_slice() {
            canvas.sprite(sprite("bat", self.clock / 5), pixel(bat.position), bat.faces_left);
        }
        for (handle, shot) in self.stage.shots.iter() {
            let centre = pixel(shot.position);
            match shot.kind {
                ShotKind::Sting => canvas.sprite(sprite("shot", self.clock / 4), centre, false),
                ShotKind::Fruit => {
                    self.draw_marker(canvas, self.room.map.grid.floor_under(shot.position));
                    canvas.sprite(sprite("fruit", 0), centre, false);
                }
                ShotKind::Blast => {
                    let left = self.stage.shots.time_left(handle).unwrap_or_default();
                    // It burns out from the middle.
                    let hole =
                        BLAST_RADIUS - (left.as_secs_f32() * 130.0).min(BLAST_RADIUS as f32) as i32;
                    canvas.glow(centre, 2 * BLAST_RADIUS);
                    for (inset, colour) in [(0, Colour::Red), (3, Colour::Gold), (7, Colour::Cream)]
                    {
                        canvas.ring(centre, hole..BLAST_RADIUS - inset, colour);
                    }
                }
            }
        }
    }

    fn draw_marker(&self, canvas: &mut Canvas, floor: Vec2) {
        canvas.sprite(sprite("marker", self.clock / 6), pixel(floor) - IVec2::Y * 4, false);
    }

    fn draw_wasp(&self, canvas: &mut Canvas, wasp: Entity, centre: IVec2) -> Result<(), Error> {
        let left = self.stage.actors.get::<&FacesLeft>(wasp)?.0;
        let wings = if self.is_on(wasp) { self.clock / 3 } else { 1 };
        let aims = self.act(wasp)? == Some(Act::Fire);
        let sway = if aims { self.tremble() } else { IVec2::ZERO };
        canvas.sprite(sprite("wasp", wings), centre + sway, left);
        self.draw_mood(canvas, wasp, centre)
    }

    fn draw_skull(&self, canvas: &mut Canvas, skull: Entity, centre: IVec2) -> Result<(), Error> {
        let left = self.stage.actors.get::<&FacesLeft>(skull)?.0;
        let act = self.act(skull)?;
        let below = self.stage.area(skull)?.moved(Vec2::Y);
        let grid = &self.room.map.grid;
        let grounded = grid.blocks(below) || grid.touching(below, Terrain::Ledge).next().is_some();
        let (name, sway) = match act {
            Some(Act::Explode) => ("skull.leap", self.tremble()),
            Some(_) if grounded => ("skull.crouch", IVec2::ZERO),
            Some(_) => ("skull.leap", IVec2::ZERO),
            None => ("skull", IVec2::ZERO),
        };
        let flashes = act == Some(Act::Explode) && self.clock % 8 < 4;
        if flashes {
            canvas.ring(centre, BLAST_RADIUS - 1..BLAST_RADIUS, Colour::Red);
        }
        canvas.tinted_sprite(sprite(name, 0), centre + sway, left, |colour| match colour {
            Colour::Violet if matches!(act, Some(Act::Chase | Act::Explode)) => Colour::Red,
            Colour::Cream if flashes => Colour::Red,
            Colour::Silver if flashes => Colour::Maroon,
            colour => colour,
        });
        self.draw_mood(canvas, skull, centre)
    }

    fn draw_mood(&self, canvas: &mut Canvas, enemy: Entity, centre: IVec2) -> Result<(), Error> {
        let (mark, colour) = match self.act(enemy)? {
            _ if !self.is_on(enemy) => ("Z Z", Colour::Slate),
            Some(Act::Chase) => ("!", Colour::Gold),
            Some(Act::Fire | Act::Explode) => ("!!", Colour::Red),
            _ => return Ok(()),
        };
        canvas.centred_text(mark, centre + self.bob() - IVec2::Y * 14, 1, colour);
        Ok(())
    }

    /// What an enemy is doing, unless it sleeps.
    fn act(&self, enemy: Entity) -> Result<Option<Act>, Error> {
        let run = self.stage.actors.get::<&Brain<Act>>(enemy)?.current();
        Ok(run.filter(|_| self.is_on(enemy)).map(|run| run.action))
    }
}
