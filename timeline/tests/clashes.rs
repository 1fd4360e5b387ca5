//! Two playbacks that want one property.

mod common;

use common::*;
use gameplay_timeline::EventKind::{Call, Completed};
use gameplay_timeline::{Ease, Play, Playback, call, delay, parallel, tween};

/// Each winner and loser.
fn clashes(player: &mut Stage) -> Vec<(Playback, Playback)> {
    let clashes =
        player.clashes().inspect(|clash| assert_eq!((clash.target, clash.property), (0, "x")));
    clashes.map(|clash| (clash.winner, clash.loser)).collect()
}

#[test]
fn the_newer_playback_keeps_a_property() {
    let mut player = playing(line(0.0, 8.0, 2.0).then(line(8.0, 0.0, 1.0)));
    player.advance(0.5);
    player.play(&line(2.0, 0.0, 0.5).build().unwrap(), 0);
    assert_eq!(step(&mut player, 0.25), [1.0]);
    assert_eq!(step(&mut player, 0.25), [0.0]);
    assert_eq!(step(&mut player, 0.5), NOTHING);
    assert_eq!(step(&mut player, 1.0), [4.0]);
}

#[test]
fn a_clash_names_both_playbacks_once() {
    let (mut player, old) = started(line(0.0, 4.0, 4.0));
    player.advance(1.0);
    let new = start(&mut player, line(10.0, 20.0, 1.0));
    assert_eq!(step(&mut player, 0.5), [15.0]);
    assert_eq!(clashes(&mut player), [(new, old)]);
    player.advance(0.25);
    assert_eq!(clashes(&mut player), []);
}

#[test]
fn an_older_playback_cannot_take_what_a_newer_one_is_moving() {
    let (mut player, old) = started(delay(1.0).then(line(0.0, 4.0, 4.0)));
    let new = start(&mut player, line(10.0, 20.0, 2.0));
    assert_eq!(
        [1.5, 1.0, 9.0].map(|time| step(&mut player, time)),
        [vec![17.5], vec![20.0], vec![]]
    );
    assert_eq!(clashes(&mut player), [(new, old)]);
}

#[test]
fn priority_beats_age() {
    let mut player = Stage::new();
    let high = player.play_with(&line(0.0, 4.0, 4.0).build().unwrap(), 0, &Play::new().priority(1));
    player.advance(1.0);
    let new = start(&mut player, line(10.0, 20.0, 1.0));
    assert_eq!([step(&mut player, 0.5), step(&mut player, 0.5)], [[1.5], [2.0]]);
    assert_eq!(clashes(&mut player), [(high, new)]);
}

#[test]
fn the_loser_keeps_its_other_properties_and_its_events() {
    let both = parallel([line(0.0, 4.0, 1.0), tween(Y, 0.0, 4.0, 1.0, Ease::Linear)]);
    let mut player = playing(both.then(call(1)));
    start(&mut player, line(10.0, 20.0, 2.0));
    assert_eq!(step(&mut player, 1.0), [15.0]);
    assert!(player.changes_of(Y).eq([(0, 4.0)]));
    assert_eq!(events(&mut player), [Call(1), Completed]);
}

#[test]
fn cancelling_the_loser_leaves_the_winner_moving() {
    let (mut player, old) = started(line(0.0, 4.0, 4.0));
    start(&mut player, line(10.0, 20.0, 2.0));
    player.advance(0.5);
    player.cancel(old);
    assert_eq!(step(&mut player, 0.5), [15.0]);
}

#[test]
fn other_targets_and_other_times_do_not_clash() {
    let mut player = playing(delay(1.0).then(line(4.0, 8.0, 1.0)));
    start(&mut player, line(0.0, 4.0, 1.0));
    player.play(&line(0.0, 2.0, 2.0).build().unwrap(), 1);
    player.advance(1.5);
    let mut changes: Vec<_> = player.changes_of(X).collect();
    changes.sort_by_key(|change| change.0);
    assert_eq!((changes, clashes(&mut player)), (vec![(0, 6.0), (1, 1.5)], vec![]));
}
