#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod board;
mod build;
mod error;
mod network;
mod pulse;
mod target;
mod twiddlers;

pub use board::{Event, Switchboard};
pub use build::{BuildError, Fault, Link, NetworkBuilder, NodeBuilder};
pub use error::Error;
pub use gameplay_base::{EventLoop, Fingerprint, Owner, Suggestion, Time, WrongDefinition};
pub use network::{Network, NodeId};
pub use pulse::Pulse;
pub use target::Target;
pub use twiddlers::{Chain, Retrigger, Sequence};
