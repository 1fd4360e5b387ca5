//! What snapshots hold, and what damaged ones do.

use gameplay_timeline::{Ease, Player, Property, Time, Timeline, call, delay, sequence, tween};

const SIZE: Property<[f32; 2]> = Property::new("size");

fn pulse(event: &str) -> Timeline<String> {
    let grow = tween(SIZE, [0.0; 2], [1.0, 3.0], 1.0, Ease::BackOut);
    let shrink = tween(SIZE, [1.0, 3.0], [0.0; 2], 1.0, Ease::SineIn);
    sequence([grow, call(event.into()), delay(0.5), shrink]).build().unwrap()
}

/// Playbacks that are complete, running, waiting, cancelled and not yet started, with nothing taken.
fn busy_player() -> Player<u8, String> {
    let mut player = Player::new();
    for target in 0..8 {
        player.advance(0.4);
        let playback = player.play(&pulse(["ping", "pong"][usize::from(target % 2)]), target);
        if target == 3 {
            player.cancel(playback);
        }
    }
    player
}

fn play_out(mut player: Player<u8, String>) -> Vec<String> {
    let mut log = Vec::new();
    for _ in 0..30 {
        log.extend(player.changes().map(|change| format!("{change:?}")));
        while let Ok(Some(event)) = player.next_event() {
            log.push(format!("{event:?}"));
        }
        player.advance(Time::from_hz(10));
    }
    log
}

#[test]
fn a_restored_player_continues_alike() {
    let json = serde_json::to_string(&busy_player()).unwrap();
    let expected = play_out(busy_player());
    assert!(expected.len() > 50);
    assert_eq!(play_out(serde_json::from_str(&json).unwrap()), expected);
    assert_eq!(play_out(busy_player().clone()), expected);
}

#[test]
fn equal_timelines_are_written_once() {
    let json = serde_json::to_value(busy_player()).unwrap();
    assert_eq!(json["timelines"].as_array().unwrap().len(), 2);
}

#[test]
fn timers_that_differ_only_in_their_events_keep_them() {
    let mut player = Player::new();
    for id in 0..500u32 {
        player.play(&delay(1.0).then(call(id % 200)).build().unwrap(), id);
    }
    let bytes = postcard::to_allocvec(&player).unwrap();
    assert_eq!(postcard::from_bytes::<Player<u32, u32>>(&bytes).unwrap(), player);
}

#[test]
fn a_player_can_be_shared_with_another_thread() {
    let player = busy_player();
    let copy = std::thread::scope(|scope| scope.spawn(|| player.clone()).join().unwrap());
    assert_eq!(copy, player);
}

#[test]
fn a_damaged_snapshot_is_refused_or_plays_to_its_end() {
    let bytes = postcard::to_allocvec(&busy_player()).unwrap();
    let mut refused = 0;
    for position in 0..bytes.len() {
        for flip in [1, 2, 4, 0x40, 0x80] {
            let mut damaged = bytes.clone();
            damaged[position] ^= flip;
            let Ok(mut player) = postcard::from_bytes::<Player<u8, String>>(&damaged) else {
                refused += 1;
                continue;
            };
            player.play(&pulse("late"), 5);
            player.advance(0.3);
            player.advance(Time::MAX);
            player.changes().for_each(drop);
            player.advance(1.0);
            assert!(player.is_empty() && player.changes().next().is_none(), "byte {position}");
        }
    }
    assert!(refused > bytes.len());
}
