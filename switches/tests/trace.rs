//! Asking why a switch flipped.

use gameplay_switches::{Chain, Link, Network, Pulse, Switchboard, Time};

fn level() -> Network<&'static str> {
    let mut room = Network::builder();
    room.listener("alarm", "Seen").to([Link::to("lamps").after(2.0)]);
    room.add("lamps", Chain::every(1.0)).to(["left", "right"]);
    room.switch("left");
    room.switch("right").to([Link::to("door").inverted()]);
    room.switch("door").starts_on();
    room.group("all").to(["left", "right"]);
    room.build().unwrap()
}

fn alarmed(network: &Network<&'static str>, capacity: usize) -> Switchboard {
    let mut board = Switchboard::new(network);
    board.trace(capacity);
    board.signal(network, &"Seen", Pulse::ON.by(7)).unwrap();
    board.advance(network, 10.0).unwrap();
    board
}

/// The hops, as in `"0:alarm+ 2:lamps+"`, after dots if the start is forgotten.
fn why(board: &Switchboard, network: &Network<&'static str>, node: &str) -> Option<String> {
    let why = board.why(network, node).unwrap()?;
    let hops = why.hops.iter().map(|hop| {
        format!("{}:{}{}", hop.at.as_secs_f64(), hop.node, if hop.on { '+' } else { '-' })
    });
    Some(format!(
        "{}{}",
        if why.complete { "" } else { "... " },
        hops.collect::<Vec<_>>().join(" ")
    ))
}

#[test]
fn it_leads_back_through_timers_and_delays_to_the_game() {
    let network = level();
    let board = alarmed(&network, 100);
    assert_eq!(why(&board, &network, "left").unwrap(), "0:alarm+ 2:lamps+ 2:left+");
    assert_eq!(
        why(&board, &network, "door").unwrap(),
        "0:alarm+ 2:lamps+ 3:lamps+ 3:right+ 3:door-"
    );
    assert_eq!(why(&board.clone(), &network, "door"), why(&board, &network, "door"));
}

#[test]
fn it_tells_of_the_last_real_change() {
    let network = level();
    let mut board = alarmed(&network, 100);
    let first = why(&board, &network, "left");
    board.send(&network, "all", true).unwrap();
    assert_eq!(why(&board, &network, "left"), first);
    board.send(&network, "all", false).unwrap();
    assert_eq!(why(&board, &network, "left").unwrap(), "10:all- 10:left-");
}

#[test]
fn a_reset_is_a_reason_too() {
    let network = level();
    let mut board = alarmed(&network, 100);
    board.reset(&network, "").unwrap();
    assert_eq!(why(&board, &network, "left").unwrap(), "10:left-");
}

#[test]
fn a_short_trace_forgets_the_start_and_says_so() {
    let network = level();
    let whole = why(&alarmed(&network, 100), &network, "door").unwrap();
    assert_eq!(why(&alarmed(&network, 0), &network, "door"), None);
    assert!(why(&alarmed(&network, 2), &network, "door").unwrap().starts_with("... "));
    for capacity in 1..10 {
        let told = why(&alarmed(&network, capacity), &network, "door").unwrap();
        assert!(told == whole || whole.ends_with(told.strip_prefix("...").unwrap()), "{told}");
    }
}

#[test]
fn a_trace_begun_while_a_timer_waits_blames_nothing_else() {
    let network = level();
    let mut board = Switchboard::new(&network);
    board.trace(100);
    board.signal(&network, &"Seen", true).unwrap();
    board.trace(0);
    board.trace(100);
    board.send(&network, "door", false).unwrap();
    board.advance(&network, Time::from_secs(2)).unwrap();
    assert_eq!(why(&board, &network, "left").unwrap(), "... 2:lamps+ 2:left+");
}

#[test]
fn tracing_changes_neither_play_nor_snapshots() {
    let network = level();
    let boards = [0, 100].map(|capacity| {
        let mut board = alarmed(&network, capacity);
        board.send(&network, "all", false).unwrap();
        board.signal(&network, &"Seen", false).unwrap();
        (postcard::to_allocvec(&board).unwrap(), board)
    });
    assert_eq!(boards[0], boards[1]);
}
