//! Editing a behaviour while its agents run.

mod common;

use common::{Call, FIRST, Rig, SECOND, builder, ms, wish};
use gameplay_utility_ai::Status::{Failed, Finished, Running};
use gameplay_utility_ai::{Exit, Phase, Time, WrongDefinition};

#[test]
fn the_action_carries_over_by_tag_with_its_age() {
    let mut rig = Rig::running(wish(0));
    let old = rig.behaviour.clone();
    rig.step(30, &[1.0, 0.5], Running);
    assert_eq!(rig.reload(builder([wish(2), wish(1), wish(0)])), []);
    assert_eq!(rig.step(10, &[0.5, 0.52, 0.52], Running), [Call::Tick(FIRST, ms(40))]);
    assert_eq!(rig.brain.advance(&old, 0.1, &mut rig.puppet), Err(WrongDefinition));
}

#[test]
fn new_numbers_count_at_the_next_advance_whatever_the_think_rate() {
    let mut rig = Rig::running(wish(0).uninterruptible());
    rig.brain.think_every(3600.0);
    rig.reload(builder([wish(0), wish(1).weight(3.0)]));
    assert_eq!(rig.after(10, &[1.0, 0.5], Running), Some(SECOND));
}

#[test]
fn an_action_that_is_gone_or_has_gained_targets_is_stopped() {
    for edited in [builder([]), builder([wish(1)]), builder([wish(0).targeted()])] {
        let mut rig = Rig::running(wish(0).uninterruptible());
        assert_eq!(rig.reload(edited), [Call::Exit(FIRST, Time::ZERO, Exit::Stopped)]);
        assert_eq!((rig.current(), rig.brain.phase()), (None, Phase::Running));
        assert_eq!(rig.events(), [(FIRST, None), (FIRST, Some(Exit::Stopped))]);
    }
}

#[test]
fn cooldowns_carry_over_by_tag_and_go_with_their_action() {
    let cooling = || {
        let mut rig = Rig::running(wish(0).cooldown(1.0));
        rig.step(10, &[1.0, 0.5], Finished);
        rig
    };
    let mut rig = cooling();
    rig.reload(builder([wish(1), wish(0).cooldown(1.0)]));
    assert_eq!(rig.after(999, &[1.0, 0.5], Running), Some(SECOND));
    assert_eq!(rig.after(1, &[1.0, 0.5], Running), Some(FIRST));

    let mut rig = cooling();
    rig.reload(builder([wish(1)]));
    rig.reload(builder([wish(0).cooldown(1.0), wish(1)]));
    assert_eq!(rig.after(1, &[1.0, 0.5], Running), Some(FIRST));
}

#[test]
fn targets_and_their_cooldowns_carry_over_until_the_action_loses_them() {
    let mut rig = Rig::new([wish(0).targeted()]);
    rig.puppet.targets = vec![(7, 1.0), (8, 0.5)];
    rig.step(10, &[1.0], Running);
    rig.step(10, &[1.0], Failed);
    assert_eq!(rig.reload(builder([wish(1), wish(0).targeted()])), []);
    assert_eq!(rig.after(10, &[1.0, 0.1], Running), Some((0, Some(8))));
    assert_eq!(rig.reload(builder([wish(0)])), [Call::Exit((0, Some(8)), ms(10), Exit::Stopped)]);
    assert_eq!(rig.after(10, &[1.0], Running), Some(FIRST));
}

#[test]
fn reloading_an_unchanged_behaviour_changes_nothing() {
    let mut rig = Rig::running(wish(0));
    rig.brain.think_every(3600.0);
    let before = rig.brain.clone();
    assert_eq!(rig.reload(builder([wish(0), wish(1)])), []);
    assert_eq!(rig.brain, before);
}
