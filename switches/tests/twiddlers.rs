//! What each node and link does.

mod common;

use std::collections::BTreeMap;

use common::read;
use gameplay_switches::{
    Chain, Event, Link, Network, NetworkBuilder, Pulse, Retrigger, Sequence, Switchboard,
};

/// A network with the switches `a`, `b` and `c`.
struct Level {
    network: Network,
    board: Switchboard,
}

impl Level {
    fn new(wire: impl FnOnce(&mut NetworkBuilder)) -> Self {
        let mut level = Network::builder();
        wire(&mut level);
        for name in ["a", "b", "c"] {
            level.switch(name);
        }
        let network = level.build().unwrap();
        Self { board: Switchboard::new(&network), network }
    }

    fn chain(chain: Chain) -> Self {
        Self::new(|level| _ = level.chain("x", chain).to(["a", "b", "c"]))
    }

    fn send<'a>(&mut self, to: impl Into<gameplay_switches::Target<'a>>, on: bool) -> String {
        self.board.send(&self.network, to, on).unwrap();
        read(&mut self.board, &self.network)
    }

    fn wait(&mut self, seconds: f64) -> String {
        self.board.advance(&self.network, seconds).unwrap();
        read(&mut self.board, &self.network)
    }
}

#[test]
fn a_switch_reports_and_passes_on_only_real_changes() {
    let mut level = Level::new(|level| _ = level.switch("x").starts_on().to(["a"]));
    assert_eq!(level.send("x", true), "");
    assert_eq!(level.send("x", false), "x-");
    assert_eq!(level.send("x", true), "x+ a+");
}

#[test]
fn groups_go_depth_first_in_the_order_written() {
    let mut level = Level::new(|level| {
        level.group("inner").to(["a", "c"]);
        level.group("x").to(["c", "inner", "b", "b"]);
    });
    assert_eq!(level.send("x", true), "c+ a+ b+");
}

#[test]
fn sequences_stop_loop_or_turn_back() {
    for (sequence, expected) in
        [(Sequence::Stop, "abc"), (Sequence::Loop, "abcabca"), (Sequence::PingPong, "abcbabc")]
    {
        let mut level = Level::new(|level| _ = level.sequence("x", sequence).to(["a", "b", "c"]));
        let mut order = String::new();
        for _ in 0..7 {
            let lit = level.send("x", true).replace('+', "");
            if !lit.is_empty() {
                level.send(&lit, false);
            }
            order += &lit;
        }
        assert_eq!(order, expected);
    }
}

#[test]
fn a_second_trigger_is_ignored_restarts_or_overlaps() {
    for (retrigger, at_once, later) in [
        (Retrigger::Ignore, "", "c+"),
        (Retrigger::Restart, "a-", "b-"),
        (Retrigger::Overlap, "a-", "c+ b- c-"),
    ] {
        let mut level = Level::chain(Chain::every(1.0).retrigger(retrigger));
        assert_eq!([level.send("x", true), level.wait(1.5)], ["a+", "b+"]);
        assert_eq!([level.send("x", false), level.wait(9.0)], [at_once, later]);
    }
}

#[test]
fn a_paused_chain_keeps_its_place_and_a_stopped_one_does_not() {
    let mut level = Level::chain(Chain::every(1.0));
    level.send(("x", Chain::PAUSE), true);
    assert_eq!([level.send("x", true), level.wait(5.0)], ["", ""]);
    assert_eq!([level.send(("x", Chain::PAUSE), false), level.wait(0.25)], ["a+", ""]);
    assert_eq!([level.send(("x", Chain::PAUSE), true), level.wait(5.0)], ["", ""]);
    level.send(("x", Chain::PAUSE), false);
    assert_eq!([level.wait(0.5), level.wait(0.25)], ["", "b+"]);
    assert_eq!(level.board.is_on(&level.network, "x"), Ok(true));
    assert_eq!([level.send(("x", Chain::STOP), true), level.wait(5.0)], ["", ""]);
    assert_eq!(level.board.is_on(&level.network, "x"), Ok(false));
}

#[test]
fn a_shuffled_chain_takes_every_order_about_equally_often() {
    let runs = |seed| {
        let mut level = Level::chain(Chain::every(1.0).shuffled(seed));
        let mut run = |on| format!("{} {}", level.send("x", on), level.wait(2.0));
        (0..1200).map(|i| run(i % 2 == 0).replace(['+', '-', ' '], "")).collect::<Vec<_>>()
    };
    assert_eq!(runs(1), runs(1));
    assert_ne!(runs(1), runs(2));
    let mut counts = BTreeMap::new();
    runs(1).into_iter().for_each(|order| *counts.entry(order).or_insert(0) += 1);
    assert!(counts.keys().eq(["abc", "acb", "bac", "bca", "cab", "cba"]), "{counts:?}");
    assert!(counts.values().all(|count| (150..250).contains(count)), "{counts:?}");
}

#[test]
fn timers_that_tie_go_in_wiring_order() {
    let mut level = Level::new(|level| {
        level.chain("second", Chain::every(1.0)).to(["idle", "a"]);
        level.chain("first", Chain::every(1.0)).to(["idle", "b"]);
        level.group("idle");
        level.group("x").to([Link::to("first"), Link::to("c").after(1.0), Link::to("second")]);
    });
    level.send("x", true);
    assert_eq!(level.wait(1.0), "b+ c+ a+");
}

#[test]
fn a_signal_reaches_its_listeners_and_its_instigator_outlasts_a_delay() {
    let mut level = Network::builder();
    level.listener("ear", 7).to([Link::to("door").after(5.0)]);
    level.listener("deaf", 8).to(["lamp"]);
    level.listener("other ear", 7);
    level.switch("door");
    level.switch("lamp");
    let network = level.build().unwrap();
    assert!(network.signals().eq(&[7, 8]));

    let mut world = hecs::World::new();
    let (player, room) = (world.spawn(()), world.spawn((Switchboard::new(&network),)));
    let mut board = world.get::<&mut Switchboard>(room).unwrap();
    board.signal(&network, &9, true).unwrap();
    board.signal(&network, &7, Pulse::ON.by(player)).unwrap();
    board.advance(&network, 5.0).unwrap();
    let switch = network.node("door").unwrap();
    let opened = Event::Switched { switch, on: true, by: Some(player.into()) };
    assert_eq!([board.next_event(), board.next_event()], [Ok(Some(opened)), Ok(None)]);
}
