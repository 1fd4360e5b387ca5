//! Tests of the public API.

mod behaviour;
mod definitions;
mod game;
mod model;
mod scenes;
mod snapshots;
