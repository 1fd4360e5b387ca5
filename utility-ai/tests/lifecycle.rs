//! The order of a tick, and the rules for changing action.

mod common;

use std::cell::RefCell;

use common::{Call, events, step, stop, wish};
use gameplay_utility_ai::Status::{Failed, Finished, Running};
use gameplay_utility_ai::{
    Action, Behaviour, Brain, Exit, Moment, Performs, Phase, Run, Senses, Status, Time,
};

fn ms(millis: u64) -> Time {
    Time::from_millis(millis)
}

/// A brain that has just entered `first`, whose rival is action 1.
fn running(first: Action<u8, u8>) -> (Brain<u8>, Behaviour<u8, u8>) {
    let behaviour = Behaviour::builder().action(first).action(wish(1)).build().unwrap();
    let mut brain = Brain::started(&behaviour);
    assert_eq!(step(&mut brain, &behaviour, 10, &[1.0, 0.5], Running), [Call::Enter(0)]);
    (brain, behaviour)
}

#[test]
fn the_clock_moves_then_the_action_ticks_then_inputs_are_read() {
    struct Witness(RefCell<Vec<String>>);
    impl Senses<u8, u8> for Witness {
        fn read(&self, input: &u8, moment: &Moment<u8>) -> f32 {
            let current = moment.current.map(|run| (run.action, run.age));
            self.0.borrow_mut().push(format!("read {input} at {} in {current:?}", moment.now));
            1.0
        }
    }
    impl Performs<u8> for Witness {
        fn tick(&mut self, run: Run<u8>, dt: Time) -> Status {
            self.0.borrow_mut().push(format!("tick at {} by {dt}", run.now));
            Running
        }
    }

    let (mut brain, behaviour) = running(wish(0));
    let mut witness = Witness(RefCell::default());
    brain.advance(&behaviour, 0.25, &mut witness).unwrap();
    let expected = [
        "tick at 0.26 s by 0.25 s",
        "read 0 at 0.26 s in Some((0, 0.25 s))",
        "read 1 at 0.26 s in Some((0, 0.25 s))",
    ];
    assert_eq!(witness.0.into_inner(), expected);
}

#[test]
fn a_finished_action_runs_afresh_but_without_momentum() {
    let (mut brain, behaviour) = running(wish(0));
    for next in [0, 1] {
        let calls = step(&mut brain, &behaviour, 10, &[0.5, 0.49 + 0.02 * next as f32], Finished);
        let ended = Call::Exit(0, ms(10), Exit::Finished);
        assert_eq!(calls, [Call::Tick(0, ms(10)), ended, Call::Enter(next)]);
    }
}

#[test]
fn a_failed_favourite_rests_for_half_a_second() {
    let (mut brain, behaviour) = running(wish(0));
    for (millis, status, action) in [(10, Failed, 1), (499, Running, 1), (1, Running, 0)] {
        step(&mut brain, &behaviour, millis, &[1.0, 0.5], status);
        assert_eq!(brain.current().unwrap().action, action);
    }
    let (failed, outscored) = (Some(Exit::Failed), Some(Exit::Outscored));
    assert_eq!(events(&mut brain), [(0, None), (0, failed), (1, None), (1, outscored), (0, None)]);
}

#[test]
fn when_all_scores_are_zero_there_is_no_action() {
    let (mut brain, behaviour) = running(wish(0));
    let calls = step(&mut brain, &behaviour, 10, &[0.0, f32::NAN], Running);
    assert_eq!(calls, [Call::Tick(0, ms(10)), Call::Exit(0, ms(10), Exit::Outscored)]);
    assert_eq!(step(&mut brain, &behaviour, 10, &[0.0, 0.0], Running), []);
    assert_eq!((brain.current(), brain.phase()), (None, Phase::Running));
}

#[test]
fn scores_that_wobble_by_two_percent_cause_no_swap() {
    let (mut brain, behaviour) = running(wish(0));
    for inputs in [[0.49, 0.51], [0.51, 0.49]].repeat(5) {
        step(&mut brain, &behaviour, 10, &inputs, Running);
    }
    assert_eq!(events(&mut brain), [(0, None)]);
    step(&mut brain, &behaviour, 10, &[0.5, 0.56], Running);
    assert_eq!(events(&mut brain), [(0, Some(Exit::Outscored)), (1, None)]);
}

#[test]
fn a_pause_freezes_ages_and_cooldowns() {
    let (mut brain, behaviour) = running(wish(0).cooldown(1.0));
    step(&mut brain, &behaviour, 10, &[1.0, 0.5], Finished);
    assert!(brain.pause());
    assert_eq!(step(&mut brain, &behaviour, 5000, &[1.0, 0.5], Running), []);
    assert!(brain.resume());
    assert_eq!(step(&mut brain, &behaviour, 999, &[1.0, 0.5], Running), [Call::Tick(1, ms(999))]);
    assert_eq!(step(&mut brain, &behaviour, 1, &[1.0, 0.5], Running)[2], Call::Enter(0));
}

#[test]
fn a_stop_exits_once_and_only_a_start_undoes_it() {
    let (mut brain, behaviour) = running(wish(0).cooldown(1.0));
    assert_eq!(stop(&mut brain), (true, vec![Call::Exit(0, Time::ZERO, Exit::Stopped)]));
    assert_eq!(stop(&mut brain), (false, vec![]));
    assert!(!brain.pause() && !brain.resume());
    assert_eq!(step(&mut brain, &behaviour, 10, &[1.0, 0.5], Running), []);
    assert!(brain.start());
    assert_eq!(step(&mut brain, &behaviour, 10, &[1.0, 0.5], Running), [Call::Enter(0)]);
}

#[test]
fn a_brain_without_events_still_acts() {
    let (brain, behaviour) = running(wish(0));
    let mut brain = brain.without_events();
    assert_eq!(step(&mut brain, &behaviour, 10, &[0.0, 1.0], Running)[2], Call::Enter(1));
    assert_eq!(events(&mut brain), [(0, None)]);
}
