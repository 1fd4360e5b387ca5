//! How the toy handles.

use glam::{Vec2, vec2};
use windup::{Button, Cue, Input, State};

use crate::common::*;

fn height(trail: &[Vec2]) -> f32 {
    trail.iter().map(|at| STANDING - at.y).fold(0.0, f32::max)
}

/// The toy starts high in the air.
fn dropped_at(x: i32) -> Map {
    map([point(1, "Spawn", x, 40)])
}

#[test]
fn it_runs_ninety_pixels_a_second_and_stops_at_walls() {
    let mut play = map([]).tiles(SOLID, 15..16, 0..16).start();
    let trail = play.trail("150 RIGHT");
    assert_eq!(trail[70].x - trail[10].x, 90.0);
    assert_eq!(play.toy(), vec2(176.0, STANDING));
}

#[test]
fn the_longer_a_jump_is_held_the_higher_it_goes() {
    let heights =
        [1, 8, 30].map(|held| height(&map([]).start().trail(&format!("2, {held} JUMP, 40"))));
    assert_eq!(heights, [19.0, 34.0, 43.0]);
}

#[test]
fn holding_jump_gives_one_jump_and_there_is_none_in_the_air() {
    assert_eq!(count(&map([]).start().run("2, 120 JUMP"), Cue::Jumped), 1);
    assert_eq!(count(&map([]).start().run("2, 3 JUMP, 1, 3 JUMP, 60"), Cue::Jumped), 1);
}

#[test]
fn a_jump_pressed_just_before_landing_is_kept() {
    let landing = dropped_at(100).start().wait_for(Cue::Toy(State::Grounded, true));
    let jumps = |early| {
        dropped_at(100)
            .start()
            .run(&format!("{}, 1 JUMP, 20", landing - early))
            .contains(&Cue::Jumped)
    };
    assert_eq!([1, 7, 9].map(jumps), [true, true, false]);
}

#[test]
fn it_can_jump_for_nine_ticks_after_running_off_an_edge() {
    let jumps = |late| {
        let mut play = map([point(1, "Spawn", 30, 96)]).tiles(SOLID, 0..4, 8..9).start();
        play.until(Input::RIGHT, Cue::Toy(State::Falling, true));
        play.run(&format!("{} RIGHT, 1 RIGHT JUMP", late - 1)).contains(&Cue::Jumped)
    };
    assert_eq!((1..15).filter(|&late| jumps(late)).collect::<Vec<_>>(), Vec::from_iter(1..=9));
}

#[test]
fn a_head_that_clips_a_corner_by_three_pixels_slips_round_it() {
    let jump_from = |x| {
        let mut play = map([on_floor(1, "Spawn", x)]).tiles(SOLID, 10..11, 13..14).start();
        (height(&play.trail("2, 20 JUMP")), play.toy().x)
    };
    assert_eq!([119, 133, 120].map(jump_from), [(43.0, 116.0), (43.0, 136.0), (10.0, 120.0)]);
}

#[test]
fn a_ledge_holds_only_from_above() {
    let mut play = map([]).tiles(LEDGE, 0..5, 13..14).start();
    play.run("2, 60 JUMP");
    assert_eq!((play.toy().y, play.is(State::Grounded)), (STANDING - 36.0, true));
}

#[test]
fn pressing_against_a_wall_slows_a_fall() {
    let fall = |buttons| {
        let mut play = dropped_at(4).start();
        play.run(&format!("25 {buttons}"));
        (play.is(State::Sliding), play.sim().toy_velocity().y.round())
    };
    assert_eq!(["LEFT", ""].map(fall), [(true, 54.0), (false, 270.0)]);
}

#[test]
fn a_wall_jump_goes_up_and_away_however_the_toy_steers() {
    for (x, towards, away, sign) in [(4, "LEFT", "RIGHT", 1.0), (380, "RIGHT", "LEFT", -1.0)] {
        let ways = [
            format!("6 {towards}"),
            format!("6 {away}"),
            format!("2 {away}, 6 {away}"),
            "6".into(),
        ];
        for way in ways {
            let mut play = dropped_at(x).start();
            play.run(&format!("60 {towards}"));
            let from = play.toy();
            play.run(&format!("{way} JUMP"));
            let moved = play.toy() - from;
            assert!(moved.x * sign >= 10.0 && moved.y < -18.0, "{way}: {moved}");
        }
    }
}

