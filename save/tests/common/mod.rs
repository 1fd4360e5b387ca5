#![allow(dead_code, reason = "each test file uses some of these")]

use gameplay_save::{Progress, Schema};

pub(crate) const EMPTY: &[u8] = include_bytes!("../golden/empty.save");
pub(crate) const SMALL: &[u8] = include_bytes!("../golden/small.save");
/// Every section and type of value, and one of each that is reserved.
pub(crate) const FULL: &[u8] = include_bytes!("../golden/full.save");
/// The same, without the label.
pub(crate) const FULL_REWRITTEN: &[u8] = include_bytes!("../golden/full-rewritten.save");
pub(crate) const NEWER_FORMAT: &[u8] = include_bytes!("../golden/newer-format.save");
pub(crate) const NEWER_MIGRATION: &[u8] = include_bytes!("../golden/newer-migration.save");

pub(crate) fn toy() -> Schema {
    Schema::builder("toy").flag("boss").flag("owl").bank("keys", 12).build().unwrap()
}

pub(crate) fn with_keys(ids: &[u32]) -> Progress {
    let schema = toy();
    let mut progress = Progress::new(&schema);
    for &id in ids {
        progress.set(&schema, ("keys", id)).unwrap();
    }
    progress
}
