//! Sub-networks: their names, pausing, resetting, and what persists.

mod common;

use common::{read, wait};
use gameplay_switches::{
    Chain, Error, Fault, Gate, Link, Network, NetworkBuilder, Once, Switchboard,
};

/// A lever that gives a reward once for ever, and runs a chain and a fuse each time.
fn room() -> NetworkBuilder {
    let mut room = Network::builder();
    room.switch("lever").to(["solved", "lamps"]).to([Link::to("bomb").after(5.0).times(1)]);
    room.add("solved", Once).persistent().to(["reward"]);
    room.add("lamps", Chain::every(2.0)).to(["a", "b"]);
    for name in ["reward", "a", "b", "bomb"] {
        room.switch(name);
    }
    room
}

fn house() -> NetworkBuilder {
    let mut house = Network::builder();
    house.place("attic", &room()).place("cellar", &room());
    house
}

fn pulled(network: &Network, levers: &[&str]) -> Switchboard {
    let mut board = Switchboard::new(network);
    levers.iter().for_each(|&lever| board.send(network, lever, true).unwrap());
    read(&mut board, network);
    board
}

#[test]
fn a_name_is_looked_for_inside_first_and_then_in_each_scope_around() {
    let mut shelf = <Network>::builder();
    shelf.group("all").to(["near", "middle", "far", "shelf/near", "hall/near"]);
    shelf.switch("near");
    let mut hall = Network::builder();
    hall.place("shelf", &shelf);
    hall.switch("near");
    hall.switch("middle");
    let mut level = Network::builder();
    level.place("hall", &hall).place("annex", &hall);
    for name in ["near", "middle", "far"] {
        level.switch(name);
    }
    let network = level.build().unwrap();
    let mut board = Switchboard::new(&network);
    board.send(&network, "annex/shelf/all", true).unwrap();
    assert_eq!(read(&mut board, &network), "annex/shelf/near+ annex/middle+ far+ hall/near+");
}

#[test]
fn a_link_does_not_find_a_node_of_another_scope_by_its_short_name() {
    let mut closet = <Network>::builder();
    closet.group("cord").to(["bomb"]);
    let error = house().place("closet", &closet).build().unwrap_err();
    assert!(matches!(error.faults(), [Fault::UnknownTarget { node, .. }] if node == "closet/cord"));
}

#[test]
fn an_extension_changes_one_copy_and_travels_with_its_builder() {
    let mut house = house();
    house.extend("attic/solved").to(["bell"]);
    house.switch("bell");
    let mut street = Network::builder();
    street.place("1", &house).place("2", &house).switch("bell");
    let network = street.build().unwrap();
    let mut board = pulled(&network, &["2/cellar/lever"]);
    assert!(!board.is_on(&network, "2/bell").unwrap());
    board.send(&network, "2/attic/solved", true).unwrap();
    assert_eq!(read(&mut board, &network), "2/attic/reward+ 2/bell+");
}

#[test]
fn every_copy_of_a_listener_hears_the_signal() {
    let mut room = Network::builder();
    room.listener("ear", 7).to(["lamp"]);
    room.switch("lamp");
    let network = Network::builder().place("b", &room).place("a", &room).build().unwrap();
    let mut board = Switchboard::new(&network);
    board.signal(&network, &7, true).unwrap();
    assert_eq!(read(&mut board, &network), "b/lamp+ a/lamp+");
}

#[test]
fn a_pause_keeps_the_time_left_and_spares_other_scopes() {
    let network = house().build().unwrap();
    let mut board = pulled(&network, &["attic/lever", "cellar/lever"]);
    board.advance(&network, 1.0).unwrap();
    board.pause(&network, "attic").unwrap();
    assert_eq!(
        ["attic", "cellar"].map(|scope| board.is_paused(&network, scope)),
        [Ok(true), Ok(false)]
    );
    assert_eq!(wait(&mut board, &network, 60.0), "cellar/b+ cellar/bomb+");
    board.send(&network, "attic/a", false).unwrap();
    assert_eq!(read(&mut board, &network), "attic/a-");
    board.resume(&network, "attic").unwrap();
    let later = [0.999, 0.001, 2.999, 0.001].map(|seconds| wait(&mut board, &network, seconds));
    assert_eq!(later, ["", "attic/b+", "", "attic/bomb+"]);
}

#[test]
fn a_reset_cancels_work_reports_switches_and_keeps_what_is_persistent() {
    let mut house = house();
    house.extend("attic/a").to(["echo"]);
    house.switch("echo");
    let network = house.build().unwrap();
    let mut board = pulled(&network, &["attic/lever", "cellar/lever"]);
    board.pause(&network, "attic").unwrap();
    board.reset(&network, "attic").unwrap();
    let events = read(&mut board, &network);
    let mut events: Vec<_> = events.split(' ').collect();
    events.sort_unstable();
    assert_eq!(events, ["attic/a-", "attic/lever-", "attic/reward-"]);
    assert_eq!(wait(&mut board, &network, 60.0), "cellar/b+ cellar/bomb+");
    board.send(&network, "attic/lever", true).unwrap();
    assert_eq!(wait(&mut board, &network, 5.0), "attic/lever+ attic/a+ attic/b+ attic/bomb+");
}

