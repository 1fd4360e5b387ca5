//! The simulation, on small maps.

#[path = "../common/mod.rs"]
mod common;

mod enemies;
mod links;
mod maps;
mod moves;
mod objects;
mod progress;
mod rewind;
mod snapshots;
