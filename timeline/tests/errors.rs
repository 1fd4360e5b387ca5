//! What is refused, and where the limits lie.

mod common;

use common::*;
use gameplay_timeline::EventKind::{Cancelled, Completed};
use gameplay_timeline::{
    Block, BuildError, Ease, Play, PlayError, Property, Restore, Time, Value, call, delay, label,
    sequence, span, tween,
};

const YEAR: f64 = 365.0 * 86_400.0;

fn refusal(block: Block<u8>) -> BuildError {
    block.build().map(drop).unwrap_err()
}

/// The one error among the events, which must tell of a cancel.
fn failure(player: &mut Stage) -> PlayError {
    let (mut kinds, mut errors) = (Vec::new(), Vec::new());
    while let Some(outcome) = player.next_event().transpose() {
        match outcome {
            Ok(event) => kinds.push(event.kind),
            Err(error) => errors.push(error),
        }
    }
    assert_eq!((kinds, errors.len(), taken(player)), (vec![Cancelled], 1, vec![]));
    assert!(player.is_empty());
    errors.remove(0)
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
fn values_that_are_not_finite_or_of_mixed_types_are_refused_by_name() {
    for (from, to) in [(f32::NAN, 0.0), (0.0, f32::INFINITY), (f32::MIN, f32::MAX)] {
        let error = refusal(delay(2.0).then(line(from, to, 1.0)));
        assert!(matches!(error, BuildError::NotFinite { property, .. } if property == "x"));
    }
    let pair = tween(Property::<[f32; 2]>::new("x"), [0.0; 2], [1.0; 2], 1.0, Ease::Linear);
    let error = BuildError::MixedTypes { property: "x".into() };
    assert_eq!(refusal(line(0.0, 1.0, 1.0).then(pair)), error);
}

#[test]
fn endless_blocks_need_a_length_and_have_nothing_after_them() {
    assert_eq!(refusal(call(1).forever()), BuildError::EmptyLoop);
    assert_eq!(refusal(delay(1.0).speed(1e30).forever()), BuildError::EmptyLoop);
    assert_eq!(refusal(delay(1.0).forever().then(call(1))), BuildError::AfterEndless);
    assert_eq!(refusal(delay(1.0).forever().yoyo()), BuildError::AfterEndless);
    assert_eq!(refusal(delay(1.0).forever().reversed()), BuildError::AfterEndless);
}

#[test]
fn bad_speeds_are_refused() {
    for factor in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(refusal(delay(1.0).speed(factor)), BuildError::BadSpeed { .. }));
    }
    let (mut player, playback) = started(line(0.0, 4.0, 1.0));
    for speed in [-1.0, 1000.5, f64::NAN, f64::INFINITY] {
        assert!(player.set_speed(playback, speed).is_err(), "{speed}");
    }
    assert_eq!(step(&mut player, 0.25), [1.0]);
}

#[test]
fn mistakes_in_names_are_refused_by_name() {
    let error = refusal(label("drop").at_label("dorp", call(1)));
    assert!(matches!(error, BuildError::UnknownLabel { .. }) && error.to_string().contains("dorp"));
    let error = refusal(label("drop").then(label("drop")));
    assert!(
        matches!(error, BuildError::DuplicateLabel { .. }) && error.to_string().contains("drop")
    );
    let error =
        refusal(line(0.0, 1.0, 1.0).restoring(Property::<f32>::new("hue"), Restore::Always));
    assert!(
        matches!(error, BuildError::NothingToRestore { .. }) && error.to_string().contains("hue")
    );
}

#[test]
fn a_timeline_lasts_at_most_a_hundred_years() {
    assert_eq!(step(&mut playing(line(0.0, 4.0, 99.0 * YEAR)), 49.5 * YEAR), [2.0]);
    let huge = delay(1.0).repeat(u32::MAX).repeat(u32::MAX).repeat(u32::MAX);
    for block in
        [delay(101.0 * YEAR), line(0.0, 1.0, f64::INFINITY), delay(60.0 * YEAR).yoyo(), huge]
    {
        assert!(matches!(refusal(block), BuildError::TooLong { .. }));
    }
}

#[test]
fn laps_nest_sixteen_deep() {
    let nested = |depth| (0..depth).fold(line(0.0, 4.0, 1.0), |block, _| block.yoyo());
    assert_eq!(step(&mut playing(nested(16)), 1001.25), [3.0]);
    assert_eq!(refusal(nested(17)), BuildError::TooDeep);
}

#[test]
fn other_blocks_nest_to_any_depth() {
    let block = (0..20_000).fold(line(0.0, 4.0, 1.0), |block, _| span(1, block));
    let (mut player, playback) = started(block);
    assert_eq!(step(&mut player, 0.5), [2.0]);
    player.cancel(playback);
    assert_eq!(events(&mut player).len(), 40_001);
}

#[test]
fn a_timeline_has_at_most_a_million_blocks() {
    let delays = |count| sequence((0..count).map(|_| delay::<u8>(1.0)));
    assert_eq!(delays(400_000).build().unwrap().duration(), Some(Time::from_secs(400_000)));
    assert_eq!(refusal(delays(1_000_001)), BuildError::TooBig);
}

#[test]
fn a_tween_with_nowhere_to_start_or_end_names_its_property() {
    let to_goal = tween(X, 0.0, Y, 1.0, Ease::Linear);
    for (block, name) in [(line_to(1.0, 1.0), "x"), (to_goal, "y")] {
        let (mut player, handle) = started(block);
        player.advance(0.5);
        let error = failure(&mut player);
        assert!(
            matches!(&error, PlayError::NoValue { playback, property } if *playback == handle && property == name),
            "{error}"
        );
    }
}

#[test]
fn a_bad_value_from_the_game_names_its_property() {
    for value in [Value::new(f32::NAN), Value::new([1.0f32; 2])] {
        let mut player = playing(line_to(1.0, 1.0));
        player.advance_reading(0.5, |_, _| Some(value));
        assert!(
            matches!(failure(&mut player), PlayError::BadValue { property, .. } if property == "x")
        );
    }
    let (mut player, play) = (Stage::new(), Play::new().with(X, f32::INFINITY));
    player.play_with(&line_to(1.0, 1.0).build().unwrap(), 0, &play);
    player.advance(0.5);
    assert!(
        matches!(failure(&mut player), PlayError::BadValue { property, .. } if property == "x")
    );
}
