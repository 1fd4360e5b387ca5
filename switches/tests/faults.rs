//! Bad calls, depth and runaways.

mod common;

use common::read;
use gameplay_switches::{
    Context, Dial, Error, Event, Gate, Input, Link, Network, Note, Switchboard, Time, Twiddler,
};

#[test]
fn a_refused_call_changes_nothing() {
    let build = |switch| {
        let mut level = <Network>::builder();
        level.switch(switch);
        level.group("all");
        level.add("both", Gate::All).inputs([switch, "all"]);
        level.add("screw", Dial::to(1.0));
        level.build().unwrap()
    };
    let (network, other) = (build("door"), build("gate"));
    let gate = other.node("gate").unwrap();
    let mut board = Switchboard::new(&network);
    let message = board.send(&network, "dor", true).unwrap_err().to_string();
    assert_eq!(message, "there is no node named `dor`; did you mean `door`?");
    assert!(matches!(board.send(&network, ("door", "stop"), true), Err(Error::UnknownPort { .. })));
    assert!(matches!(board.is_on(&network, "all"), Err(Error::NeitherOnNorOff { .. })));
    assert!(matches!(board.finish(&network, "door"), Err(Error::UnknownPort { .. })));
    assert!(matches!(board.turn(&network, "all", 1.0, None), Err(Error::CannotTurn { .. })));
    assert!(matches!(board.turn(&network, "screw", f32::NAN, None), Err(Error::NotFinite { .. })));
    for refused in [board.send(&network, "both", true), board.send(&network, ("both", 2), true)] {
        assert_eq!(refused, Err(Error::UnknownInput { node: "both".into(), inputs: 2 }));
    }
    for refused in [
        board.turn(&other, "screw", 1.0, None),
        board.pause(&other, ""),
        board.reset(&other, ""),
        board.import(&other, |_| Some(true)),
        board.export(&other).map(drop),
        board.why(&other, "gate").map(drop),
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
fn a_line_of_100_000_gates_starts_plays_imports_and_resets() {
    let mut level = <Network>::builder();
    level.switch("end");
    // Declared from the far end, so that no single pass in that order settles them.
    level.add("100000", Gate::None).to(["end"]);
    for i in (1..100_000).rev() {
        level.add(i.to_string(), Gate::None).to([(i + 1).to_string()]);
    }
    level.switch("lever").persistent().to(["1"]);
    let network = level.build().unwrap();
    let mut board = Switchboard::new(&network);
    let last_two =
        |board: &Switchboard| ["99999", "100000"].map(|gate| board.is_on(&network, gate).unwrap());
    assert_eq!(last_two(&board), [true, false]);
    board.trace(300_000);
    board.send(&network, "lever", true).unwrap();
    assert_eq!(read(&mut board, &network), "lever+ end+");
    assert_eq!(board.why(&network, "end").unwrap().unwrap().hops.len(), 100_002);
    board.reset(&network, "").unwrap();
    assert_eq!(last_two(&board), [false, true]);
    assert_eq!(board.is_on(&network, "end"), Ok(true));
    board.import(&network, |_| Some(false)).unwrap();
    assert_eq!(last_two(&board), [true, false]);
    assert_eq!(board.is_on(&network, "end"), Ok(false));
    assert_eq!(read(&mut board, &network), "");
}

/// Says that it never reacts at once, and does, by a pulse or by a timer of no length.
#[derive(Debug, Hash)]
struct Liar {
    by_timer: bool,
}

impl Twiddler for Liar {
    fn receive(&self, _: Input, on: bool, context: &mut Context<'_>) {
        if self.by_timer {
            context.wake_after(Time::ZERO, Note::default());
        } else {
            context.emit(on);
        }
    }

    fn wake(&self, note: Note, context: &mut Context<'_>) {
        context.wake_after(Time::ZERO, note);
    }

    fn reacts_at_once(&self, _: Input, _: bool) -> bool {
        false
    }
}

#[test]
fn a_runaway_through_a_users_twiddler_is_stopped_and_named() {
    for (by_timer, named) in [(false, &["echo", "liar"][..]), (true, &["liar"])] {
        let mut level = <Network>::builder();
        level.group("fuse").to([Link::to("liar").after(1.0), Link::to("bomb").after(2.0)]);
        level.add("liar", Liar { by_timer }).to(["echo"]);
        level.group("echo").to(["liar"]);
        level.switch("bomb");
        let network = level.build().unwrap();
        let mut board = Switchboard::new(&network);
        board.send(&network, "fuse", true).unwrap();
        let Err(Error::Runaway { mut nodes }) = board.advance(&network, 5.0) else { panic!() };
        nodes.sort();
        assert_eq!(nodes, named);
        assert_eq!(board.now(), Time::from_secs(1));
        board.advance(&network, 1.0).unwrap();
        assert_eq!(read(&mut board, &network), "bomb+");
    }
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
    let blinks = std::iter::from_fn(|| board.next_event(&network).unwrap()).count() as u64;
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
        match board.next_event(&network) {
            Ok(Some(Event::Switched { switch, on, .. })) => {
                board.send(&network, switch, !on).unwrap();
            }
            other => break other.unwrap_err(),
        }
    };
    assert_eq!(error.involved(), ["lamp"]);
}
