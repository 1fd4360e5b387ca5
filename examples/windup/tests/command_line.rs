//! The program, run with no display from an empty folder.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

fn windup(home: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_windup"));
    command.current_dir(home).env("HOME", home).env("XDG_DATA_HOME", home);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").args(arguments).output().unwrap()
}

fn summary(output: &Output) -> Value {
    assert!(output.status.success(), "{output:?}");
    serde_json::from_str(str::from_utf8(&output.stdout).unwrap().lines().last().unwrap()).unwrap()
}

#[test]
fn the_recording_finishes_with_the_pinned_hash_and_writes_nothing() {
    let home = tempfile::tempdir().unwrap();
    let output = windup(home.path(), &["--headless"]);
    assert_eq!(
        summary(&output),
        json!({"ticks": 775, "hash": "9e0bed7d24b01577", "finished": true})
    );
    assert!(String::from_utf8_lossy(&output.stdout).contains("door is switched on"));
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_and_plays_headless() {
    let home = tempfile::tempdir().unwrap();
    let output = windup(home.path(), &[]);
    assert_eq!(summary(&output), summary(&windup(home.path(), &["--headless"])));
    let remark = String::from_utf8_lossy(&output.stderr);
    assert!(remark.contains("no display") && !remark.contains("panicked"), "{remark}");
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_screenshot_shows_the_tick_asked_for() {
    let home = tempfile::tempdir().unwrap();
    let [early, late] = ["1", "300"].map(|ticks| {
        let output = windup(home.path(), &["--screenshot", "shot.png", "--ticks", ticks]);
        assert_eq!(summary(&output)["finished"], false);
        std::fs::read(home.path().join("shot.png")).unwrap()
    });
    assert_ne!(early, late);
    let picture = png::Decoder::new(std::io::Cursor::new(late)).read_info().unwrap();
    assert_eq!(picture.info().size(), (384, 216));
}

#[test]
fn a_screenshot_that_cannot_be_written_fails_by_name() {
    let home = tempfile::tempdir().unwrap();
    let output = windup(home.path(), &["--screenshot", "missing/shot.png"]);
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write missing/shot.png"));
}
