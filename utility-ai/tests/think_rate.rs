//! When a brain scores its actions.

mod common;

use std::cell::Cell;

use common::{Call, FIRST, Rig, SECOND, builder, ms, wish};
use gameplay_utility_ai::Status::{Failed, Finished, Running};
use gameplay_utility_ai::{Brain, Moment, Performs, Run, Senses, Status, Time};

#[derive(Default)]
struct Thoughts(Cell<usize>);

impl Senses<u8, u8> for Thoughts {
    fn read(&self, _: &u8, _: &Moment<u8>) -> f32 {
        self.0.set(self.0.get() + 1);
        1.0
    }
}

impl Performs<u8> for Thoughts {
    fn tick(&mut self, _: Run<u8>, _: Time) -> Status {
        Running
    }
}

/// Runs 600 agents that think at 10 Hz for a second at 60 Hz.
#[track_caller]
fn assert_even_spread(seeds: impl IntoIterator<Item = u64>, slack: usize) {
    let behaviour = builder([wish(0)]).build().unwrap();
    let mut frames = [0; 60];
    for seed in seeds {
        let (mut brain, mut total) = (Brain::started(&behaviour, seed), 0);
        brain.think_every(Time::from_hz(10));
        for frame in &mut frames {
            let mut thoughts = Thoughts::default();
            brain.advance(&behaviour, Time::from_hz(60), &mut thoughts).unwrap();
            *frame += thoughts.0.get();
            total += thoughts.0.get();
        }
        assert_eq!(total, 10);
    }
    assert!(frames.iter().all(|count| count.abs_diff(100) <= slack), "{frames:?}");
}

/// It runs action 0, and its next thought is far off.
fn dozing() -> Rig {
    let mut rig = Rig::running(wish(0));
    rig.brain.think_every(3600.0);
    rig
}

#[test]
fn a_numbered_crowd_spreads_evenly_over_frames() {
    assert_even_spread(0..600, 3);
}

#[test]
fn a_crowd_seeded_by_entity_bits_spreads_evenly_over_frames() {
    let mut world = hecs::World::new();
    let mut crowd: Vec<_> = (0..600).map(|_| world.spawn(())).collect();
    assert_even_spread(crowd.iter().map(|entity| entity.to_bits().get()), 3);

    for every in [2, 3, 5] {
        for entity in crowd.iter_mut().step_by(every) {
            world.despawn(*entity).unwrap();
            *entity = world.spawn(());
        }
    }
    assert_even_spread(crowd.iter().map(|entity| entity.to_bits().get()), 10);

    let among_props = (0..2400).map(|_| world.spawn(()).to_bits().get());
    assert_even_spread(among_props.collect::<Vec<_>>().into_iter().step_by(4), 10);
}

#[test]
fn between_thoughts_the_action_ticks_and_nothing_is_read() {
    let mut rig = dozing();
    assert_eq!(rig.step(10, &[0.0, 1.0], Running), [Call::Tick(FIRST, ms(10))]);
    assert_eq!(rig.reads(), []);
    rig.brain.think_every(Time::ZERO);
    assert_eq!(rig.after(0, &[0.0, 1.0], Running), Some(SECOND));
}

#[test]
fn an_action_that_ends_is_followed_at_once() {
    for status in [Finished, Failed] {
        assert_eq!(dozing().after(10, &[0.0, 1.0], status), Some(SECOND));
    }
}

#[test]
fn think_now_brings_one_thought_and_outlasts_a_pause() {
    let mut rig = dozing();
    rig.brain.think_now();
    rig.brain.pause();
    assert_eq!(rig.after(10, &[0.0, 1.0], Running), Some(FIRST));
    rig.brain.resume();
    assert_eq!(rig.after(10, &[0.0, 1.0], Running), Some(SECOND));
    assert_eq!(rig.after(10, &[1.0, 0.0], Running), Some(SECOND));
}

#[test]
fn think_now_outlasts_a_change_of_rate() {
    for mut rig in [dozing(), Rig::running(wish(0))] {
        rig.brain.think_now();
        rig.brain.think_every(1800.0);
        assert_eq!(rig.after(10, &[0.0, 1.0], Running), Some(SECOND));
    }
}

#[test]
fn extra_thoughts_and_a_rate_set_each_frame_leave_the_beat_alone() {
    let thinking_frames = |meddle: fn(&mut Brain<u8, u8>, u32)| {
        let mut rig = Rig::running(wish(0));
        rig.brain.think_every(0.1);
        let thinks = |&frame: &u32| {
            meddle(&mut rig.brain, frame);
            rig.step(10, &[1.0, 0.5], Running);
            !rig.reads().is_empty()
        };
        (0..50).filter(thinks).collect::<Vec<_>>()
    };
    let beats = thinking_frames(|_, _| {});
    assert_eq!(beats.len(), 5);
    assert_eq!(thinking_frames(|brain, _| brain.think_every(0.1)), beats);
    let hurried = thinking_frames(|brain, frame| _ = (frame == 0).then(|| brain.think_now()));
    assert_eq!((hurried[0], &hurried[1..]), (0, &beats[..]));
}
