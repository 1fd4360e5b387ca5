//! The real write code, on a disk that records its steps and can fail at any of them.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::RefCell;
use core::ops::Range;
use std::fs::File;
use std::path::Path;
use std::{format, io};

use super::disk::{Disk, RealDisk};
use super::folder::Folder;
use crate::{Files, Origin, Progress, Provider, Saves, Schema};

#[derive(Default)]
struct Flaky {
    steps: RefCell<Vec<String>>,
    failing: Range<usize>,
}

impl Flaky {
    fn step(&self, verb: &str, path: Option<&Path>) -> io::Result<RealDisk> {
        let mut steps = self.steps.borrow_mut();
        let fails = self.failing.contains(&steps.len());
        let name = path.map(|path| path.file_name().unwrap().display());
        steps.push(name.map_or(verb.into(), |name| format!("{verb} {name}")));
        if fails { Err(io::ErrorKind::StorageFull.into()) } else { Ok(RealDisk) }
    }
}

impl Disk for Flaky {
    type File = File;
    type Lock = File;

    fn is_folder(&self, path: &Path) -> bool {
        RealDisk.is_folder(path)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        self.step("make", Some(path))?.create_folder(path)
    }

    fn sync_folder(&self, path: &Path) -> io::Result<()> {
        self.step("sync", Some(path))?.sync_folder(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        RealDisk.list(folder)
    }

    fn lock(&self, path: &Path) -> io::Result<File> {
        self.step("lock", None)?.lock(path)
    }

    fn read(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
        self.step("read", Some(path))?.read(path, most_bytes)
    }

    fn create(&self, path: &Path) -> io::Result<File> {
        self.step("create", Some(path))?.create(path)
    }

    /// A failure leaves half of the bytes written.
    fn append(&self, file: &mut File, bytes: &[u8]) -> io::Result<()> {
        let (first, second) = bytes.split_at(bytes.len() / 2);
        RealDisk.append(file, first)?;
        self.step("append", None)?.append(file, second)
    }

    fn sync_and_close(&self, file: File) -> io::Result<()> {
        self.step("sync", None)?.sync_and_close(file)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.step("rename to", Some(to))?.rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.step("remove", Some(path))?.remove(path)
    }
}

#[test]
fn new_folders_and_the_file_are_synced_in_order() {
    let home = tempfile::Builder::new().prefix("home").tempdir().unwrap();
    let mut folder = Folder { disk: Flaky::default(), path: home.path().join("studio/game") };
    folder.write("a.save", b"bytes").unwrap();
    folder.remove("a.save").unwrap();
    let home = home.path().file_name().unwrap().display();
    assert_eq!(
        folder.disk.steps.take().join(", "),
        format!(
            "make studio, sync {home}, make game, sync studio, lock, create .writing, append, sync, \
             rename to a.save, sync game, remove a.save, sync game"
        )
    );
}

#[test]
fn a_failure_at_any_step_leaves_the_old_save_or_the_new() {
    let schema = &Schema::builder("game").bank("steps", 3).build().unwrap();
    let [oldest, old, new] = [0, 1, 2].map(|id| {
        let mut progress = Progress::new(schema);
        progress.set(schema, ("steps", id)).unwrap();
        progress
    });
    let [oldest_file, old_file] = [&oldest, &old].map(|progress| progress.encode(schema).unwrap());
    let starts: [&[(&str, &[u8])]; 5] = [
        &[],
        &[("a.backup", &oldest_file)],
        &[("a.save", &old_file), ("a.backup", &oldest_file)],
        &[("a.save", &old_file), ("a.backup", b"torn")],
        &[("a.save", b"torn"), ("a.backup", &old_file)],
    ];
    // One step fails, or all from there on do, as if the process had died.
    for (files, failures) in starts.into_iter().flat_map(|files| [(files, 1), (files, 100)]) {
        for step in 0.. {
            let home = tempfile::tempdir().unwrap();
            for (name, bytes) in files {
                std::fs::write(home.path().join(name), bytes).unwrap();
            }
            let mut restarted = Saves::new(Files::new(&home));
            let before = restarted.load(schema, "a").unwrap();

            let disk = Flaky { failing: step..step + failures, ..Flaky::default() };
            let mut saves = Saves::new(Folder { disk, path: home.path().into() });
            let outcome = saves.save(schema, "a", &new);
            let steps = saves.provider_mut().disk.steps.take();
            let after = restarted.load(schema, "a").unwrap();
            let is_new = (&after.progress, &after.origin) == (&new, &Origin::Newest);
            let Err(error) = outcome else {
                assert!(is_new && steps.len() == step, "a failure was swallowed in {steps:?}");
                break;
            };
            assert!(error.to_string().contains(home.path().to_str().unwrap()), "{error}");
            let renamed = steps[..step].iter().any(|step| step == "rename to a.save");
            assert!(if renamed { is_new } else { after == before }, "{steps:?}");
            assert!(failures > 1 || !home.path().join(".writing").exists());

            restarted.save(schema, "a", &new).unwrap();
            assert_eq!(restarted.load(schema, "a").unwrap().progress, new);
        }
    }
}
