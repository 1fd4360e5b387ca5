//! Running time backwards, and recordings.

use windup::{Cue, Input, Recording};

use crate::common::*;

#[test]
fn it_goes_back_ten_seconds_and_no_further() {
    let mut play = map([]).start();
    play.run("100 RIGHT");
    let then = play.hash();
    play.run("300 JUMP, 300 LEFT");
    assert_eq!(play.session.rewind_left(), 1.0);
    play.run("400 REWIND");
    assert_eq!((play.sim().ticks(), play.hash(), play.session.rewind_left()), (100, then, 0.0));
}

#[test]
fn the_whole_world_goes_back_in_silence_and_plays_again_alike() {
    let mut play = busy_map().start();
    play.run("10");
    let (then, recording) = (play.hash(), "1 USE, 39 RIGHT, 120");
    let (cues, end) = (play.run(recording), play.hash());
    assert!(cues.contains(&Cue::Fired) && cues.contains(&Cue::FruitBurst));

    assert_eq!(play.run("80 REWIND RIGHT"), []);
    assert_eq!((play.hash(), play.session.is_rewinding()), (then, true));
    assert_eq!((play.run(recording), play.hash()), (cues, end));
}

#[test]
fn what_came_before_the_rewound_ticks_is_not_reported_again() {
    let mut play = map([point(2, "Cog", 50, 185)]).start();
    play.until(Input::RIGHT, collected("cog 2"));
    let cues = play.run("20 RIGHT, 10 REWIND, 20 RIGHT");
    assert_eq!((cues, play.cogs()), (vec![], (1, 1)));
}

#[test]
fn progress_goes_back_through_a_break_a_door_and_the_ending() {
    let first = map([point(2, "Cog", 50, 185), on_floor(3, "Exit", 70).text("room", "second")]);
    let second = map([on_floor(2, "Exit", 70)]).tiles(SPIKES, 0..1, 15..16);
    let mut play = Play::of(&[&first, &second]);
    play.run("1");
    let saved = play.sim().progress().clone();
    play.until(Input::RIGHT, entered("second"));
    play.until(Input::LEFT, Cue::Mended);
    play.until(Input::RIGHT, Cue::Finished);
    while play.sim().ticks() > 2 {
        play.tick(Input::REWIND);
    }
    assert_eq!((play.sim().progress(), play.sim().finished()), (&saved, false));
    assert!(play.at("cog 2").is_some());
}

#[test]
fn a_recording_reads_back_what_was_pushed() {
    let inputs = (0..=255).map(Input::from_bits_retain).chain([Input::LEFT; 70_000]);
    let mut recording = Recording::default();
    inputs.clone().for_each(|input| recording.push(input));
    let text = recording.to_string();
    assert!(
        text.starts_with("1\n1 LEFT\n1 RIGHT\n1 LEFT RIGHT\n")
            && text.ends_with("65535 LEFT\n4465 LEFT\n")
    );
    let windows = format!("\u{feff}{}", text.to_lowercase().replace('\n', " # note\r\n"));
    for text in [text, windows] {
        assert!(Recording::parse(&text).unwrap().inputs().eq(inputs.clone()));
    }
    assert!(
        Recording::parse("1\n2 HOP")
            .unwrap_err()
            .to_string()
            .starts_with("line 2: cannot read `HOP`")
    );
}
