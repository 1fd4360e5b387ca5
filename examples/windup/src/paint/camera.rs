//! What happens to the whole picture: shake, the iris between rooms, and the look of rewinding.

use gameplay_timeline::Shake;
use glam::{IVec2, Vec2};

use super::{Canvas, Colour, pixel};
use crate::{Cue, Report, SCREEN, STEP, State};

/// How many ticks the iris takes to open or to close.
const IRIS_TICKS: i32 = 18;
/// The iris waits for this many ticks after a break, and so is nearly shut when the toy is mended.
const BROKEN_TICKS: i32 = 24;
const NARROWEST: i32 = 14;

#[derive(Clone, Copy, Debug, Default)]
enum Iris {
    #[default]
    Open,
    Opening(i32),
    Closing(i32),
}

#[derive(Debug, Default)]
pub(super) struct Camera {
    shakes: Vec<Shake<2>>,
    iris: Iris,
    /// Unlike the simulation's, these never go back.
    ticks: u64,
    rewinding: bool,
}

impl Camera {
    pub(super) fn advance(&mut self, reports: &[Report], rewinding: bool) {
        self.shakes.iter_mut().for_each(|shake| shake.advance(STEP));
        self.shakes.retain(|shake| !shake.is_finished() && !rewinding);
        self.iris = match self.iris {
            _ if rewinding => Iris::Open,
            Iris::Opening(ticks) if ticks < IRIS_TICKS => Iris::Opening(ticks + 1),
            Iris::Closing(ticks) => Iris::Closing((ticks - 1).max(0)),
            _ => Iris::Open,
        };
        for report in reports {
            match report.cue {
                // The first room is already on show before the first tick.
                Cue::Entered(_) | Cue::Mended if self.ticks > 0 => self.iris = Iris::Opening(0),
                Cue::Toy(State::Broken, true) => {
                    self.iris = Iris::Closing(BROKEN_TICKS + IRIS_TICKS)
                }
                _ => {}
            }
            self.shakes.extend(shake(&report.cue, self.ticks));
        }
        self.rewinding = rewinding;
        self.ticks += 1;
    }

    /// The iris is centred on `focus`.
    pub(super) fn film(&self, canvas: &mut Canvas, focus: IVec2) {
        canvas.shift(pixel(self.shakes.iter().map(|shake| Vec2::from(shake.offset())).sum()));
        if let Iris::Opening(ticks @ ..IRIS_TICKS) | Iris::Closing(ticks @ ..IRIS_TICKS) = self.iris
        {
            let radius = NARROWEST + SCREEN.x * ticks.pow(2) / IRIS_TICKS.pow(2);
            canvas.ring(focus, radius..radius + 2, Colour::Brass);
            canvas.ring(focus, radius + 2..4 * SCREEN.x, Colour::Ink);
        }
        if self.rewinding {
            canvas.recolour(IVec2::ZERO, SCREEN, |_, colour| colour.faded());
            // Two torn bands roll up the picture, as on a tape.
            let roll = (self.ticks * 3 % SCREEN.y as u64) as i32;
            for band in [0, SCREEN.y / 2] {
                for (row, tear) in (0..).zip([1, 3, 5, 4, 2, -2, -1]) {
                    canvas.shift_row((band + row - roll).rem_euclid(SCREEN.y), tear);
                }
            }
        }
    }
}

fn shake(cue: &Cue, seed: u64) -> Option<Shake<2>> {
    let (pixels, seconds) = match cue {
        Cue::Exploded => ([6.0, 6.0], 0.5),
        Cue::Toy(State::Broken, true) => ([5.0, 4.0], 0.4),
        Cue::Defeated => ([2.5, 2.5], 0.2),
        Cue::Toy(State::Dashing, true) => ([2.0, 0.0], 0.15),
        Cue::Arrived(_) | Cue::FruitBurst => ([0.0, 2.0], 0.2),
        _ => return None,
    };
    Shake::new(pixels, 30.0, seconds, seed).ok()
}
