#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod builder;
mod error;
mod flag;
mod format;
mod progress;
mod schema;
mod storage;

#[doc = include_str!("../FORMAT.md")]
pub mod file_format {}

pub use builder::{BuildError, SchemaBuilder};
pub use error::Error;
pub use flag::{Flag, FlagId};
pub use format::{Damage, DecodeError};
pub use gameplay_base::{Fingerprint, Suggestion, WrongDefinition};
pub use progress::Progress;
pub use schema::Schema;
#[cfg(feature = "std")]
pub use storage::Files;
pub use storage::{Loaded, Memory, Origin, Provider, ProviderError, Saves, SlotError};
