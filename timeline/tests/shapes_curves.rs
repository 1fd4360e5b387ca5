//! Cubic Bézier and step easings, and keyframe curves.

use gameplay_timeline::{CubicBezier, Curve, Jump, Keyframe, ShapeError, Steps};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn bezier_by_bisection([x1, y1, x2, y2]: [f32; 4], t: f32) -> f64 {
    let blend = |a: f32, b: f32, u: f64| {
        3.0 * u * (1.0 - u) * ((1.0 - u) * f64::from(a) + u * f64::from(b)) + u * u * u
    };
    let (mut u, mut step) = (0.5, 0.25f64);
    for _ in 0..50 {
        let short_by = f64::from(t) - blend(x1, x2, u);
        u += if short_by == 0.0 { 0.0 } else { step.copysign(short_by) };
        step *= 0.5;
    }
    blend(y1, y2, u)
}

fn handle_x() -> impl Strategy<Value = f32> {
    prop_oneof![Just(0.0), Just(1.0), Just(1e-6), Just(0.999_999), 0.0..=1.0f32]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn beziers_match_bisection_even_where_they_are_flat(
        x1 in handle_x(), y1 in -3.0..4.0f32, x2 in handle_x(), y2 in -3.0..4.0f32,
    ) {
        let bezier = CubicBezier::new(x1, y1, x2, y2).unwrap();
        let awkward = [1e-30, 1e-12, 1e-7, 0.5f32.next_down(), 0.5f32.next_up(), 1f32.next_down()];
        for t in (1..200).map(|part| part as f32 / 200.0).chain(awkward) {
            let error = f64::from(bezier.apply(t)) - bezier_by_bisection([x1, y1, x2, y2], t);
            prop_assert!(error.abs() < 1e-5, "off by {error} at {t}");
        }
        let ends = [-1.0, 0.0, f32::NAN, 1.0, f32::INFINITY].map(|t| bezier.apply(t));
        prop_assert_eq!(ends, [0.0, 0.0, 0.0, 1.0, 1.0]);
    }

    #[test]
    fn smooth_keys_are_hit_exactly_and_never_overshot(
        gaps in prop::collection::vec((0.01..9.0f32, -50.0..50.0f32), 1..8), loops: bool,
    ) {
        let mut end = 0.0;
        let keys: Vec<Keyframe> = gaps.iter().map(|&(gap, value)| {
            end += gap;
            Keyframe::smooth(end, [value])
        }).collect();
        let curve = if loops { Curve::looping(keys, end) } else { Curve::clamped(keys) }.unwrap();
        for key in curve.keys() {
            prop_assert_eq!(curve.sample(key.at()), key.value());
        }
        for pair in curve.keys().windows(2) {
            let (from, to) = (pair[0].value()[0], pair[1].value()[0]);
            for part in 1..20 {
                let at = pair[0].at() + (pair[1].at() - pair[0].at()) * part as f32 / 20.0;
                prop_assert!((from.min(to)..=from.max(to)).contains(&curve.value(at)));
            }
        }
    }
}

#[test]
fn steps_jump_where_css_says() {
    for (jump, levels) in [
        (Jump::End, [0.0, 0.25, 0.5, 0.75]),
        (Jump::Start, [0.25, 0.5, 0.75, 1.0]),
        (Jump::None, [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0]),
        (Jump::Both, [0.2, 0.4, 0.6, 0.8]),
    ] {
        let steps = Steps::new(4, jump).unwrap();
        assert_eq!([1e-9, 0.25, 0.5, 0.75].map(|t| steps.apply(t)), levels);
        assert_eq!([0.25, 0.5, 0.75, 1f32].map(|t| steps.apply(t.next_down())), levels);
        assert_eq!([0.0, f32::NAN, 1.0].map(|t| steps.apply(t)), [0.0, 0.0, 1.0]);
    }
}

#[test]
fn each_step_starts_on_its_own_frame() {
    for count in 1..100 {
        let steps = Steps::new(count, Jump::End).unwrap();
        for t in (0..count).map(|frame| frame as f32 / count as f32) {
            assert_eq!(steps.apply(t), t);
        }
    }
}

#[test]
fn each_key_shapes_the_span_after_it() {
    let curve = Curve::clamped([
        Keyframe::step(0.0, [1.0]),
        Keyframe::linear(2.0, [3.0]),
        // From here on, the cube of the distance from 4.
        Keyframe::tangent(4.0, [0.0], [99.0], [0.0]),
        Keyframe::tangent(6.0, [8.0], [12.0], [99.0]),
    ])
    .unwrap();
    let places = [f32::NEG_INFINITY, f32::NAN, 1.99, 2.0, 3.0, 5.0, 5.5, 7.0, f32::INFINITY];
    assert_eq!(places.map(|at| curve.value(at)), [1.0, 1.0, 1.0, 3.0, 1.5, 1.0, 3.375, 8.0, 8.0]);
}

#[test]
fn a_loop_joins_its_last_key_to_its_first() {
    let keys = [Keyframe::linear(6.0, [0.0]), Keyframe::linear(18.0, [12.0])];
    let day = Curve::looping(keys, 24.0).unwrap();
    let hours = [21.0, 0.0, 3.0, -3.0, 24_009.0, f32::INFINITY, f32::NAN];
    assert_eq!(hours.map(|hour| day.value(hour)), [9.0, 6.0, 3.0, 9.0, 3.0, 0.0, 0.0]);
}

#[test]
fn repeating_the_first_key_at_the_end_of_a_loop_changes_nothing() {
    let keys = [(0.1, 1.0), (0.2, 3.0), (0.5, 0.0), (0.7, 1.0)];
    let keys = keys.map(|(at, value)| Keyframe::smooth(at, [value]));
    let [short, full] = [3, 4].map(|count| Curve::looping(keys[..count].to_vec(), 0.6).unwrap());
    for at in (-100..100).map(|part| part as f32 / 100.0) {
        assert!((short.value(at) - full.value(at)).abs() < 1e-5, "at {at}");
    }
}

#[test]
fn bad_numbers_are_refused_by_name() {
    let error = CubicBezier::new(0.0, 0.0, 1.5, 1.0).unwrap_err();
    assert_eq!(error.to_string(), "the cubic Bézier's x2 is 1.5; make it from 0 to 1");
    assert!(CubicBezier::new(0.0, f32::NAN, 1.0, 1.0).is_err());
    assert!(Steps::new(0, Jump::End).is_err() && Steps::new(1, Jump::None).is_err());
    assert_eq!(Curve::linear([]), Err(ShapeError::NoKeys));
    assert_eq!(Curve::linear([(0.0, 0.0), (1.0, f32::NAN)]), Err(ShapeError::KeyNotFinite(1)));
    assert_eq!(Curve::linear([(1.0, 0.0), (1.0, 1.0)]), Err(ShapeError::KeyOutOfOrder(1)));
    for period in [1.9, 0.0, f32::NAN, f32::INFINITY] {
        assert!(Curve::looping([0.0, 2.0].map(|at| Keyframe::step(at, [at])), period).is_err());
    }
}
