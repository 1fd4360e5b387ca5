//! The order of a tick, and the rules for changing action.

mod common;

use std::cell::RefCell;

use common::{Call, FIRST, Rig, SECOND, ms, wish};
use gameplay_utility_ai::Status::{Failed, Finished, Running};
use gameplay_utility_ai::{Exit, Moment, Performs, Phase, Run, Senses, Status, Time};

#[test]
fn the_clock_moves_then_the_action_ticks_then_inputs_are_read() {
    struct Witness(RefCell<Vec<String>>);
    impl Senses<u8, u8, u8> for Witness {
        fn read(&self, input: &u8, moment: &Moment<u8, u8>) -> f32 {
            let current = moment.current.map(|run| (run.action, run.age));
            self.0.borrow_mut().push(format!("read {input} at {} in {current:?}", moment.now));
            1.0
        }
    }
    impl Performs<u8, u8> for Witness {
        fn tick(&mut self, run: Run<u8, u8>, dt: Time) -> Status {
            self.0.borrow_mut().push(format!("tick at {} by {dt}", run.now));
            Running
        }
    }

    let mut rig = Rig::running(wish(0));
    let mut witness = Witness(RefCell::default());
    rig.brain.advance(&rig.behaviour, 0.25, &mut witness).unwrap();
    let expected = [
        "tick at 0.26 s by 0.25 s",
        "read 0 at 0.26 s in Some((0, 0.25 s))",
        "read 1 at 0.26 s in Some((0, 0.25 s))",
    ];
    assert_eq!(witness.0.into_inner(), expected);
}

#[test]
fn a_finished_action_runs_afresh_but_without_momentum() {
    let mut rig = Rig::running(wish(0));
    for next in [0, 1] {
        let calls = rig.step(10, &[0.5, 0.49 + 0.02 * next as f32], Finished);
        let ended = Call::Exit(FIRST, ms(10), Exit::Finished);
        assert_eq!(calls, [Call::Tick(FIRST, ms(10)), ended, Call::Enter((next, None))]);
    }
}

#[test]
fn a_failed_favourite_rests_for_half_a_second() {
    let mut rig = Rig::running(wish(0));
    for (millis, status, action) in [(10, Failed, 1), (499, Running, 1), (1, Running, 0)] {
        rig.step(millis, &[1.0, 0.5], status);
        assert_eq!(rig.brain.current().unwrap().action, action);
    }
    let (failed, outscored) = (Some(Exit::Failed), Some(Exit::Outscored));
    assert_eq!(
        rig.events(),
        [(FIRST, None), (FIRST, failed), (SECOND, None), (SECOND, outscored), (FIRST, None)]
    );
}

#[test]
fn when_all_scores_are_zero_there_is_no_action() {
    let mut rig = Rig::running(wish(0));
    let calls = rig.step(10, &[0.0, f32::NAN], Running);
    assert_eq!(calls, [Call::Tick(FIRST, ms(10)), Call::Exit(FIRST, ms(10), Exit::Outscored)]);
    assert_eq!(rig.step(10, &[0.0, 0.0], Running), []);
    assert_eq!((rig.brain.current(), rig.brain.phase()), (None, Phase::Running));
}

#[test]
fn scores_that_wobble_by_two_percent_cause_no_swap() {
    let mut rig = Rig::running(wish(0));
    for inputs in [[0.49, 0.51], [0.51, 0.49]].repeat(5) {
        rig.step(10, &inputs, Running);
    }
    assert_eq!(rig.events(), [(FIRST, None)]);
    rig.step(10, &[0.5, 0.56], Running);
    assert_eq!(rig.events(), [(FIRST, Some(Exit::Outscored)), (SECOND, None)]);
}

