//! The lifecycle of rooms and of the actors in their care.

mod event;
mod lifecycle;
mod roster;

pub use event::{RoomEvent, RoomPhase, RoomReason};
pub use lifecycle::Rooms;
