//! Rules from RON files.

use alloc::string::String;
use alloc::vec::Vec;

use gameplay_base::Time;
use gameplay_base::text::{self, MAX_BYTES, Refusal, TextError, Versioned};
use gameplay_tags::Registry;
use serde::Deserialize;

use super::effect::Grant;
use super::{Attribute, Effect, Lasts, Modifier, Rules, RulesBuilder, Stacking};
use crate::RulesError;

/// Why a file does not make rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file is badly written.
    #[error("line {line}, column {column}: {problem}")]
    Text {
        /// The line at fault, from 1.
        line: usize,
        /// The character at fault within that line, from 1.
        column: usize,
        /// What is wrong there.
        problem: String,
    },
    /// The file is well written, but an attribute or effect is at fault.
    #[error(transparent)]
    Build(#[from] RulesError),
    /// The file is over 64 MiB.
    #[error("the file is over the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The file gives a version of the format that this release does not know.
    #[error(
        "the file is in version {0} of the effects format, but this release reads only version \
         {known}; a newer file needs a newer gameplay-effects",
        known = File::VERSION
    )]
    Version(u32),
}

#[derive(Default, Deserialize)]
#[serde(rename = "Rules", default, deny_unknown_fields)]
struct File {
    version: Option<u32>,
    attributes: Vec<Attribute>,
    effects: Vec<Entry>,
}

impl Versioned for File {
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        self.version
    }
}

#[derive(Deserialize)]
#[serde(rename = "Effect", deny_unknown_fields)]
struct Entry {
    name: String,
    lasts: Lasts,
    #[serde(default)]
    modifiers: Vec<Modifier>,
    every: Option<(Time, Vec<Modifier>)>,
    #[serde(default)]
    ticks_at_once: bool,
    #[serde(default)]
    stacking: Stacking,
    #[serde(default)]
    grants: Vec<String>,
    requires: Option<String>,
    blocked_by: Option<String>,
    paused_while: Option<String>,
    removed_when: Option<String>,
}

impl Entry {
    fn into_effect(self) -> Effect {
        let conditions =
            |text: Option<String>| text.iter().map(|text| text.as_str().into()).collect();
        Effect {
            name: self.name,
            lasts: self.lasts,
            modifiers: self.modifiers,
            every: self.every,
            ticks_at_once: self.ticks_at_once,
            stacking: self.stacking,
            grants: self.grants.into_iter().map(Grant::Name).collect(),
            requires: conditions(self.requires),
            blocked_by: conditions(self.blocked_by),
            paused_while: conditions(self.paused_while),
            removed_when: conditions(self.removed_when),
        }
    }
}

impl RulesBuilder {
    /// Adds all that a file defines, as [`Rules::from_ron`] reads it. Files and Rust may use each other's
    /// attributes.
    pub fn ron(mut self, bytes: &[u8]) -> Result<Self, LoadError> {
        let (file, _) =
            text::from_versioned_ron::<File>(bytes).map_err(|refusal| match refusal {
                Refusal::Text(TextError { line, column, problem }) => {
                    LoadError::Text { line, column, problem }
                }
                Refusal::TooLarge => LoadError::TooLarge,
                Refusal::Version(version) => LoadError::Version(version),
            })?;
        self.attributes.extend(file.attributes);
        self.effects.extend(file.effects.into_iter().map(Entry::into_effect));
        Ok(self)
    }
}

impl Rules {
    /// Reads rules from a file's bytes.
    ///
    #[doc = include_str!("../../FORMAT.md")]
    pub fn from_ron(registry: &Registry, bytes: &[u8]) -> Result<Self, LoadError> {
        Ok(Self::builder(registry).ron(bytes)?.build()?)
    }
}
