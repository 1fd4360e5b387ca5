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
            other => other.to_string(),
        },
    })
}
