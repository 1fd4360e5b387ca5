//! Saves as files in a folder.

mod disk;
mod folder;
#[cfg(test)]
mod simulated;
#[cfg(test)]
mod tests;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use std::io::{self, ErrorKind};
use std::path::{Component, Path};

use etcetera::BaseStrategy;

use crate::{Provider, ProviderError};
use disk::RealDisk;
use folder::Folder;

/// A [`Provider`] that keeps files in one folder, which the first write creates.
///
/// A write goes to a temporary file, which is synced and renamed, and then the folder is synced. Writers
/// take turns through a lock file, across processes too. Errors are [`io::Error`]s that name the file.
#[derive(Clone, Debug)]
pub struct Files(Folder<RealDisk>);

impl Files {
    /// Keeps files in `folder`.
    pub fn new(folder: impl AsRef<Path>) -> Self {
        // The dot gives a relative folder a parent that can be synced.
        Self(Folder { disk: RealDisk, path: Path::new(".").join(folder) })
    }

    /// Keeps files in `subfolder`, such as `"my-game"` or `"Studio/Game"`, of the user's data folder:
    ///
    /// | platform | data folder |
    /// | --- | --- |
    /// | Linux | `$XDG_DATA_HOME`, or else `~/.local/share` |
    /// | macOS | `~/Library/Application Support` |
    /// | Windows | `%APPDATA%` |
    ///
    /// It fails if the user has no home folder, or if `subfolder` would not lie inside the data folder.
    pub fn in_data_folder(subfolder: &str) -> io::Result<Self> {
        let mut parts = Path::new(subfolder).components();
        if subfolder.is_empty() || !parts.all(|part| matches!(part, Component::Normal(_))) {
            let problem = format!("{subfolder:?} is not a folder inside the data folder");
            return Err(io::Error::new(ErrorKind::InvalidInput, problem));
        }
        let folders =
            etcetera::base_strategy::choose_native_strategy().map_err(io::Error::other)?;
        Ok(Self::new(folders.data_dir().join(subfolder)))
    }

    /// The folder, to show to a player.
    pub fn folder(&self) -> &Path {
        &self.0.path
    }
}

impl Provider for Files {
    fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>, ProviderError> {
        self.0.read(name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), ProviderError> {
        self.0.write(name, bytes)
    }

    fn remove(&mut self, name: &str) -> Result<(), ProviderError> {
        self.0.remove(name)
    }

    fn list(&mut self) -> Result<Vec<String>, ProviderError> {
        self.0.list()
    }
}
