//! The shared pieces, each against its documented promise.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::time::Duration;

use gameplay_base::{Chains, EventQueue, Fingerprint, Rng, Slots, Suggestion, Time, math, text};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn common_frame_lengths_add_up_to_exactly_one_second() {
    for rate in [30, 60, 120, 144] {
        assert_eq!(Time::from_hz(rate) * u64::from(rate), Time::from_secs(1));
        assert_eq!(Time::from(1.0 / f64::from(rate)), Time::from_hz(rate));
    }
    assert_eq!(Time::from(Duration::from_secs(1) / 60) * 60, Time::from_secs(1));
    assert_eq!(
        [f64::NAN, -1.0, f64::INFINITY].map(Time::from),
        [Time::ZERO, Time::ZERO, Time::MAX]
    );
}

#[test]
fn text_formats_hold_seconds_and_refuse_bad_ones() {
    assert_eq!(
        text::from_ron::<Vec<Time>>(b"[0.25, 2]"),
        Ok(vec![Time::from_millis(250), Time::from_secs(2)])
    );
    for bad in ["-1", "-0.5", "NaN", "inf", "\"soon\""] {
        assert!(
            text::from_ron::<Time>(bad.as_bytes()).unwrap_err().problem.contains("seconds"),
            "{bad}"
        );
    }
}

#[test]
fn text_is_decoded_by_its_mark_and_other_encodings_are_refused() {
    assert_eq!(text::decode(b"\xEF\xBB\xBFa").unwrap(), "a");
    assert_eq!(text::decode(b"\xFF\xFEa\0\xF6\0").unwrap(), "aö");
    let error = text::decode(b"ok\nH\xF6hle").unwrap_err();
    assert_eq!((error.line, error.column), (2, 2));
    assert!(text::decode(b"a\0b\0").is_err());
}

#[test]
fn maths_is_close_to_the_f64_functions() {
    for step in -40_000..=40_000 {
        let x = step as f32 / 10_000.0;
        let exact = f64::from(x);
        assert!((f64::from(math::sin_turns(x)) - (exact * TAU).sin()).abs() < 3e-7, "sin {x}");
        assert!((f64::from(math::cos_turns(x)) - (exact * TAU).cos()).abs() < 4e-7, "cos {x}");
        assert!(
            (f64::from(math::exp2(x * 8.0)) / (exact * 8.0).exp2() - 1.0).abs() < 4e-7,
            "exp2 {x}"
        );
        let positive = (x * 3.0).exp2();
        assert!(
            (f64::from(math::log2(positive)) - f64::from(positive).log2()).abs() < 1e-6,
            "log2 {x}"
        );
    }
    assert_eq!(
        (math::exp2(0.0), math::exp2(-3.0), math::log2(8.0), math::log2(0.0)),
        (1.0, 0.125, 3.0, -127.0)
    );
}

#[test]
fn a_loop_of_events_is_named_and_ended() {
    for copies in [1, 2] {
        let mut queue = EventQueue::new();
        queue.push("ping");
        let error = loop {
            match queue.pop(|event| event.to_string()) {
                Ok(event) => {
                    queue.extend(vec![if event == Some("ping") { "pong" } else { "ping" }; copies])
                }
                Err(error) => break error,
            }
        };
        let mut involved = error.involved().to_vec();
        involved.sort();
        assert_eq!(involved, ["ping", "pong"]);
        assert_eq!(queue, EventQueue::new());
    }
}

#[test]
fn many_short_deliveries_are_no_loop() {
    let mut queue = EventQueue::new();
    for frame in 0..30_000 {
        queue.push(frame);
        assert_eq!(queue.pop(i32::to_string), Ok(Some(frame)));
        assert_eq!(queue.pop(i32::to_string), Ok(None));
    }
}

#[test]
fn a_slot_with_no_generations_left_is_retired() {
    let nearly_spent = r#"{"slots":[{"generation":4294967294,"value":null}],"free":[0]}"#;
    let mut slots: Slots<u8> = serde_json::from_str(nearly_spent).unwrap();
    let last = slots.insert(1);
    assert_eq!((last.index(), slots.remove(last)), (0, Some(1)));
    assert_eq!((slots.insert(2).index(), slots.get(last)), (1, None));
    assert!(serde_json::from_str::<Slots<u8>>(&nearly_spent.replace("[0]", "[0,0]")).is_err());
    assert_eq!(size_of::<Option<gameplay_base::Key>>(), 8);
}

#[test]
fn fingerprints_ignore_the_width_of_usize() {
    assert_eq!(Fingerprint::of(&7_usize), Fingerprint::of(&7_u64));
    assert!(Fingerprint::of("a").require(Fingerprint::of("b")).is_err());
}

#[test]
fn a_shuffle_reaches_every_order_evenly() {
    let (mut rng, mut seen) = (Rng::new(1), BTreeMap::new());
    for _ in 0..6000 {
        let mut items = [0, 1, 2];
        rng.shuffle(&mut items);
        *seen.entry(items).or_insert(0) += 1;
    }
    assert!(seen.len() == 6 && seen.values().all(|count| (900..1100).contains(count)), "{seen:?}");
}

#[test]
fn only_near_names_are_suggested() {
    let known = ["Status.Stunned", "Status.Slowed"];
    assert_eq!(
        Suggestion::nearest("status.stuned", known).to_string(),
        "; did you mean `Status.Stunned`?"
    );
    assert_eq!(Suggestion::nearest("Door", known), Suggestion(None));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_time_survives_text(units in any::<u64>(), shift in 0..64) {
        for time in [Time::from_units(units >> shift), Time::MAX] {
            prop_assert_eq!(serde_json::from_str::<Time>(&serde_json::to_string(&time)?)?, time);
        }
    }

    #[test]
    fn slots_and_chains_match_a_list(steps in prop::collection::vec((any::<bool>(), 0..12_usize), 0..80)) {
        let (mut slots, mut chains, mut model) = (Slots::new(), Chains::default(), Vec::new());
        for (insert, choice) in steps {
            if insert {
                let key = slots.insert(choice % 3);
                chains.push(choice % 3, key.index());
                model.push((key, choice % 3));
            } else if choice < model.len() {
                let (key, group) = model.remove(choice);
                prop_assert_eq!((slots.remove(key), slots.remove(key)), (Some(group), None));
                chains.remove(group, key.index());
            }
            prop_assert_eq!(&postcard::from_bytes::<Slots<usize>>(&postcard::to_allocvec(&slots)?)?, &slots);
            for group in 0..3 {
                let members = model.iter().filter(|entry| entry.1 == group).map(|entry| entry.0.index());
                prop_assert!(chains.iter(&group).eq(members));
            }
        }
    }
}

#[test]
fn ron_comments_end_at_any_line_ending() {
    for ending in ["\n", "\r\n", "\r"] {
        let text = format!("// two{ending}[1,{ending}2]");
        assert_eq!(gameplay_base::text::from_ron(text.as_bytes()), Ok(vec![1, 2]));
    }
}
