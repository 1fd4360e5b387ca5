//! What a file holds, as it is written. Later releases must go on reading these names.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use gameplay_base::Time;
use gameplay_base::text::Versioned;
use serde::de::{DeserializeOwned, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::{Ease, Path, Restore};

#[derive(Deserialize)]
#[serde(rename = "Timeline", deny_unknown_fields)]
pub(super) struct File<E> {
    version: Option<u32>,
    #[serde(default)]
    pub(super) restoring: Vec<(Name, Restore)>,
    pub(super) blocks: Vec<Node<E>>,
}

impl<E: DeserializeOwned> Versioned for File<E> {
    const FORMAT: &str = "timeline";
    const READER: &str = env!("CARGO_PKG_NAME");
    const VERSION: u32 = 1;

    fn version(&self) -> Option<u32> {
        self.version
    }
}

#[derive(Deserialize)]
#[serde(rename = "Block", deny_unknown_fields)]
pub(super) enum Node<E> {
    Tween {
        property: Name,
        from: Option<Written>,
        to: Option<Written>,
        by: Option<Written>,
        seconds: Time,
        #[serde(default)]
        ease: Ease,
    },
    Set(Name, Written),
    Follow2d(Follow<2>),
    Follow3d(Follow<3>),
    Delay(Time),
    Call(E),
    Hold,
    Label(String),
    Span(E, Vec<Self>),
    Sequence(Vec<Self>),
    Parallel(Vec<Self>),
    Stagger(Time, Vec<Self>),
    At(Time, Vec<Self>),
    AtLabel(String, Vec<Self>),
    Overlap(Time, Vec<Self>),
    Repeat(u32, Vec<Self>),
    Forever(Vec<Self>),
    Reversed(Vec<Self>),
    Yoyo(Vec<Self>),
    YoyoSwapped(Vec<Self>),
    Speed(f64, Vec<Self>),
}

impl<E> Node<E> {
    /// The block's name in a file, and the blocks inside it.
    pub(super) fn parts(&self) -> (&'static str, &[Self]) {
        match self {
            Self::Tween { .. } => ("Tween", &[]),
            Self::Set(..) => ("Set", &[]),
            Self::Follow2d(_) => ("Follow2d", &[]),
            Self::Follow3d(_) => ("Follow3d", &[]),
            Self::Delay(_) => ("Delay", &[]),
            Self::Call(_) => ("Call", &[]),
            Self::Hold => ("Hold", &[]),
            Self::Label(_) => ("Label", &[]),
            Self::Span(_, inside) => ("Span", inside),
            Self::Sequence(inside) => ("Sequence", inside),
            Self::Parallel(inside) => ("Parallel", inside),
            Self::Stagger(_, inside) => ("Stagger", inside),
            Self::At(_, inside) => ("At", inside),
            Self::AtLabel(_, inside) => ("AtLabel", inside),
            Self::Overlap(_, inside) => ("Overlap", inside),
            Self::Repeat(_, inside) => ("Repeat", inside),
            Self::Forever(inside) => ("Forever", inside),
            Self::Reversed(inside) => ("Reversed", inside),
            Self::Yoyo(inside) => ("Yoyo", inside),
            Self::YoyoSwapped(inside) => ("YoyoSwapped", inside),
            Self::Speed(_, inside) => ("Speed", inside),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Follow<const N: usize> {
    pub(super) property: Name,
    pub(super) path: Path<N>,
    pub(super) seconds: Time,
    #[serde(default)]
    pub(super) ease: Ease,
}

/// A property's name, which knows where in the file it stands.
pub(super) struct Name {
    pub(super) text: String,
    /// Serde tells no positions, but the parser lends slices of the file, whose addresses do.
    address: usize,
}

impl Name {
    /// The line and column of the name within `file`, which it was parsed from.
    pub(super) fn place(&self, file: &str) -> (usize, usize) {
        let before = file.get(..self.address.wrapping_sub(file.as_ptr().addr())).unwrap_or("");
        let mut lines = before.split('\n');
        (lines.clone().count(), lines.next_back().map_or(0, |line| line.chars().count()) + 1)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(NameVisitor)
    }
}

struct NameVisitor;

impl<'de> Visitor<'de> for NameVisitor {
    type Value = Name;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a property's name in quotes, with no backslash escapes")
    }

    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<Name, E> {
        Ok(Name { text: text.into(), address: text.as_ptr().addr() })
    }
}

/// A value, before its property gives it a type.
pub(super) enum Written {
    Numbers(Vec<f64>),
    Given(Name),
}

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WrittenVisitor)
    }
}

struct WrittenVisitor;

impl<'de> Visitor<'de> for WrittenVisitor {
    type Value = Written;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, two or more numbers in brackets, or a property's name in quotes")
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Written, E> {
        Ok(Written::Numbers([number].into()))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Written, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Written, E> {
        self.visit_f64(number as f64)
    }

    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<Written, E> {
        NameVisitor.visit_borrowed_str(text).map(Written::Given)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Written, A::Error> {
        let mut numbers = Vec::new();
        while let Some(number) = items.next_element()? {
            numbers.push(number);
        }
        // RON drops a tuple's name, so `Radians(1.5)` would otherwise be read as degrees.
        if numbers.len() < 2 {
            return Err(Error::custom("write a single number bare, with no name or brackets"));
        }
        Ok(Written::Numbers(numbers))
    }
}
