//! All of the game's input and output.

pub(crate) mod headless;
pub(crate) mod play;
pub(crate) mod window;

pub(crate) type Outcome<T = ()> = Result<T, windup::Error>;
