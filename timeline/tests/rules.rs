//! The documented rules, one by one.

use gameplay_timeline::EventKind::{Call, Completed};
use gameplay_timeline::{
    Block, BuildError, Ease, EventKind, Player, Property, Time, Timeline, call, delay, parallel,
    sequence, tween,
};
use glam::Vec3;

const X: Property<f32> = Property::new("x");

fn line(from: f32, to: f32, seconds: f64) -> Block<u8> {
    tween(X, from, to, seconds, Ease::Linear)
}

fn playing(block: Block<u8>) -> Player<u32, u8> {
    let mut player = Player::new();
    player.play(&block.build().unwrap(), 0);
    player
}

fn step(player: &mut Player<u32, u8>, seconds: f64) -> Vec<f32> {
    player.advance(seconds);
    player.changes_of(X).map(|(_, value)| value).collect()
}

fn events(player: &mut Player<u32, u8>) -> Vec<EventKind<u8>> {
    std::iter::from_fn(|| player.next_event().unwrap()).map(|event| event.kind).collect()
}

#[test]
fn leftover_time_carries_into_the_next_leg() {
    let mut player = playing(line(0.0, 10.0, 1.0).then(line(10.0, 20.0, 1.0)));
    assert_eq!(step(&mut player, 1.25), [12.5]);
}

#[test]
fn the_last_value_is_exact_and_waits_to_be_taken_once() {
    let mut player = playing(line(1e8, 0.1, 1.0));
    player.advance(1.0);
    assert_eq!(step(&mut player, 1.0), [0.1]);
    assert_eq!(step(&mut player, 1.0), []);
}

#[test]
fn a_step_of_no_time_changes_nothing() {
    let mut player = playing(line(0.0, 4.0, 1.0));
    assert_eq!(step(&mut player, 0.5), [2.0]);
    for seconds in [0.0, -1.0, f64::NAN] {
        assert_eq!(step(&mut player, seconds), []);
    }
}

#[test]
fn a_tween_of_no_length_waits_for_its_time() {
    let mut player = playing(delay(1.0).then(line(0.0, 5.0, 0.0)));
    assert_eq!((step(&mut player, 0.5), events(&mut player)), (vec![], vec![]));
    assert_eq!((step(&mut player, 0.5), events(&mut player)), (vec![5.0], vec![Completed]));
}

#[test]
fn a_call_at_time_zero_fires_once() {
    let mut player = playing(call(7).then(delay(1.0)));
    player.advance(0.0);
    player.advance(0.5);
    assert_eq!(events(&mut player), [Call(7)]);
}

#[test]
fn the_newer_playback_keeps_a_property() {
    let mut player = playing(line(0.0, 8.0, 2.0).then(line(8.0, 0.0, 1.0)));
    player.advance(0.5);
    player.play(&line(2.0, 0.0, 0.5).build().unwrap(), 0);
    assert_eq!(step(&mut player, 0.25), [1.0]);
    assert_eq!(step(&mut player, 0.25), [0.0]);
    assert_eq!(step(&mut player, 0.5), []);
    assert_eq!(step(&mut player, 1.0), [4.0]);
}

#[test]
fn an_overtaken_tween_does_not_end_the_one_that_took_over() {
    for (seconds, expected) in [(1.0, [vec![20.0], vec![]]), (2.0, [vec![15.0], vec![20.0]])] {
        let takeover = delay(1.0).then(line(10.0, 20.0, seconds));
        let mut player = playing(parallel([line(0.0, 1.0, 2.0), takeover]));
        assert_eq!([step(&mut player, 2.0), step(&mut player, 1.0)], expected);
    }
}

#[test]
fn a_stale_handle_cannot_cancel_a_newer_playback() {
    let (timeline, mut player) = (line(0.0, 4.0, 1.0).build().unwrap(), Player::new());
    let old = player.play(&timeline, 0);
    player.advance(1.0);
    let new = player.play(&timeline, 0);
    assert!(!player.cancel(old) && !player.contains(old) && player.contains(new));
    assert_eq!(step(&mut player, 0.25), [1.0]);
    assert_eq!((player.position(old), player.position(new)), (None, Some(0.25.into())));
}

#[test]
fn handlers_that_replay_without_end_are_reported() {
    let (timeline, mut player) = (call(0).build().unwrap(), playing(delay(0.0)));
    let outcome = loop {
        player.advance(0.0);
        match player.next_event() {
            Ok(Some(event)) if event.kind == Completed => _ = player.play(&timeline, 0),
            Ok(Some(_)) => {}
            outcome => break outcome,
        }
    };
    assert!(outcome.is_err());
}

