//! What a twiddler is. The supplied ones and your own are written against the same trait.

use alloc::string::String;
use core::fmt::Debug;

use crate::Context;

/// Logic that flips switches or other twiddlers.
///
/// The value holds only settings. All that changes goes in the node's bit, [cells](Context::cells) and
/// timers, so it is snapshotted, reset and paused like the rest. A restored snapshot may have been damaged, so
/// no value in a cell or a [`Note`] should make a twiddler panic.
///
/// ```
/// use gameplay_switches::{Context, Input, Network, Switchboard, Twiddler, Wiring};
///
/// /// Passes on every third pulse.
/// #[derive(Debug, Hash)]
/// struct EveryThird;
///
/// impl Twiddler for EveryThird {
///     fn cells(&self, _: Wiring) -> u32 {
///         1
///     }
///
///     fn receive(&self, _: Input, on: bool, context: &mut Context<'_>) {
///         let seen = &mut context.cells()[0];
///         *seen = seen.wrapping_add(1) % 3;
///         if *seen == 0 {
///             context.emit(on);
///         }
///     }
/// }
///
/// let mut level = <Network>::builder();
/// level.add("knocks", EveryThird).to(["door"]);
/// level.switch("door");
/// let network = level.build()?;
///
/// let mut board = Switchboard::new(&network);
/// for opens in [false, false, true] {
///     board.send(&network, "knocks", true)?;
///     assert_eq!(board.is_on(&network, "door")?, opens);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[expect(unused_variables, reason = "the names document the defaults' arguments")]
pub trait Twiddler: Debug + Send + Sync + 'static {
    /// Handles a pulse.
    fn receive(&self, input: Input, on: bool, context: &mut Context<'_>);

    /// Handles a timer that it set with [`Context::wake_after`].
    fn wake(&self, note: Note, context: &mut Context<'_>) {}

    /// Handles an analogue amount, if its [`Spec::takes_amounts`]. The amount is finite.
    fn turn(&self, amount: f32, context: &mut Context<'_>) {}

    /// Sets up a node that is new, reset or imported. Its cells are zero, it has no timers, and its bit says
    /// whether it starts on. What it emits here goes nowhere.
    fn start(&self, context: &mut Context<'_>) {}

    /// How it can be wired.
    fn spec(&self) -> Spec {
        Spec::new()
    }

    /// How many `u64`s of memory it needs.
    fn cells(&self, wiring: Wiring) -> u32 {
        0
    }

    /// What is wrong with its settings or wiring, and the mend.
    fn check(&self, wiring: Wiring) -> Result<(), String> {
        Ok(())
    }

    /// Whether a pulse can make it emit in the same instant. Answer `false` where it cannot, so that sound
    /// loops are not refused.
    fn reacts_at_once(&self, input: Input, on: bool) -> bool {
        true
    }

    /// Whether an output can emit this pulse in the instant that another arrives, for the same purpose.
    fn fires_at_once(&self, output: Output, on: bool, wiring: Wiring) -> bool {
        true
    }

    /// A figure for [`Switchboard::reading`](crate::Switchboard::reading) and graphs, such as a count.
    fn reading(&self, cells: &[u64]) -> Option<f32> {
        None
    }
}

/// The port of every twiddler that does not [follow its inputs](Inputs::Followed) where on makes it as new,
/// silently. Its links keep their counts and delayed pulses.
pub const RESET: &str = "reset";

/// How a [`Twiddler`] can be wired. Write `Spec { ports: &["stop"], ..Spec::new() }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spec {
    /// The names of its ports, beside the main one and [`RESET`].
    pub ports: &'static [&'static str],
    /// What becomes of links to its main port.
    pub inputs: Inputs,
    /// The names of its outputs, beside its targets.
    pub outputs: &'static [&'static str],
    /// The one of those that carries [amounts](Context::emit_amount), not pulses.
    pub amount_output: Option<&'static str>,
    /// Whether it uses [`Context::emit_to`], to reach one target at a time.
    pub takes_turns: bool,
    /// Whether it can be [turned](Twiddler::turn).
    pub takes_amounts: bool,
    /// Whether [`start`](Twiddler::start) can go by its bit alone. Only then can it start on or be persistent.
    pub starts_from_bit: bool,
    /// Whether its targets get each change of its bit and nothing else, so that gates can follow it.
    pub emits_its_bit: bool,
    /// Whether the game hears of changes to its bit, as it does for a switch.
    pub reported: bool,
    /// Whether it may set timers. Without, it takes less memory, and [`Context::wake_after`] panics.
    pub timers: bool,
}

impl Spec {
    /// One port, targets that all get each pulse, and timers.
    pub const fn new() -> Self {
        Self {
            ports: &[],
            inputs: Inputs::Merged,
            outputs: &[],
            amount_output: None,
            takes_turns: false,
            takes_amounts: false,
            starts_from_bit: false,
            emits_its_bit: false,
            reported: false,
            timers: true,
        }
    }
}

impl Default for Spec {
    fn default() -> Self {
        Self::new()
    }
}

/// What becomes of the links to a twiddler's main port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    /// They all arrive as [`Input::Main`].
    Merged,
    /// Each is an [`Input::Numbered`]: first those listed by [`NodeBuilder::inputs`](crate::NodeBuilder::inputs),
    /// and then the rest as they were written.
    Numbered,
    /// The same, and each stands for the state of its source. When such a
    /// [source](Spec::emits_its_bit)'s bit is set with no pulse, at the
    /// start or by a reset or import, the twiddler gets a pulse to match, and what it emits then goes nowhere.
    Followed,
}

/// Where a pulse enters a twiddler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// The main port, where inputs are merged.
    Main,
    /// One of the links to the main port, from zero.
    Numbered(u32),
    /// One of [`Spec::ports`].
    Port(&'static str),
}

/// Where a pulse leaves a twiddler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// One of its targets, from zero.
    Target(u32),
    /// One of [`Spec::outputs`].
    Named(&'static str),
}

/// How one node is wired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wiring {
    /// How many numbered inputs it has.
    pub inputs: u32,
    /// How many targets it has, not counting those of named outputs.
    pub targets: u32,
}

/// What a twiddler wants to be reminded of when it wakes. The fields mean what it likes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Note {
    /// Such as the pulse to pass on.
    pub on: bool,
    /// Such as the next target.
    pub step: u32,
    /// Such as a seed.
    pub data: u64,
}
