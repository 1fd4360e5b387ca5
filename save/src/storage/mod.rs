//! Slots, and the places that keep them.

mod error;
#[cfg(feature = "std")]
mod files;
mod label;
mod listing;
mod memory;
mod names;
mod provider;
mod saves;
#[cfg(feature = "std")]
mod writer;

pub use error::SlotError;
#[cfg(feature = "std")]
pub use files::Files;
pub use listing::{SlotInfo, SlotStatus};
pub use memory::Memory;
pub use provider::{Provider, ProviderError};
pub use saves::{Loaded, Origin, Saves};
#[cfg(feature = "std")]
pub use writer::{Outcome, Ticket, Writer};
