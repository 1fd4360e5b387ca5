//! What each kind of node does. A kind sees the rest of the network only through a [`Context`].

mod chain;
mod sequence;

use alloc::vec::Vec;

use gameplay_base::Suggestion;

pub use chain::{Chain, Retrigger};
pub use sequence::Sequence;

use crate::board::{Context, Timer};

/// The port that a link reaches unless it names another. Named ports count from one.
pub(crate) const MAIN_PORT: u32 = 0;

#[derive(Clone, Debug, Hash)]
pub(crate) enum Kind {
    Switch,
    /// Also a listener, which is a group that signals reach.
    Group,
    Sequence(Sequence),
    Chain(Chain),
}

impl Kind {
    /// The number of a port, or else the nearest name.
    pub(crate) fn port(&self, name: Option<&str>) -> Result<u32, Suggestion> {
        let Some(name) = name else { return Ok(MAIN_PORT) };
        let ports: &[&str] = match self {
            Self::Chain(_) => &chain::PORTS,
            Self::Switch | Self::Group | Self::Sequence(_) => &[],
        };
        let position = ports.iter().position(|port| *port == name);
        position
            .map(|position| position as u32 + 1)
            .ok_or_else(|| Suggestion::nearest(name, ports.iter().copied()))
    }

    /// What is wrong with the settings, and the mend.
    pub(crate) fn problem(&self, starts_on: bool) -> Option<&'static str> {
        match self {
            Self::Switch => None,
            _ if starts_on => Some("only a switch can start on"),
            Self::Chain(chain) => chain.problem(),
            Self::Group | Self::Sequence(_) => None,
        }
    }

    /// Whether each link is an output of its own. If not, they all share output zero.
    pub(crate) fn takes_turns(&self) -> bool {
        matches!(self, Self::Sequence(_) | Self::Chain(_))
    }

    /// Whether a pulse into `port` can leave in the same instant.
    pub(crate) fn passes_on(&self, port: u32) -> bool {
        port == MAIN_PORT
    }

    /// Whether the link at this position can fire in the instant that a pulse arrives.
    pub(crate) fn fires_at_once(&self, link: usize) -> bool {
        match self {
            Self::Chain(chain) => chain.can_start_with(link),
            Self::Switch | Self::Group | Self::Sequence(_) => true,
        }
    }

    pub(crate) fn has_timers(&self) -> bool {
        matches!(self, Self::Chain(_))
    }

    /// Appends the node's memory as it starts. Any value in a cell must be safe, as snapshots hold them.
    pub(crate) fn push_cells(&self, cells: &mut Vec<u64>) {
        match self {
            Self::Sequence(_) => cells.push(0),
            Self::Chain(chain) => cells.extend(chain.seed()),
            Self::Switch | Self::Group => {}
        }
    }

    #[inline]
    pub(crate) fn receive(&self, port: u32, on: bool, context: &mut Context<'_>) {
        match self {
            Self::Switch => {
                if context.flip(on) {
                    context.emit(0, on);
                }
            }
            Self::Group => context.emit(0, on),
            Self::Sequence(sequence) => sequence.receive(on, context),
            Self::Chain(chain) => chain.receive(port, on, context),
        }
    }

    pub(crate) fn wake(&self, timer: Timer, context: &mut Context<'_>) {
        match self {
            Self::Chain(chain) => chain.step(timer.pulse.on, timer.note, context),
            Self::Switch | Self::Group | Self::Sequence(_) => {}
        }
    }
}
