//! Each class of object that does not think.

use glam::vec2;
use windup::{Cue, Input, State};

use crate::common::*;

#[test]
fn a_plate_is_on_while_it_is_stood_on_and_lamps_and_wires_show_it() {
    let plate = on_floor(2, "Plate", 60).links("to", [3, 4]);
    let mut play = map([plate, aside(3, "Lamp"), line(4, "Wire", 9, 9, "0,0 9,0")]).start();
    let lit = ["5", "20 RIGHT", "20 RIGHT"].map(|recording| {
        play.run(recording);
        ["plate 2", "lamp 3", "wire 4"].map(|name| play.is_on(name))
    });
    assert_eq!(lit, [[false; 3], [true; 3], [false; 3]]);
}

#[test]
fn overlapping_triggers_give_a_tag_once_and_a_listener_hears_it() {
    let trigger = |id, x| area(id, "Trigger", x, 150..192).text("tag", "Trigger.Hall");
    let listener = aside(4, "Listener").text("tag", "Trigger.Hall").link("to", 5);
    let mut play =
        map([trigger(2, 50..80), trigger(3, 70..100), listener, aside(5, "Lamp")]).start();
    let cues = play.run("70 RIGHT");
    for on in [true, false] {
        assert_eq!(count(&cues, Cue::Tagged("Trigger.Hall".into(), on)), 1);
        assert_eq!(count(&cues, Cue::Switched("lamp 5".into(), on)), 1);
    }
}

#[test]
fn each_step_onto_a_light_flips_it() {
    let mut play = map([on_floor(2, "Light", 60)]).start();
    let lit = ["40 RIGHT", "50 LEFT", "50 RIGHT"].map(|recording| {
        play.run(recording);
        play.is_on("light 2")
    });
    assert_eq!(lit, [true, false, true]);
}

#[test]
fn a_door_stops_the_toy_and_rises_by_its_height_while_on() {
    let door = area(3, "Door", 100..112, 156..192).number("seconds", 0.5);
    let mut play = map([on_floor(2, "Plate", 10).link("to", 3), door]).start();
    play.run("80 RIGHT");
    assert_eq!(play.toy().x, 96.0);
    play.until(Input::LEFT, on("door 3"));
    assert_eq!(play.wait_for(Cue::Arrived("door 3".into())), 29);
    assert_eq!(play.at("door 3"), Some(vec2(106.0, 138.0)));
    play.run("20 RIGHT, 40");
    assert_eq!(play.at("door 3"), Some(vec2(106.0, 174.0)));
}

#[test]
fn a_door_that_shuts_on_the_toy_breaks_it() {
    let door = area(3, "Door", 60..72, 156..192).flag("starts_on");
    let mut play = map([on_floor(2, "Plate", 66).link("off", 3), door]).start();
    play.run("22 RIGHT");
    play.wait_for(BROKE);
}

#[test]
fn a_trap_follows_its_path_once_in_a_loop_or_back_and_forth() {
    let places = |mode| {
        let trap = aside(2, "Trap").link("path", 3).text("mode", mode).number("speed", 120.0);
        let mut play = map([trap, line(3, "Path", 100, 50, "0,0 80,0 80,60")]).start();
        ["40", "30", "30"].map(|ticks| {
            play.run(ticks);
            play.at("trap 2").unwrap().to_array()
        })
    };
    assert_eq!(places("once"), [[180.0, 50.0], [180.0, 110.0], [180.0, 110.0]]);
    assert_eq!(places("Ping-Pong"), [[180.0, 50.0], [180.0, 110.0], [180.0, 50.0]]);
    assert_eq!(places("loop"), [[180.0, 50.0], [180.0, 110.0], [132.0, 74.0]]);
}

#[test]
fn a_linked_trap_waits_for_its_switch_and_breaks_the_toy() {
    let path = line(4, "Path", 150, 185, "0,0 -140,0");
    let mut play =
        map([on_floor(2, "Plate", 60).link("on", 3), aside(3, "Trap").link("path", 4), path])
            .start();
    play.run("60");
    assert_eq!(play.at("trap 3"), Some(vec2(150.0, 185.0)));
    play.run("20 RIGHT");
    play.wait_for(BROKE);
}

#[test]
fn a_screw_turns_while_held_and_unwinds_if_left() {
    let screw =
        on_floor(2, "Screw", 30).number("degrees", 240.0).number("unwinding", 240.0).link("to", 3);
    let room = map([screw, aside(3, "Lamp")]);
    let ticks_after = |recording| {
        let mut play = room.start();
        play.run(recording);
        let ticks = play.until(Input::USE, on("lamp 3"));
        assert!(play.is(State::Turning) && play.is_on("screw 2"));
        play.run("120");
        assert!(!play.is(State::Turning) && play.is_on("lamp 3"));
        ticks
    };
    let [whole, paused, left] = ["1", "40 USE, 10", "40 USE, 60"].map(ticks_after);
    assert!((60..=61).contains(&whole) && (29..=31).contains(&paused), "{whole} {paused}");
    assert_eq!(left, whole);
}

#[test]
fn a_linked_cog_cannot_be_taken_until_it_is_on() {
    let mut play = map([on_floor(2, "Plate", 100).link("on", 3), point(3, "Cog", 60, 185)]).start();
    play.run("60 RIGHT");
    assert_eq!(play.cogs(), (0, 1));
    play.until(Input::LEFT, collected("cog 3"));
    assert_eq!((play.cogs(), play.at("cog 3")), ((1, 1), None));
}

#[test]
fn a_cog_that_flickers_under_the_toy_is_taken_once() {
    let plate = on_floor(2, "Plate", 30).links("to", [3, 4, 5]);
    let (off, on) = (aside(4, "Group").link("not", 3), aside(5, "Group").link("to", 3));
    let mut play = map([plate, point(3, "Cog", 30, 185), off, on]).start();
    assert_eq!(count(&play.run("9"), collected("cog 3")), 1);
}

#[test]
fn a_fruit_ripens_falls_and_can_grow_again() {
    let fruit = point(3, "Fruit", 100, 40).number("seconds", 0.5);
    let mut play = map([on_floor(2, "Plate", 30).link("on", 3), fruit]).start();
    play.run("29");
    assert_eq!((play.is_on("fruit 3"), play.sim().shots().count()), (true, 0));
    play.run("3");
    assert_eq!((play.is_on("fruit 3"), play.sim().shots().count()), (false, 1));
    play.wait_for(Cue::FruitBurst);
    play.run("2, 1 JUMP, 20, 48 RIGHT");
    play.wait_for(BROKE);
}

#[test]
fn an_exit_that_asks_waits_for_the_use_button_and_leads_to_the_spawn_that_it_names() {
    let first = map([on_floor(2, "Exit", 30)
        .text("room", "Second.tmx")
        .text("spawn", "spawn 2")
        .flag("asks")]);
    let mut play = Play::of(&[&first, &map([on_floor(2, "Spawn", 200)])]);
    assert!(!play.run("30").contains(&entered("second")));
    assert_eq!(play.until(Input::USE, entered("second")), 1);
    assert_eq!((play.toy().x, play.sim().finished()), (200.0, false));
}

#[test]
fn an_exit_with_no_room_ends_the_game_once() {
    let mut play = map([on_floor(2, "Exit", 60)]).start();
    assert_eq!(count(&play.run("60 RIGHT, 60 LEFT USE"), Cue::Finished), 1);
    assert!(play.sim().finished() && play.is(State::Gone));
}
