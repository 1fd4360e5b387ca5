//! Waves: timing, pausing, refusals and being cleared.

mod common;

use common::shots;
use gameplay_actor_pool::{Spawner, Time};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

fn due(wave: &mut Spawner<u32>, step: impl Into<Time>) -> Vec<u32> {
    let mut numbers = Vec::new();
    wave.advance(step, |number| {
        numbers.push(number);
        Some(number)
    });
    numbers
}

#[test]
fn actors_come_at_the_interval_and_a_pause_stops_the_clock() {
    let mut wave = Spawner::new(4, 1.0);
    assert_eq!(due(&mut wave, 0.5), [0]);
    wave.pause();
    assert!(due(&mut wave, 9.0).is_empty() && wave.is_paused());
    wave.resume();
    assert!(due(&mut wave, 0.25).is_empty());
    assert_eq!(due(&mut wave, 0.25), [1]);
    assert_eq!(due(&mut wave, 9.0), [2, 3]);
}

#[test]
fn a_pool_that_is_empty_between_spawns_is_not_cleared_and_the_end_is_told_once() {
    let (mut pool, mut wave) = (shots(1), Spawner::new(2, 3.0));
    let cleared = [(); 5].map(|()| {
        pool.recall_all();
        wave.advance(1.0, |_| pool.acquire(|_| {}).ok());
        wave.take_cleared(|shot| pool.contains(shot))
    });
    assert_eq!(cleared, [false, false, false, true, false]);
}

#[test]
fn a_refused_spawn_is_tried_again_and_no_burst_follows() {
    let mut wave = Spawner::new(3, 1.0);
    wave.advance(60.0, |_| None);
    assert!(wave.left() == 3 && !wave.take_cleared(|_| false));
    assert_eq!(due(&mut wave, 0.5), [0]);
}

#[test]
fn an_impossible_spawner_is_refused() {
    let mut wave = Spawner::new(3, 1.0);
    due(&mut wave, 0.0);
    let damages = [("spawned", json!(4)), ("reported", json!(true)), ("out", json!([0, 1]))];
    let accepted = damages.map(|(field, value)| {
        let mut snapshot = serde_json::to_value(&wave).unwrap();
        snapshot[field] = value;
        serde_json::from_value::<Spawner<u32>>(snapshot).is_ok()
    });
    assert_eq!(accepted, [false; 3]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_spawner_agrees_with_a_clock_and_a_list(
        count in 0..8u32,
        interval in 0..4u64,
        frames in prop::collection::vec((0..5u64, 0..6u8, 0..8u32), 1..80),
    ) {
        let mut wave = Spawner::new(count, Time::from_secs(interval));
        let (mut now, mut next_at, mut spawned, mut told) = (0, 0, 0, false);
        let mut live = Vec::new();
        for (step, chance, returning) in frames {
            let (paused, refused) = (chance == 0, chance == 1);
            if paused { wave.pause() } else { wave.resume() }
            now += if paused { 0 } else { step };
            if refused {
                wave.advance(Time::from_secs(step), |_| None);
                next_at = next_at.max(now);
            } else {
                let first = spawned;
                while !paused && spawned < count && next_at <= now {
                    (spawned, next_at) = (spawned + 1, next_at + interval);
                }
                prop_assert_eq!(due(&mut wave, Time::from_secs(step)), Vec::from_iter(first..spawned));
                live.extend(first..spawned);
            }
            live.retain(|&number| number != returning);
            let cleared = spawned == count && live.is_empty();
            prop_assert_eq!(wave.take_cleared(|number| live.contains(&number)), cleared && !told);
            prop_assert_eq!(wave.left(), count - spawned);
            told = cleared;
            prop_assert_eq!(&postcard::from_bytes::<Spawner<u32>>(&postcard::to_allocvec(&wave)?)?, &wave);
        }
    }
}
