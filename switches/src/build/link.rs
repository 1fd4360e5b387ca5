use alloc::string::String;

use gameplay_base::Time;

/// A connection to a node, by name. A plain name converts into one.
///
/// A pulse is first filtered, then counted, then inverted, then delayed, whatever order the calls are in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Link {
    pub(super) target: String,
    pub(super) port: Option<String>,
    pub(super) only: Option<bool>,
    pub(super) times: Option<u32>,
    pub(super) invert: bool,
    pub(super) delay: Time,
}

impl Link {
    /// A link that passes every pulse at once. The target may be declared later.
    pub fn to(target: impl Into<String>) -> Self {
        let target = target.into();
        Self { target, port: None, only: None, times: None, invert: false, delay: Time::ZERO }
    }

    /// Ends at a named port of the target, such as [`Chain::STOP`](crate::Chain::STOP).
    pub fn port(self, port: impl Into<String>) -> Self {
        Self { port: Some(port.into()), ..self }
    }

    /// Drops off pulses.
    pub fn only_on(self) -> Self {
        Self { only: Some(true), ..self }
    }

    /// Drops on pulses.
    pub fn only_off(self) -> Self {
        Self { only: Some(false), ..self }
    }

    /// Passes this many pulses, and then no more.
    pub fn times(self, times: u32) -> Self {
        Self { times: Some(times), ..self }
    }

    /// Turns on into off, and off into on.
    pub fn inverted(self) -> Self {
        Self { invert: true, ..self }
    }

    /// Delivers each pulse this much later.
    pub fn after(self, delay: impl Into<Time>) -> Self {
        Self { delay: delay.into(), ..self }
    }
}

impl From<&str> for Link {
    fn from(target: &str) -> Self {
        Self::to(target)
    }
}

impl From<&String> for Link {
    fn from(target: &String) -> Self {
        Self::to(target)
    }
}

impl From<String> for Link {
    fn from(target: String) -> Self {
        Self::to(target)
    }
}
