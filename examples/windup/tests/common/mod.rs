//! Small maps, and ways to play them.
#![allow(dead_code, reason = "each test file uses a part")]

mod map;
mod play;

#[allow(unused_imports, reason = "each test file uses a part")]
pub(crate) use {map::*, play::*};
