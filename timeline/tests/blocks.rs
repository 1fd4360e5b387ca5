//! Each block on its own.

mod common;

use common::*;
use gameplay_timeline::EventKind::{Begin, Call, Cancelled, Completed, End, Held};
use gameplay_timeline::{
    Block, Time, call, delay, hold, label, parallel, sequence, set, span, stagger,
};

fn samples<const N: usize>(block: Block<u8>, times: [f64; N]) -> [f32; N] {
    let timeline = block.build().unwrap();
    times.map(|time| timeline.sample(X, time).unwrap())
}

fn seconds(block: Block<u8>) -> Option<f64> {
    block.build().unwrap().duration().map(Time::as_secs_f64)
}

fn all_events(block: Block<u8>) -> Vec<gameplay_timeline::EventKind<u8>> {
    let mut player = playing(block);
    player.advance(99.0);
    events(&mut player)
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
fn fingerprints_follow_content() {
    let of = |block: Block<u8>| block.build().unwrap().fingerprint();
    let flat = of(sequence([delay(1.0), line(0.0, 1.0, 1.0), call(1)]));
    assert_eq!(flat, of(delay(1.0).then(line(0.0, 1.0, 1.0)).then(call(1))));
    assert_ne!(flat, of(sequence([delay(1.0), line(0.0, 1.0, 1.0), call(2)])));
    assert_ne!(flat, of(sequence([delay(1.0), line(0.0, 2.0, 1.0), call(1)])));
}

#[test]
fn blocks_last_as_long_as_they_say() {
    assert_eq!(seconds(sequence([])), Some(0.0));
    assert_eq!(seconds(parallel([delay(1.0), delay(3.0), delay(2.0)])), Some(3.0));
    assert_eq!(seconds(stagger(0.5, [delay(1.0), delay(1.0), delay(1.0)])), Some(2.0));
    assert_eq!(seconds(delay(2.0).at(1.5, delay(1.0))), Some(2.5));
    assert_eq!(seconds(delay(2.0).overlap(0.5, delay(1.0))), Some(2.5));
    assert_eq!(seconds(delay(1.0).overlap(5.0, delay(2.0))), Some(2.0));
    assert_eq!(seconds(delay(1.0).yoyo().repeat(3).speed(4.0)), Some(1.5));
    assert_eq!(seconds(delay(1.0).repeat(0)), Some(0.0));
    assert_eq!(seconds(parallel([delay(1.0).forever(), delay(1.0)])), None);
}

#[test]
fn a_label_names_a_position_and_places_a_block() {
    let intro = || sequence([delay(2.0), label("drop"), delay(4.0)]).speed(2.0);
    let timeline = delay::<u8>(1.0).then(intro()).build().unwrap();
    assert_eq!((timeline.label("drop"), timeline.label("dorp")), (Some(Time::from_secs(2)), None));
    assert_eq!(samples(intro().at_label("drop", line(0.0, 4.0, 1.0)), [1.25]), [1.0]);
    assert_eq!(intro().reversed().build().unwrap().label("drop"), Some(Time::from_secs(2)));
}

#[test]
fn sampling_gives_the_value_after_a_jump_and_keeps_the_last() {
    let block = sequence([line(0.0, 4.0, 1.0), delay(1.0), set(X, 9.0), delay(1.0)]);
    assert_eq!(samples(block.clone(), [0.0, 0.5, 1.5, 2.0, 99.0]), [0.0, 2.0, 4.0, 9.0, 9.0]);
    assert_eq!(block.build().unwrap().sample(Y, 1.0), None);
    assert_eq!(samples(line(0.0, 4.0, 1.0).repeat(2), [1.0, 2.0]), [0.0, 4.0]);
}

#[test]
fn a_retrace_shows_the_value_before_a_jump_and_ends_at_the_first_start() {
    let block = sequence([delay(1.0), line(2.0, 4.0, 1.0), line(10.0, 20.0, 1.0)]).reversed();
    assert_eq!(samples(block, [0.0, 0.5, 1.0, 2.5, 3.0]), [20.0, 15.0, 4.0, 2.0, 2.0]);
}

#[test]
fn of_two_tweens_that_start_together_the_later_written_wins() {
    let block = parallel([line(0.0, 4.0, 4.0), line(10.0, 20.0, 1.0)]);
    assert_eq!(samples(block, [0.5, 3.0]), [15.0, 20.0]);
}

#[test]
fn a_repeat_counts_as_one_tween() {
    let block = line(0.0, 4.0, 1.0).repeat(4).at(0.5, line(10.0, 20.0, 1.0));
    assert_eq!(samples(block, [0.25, 1.0, 2.5]), [1.0, 15.0, 20.0]);
}

#[test]
fn a_retrace_visits_children_last_to_first() {
    let block = sequence([call(1), span(2, delay(1.0)), call(3)]);
    let back = [Call(3), Begin(2), End(2), Call(1), Completed];
    assert_eq!(all_events(block.clone().reversed()), back);
    assert_eq!(
        all_events(block.yoyo()),
        [&[Call(1), Begin(2), End(2), Call(3)], &back[..]].concat()
    );
}

#[test]
fn laps_of_no_length_all_fire() {
    assert_eq!(
        all_events(call(1).repeat(2).then(call(2).repeat(0))),
        [Call(1), Call(1), Completed]
    );
}

#[test]
fn cancelling_ends_open_spans_from_the_inside_out() {
    let inner = sequence([span(2, delay(1.0)), span(3, delay(1.0)), span(4, delay(1.0))]);
    let (mut player, playback) = started(span(1, inner).forever());
    player.advance(1.5);
    assert_eq!(events(&mut player), [Begin(1), Begin(2), End(2), Begin(3)]);
    player.cancel(playback);
    assert_eq!(events(&mut player), [End(3), End(1), Cancelled]);
}

#[test]
fn a_hold_stops_the_whole_playback_until_it_is_resumed() {
    let (mut player, playback) = started(line(0.0, 8.0, 2.0).at(1.0, hold().then(call(1))));
    assert_eq!((step(&mut player, 5.0), events(&mut player)), (vec![4.0], vec![Held]));
    assert_eq!((step(&mut player, 5.0), events(&mut player)), (vec![], vec![]));
    assert!(player.is_held(playback) && !player.is_paused(playback));
    player.resume(playback);
    assert_eq!((step(&mut player, 0.5), events(&mut player)), (vec![6.0], vec![Call(1)]));
    assert!(!player.is_held(playback));
}

#[test]
fn a_hold_in_a_loop_holds_every_lap() {
    let (mut player, playback) = started(hold().then(call(1)).repeat(2));
    for expected in [&[Held][..], &[Call(1), Held], &[Call(1), Completed]] {
        player.advance(1.0);
        assert_eq!(events(&mut player), expected);
        player.resume(playback);
    }
}
