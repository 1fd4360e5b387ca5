//! Matching a file's names to a schema's bits, and back.

use alloc::vec::Vec;

use super::Progress;
use super::unknown::{BankMap, Unknown};
use crate::format::{self, Banks, Damage, Sections};
use crate::{DecodeError, Error, Schema};

impl Progress {
    /// The bytes of a [save file](crate::file_format). Equal progress gives equal bytes.
    pub fn encode(&self, schema: &Schema) -> Result<Vec<u8>, Error> {
        self.require(schema)?;
        let (Sections { mut flags, carried, .. }, mut banks) = self.unknown.contents();
        flags.retain(|name| schema.find_named(name).is_none());
        flags.extend(schema.named().filter(|&(_, bit)| self.get(bit)).map(|(name, _)| name));
        flags.sort();

        let directory = schema.directory();
        let expected = directory.encoded_bytes() + self.bits.len() + self.unknown.encoded_bytes();
        format::seal(schema.game(), expected, |file| {
            let write = |banks: Banks<'_>| Sections { flags, banks, carried }.write(file);
            if banks.is_empty() {
                return write(Banks::new(directory, &self.bits[..directory.bank_bytes()]));
            }
            for bank in schema.banks() {
                let merged = banks.entry(&bank.name).or_default();
                merged.resize(merged.len().max(bank.bytes.len()), 0);
                merged[..bank.bytes.len()].copy_from_slice(&self.bits[bank.bytes.clone()]);
            }
            Banks::with_encoded(&banks, write);
        })
    }

    /// Reads a [save file](crate::file_format) of any build of the game. Flags that it lacks are clear.
    /// What `schema` has no place for is kept, and [`encode`](Self::encode) writes it back.
    pub fn decode(schema: &Schema, file: &[u8]) -> Result<Self, DecodeError> {
        let Sections { mut flags, banks, carried } =
            Sections::read(format::open(schema.game(), file)?)?;
        let mut progress = Self::new(schema);
        flags.retain(|name| schema.find_named(name).map(|bit| progress.put(bit, true)).is_none());
        let unknown_banks = progress.take_banks(schema, banks)?;
        progress.unknown = Unknown::new(flags, &unknown_banks, carried);
        Ok(progress)
    }

    /// Copies in what the schema has a place for, and answers the rest.
    fn take_banks<'a>(&mut self, schema: &Schema, banks: Banks<'a>) -> Result<BankMap<'a>, Damage> {
        let mut unknown = BankMap::new();
        if let Some(bits) = banks.bits_if_listed_by(schema.directory()) {
            self.bits[..bits.len()].copy_from_slice(bits);
            return Ok(unknown);
        }
        banks.each(|name, bytes| {
            let bank = schema.find_bank(name);
            let place = &mut self.bits[bank.map_or(0..0, |bank| bank.bytes.clone())];
            let shared = place.len().min(bytes.len());
            place[..shared].copy_from_slice(&bytes[..shared]);
            if bank.is_none() || shared < bytes.len() {
                let mut rest = bytes.to_vec();
                rest[..shared].fill(0);
                unknown.insert(name, rest);
            }
        })?;
        Ok(unknown)
    }
}
