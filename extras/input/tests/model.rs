//! Random play against a naive model, snapshots, and allocation.

mod common;
use common::*;
use gameplay_input::{Action, ActionState, Event, Frame, Rules, Time};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn frame() -> impl Strategy<Value = Frame<Act>> {
    (vec(0..6usize, 0..6), vec(0..6usize, 0..2), -1.0..1.0f32).prop_map(|(down, presses, tilt)| {
        let frame: Frame<Act> = down.into_iter().map(|index| Act::ALL[index].0).collect();
        let frame = frame.with_axis2(Move, [tilt, 0.25]);
        presses.into_iter().fold(frame, |frame, index| frame.with_press(Act::ALL[index].0))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::with_cases(128)
    })]

    /// In the model, a key belongs to the action that it went down for, until a context takes it away.
    #[test]
    fn presses_and_releases_match_a_model(steps in vec((0..5u8, 0..2usize, any::<bool>()), 0..200)) {
        let rules = Rules::builder().build().unwrap();
        let (mut pad, mut state) = (controller(), ActionState::new(&rules));
        let (mut down, mut owner, mut above) = ([false; 2], [None; 2], [false; 2]);
        let (mut expected, mut pressed, mut released) = ([0; 6], [0; 6], [0; 6]);
        let target = |key, above: [bool; 2]| match (key, above) {
            (0, [_, true]) => None,
            (0, [true, _]) | (1, [_, true]) => Some(Confirm),
            _ => Some(Jump),
        };
        let settle = [(0, 0, false), (0, 1, false)].into_iter().chain([(4, 0, false); 100]);
        for (step, which, on) in steps.into_iter().chain(settle) {
            if step < 3 {
                pad.key([' ', 'z'][which], on);
                if on != std::mem::replace(&mut down[which], on) {
                    let action = target(which, above).filter(|_| on);
                    if let Some(action) = action && !owner.contains(&Some(action)) {
                        expected[action.index()] += 1;
                    }
                    owner[which] = action;
                }
            } else if step == 3 {
                pad.set_context(["talk", "menu"][which], on).unwrap();
                above[which] = on;
                owner = [0, 1].map(|key| owner[key].filter(|&it| Some(it) == target(key, above)));
            } else {
                state.advance(&rules, TICK, pad.next_frame(), |_| false).unwrap();
                for event in events(&mut state) {
                    match event {
                        Event::Pressed(action) => pressed[action.index()] += 1,
                        Event::Released(action) => released[action.index()] += 1,
                        _ => {}
                    }
                }
                for action in [Jump, Confirm] {
                    if pressed[action.index()] == expected[action.index()] {
                        prop_assert_eq!(state.is_down(action), owner.contains(&Some(action)));
                    }
                }
            }
        }
        prop_assert_eq!((pressed, released), (expected, expected));
    }

    #[test]
    fn restored_state_continues_alike(ticks in vec((frame(), 0..12usize), 1..30)) {
        let rules = busy_rules();
        let mut state = ActionState::new(&rules);
        let mut copy = state.clone();
        for (frame, blocked) in ticks {
            copy.clone_from(&state);
            let binary = postcard::to_allocvec(&(&state, frame)).unwrap();
            let text = serde_json::to_string(&(&state, frame)).unwrap();
            let play = |state: &mut ActionState<Act>, frame: Frame<Act>| {
                let unread = events(state);
                state.advance(&rules, TICK, frame, |action| action.index() == blocked).unwrap();
                (unread, state.next_event(), blocked > 8 && state.consume(Jump), state.clone())
            };
            let expected = play(&mut state, frame);
            prop_assert_eq!(&play(&mut copy, frame), &expected);
            for (mut state, frame) in
                [postcard::from_bytes(&binary).unwrap(), serde_json::from_str(&text).unwrap()]
            {
                prop_assert_eq!(&play(&mut state, frame), &expected);
            }
        }
    }
}

#[test]
fn damaged_snapshots_are_refused_or_harmless() {
    let rules = busy_rules();
    let mut state = ActionState::new(&rules);
    state.advance(&rules, TICK, [Jump, Dash, Crouch, Confirm], |_| false).unwrap();
    let bytes = postcard::to_allocvec(&state).unwrap();
    let mut played = 0;
    for (place, byte) in (0..bytes.len()).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
        let mut bytes = bytes.clone();
        bytes[place] = byte;
        if let Ok(mut state) = postcard::from_bytes::<ActionState<Act>>(&bytes) {
            assert!(events(&mut state).len() <= 5 * Act::ALL.len());
            played += usize::from(state.advance(&rules, Time::MAX, [Confirm], |_| false).is_ok());
        }
    }
    assert!(played > 0 && played < bytes.len() * 256);
    assert!(serde_json::from_str::<Frame<Act>>("[64,0,0,0,0,0]").is_err());
    assert!(serde_json::from_str::<Frame<Act>>("[1,0,0,0]").is_err());
}

#[test]
fn frames_are_compact() {
    let size = |frame: Frame<Act>| postcard::to_allocvec(&frame).unwrap().len();
    assert_eq!((size([Jump].into()), size(Frame::default().with_axis(Throttle, 1.0))), (6, 7));
    assert_eq!(size_of::<Frame<Act>>(), 56);
}

#[test]
fn steady_play_allocates_nothing() {
    let rules = busy_rules();
    let (mut pad, mut state) = (controller(), ActionState::new(&rules));
    let mut copy = state.clone();
    let mut play = || {
        for round in 0..8 {
            " wx".chars().for_each(|key| pad.key(key, round % 2 == 0));
            pad.set_context("menu", round > 4).unwrap();
            pad.motion('X', 3.0);
            state.advance(&rules, TICK, pad.next_frame(), |action| action == Dash).unwrap();
            while state.next_event().is_some() {}
            copy.clone_from(&state);
        }
    };
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}
