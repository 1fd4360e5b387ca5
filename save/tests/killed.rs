//! Real processes on a real disk: killed, racing, out of room and out of rights.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;
use std::{env, thread};

use gameplay_save::{Files, Origin, Progress, Saves, Schema, SlotError, Value};

const COUNT: Value<i64> = Value::new("count");
const FILLER: Value<[u8]> = Value::new("filler");

fn schema() -> Schema {
    Schema::builder("game").value(COUNT, 0).value(FILLER, &[]).build().unwrap()
}

/// Spans several pages, and differs all through from its neighbours, in length too.
fn numbered(count: i64) -> Progress {
    let (schema, filler) = (&schema(), vec![count as u8; 20_000 + count as usize % 7 * 1000]);
    let mut progress = Progress::new(schema);
    progress.put(schema, COUNT, count).unwrap();
    progress.put(schema, FILLER, &filler).unwrap();
    progress
}

fn save(folder: &Path, count: i64) -> Result<(), SlotError> {
    Saves::new(Files::new(folder)).save(&schema(), "main", &numbered(count))
}

/// The number of the newest save, which must be whole.
fn load(folder: &Path) -> i64 {
    let loaded = Saves::new(Files::new(folder)).load(&schema(), "main").unwrap();
    let count = loaded.progress.value(&schema(), COUNT).unwrap();
    assert!(loaded.origin == Origin::Newest && loaded.progress == numbered(count));
    count
}

/// The backup is whole, and nothing was ever found damaged.
fn assert_sound(folder: &Path) {
    Progress::decode(&schema(), &std::fs::read(folder.join("main.backup")).unwrap()).unwrap();
    let mut paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    assert!(!paths.any(|path| path.extension().is_some_and(|ending| ending == "aside")));
}

/// Saves rising numbers, and reports each when it is done.
#[test]
#[ignore = "the other tests run this as their child process"]
fn child() {
    let Some(folder) = env::var_os("SAVE_FOLDER") else { return };
    let [first, saves] =
        ["SAVE_FIRST", "SAVE_COUNT"].map(|name| env::var(name).unwrap().parse::<i64>().unwrap());
    for count in first..first + saves {
        save(folder.as_ref(), count).unwrap();
        eprintln!("{count}");
    }
}

fn writer(program: &Path, folder: &Path, first: i64, saves: i64) -> Command {
    let mut command = Command::new(program);
    command.args(["child", "--exact", "--ignored", "--nocapture"]).env("SAVE_FOLDER", folder);
    command.env("SAVE_FIRST", first.to_string()).env("SAVE_COUNT", saves.to_string());
    command.stdout(Stdio::null()).stderr(Stdio::piped());
    command
}

fn spawn(folder: &Path, first: i64, saves: i64) -> Child {
    writer(&env::current_exe().unwrap(), folder, first, saves).spawn().unwrap()
}

#[test]
fn a_killed_writer_leaves_its_last_finished_save_or_the_next() {
    let home = tempfile::tempdir().unwrap();
    let (home, start) = (home.path(), Instant::now());
    (0..10).for_each(|count| save(home, count).unwrap());
    let one_save = start.elapsed() / 10;

    let mut caught_writing = 0;
    for round in 0..300 {
        let mut child = spawn(home, load(home) + 1, 10_000);
        let mut reports = BufReader::new(child.stderr.take().unwrap()).lines();
        let first = reports.next().unwrap();
        thread::sleep(one_save * (round % 50) / 40);
        child.kill().unwrap();
        child.wait().unwrap();

        let finished: i64 = reports.last().unwrap_or(first).unwrap().parse().unwrap();
        assert!((finished..=finished + 1).contains(&load(home)), "round {round}");
        assert_sound(home);
        caught_writing += u32::from(home.join(".writing").exists());
    }
    println!("{caught_writing} of 300 kills left an unfinished file");
    assert!(caught_writing > 0, "no kill came during a write");
}

#[test]
fn two_processes_on_one_slot_never_tear_it() {
    let home = tempfile::tempdir().unwrap();
    save(home.path(), 0).unwrap();
    let mut children = [1000, 2000].map(|first| spawn(home.path(), first, 150));
    while children.iter_mut().any(|child| child.try_wait().unwrap().is_none()) {
        load(home.path());
    }
    for child in children {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    assert!([1149, 2149].contains(&load(home.path())));
    assert_sound(home.path());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_that_leaves_the_old_save() {
    let home = tempfile::tempdir().unwrap();
    (1..=2).for_each(|count| save(home.path(), count).unwrap());
    // The kernel answers every write to this device as a full disk would.
    std::os::unix::fs::symlink("/dev/full", home.path().join(".writing")).unwrap();
    let Err(SlotError::Storage { cause, .. }) = save(home.path(), 3) else { panic!("it saved") };
    assert_eq!(cause.downcast::<io::Error>().unwrap().kind(), io::ErrorKind::StorageFull);
    assert_eq!(load(home.path()), 2);
    assert_sound(home.path());
    save(home.path(), 4).unwrap();
    assert_eq!(load(home.path()), 4);
}

#[test]
#[cfg(unix)]
fn a_read_only_folder_is_an_error_that_leaves_the_old_save() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let chmod = |path: &Path, mode| set_permissions(path, Permissions::from_mode(mode)).unwrap();
    let home = tempfile::tempdir().unwrap();
    let (folder, program) = (home.path().join("saves"), home.path().join("writer"));
    (1..=2).for_each(|count| save(&folder, count).unwrap());
    folder.read_dir().unwrap().for_each(|entry| chmod(&entry.unwrap().path(), 0o666));
    // Copied by another process, since a file that our children inherit open cannot be run.
    let copy = Command::new("cp").arg(env::current_exe().unwrap()).arg(&program).status();
    assert!(copy.unwrap().success());
    [home.path(), &program].into_iter().for_each(|path| chmod(path, 0o755));

    let mut command = writer(&program, &folder, 3, 1);
    // Permissions do not bind root, so its child runs as `nobody`.
    if folder.metadata().unwrap().uid() == 0 {
        command.uid(65534).gid(65534);
    }
    chmod(&folder, 0o555);
    let refused = String::from_utf8(command.output().unwrap().stderr).unwrap();
    chmod(&folder, 0o777);
    assert!(refused.contains("PermissionDenied") && refused.contains("cannot write"), "{refused}");
    assert_eq!(load(&folder), 2);
    assert_sound(&folder);
    assert!(command.output().unwrap().status.success());
    assert_eq!(load(&folder), 3);
}
