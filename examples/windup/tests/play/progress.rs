//! What is kept, and what starts afresh.

use gameplay_save::Progress;
use glam::vec2;
use windup::{BREAKS, Cue, Game, Input, Sim};

use crate::common::*;

/// A plate that opens a persistent door and lights a plain lamp, a cog, and the way to the second room.
fn puzzle() -> Map {
    map([
        on_floor(2, "Plate", 60).links("on", [3, 4]),
        area(3, "Door", 300..312, 156..192).flag("persistent"),
        aside(4, "Lamp"),
        point(5, "Cog", 90, 185),
        on_floor(9, "Exit", 150).text("room", "second"),
    ])
}

fn way_back() -> Map {
    map([on_floor(2, "Exit", 60).text("room", "first")])
}

#[track_caller]
fn assert_solved_but_reset(play: &Play) {
    assert_eq!(play.at("door 3"), Some(vec2(306.0, 138.0)));
    assert_eq!((play.is_on("lamp 4"), play.at("cog 5"), play.cogs().0), (false, None, 1));
}

#[test]
fn a_room_resets_on_entry_but_for_solved_puzzles_and_pickups() {
    let mut play = Play::of(&[&puzzle(), &way_back()]);
    play.until(Input::RIGHT, entered("second"));
    play.until(Input::RIGHT, entered("first"));
    assert_solved_but_reset(&play);
}

#[test]
fn so_it_does_after_a_break_and_after_loading() {
    let room = puzzle().tiles(SPIKES, 10..11, 15..16);
    let mut play = room.start();
    play.until(Input::RIGHT, BROKE);
    assert_solved_but_reset(&play.continued(&[&room]));
    play.wait_for(Cue::Mended);
    assert_solved_but_reset(&play);
    assert_eq!(play.toy(), vec2(30.0, STANDING));
    assert_eq!(play.sim().progress().value(play.game.schema(), BREAKS), Ok(1));
}

#[test]
fn a_persistent_switch_that_starts_on_is_kept_either_way() {
    let lamp = aside(3, "Lamp").flag("starts_on").flag("persistent");
    let room = map([on_floor(2, "Plate", 60).link("off", 3), lamp]);
    let mut play = room.start();
    let kept = ["5", "40 RIGHT"].map(|recording| {
        play.run(recording);
        play.continued(&[&room]).is_on("lamp 3")
    });
    assert_eq!(kept, [true, false]);
}

#[test]
fn the_toy_starts_again_at_the_last_checkpoint() {
    let room = map([on_floor(2, "Checkpoint", 60), on_floor(3, "Checkpoint", 90)]).tiles(
        SPIKES,
        10..11,
        15..16,
    );
    let mut play = room.start();
    assert_eq!(count(&play.run("70 RIGHT"), Cue::Checkpoint), 2);
    play.wait_for(Cue::Mended);
    assert_eq!([play.toy().x, play.continued(&[&room]).toy().x], [90.0; 2]);
    assert!(!play.run("9").contains(&Cue::Checkpoint));
}

#[test]
fn a_checkpoint_in_a_doorway_stays_in_its_own_room() {
    for (exit, checkpoint) in [(2, 3), (3, 2)] {
        let first = map([
            on_floor(exit, "Exit", 60).text("room", "second"),
            on_floor(checkpoint, "Checkpoint", 60),
        ]);
        let mut play = Play::of(&[&first, &map([on_floor(1, "Spawn", 200)])]);
        play.until(Input::RIGHT, entered("second"));
        assert_eq!(play.toy().x, 200.0);
    }
}

#[test]
fn adding_objects_leaves_an_old_save_right() {
    let mut play = puzzle().start();
    play.until(Input::RIGHT, collected("cog 5"));
    let door = area(7, "Door", 200..212, 156..192).flag("persistent");
    let edited = puzzle().with(point(6, "Cog", 9, 9)).with(door).with(point(900, "Cog", 40, 9));
    let play = play.continued(&[&edited, &way_back()]);
    assert_solved_but_reset(&play);
    assert_eq!((play.cogs(), play.is_on("door 7")), ((1, 3), false));
    assert!(play.at("cog 6").is_some() && play.at("cog 900").is_some());
}

#[test]
fn a_save_from_a_room_or_checkpoint_that_is_gone_starts_at_the_spawn_point() {
    let first =
        map([on_floor(2, "Exit", 60).text("room", "second"), on_floor(3, "Checkpoint", 200)]);
    let mut play = Play::of(&[&first, &map([on_floor(3, "Checkpoint", 60)])]);
    play.until(Input::RIGHT, Cue::Checkpoint);
    assert_eq!(play.continued(&[&first]).toy().x, 30.0);
    assert_eq!(play.continued(&[&first, &map([])]).toy().x, 30.0);
}

#[test]
fn saving_and_continuing_works_from_every_bundled_room() {
    let game = Game::bundled().unwrap();
    for room in game.rooms() {
        let mut sim = Sim::in_room(&game, game.new_progress(), room).unwrap();
        let start = sim.toy();
        sim.advance(&game, Input::empty()).unwrap();
        let file = sim.progress().encode(game.schema()).unwrap();
        let mut next = Sim::new(&game, Progress::decode(game.schema(), &file).unwrap()).unwrap();
        assert_eq!((next.room_name(&game).unwrap(), next.toy()), (room, start));
        next.advance(&game, Input::empty()).unwrap();
        for input in inputs("30 RIGHT, 20 RIGHT JUMP") {
            assert_eq!(
                next.advance(&game, input).unwrap(),
                sim.advance(&game, input).unwrap(),
                "{room}"
            );
        }
    }
}
