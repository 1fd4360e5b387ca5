//! The supplied twiddlers. Each sees the rest of the network only through a [`Context`].

mod await_job;
mod chain;
mod combination;
mod counter;
mod delay;
mod dial;
mod enable;
mod followed;
mod gate;
mod once;
mod pattern;
mod random;
mod retrigger;
mod sequence;
mod timer;
mod toggle;

use gameplay_base::Rng;

pub use await_job::Await;
pub use chain::Chain;
pub use combination::Combination;
pub use counter::Counter;
pub use delay::Delay;
pub use dial::Dial;
pub use enable::Enable;
pub use gate::Gate;
pub use once::Once;
pub use pattern::Pattern;
pub use random::Random;
pub use retrigger::Retrigger;
pub use sequence::Sequence;
pub use timer::Timer;
pub use toggle::Toggle;

use crate::Context;

#[cfg(doctest)]
#[doc = include_str!("../../TWIDDLERS.md")]
struct Page;

/// Ends a [`check`](crate::Twiddler::check) with the message unless the condition holds.
macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(alloc::format!($($message)+));
        }
    };
}
use require;

/// A fresh generator from the seed in the first cell, which moves on.
fn draw(context: &mut Context<'_>) -> Rng {
    let seed = &mut context.cells()[0];
    let mut source = Rng::new(*seed);
    *seed = source.u64();
    source
}
