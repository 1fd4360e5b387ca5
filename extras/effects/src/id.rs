//! How calls name attributes and effects.

use alloc::string::String;

use gameplay_base::Fingerprint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Id {
    pub(crate) rules: Fingerprint,
    pub(crate) index: u32,
}

/// An attribute, from [`Rules::attribute`](crate::Rules::attribute).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AttributeId(pub(crate) Id);

/// An effect, from [`Rules::effect`](crate::Rules::effect).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct EffectId(pub(crate) Id);

/// A name or an id. Calls take either as it is, and an id saves the look-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named<'a, I> {
    /// The name, with its letter case.
    Name(&'a str),
    /// The id.
    Id(I),
}

impl<'a, I> From<&'a str> for Named<'a, I> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl<'a, I> From<&'a String> for Named<'a, I> {
    fn from(name: &'a String) -> Self {
        Self::Name(name)
    }
}

impl From<AttributeId> for Named<'_, AttributeId> {
    fn from(id: AttributeId) -> Self {
        Self::Id(id)
    }
}

impl From<EffectId> for Named<'_, EffectId> {
    fn from(id: EffectId) -> Self {
        Self::Id(id)
    }
}
