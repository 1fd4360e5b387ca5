//! Values of every type are stored as 32-bit words, with a [`Kind`] that says how words blend.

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

/// What a player can blend: `[f32; N]`, for `N` from 1 to 16. This trait is sealed.
pub trait Lanes: sealed::Words {}

pub(crate) use sealed::Kind;
use sealed::Words;

mod sealed {
    /// How a value is laid out and blended.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub enum Kind {
        /// So many `f32`, each blended on its own.
        Floats(u8),
    }

    pub trait Words {
        const KIND: Kind;
        fn write(self, words: &mut [u32]);
        fn read(words: &[u32]) -> Self;
    }
}

/// The most words in one value.
pub(crate) const MAX_WIDTH: usize = 16;

impl<const N: usize> Lanes for [f32; N] {}

impl<const N: usize> Words for [f32; N] {
    const KIND: Kind = {
        assert!(N >= 1 && N <= MAX_WIDTH, "a tweened value has from 1 to 16 lanes");
        Kind::Floats(N as u8)
    };

    fn write(self, words: &mut [u32]) {
        words.copy_from_slice(&self.map(f32::to_bits));
    }

    #[inline]
    fn read(words: &[u32]) -> Self {
        core::array::from_fn(|lane| f32::from_bits(words[lane]))
    }
}

/// One value. The usual sizes are inline, which saves a cache miss when a tween starts or ends.
pub(crate) type Encoded = smallvec::SmallVec<[u32; 4]>;

pub(crate) fn encode<V: Tweenable>(value: V) -> Encoded {
    let mut words = smallvec::smallvec![0; Kind::of::<V>().width()];
    value.to_lanes().write(&mut words);
    words
}

#[inline]
pub(crate) fn decode<V: Tweenable>(words: &[u32]) -> V {
    V::from_lanes(V::Lanes::read(words))
}

impl Kind {
    #[inline]
    pub(crate) const fn of<V: Tweenable>() -> Self {
        V::Lanes::KIND
    }

    /// How many words one value takes.
    #[inline]
    pub(crate) const fn width(self) -> usize {
        let Self::Floats(lanes) = self;
        lanes as usize
    }

    /// Whether `words` is exactly `count` values of a kind that a [`Tweenable`] can have.
    #[cfg(feature = "serde")]
    pub(crate) fn fits(self, words: &[u32], count: usize) -> bool {
        (1..=MAX_WIDTH).contains(&self.width())
            && count.checked_mul(self.width()) == Some(words.len())
    }

    /// Whether both ends, and the distance between them, are finite.
    pub(crate) fn can_blend(self, from: &[u32], to: &[u32]) -> bool {
        from.iter().zip(to).all(|(&a, &b)| (f32::from_bits(b) - f32::from_bits(a)).is_finite())
    }

    /// Blends one value for each weight.
    #[inline(always)]
    pub(crate) fn blend(self, weights: &[f32], from: &[u32], to: &[u32], out: &mut [u32]) {
        // A width that the compiler knows lets it vectorise across values.
        match self {
            Self::Floats(1) => blend_floats(1, weights, from, to, out),
            Self::Floats(2) => blend_floats(2, weights, from, to, out),
            Self::Floats(3) => blend_floats(3, weights, from, to, out),
            Self::Floats(4) => blend_floats(4, weights, from, to, out),
            Self::Floats(_) => blend_floats(self.width(), weights, from, to, out),
        }
    }
}

#[inline(always)]
fn blend_floats(width: usize, weights: &[f32], from: &[u32], to: &[u32], out: &mut [u32]) {
    let ends = from.chunks_exact(width).zip(to.chunks_exact(width));
    for ((out, (from, to)), weight) in out.chunks_exact_mut(width).zip(ends).zip(weights) {
        for lane in 0..width {
            let (from, to) = (f32::from_bits(from[lane]), f32::from_bits(to[lane]));
            out[lane] = (from + (to - from) * weight).to_bits();
        }
    }
}

/// A value of any property, from [`Player::changes`](crate::Player::changes).
#[derive(Clone, Copy, PartialEq)]
pub struct Value<'a> {
    pub(crate) kind: Kind,
    pub(crate) words: &'a [u32],
}

impl Value<'_> {
    /// The value as a `V`, or `None` if `V` has other lanes.
    #[inline]
    pub fn get<V: Tweenable>(self) -> Option<V> {
        (self.kind == Kind::of::<V>()).then(|| decode(self.words))
    }
}

impl core::fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_list().entries(self.words.iter().map(|&word| f32::from_bits(word))).finish()
    }
}

/// Implements [`Tweenable`] for types that convert to and from an array.
macro_rules! tweenable_as_array {
    ($([$($generics:tt)*] $value:ty => $lanes:expr),*) => {$(
        impl<$($generics)*> Tweenable for $value {
            type Lanes = [f32; $lanes];

            #[inline]
            fn to_lanes(self) -> Self::Lanes {
                self.into()
            }

            #[inline]
            fn from_lanes(lanes: Self::Lanes) -> Self {
                lanes.into()
            }
        }
    )*};
}

tweenable_as_array!([const N: usize] [f32; N] => N);
#[cfg(feature = "glam")]
tweenable_as_array!([] glam::Vec2 => 2, [] glam::Vec3 => 3, [] glam::Vec3A => 3, [] glam::Vec4 => 4);

impl Tweenable for f32 {
    type Lanes = [f32; 1];

    #[inline]
    fn to_lanes(self) -> [f32; 1] {
        [self]
    }

    #[inline]
    fn from_lanes([value]: [f32; 1]) -> Self {
        value
    }
}
