//! Behaviours from RON files.

mod file;

use alloc::string::String;
use core::fmt::Debug;
use core::hash::Hash;

use gameplay_base::text::{self, MAX_BYTES, Refusal, TextError};
use serde::de::DeserializeOwned;

use self::file::{File, VERSION};
use crate::{Behaviour, BehaviourBuilder, BehaviourError};

/// Why a file does not make a behaviour.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// Something is wrong at a line and column, such as an action or input that the game does not have.
    #[error("line {line}, column {column}: {problem}")]
    Text {
        /// The line at fault, from 1.
        line: usize,
        /// The character at fault within that line, from 1.
        column: usize,
        /// What is wrong there.
        problem: String,
    },
    /// The file is well written, but its numbers or actions do not make a behaviour.
    #[error(transparent)]
    Build(#[from] BehaviourError),
    /// The file is over 64 MiB.
    #[error("the file is over the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The file gives a version of the format that this release does not know.
    #[error(
        "the file is in version {0} of the behaviour format, but this release reads only version \
         {VERSION}; a newer file needs a newer gameplay-utility-ai"
    )]
    Version(u32),
}

impl<A: DeserializeOwned, I: DeserializeOwned> BehaviourBuilder<A, I> {
    /// Like [`Behaviour::from_ron`], but leaves room to add actions that need Rust.
    ///
    /// # Errors
    /// If the file cannot be read as a behaviour. Its numbers are checked by `build`.
    pub fn from_ron(bytes: &[u8]) -> Result<Self, LoadError> {
        match text::from_versioned_ron::<File<A, I>>(bytes) {
            Ok((file, _)) => Ok(file.into()),
            Err(Refusal::Text(TextError { line, column, problem })) => {
                Err(LoadError::Text { line, column, problem })
            }
            Err(Refusal::TooLarge) => Err(LoadError::TooLarge),
            Err(Refusal::Version(version)) => Err(LoadError::Version(version)),
        }
    }
}

impl<A, I> Behaviour<A, I>
where
    A: Copy + PartialEq + Hash + Debug + DeserializeOwned,
    I: PartialEq + Hash + Debug + DeserializeOwned,
{
    /// Reads a behaviour whose actions and inputs are values of your own types.
    ///
    #[doc = include_str!("../../FORMAT.md")]
    pub fn from_ron(bytes: &[u8]) -> Result<Self, LoadError> {
        Ok(BehaviourBuilder::from_ron(bytes)?.build()?)
    }
}
