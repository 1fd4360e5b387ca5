use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use gameplay_base::{Suggestion, WrongDefinition};

use crate::{Query, TagSet};

/// Where a tag was declared. It prints as the head of a message, such as `Tags.ini:12: `.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The file, unless the tag came from code.
    pub file: Option<Arc<str>>,
    /// The line, from 1, where one is known.
    pub line: Option<usize>,
}

impl Place {
    pub(crate) fn error(&self, problem: impl Into<String>) -> ListError {
        ListError { place: self.clone(), problem: problem.into() }
    }

    pub(crate) fn remark(&self, text: String) -> Remark {
        Remark { place: self.clone(), text }
    }

    #[cfg(any(feature = "ron", feature = "unreal"))]
    pub(crate) fn at(&self, line: usize) -> Self {
        Self { file: self.file.clone(), line: Some(line) }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: "),
            (Some(file), None) => write!(f, "{file}: "),
            (None, _) => Ok(()),
        }
    }
}

/// A tag list could not be read, or could not be built into a registry.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}{problem}")]
#[non_exhaustive]
pub struct ListError {
    /// Where the fault is.
    pub place: Place,
    /// What is wrong there.
    pub problem: String,
}

/// Something odd in a tag list that did not stop it from loading.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// Where it is.
    pub place: Place,
    /// What is odd, and what was done about it.
    pub text: String,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place, self.text)
    }
}

/// The registry has no tag of this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no tag `{name}`{}{suggestion}", dead_end(.redirected_to))]
#[non_exhaustive]
pub struct UnknownTag {
    /// The name that was asked for.
    pub name: String,
    /// Where its redirects end, if it has any.
    pub redirected_to: Option<String>,
    /// The nearest name that is known.
    pub suggestion: Suggestion,
}

fn dead_end(name: &Option<String>) -> impl fmt::Display {
    fmt::from_fn(move |f| match name {
        Some(name) => write!(f, " (it redirects to `{name}`, which is not declared)"),
        None => Ok(()),
    })
}

/// Some of the names for a set are not in the registry.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", one_a_line(.unknown))]
#[non_exhaustive]
pub struct UnknownTags {
    /// The set of the names that are known, for a game that would rather go on without the rest.
    pub known: TagSet,
    /// The others, in the order given. The first eight come with a suggestion.
    pub unknown: Vec<UnknownTag>,
}

fn one_a_line(errors: &[UnknownTag]) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let breaks = core::iter::once("").chain(core::iter::repeat("\n"));
        errors.iter().zip(breaks).try_for_each(|(error, before)| write!(f, "{before}{error}"))
    })
}

/// State could not be moved to a rebuilt registry. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CarryError {
    /// The state does not belong to the old registry.
    #[error(transparent)]
    WrongDefinition(#[from] WrongDefinition),
    /// A tag that is in use is gone. Declare it again, or redirect it.
    #[error("a tag that is in use is gone from the new registry: {0}")]
    Gone(#[from] UnknownTag),
}

/// A query could not be made. Columns count characters, from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// The text is not a query, or is past a limit.
    #[error("column {column}: {problem}")]
    Syntax {
        /// Where the fault is.
        column: usize,
        /// What is wrong there.
        problem: String,
    },
    /// The text names a tag that the registry lacks.
    #[error("column {column}: {unknown}")]
    UnknownTag {
        /// Where the name starts.
        column: usize,
        /// The name, and the nearest known one.
        unknown: UnknownTag,
    },
    /// The expression nests deeper than [`Query::MAX_DEPTH`].
    #[error("the query nests more than {} deep", Query::MAX_DEPTH)]
    TooDeep,
    /// The expression has more than [`Query::MAX_PARTS`] tags and groups.
    #[error("the query has more than {} parts", Query::MAX_PARTS)]
    TooLong,
    /// The expression has tags of two registries.
    #[error("the query mixes tags of two registries")]
    MixedRegistries,
}
