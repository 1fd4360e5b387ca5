use gameplay_base::Owner;

/// What travels along a link: on or off, and who set it off. A `bool` converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pulse {
    pub(crate) on: bool,
    pub(crate) by: Option<Owner>,
}

impl Pulse {
    /// On, from nobody in particular.
    pub const ON: Self = Self { on: true, by: None };
    /// Off, from nobody in particular.
    pub const OFF: Self = Self { on: false, by: None };

    /// Names the instigator, whom every event that follows from this pulse carries, however much later.
    #[must_use]
    pub fn by(self, instigator: impl Into<Owner>) -> Self {
        Self { by: Some(instigator.into()), ..self }
    }
}

impl From<bool> for Pulse {
    fn from(on: bool) -> Self {
        Self { on, by: None }
    }
}
