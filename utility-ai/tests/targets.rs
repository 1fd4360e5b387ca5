//! Actions that are scored for each candidate.

mod common;

use common::{Call, Pick, Rig, SECOND, ms, wish};
use gameplay_utility_ai::Status::{Failed, Finished, Running};
use gameplay_utility_ai::{Action, Exit};

const APPLE: u8 = 10;
const BREAD: u8 = 11;
const EAT_APPLE: Pick = (0, Some(APPLE));
const EAT_BREAD: Pick = (0, Some(BREAD));
const HUNGRY: &[f32] = &[1.0, 0.1];

/// It has just begun on the apple, and its last resort is action 1.
fn eating(eat: Action<u8, u8>) -> Rig {
    let mut rig = Rig::new([eat.targeted(), wish(1)]);
    rig.puppet.targets = vec![(BREAD, 0.5), (APPLE, 0.8)];
    assert_eq!(rig.step(10, HUNGRY, Running), [Call::Enter(EAT_APPLE)]);
    rig
}

#[test]
fn inputs_are_read_once_for_each_candidate() {
    let mut reads = eating(wish(0).consider_fn([0], |[x]| x)).reads();
    reads.sort();
    assert_eq!(reads, [(0, Some(APPLE)), (0, Some(BREAD)), (1, None)]);
}

#[test]
fn of_two_candidates_that_tie_the_first_offered_wins() {
    let mut rig = eating(wish(0));
    rig.puppet.targets = vec![(BREAD, 0.5), (APPLE, 0.5)];
    assert_eq!(rig.after(10, HUNGRY, Running), Some(EAT_APPLE));
    assert_eq!(rig.after(10, HUNGRY, Finished), Some(EAT_BREAD));
}

#[test]
fn a_target_that_overtakes_takes_over_and_begins_no_cooldown() {
    let mut rig = eating(wish(0).cooldown(9.0));
    for (apple, bread) in [(0.49, 0.51), (0.51, 0.49)].repeat(5) {
        rig.puppet.targets = vec![(APPLE, apple), (BREAD, bread)];
        rig.step(10, HUNGRY, Running);
    }
    rig.puppet.targets = vec![(APPLE, 0.5), (BREAD, 0.6)];
    let calls = rig.step(10, HUNGRY, Running);
    assert_eq!(
        calls[1..],
        [Call::Exit(EAT_APPLE, ms(110), Exit::Outscored), Call::Enter(EAT_BREAD)]
    );
    assert_eq!(rig.after(10, HUNGRY, Running), Some(EAT_BREAD));
    let outscored = Some(Exit::Outscored);
    assert_eq!(rig.events(), [(EAT_APPLE, None), (EAT_APPLE, outscored), (EAT_BREAD, None)]);
}

#[test]
fn a_target_that_vanishes_ends_its_action_before_it_ticks() {
    for eat in [wish(0), wish(0).uninterruptible(), wish(0).cooldown(9.0)] {
        let mut rig = eating(eat);
        rig.brain.think_every(3600.0);
        rig.puppet.targets.pop();
        let calls = rig.step(10, HUNGRY, Running);
        assert_eq!(calls, [Call::Exit(EAT_APPLE, ms(10), Exit::Failed), Call::Enter(EAT_BREAD)]);
        rig.puppet.targets.pop();
        assert_eq!(rig.after(10, HUNGRY, Running), Some(SECOND));
    }
}

#[test]
fn a_failure_rests_only_its_own_target() {
    let mut rig = eating(wish(0));
    for (millis, status, next) in [
        (10, Failed, EAT_BREAD),
        (100, Failed, SECOND),
        (399, Running, SECOND),
        (1, Running, EAT_APPLE),
        (99, Failed, SECOND),
        (1, Running, EAT_BREAD),
    ] {
        assert_eq!(rig.after(millis, HUNGRY, status), Some(next), "at {}", rig.brain.now());
    }
}

#[test]
fn a_plain_cooldown_rests_every_target() {
    let mut rig = eating(wish(0).cooldown(0.2));
    assert_eq!(rig.after(10, HUNGRY, Failed), Some(SECOND));
    assert_eq!(rig.after(200, HUNGRY, Running), Some(EAT_BREAD));
    assert_eq!(rig.after(300, HUNGRY, Running), Some(EAT_APPLE));
}
