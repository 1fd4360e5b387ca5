use alloc::string::String;
use alloc::vec::Vec;

use gameplay_base::{Suggestion, Time, WrongDefinition};

/// A call was refused and changed nothing, or else was cut short ([`Runaway`](Self::Runaway) and
/// [`SpanTooLong`](Self::SpanTooLong)).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The switchboard or a [`NodeId`](crate::NodeId) belongs to another network.
    #[error(transparent)]
    WrongDefinition(#[from] WrongDefinition),
    /// No node has this name.
    #[error("there is no node named `{name}`{suggestion}")]
    UnknownNode {
        /// The name given.
        name: String,
        /// The nearest name that exists.
        suggestion: Suggestion,
    },
    /// The node has no port of this name.
    #[error("`{node}` has no port named `{port}`{suggestion}")]
    UnknownPort {
        /// The node.
        node: String,
        /// The port given.
        port: String,
        /// The nearest port that exists.
        suggestion: Suggestion,
    },
    /// The node only passes pulses on.
    #[error("`{node}` is neither on nor off; ask about a switch or a chain")]
    NeitherOnNorOff {
        /// The node.
        node: String,
    },
    /// One instant took too much work. The pulses in flight were dropped, the timers of the named nodes
    /// were cancelled, and the clock stopped at that instant.
    #[error("pulses keep multiplying, through `{}`; remove or limit a link", .nodes.join("`, `"))]
    Runaway {
        /// The nodes that sent the last pulses.
        nodes: Vec<String>,
    },
    /// The span held too much work for one call, so the clock stopped early. Nothing was lost.
    #[error("too much happens in this span; read the events, then advance by the {left} left")]
    SpanTooLong {
        /// The part of the span that has not been played.
        left: Time,
    },
}
