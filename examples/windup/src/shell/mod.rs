//! All of the game's input and output.

pub(crate) mod app;
pub(crate) mod controls;
pub(crate) mod keys;
pub(crate) mod monitor;
pub(crate) mod play;
pub(crate) mod store;
pub(crate) mod window;

#[cfg(all(feature = "gamepad", not(target_arch = "wasm32")))]
pub(crate) mod gamepad;
#[cfg(feature = "sound")]
pub(crate) mod sound;

#[cfg(target_arch = "wasm32")]
pub(crate) mod browser;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod check;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod cli;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod desktop;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod film;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod headless;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod level_file;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod soak;

pub(crate) type Outcome<T = ()> = Result<T, windup::Error>;
