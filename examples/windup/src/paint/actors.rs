//! How each kind of actor looks.

use gameplay_utility_ai::Brain;
use glam::{IVec2, Vec2, ivec2};
use hecs::Entity;

use super::art::SPRITES;
use super::{Canvas, Colour, pixel};
use crate::level::{Kind, Room};
use crate::sim::{FacesLeft, Stage};
use crate::{Act, Error, Game, State};

pub(super) struct Scene<'a> {
    pub(super) game: &'a Game,
    pub(super) room: &'a Room,
    pub(super) stage: &'a Stage,
    /// Ticks, for animation.
    pub(super) clock: u32,
}

impl Scene<'_> {
    fn is_on(&self, actor: Entity) -> bool {
        self.stage.tags.has(actor, self.game.names.on)
    }

    /// Wires, rails and writing, which lie flat on the wall.
    pub(super) fn draw_backing(&self, canvas: &mut Canvas, actor: Entity) -> Result<(), Error> {
        let object = self.stage.object(self.room, actor)?;
        match &object.kind {
            Kind::Wire { points } => {
                polyline(
                    canvas,
                    points,
                    if self.is_on(actor) { Colour::Green } else { Colour::Maroon },
                );
            }
            Kind::Trap { route } => {
                let path: &Vec<_> = &route.path.points().map(Vec2::from).collect();
                polyline(canvas, path, Colour::Slate);
                path.iter()
                    .for_each(|&stop| canvas.fill(pixel(stop) - 1, IVec2::splat(3), Colour::Slate));
            }
            Kind::Sign { text } => {
                for (row, line) in (0..).zip(text.lines()) {
                    let top = pixel(object.area.centre()) + IVec2::Y * row * 8;
                    canvas.centred_text(line, top, 1, Colour::Silver);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// What is fixed to the room.
    pub(super) fn draw_fitting(&self, canvas: &mut Canvas, actor: Entity) -> Result<(), Error> {
        let area = self.stage.area(actor)?;
        let object = self.stage.object(self.room, actor)?;
        let centre = pixel(area.centre());
        match object.kind {
            Kind::Exit { .. } => canvas.sprite(SPRITES.frame("exit", 0), centre - IVec2::Y, false),
            Kind::Lamp => {
                canvas.sprite(SPRITES.frame("lamp", self.is_on(actor).into()), centre, false)
            }
            Kind::Trigger { plate: true, .. } => {
                let pressed = self.is_on(actor);
                canvas.sprite(SPRITES.frame("plate", pressed.into()), centre, false);
            }
            Kind::Door { .. } => {
                canvas.pattern(SPRITES.frame("door", 0), pixel(area.min), pixel(object.area.size));
            }
            _ => {}
        }
        Ok(())
    }

    /// What passes in front of the walls.
    pub(super) fn draw_mover(&self, canvas: &mut Canvas, actor: Entity) -> Result<(), Error> {
        let centre = pixel(self.stage.area(actor)?.centre());
        let spin = if self.is_on(actor) { self.clock / 3 } else { 0 };
        let bob = IVec2::Y * [0, -1, 0, 1][self.clock as usize / 14 % 4];
        match self.stage.object(self.room, actor)?.kind {
            Kind::Cog => canvas.sprite(SPRITES.frame("cog", self.clock / 9), centre + bob, false),
            Kind::Trap { .. } => canvas.sprite(SPRITES.frame("saw", spin), centre, false),
            Kind::Wasp { .. } => {
                let left = self.stage.actors.get::<&FacesLeft>(actor)?.0;
                let run = self.stage.actors.get::<&Brain<Act>>(actor)?.current();
                canvas.sprite(SPRITES.frame("wasp", spin), centre, left);
                let (mark, colour) = match run.map(|run| run.action) {
                    _ if !self.is_on(actor) => ("Z Z", Colour::Slate),
                    Some(Act::Fire) => ("!!", Colour::Red),
                    _ => return Ok(()),
                };
                canvas.centred_text(mark, centre + bob - IVec2::Y * 14, 1, colour);
            }
            _ => {}
        }
        Ok(())
    }

    /// The toy's tags choose its pose.
    pub(super) fn draw_toy(&self, canvas: &mut Canvas) -> Result<(), Error> {
        let toy = self.stage.toy;
        let feet = pixel(self.stage.area(toy)?.feet());
        let legs = match self.stage.pose {
            State::Broken | State::Gone => return Ok(()),
            State::Running => "toy.run",
            State::Grounded | State::Turning => "toy.stand",
            State::Rising => "toy.rise",
            _ => "toy.fall",
        };
        let left = self.stage.actors.get::<&FacesLeft>(toy)?.0;
        let blinks = self.clock % 200 > 192;
        let key = feet + ivec2(if left { 7 } else { -7 }, -5);
        canvas.sprite(SPRITES.frame("toy.key", self.clock / 8), key, left);
        canvas.sprite(SPRITES.frame(legs, self.clock / 5), feet - IVec2::Y * 2, left);
        canvas.sprite(SPRITES.frame("toy.body", blinks.into()), feet - IVec2::Y * 9, left);
        Ok(())
    }
}

fn polyline(canvas: &mut Canvas, points: &[Vec2], colour: Colour) {
    points.windows(2).for_each(|leg| canvas.line(pixel(leg[0]), pixel(leg[1]), colour));
}
