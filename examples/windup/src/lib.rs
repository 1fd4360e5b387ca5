#![doc = include_str!("../README.md")]

mod game;
mod geometry;
mod input;
mod level;
mod paint;
mod sim;

use glam::{IVec2, ivec2};

pub use game::Game;
pub use input::{Input, Recording, RecordingError};
pub use level::{Fault, Faults};
pub use paint::{Canvas, paint, tileset};
pub use sim::{Act, Cue, Error, STEP_SECONDS, Sim};

/// The size of the picture, in pixels.
pub const SCREEN: IVec2 = ivec2(384, 216);
/// The side of a tile, in pixels.
const TILE: i32 = 12;
