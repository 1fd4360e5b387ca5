use alloc::string::String;
use alloc::vec::Vec;

use gameplay_base::Suggestion;

/// A definition or a call was refused. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An action's rule or binding makes no sense.
    #[error("action `{action}`: {problem}")]
    BadSetting {
        /// The action's name.
        action: &'static str,
        /// What is wrong.
        problem: &'static str,
    },
    /// Two contexts have this name.
    #[error("the context `{0}` is declared twice")]
    DuplicateContext(&'static str),
    /// No context has this name.
    #[error("there is no context `{0}`{1}")]
    UnknownContext(String, Suggestion),
    /// The bindings have no such slot.
    #[error("there is no slot `{0}`; `Bindings::slots` lists those that exist")]
    UnknownSlot(String),
    /// The key is in use in the same context, by the actions named.
    #[error("that key is already used for {}", .0.join(", "))]
    KeyInUse(Vec<&'static str>),
}
