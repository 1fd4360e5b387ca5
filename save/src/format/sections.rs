//! What lies between the header and the checksum.

use alloc::vec::Vec;

use super::fields::{write_block, write_name};
use super::{Banks, Damage, Reader};

const LABEL: u8 = 1;
const FLAGS: u8 = 2;
const BANKS: u8 = 3;
const VALUES: u8 = 4;

const INTEGER: u8 = 1;
const FLOAT: u8 = 2;
const TIME: u8 = 3;
const TEXT: u8 = 4;

/// A file's contents, less its label, which describes one write and is not carried into the next.
#[derive(Default)]
pub(crate) struct Sections<'a> {
    /// The named flags that are set, in order.
    pub(crate) flags: Vec<&'a str>,
    pub(crate) banks: Banks<'a>,
    /// The values and any later sections, as they were written.
    pub(crate) carried: &'a [u8],
}

impl<'a> Sections<'a> {
    /// Checks everything but the entries of the banks.
    pub(crate) fn read(reader: Reader<'a>) -> Result<Self, Damage> {
        let mut sections = Self::default();
        reader.entries(|reader| {
            let start = *reader;
            let ([tag], mut body) = (reader.array()?, reader.block()?);
            start.require(tag != 0, "a section's tag is zero")?;
            match tag {
                LABEL => {
                    let _saved_at: [u8; 8] = body.array()?;
                    body.text()?;
                }
                FLAGS => {
                    body.entries(|flag| flag.name().inspect(|name| sections.flags.push(name)))?
                }
                BANKS => sections.banks = Banks::read(body)?,
                VALUES => body.entries(read_value)?,
                _ => {}
            }
            if tag >= VALUES && sections.carried.is_empty() {
                sections.carried = start.rest();
            }
            Ok(tag)
        })?;
        Ok(sections)
    }

    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        if !self.flags.is_empty() {
            out.push(FLAGS);
            write_block(out, |out| self.flags.iter().for_each(|name| write_name(out, name)));
        }
        if !self.banks.is_empty() {
            out.push(BANKS);
            write_block(out, |out| self.banks.write(out));
        }
        out.extend(self.carried);
    }
}

/// Checks one value, and answers its name and type.
fn read_value<'a>(entry: &mut Reader<'a>) -> Result<(&'a str, u8), Damage> {
    let (name, [kind], data) = (entry.name()?, entry.array()?, entry.block()?);
    match kind {
        INTEGER | FLOAT | TIME => {
            data.require(data.rest().len() == 8, "a number is not 8 bytes")?
        }
        TEXT => _ = data.text()?,
        _ => {}
    }
    Ok((name, kind))
}
