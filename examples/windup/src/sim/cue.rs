//! What a tick tells the world outside.

use std::fmt;

use glam::Vec2;

use super::{Act, State};
use crate::Button;

/// A cue, and where in the room it happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// What happened.
    pub cue: Cue,
    /// Where, in pixels.
    pub at: Vec2,
}

/// Something that happened. Objects go by their names in the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The toy came into this room.
    Entered(String),
    /// A listener heard the toy gain or lose the tag of this state.
    Toy(State, bool),
    /// The toy jumped.
    Jumped,
    /// The toy's tags blocked this button.
    Blocked(Button),
    /// A trigger gave the toy this tag, or took it back.
    Tagged(String, bool),
    /// This object's switch turned on or off.
    Switched(String, bool),
    /// This door reached the end of its timeline.
    Arrived(String),
    /// This enemy began an action.
    Chose(String, Act),
    /// A wasp took a shot from the pool.
    Fired,
    /// A wasp's shot hit a wall.
    ShotSpent,
    /// A fruit hit the floor.
    FruitBurst,
    /// A skull burst.
    Exploded,
    /// The toy broke an enemy.
    Defeated,
    /// The toy took this cog, or carried this key out.
    Collected(String),
    /// The toy reached a new checkpoint.
    Checkpoint,
    /// The room starts again, with the toy at its checkpoint.
    Mended,
    /// The toy left the last room.
    Finished,
}

impl fmt::Display for Cue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entered(room) => write!(f, "the toy enters the {room}"),
            Self::Toy(state, true) => write!(f, "the toy is {state:?}"),
            Self::Toy(state, false) => write!(f, "the toy is no longer {state:?}"),
            Self::Jumped => write!(f, "the toy jumps"),
            Self::Blocked(button) => write!(f, "the toy cannot {button:?} now"),
            Self::Tagged(tag, true) => write!(f, "the toy gains the tag {tag}"),
            Self::Tagged(tag, false) => write!(f, "the toy loses the tag {tag}"),
            Self::Switched(name, true) => write!(f, "{name} is switched on"),
            Self::Switched(name, false) => write!(f, "{name} is switched off"),
            Self::Arrived(name) => write!(f, "{name} reaches the end of its timeline"),
            Self::Chose(name, act) => write!(f, "{name} chooses {act:?}"),
            Self::Fired => write!(f, "a wasp fires a shot from the pool"),
            Self::ShotSpent => write!(f, "a shot goes back to the pool"),
            Self::FruitBurst => write!(f, "a fruit bursts"),
            Self::Exploded => write!(f, "a skull explodes"),
            Self::Defeated => write!(f, "the toy breaks an enemy"),
            Self::Collected(name) => write!(f, "the toy collects {name}"),
            Self::Checkpoint => write!(f, "the toy reaches a checkpoint"),
            Self::Mended => write!(f, "the toy is mended"),
            Self::Finished => write!(f, "the toy walks out, and the game is finished"),
        }
    }
}
