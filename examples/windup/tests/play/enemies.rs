//! Wasps, skulls and waves of bats.

use glam::vec2;
use windup::{Act, Cue, Input};

use crate::common::*;

fn chose(name: &str, act: Act) -> Cue {
    Cue::Chose(name.into(), act)
}

#[test]
fn a_wasp_patrols_and_holds_fire_while_a_wall_hides_the_toy() {
    let room =
        map([point(2, "Wasp", 100, 150).link("path", 3), line(3, "Path", 100, 150, "0,0 60,0")]);
    let mut play = room.tiles(SOLID, 5..6, 0..16).start();
    let cues = play.run("61");
    assert!(cues.contains(&chose("wasp 2", Act::Patrol)));
    assert!(play.at("wasp 2").unwrap().distance(vec2(130.0, 150.0)) <= 1.0);
    assert!(!play.run("200").contains(&Cue::Fired));
}

#[test]
fn a_wasp_aims_for_half_a_second_and_its_shot_breaks_a_toy_that_stays() {
    let aimed = || {
        let mut play = map([point(2, "Wasp", 100, 140)]).start();
        play.wait_for(chose("wasp 2", Act::Fire));
        assert_eq!(play.wait_for(Cue::Fired), 30);
        play
    };
    assert!(aimed().run("70").contains(&BROKE));
    let dodged = aimed().run("20 RIGHT, 70");
    assert!(dodged.contains(&Cue::ShotSpent) && !dodged.contains(&BROKE));
}

#[test]
fn linked_enemies_sleep_until_they_are_on() {
    let plate = on_floor(2, "Plate", 10).links("on", [3, 4]);
    let mut play = map([plate, point(3, "Wasp", 80, 140), on_floor(4, "Skull", 100)]).start();
    let choices = |cues: Vec<Cue>| cues.iter().filter(|cue| matches!(cue, Cue::Chose(..))).count();
    assert_eq!(choices(play.run("100")), 0);
    assert_eq!(choices(play.run("20 LEFT")), 2);
}

#[test]
fn a_skull_hops_to_the_toy_and_bursts() {
    let mut play = map([on_floor(2, "Skull", 102)]).start();
    play.wait_for(chose("skull 2", Act::Chase));
    play.wait_for(chose("skull 2", Act::Explode));
    assert!(play.at("skull 2").unwrap().x < 57.0);
    assert_eq!(play.wait_for(Cue::Exploded), 39);
    assert_eq!((play.at("skull 2"), play.sim().shots().count()), (None, 1));
    play.run("13");
    assert_eq!(play.sim().shots().count(), 0);
}

#[test]
fn a_skull_that_cannot_see_the_toy_wanders() {
    let mut play = map([on_floor(2, "Skull", 250)]).start();
    assert!(play.run("45").contains(&chose("skull 2", Act::Wander)));
    assert!((play.at("skull 2").unwrap().x - 250.0).abs() > 15.0);
}

#[test]
fn a_dash_or_a_landing_breaks_an_enemy_and_any_other_touch_breaks_the_toy() {
    for class in ["Skull", "Wasp"] {
        let meet = |x, y, recording| {
            let asleep = [point(2, class, 60, 188), aside(3, "Group").link("to", 2)];
            let cues =
                map(asleep.into_iter().chain([point(1, "Spawn", x, y)])).start().run(recording);
            (cues.contains(&Cue::Defeated), cues.contains(&BROKE))
        };
        assert_eq!(meet(30, FLOOR, "2, 1 DASH, 20"), (true, false), "{class}");
        assert_eq!(meet(60, 60, "60"), (true, false), "{class}");
        assert_eq!(meet(30, FLOOR, "30 RIGHT"), (false, true), "{class}");
    }
}

#[test]
fn each_wave_starts_when_the_last_is_gone_and_bats_are_used_again() {
    let wave = |id| {
        let wave = aside(id, "Wave").link("path", 6).link("to", id + 1);
        wave.number("count", 20.0).number("seconds", 0.05).number("speed", 200.0)
    };
    let path = line(6, "Path", 50, 50, "0,0 100,30 200,0");
    let mut play =
        map([on_floor(2, "Plate", 30).link("on", 3), wave(3), wave(4), aside(5, "Lamp"), path])
            .start();
    for next in ["wave 4", "lamp 5"] {
        play.run("59");
        assert_eq!((play.sim().bats().count(), play.is_on(next)), (20, false));
        play.wait_for(on(next));
        assert!(play.sim().bats().count() <= 1);
    }
}

#[test]
fn a_bat_breaks_the_toy_unless_it_dashes_and_that_clears_the_wave() {
    let wave = aside(3, "Wave").link("path", 5).number("count", 1.0).link("to", 4);
    let path = line(5, "Path", 70, 185, "0,0 -70,0");
    let room = map([on_floor(2, "Plate", 30).link("on", 3), wave, aside(4, "Lamp"), path]);
    room.start().until(Input::empty(), BROKE);
    let cues = room.start().run("2, 1 DASH, 12");
    assert!(
        cues.contains(&Cue::Defeated) && cues.contains(&on("lamp 4")) && !cues.contains(&BROKE)
    );
}
