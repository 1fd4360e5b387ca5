//! Springs, smoothing and shake.

use gameplay_timeline::{Shake, Smooth, Spring, Time};

#[test]
fn springs_match_a_fine_simulation_through_retargets_and_kicks() {
    for damping in [0.0, 0.3, 1f32.next_down(), 1.0, 1f32.next_up(), 2.5, 40.0] {
        let mut spring = Spring::new([1.0], 1.5, damping).unwrap();
        let (mut position, mut velocity, rate) = (1.0, 0.0, 1.5 * std::f64::consts::TAU);
        for (target, kick) in [(4.0, 0.0), (-2.0, 0.0), (-2.0, 9.0)] {
            spring.set_target([target]).unwrap();
            spring.kick([kick]).unwrap();
            spring.advance(0.2);
            velocity += f64::from(kick);
            for _ in 0..200_000 {
                let pull = rate * (f64::from(target) - position);
                velocity += 1e-6 * rate * (pull - 2.0 * f64::from(damping) * velocity);
                position += 1e-6 * velocity;
            }
            assert!((f64::from(spring.value()) - position).abs() < 1e-4, "{damping}");
            assert!((f64::from(spring.velocity()[0]) - velocity).abs() < 1e-3, "{damping}");
        }
    }
}

#[test]
fn every_frame_rate_gives_the_same_bits() {
    let play = |rate| {
        let mut spring = Spring::new([0.0, 1.0], 0.7, 0.2).unwrap();
        let mut smooth = Smooth::new([0.0, 1.0], 0.4).unwrap();
        let mut shake = Shake::new([1.0, 2.0], 13.3, 3.0, 5).unwrap();
        for target in [[3.0, -1.0], [0.5, 8.0]] {
            for _ in 0..rate {
                spring.set_target(target).unwrap();
                smooth.set_target(target).unwrap();
                spring.advance(Time::from_hz(rate));
                smooth.advance(Time::from_hz(rate));
                shake.advance(Time::from_hz(rate));
            }
        }
        [spring.position(), spring.velocity(), smooth.position(), shake.offset()]
    };
    assert_eq!([30, 60, 144].map(play), [play(1); 3]);
}

#[test]
fn extreme_springs_stay_finite_and_damped_ones_arrive_exactly() {
    for frequency in [f32::MIN_POSITIVE, 1.0, f32::MAX] {
        for damping in [0.0, 0.5, 1.0, 3.0, f32::MAX] {
            let mut spring = Spring::new([f32::MIN], frequency, damping).unwrap();
            for (target, step) in [(f32::MAX, Time::from_millis(300)), (0.1, Time::MAX)] {
                spring.set_target([target]).unwrap();
                spring.advance(step);
                assert!(spring.value().is_finite() && spring.velocity()[0].is_finite());
            }
            if frequency >= 1.0 && (0.5..=3.0).contains(&damping) {
                assert!(spring.value() == 0.1 && spring.is_settled(0.0));
            }
        }
    }
}

#[test]
fn a_spring_that_swings_through_its_target_is_not_settled() {
    let mut spring = Spring::new([2.0], 1.0, 0.1).unwrap();
    spring.kick([5.0]).unwrap();
    assert!(spring.value() == 2.0 && !spring.is_settled(0.1));
    spring.snap_to([7.0]).unwrap();
    assert!(spring.value() == 7.0 && spring.is_settled(0.0));
}

#[test]
fn smoothing_halves_the_gap_in_each_half_life() {
    let mut smooth = Smooth::new([0.0], 0.5).unwrap();
    for (target, step, expected) in [(8.0, 0.5, 4.0), (8.0, 1.0, 7.0), (-1.0, 1.0, 1.0)] {
        smooth.set_target([target]).unwrap();
        smooth.advance(step);
        assert_eq!(smooth.value(), expected);
    }
    assert!(smooth.is_settled(2.0) && !smooth.is_settled(1.9));
    let mut instant = Smooth::new([0.0], 0.0).unwrap();
    instant.set_target([3.0]).unwrap();
    assert_eq!(instant.value(), 3.0);
}

#[test]
fn shake_is_seeded_continuous_centred_and_dies_away() {
    let [shake, other] = [1, 2].map(|seed| Shake::new([2.0, 2.0], 50.0, 10.0, seed).unwrap());
    assert_eq!([0.0, 10.0].map(|time| shake.offset_at(time)), [[0.0; 2]; 2]);
    let (mut last, mut sum, mut widest) = (0.0, 0.0, 0f32);
    for time in (1..10_000).map(Time::from_millis) {
        let [x, y] = shake.offset_at(time);
        let envelope = 2.0 * (1.0 - time.as_secs_f32() / 10.0).powi(2);
        assert!(x.abs() <= envelope * 1.01 && (x - last).abs() < 0.31);
        assert!(x != y && x != other.offset_at(time)[0]);
        (last, sum, widest) = (x, sum + x / envelope, widest.max(x.abs()));
    }
    assert!(widest > 1.5 && (sum / 10_000.0).abs() < 0.1);
}

#[test]
fn bad_numbers_are_refused_and_change_nothing() {
    let (mut spring, mut smooth) =
        (Spring::new([1.0], 1.0, 1.0).unwrap(), Smooth::new([1.0], 1.0).unwrap());
    let before = (spring, smooth);
    for bad in [[f32::NAN], [f32::INFINITY]] {
        assert!(spring.set_target(bad).is_err() && smooth.set_target(bad).is_err());
        assert!(spring.snap_to(bad).is_err() && smooth.snap_to(bad).is_err());
        assert!(spring.kick(bad).is_err() && Shake::new(bad, 1.0, 1.0, 0).is_err());
    }
    assert_eq!((spring, smooth), before);
    assert!(Spring::new([0.0], 0.0, 1.0).is_err() && Spring::new([0.0], 1.0, -1.0).is_err());
}