#[test]
fn a_dash_is_level_and_three_times_as_fast() {
    let mut play = dropped_at(100).start();
    let from = play.trail("5")[4];
    play.run("1 DASH, 7");
    assert_eq!((play.toy() - from, play.is(State::Dashing)), (vec2(36.0, 0.0), true));
    play.run("3");
    assert!(!play.is(State::Dashing));
}

#[test]
fn there_is_one_dash_for_each_landing() {
    let mut play = dropped_at(100).start();
    let cues = play.run("1 DASH, 30, 1 DASH, 8");
    assert_eq!(count(&cues, Cue::Toy(State::Dashing, true)), 1);
    assert!(cues.contains(&Cue::Blocked(Button::Dash)));
    assert!(play.run("30, 1 DASH").contains(&Cue::Toy(State::Dashing, true)));
}

#[test]
fn a_swimmer_sinks_slowly_and_swims_up_and_down_but_cannot_dash() {
    let speed = |buttons| {
        let mut play =
            map([point(1, "Spawn", 100, 100), area(2, "Water", 0..384, 20..192)]).start();
        play.run(&format!("2, 30 {buttons}"));
        assert!(play.is(State::Swimming));
        play.sim().toy_velocity().round().to_array()
    };
    assert_eq!(
        ["", "UP", "JUMP", "DOWN", "RIGHT", "DASH"].map(speed),
        [[0.0, 32.0], [0.0, -70.0], [0.0, -70.0], [0.0, 70.0], [63.0, 32.0], [0.0, 32.0]]
    );
}

#[test]
fn waters_that_meet_are_one_and_a_swimmer_can_climb_the_bank() {
    let pond = map([area(2, "Water", 0..60, 156..192), area(3, "Water", 60..120, 156..192)]);
    let mut play = pond.tiles(SOLID, 10..32, 12..16).start();
    let cues = play.run("100 RIGHT");
    assert_eq!([true, false].map(|on| count(&cues, Cue::Toy(State::Swimming, on))), [1, 0]);
    play.run("80 RIGHT UP, 30");
    assert_eq!((play.toy().y, play.is(State::Swimming)), (STANDING - 48.0, false));
}

#[test]
fn a_carried_key_blocks_jumps_and_dashes_until_it_is_put_down() {
    let mut play = map([on_floor(2, "Key", 30)]).start();
    let cues = play.run("2, 1 USE, 1, 1 JUMP, 1 DASH, 40 RIGHT, 20");
    assert!(play.is(State::Carrying) && !cues.contains(&Cue::Jumped));
    assert!(
        [Button::Jump, Button::Dash].iter().all(|&button| cues.contains(&Cue::Blocked(button)))
    );
    assert_eq!(play.at("key 2"), Some(play.toy() - Vec2::Y * 11.0));

    let dropped = vec2(play.toy().x, 188.0);
    assert!(play.run("1 USE, 20 RIGHT, 1 JUMP").contains(&Cue::Jumped));
    assert_eq!(play.at("key 2"), Some(dropped));
}

#[test]
fn a_key_counts_only_if_it_is_carried_out() {
    let room = map([on_floor(2, "Key", 30), on_floor(3, "Exit", 100)]);
    let counts = |room: &Map, recording| {
        let mut play = room.start();
        let told = play.run(recording).contains(&collected("key 2"));
        assert_eq!(play.continued(&[room]).at("key 2").is_none(), told);
        (told, play.game.percent(play.sim().progress()))
    };
    assert_eq!(counts(&room, "2, 1 USE, 90 RIGHT"), (true, 100));
    assert_eq!(counts(&room, "2, 1 USE, 20 RIGHT"), (false, 0));
    assert_eq!(counts(&room, "2, 1 USE, 20 RIGHT, 1 USE, 90 RIGHT"), (false, 50));
    assert_eq!(counts(&room.tiles(SPIKES, 5..6, 15..16), "2, 1 USE, 40 RIGHT, 60"), (false, 0));
}