#[test]
fn huge_steps_do_not_use_up_the_clock() {
    let mut player = Player::new();
    for _ in 0..3 {
        player.advance(f32::INFINITY);
        player.play(&line(0.0, 4.0, 1.0).then(call(2)).build().unwrap(), 0);
        player.play(&call(1).build().unwrap(), 0);
        assert_eq!(step(&mut player, 0.25), [1.0]);
        player.advance(Time::MAX);
        assert_eq!(events(&mut player), [Call(1), Completed, Call(2), Completed]);
    }
}

#[test]
fn one_timeline_drives_properties_of_several_types() {
    const PLACE: Property<Vec3> = Property::new("place");
    const POSE: Property<[f32; 7]> = Property::new("pose");
    let mut player = playing(parallel([
        tween(PLACE, Vec3::ZERO, Vec3::new(2.0, 4.0, 6.0), 1.0, Ease::Linear),
        tween(POSE, [0.0; 7], [4.0; 7], 1.0, Ease::QuadIn),
    ]));
    player.advance(0.5);
    let changes: Vec<_> =
        player.changes().map(|(_, name, value)| (name, value.get(), value.get())).collect();
    let place = Vec3::new(1.0, 2.0, 3.0);
    assert_eq!(changes, [("place", Some(place), None), ("pose", None, Some([1.0; 7]))]);
}

#[test]
fn full_columns_agree_with_sampling_bit_for_bit() {
    let timeline = |id: usize| -> Timeline {
        let ease = if id < 600 { Ease::ElasticOut } else { Ease::ALL[id % Ease::ALL.len()] };
        tween(X, -3.3, id as f32, 1.0 + id as f64 / 97.0, ease).build().unwrap()
    };
    let timelines: Vec<_> = (0..2000).map(timeline).collect();
    let mut player = Player::new();
    for (id, timeline) in timelines.iter().enumerate() {
        player.play(timeline, id);
    }
    for frame in 1..=7 {
        player.advance(Time::from_hz(7));
        let mut seen = 0;
        for (id, value) in player.changes_of(X) {
            let sampled = timelines[id].sample(X, Time::from_hz(7) * frame).unwrap();
            assert_eq!(value.to_bits(), sampled.to_bits());
            seen += 1;
        }
        assert_eq!(seen, timelines.len());
    }
}

#[test]
fn bad_blocks_are_refused_by_name() {
    for (from, to) in [(f32::NAN, 0.0), (0.0, f32::INFINITY), (f32::MIN, f32::MAX)] {
        let error = BuildError::NotFinite { property: "x".into(), start: Time::from_secs(2) };
        assert_eq!(delay(2.0).then(line(from, to, 1.0)).build(), Err(error));
    }
    let pair = tween(Property::new("x"), [0.0; 2], [1.0; 2], 1.0, Ease::Linear);
    let error = BuildError::MixedTypes { property: "x".into() };
    assert_eq!(line(0.0, 1.0, 1.0).then(pair).build(), Err(error));
    let error = BuildError::TooLong { duration: Time::MAX };
    assert_eq!(line(0.0, 1.0, f64::INFINITY).build(), Err(error));
}

#[test]
fn fingerprints_follow_content_and_not_nesting() {
    let of = |block: Block<u8>| block.build().unwrap().fingerprint();
    let flat = of(sequence([delay(1.0), line(0.0, 1.0, 1.0), call(1)]));
    assert_eq!(flat, of(delay(1.0).then(line(0.0, 1.0, 1.0).then(call(1)))));
    assert_ne!(flat, of(sequence([delay(1.0), line(0.0, 1.0, 1.0), call(2)])));
    assert_ne!(flat, of(sequence([delay(1.0), line(0.0, 2.0, 1.0), call(1)])));
}

#[test]
fn a_warm_player_allocates_nothing() {
    let timelines: Vec<_> = (1..8)
        .map(|n| sequence([delay(0.1), line(0.0, 1.0, f64::from(n) / 10.0), call(n)]))
        .map(|block| block.build().unwrap())
        .collect();
    let long = line(0.0, 1.0, 9000.0).build().unwrap();
    let (mut player, mut copy) = (Player::new(), Player::new());
    for target in 0..70 {
        player.play(&timelines[target % 7], target);
    }
    let mut run = |frames| {
        let mut changes = 0;
        for _ in 0..frames {
            let brief = player.play(&long, 99);
            player.advance(Time::from_hz(10));
            changes += player.changes_of(X).count();
            player.cancel(brief);
            while let Some(event) = player.next_event().unwrap() {
                if event.kind == Completed {
                    player.play(&timelines[event.target % 7], event.target);
                }
            }
            copy.clone_from(&player);
        }
        assert!(changes > frames * 50);
    };
    run(1000);
    assert_eq!(allocation_counter::measure(|| run(2000)).count_total, 0);
}
