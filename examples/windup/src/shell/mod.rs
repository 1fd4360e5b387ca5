//! All of the game's input and output.

#[cfg(target_arch = "wasm32")]
pub(crate) mod browser;
pub(crate) mod check;
pub(crate) mod headless;
pub(crate) mod play;
pub(crate) mod soak;
pub(crate) mod window;

pub(crate) type Outcome<T = ()> = Result<T, windup::Error>;
