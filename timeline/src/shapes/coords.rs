use core::hash::{Hash, Hasher};
use core::{array, fmt};

use super::error::{ShapeError, require};

/// Numbers that are compared and hashed by their bits. Serde holds one as a plain number and more as a
/// tuple, and reads only finite ones.
#[derive(Clone, Copy)]
pub(super) struct Coords<const N: usize>(pub(super) [f32; N]);

impl<const N: usize> Coords<N> {
    pub(super) const ZERO: Self = Self([0.0; N]);

    pub(super) fn finite(what: &'static str, values: [f32; N]) -> Result<Self, ShapeError> {
        for value in values {
            require(what, value, true, "finite")?;
        }
        Ok(Self(values))
    }

    pub(super) fn is_finite(&self) -> bool {
        self.0.iter().all(|value| value.is_finite())
    }

    pub(super) fn wide(&self) -> [f64; N] {
        self.0.map(f64::from)
    }
}

/// Rounds each axis's value to a finite `f32`.
#[inline]
pub(super) fn narrow<const N: usize>(value: impl Fn(usize) -> f64) -> [f32; N] {
    array::from_fn(|axis| (value(axis) as f32).clamp(f32::MIN, f32::MAX))
}

#[inline]
pub(super) fn norm<const N: usize>(vector: [f64; N]) -> f64 {
    libm::sqrt(vector.iter().map(|x| x * x).sum())
}

pub(super) fn distance<const N: usize>(from: [f64; N], to: [f64; N]) -> f64 {
    norm::<N>(array::from_fn(|axis| to[axis] - from[axis]))
}

/// What is left of `value` after whole periods, from 0 to `period`.
pub(super) fn wrap(value: f64, period: f64) -> f64 {
    let rest = libm::fmod(value, period);
    if rest < 0.0 { rest + period } else { rest }
}

impl<const N: usize> PartialEq for Coords<N> {
    fn eq(&self, other: &Self) -> bool {
        self.0.map(f32::to_bits) == other.0.map(f32::to_bits)
    }
}

impl<const N: usize> Eq for Coords<N> {}

impl<const N: usize> Hash for Coords<N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|value| state.write(&value.to_le_bytes()));
    }
}

impl<const N: usize> fmt::Debug for Coords<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_slice() {
            [only] => only.fmt(f),
            all => all.fmt(f),
        }
    }
}

#[cfg(feature = "serde")]
mod serde_impls {
    use serde::de::{Error, SeqAccess, Visitor};
    use serde::ser::SerializeTuple;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Coords, fmt};

    impl<const N: usize> Serialize for Coords<N> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            if let [only] = self.0.as_slice() {
                return only.serialize(serializer);
            }
            let mut tuple = serializer.serialize_tuple(N)?;
            self.0.iter().try_for_each(|value| tuple.serialize_element(value))?;
            tuple.end()
        }
    }

    impl<'de, const N: usize> Deserialize<'de> for Coords<N> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let values = match N {
                1 => [f32::deserialize(deserializer)?; N],
                _ => deserializer.deserialize_tuple(N, Tuple)?,
            };
            Self::finite("a number", values).map_err(Error::custom)
        }
    }

    struct Tuple<const N: usize>;

    impl<'de, const N: usize> Visitor<'de> for Tuple<N> {
        type Value = [f32; N];

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "{N} numbers")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<[f32; N], A::Error> {
            let mut values = [0.0; N];
            for (index, value) in values.iter_mut().enumerate() {
                *value =
                    items.next_element()?.ok_or_else(|| Error::invalid_length(index, &self))?;
            }
            Ok(values)
        }
    }
}
