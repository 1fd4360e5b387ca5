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
    /// The slot is damaged and has no good backup, is another game's, or is too new. Only a damaged slot
    /// can be saved to.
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
    /// The progress could not be encoded.
    #[error(transparent)]
    Encode(#[from] Error),
}
