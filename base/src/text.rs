//! Reading the text files that users write.

use alloc::borrow::Cow;
use alloc::string::String;

/// A text file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {problem}")]
pub struct TextError {
    /// The line at fault, from 1.
    pub line: usize,
    /// The character at fault within that line, from 1.
    pub column: usize,
    /// What is wrong there.
    pub problem: String,
}

/// Decodes UTF-8, or UTF-16 with a byte order mark. The mark is dropped, and where lines end in carriage
/// returns alone, those become line feeds.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TextError> {
    let (mut text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') && !text.contains('\n') {
        text = text.replace('\r', "\n").into();
    }
    let Some(end) = text.find(|c| c == '\0' || malformed && c == char::REPLACEMENT_CHARACTER)
    else {
        return Ok(text);
    };
    let mut before = text[..end].split('\n');
    Err(TextError {
        line: before.clone().count(),
        column: before.next_back().map_or(0, |line| line.chars().count()) + 1,
        problem: "this is neither UTF-8 nor UTF-16 with a byte order mark; save the file as UTF-8"
            .into(),
    })
}

/// Decodes and parses RON. Optional values need no `Some(..)`, and a variant that holds one struct needs
/// one pair of brackets. Nesting is bounded.
#[cfg(feature = "ron")]
pub fn from_ron<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, TextError> {
    use alloc::string::ToString;
    use ron::extensions::Extensions;

    let relaxed = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    let options = ron::Options::default().with_default_extension(relaxed);
    options.from_str(&decode(bytes)?).map_err(|error| TextError {
        line: error.span.start.line,
        column: error.span.start.col,
        problem: match error.code {
            // Its own advice is to raise a limit that the file's author cannot reach.
            ron::Error::ExceededRecursionLimit => "this is nested too deeply".into(),
            // Its own advice is to write the number as a raw identifier.
            ron::Error::SuggestRawIdentifier(found) => {
                alloc::format!("expected the name of a field or a variant, but found `{found}`")
            }
            other => other.to_string(),
        },
    })
}

/// The most bytes that [`from_versioned_ron`] reads.
#[cfg(feature = "ron")]
pub const MAX_BYTES: usize = 64 << 20;

/// A stored format: a struct with an optional `version` field.
#[cfg(feature = "ron")]
pub trait Versioned: serde::de::DeserializeOwned {
    /// What messages call the format, such as `timeline`.
    const FORMAT: &str;
    /// The crate that reads it.
    const READER: &str;
    /// The version that this release reads.
    const VERSION: u32;

    /// The version that the file gives.
    fn version(&self) -> Option<u32>;
}

/// Why a file cannot be read, whatever its format.
#[cfg(feature = "ron")]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// Something is wrong at a line and column, such as bad syntax or an unknown name.
    #[error("line {line}, column {column}: {problem}")]
    Text {
        /// The line at fault, from 1.
        line: usize,
        /// The character at fault within that line, from 1.
        column: usize,
        /// What is wrong there.
        problem: String,
    },
    /// The file is over 64 MiB.
    #[error("the file is over the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The file gives a version of its format that this release does not know.
    #[error(
        "the file is in version {found} of the {format} format, but this release reads only \
         version {known}; a newer file needs a newer {reader}"
    )]
    Version {
        /// The format's name, such as `timeline`.
        format: &'static str,
        /// The crate that reads it.
        reader: &'static str,
        /// The version that the file gives.
        found: u32,
        /// The version that this release reads.
        known: u32,
    },
}

#[cfg(feature = "ron")]
impl From<TextError> for FileError {
    fn from(TextError { line, column, problem }: TextError) -> Self {
        Self::Text { line, column, problem }
    }
}

/// Like [`from_ron`], and checks the size and version. Also returns the text that was parsed.
#[cfg(feature = "ron")]
pub fn from_versioned_ron<T: Versioned>(bytes: &[u8]) -> Result<(T, Cow<'_, str>), FileError> {
    if bytes.len() > MAX_BYTES {
        return Err(FileError::TooLarge);
    }
    let text = decode(bytes)?;
    let file = from_ron::<T>(text.as_bytes());
    let version = match &file {
        Ok(file) => file.version(),
        // Words that this release does not know are best explained by the version.
        Err(_) => from_ron(text.as_bytes()).ok().and_then(|header::Header(version)| version),
    };
    match version {
        Some(found) if found != T::VERSION => Err(FileError::Version {
            format: T::FORMAT,
            reader: T::READER,
            found,
            known: T::VERSION,
        }),
        _ => Ok((file?, text)),
    }
}

#[cfg(feature = "ron")]
mod header {
    use core::fmt;

    use serde::de::value::MapAccessDeserializer;
    use serde::de::{MapAccess, Visitor};
    use serde::{Deserialize, Deserializer};

    /// The `version` of a struct of any name. A derived reader would insist on one name.
    pub(super) struct Header(pub(super) Option<u32>);

    #[derive(Deserialize)]
    struct Fields {
        version: Option<u32>,
    }

    impl<'de> Deserialize<'de> for Header {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_any(Self(None))
        }
    }

    impl<'de> Visitor<'de> for Header {
        type Value = Self;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a struct")
        }

        fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self, A::Error> {
            Ok(Self(Fields::deserialize(MapAccessDeserializer::new(fields))?.version))
        }
    }
}
