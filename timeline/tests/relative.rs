//! Where tweens start from, ends that each playback gives, and putting properties back.

mod common;

use common::*;
use gameplay_timeline::EventKind::Cancelled;
use gameplay_timeline::{Ease, Play, Property, Restore, Value, delay, sequence, tween};

#[test]
fn a_tween_reads_the_world_when_it_starts() {
    let (mut player, mut x) =
        (playing(sequence([line_to(4.0, 1.0), delay(1.0), line_by(8.0, 1.0)])), 2.0);
    assert_eq!(step_world(&mut player, &mut x, 0.5), 3.0);
    assert_eq!(step_world(&mut player, &mut x, 1.0), 4.0);
    x = 100.0;
    assert_eq!(step_world(&mut player, &mut x, 1.0), 104.0);
}

#[test]
fn a_value_yet_to_be_taken_comes_before_the_world() {
    let mut player = playing(sequence([line_to(4.0, 1.0), delay(1.0), line_by(8.0, 1.0)]));
    assert_eq!(step_world(&mut player, &mut 2.0, 2.5), 8.0);
}

#[test]
fn a_given_value_comes_before_the_world() {
    let (mut player, play) = (Stage::new(), Play::new().with(X, 10.0));
    player.play_with(&line_to(20.0, 1.0).build().unwrap(), 0, &play);
    assert_eq!(step_world(&mut player, &mut 0.0, 0.5), 15.0);
}

#[test]
fn a_tween_takes_over_from_one_in_flight() {
    let mut player = playing(line(0.0, 8.0, 2.0));
    start(&mut player, delay(1.0).then(line_to(0.0, 1.0)));
    assert_eq!(step(&mut player, 1.25), [3.0]);
}

#[test]
fn with_no_reader_a_tween_goes_on_from_the_last() {
    let mut player = playing(sequence([line(0.0, 4.0, 1.0), delay(1.0), line_by(8.0, 1.0)]));
    assert_eq!([step(&mut player, 1.5), step(&mut player, 1.0)], [[4.0], [8.0]]);
}

#[test]
fn a_target_that_is_gone_cancels_its_playback() {
    let mut player = playing(line_to(4.0, 1.0));
    player.advance_reading(0.5, |_, _| None);
    assert_eq!((taken(&mut player), events(&mut player)), (vec![], vec![Cancelled]));
}

#[test]
fn laps_go_on_from_each_other_and_ask_once() {
    let (mut player, playback) = started(line_by(10.0, 1.0).repeat(3));
    let mut asked = Vec::new();
    let mut step = |player: &mut Stage, seconds| {
        player.advance_reading(seconds, |target, name| {
            asked.push((target, name.to_owned()));
            Some(Value::new(1.0f32))
        });
        taken(player)
    };
    assert_eq!(step(&mut player, 2.5), [26.0]);
    player.seek(playback, 0.5);
    assert_eq!(taken(&mut player), [6.0]);
    assert_eq!(step(&mut player, 9.0), [31.0]);
    assert_eq!(asked, [(0, "x".to_owned())]);
}

#[test]
fn laps_go_on_from_each_other_when_a_tween_to_is_cut_short() {
    // Each lap goes half way to zero, and then on by 8: from 80 to 48, 32, 24 and 20.
    let lap = line_to(0.0, 2.0).overlap(1.0, line_by(8.0, 1.0));
    let (timeline, play) = (lap.repeat(4).build().unwrap(), Play::new().with(X, 80.0));
    let ends = [2.0, 4.0, 6.0, 8.0].map(|time| timeline.sample_with(X, time, &play).unwrap());
    assert_eq!(ends, [48.0, 32.0, 24.0, 20.0]);
}

#[test]
fn laps_go_on_from_a_retrace_that_does_not_come_home() {
    let twice_reversed = line_to(4.0, 2.0).reversed().reversed();
    let cut_short = line_to(0.0, 1.0).yoyo().overlap(1.0, line_by(8.0, 1.0));
    for (lap, end) in [(twice_reversed, 4.0), (cut_short, 8.0)] {
        let timeline = lap.repeat(3).build().unwrap();
        assert_eq!(timeline.sample_with(X, 6.0, &Play::new().with(X, 80.0)), Some(end));
        assert_eq!(timeline.sample_with(X, 4.0, &Play::new().with(X, 80.0)), Some(end));
    }
}

