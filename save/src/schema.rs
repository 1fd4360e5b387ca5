use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::Range;

use gameplay_base::{Fingerprint, Suggestion, WrongDefinition};

use crate::flag::Address;
use crate::format::{Directory, Header};
use crate::history::History;
use crate::{Error, Flag, FlagId, SchemaBuilder};

/// The flags, banks and values that one build of a game knows, and how older saves become them.
#[derive(Clone, Debug)]
pub struct Schema {
    game: String,
    /// In order of name.
    flags: Vec<String>,
    /// In order of name.
    banks: Vec<Bank>,
    /// The banks as a file lists them.
    directory: Directory,
    /// In order of name and type.
    values: Vec<Declared>,
    history: History,
    migration: u32,
    fingerprint: Fingerprint,
}

/// A named value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Declared {
    pub(crate) name: String,
    pub(crate) kind: u8,
    pub(crate) default: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bank {
    pub(crate) name: String,
    pub(crate) width: u32,
    /// Where its bits are in progress.
    pub(crate) bytes: Range<usize>,
}

impl Schema {
    /// Starts a schema. `game` is written into every save, so that another game's is refused: never
    /// change it after release.
    pub fn builder(game: impl Into<String>) -> SchemaBuilder {
        SchemaBuilder::new(game.into())
    }

    /// Takes declarations that have been checked and sorted.
    pub(crate) fn lay_out(
        game: String,
        flags: Vec<String>,
        banks: Vec<(String, u32)>,
        values: Vec<Declared>,
        history: History,
    ) -> Self {
        let migration = history.version();
        let fingerprint = Fingerprint::of(&(&game, &flags, &banks, &values, migration));
        let mut directory = Directory::default();
        let place = |(name, width): (String, u32)| {
            let bytes = directory.push(&name, width.div_ceil(8) as usize);
            Bank { name, width, bytes }
        };
        let banks = banks.into_iter().map(place).collect();
        Self { game, flags, banks, directory, values, history, migration, fingerprint }
    }

    /// The game's id.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// A summary of the game's id, flags, banks, values and migration version, whatever order they were declared in.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// Looks a flag up once, to check a level as it loads or to test the flag every frame.
    pub fn flag<'a>(&self, flag: impl Into<Flag<'a>>) -> Result<FlagId, Error> {
        Ok(FlagId { schema: self.fingerprint, bit: self.bit(flag.into())? as u32 })
    }

    /// Where a flag is in progress.
    #[inline]
    pub(crate) fn bit(&self, flag: Flag<'_>) -> Result<usize, Error> {
        match flag.0 {
            Address::Named(name) => self.find_named(name).ok_or_else(|| Error::UnknownFlag {
                name: name.into(),
                suggestion: Suggestion::nearest(name, self.flags.iter().map(String::as_str)),
            }),
            Address::InBank(bank, id) => match self.bank(bank)? {
                Bank { width, bytes, .. } if id < *width => Ok(bytes.start * 8 + id as usize),
                &Bank { width, .. } => Err(Error::IdOutOfRange { bank: bank.into(), id, width }),
            },
            Address::Known(FlagId { schema, bit }) => {
                let fits = schema == self.fingerprint && (bit as usize) < self.bit_count();
                if fits { Ok(bit as usize) } else { Err(WrongDefinition.into()) }
            }
        }
    }

    pub(crate) fn bank(&self, name: &str) -> Result<&Bank, Error> {
        self.find_bank(name).ok_or_else(|| Error::UnknownBank {
            name: name.into(),
            suggestion: Suggestion::nearest(name, self.banks.iter().map(|bank| &*bank.name)),
        })
    }

    pub(crate) fn find_named(&self, name: &str) -> Option<usize> {
        self.find_named_by(|flag| flag.cmp(name))
    }

    pub(crate) fn find_named_by(&self, compare: impl Fn(&str) -> Ordering) -> Option<usize> {
        Some(self.first_named_bit() + self.flags.binary_search_by(|flag| compare(flag)).ok()?)
    }

    pub(crate) fn value(&self, name: &str, kind: u8) -> Result<usize, Error> {
        let alike = self.values.iter().filter(|value| value.kind == kind).map(|value| &*value.name);
        let unknown = || Error::UnknownValue {
            name: name.into(),
            suggestion: Suggestion::nearest(name, alike),
        };
        self.find_value(name, kind).ok_or_else(unknown)
    }

    pub(crate) fn find_value(&self, name: &str, kind: u8) -> Option<usize> {
        self.values.binary_search_by(|value| (&*value.name, value.kind).cmp(&(name, kind))).ok()
    }

    #[inline]
    pub(crate) fn values(&self) -> &[Declared] {
        &self.values
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    pub(crate) fn header(&self) -> Header<'_> {
        Header { game: &self.game, migration: self.migration }
    }

    pub(crate) fn find_bank(&self, name: &str) -> Option<&Bank> {
        let index = self.banks.binary_search_by(|bank| bank.name.as_str().cmp(name)).ok()?;
        Some(&self.banks[index])
    }

    /// Each named flag and its bit.
    pub(crate) fn named(&self) -> impl Iterator<Item = (&str, usize)> {
        self.flags.iter().map(String::as_str).zip(self.first_named_bit()..)
    }

    pub(crate) fn banks(&self) -> &[Bank] {
        &self.banks
    }

    pub(crate) fn directory(&self) -> &Directory {
        &self.directory
    }

    #[inline]
    pub(crate) fn byte_count(&self) -> usize {
        self.bit_count().div_ceil(8)
    }

    #[inline]
    fn bit_count(&self) -> usize {
        self.first_named_bit() + self.flags.len()
    }

    #[inline]
    fn first_named_bit(&self) -> usize {
        self.directory.bank_bytes() * 8
    }
}
