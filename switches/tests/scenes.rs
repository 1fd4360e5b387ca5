//! Six scenes from a game, played through. Three of them are the examples.

mod common;
#[path = "../examples/orchard.rs"]
mod orchard;
#[path = "../examples/panels.rs"]
mod panels;
#[path = "../examples/screw.rs"]
mod screw;

use std::collections::BTreeSet;

use common::{read, wait};
use gameplay_switches::{
    Await, Combination, Event, Gate, Link, Network, Owner, Pattern, Switchboard, Toggle,
};

#[test]
fn the_examples_run_and_all_their_nodes_can_be_reached() {
    for main in [screw::main, orchard::main, panels::main] {
        main().unwrap();
    }
    assert_eq!(screw::level().unwrap().remarks(), []);
    assert_eq!(orchard::level().unwrap().remarks(), []);
    assert_eq!(panels::level().unwrap().remarks(), []);
}

#[test]
fn a_screw_lights_four_lamps_one_by_one() {
    let network = screw::level().unwrap();
    let mut board = Switchboard::new(&network);
    board.turn(&network, "screw", 300.0, None).unwrap();
    assert_eq!(read(&mut board, &network), "lift:75");
    assert_eq!(board.reading(&network, "screw"), Ok(Some(300.0)));
    board.turn(&network, "screw", 100.0, Some(Owner(9))).unwrap();
    let mut copy = board.clone();
    assert_eq!(read(&mut board, &network), "lift:15 lamp 1+");
    let later = [0.499, 0.001, 0.5, 0.5, 60.0].map(|seconds| wait(&mut board, &network, seconds));
    assert_eq!(later, ["", "lamp 2+", "lamp 3+", "lamp 4+", ""]);
    board.signal(&network, &"Screw.In", true).unwrap();
    assert_eq!(read(&mut board, &network), "hatch+");

    copy.advance(&network, 60.0).unwrap();
    let instigators =
        std::iter::from_fn(|| copy.next_event(&network).unwrap()).map(|event| match event {
            Event::Switched { by, .. } | Event::Turned { by, .. } => by,
            _ => None,
        });
    assert_eq!(instigators.collect::<Vec<_>>(), [Some(Owner(9)); 5]);
}

#[test]
fn fruit_falls_two_seconds_after_its_marker_until_the_player_leaves() {
    let network = orchard::level().unwrap();
    let mut board = Switchboard::new(&network);
    let play = |board: &mut Switchboard, quarters| -> Vec<String> {
        board.signal(&network, &"Orchard.Entered", true).unwrap();
        (0..quarters).map(|i| wait(board, &network, if i == 0 { 0.0 } else { 0.25 })).collect()
    };
    let quarters = play(&mut board.clone(), 40);
    let when = |event: String| quarters.iter().position(|events| events.contains(&event)).unwrap();
    let marked = [0, 1, 2, 3, 4, 5].map(|i| {
        let marked = when(format!("tile {i}/marker+"));
        assert_eq!(when(format!("tile {i}/fruit+")), marked + 8);
        assert_eq!(when(format!("tile {i}/marker-")), marked + 8);
        marked
    });
    assert!(!marked.is_sorted());
    assert_eq!(BTreeSet::from(marked), BTreeSet::from([0, 3, 6, 9, 12, 15]));

    assert_eq!(play(&mut board, 10), quarters[..10]);
    board.reset(&network, "orchard").unwrap();
    let leaving = read(&mut board, &network);
    assert_eq!(["marker-", "fruit-", "+"].map(|event| leaving.matches(event).count()), [3, 1, 0]);
    assert_eq!(wait(&mut board, &network, 600.0), "");
    assert_eq!(play(&mut board, 40), quarters);
}