#[test]
fn playing_backwards_returns_to_where_the_property_was() {
    let ((mut player, playback), mut x) = (started(line_to(4.0, 1.0).then(line_by(8.0, 1.0))), 2.0);
    assert_eq!(step_world(&mut player, &mut x, 1.5), 8.0);
    player.reverse(playback);
    assert_eq!([1.0, 9.0].map(|time| step_world(&mut player, &mut x, time)), [3.0, 2.0]);
}

#[test]
fn one_timeline_plays_to_different_ends() {
    const GOAL: Property<f32> = Property::new("goal");
    let timeline = tween(X, 0.0, GOAL, 1.0, Ease::Linear).build().unwrap();
    let mut player = Stage::new();
    for (target, goal) in [(0, 4.0), (1, -8.0)] {
        let play = Play::new().with(GOAL, goal);
        player.play_with(&timeline, target, &play);
        assert_eq!(timeline.sample_with(X, 0.5, &play), Some(goal / 2.0));
    }
    assert_eq!(timeline.sample(X, 0.5), None);
    player.advance(0.25);
    let mut changes: Vec<_> = player.changes_of(X).collect();
    changes.sort_by_key(|change| change.0);
    assert_eq!(changes, [(0, 1.0), (1, -2.0)]);
}

#[test]
fn a_property_is_kept_or_restored_as_configured() {
    use Restore::{Always, OnCancel, OnComplete};
    for (when, ends) in [(OnCancel, [3.0, 20.0]), (OnComplete, [15.0, 3.0]), (Always, [3.0, 3.0])] {
        let outcomes = [true, false].map(|cancel| {
            let ((mut player, playback), mut x) =
                (started(line(10.0, 20.0, 1.0).restoring(X, when)), 3.0);
            assert_eq!(step_world(&mut player, &mut x, 0.5), 15.0);
            if cancel {
                player.cancel(playback);
            }
            step_world(&mut player, &mut x, 1.0)
        });
        assert_eq!(outcomes, ends, "{when:?}");
    }
}

#[test]
fn with_no_reader_restoring_goes_back_to_the_first_start() {
    let block = line(10.0, 20.0, 1.0).then(line(5.0, 6.0, 1.0)).restoring(X, Restore::Always);
    assert_eq!(step(&mut playing(block), 9.0), [10.0]);
}

#[test]
fn overlapping_restoring_playbacks_put_back_the_first_original() {
    let flash = |seconds| line_to(11.0, seconds).restoring(X, Restore::Always);
    for second_lasts in [0.25, 0.5, 2.0] {
        let (mut player, mut x) = (playing(flash(1.0)), 3.0);
        assert_eq!(step_world(&mut player, &mut x, 0.5), 7.0);
        start(&mut player, flash(second_lasts));
        while !player.is_empty() {
            step_world(&mut player, &mut x, 0.125);
        }
        assert_eq!(x, 3.0, "the second lasts {second_lasts} s");
    }
}

#[test]
fn restarting_does_not_lose_the_original() {
    let ((mut player, playback), mut x) =
        (started(line_by(8.0, 1.0).restoring(X, Restore::Always)), 3.0);
    step_world(&mut player, &mut x, 0.5);
    player.restart(playback);
    assert_eq!([0.25, 1.0].map(|time| step_world(&mut player, &mut x, time)), [5.0, 3.0]);
}

#[test]
fn a_property_that_another_is_moving_is_not_restored() {
    let (mut player, mut x) = (playing(line(0.0, 1.0, 1.0).restoring(X, Restore::Always)), 3.0);
    step_world(&mut player, &mut x, 0.5);
    start(&mut player, line(10.0, 20.0, 1.0));
    assert_eq!([0.5, 1.0].map(|time| step_world(&mut player, &mut x, time)), [15.0, 20.0]);
}