#[test]
fn a_delayed_link_belongs_to_the_node_where_it_starts() {
    let mut house = house();
    house.extend("attic/lever").to([Link::to("cellar/a").after(9.0)]);
    house.extend("attic/solved").to([Link::to("cellar/b").after(9.0)]);
    house.extend("cellar/bomb").to([Link::to("attic/b").after(9.0)]);
    let network = house.build().unwrap();
    let mut board = pulled(&network, &["attic/lever", "cellar/bomb"]);
    board.reset(&network, "attic").unwrap();
    read(&mut board, &network);
    assert_eq!(wait(&mut board, &network, 9.0), "cellar/b+ attic/b+");
}

#[test]
fn an_import_is_silent_goes_by_name_and_replays_no_reward() {
    let old = house().build().unwrap();
    let board = pulled(&old, &["cellar/lever"]);
    let saved: Vec<_> = board.export(&old).unwrap().collect();
    assert_eq!(saved, [("attic/solved", false), ("cellar/solved", true)]);

    // A later version of the level has more in it, in another order.
    let mut level = Network::builder();
    level.switch("torch").starts_on().persistent();
    level.place("porch", &room()).place("cellar", &room()).place("attic", &room());
    let network = level.build().unwrap();
    let mut board = Switchboard::new(&network);
    board.import(&network, |name| saved.iter().find(|bit| bit.0 == name).map(|bit| bit.1)).unwrap();
    assert_eq!(wait(&mut board, &network, 60.0), "");
    let on = board.export(&network).unwrap().filter(|bit| bit.1).map(|bit| bit.0);
    assert_eq!(on.collect::<Vec<_>>(), ["torch", "cellar/solved"]);
    for lever in ["cellar/lever", "attic/lever"] {
        board.send(&network, lever, true).unwrap();
    }
    assert_eq!(
        read(&mut board, &network),
        "cellar/lever+ cellar/a+ attic/lever+ attic/reward+ attic/a+"
    );
}

#[test]
fn a_gate_and_its_door_follow_imports_and_resets() {
    let mut house = house();
    house.add("both", Gate::All).inputs(["attic/solved", "cellar/a"]).to(["door"]);
    house.switch("door");
    let network = house.build().unwrap();
    let mut board = pulled(&network, &["cellar/a"]);
    board.import(&network, |_| Some(true)).unwrap();
    assert_eq!(["both", "door"].map(|node| board.is_on(&network, node)), [Ok(true), Ok(true)]);
    board.reset(&network, "cellar").unwrap();
    assert_eq!(board.is_on(&network, "both"), Ok(false));
    board.send(&network, "cellar/a", true).unwrap();
    assert_eq!(read(&mut board, &network), "cellar/a- door- cellar/a+ door+");
}

#[test]
fn a_gate_outside_a_scope_forgets_the_pulses_that_came_from_it_before_a_reset() {
    let mut room = <Network>::builder();
    room.switch("lever").to(["relay"]);
    room.group("relay");
    let mut level = Network::builder();
    level.place("room", &room).add("direct", Gate::Any).inputs(["room/lever"]);
    level.add("relayed", Gate::Any).inputs(["room/relay"]);
    level.add("late", Gate::Any).inputs([Link::from("room/lever").after(1.0)]);
    let network = level.build().unwrap();
    let mut board = pulled(&network, &["room/lever"]);
    board.advance(&network, 1.0).unwrap();
    let gates = |board: &Switchboard| {
        ["direct", "relayed", "late"].map(|gate| board.is_on(&network, gate).unwrap())
    };
    assert_eq!(gates(&board), [true; 3]);
    board.reset(&network, "room").unwrap();
    assert_eq!(gates(&board), [false; 3]);
}

#[test]
fn a_gate_that_is_reset_still_follows_a_lever_outside() {
    let mut room = <Network>::builder();
    room.add("direct", Gate::Any).inputs(["lever"]);
    room.add("relayed", Gate::Any).inputs(["relay"]);
    room.add("late", Gate::Any).inputs([Link::from("lever").after(1.0)]);
    let mut level = Network::builder();
    level.place("room", &room).switch("lever").to(["relay"]);
    level.group("relay");
    let network = level.build().unwrap();
    let mut board = pulled(&network, &["lever"]);
    board.advance(&network, 1.0).unwrap();
    board.reset(&network, "room").unwrap();
    let gates = ["room/direct", "room/relayed", "room/late"]
        .map(|gate| board.is_on(&network, gate).unwrap());
    assert_eq!(gates, [true; 3]);
}

#[test]
fn an_unknown_scope_is_refused_with_a_suggestion() {
    let network = house().build().unwrap();
    let mut board = Switchboard::new(&network);
    for refused in [
        board.pause(&network, "atic"),
        board.resume(&network, "atic"),
        board.reset(&network, "atic"),
    ] {
        let error = refused.unwrap_err();
        assert!(matches!(error, Error::UnknownScope { .. }));
        assert!(error.to_string().ends_with("did you mean `attic`?"), "{error}");
    }
    assert_eq!(board, Switchboard::new(&network));
}

#[test]
fn a_door_behind_a_gate_follows_solved_puzzles_and_is_not_opened_twice() {
    use gameplay_switches::{Gate, Network, Once, Switchboard};

    let mut level = <Network>::builder();
    level.add("left", Once).persistent();
    level.add("right", Once).persistent();
    level.add("both", Gate::All).inputs(["left", "right"]).to(["door"]);
    level.switch("door");
    let network = level.build().unwrap();

    let mut board = Switchboard::new(&network);
    board.import(&network, |_| Some(true)).unwrap();
    assert_eq!(board.is_on(&network, "door"), Ok(true));
    board.reset(&network, "").unwrap();
    assert_eq!((board.is_on(&network, "door"), board.next_event(&network)), (Ok(true), Ok(None)));
}
