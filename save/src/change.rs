//! The differences between two saves, and watching for them.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::contents::set_bits;
use crate::{AnyValue, Contents, Error, Progress, Schema};

/// One difference. It prints as a line such as `+ chests 7` or `deaths: 2 -> 3`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// A flag was set or cleared.
    Flag {
        /// The name of the flag, or of its bank.
        name: String,
        /// Its id, if it is in a bank.
        id: Option<u32>,
        /// Whether it is now set.
        set: bool,
    },
    /// A value changed.
    Value {
        /// Its name.
        name: String,
        /// What it was, if it was there.
        from: Option<AnyValue>,
        /// What it is, if it is there.
        to: Option<AnyValue>,
    },
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag { name, id, set } => {
                write!(f, "{} {name}", if *set { '+' } else { '-' })?;
                id.map_or(Ok(()), |id| write!(f, " {id}"))
            }
            Self::Value { name, from, to } => {
                let [from, to] = [from, to].map(|value| {
                    value.as_ref().map_or(&"none" as &dyn fmt::Display, |value| value)
                });
                write!(f, "{name}: {from} -> {to}")
            }
        }
    }
}

impl Contents {
    /// What changes these contents into `newer`: named flags, banks and then values, each in order of name.
    pub fn diff(&self, newer: &Self) -> Vec<Change> {
        let flag = |name: &String| Change::Flag {
            name: name.clone(),
            id: None,
            set: newer.flags.contains(name),
        };
        let mut changes: Vec<_> = self.flags.symmetric_difference(&newer.flags).map(flag).collect();
        for name in self.banks.keys().chain(newer.banks.keys()).collect::<BTreeSet<_>>() {
            let [old, new] =
                [self, newer].map(|side| side.banks.get(name).map_or(&[][..], |bytes| bytes));
            let byte = |bytes: &[u8], at: usize| bytes.get(at).copied().unwrap_or(0);
            let flipped =
                set_bits((0..old.len().max(new.len())).map(|at| byte(old, at) ^ byte(new, at)));
            let is_set = |id: u32| byte(new, id as usize / 8) >> (id % 8) & 1 != 0;
            changes.extend(flipped.map(|id| Change::Flag {
                name: name.clone(),
                id: Some(id),
                set: is_set(id),
            }));
        }
        for key in self.values.keys().chain(newer.values.keys()).collect::<BTreeSet<_>>() {
            let sides = [self, newer].map(|side| side.values.get(key));
            if sides[0] != sides[1] {
                let [from, to] = sides.map(|data| data.map(|data| AnyValue::read(key.1, data)));
                changes.push(Change::Value { name: key.0.clone(), from, to });
            }
        }
        changes
    }
}

/// Reports how progress has changed since it last looked, as for achievements.
///
/// It compares with a copy, so it also sees what a rewind undoes, and progress holds no queue to drain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Watcher {
    seen: Progress,
}

impl Watcher {
    /// Begins to watch.
    pub fn new(progress: &Progress) -> Self {
        Self { seen: progress.clone() }
    }

    /// The changes since the last call. With none, it only compares memory.
    pub fn changes(&mut self, schema: &Schema, progress: &Progress) -> Result<Vec<Change>, Error> {
        let changes = self.seen.diff(schema, progress)?;
        if self.seen != *progress {
            self.seen.clone_from(progress);
        }
        Ok(changes)
    }
}
