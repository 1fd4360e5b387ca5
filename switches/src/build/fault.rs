use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use gameplay_base::Suggestion;

/// Everything that is wrong with a network. It prints one fault a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct BuildError(pub(super) Vec<Fault>);

impl BuildError {
    /// The faults. There is at least one.
    pub fn faults(&self) -> &[Fault] {
        &self.0
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        self.0
            .iter()
            .try_for_each(|fault| write!(f, "{}{fault}", core::mem::replace(&mut separator, "\n")))
    }
}

/// One thing that is wrong with a network.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A name is declared again.
    #[error("`{node}` is declared more than once; rename one of them")]
    Duplicate {
        /// The name.
        node: String,
    },
    /// A link's target is not declared.
    #[error("`{node}` links to `{target}`, which does not exist{suggestion}")]
    UnknownTarget {
        /// Where the link starts.
        node: String,
        /// The name that it gives.
        target: String,
        /// The nearest declared name. Only a network's first 32 faults get one.
        suggestion: Suggestion,
    },
    /// A link names a port that its target lacks.
    #[error("`{node}` links to port `{port}` of `{target}`, which has no such port{suggestion}")]
    UnknownPort {
        /// Where the link starts.
        node: String,
        /// Where it ends.
        target: String,
        /// The port that it gives.
        port: String,
        /// The nearest port that exists.
        suggestion: Suggestion,
    },
    /// A node's settings cannot work.
    #[error("`{node}`: {problem}")]
    BadSetting {
        /// The node.
        node: String,
        /// What is wrong, and the mend.
        problem: String,
    },
    /// A pulse could come back to a node with no time passing. Of loops that share a node, one is reported.
    #[error("`{node}` -> {}`{node}` is a loop with no delay; delay or remove a link", Arrows(.through))]
    Loop {
        /// Where the loop starts and ends.
        node: String,
        /// The other nodes on it, in order.
        through: Vec<String>,
    },
}

impl Fault {
    /// The name of the node at fault.
    pub fn node(&self) -> &str {
        match self {
            Self::Duplicate { node }
            | Self::UnknownTarget { node, .. }
            | Self::UnknownPort { node, .. }
            | Self::BadSetting { node, .. }
            | Self::Loop { node, .. } => node,
        }
    }
}

struct Arrows<'a>(&'a [String]);

impl fmt::Display for Arrows<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|name| write!(f, "`{name}` -> "))
    }
}
