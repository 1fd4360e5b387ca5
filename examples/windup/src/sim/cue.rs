//! What a tick tells the world outside.

use std::fmt;

use super::Act;

/// Something that happened. Objects go by their names in the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The toy came into this room.
    Entered(String),
    /// A trigger gave the toy this tag, or took it back.
    Tagged(String, bool),
    /// This object's switch turned on or off.
    Switched(String, bool),
    /// This door or trap reached the end of its timeline.
    Arrived(String),
    /// This wasp began an action.
    Chose(String, Act),
    /// This wasp took a shot from the pool.
    Fired(String),
    /// A shot went back to the pool.
    ShotSpent,
    /// The toy took this cog, so progress changed.
    Collected(String),
    /// The toy was hit.
    Broke,
    /// The toy is back at the spawn point.
    Mended,
    /// The toy left the last room.
    Finished,
}

impl fmt::Display for Cue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entered(room) => write!(f, "the toy enters the {room}"),
            Self::Tagged(tag, true) => write!(f, "the toy gains the tag {tag}"),
            Self::Tagged(tag, false) => write!(f, "the toy loses the tag {tag}"),
            Self::Switched(name, true) => write!(f, "{name} is switched on"),
            Self::Switched(name, false) => write!(f, "{name} is switched off"),
            Self::Arrived(name) => write!(f, "{name} reaches the end of its timeline"),
            Self::Chose(name, act) => write!(f, "{name} chooses {act:?}"),
            Self::Fired(name) => write!(f, "{name} fires a shot from the pool"),
            Self::ShotSpent => write!(f, "a shot goes back to the pool"),
            Self::Collected(name) => write!(f, "the toy collects {name}"),
            Self::Broke => write!(f, "the toy breaks"),
            Self::Mended => write!(f, "the toy is mended"),
            Self::Finished => write!(f, "the toy walks out, and the game is finished"),
        }
    }
}
