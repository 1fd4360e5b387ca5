use alloc::string::String;

use crate::{DecodeError, Error, ProviderError};

/// A slot could not be loaded or saved. What it held is still whole, or has been replaced whole.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SlotError {
    /// The name would not be a safe file name on every platform.
    #[error(
        "{slot:?} cannot name a slot; use 1 to 64 ASCII letters, digits, `-` and `_`, \
         and no name that Windows reserves, such as `con`"
    )]
    BadName {
        /// The name given.
        slot: String,
    },
    /// There is no save to copy.
    #[error("slot `{slot}` is empty")]
    Empty {
        /// The slot.
        slot: String,
    },
    /// The slot is damaged and has no good backup, or is refused: too new, another game's or beyond
    /// migration. A refused slot can be saved to only after [`set_aside`](crate::Saves::set_aside).
    #[error("slot `{slot}`: {cause}")]
    Unreadable {
        /// The slot.
        slot: String,
        /// What is wrong with it.
        cause: DecodeError,
    },
    /// The provider failed, as on a full disk.
    #[error("slot `{slot}`: {cause}")]
    Storage {
        /// The slot.
        slot: String,
        /// The provider's error, which for files is an `io::Error`.
        cause: ProviderError,
    },
    /// The provider could not say what it holds.
    #[error("the slots could not be listed: {cause}")]
    List {
        /// The provider's error.
        cause: ProviderError,
    },
    /// The progress could not be encoded.
    #[error(transparent)]
    Encode(#[from] Error),
}
