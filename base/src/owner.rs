/// Whoever something belongs to, so that all they own can be dropped in one call.
///
/// The number is yours: an entity's bits, an ability's id, a constant. Calls that take `impl Into<Owner>`
/// accept a `u64` and, with the `hecs` feature, an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Owner(pub u64);

impl From<u64> for Owner {
    fn from(id: u64) -> Self {
        Self(id)
    }
}

#[cfg(feature = "hecs")]
impl From<hecs::Entity> for Owner {
    fn from(entity: hecs::Entity) -> Self {
        Self(entity.to_bits().get())
    }
}
