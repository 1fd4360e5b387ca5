#![doc = include_str!("../README.md")]

mod game;
mod geometry;
mod input;
mod level;
mod overlay;
mod paint;
mod session;
mod sim;

use glam::{IVec2, ivec2};

pub use game::{BREAKS, FINISHED, Game, PLAY_TIME};
pub use input::{Button, Input, Recording, RecordingError};
pub use level::{Fault, Faults};
pub use overlay::{OVERLAY_PAGES, overlay};
pub use paint::{Canvas, Colour, Painter, tileset};
pub use session::Session;
pub use sim::{Act, Cue, Error, Report, STEP, STEP_SECONDS, Sim, State};

/// The size of the picture, in pixels.
pub const SCREEN: IVec2 = ivec2(384, 216);
/// The side of a tile, in pixels.
const TILE: i32 = 12;
