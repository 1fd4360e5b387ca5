//! The player's other costs, with no peer.

use std::hint::black_box;

use criterion::Criterion;
use gameplay_benches::Workload;
use gameplay_timeline::{
    Block, CubicBezier, Ease, EventKind, Path, PathKind, Player, Property, Tweenable, delay,
    follow_2d, tween,
};
use glam::{Quat, Vec2};

use crate::outcome::FRAME;
use crate::tweens::{FRAMES, Pace, X, plans, playing};

/// Times a frame of 1,000 tweens of differing lengths, written to a slice.
fn running<V: Tweenable + Copy>(
    criterion: &mut Criterion,
    name: &str,
    property: Property<V>,
    block: impl Fn(f32) -> Block,
) {
    let mut player = Player::new();
    for target in 0..1_000_u16 {
        player.play(&block(2.0 + f32::from(target) / 250.0).build().unwrap(), target);
    }
    player.advance(0.0);
    Workload::new(criterion, name, 1_000).time_frames(
        "ours",
        FRAMES,
        || (player.clone(), vec![None; 1_000]),
        |(player, values)| {
            player.advance(FRAME);
            for (target, value) in player.changes_of(property) {
                values[usize::from(target)] = Some(value);
            }
        },
        |(player, values)| assert!(!player.is_empty() && values.iter().all(Option::is_some)),
    );
}

pub(crate) fn shapes(criterion: &mut Criterion) {
    let (rotation, turned) = (Property::<Quat>::new("rotation"), Quat::from_rotation_y(2.0));
    running(criterion, "timeline/shape-quaternion", rotation, |seconds| {
        tween(rotation, Quat::IDENTITY, turned, seconds, Ease::QuadOut)
    });

    let css_ease = CubicBezier::new(0.25, 0.1, 0.25, 1.0).unwrap();
    running(criterion, "timeline/shape-cubic-bezier", X, |seconds| {
        tween(X, 0.0, 100.0, seconds, css_ease)
    });

    let position = Property::<Vec2>::new("position");
    let zigzag = (0..8_u8).map(|n| [f32::from(n) * 10.0, f32::from(n % 2) * 10.0]);
    let path = Path::open(PathKind::CatmullRom, zigzag).unwrap();
    running(criterion, "timeline/shape-path", position, |seconds| {
        follow_2d(position, &path, seconds, Ease::Linear)
    });
}

/// Counts a whole frame as one item, since its cost should not depend on the playbacks.
pub(crate) fn waiting(criterion: &mut Criterion) {
    // No run is long enough to reach the tween.
    let late = delay(1e9).then(tween(X, 0.0, 1.0, 1.0, Ease::Linear)).build().unwrap();
    let mut player: Player<u32> = Player::new();
    for target in 0..100_000 {
        player.play(&late, target);
    }
    Workload::new(criterion, "timeline/waiting-100k", 1).time("ours", || {
        player.advance(black_box(FRAME));
        assert!(player.changes_of(X).next().is_none() && player.next_event().unwrap().is_none());
    });
}

/// Each playback is played, runs for a frame, and completes on the next.
pub(crate) fn churn(criterion: &mut Criterion, name: &str, count: u32) {
    let blink = tween(X, 0.0, 1.0, 2.0 * FRAME, Ease::QuadOut).build().unwrap();
    let mut player: Player<u32> = Player::new();
    let mut values = vec![0.0; count as usize];
    Workload::new(criterion, name, count as usize).time("ours", || {
        for target in 0..count {
            player.play(&blink, target);
        }
        let mut completed = 0;
        while !player.is_empty() {
            player.advance(FRAME);
            for (target, value) in player.changes_of(X) {
                values[target as usize] = value;
            }
            while let Some(event) = player.next_event().unwrap() {
                completed += u32::from(event.kind == EventKind::Completed);
            }
        }
        black_box(&values);
        assert_eq!(completed, count);
    });
}

/// Overwrites an earlier snapshot of the same game, as rollback does.
pub(crate) fn snapshot(criterion: &mut Criterion, name: &str, count: usize) {
    let mut player = playing(&plans(count, &Pace::ALL));
    let mut snapshot = player.clone();
    player.advance(FRAME);
    snapshot.clone_from(&player);
    assert!(snapshot == player);
    Workload::new(criterion, name, count)
        .time("ours", || black_box(&mut snapshot).clone_from(black_box(&player)));
}
