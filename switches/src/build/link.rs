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
    pub(super) passage: Passage,
}

/// What a link does to a pulse on the way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Passage {
    pub only: Option<bool>,
    pub times: Option<u32>,
    pub invert: bool,
    pub delay: Time,
    /// The bits of an `f32`.
    pub scale: Option<u32>,
}

impl Link {
    /// A link that passes every pulse at once. The target may be declared later.
    pub fn to(target: impl Into<String>) -> Self {
        Self { target: target.into(), port: None, passage: Passage::default() }
    }

    /// Ends at a named port of the target, such as [`Chain::STOP`](crate::Chain::STOP).
    pub fn port(self, port: impl Into<String>) -> Self {
        Self { port: Some(port.into()), ..self }
    }

    /// Drops off pulses.
    pub fn only_on(self) -> Self {
        Self { passage: Passage { only: Some(true), ..self.passage }, ..self }
    }

    /// Drops on pulses.
    pub fn only_off(self) -> Self {
        Self { passage: Passage { only: Some(false), ..self.passage }, ..self }
    }

    /// Passes this many pulses, and then no more.
    pub fn times(self, times: u32) -> Self {
        Self { passage: Passage { times: Some(times), ..self.passage }, ..self }
    }

    /// Turns on into off, and off into on.
    pub fn inverted(self) -> Self {
        Self { passage: Passage { invert: true, ..self.passage }, ..self }
    }

    /// Multiplies each amount. It is for links that carry amounts, where on means above zero.
    pub fn scaled(self, scale: f32) -> Self {
        Self { passage: Passage { scale: Some(scale.to_bits()), ..self.passage }, ..self }
    }

    /// Delivers each pulse this much later.
    pub fn after(self, delay: impl Into<Time>) -> Self {
        Self { passage: Passage { delay: delay.into(), ..self.passage }, ..self }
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
