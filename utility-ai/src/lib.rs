#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod action;
mod agent;
mod behaviour;
mod brain;
mod builder;
mod cooldowns;
mod curve;
mod error;
mod formulas;
mod lifecycle;
mod table;

pub use action::Action;
pub use agent::{Exit, Moment, Performs, Run, Senses, Status};
pub use behaviour::Behaviour;
pub use brain::Brain;
pub use builder::BehaviourBuilder;
pub use curve::Curve;
pub use error::BehaviourError;
pub use gameplay_base::{EventLoop, Fingerprint, Time, WrongDefinition};
pub use lifecycle::{Event, Phase};
