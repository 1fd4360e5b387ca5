//! Trigger volumes and streaming, at a usual size and ten times that.

use criterion::{Criterion, criterion_group, criterion_main};
use gameplay_benches::Workload;
use gameplay_rooms::{StreamEvent, StreamRole, Streamer, TriggerShape, Triggers};
use glam::Vec2;

const FRAMES: u64 = 60;

/// Places about ten units apart, however many there are.
fn scatter(count: usize, among: usize, seed: u64) -> Vec<Vec2> {
    let (mut rng, side) = (fastrand::Rng::with_seed(seed), (among as f32).sqrt() * 10.0);
    (0..count).map(|_| Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * side).collect()
}

fn level(volumes: usize, outliers: usize) -> Triggers<usize> {
    let mut triggers = Triggers::new();
    for (key, place) in scatter(volumes, volumes, 1).into_iter().enumerate() {
        let shape = match key % 2 {
            0 if key < outliers => TriggerShape::circle(place, 1e30),
            1 if key < outliers => TriggerShape::circle(place * 1e30, 2.0),
            0 => TriggerShape::circle(place, 2.0),
            _ => TriggerShape::rect(place, [4.0, 4.0]),
        };
        triggers.add_volume(key, shape).unwrap();
    }
    triggers
}

fn walk(criterion: &mut Criterion, name: &str, volumes: usize, movers: usize, outliers: usize) {
    let (mut triggers, places) = (level(volumes, outliers), scatter(movers, volumes, 2));
    for (key, &place) in places.iter().enumerate() {
        triggers.add_actor(key, TriggerShape::circle(place, 0.5)).unwrap();
    }
    while triggers.next_event().unwrap().is_some() {}
    Workload::new(criterion, &format!("triggers/{name}"), movers).time_frames(
        "ours",
        FRAMES,
        || (triggers.clone(), places.clone(), 0),
        |(triggers, places, events)| {
            for (key, place) in places.iter_mut().enumerate() {
                *place += Vec2::new(0.1, 0.05);
                triggers.move_actor(key, *place).unwrap();
            }
            *events += std::iter::from_fn(|| triggers.next_event().unwrap()).count();
        },
        |state| state.2,
    );
}

fn stream(criterion: &mut Criterion, name: &str, regions: usize) {
    let mut streamer = Streamer::new(StreamRole::Client);
    for (key, place) in scatter(regions, regions, 3).into_iter().enumerate() {
        streamer.add_region(key, TriggerShape::circle(place, 20.0)).unwrap();
    }
    streamer.add_pawn(0, TriggerShape::point(Vec2::ZERO)).unwrap();
    streamer.advance(0.0);
    Workload::new(criterion, &format!("triggers/{name}"), 1).time_frames(
        "ours",
        FRAMES * 10,
        || (streamer.clone(), 0.0),
        |(streamer, x)| {
            *x += 0.2;
            streamer.move_pawn(0, [*x, 0.0]).unwrap();
            streamer.advance(1.0 / 60.0);
            while let Some(event) = streamer.next_event().unwrap() {
                match event {
                    StreamEvent::Load(key) | StreamEvent::FinishLoad(key) => streamer.loaded(key),
                    StreamEvent::Unload(key) | StreamEvent::FinishUnload(key) => {
                        streamer.unloaded(key)
                    }
                }
                .unwrap();
            }
        },
        |(streamer, _)| streamer.missing().count(),
    );
}

fn all(criterion: &mut Criterion) {
    walk(criterion, "walk", 1_000, 100, 0);
    walk(criterion, "walk-10x", 10_000, 1_000, 0);
    walk(criterion, "walk-10x-volumes", 10_000, 100, 0);
    walk(criterion, "walk-outliers", 1_000, 100, 8);
    for (suffix, count) in [("", 1_000), ("-10x", 10_000), ("-100x", 100_000)] {
        Workload::new(criterion, &format!("triggers/build{suffix}"), count)
            .time("ours", || level(count, 0).volumes().count());
        stream(criterion, &format!("stream{suffix}"), count);
    }
}

criterion_group! { name = benches; config = gameplay_benches::criterion(); targets = all }
criterion_main!(benches);
