//! How the toy looks. Its tags choose its pose.

use glam::ivec2;

use super::art::sprite;
use super::{Canvas, Colour, Scene, pixel};
use crate::sim::FacesLeft;
use crate::{Error, State};

impl Scene<'_> {
    pub(super) fn draw_toy(&self, canvas: &mut Canvas) -> Result<(), Error> {
        let (pose, clock) = (self.stage.pose, self.clock);
        let feet = pixel(self.stage.area(self.stage.toy)?.feet());
        let left = self.stage.actors.get::<&FacesLeft>(self.stage.toy)?.0;
        // A point so far ahead of the feet, and so far above them.
        let at = |ahead: i32, up: i32| feet + ivec2(if left { -ahead } else { ahead }, -up);

        // The last figure is how many ticks the key on its back takes for a quarter turn.
        let (legs, body, key_ticks) = match pose {
            State::Gone => return Ok(()),
            State::Broken => {
                canvas.sprite(sprite("toy.spring", 0), at(0, 3), left);
                canvas.sprite(sprite("toy.head", 0), at(0, 10) + self.bob(), left);
                return Ok(());
            }
            State::Dashing => ("toy.dash", "toy.strain", 1),
            State::Turning => ("toy.brace", "toy.strain", 3),
            State::Sliding => ("toy.slide", "toy.strain", 8),
            State::Running => ("toy.run", "toy.body", 4),
            State::Swimming => ("toy.swim", "toy.body", 12),
            State::Rising => ("toy.rise", "toy.body", 4),
            State::Falling => ("toy.fall", "toy.body", 8),
            State::Grounded | State::Carrying | State::Spent => ("toy.stand", "toy.body", 10),
        };
        let body = sprite(body, (clock % 200 > 192).into());

        if pose == State::Dashing {
            for (behind, colour) in [(15, Colour::Violet), (10, Colour::Deep), (5, Colour::Teal)] {
                canvas.tinted_sprite(body, at(-behind, 9), left, |_| colour);
            }
        }
        if pose == State::Sliding {
            for lag in [0, 3, 7] {
                let rise = ((clock % 10) as i32 + lag) % 10;
                canvas.dot(
                    at(3 - rise / 4, 12 + rise),
                    if rise < 5 { Colour::Gold } else { Colour::Tan },
                );
            }
        }
        if self.toy_is(State::Swimming) && clock % 64 < 32 {
            canvas.ring(at(7, 10 + (clock % 64 / 3) as i32) + self.bob(), 1..2, Colour::Silver);
        }

        // Its paint goes grey while it cannot dash.
        let spent = self.toy_is(State::Spent) && pose != State::Dashing;
        let tint = |colour| match colour {
            Colour::Teal if spent => Colour::Slate,
            Colour::Deep if spent => Colour::Violet,
            colour => colour,
        };
        canvas.sprite(
            sprite("toy.key", if spent { 0 } else { clock / key_ticks }),
            at(-7, 5),
            left,
        );
        canvas.sprite(sprite(legs, clock / 5), at(0, 2), left);
        canvas.tinted_sprite(body, at(0, 9), left, tint);
        if self.toy_is(State::Carrying) {
            canvas.sprite(sprite("toy.arms", 0), at(0, 10), left);
        } else if matches!(pose, State::Turning | State::Swimming) {
            canvas.sprite(sprite("toy.hand", clock / 6), at(6, 5), left);
        }
        Ok(())
    }
}
