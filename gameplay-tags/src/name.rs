//! What makes two spellings the same name.

use alloc::string::String;
use alloc::vec::Vec;

use smallvec::SmallVec;
use unicase::UniCase;

/// The parts between the dots, trimmed of space (that of zero width too), without the empty ones.
pub(crate) fn segments(name: &str) -> impl Iterator<Item = &str> + Clone {
    let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}');
    name.split('.')
        .map(move |segment| segment.trim_matches(is_space))
        .filter(|segment| !segment.is_empty())
}

/// The name as it is kept: its segments joined again.
pub(crate) fn tidy(name: &str) -> String {
    segments(name).collect::<Vec<_>>().join(".")
}

/// Equal for every spelling of one name.
pub(crate) fn key(name: &str) -> String {
    UniCase::new(tidy(name)).to_folded_case()
}

/// Equal for every spelling of one child of `parent`. Keys sort by parent and then by name.
pub(crate) fn child_key(parent: u32, segment: &str) -> SmallVec<[u8; 64]> {
    let mut key = SmallVec::from_slice(&parent.to_be_bytes());
    if segment.is_ascii() {
        key.extend_from_slice(segment.as_bytes());
        key[size_of::<u32>()..].make_ascii_lowercase();
    } else {
        key.extend_from_slice(UniCase::new(segment).to_folded_case().as_bytes());
    }
    key
}
