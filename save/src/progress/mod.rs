//! What a player has done.

mod codec;
mod unknown;

use alloc::vec::Vec;

use gameplay_base::{Fingerprint, WrongDefinition};

use crate::{Error, Flag, Schema};
use unknown::Unknown;

/// Which flags of a [`Schema`] are set, and whatever else was in the save that this came from.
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
    unknown: Unknown,
}

gameplay_base::reusing_clone!(Progress { schema, bits, unknown });

impl Progress {
    /// A new game, with every flag clear.
    pub fn new(schema: &Schema) -> Self {
        let bits = alloc::vec![0; schema.byte_count()];
        Self { schema: schema.fingerprint(), bits, unknown: Unknown::default() }
    }

    /// Sets a flag, and answers whether that changed it.
    #[inline]
    pub fn set<'a>(&mut self, schema: &Schema, flag: impl Into<Flag<'a>>) -> Result<bool, Error> {
        Ok(self.put(self.locate(schema, flag.into())?, true))
    }

    /// Clears a flag, and answers whether that changed it.
    #[inline]
    pub fn clear<'a>(&mut self, schema: &Schema, flag: impl Into<Flag<'a>>) -> Result<bool, Error> {
        Ok(self.put(self.locate(schema, flag.into())?, false))
    }

    /// Whether a flag is set.
    #[inline]
    pub fn is_set<'a>(&self, schema: &Schema, flag: impl Into<Flag<'a>>) -> Result<bool, Error> {
        Ok(self.get(self.locate(schema, flag.into())?))
    }

    /// How many flags of a bank are set.
    pub fn count(&self, schema: &Schema, bank: &str) -> Result<u32, Error> {
        Ok(self.bytes_of(schema, bank)?.map(u8::count_ones).sum())
    }

    /// The ids that are set in a bank, lowest first.
    pub fn ids<'a>(
        &'a self,
        schema: &Schema,
        bank: &str,
    ) -> Result<impl Iterator<Item = u32> + use<'a>, Error> {
        let bytes = self.bytes_of(schema, bank)?.zip(0..).filter(|&(byte, _)| byte != 0);
        Ok(bytes.flat_map(|(byte, at)| {
            (0..8).filter(move |bit| byte >> bit & 1 != 0).map(move |bit| at * 8 + bit)
        }))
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
    fn require(&self, schema: &Schema) -> Result<(), WrongDefinition> {
        self.schema.require(schema.fingerprint())?;
        (self.bits.len() == schema.byte_count()).then_some(()).ok_or(WrongDefinition)
    }

    #[inline]
    fn locate(&self, schema: &Schema, flag: Flag<'_>) -> Result<usize, Error> {
        self.require(schema)?;
        schema.bit(flag)
    }

    #[inline]
    fn get(&self, bit: usize) -> bool {
        self.bits[bit / 8] >> (bit % 8) & 1 != 0
    }

    #[inline]
    fn put(&mut self, bit: usize, value: bool) -> bool {
        let changed = self.get(bit) != value;
        self.bits[bit / 8] ^= u8::from(changed) << (bit % 8);
        changed
    }
}
