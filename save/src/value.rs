//! The small named values that a save holds beside its flags.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use gameplay_base::Time;

use crate::format::{BYTES, FLOAT, INTEGER, TEXT, TIME};

/// Names a value of type `V`: `i64`, `f64`, [`Time`], `str` or `[u8]`.
///
/// ```
/// # use gameplay_save::Value;
/// const DEATHS: Value<i64> = Value::new("deaths");
/// const CHECKPOINT: Value<str> = Value::new("checkpoint");
/// ```
pub struct Value<'a, V: ?Sized> {
    pub(crate) name: &'a str,
    kind: PhantomData<fn(&V)>,
}

impl<'a, V: Storable + ?Sized> Value<'a, V> {
    /// The value of this name. Saves tell values apart by name and type.
    pub const fn new(name: &'a str) -> Self {
        Self { name, kind: PhantomData }
    }
}

impl<V: ?Sized> Clone for Value<'_, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V: ?Sized> Copy for Value<'_, V> {}

impl<V: ?Sized> fmt::Debug for Value<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Value").field(&self.name).finish()
    }
}

/// A type that a [`Value`] can have. This trait is sealed.
pub trait Storable: sealed::Sealed {
    /// How it is passed in and out: a number as itself, and text or bytes by reference.
    type As<'a>: Copy;

    #[doc(hidden)]
    fn read(bytes: &[u8]) -> Option<Self::As<'_>>;

    #[doc(hidden)]
    fn with_bytes<R>(value: Self::As<'_>, then: impl FnOnce(&[u8]) -> R) -> R;
}

pub(crate) mod sealed {
    pub trait Sealed {
        /// Its type in the file.
        const KIND: u8;
    }
}

macro_rules! storable {
    ($($type:ty as $passed:ty, $kind:ident: $read:expr, |$value:ident| $bytes:expr;)*) => {$(
        impl sealed::Sealed for $type {
            const KIND: u8 = $kind;
        }

        impl Storable for $type {
            type As<'a> = $passed;

            fn read(bytes: &[u8]) -> Option<Self::As<'_>> {
                $read(bytes)
            }

            fn with_bytes<R>($value: Self::As<'_>, then: impl FnOnce(&[u8]) -> R) -> R {
                then($bytes)
            }
        }
    )*};
}

fn word(bytes: &[u8]) -> Option<u64> {
    bytes.try_into().ok().map(u64::from_le_bytes)
}

storable! {
    i64 as i64, INTEGER: |bytes| word(bytes).map(u64::cast_signed), |value| &value.to_le_bytes();
    f64 as f64, FLOAT: |bytes| word(bytes).map(f64::from_bits), |value| &value.to_le_bytes();
    Time as Time, TIME: |bytes| word(bytes).map(Time::from_units), |value| &value.units().to_le_bytes();
    str as &'a str, TEXT: |bytes| str::from_utf8(bytes).ok(), |value| value.as_bytes();
    [u8] as &'a [u8], BYTES: Some, |value| value;
}

/// A value of any type, as a dump or a [`Change`](crate::Change) gives it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum AnyValue {
    /// An `i64`.
    Integer(i64),
    /// An `f64`.
    Float(f64),
    /// A [`Time`].
    Time(Time),
    /// A `str`.
    Text(String),
    /// A `[u8]`, or a type of a later release.
    Bytes(Vec<u8>),
}

impl AnyValue {
    pub(crate) fn read(kind: u8, bytes: &[u8]) -> Self {
        let typed = match kind {
            INTEGER => i64::read(bytes).map(Self::Integer),
            FLOAT => f64::read(bytes).map(Self::Float),
            TIME => Time::read(bytes).map(Self::Time),
            TEXT => str::read(bytes).map(|text| Self::Text(text.into())),
            _ => None,
        };
        typed.unwrap_or_else(|| Self::Bytes(bytes.into()))
    }
}

/// Text is quoted and escaped.
impl fmt::Display for AnyValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => write!(f, "{number}"),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Time(time) => write!(f, "{time}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Bytes(bytes) => write!(f, "{bytes:02x?}"),
        }
    }
}
