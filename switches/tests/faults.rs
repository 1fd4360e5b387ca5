//! Bad wiring, bad calls and the limits.

mod common;

use common::read;
use gameplay_switches::{Chain, Error, Event, Fault, Link, Network, Switchboard, Time};

#[test]
fn building_reports_every_fault() {
    let mut level = <Network>::builder();
    level.switch("door");
    level.switch("door");
    level.group("all").starts_on().to([Link::to("dor"), Link::to("fuse").port("stpo")]);
    level.chain("fuse", Chain::every(f32::NAN));
    level.group("ping").to(["pong"]);
    level.group("pong").to(["ping"]);
    level.chain("dice", Chain::every(1.0).shuffled(0)).to(["door", "dice"]);
    let error = level.build().unwrap_err();
    assert_eq!(
        error.to_string(),
        "`door` is declared more than once; rename one of them\n\
         `all`: only a switch can start on\n\
         `all` links to `dor`, which does not exist; did you mean `door`?\n\
         `all` links to port `stpo` of `fuse`, which has no such port; did you mean `stop`?\n\
         `fuse`: a chain needs an interval above zero; a group flips its targets at once\n\
         `ping` -> `pong` -> `ping` is a loop with no delay; delay or remove a link\n\
         `dice` -> `dice` is a loop with no delay; delay or remove a link"
    );
    let nodes = error.faults().iter().map(Fault::node);
    assert!(nodes.eq(["door", "all", "all", "all", "fuse", "ping", "dice"]));
}

#[test]
fn a_refused_call_changes_nothing() {
    let build = |switch| {
        let mut level = <Network>::builder();
        level.switch(switch);
        level.group("all");
        level.build().unwrap()
    };
    let (network, other) = (build("door"), build("gate"));
    let gate = other.node("gate").unwrap();
    let mut board = Switchboard::new(&network);
    let message = board.send(&network, "dor", true).unwrap_err().to_string();
    assert_eq!(message, "there is no node named `dor`; did you mean `door`?");
    assert!(matches!(board.send(&network, ("door", "stop"), true), Err(Error::UnknownPort { .. })));
    assert!(matches!(board.is_on(&network, "all"), Err(Error::NeitherOnNorOff { .. })));
    for refused in [
        board.send(&network, gate, true),
        board.send(&other, gate, true),
        board.signal(&other, "any", true),
        board.advance(&other, 1.0),
    ] {
        assert!(matches!(refused, Err(Error::WrongDefinition(_))));
    }
    assert_eq!(network.name(gate), None);
    assert_eq!(board, Switchboard::new(&build("door")));
}

#[test]
fn a_line_of_100_000_nodes_works() {
    let mut level = <Network>::builder();
    for i in 0..100_000 {
        level.group(i.to_string()).to([(i + 1).to_string()]);
    }
    level.switch("100000");
    let network = level.build().unwrap();
    let mut board = Switchboard::new(&network);
    board.send(&network, "0", true).unwrap();
    assert_eq!(read(&mut board, &network), "100000+");
}

#[test]
fn pulses_that_double_at_each_node_are_stopped_and_named() {
    let mut level = <Network>::builder();
    for i in 0..60 {
        level.group(i.to_string()).to([(i + 1).to_string(), (i + 1).to_string()]);
    }
    level.switch("60");
    let network = level.build().unwrap();
    let mut board = Switchboard::new(&network);
    let Err(Error::Runaway { nodes }) = board.send(&network, "0", true) else { panic!() };
    assert!(nodes.contains(&"59".into()), "{nodes:?}");
    board.send(&network, "60", false).unwrap();
    assert_eq!(read(&mut board, &network), "60+ 60-");
}

#[test]
fn pulses_that_double_over_time_are_stopped_and_other_timers_survive() {
    let mut level = <Network>::builder();
    level.group("hydra").to(vec![Link::to("hydra").after(1.0); 128]);
    level.group("fuse").to([Link::to("bomb").after(50.0)]);
    level.switch("bomb");
    let network = level.build().unwrap();
    let mut board = Switchboard::new(&network);
    board.send(&network, "hydra", true).unwrap();
    board.send(&network, "fuse", true).unwrap();
    assert_eq!(board.advance(&network, 10.0), Err(Error::Runaway { nodes: vec!["hydra".into()] }));
    board.advance(&network, 100.0).unwrap();
    assert_eq!(read(&mut board, &network), "bomb+");
}

#[test]
fn an_endless_span_stops_early_and_loses_nothing() {
    let mut level = <Network>::builder();
    level.switch("blink").to([Link::to("blink").inverted().after(1.0)]);
    let network = level.build().unwrap();
    let mut board = Switchboard::new(&network);
    board.send(&network, "blink", true).unwrap();
    let Err(Error::SpanTooLong { left }) = board.advance(&network, Time::MAX) else { panic!() };
    assert_eq!(left, Time::MAX - board.now());
    board.advance(&network, 1.0).unwrap();
    let blinks = std::iter::from_fn(|| board.next_event().unwrap()).count() as u64;
    assert_eq!(Time::from_secs(blinks - 1), board.now());
}

#[test]
fn handlers_that_feed_the_network_forever_are_stopped() {
    let mut level = <Network>::builder();
    level.switch("lamp");
    let network = level.build().unwrap();
    let mut board = Switchboard::new(&network);
    board.send(&network, "lamp", true).unwrap();
    let error = loop {
        match board.next_event() {
            Ok(Some(Event::Switched { switch, on, .. })) => {
                board.send(&network, switch, !on).unwrap();
            }
            other => break other.unwrap_err(),
        }
    };
    assert_eq!(error.involved(), ["the switch at index 0"]);
}
