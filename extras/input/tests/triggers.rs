//! Triggers, blocks and buffers, driven by frames alone.

mod common;
use common::*;
use gameplay_input::Event::*;
use gameplay_input::{ActionState, Frame, Rules, Time, Trigger, WrongDefinition};

/// Each character is a tick: `#` is down, `!` is a tap within the tick. Answers with firings per tick.
fn firings(trigger: Trigger, script: &str) -> String {
    let rules = Rules::builder().trigger(Jump, trigger).build().unwrap();
    let mut state = ActionState::new(&rules);
    let tick = |mark| {
        let frame = match mark {
            '#' => [Jump].into(),
            '!' => Frame::default().with_press(Jump),
            _ => Frame::default(),
        };
        state.advance(&rules, TICK, frame, |_| false).unwrap();
        state.times_fired(Jump).to_string()
    };
    script.chars().map(tick).collect()
}

#[test]
fn each_trigger_fires_on_its_tick() {
    assert_eq!(firings(Trigger::Press, "##.!!#"), "100111");
    assert_eq!(firings(Trigger::Release, "##.!#!"), "001102");
    assert_eq!(firings(Trigger::hold(0.03), "##.#####."), "000001000");
    assert_eq!(firings(Trigger::tap(0.02), "##.###.!"), "00100001");
    assert_eq!(firings(Trigger::double_tap(0.02), "#.#.#..#.!!"), "00100000010");
    assert_eq!(firings(Trigger::repeat(0.03, 0.02), "#######.#"), "101010101");
}

#[test]
fn repeats_do_not_depend_on_the_tick_rate() {
    let rules = Rules::builder().trigger(Jump, Trigger::repeat(0.3, 0.01)).build().unwrap();
    for rate in [1, 30, 144] {
        let mut state = ActionState::new(&rules);
        let tick = |_| {
            state.advance(&rules, Time::from_hz(rate), [Jump], |_| false).unwrap();
            state.times_fired(Jump)
        };
        assert_eq!((0..rate).map(tick).sum::<u32>(), 72);
    }
}

#[test]
fn a_chord_needs_its_partner() {
    let rules = Rules::builder().chord(Dash, Crouch).chord(Throttle, Crouch).build().unwrap();
    let mut state = ActionState::new(&rules);
    let mut tick = |frame: Frame<Act>| {
        state.advance(&rules, TICK, frame.with_axis(Throttle, 1.0), |_| false).unwrap();
        (state.fired(Dash), state.axis(Dash), state.axis(Throttle))
    };
    assert_eq!(tick([Dash].into()), (false, 0.0, 0.0));
    assert_eq!(tick([Dash, Crouch].into()), (false, 0.0, 1.0));
    assert_eq!(tick([Crouch].into()), (false, 0.0, 1.0));
    assert_eq!(tick([Dash, Crouch].into()), (true, 1.0, 1.0));
    assert_eq!(tick([Dash].into()), (false, 1.0, 0.0));
}

#[test]
fn a_buffered_press_is_consumed_once_and_expires() {
    let rules = Rules::builder().buffer(Jump, 0.03).build().unwrap();
    for wait in 0..6 {
        let mut state = ActionState::new(&rules);
        state.advance(&rules, TICK, [Jump, Dash], |_| false).unwrap();
        (0..wait).for_each(|_| state.advance(&rules, TICK, [], |_| false).unwrap());
        assert_eq!((state.consume(Jump), state.consume(Dash)), (wait <= 3, wait == 0));
        assert!(!state.consume(Jump));
    }
}

#[test]
fn a_blocked_attempt_is_heard_once_and_does_nothing() {
    let rules = Rules::builder().buffer(Jump, 1.0).build().unwrap();
    let mut state = ActionState::new(&rules);
    let frame = Frame::from([Jump]).with_axis(Throttle, 0.25);
    state.advance(&rules, TICK, frame, |_| true).unwrap();
    assert_eq!(events(&mut state), [Blocked(Jump)]);
    assert!(state.was_blocked(Jump) && !state.is_down(Jump) && state.axis(Throttle) == 0.0);
    state.advance(&rules, TICK, frame, |_| false).unwrap();
    assert_eq!(events(&mut state), []);
    assert!(state.is_down(Jump) && !state.consume(Jump) && state.axis(Throttle) == 0.25);

    state.advance(&rules, TICK, frame.with_press(Jump), |_| false).unwrap();
    assert!(state.is_buffered(Jump));
    state.advance(&rules, TICK, frame, |_| true).unwrap();
    assert_eq!((events(&mut state), state.consume(Jump)), (vec![Released(Jump)], false));
}

#[test]
fn events_keep_their_order() {
    let rules = Rules::builder().build().unwrap();
    let mut state = ActionState::new(&rules);
    state.advance(&rules, TICK, [Jump, Dash], |_| false).unwrap();
    state.advance(&rules, TICK, Frame::default().with_press(Jump), |_| false).unwrap();
    let expected = [Released(Jump), Pressed(Jump), Fired(Jump), Released(Jump), Released(Dash)];
    assert_eq!(events(&mut state), expected);
}

#[test]
fn bad_and_foreign_rules_are_refused() {
    let error = Rules::builder().trigger(Dash, Trigger::repeat(1.0, f32::NAN)).build().unwrap_err();
    assert_eq!(error.to_string(), "action `Dash`: a trigger's times must be more than zero");
    assert!(Rules::builder().chord(Dash, Dash).build().is_err());
    let mut state = ActionState::new(&Rules::builder().build().unwrap());
    assert_eq!(state.advance(&busy_rules(), TICK, [Jump], |_| false), Err(WrongDefinition));
    assert!(!state.is_down(Jump));
}
