//! Matching a file's names to a schema's bits, and back.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;

use super::Progress;
use super::unknown::{BankMap, Unknown};
use crate::format::{self, Banks, Damage, Reader, Sections};
use crate::{Contents, DecodeError, Error, Label, Schema, WrongDefinition};

impl Progress {
    /// The bytes of a [save file](crate::file_format). Equal progress gives equal bytes.
    pub fn encode(&self, schema: &Schema) -> Result<Vec<u8>, Error> {
        self.encode_with(schema, None)
    }

    /// The same, with a label for a menu of slots.
    pub fn encode_labelled(&self, schema: &Schema, label: &Label) -> Result<Vec<u8>, Error> {
        self.encode_with(schema, Some((label.saved_at, &label.summary)))
    }

    /// Reads a [save file](crate::file_format) of any build of the game, through the renames and migration
    /// steps that it needs. Flags that it lacks are clear, and values have their defaults. What `schema` has no
    /// place for is kept, and [`encode`](Self::encode) writes it back.
    pub fn decode(schema: &Schema, file: &[u8]) -> Result<Self, DecodeError> {
        let ((header, reader), own) = (format::open(file)?, schema.header());
        if header.game != own.game {
            return Err(DecodeError::OtherGame { game: header.game.into() });
        }
        if header.migration > own.migration {
            return Err(DecodeError::NewerMigration { version: header.migration });
        }
        let sections = Sections::read(reader)?;
        if header.migration == own.migration && schema.history().recent_renames().next().is_none() {
            return Ok(Self::from_sections(schema, sections)?);
        }
        let mut contents = Contents::new(header, sections)?;
        schema.history().apply(&mut contents)?;
        Ok(Self::from_contents(schema, &contents))
    }

    /// Everything in it by name, unknown data too. That prints as a readable dump.
    pub fn contents(&self, schema: &Schema) -> Result<Contents, Error> {
        self.with_sections(schema, |sections| {
            Contents::new(schema.header(), sections).expect("sound banks")
        })
    }

    pub(super) fn from_contents(schema: &Schema, contents: &Contents) -> Self {
        contents
            .with_sections(|sections| Self::from_sections(schema, sections))
            .expect("sound banks")
    }

    fn encode_with(&self, schema: &Schema, label: Option<(u64, &str)>) -> Result<Vec<u8>, Error> {
        let expected =
            schema.directory().encoded_bytes() + self.bits.len() + self.unknown.encoded_bytes();
        let seal = |sections: Sections<'_>| {
            format::seal(schema.header(), expected, |file| {
                Sections { label, ..sections }.write(file)
            })
        };
        if schema.history().recent_renames().next().is_none() {
            return self.with_sections(schema, seal)?;
        }
        // Under a new name, an older build would start a second copy, and one of the two would be lost.
        let mut contents = self.contents(schema)?;
        schema.history().recent_renames().for_each(|(old, new)| contents.rename(new, old));
        contents.with_sections(seal)
    }

    fn with_sections<R>(
        &self,
        schema: &Schema,
        then: impl FnOnce(Sections<'_>) -> R,
    ) -> Result<R, Error> {
        self.require(schema)?;
        let (mut sections, mut banks) = self.unknown.contents();
        sections.flags.retain(|name| schema.find_named(name).is_none());
        sections
            .flags
            .extend(schema.named().filter(|&(_, bit)| self.get(bit)).map(|(name, _)| name));
        sections.flags.sort();
        sections.values.retain(|&(name, kind, _)| schema.find_value(name, kind).is_none());
        for (declared, data) in schema.values().iter().zip(&self.values) {
            // A damaged snapshot must not be written as a save that cannot be read.
            format::check_value(declared.kind, Reader::new(data)).map_err(|_| WrongDefinition)?;
            sections.values.push((&declared.name, declared.kind, data));
        }
        sections.values.sort();

        let directory = schema.directory();
        if banks.is_empty() {
            let banks = Banks::new(directory, &self.bits[..directory.bank_bytes()]);
            return Ok(then(Sections { banks, ..sections }));
        }
        for bank in schema.banks() {
            let merged = banks.entry(&bank.name).or_default();
            merged.resize(merged.len().max(bank.bytes.len()), 0);
            merged[..bank.bytes.len()].copy_from_slice(&self.bits[bank.bytes.clone()]);
        }
        Ok(Banks::with_encoded(&banks, |banks| then(Sections { banks, ..sections })))
    }

    fn from_sections(schema: &Schema, mut sections: Sections<'_>) -> Result<Self, Damage> {
        let mut progress = Self::new(schema);
        sections.flags.retain(|name| {
            schema.find_named(name).map(|bit| progress.put_bit(bit, true)).is_none()
        });
        sections.values.retain(|&(name, kind, data)| {
            schema
                .find_value(name, kind)
                .map(|index| data.clone_into(&mut progress.values[index]))
                .is_none()
        });
        let unknown_banks = progress.take_banks(schema, sections.banks)?;
        progress.unknown = Unknown::new(sections, &unknown_banks);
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
