use alloc::string::String;
use alloc::vec::Vec;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

/// The steps that saving takes on a file system. Nothing that they change lasts until it is synced.
pub(super) trait Disk {
    type File;
    /// Held until dropped, or until the process ends.
    type Lock;

    fn exists(&self, path: &Path) -> bool;
    fn create_folder(&self, path: &Path) -> io::Result<()>;
    /// Makes the creations, renames and removals in a folder last.
    fn sync_folder(&self, path: &Path) -> io::Result<()>;
    /// The names of the files in a folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;
    /// Waits for every other holder of the lock.
    fn lock(&self, path: &Path) -> io::Result<Self::Lock>;
    fn read(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>>;
    /// Makes an empty file, or empties one.
    fn create(&self, path: &Path) -> io::Result<Self::File>;
    fn append(&self, file: &mut Self::File, bytes: &[u8]) -> io::Result<()>;
    fn sync_and_close(&self, file: Self::File) -> io::Result<()>;
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    fn remove(&self, path: &Path) -> io::Result<()>;
}

/// Counts errors of some kinds as success.
pub(super) fn excuse<T: Default>(result: io::Result<T>, kinds: &[ErrorKind]) -> io::Result<T> {
    result.or_else(|error| kinds.contains(&error.kind()).then(T::default).ok_or(error))
}

#[derive(Clone, Debug)]
pub(super) struct RealDisk;

impl Disk for RealDisk {
    type File = File;
    type Lock = File;

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(path)
    }

    fn sync_folder(&self, path: &Path) -> io::Result<()> {
        // Only Unix opens folders as files, and some of its network file systems cannot sync them.
        if !cfg!(unix) {
            return Ok(());
        }
        excuse(File::open(path)?.sync_all(), &[ErrorKind::InvalidInput, ErrorKind::Unsupported])
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            names.extend(entry.file_name().into_string().ok().filter(|_| entry.path().is_file()));
        }
        Ok(names)
    }

    fn lock(&self, path: &Path) -> io::Result<File> {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        // A platform with no file locks must still be able to save.
        excuse(file.lock(), &[ErrorKind::Unsupported])?;
        Ok(file)
    }

    fn read(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(most_bytes as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn create(&self, path: &Path) -> io::Result<File> {
        File::create(path)
    }

    fn append(&self, file: &mut File, bytes: &[u8]) -> io::Result<()> {
        file.write_all(bytes)
    }

    fn sync_and_close(&self, file: File) -> io::Result<()> {
        file.sync_all()
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }
}
