use gameplay_base::Fingerprint;

/// One bit of progress, as calls name it: `"name"` for a named flag, `("bank", id)` for a flag in a bank,
/// or a [`FlagId`].
///
/// To use a type of your own in calls, implement `From<YourType> for Flag<'_>`.
#[derive(Clone, Copy, Debug)]
pub struct Flag<'a>(pub(crate) Address<'a>);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Address<'a> {
    Named(&'a str),
    InBank(&'a str, u32),
    Known(FlagId),
}

impl<'a, S: AsRef<str> + ?Sized> From<&'a S> for Flag<'a> {
    fn from(name: &'a S) -> Self {
        Self(Address::Named(name.as_ref()))
    }
}

impl<'a, S: AsRef<str> + ?Sized> From<(&'a S, u32)> for Flag<'a> {
    fn from((bank, id): (&'a S, u32)) -> Self {
        Self(Address::InBank(bank.as_ref(), id))
    }
}

impl From<FlagId> for Flag<'_> {
    #[inline]
    fn from(id: FlagId) -> Self {
        Self(Address::Known(id))
    }
}

/// A flag that [`Schema::flag`](crate::Schema::flag) has looked up, so that calls need not. It belongs to
/// that schema, and is never written to a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FlagId {
    pub(crate) schema: Fingerprint,
    pub(crate) bit: u32,
}
