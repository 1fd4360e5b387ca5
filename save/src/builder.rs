use alloc::string::String;
use alloc::vec::Vec;

use crate::Schema;
use crate::format::{MAX_FILE_BYTES, is_name};

/// The rest of a file's room is for what other builds have written.
const MAX_DECLARED_BYTES: u64 = MAX_FILE_BYTES as u64 / 4;
/// What a file spends on a bank beside its name and bits, which is more than it spends on a named flag.
const ENTRY_BYTES: u64 = 5;

/// Declares a [`Schema`]. Saves know flags and banks by name, so order does not matter.
#[derive(Clone, Debug)]
pub struct SchemaBuilder {
    game: String,
    flags: Vec<String>,
    banks: Vec<(String, u32)>,
}

/// A schema was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// A file cannot hold this name of a game, flag or bank.
    #[error("{name:?} cannot be a name; use 1 to 255 bytes, with no control characters")]
    BadName {
        /// The name given.
        name: String,
    },
    /// Two flags, or two banks, share a name.
    #[error("`{name}` is declared twice; remove or rename one")]
    Duplicate {
        /// The shared name.
        name: String,
    },
    /// The names and bits take too much room.
    #[error("at `{name}` the schema passes the limit of 16 MiB; use fewer or narrower banks")]
    TooLarge {
        /// The first flag or bank that did not fit.
        name: String,
    },
}

impl SchemaBuilder {
    pub(crate) fn new(game: String) -> Self {
        Self { game, flags: Vec::new(), banks: Vec::new() }
    }

    /// Declares a named flag, such as a scene seen.
    pub fn flag(&mut self, name: impl Into<String>) -> &mut Self {
        self.flags.push(name.into());
        self
    }

    /// Declares a bank with a flag for each id below `width`. Use ids that never change meaning, such as
    /// those of a map's objects.
    pub fn bank(&mut self, name: impl Into<String>, width: u32) -> &mut Self {
        self.banks.push((name.into(), width));
        self
    }

    /// Checks the declarations.
    pub fn build(&self) -> Result<Schema, BuildError> {
        let entries = [&self.game].into_iter().chain(&self.flags).map(|name| (name, 0));
        let mut bytes = 0;
        for (name, width) in entries.chain(self.banks.iter().map(|(name, width)| (name, *width))) {
            if !is_name(name) {
                return Err(BuildError::BadName { name: name.clone() });
            }
            bytes += ENTRY_BYTES + name.len() as u64 + u64::from(width.div_ceil(8));
            if bytes > MAX_DECLARED_BYTES {
                return Err(BuildError::TooLarge { name: name.clone() });
            }
        }
        let flags = sorted(&self.flags, |name| name)?;
        let banks = sorted(&self.banks, |(name, _)| name)?;
        Ok(Schema::lay_out(self.game.clone(), flags, banks))
    }
}

fn sorted<T: Clone + Ord>(items: &[T], name: fn(&T) -> &String) -> Result<Vec<T>, BuildError> {
    let mut items = items.to_vec();
    items.sort_unstable();
    match items.windows(2).find(|pair| name(&pair[0]) == name(&pair[1])) {
        Some(pair) => Err(BuildError::Duplicate { name: name(&pair[0]).clone() }),
        None => Ok(items),
    }
}
