//! Networks from RON files.

mod file;
mod lower;
mod node;
mod parts;

use alloc::string::String;
use alloc::vec::Vec;
use core::hash::Hash;

use gameplay_base::Suggestion;
use gameplay_base::text::{self, MAX_BYTES, Refusal, TextError};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

use self::file::File;
use crate::{BuildError, Network, NetworkBuilder, NodeBuilder};

const VERSION: u32 = 1;
const DEEPEST_PARTS: usize = 32;
const MOST_COPIED: usize = 5_000_000;

/// Why a file does not make a network.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// Something is wrong at a line and column.
    #[error("line {line}, column {column}: {problem}")]
    Text {
        /// The line at fault, from 1.
        line: usize,
        /// The character at fault within that line, from 1.
        column: usize,
        /// What is wrong there.
        problem: String,
    },
    /// The file is well written, but its wiring has faults.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// A `Place` names a part that the file lacks.
    #[error("`{scope}` places the part `{part}`, which does not exist{suggestion}")]
    UnknownPart {
        /// The name of the `Place`.
        scope: String,
        /// The part that it gives.
        part: String,
        /// The nearest part that exists.
        suggestion: Suggestion,
    },
    /// These parts each place the next, and the last is the first again.
    #[error("a part cannot be placed inside itself: `{}`", .0.join("` -> `"))]
    RecursivePart(Vec<String>),
    /// Parts nest more than 32 deep inside this one, itself included.
    #[error("parts nest more than {DEEPEST_PARTS} deep in `{0}`")]
    TooDeep(String),
    /// With the `Place` of this name, the file's placings copy over five million nodes, links and scopes.
    #[error("placing `{0}` takes the file over {MOST_COPIED} copied nodes, links and scopes")]
    TooManyCopies(String),
    /// The file is over 64 MiB.
    #[error("the file is over the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The file gives a version of the format that this release does not know.
    #[error(
        "the file is in version {0} of the network format, but this release reads only version \
         {VERSION}; a newer file needs a newer gameplay-switches"
    )]
    Version(u32),
}

impl LoadError {
    fn refused(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Text(TextError { line, column, problem }) => {
                Self::Text { line, column, problem }
            }
            Refusal::TooLarge => Self::TooLarge,
            Refusal::Version(version) => Self::Version(version),
        }
    }
}

impl<K: Clone + Eq + Hash + DeserializeOwned> Network<K> {
    /// Reads and builds a network.
    ///
    #[doc = include_str!("../../FORMAT.md")]
    pub fn from_ron(bytes: &[u8]) -> Result<Self, LoadError> {
        Ok(NetworkBuilder::from_ron(bytes)?.build()?)
    }
}

impl<K: Clone + Eq + Hash + DeserializeOwned> NetworkBuilder<K> {
    /// Reads a file as [`Network::from_ron`] does, but leaves it to be added to, placed or given other signals.
    pub fn from_ron(bytes: &[u8]) -> Result<Self, LoadError> {
        Self::from_ron_with(bytes, |_, _, none: NoCustom| match none {})
    }

    /// Reads a file with `Custom` nodes, whose `twiddler` is a `T`. `add` must add each under the name that it
    /// is given. It is called once for a node in a part, however often that is placed.
    pub fn from_ron_with<T: DeserializeOwned>(
        bytes: &[u8],
        mut add: impl FnMut(&mut Self, String, T) -> &mut NodeBuilder,
    ) -> Result<Self, LoadError> {
        let (file, _) =
            text::from_versioned_ron::<File<K, T>>(bytes).map_err(LoadError::refused)?;
        lower::network(file, &mut add)
    }
}

enum NoCustom {}

impl<'de> Deserialize<'de> for NoCustom {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(Error::custom(
            "this program has no `Custom` twiddlers; they need `NetworkBuilder::from_ron_with`",
        ))
    }
}