#[test]
fn a_pause_freezes_ages_and_cooldowns() {
    let mut rig = Rig::running(wish(0).cooldown(1.0));
    rig.step(10, &[1.0, 0.5], Finished);
    assert!(rig.brain.pause());
    assert_eq!(rig.step(5000, &[1.0, 0.5], Running), []);
    assert!(rig.brain.resume());
    assert_eq!(rig.step(999, &[1.0, 0.5], Running), [Call::Tick(SECOND, ms(999))]);
    assert_eq!(rig.step(1, &[1.0, 0.5], Running)[2], Call::Enter(FIRST));
}

#[test]
fn a_stop_exits_once_and_only_a_start_undoes_it() {
    let mut rig = Rig::running(wish(0).cooldown(1.0));
    assert_eq!(rig.stop(), (true, vec![Call::Exit(FIRST, Time::ZERO, Exit::Stopped)]));
    assert_eq!(rig.stop(), (false, vec![]));
    assert!(!rig.brain.pause() && !rig.brain.resume());
    assert_eq!(rig.step(10, &[1.0, 0.5], Running), []);
    assert!(rig.brain.start());
    assert_eq!(rig.step(10, &[1.0, 0.5], Running), [Call::Enter(FIRST)]);
}

#[test]
fn a_brain_without_events_still_acts() {
    let mut rig = Rig::running(wish(0));
    rig.brain = rig.brain.without_events();
    assert_eq!(rig.step(10, &[0.0, 1.0], Running)[2], Call::Enter(SECOND));
    assert_eq!(rig.events(), [(FIRST, None)]);
}

#[test]
fn no_score_rank_or_gate_ends_an_action_within_its_least_run() {
    // A higher score, a score of zero, a shut gate and a higher rank.
    for (inputs, rank) in
        [([0.1, 1.0, 1.0], 0), ([0.0, 0.1, 1.0], 0), ([1.0, 0.1, 0.0], 0), ([1.0, 0.1, 1.0], 1)]
    {
        let mut rig = Rig::new([wish(0).gate(2).min_run(0.3), wish(1).rank(rank)]);
        rig.step(10, &[1.0, 0.0, 1.0], Running);
        assert_eq!(rig.after(299, &inputs, Running), Some(FIRST));
        assert_eq!(rig.after(1, &inputs, Running), Some(SECOND));
    }
}

#[test]
fn an_uninterruptible_action_ends_only_by_itself_or_a_stop() {
    for (status, reason) in [(Finished, Exit::Finished), (Failed, Exit::Failed)] {
        let mut rig = Rig::running(wish(0).uninterruptible());
        assert_eq!(rig.after(1_000_000_000, &[0.0, 1.0], Running), Some(FIRST));
        rig.step(10, &[0.0, 1.0], status);
        assert_eq!(rig.events(), [(FIRST, None), (FIRST, Some(reason)), (SECOND, None)]);
    }
    let mut rig = Rig::running(wish(0).uninterruptible());
    assert_eq!(rig.stop().1, [Call::Exit(FIRST, Time::ZERO, Exit::Stopped)]);
}

#[test]
fn a_cooldown_follows_a_finish_a_failure_or_a_defeat() {
    for status in [Finished, Failed, Running] {
        let mut rig = Rig::running(wish(0).cooldown(2.0));
        rig.step(10, &[0.1, 0.5], status);
        assert_eq!(rig.after(1999, &[1.0, 0.5], Running), Some(SECOND));
        assert_eq!(rig.after(1, &[1.0, 0.5], Running), Some(FIRST));
    }
}

#[test]
fn ties_go_to_the_incumbent_even_without_momentum() {
    let behaviour = common::builder([wish(0), wish(1)]).momentum(0.0).build().unwrap();
    let mut rig = Rig::seeded(&behaviour, 1);
    rig.step(10, &[0.0, 0.5], Running);
    assert_eq!(rig.after(10, &[0.5, 0.5], Running), Some(SECOND));
    assert_eq!(rig.after(10, &[0.5, 0.5], Finished), Some(FIRST));
}
