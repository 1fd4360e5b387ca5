//! The renames and migration steps that bring an older save up to date.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use crate::{Contents, DecodeError, Error};

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Rename { old: String, new: String },
    Migrate(fn(&mut Contents) -> Result<(), Error>),
}

impl Step {
    fn as_rename(&self) -> Option<(&String, &String)> {
        match self {
            Self::Rename { old, new } => Some((old, new)),
            Self::Migrate(_) => None,
        }
    }
}

/// In the order declared, so that each step sees the names of its own time.
#[derive(Clone, Debug, Default)]
pub(crate) struct History(pub(crate) Vec<Step>);

impl History {
    pub(crate) fn version(&self) -> u32 {
        self.0.iter().filter(|step| matches!(step, Step::Migrate(_))).count() as u32
    }

    pub(crate) fn renames(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter().filter_map(Step::as_rename)
    }

    /// The renames since the last migration step, newest first. Builds that lack them can open our saves.
    pub(crate) fn recent_renames(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter().rev().map_while(Step::as_rename)
    }

    /// A rename leaves the version as it is, so it applies to every save that is not of a later one.
    pub(crate) fn apply(&self, contents: &mut Contents) -> Result<(), DecodeError> {
        let mut version = 0;
        for step in &self.0 {
            match step {
                _ if version < contents.migration => {}
                Step::Rename { old, new } => contents.rename(old, new),
                Step::Migrate(migrate) => migrate(contents).map_err(|cause| {
                    DecodeError::Migration { version: version + 1, cause: Box::new(cause) }
                })?,
            }
            version += u32::from(matches!(step, Step::Migrate(_)));
        }
        Ok(())
    }
}
