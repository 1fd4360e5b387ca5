use alloc::format;
use alloc::string::String;

use gameplay_base::Fingerprint;

use crate::SlotError;

/// A slot's name, checked and in lower case, so that it means one file on every platform.
#[derive(Debug, PartialEq)]
pub(super) struct SlotName(String);

impl SlotName {
    pub(super) fn new(slot: &str) -> Result<Self, SlotError> {
        let name = slot.to_ascii_lowercase();
        if name.len() <= 64 && !name.contains('.') && is_portable(&name) {
            Ok(Self(name))
        } else {
            Err(SlotError::BadName { slot: slot.into() })
        }
    }

    /// The slot whose newest save has this name.
    pub(super) fn of_newest(file: &str) -> Option<Self> {
        Self::new(file.split_once('.')?.0).ok().filter(|slot| slot.newest() == file)
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn newest(&self) -> String {
        format!("{}.save", self.0)
    }

    pub(super) fn backup(&self) -> String {
        format!("{}.backup", self.0)
    }

    /// Named after the contents, so that one file set aside never replaces another.
    pub(super) fn aside(&self, contents: &[u8]) -> String {
        format!("{}.{}.aside", self.0, Fingerprint::of(contents))
    }
}

/// Whether this names an ordinary, visible file within its folder, on every platform.
pub(super) fn is_portable(name: &str) -> bool {
    let is_plain = |part: &str| {
        !part.is_empty()
            && part.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'))
    };
    let is_device = |stem: &str| {
        matches!(
            stem.as_bytes(),
            b"con"
                | b"prn"
                | b"aux"
                | b"nul"
                | [b'c', b'o', b'm', b'0'..=b'9']
                | [b'l', b'p', b't', b'0'..=b'9']
        )
    };
    name.split('.').all(is_plain) && !name.split('.').take(1).any(is_device)
}
