#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod error;
mod event;
mod handle;
mod pool;
mod reset;
mod roster;
#[cfg(feature = "serde")]
mod snapshot;
mod update;

pub use error::Error;
pub use event::{Event, Reason};
pub use gameplay_base::EventLoop;
pub use handle::Handle;
pub use pool::Pool;
pub use reset::Reset;
pub use update::Turn;
