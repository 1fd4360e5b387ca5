//! Gates, ranks and random picks.

mod common;

use common::{Call, FIRST, Pick, Rig, SECOND, builder, ms, wish};
use gameplay_utility_ai::Status::{Finished, Running};
use gameplay_utility_ai::{Action, Behaviour, Curve, Exit};

fn random(actions: u8, margin: f32) -> Behaviour<u8, u8> {
    builder((0..actions).map(wish)).random_within(margin).build().unwrap()
}

fn draws(rig: &mut Rig, count: usize, inputs: &[f32]) -> Vec<Pick> {
    (0..count).map(|_| rig.after(10, inputs, Finished).unwrap()).collect()
}

#[track_caller]
fn assert_shares(picks: &[Pick], expected: &[f32]) {
    for (&expected, tag) in expected.iter().zip(0..) {
        let count = picks.iter().filter(|(action, _)| *action == tag).count();
        let share = count as f32 / picks.len() as f32;
        assert!((share - expected).abs() <= expected * 0.1, "{tag}: {share}, not {expected}");
    }
}

#[test]
fn a_gate_opens_only_above_zero_and_all_must_be_open() {
    let behaviour = builder([Action::new(0).gate(0).gate(1)]).build().unwrap();
    for (value, open) in [(1e-9, true), (7.0, true), (0.0, false), (-1.0, false), (f32::NAN, false)]
    {
        for gate in [0, 1] {
            let choice = behaviour.choose(|&input| if input == gate { value } else { 1.0 });
            assert_eq!(choice.is_some(), open, "{value}");
        }
    }
}

#[test]
fn a_gated_action_has_no_other_input_read_and_no_function_called() {
    let costly = wish(0).gate(2).gate(3).consider_fn([4], |_| panic!("the gate is shut"));
    let mut rig = Rig::new([costly, wish(1), wish(5).gate(2).targeted()]);
    rig.puppet.targets = vec![(7, 1.0)];
    assert_eq!(rig.after(10, &[1.0, 0.1, 0.0, 1.0, 1.0, 1.0], Running), Some(SECOND));
    assert_eq!(rig.reads(), [(2, None), (1, None)]);
}

#[test]
fn an_input_that_is_gate_consideration_and_argument_is_read_once() {
    let mut rig =
        Rig::new([wish(0).gate(0), Action::new(1).gate(0).consider_fn([0], |[x]| 2.0 * x)]);
    assert_eq!(rig.after(10, &[0.3], Running), Some(SECOND));
    assert_eq!(rig.reads(), [(0, None)]);
}

#[test]
fn a_gate_that_shuts_ends_its_action() {
    let mut rig = Rig::running(wish(0).gate(2));
    let calls = rig.step(10, &[1.0, 0.1, 0.0], Running);
    assert_eq!(calls[1..], [Call::Exit(FIRST, ms(10), Exit::Outscored), Call::Enter(SECOND)]);
}

#[test]
fn a_higher_rank_wins_with_any_score_above_zero() {
    for ranks in [[0, 1, 1], [i32::MIN, -1, -1], [0, i32::MAX, i32::MAX]] {
        let actions = [wish(0).weight(100.0), wish(1), wish(2)];
        let mut rig = Rig::new(actions.into_iter().zip(ranks).map(|(one, rank)| one.rank(rank)));
        assert_eq!(rig.after(10, &[1.0, 0.0, 0.0], Running), Some(FIRST));
        assert_eq!(rig.after(10, &[1.0, 0.001, 0.0], Running), Some(SECOND));
        assert_eq!(rig.after(10, &[1.0, 0.001, 0.002], Running), Some((2, None)));
        assert_eq!(rig.after(10, &[1.0, 0.0, 0.0], Running), Some(FIRST));
    }
}

#[test]
fn random_picks_are_in_proportion_to_the_scores_near_the_best() {
    let inputs = [0.2, 0.8, 0.0, 0.4, 0.6];
    for (margin, shares) in [
        (1.0, [0.1, 0.4, 0.0, 0.2, 0.3]),
        (0.3, [0.0, 4.0 / 7.0, 0.0, 0.0, 3.0 / 7.0]),
        (0.0, [0.0, 1.0, 0.0, 0.0, 0.0]),
    ] {
        let behaviour = random(5, margin);
        assert_shares(&draws(&mut Rig::seeded(&behaviour, 1), 10_000, &inputs), &shares);
        let first = |seed| draws(&mut Rig::seeded(&behaviour, seed), 1, &inputs);
        assert_shares(&(0..10_000).flat_map(first).collect::<Vec<_>>(), &shares);
        assert_eq!(behaviour.choose(|&input| inputs[usize::from(input)]), Some(1));
    }
}

#[test]
fn a_random_pick_reaches_every_one_of_many_equal_targets() {
    let behaviour = builder([wish(0).targeted()]).random_within(1.0).build().unwrap();
    let mut rig = Rig::seeded(&behaviour, 1);
    rig.puppet.targets = (0..50).map(|target| (target, 1.0)).collect();
    let reached = std::collections::BTreeSet::from_iter(draws(&mut rig, 1000, &[1.0]));
    assert_eq!(reached.len(), 50);
}

#[test]
fn a_random_pick_stays_within_the_highest_rank() {
    let actions = [wish(0), wish(1).rank(1), wish(2).rank(1), wish(3)];
    let mut rig = Rig::seeded(&builder(actions).random_within(1.0).build().unwrap(), 1);
    assert_shares(&draws(&mut rig, 4000, &[1.0, 0.1, 0.3, 1.0]), &[0.0, 0.25, 0.75, 0.0]);
}

#[test]
fn the_seed_settles_the_picks() {
    let picks = |seed| draws(&mut Rig::seeded(&random(3, 1.0), seed), 40, &[1.0; 3]);
    assert_eq!(picks(7), picks(7));
    assert_ne!(picks(7), picks(8));
}

#[test]
fn a_random_pick_stays_while_it_is_near_the_best() {
    for seed in 0..20 {
        let mut rig = Rig::seeded(&random(2, 0.3), seed);
        let picked = rig.after(10, &[0.8, 1.0], Running).unwrap();
        for inputs in [[1.0, 0.75], [0.75, 1.0]].repeat(20) {
            rig.step(10, &inputs, Running);
        }
        assert_eq!(rig.events(), [(picked, None)]);
        assert_eq!(rig.after(10, &[0.5, 1.0], Running), Some(SECOND));
        assert_eq!(rig.after(10, &[1.0, 0.5], Running), Some(FIRST));
    }
}

#[test]
fn a_wobble_of_two_percent_causes_no_swap_however_the_winner_is_picked() {
    let idle = || Action::new(2).rank(-1).consider(0, 0.0..=1.0, Curve::linear());
    for behaviour in [
        random(2, 0.0),
        random(2, 0.02),
        builder([wish(0), wish(1), idle()]).build().unwrap(),
        builder([wish(0).gate(1), wish(1)]).build().unwrap(),
    ] {
        let mut rig = Rig::seeded(&behaviour, 1);
        for inputs in [[0.49, 0.51], [0.51, 0.49]].repeat(20) {
            rig.step(10, &inputs, Running);
        }
        assert_eq!(rig.events(), [(SECOND, None)]);
    }
}
