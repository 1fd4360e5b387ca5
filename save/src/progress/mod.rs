//! What a player has done.

mod codec;
mod unknown;
mod values;

use alloc::vec::Vec;

use gameplay_base::{Fingerprint, WrongDefinition};

use crate::contents::set_bits;
use crate::{Change, Error, Flag, Schema};
use unknown::Unknown;

/// The flags and values of a [`Schema`], and whatever else was in the save that this came from.
///
/// It is plain data and does no I/O, so it can live inside a simulation. A clone or a serialised copy is a
/// snapshot for the same build. What must outlast the build goes through [`encode`](Self::encode), which
/// [`Saves`](crate::Saves) calls.
#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Progress {
    schema: Fingerprint,
    /// The banks as a file lays them out, then the named flags. The spare bits in a bank's last byte
    /// belong to builds in which it is wider.
    bits: Vec<u8>,
    /// As a file holds them, in the order of the schema.
    values: Vec<Vec<u8>>,
    unknown: Unknown,
}

gameplay_base::reusing_clone!(Progress { schema, bits, values, unknown });

impl Progress {
    /// A new game, with every flag clear and every value at its default.
    pub fn new(schema: &Schema) -> Self {
        let bits = alloc::vec![0; schema.byte_count()];
        let values = schema.values().iter().map(|value| value.default.clone()).collect();
        Self { schema: schema.fingerprint(), bits, values, unknown: Unknown::default() }
    }

    /// Sets a flag, and answers whether that changed it.
    #[inline]
    pub fn set<'a>(&mut self, schema: &Schema, flag: impl Into<Flag<'a>>) -> Result<bool, Error> {
        Ok(self.put_bit(self.locate(schema, flag.into())?, true))
    }

    /// Clears a flag, and answers whether that changed it.
    #[inline]
    pub fn clear<'a>(&mut self, schema: &Schema, flag: impl Into<Flag<'a>>) -> Result<bool, Error> {
        Ok(self.put_bit(self.locate(schema, flag.into())?, false))
    }

    /// Whether a flag is set.
    #[inline]
    pub fn is_set<'a>(&self, schema: &Schema, flag: impl Into<Flag<'a>>) -> Result<bool, Error> {
        Ok(self.get(self.locate(schema, flag.into())?))
    }

    /// How many flags of a bank are set.
    pub fn count(&self, schema: &Schema, bank: impl AsRef<str>) -> Result<u32, Error> {
        Ok(self.bytes_of(schema, bank.as_ref())?.map(u8::count_ones).sum())
    }

    /// The ids that are set in a bank, lowest first.
    pub fn ids<'a, B: AsRef<str>>(
        &'a self,
        schema: &Schema,
        bank: B,
    ) -> Result<impl Iterator<Item = u32> + use<'a, B>, Error> {
        self.bytes_of(schema, bank.as_ref()).map(set_bits)
    }

    /// Every flag that is set, as its name and, in a bank, its id. Named flags come first, and all in order.
    pub fn iter<'a>(
        &'a self,
        schema: &'a Schema,
    ) -> Result<impl Iterator<Item = (&'a str, Option<u32>)>, Error> {
        self.require(schema)?;
        let named = schema.named().filter(|&(_, bit)| self.get(bit)).map(|(name, _)| (name, None));
        let banks = schema.banks().iter().map(|bank| &*bank.name);
        Ok(named.chain(banks.flat_map(|bank| {
            self.ids(schema, bank).into_iter().flatten().map(move |id| (bank, Some(id)))
        })))
    }

    /// What share of the flags that count are set, from 0 to 100. They are listed, as a bank has room for ids
    /// that no object has. With none it is 100.
    pub fn percent<'a>(
        &self,
        schema: &Schema,
        goals: impl IntoIterator<Item: Into<Flag<'a>>>,
    ) -> Result<f64, Error> {
        self.require(schema)?;
        let (mut done, mut all) = (0u64, 0u64);
        for goal in goals {
            (done, all) = (done + u64::from(self.is_set(schema, goal)?), all + 1);
        }
        Ok(if all == 0 { 100.0 } else { 100.0 * done as f64 / all as f64 })
    }

    /// Sets every flag that is set in `other`, as when two devices have both played on. Values stay as they
    /// are, since only the game knows how to join them. Unknown data is joined in the same way.
    pub fn merge(&mut self, schema: &Schema, other: &Self) -> Result<(), Error> {
        let mut contents = self.contents(schema)?;
        contents.absorb(other.contents(schema)?);
        *self = Self::from_contents(schema, &contents);
        Ok(())
    }

    /// What changes this progress into `newer`.
    pub fn diff(&self, schema: &Schema, newer: &Self) -> Result<Vec<Change>, Error> {
        self.require(schema)?;
        Ok(if self == newer {
            Vec::new()
        } else {
            self.contents(schema)?.diff(&newer.contents(schema)?)
        })
    }

    /// A bank's bytes, without the spare bits.
    fn bytes_of<'a>(
        &'a self,
        schema: &Schema,
        bank: &str,
    ) -> Result<impl Iterator<Item = u8> + use<'a>, Error> {
        self.require(schema)?;
        let bank = schema.bank(bank)?;
        let (whole, part) = self.bits[bank.bytes.clone()].split_at(bank.width as usize / 8);
        let last = part.first().map(|byte| byte & ((1 << (bank.width % 8)) - 1));
        Ok(whole.iter().copied().chain(last))
    }

    /// The size is compared too, since a damaged snapshot may keep its fingerprint.
    #[inline]
    pub(crate) fn require(&self, schema: &Schema) -> Result<(), WrongDefinition> {
        self.schema.require(schema.fingerprint())?;
        (self.bits.len() == schema.byte_count() && self.values.len() == schema.values().len())
            .then_some(())
            .ok_or(WrongDefinition)
    }

    #[inline]
    fn locate(&self, schema: &Schema, flag: Flag<'_>) -> Result<usize, Error> {
        self.require(schema)?;
        schema.bit(flag)
    }

    #[inline]
    pub(crate) fn get(&self, bit: usize) -> bool {
        self.bits[bit / 8] >> (bit % 8) & 1 != 0
    }

    #[inline]
    pub(crate) fn put_bit(&mut self, bit: usize, value: bool) -> bool {
        let changed = self.get(bit) != value;
        self.bits[bit / 8] ^= u8::from(changed) << (bit % 8);
        changed
    }
}
