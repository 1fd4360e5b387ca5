//! Restoring, damaged snapshots and allocation.

mod common;

use common::read;
use gameplay_switches::{Chain, Event, Link, Network, Retrigger, Sequence, Switchboard};
use serde_json::json;

fn orchard() -> Network {
    let mut level = Network::builder();
    level.listener("enter", "Enter".into()).to(["a", "b", "rows", "fuse"]);
    level.group("fuse").to([Link::to("bomb").after(5.0).times(1)]);
    level.sequence("rows", Sequence::PingPong).to(["fruit", "fruit", "c"]);
    let fruit = Chain::every(0.75).shuffled(3).retrigger(Retrigger::Overlap);
    level.chain("fruit", fruit).to(["c", "d", "e", "f"]);
    for name in ["a", "b", "c", "d", "e", "f", "bomb"] {
        level.switch(name);
    }
    level.build().unwrap()
}

/// Two seconds in, with timers pending and the events partly read.
fn in_play(network: &Network) -> Switchboard {
    let mut board = Switchboard::new(network);
    board.signal(network, "Enter", true).unwrap();
    board.advance(network, 2.0).unwrap();
    board.next_event().unwrap();
    board
}

#[test]
fn every_kind_of_copy_continues_alike() {
    let network = orchard();
    let board = in_play(&network);
    let mut reused = Switchboard::new(&network);
    reused.clone_from(&board);
    let binary = postcard::from_bytes(&postcard::to_allocvec(&board).unwrap()).unwrap();
    let text = serde_json::from_str(&serde_json::to_string(&board).unwrap()).unwrap();
    let endings = [board.clone(), reused, binary, text, board].map(|mut board| {
        let seconds = [false, true, false, true, false].map(|on| {
            board.signal(&network, "Enter", on).unwrap();
            board.advance(&network, 1.0).unwrap();
            read(&mut board, &network)
        });
        assert!(seconds[0].starts_with("b+"));
        let bombs = seconds.each_ref().map(|events| events.contains("bomb"));
        assert_eq!(bombs, [false, false, true, false, false]);
        (seconds, postcard::to_allocvec(&board).unwrap())
    });
    assert!(endings.iter().all(|ending| *ending == endings[0]));
}

#[test]
fn broken_structure_is_refused() {
    let network = orchard();
    let damaged = |path, value| {
        let mut snapshot = serde_json::to_value(in_play(&network)).unwrap();
        *snapshot.pointer_mut(path).unwrap() = value;
        serde_json::from_value::<Switchboard>(snapshot)
    };
    assert!(damaged("/bits", json!([])).is_err());
    assert!(damaged("/agenda/now", json!(60)).is_err());
    assert!(damaged("/agenda/lanes/0/paused_at", json!(2.1)).is_err());
    assert!(damaged("/outbox/reading/word", json!(u32::MAX)).is_err());
    assert!(damaged("/outbox/waiting/waiting/0/mask", json!(0)).is_err());
    for path in ["/cells", "/agenda/lanes"] {
        assert!(damaged(path, json!([])).unwrap().advance(&network, 1.0).is_err());
    }
}

#[test]
fn a_snapshot_with_any_bit_flipped_is_refused_or_plays() {
    let network = orchard();
    let bytes = postcard::to_allocvec(&in_play(&network)).unwrap();
    let mut played = 0;
    for bit in 0..bytes.len() * 8 {
        let mut bytes = bytes.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let Ok(mut board) = postcard::from_bytes::<Switchboard>(&bytes) else { continue };
        if board.signal(&network, "Enter", false).and(board.advance(&network, 9.0)).is_ok() {
            while let Ok(Some(Event::Switched { switch, .. })) = board.next_event() {
                assert!(network.name(switch).is_some());
            }
            played += 1;
        }
    }
    assert!((1..bytes.len() * 8).contains(&played));
}

#[test]
fn steady_play_and_snapshots_allocate_nothing() {
    let network = orchard();
    let (mut board, mut snapshot) = (Switchboard::new(&network), Switchboard::new(&network));
    let mut play = || {
        for frame in 0..64 {
            board.signal(&network, "Enter", frame % 2 == 0).unwrap();
            board.send(&network, ("fruit", Chain::PAUSE), frame % 8 == 0).unwrap();
            board.advance(&network, 0.5).unwrap();
            snapshot.clone_from(&board);
            while board.next_event().unwrap().is_some() {}
        }
    };
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}
