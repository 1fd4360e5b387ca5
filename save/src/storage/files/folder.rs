use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::disk::{Disk, excuse};
use crate::format::MAX_FILE_BYTES;
use crate::storage::names::is_portable;
use crate::{Provider, ProviderError};

const LOCK: &str = ".lock";
/// Writers take turns, so one name serves them all and crashes leave at most one stray file.
const TEMPORARY: &str = ".writing";
const MISSING: &[ErrorKind] = &[ErrorKind::NotFound];

/// Atomic, lasting writes to one folder of a disk.
#[derive(Clone, Debug)]
pub(super) struct Folder<D> {
    pub(super) disk: D,
    pub(super) path: PathBuf,
}

impl<D: Disk> Folder<D> {
    /// Does `work` on the file called `name`, and names that file in any error.
    fn on_file<T>(
        &self,
        verb: &str,
        name: &str,
        work: impl FnOnce(&Path) -> io::Result<T>,
    ) -> Result<T, ProviderError> {
        if !is_portable(name) {
            let problem = format!("{name:?} is not a plain, lower-case file name");
            return Err(io::Error::new(ErrorKind::InvalidFilename, problem).into());
        }
        let path = self.path.join(name);
        work(&path).map_err(|error| explain(verb, &path, error))
    }

    fn create_lasting_folder(&self, path: &Path) -> io::Result<()> {
        let Some(parent) = path.parent().filter(|parent| *parent != Path::new("")) else {
            return Ok(());
        };
        if self.disk.exists(path) {
            // A write that failed may have made it and not synced it, but not in a parent closed to us.
            let closed = [ErrorKind::PermissionDenied, ErrorKind::ReadOnlyFilesystem];
            return excuse(self.disk.sync_folder(parent), &closed);
        }
        self.create_lasting_folder(parent)?;
        excuse(self.disk.create_folder(path), &[ErrorKind::AlreadyExists])?;
        self.disk.sync_folder(parent)
    }

    fn replace(&self, path: &Path, temporary: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.disk.create(temporary)?;
        self.disk.append(&mut file, bytes)?;
        self.disk.sync_and_close(file)?;
        self.disk.rename(temporary, path)
    }
}

impl<D: Disk> Provider for Folder<D> {
    fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>, ProviderError> {
        self.on_file("read", name, |path| {
            let bytes = excuse(self.disk.read(path, MAX_FILE_BYTES + 1).map(Some), MISSING)?;
            if bytes.as_ref().is_some_and(|bytes| bytes.len() > MAX_FILE_BYTES) {
                let problem = "it is over 64 MiB, so it is no save; move it away";
                return Err(io::Error::new(ErrorKind::FileTooLarge, problem));
            }
            Ok(bytes)
        })
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), ProviderError> {
        self.on_file("write", name, |path| {
            // The lock file is made only once the folder will last.
            let lock = self.path.join(LOCK);
            if !self.disk.exists(&lock) {
                self.create_lasting_folder(&self.path)?;
            }
            let _lock = self.disk.lock(&lock)?;
            let temporary = self.path.join(TEMPORARY);
            // The first error is the one to report; a file left here is emptied by the next write.
            self.replace(path, &temporary, bytes)
                .inspect_err(|_| _ = self.disk.remove(&temporary))?;
            self.disk.sync_folder(&self.path)
        })
    }

    fn remove(&mut self, name: &str) -> Result<(), ProviderError> {
        self.on_file("remove", name, |path| {
            excuse(self.disk.remove(path), MISSING)?;
            excuse(self.disk.sync_folder(&self.path), MISSING)
        })
    }

    fn list(&mut self) -> Result<Vec<String>, ProviderError> {
        let names = excuse(self.disk.list(&self.path), MISSING);
        let mut names = names.map_err(|error| explain("list", &self.path, error))?;
        names.retain(|name| is_portable(name));
        Ok(names)
    }
}

fn explain(verb: &str, path: &Path, error: io::Error) -> ProviderError {
    io::Error::new(error.kind(), format!("cannot {verb} {}: {error}", path.display())).into()
}