#[test]
fn each_of_fourteen_waves_starts_when_the_last_is_cleared() {
    let wave = |i| if i <= 14 { format!("wave{i}") } else { "exit".into() };
    let mut level = Network::builder();
    level.listener("horn", "Arena.Entered").to([wave(1)]);
    for i in 1..=14 {
        level.add(wave(i), Await).to([wave(i + 1)]);
    }
    level.switch("exit");
    let network = level.build().unwrap();
    let mut board = Switchboard::new(&network);
    board.signal(&network, &"Arena.Entered", true).unwrap();
    assert_eq!(read(&mut board, &network), "wave1+");
    for i in 1..=14 {
        // Neither time nor news of another wave moves it on.
        board.finish(&network, &wave((i + 4) % 14 + 1)).unwrap();
        assert_eq!(wait(&mut board, &network, 600.0), "");
        board.finish(&network, &wave(i)).unwrap();
        assert_eq!(read(&mut board, &network), format!("{}- {}+", wave(i), wave(i + 1)));
    }
}

#[test]
fn floor_lights_must_match_three_patterns_in_turn() {
    let (lights, patterns) = (["a", "b", "c", "d"], ["1001", "0110", "1111"]);
    let mut level = <Network>::builder();
    for light in lights {
        level.add(format!("tile {light}"), Toggle).to([light]);
        level.switch(light);
    }
    // A stage is done, and stays so, once its pattern shows while the stage before it is done.
    level.switch("done 0").starts_on();
    for (stage, pattern) in (1..).zip(patterns) {
        level.add(pattern, Pattern::parse(pattern)).inputs(lights);
        level
            .add(format!("stage {stage}"), Gate::All)
            .inputs([pattern.into(), format!("done {}", stage - 1)])
            .to([Link::to(format!("done {stage}")).only_on()]);
        level.switch(format!("done {stage}"));
    }
    level.extend("done 3").to(["door"]);
    level.switch("door");
    let network = level.build().unwrap();
    let opens_at = |steps: &str| {
        let mut board = Switchboard::new(&network);
        steps.chars().position(|tile| {
            board.send(&network, &format!("tile {tile}"), true).unwrap();
            board.is_on(&network, "door").unwrap()
        })
    };
    assert_eq!(opens_at(concat!("ad", "adbc", "ad")), Some(7));
    assert_eq!(opens_at(concat!("bc", "bcad", "bc")), None);
    assert_eq!(opens_at(concat!("abcd", "ad", "bcad")), None);
    assert_eq!(opens_at(concat!("abcd", "bc", "adbc", "ad")), Some(11));
}

#[test]
fn two_totems_must_be_lit_in_time_or_both_go_out() {
    let totems = ["east", "west"];
    let mut level = <Network>::builder();
    for name in ["east", "west", "bridge"] {
        level.switch(name);
    }
    level
        .add("both", Combination::any_order().within(3.0))
        .inputs(totems)
        .to(["bridge"])
        .on(Combination::FAILED, totems.map(|totem| Link::to(totem).inverted()));
    let network = level.build().unwrap();
    let mut board = Switchboard::new(&network);
    for (totem, seconds, events) in [
        ("east", 3.0, "east+ east-"),
        ("west", 60.0, "west+ west-"),
        ("west", 2.999, "west+"),
        ("east", 60.0, "east+ bridge+"),
    ] {
        board.send(&network, totem, true).unwrap();
        assert_eq!(wait(&mut board, &network, seconds), events);
    }
}

#[test]
fn panels_carry_power_and_a_ring_that_is_cut_off_goes_dark() {
    let network = panels::level().unwrap();
    let mut board = Switchboard::new(&network);
    board.send(&network, ("panels", "power"), true).unwrap();
    assert_eq!(panels::lamps(&board, &network).unwrap(), "### .## ...");
    for (handle, lamps) in
        [(7, "### ### ##."), (7, "### ### ###"), (0, "... ... ..."), (0, "### ### ###")]
    {
        board = postcard::from_bytes(&postcard::to_allocvec(&board).unwrap()).unwrap();
        board.send(&network, &format!("handle {handle}"), true).unwrap();
        assert_eq!(panels::lamps(&board, &network).unwrap(), lamps);
    }
}
