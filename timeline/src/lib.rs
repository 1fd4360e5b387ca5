#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod block;
mod cue;
mod ease;
mod error;
mod player;
mod property;
mod shapes;
mod timeline;
mod tween;
mod value;

pub use block::{Block, call, delay, parallel, sequence, tween};
pub use ease::Ease;
pub use error::BuildError;
pub use gameplay_base::{EventLoop, Fingerprint, Time};
pub use player::{Event, EventKind, Playback, Player};
pub use property::Property;
pub use shapes::{
    CubicBezier, Curve, FollowEvent, FollowMode, Follower, Jump, Keyframe, Path, PathKind, Shake,
    ShapeError, Smooth, Spring, Steps,
};
pub use timeline::Timeline;
pub use value::{Lanes, Tweenable, Value};
