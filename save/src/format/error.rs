use alloc::boxed::Box;
use alloc::string::String;

/// Bytes could not be read as this game's save.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// They are not a whole save.
    #[error("the save is damaged: {0}")]
    Damaged(#[from] Damage),
    /// They are a whole save, in a later version of the file format.
    #[error("the save is in format {version}, which is newer than this build; update the game")]
    NewerFormat {
        /// The file's format version.
        version: u16,
    },
    /// They are a whole save, from a later build that has changed what its data means.
    #[error("the save is at migration {version}, which is newer than this build; update the game")]
    NewerMigration {
        /// The file's migration version.
        version: u32,
    },
    /// They are a whole save, which one of the game's migration steps could not bring up to date.
    #[error("the save could not be taken to migration {version}: {cause}")]
    Migration {
        /// The step, from 1.
        version: u32,
        /// What went wrong in it.
        cause: Box<crate::Error>,
    },
    /// They are a whole save of another game.
    #[error("the save belongs to another game, `{game}`")]
    OtherGame {
        /// The id in the file.
        game: String,
    },
}

/// Why bytes are not a whole save.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// The signature is missing, or the size is one that no save has.
    #[error("it lacks the signature or the size of a save file")]
    NotASave,
    /// The file was cut short or added to.
    #[error("it has {found} bytes, and should have {expected}")]
    WrongLength {
        /// The length in the header.
        expected: u32,
        /// The file's length.
        found: u32,
    },
    /// The contents changed after they were written.
    #[error("its checksum does not match")]
    Checksum,
    /// The checksum matches, but the writer broke a rule of the [format](crate::file_format).
    #[error("at byte {offset}, {problem}")]
    Malformed {
        /// Where the field at fault starts, from 0.
        offset: usize,
        /// The rule that it breaks.
        problem: &'static str,
    },
}
