//! The body of the banks section.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use super::fields::{write_block, write_name};
use super::{Damage, Reader};

/// The names and sizes of some banks, encoded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Directory {
    entries: Vec<u8>,
    bank_bytes: usize,
}

impl Directory {
    /// Lists a bank whose name follows those before it, and answers where its bytes lie among theirs.
    pub(crate) fn push(&mut self, name: &str, size: usize) -> Range<usize> {
        write_name(&mut self.entries, name);
        self.entries.extend((size as u32).to_le_bytes());
        self.bank_bytes += size;
        self.bank_bytes - size..self.bank_bytes
    }

    /// The total size of the banks listed.
    #[inline]
    pub(crate) fn bank_bytes(&self) -> usize {
        self.bank_bytes
    }

    pub(crate) fn encoded_bytes(&self) -> usize {
        self.entries.len()
    }
}

/// Banks in encoded form, whose entries have not been checked.
#[derive(Clone, Copy, Default)]
pub(crate) struct Banks<'a> {
    directory: Reader<'a>,
    bits: Reader<'a>,
}

impl<'a> Banks<'a> {
    pub(crate) fn new(directory: &'a Directory, bits: &'a [u8]) -> Self {
        Self { directory: Reader::new(&directory.entries), bits: Reader::new(bits) }
    }

    /// Encodes `banks`, and lends the result to `then`.
    pub(crate) fn with_encoded<R>(
        banks: &BTreeMap<impl AsRef<str>, Vec<u8>>,
        then: impl FnOnce(Banks<'_>) -> R,
    ) -> R {
        let (mut directory, mut bits) = (Directory::default(), Vec::new());
        for (name, bytes) in banks {
            directory.push(name.as_ref(), bytes.len());
            bits.extend(bytes);
        }
        then(Banks::new(&directory, &bits))
    }

    pub(super) fn read(mut body: Reader<'a>) -> Result<Self, Damage> {
        Ok(Self { directory: body.block()?, bits: body })
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        write_block(out, |out| out.extend(self.directory.rest()));
        out.extend(self.bits.rest());
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.directory.is_empty()
    }

    /// All the bits at once, if these are exactly the banks that `directory` lists.
    pub(crate) fn bits_if_listed_by(&self, directory: &Directory) -> Option<&'a [u8]> {
        let bits = self.bits.rest();
        (self.directory.rest() == directory.entries && bits.len() == directory.bank_bytes)
            .then_some(bits)
    }

    /// Checks each bank, and gives `visit` its name and bytes.
    pub(crate) fn each(mut self, mut visit: impl FnMut(&'a str, &'a [u8])) -> Result<(), Damage> {
        self.directory.entries(|entry| {
            let (name, size) = (entry.name()?, entry.u32()?);
            visit(name, self.bits.take(size as usize)?.rest());
            Ok(name)
        })?;
        self.bits.require(self.bits.is_empty(), "there are bits that no bank claims")
    }
}
