//! The types that can be tweened, and a value of any of them.

use core::fmt;

use crate::kind::{Kind, MAX_WIDTH};

/// A type that can be tweened, by way of its [`Lanes`].
///
/// ```
/// # use gameplay_timeline::Tweenable;
/// #[derive(Clone, Copy)]
/// struct Glow { radius: f32, power: f32 }
///
/// impl Tweenable for Glow {
///     type Lanes = [f32; 2];
///     fn to_lanes(self) -> [f32; 2] { [self.radius, self.power] }
///     fn from_lanes([radius, power]: [f32; 2]) -> Self { Self { radius, power } }
/// }
/// ```
pub trait Tweenable: Sized {
    /// The numbers that are blended.
    type Lanes: Lanes;

    /// Takes the value apart.
    fn to_lanes(self) -> Self::Lanes;

    /// Puts a value together.
    fn from_lanes(lanes: Self::Lanes) -> Self;
}

/// What a player can blend: from 1 to 16 `f32` or 1 to 8 `f64` in an array, an [`Angle`] or a
/// [`Rotation`]. This trait is sealed.
pub trait Lanes: sealed::Words {}

/// An angle in radians, which is tweened the shortest way round. Values on the way may lie outside ±π.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Angle(pub f32);

impl Angle {
    /// An angle of so many degrees.
    pub const fn from_degrees(degrees: f32) -> Self {
        Self(degrees.to_radians())
    }
}

/// A unit quaternion as `[x, y, z, w]`, which is tweened the shortest way at an even rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation(pub [f32; 4]);

mod sealed {
    pub trait Words {
        const KIND: crate::kind::Kind;
        fn write(self, words: &mut [u32]);
        fn read(words: &[u32]) -> Self;
    }
}

pub(crate) use sealed::Words;

impl<const N: usize> Words for [f32; N] {
    const KIND: Kind = {
        assert!(N >= 1 && N <= MAX_WIDTH, "a tweened value has from 1 to 16 f32 lanes");
        Kind::Floats(N as u8)
    };

    #[inline]
    fn write(self, words: &mut [u32]) {
        words[..N].copy_from_slice(&self.map(f32::to_bits));
    }

    #[inline]
    fn read(words: &[u32]) -> Self {
        core::array::from_fn(|lane| f32::from_bits(words[lane]))
    }
}

impl<const N: usize> Words for [f64; N] {
    const KIND: Kind = {
        assert!(N >= 1 && 2 * N <= MAX_WIDTH, "a tweened value has from 1 to 8 f64 lanes");
        Kind::Doubles(N as u8)
    };

    #[inline]
    fn write(self, words: &mut [u32]) {
        for (lane, bits) in self.map(f64::to_bits).into_iter().enumerate() {
            words[2 * lane..][..2].copy_from_slice(&[bits as u32, (bits >> 32) as u32]);
        }
    }

    #[inline]
    fn read(words: &[u32]) -> Self {
        core::array::from_fn(|lane| {
            f64::from_bits(u64::from(words[2 * lane]) | u64::from(words[2 * lane + 1]) << 32)
        })
    }
}

impl Words for Angle {
    const KIND: Kind = Kind::Angle;

    fn write(self, words: &mut [u32]) {
        [self.0].write(words);
    }

    #[inline]
    fn read(words: &[u32]) -> Self {
        Self(f32::from_bits(words[0]))
    }
}

impl Words for Rotation {
    const KIND: Kind = Kind::Rotation;

    fn write(self, words: &mut [u32]) {
        self.0.write(words);
    }

    #[inline]
    fn read(words: &[u32]) -> Self {
        Self(Words::read(words))
    }
}

impl<const N: usize> Lanes for [f32; N] {}
impl<const N: usize> Lanes for [f64; N] {}
impl Lanes for Angle {}
impl Lanes for Rotation {}

#[inline]
pub(crate) fn decode<V: Tweenable>(words: &[u32]) -> V {
    V::from_lanes(V::Lanes::read(words))
}

/// A value of any property.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Value {
    pub(crate) kind: Kind,
    /// Those past the kind's width are zero.
    pub(crate) words: [u32; MAX_WIDTH],
}

impl Value {
    /// Wraps a value of any tweenable type.
    #[inline]
    pub fn new<V: Tweenable>(value: V) -> Self {
        let mut words = [0; MAX_WIDTH];
        value.to_lanes().write(&mut words);
        Self { kind: Kind::of::<V>(), words }
    }

    /// The value as a `V`, or `None` if `V` has other lanes.
    #[inline]
    pub fn get<V: Tweenable>(self) -> Option<V> {
        (self.kind == Kind::of::<V>()).then(|| decode(&self.words))
    }

    #[inline]
    pub(crate) fn from_words(kind: Kind, source: &[u32]) -> Self {
        let mut words = [0; MAX_WIDTH];
        words[..kind.width()].copy_from_slice(&source[..kind.width()]);
        Self { kind, words }
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u32] {
        &self.words[..self.kind.width()]
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind.lanes(), self.numbers().next()) {
            (1, Some(only)) => only.fmt(f),
            _ => f.debug_list().entries(self.numbers()).finish(),
        }
    }
}

macro_rules! tweenable {
    ($([$($generics:tt)*] $value:ty => $lanes:ty: $apart:expr, $together:expr;)*) => {$(
        impl<$($generics)*> Tweenable for $value {
            type Lanes = $lanes;

            #[inline]
            fn to_lanes(self) -> $lanes {
                $apart(self)
            }

            #[inline]
            fn from_lanes(lanes: $lanes) -> Self {
                $together(lanes)
            }
        }
    )*};
}

tweenable! {
    [] f32 => [f32; 1]: |value| [value], |[value]: [f32; 1]| value;
    [] f64 => [f64; 1]: |value| [value], |[value]: [f64; 1]| value;
    [const N: usize] [f32; N] => Self: Into::into, Into::into;
    [const N: usize] [f64; N] => Self: Into::into, Into::into;
    [] Angle => Self: Into::into, Into::into;
    [] Rotation => Self: Into::into, Into::into;
}

#[cfg(feature = "glam")]
tweenable! {
    [] glam::Vec2 => [f32; 2]: Into::into, Into::into;
    [] glam::Vec3 => [f32; 3]: Into::into, Into::into;
    [] glam::Vec3A => [f32; 3]: Into::into, Into::into;
    [] glam::Vec4 => [f32; 4]: Into::into, Into::into;
    [] glam::DVec2 => [f64; 2]: Into::into, Into::into;
    [] glam::DVec3 => [f64; 3]: Into::into, Into::into;
    [] glam::DVec4 => [f64; 4]: Into::into, Into::into;
    [] glam::Quat => Rotation: |quat: Self| Rotation(quat.into()), |Rotation(xyzw)| Self::from_array(xyzw);
}
