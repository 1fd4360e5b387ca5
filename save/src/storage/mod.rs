//! Slots, and the places that keep them.

mod error;
#[cfg(feature = "std")]
mod files;
mod memory;
mod names;
mod provider;
mod saves;

pub use error::SlotError;
#[cfg(feature = "std")]
pub use files::Files;
pub use memory::Memory;
pub use provider::{Provider, ProviderError};
pub use saves::{Loaded, Origin, Saves};
