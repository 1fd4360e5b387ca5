//! The real slot code, on a disk that fails or loses power at each step in turn.

use alloc::string::ToString;
use alloc::vec::Vec;

use super::folder::Folder;
use super::simulated::Simulated;
use crate::{DecodeError, Label, Origin, Progress, Provider, Saves, Schema, SlotError};

type Slots = Saves<Folder<Simulated>>;
/// What loading answers.
type Answer = Result<(Progress, Origin), DecodeError>;

const OLDEST: u32 = 0;
const OLD: u32 = 1;
const NEW: u32 = 2;
const TORN: &[u8] = b"torn";

fn schema() -> Schema {
    Schema::builder("game").bank("steps", 3).build().unwrap()
}

fn progress(step: u32) -> Progress {
    let mut progress = Progress::new(&schema());
    progress.set(&schema(), ("steps", step)).unwrap();
    progress
}

fn file(step: u32) -> Vec<u8> {
    progress(step).encode(&schema()).unwrap()
}

fn slots(disk: &Simulated) -> Slots {
    Saves::new(Folder { disk: disk.clone(), path: "/studio/game".into() })
}

fn load(disk: &Simulated, slot: &str) -> Answer {
    match slots(disk).load(&schema(), slot) {
        Ok(loaded) => Ok((loaded.progress, loaded.origin)),
        Err(SlotError::Unreadable { cause, .. }) => Err(cause),
        Err(error) => panic!("{error}"),
    }
}

fn holds(disk: &Simulated, bytes: &[u8]) -> bool {
    let mut slots = slots(disk);
    let folder = slots.provider_mut();
    folder.list().unwrap().iter().any(|name| folder.read(name).unwrap().unwrap() == bytes)
}

/// The states of the slot `a` that can be saved to.
fn starts() -> Vec<Vec<(&'static str, Vec<u8>)>> {
    let (newest, backup) = (|bytes| ("a.save", bytes), |bytes| ("a.backup", bytes));
    Vec::from([
        [].into(),
        [backup(file(OLDEST))].into(),
        [newest(file(OLD))].into(),
        [newest(file(OLD)), backup(file(OLDEST))].into(),
        [newest(file(OLD)), backup(TORN.into())].into(),
        [newest(TORN.into()), backup(file(OLD))].into(),
        [newest(TORN.into())].into(),
    ])
}

/// Breaks `work` at each step. The slot `a` must then answer as before, or with `goal`, and only with `goal`
/// after success. Whatever `kept` names among `files` must always be on the disk.
fn break_each_step(
    files: &[(&str, Vec<u8>)],
    kept: &[&[u8]],
    goal: (Progress, Origin),
    work: impl Fn(&mut Slots) -> Result<(), SlotError>,
) {
    let goal = Ok(goal);
    let kept: Vec<_> = files.iter().filter(|(_, bytes)| kept.contains(&&bytes[..])).collect();
    // One step fails, or all from there on do, as when the power goes.
    for failures in [1, 1000] {
        for step in 0.. {
            let disk = Simulated::default();
            for (name, bytes) in files {
                slots(&disk).provider_mut().write(name, bytes).unwrap();
            }
            let (before, bystander) = (load(&disk, "a"), load(&disk, "b"));
            disk.fail(step..step + failures);
            let outcome = work(&mut slots(&disk));
            let steps = disk.steps();
            disk.fail(0..0);

            for left in disk.power_cuts().into_iter().chain([disk.clone()]) {
                let after = load(&left, "a");
                assert!(
                    after == goal || outcome.is_err() && after == before,
                    "{after:?} {steps:?}"
                );
                assert_eq!(load(&left, "b"), bystander);
                assert!(kept.iter().all(|(_, bytes)| holds(&left, bytes)), "lost in {steps:?}");
                if after.as_ref().is_ok_and(|(_, origin)| *origin == Origin::NoSave) {
                    assert_no_old_backup_stands_in(&left.power_cuts().pop().unwrap());
                }
                work(&mut slots(&left)).unwrap();
                for again in left.power_cuts() {
                    assert_eq!(load(&again, "a"), goal, "a retry did not last after {steps:?}");
                }
            }
            let Err(error) = outcome else {
                assert!(step > 0 && steps.len() == step, "a failure was swallowed in {steps:?}");
                break;
            };
            assert!(error.to_string().contains("/studio/game"), "{error}");
        }
    }
}

fn assert_no_old_backup_stands_in(empty: &Simulated) {
    slots(empty).save(&schema(), "a", &progress(NEW)).unwrap();
    slots(empty).provider_mut().write("a.save", TORN).unwrap();
    assert!(load(empty, "a").is_err());
}

#[test]
fn saving_leaves_the_old_save_or_the_new() {
    for files in starts() {
        break_each_step(&files, &[TORN, &file(OLD)], (progress(NEW), Origin::Newest), |slots| {
            slots.save_labelled(&schema(), "a", &progress(NEW), &Label::default())
        });
    }
}

#[test]
fn copying_leaves_the_old_save_or_the_copy() {
    for mut files in starts() {
        files.push(("b.save", file(NEW)));
        break_each_step(&files, &[TORN, &file(OLD)], (progress(NEW), Origin::Newest), |slots| {
            slots.copy(&schema(), "b", "a").map(drop)
        });
    }
}

#[test]
fn deleting_leaves_the_old_save_or_none() {
    for files in starts() {
        let empty = (Progress::new(&schema()), Origin::NoSave);
        break_each_step(&files, &[], empty, |slots| slots.delete("a"));
    }
}

#[test]
fn setting_aside_loses_no_file() {
    for files in starts() {
        let empty = (Progress::new(&schema()), Origin::NoSave);
        let kept = [TORN, &file(OLD), &file(OLDEST)];
        break_each_step(&files, &kept, empty, |slots| slots.set_aside("a"));
    }
}
