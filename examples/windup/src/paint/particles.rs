//! Dust, sparks and splashes, lent from a pool as the reports ask for them.

use std::f32::consts::TAU;

use gameplay_actor_pool::{Pool, Reset};
use gameplay_utility_ai::Rng;
use glam::{IVec2, Vec2, vec2};

use super::Colour::{self, Brass, Cream, Gold, Green, Maroon, Red, Silver, Slate, Teal};
use super::{Canvas, pixel};
use crate::{Cue, Report, STEP_SECONDS, State};

const MOST_PARTICLES: usize = 256;
/// From the toy's centre to its feet.
const TO_FEET: Vec2 = vec2(0.0, 7.0);

/// A handful of particles. Speeds are in pixels a second.
struct Burst {
    count: usize,
    colours: &'static [Colour],
    speed: Vec2,
    gravity: f32,
    seconds: f32,
}

const DUST: Burst = Burst {
    count: 6,
    colours: &[Silver, Slate],
    speed: vec2(45.0, 10.0),
    gravity: -40.0,
    seconds: 0.3,
};
const SPARKS: Burst = Burst {
    count: 6,
    colours: &[Gold, Cream],
    speed: Vec2::splat(55.0),
    gravity: 0.0,
    seconds: 0.25,
};
const GLITTER: Burst = Burst { count: 20, seconds: 0.55, ..SPARKS };
const DEBRIS: Burst = Burst {
    count: 16,
    colours: &[Cream, Silver, Slate],
    speed: vec2(80.0, 120.0),
    gravity: 420.0,
    seconds: 0.6,
};

impl Burst {
    fn of(cue: &Cue) -> Option<Self> {
        Some(match cue {
            Cue::Jumped | Cue::Arrived(_) | Cue::Toy(State::Grounded, true) => DUST,
            Cue::Toy(State::Dashing, true) => Self { colours: &[Teal, Cream], ..SPARKS },
            Cue::Toy(State::Swimming, _) => {
                Self { colours: &[Teal, Silver], speed: vec2(40.0, 120.0), ..DEBRIS }
            }
            Cue::Toy(State::Broken, true) => {
                Self { count: 32, colours: &[Teal, Red, Gold, Silver], ..DEBRIS }
            }
            Cue::Toy(State::Carrying, true) | Cue::Fired => SPARKS,
            Cue::Switched(_, true) => Self { count: 4, colours: &[Green, Cream], ..SPARKS },
            Cue::ShotSpent => Self { colours: &[Red, Gold], ..SPARKS },
            Cue::FruitBurst => Self { colours: &[Red, Maroon, Cream], ..DEBRIS },
            Cue::Exploded => Self {
                count: 36,
                colours: &[Red, Gold, Cream],
                speed: Vec2::splat(170.0),
                ..DEBRIS
            },
            Cue::Defeated => DEBRIS,
            Cue::Collected(_) => Self { colours: &[Gold, Cream, Brass], ..GLITTER },
            Cue::Checkpoint | Cue::Mended => Self { colours: &[Green, Cream], ..GLITTER },
            Cue::Finished => Self {
                count: 120,
                colours: &[Gold, Red, Green, Teal, Cream],
                speed: Vec2::splat(180.0),
                gravity: 70.0,
                seconds: 2.5,
            },
            _ => return None,
        })
    }
}

#[derive(Debug, Default)]
struct Particle {
    position: Vec2,
    velocity: Vec2,
    gravity: f32,
    seconds_left: f32,
    /// An idle particle has none.
    colour: Option<Colour>,
}

impl Reset for Particle {
    fn reset(&mut self) {
        *self = Self::default();
    }
}

#[derive(Debug)]
pub(super) struct Particles {
    pool: Pool<Particle>,
    rng: Rng,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            pool: Pool::new(MOST_PARTICLES, Particle::default).without_events(),
            rng: Rng::new(0),
        }
    }
}

impl Particles {
    pub(super) fn clear(&mut self) {
        self.pool.recall_all();
    }

    pub(super) fn advance(&mut self, reports: &[Report]) {
        self.pool.update(|particle, turn| {
            particle.velocity.y += particle.gravity * STEP_SECONDS;
            particle.position += particle.velocity * STEP_SECONDS;
            particle.seconds_left -= STEP_SECONDS;
            if particle.seconds_left <= 0.0 {
                turn.release();
            }
        });
        for Report { cue, at } in reports {
            if matches!(cue, Cue::Entered(_) | Cue::Mended) {
                self.clear();
            }
            if let Some(burst) = Burst::of(cue) {
                let lands = *cue == Cue::Toy(State::Grounded, true);
                self.emit(&burst, if lands { *at + TO_FEET } else { *at });
            }
        }
    }

    fn emit(&mut self, burst: &Burst, position: Vec2) {
        for &colour in burst.colours.iter().cycle().take(burst.count) {
            let heading = Vec2::from_angle(self.rng.unit() * TAU);
            let mut share = || 0.4 + 0.6 * self.rng.unit();
            let fresh = Particle {
                position,
                velocity: heading * burst.speed * share(),
                gravity: burst.gravity,
                seconds_left: burst.seconds * share(),
                colour: Some(colour),
            };
            // Only a pool with no particles at all refuses.
            _ = self.pool.acquire_or_recycle(|particle| *particle = fresh);
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        for particle in self.pool.as_slice() {
            let side = if particle.seconds_left > 0.15 { 2 } else { 1 };
            if let Some(colour) = particle.colour {
                canvas.fill(pixel(particle.position) - 1, IVec2::splat(side), colour);
            }
        }
    }
}
