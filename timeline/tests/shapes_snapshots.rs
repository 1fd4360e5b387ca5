//! Shapes in files, and motions in snapshots.

use std::fmt::Debug;

use gameplay_base::text::from_ron;
use gameplay_timeline::{
    CubicBezier, Curve, FollowMode, Follower, Jump, Keyframe, Path, PathKind, Shake, Smooth,
    Spring, Steps,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

fn restored<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) -> T {
    let from_json: T = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
    assert_eq!(&from_json, value);
    postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap()
}

fn reads_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(text: &str, expected: T) {
    assert_eq!(from_ron::<T>(text.as_bytes()).unwrap(), expected);
    assert_eq!(restored(&expected), expected);
}

fn refuses<T: DeserializeOwned + Debug>(text: &str, cause: &str) {
    let error = from_ron::<T>(text.as_bytes()).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

fn triangle() -> Path<2> {
    Path::closed(PathKind::CatmullRom, [[0.0, 0.0], [4.0, 1.0], [2.0, 3.0]]).unwrap()
}

type Motions = (Follower, Spring<2>, Smooth<2>, Shake<2>);

fn motions(path: &Path<2>) -> Motions {
    (
        Follower::at_speed(path, 9.0, FollowMode::PingPong).unwrap(),
        Spring::new([0.0; 2], 1.0, 0.4).unwrap(),
        Smooth::new([0.0; 2], 0.2).unwrap(),
        Shake::new([1.0; 2], 20.0, 30.0, 3).unwrap(),
    )
}

/// Plays a frame that reads only one event, so that others are left waiting.
fn frame(motions: &mut Motions, path: &Path<2>) -> impl PartialEq + Debug + use<> {
    let (follower, spring, smooth, shake) = motions;
    follower.advance(0.7);
    spring.advance(0.7);
    smooth.advance(0.7);
    shake.advance(0.7);
    spring.set_target(follower.position(path).unwrap()).unwrap();
    smooth.set_target(follower.heading(path).unwrap()).unwrap();
    (follower.next_event(path).unwrap(), spring.position(), smooth.position(), shake.offset())
}

#[test]
fn shapes_load_from_ron() {
    reads_as("(0.25, 0.1, 0.25, 1)", CubicBezier::EASE);
    reads_as("(count: 4)", Steps::new(4, Jump::End).unwrap());
    reads_as("(count: 4, jump: None)", Steps::new(4, Jump::None).unwrap());
    reads_as("(kind: CatmullRom, points: [(0, 0), (4, 1), (2, 3)], closed: true)", triangle());
    let keys = [Keyframe::smooth(6.0, [0.2]), Keyframe::tangent(12.0, [1.0], [0.0], [-1.0])];
    let day = Curve::looping(keys, 24.0).unwrap();
    reads_as("(keys: [Smooth(6, 0.2), Tangent(12, 1, 0, -1)], period: 24)", day);
    let colour = Curve::clamped([Keyframe::step(0.0, [1.0, 0.5, 0.0])]).unwrap();
    reads_as("(keys: [Step(0, (1, 0.5, 0))])", colour);
}

#[test]
fn bad_files_are_refused_with_their_cause() {
    refuses::<CubicBezier>("(2, 0, 0, 1)", "x1 is 2");
    refuses::<Steps>("(count: 0)", "count of steps is 0");
    refuses::<Curve>("(keys: [Step(1, 0), Step(0, 0)])", "key 1");
    refuses::<Curve>("(keys: [Step(1, NaN)])", "NaN");
    refuses::<Curve>("(keys: [Step(1, 0)], perod: 2)", "perod");
    refuses::<Path<2>>("(kind: Bezier, points: [(0, 0), (1, 1)])", "2 points");
    refuses::<Path<3>>("(kind: Polyline, points: [(0, 0), (1, 1)])", "3 numbers");
    refuses::<Shake>("(amplitude: 1, frequency: 0, duration: 1, seed: 1)", "frequency is 0");
    refuses::<Spring>("(frequency: 1, damping: -1)", "damping is -1");
}

#[test]
fn restored_motions_continue_bit_for_bit() {
    let path = triangle();
    let (loaded_path, mut live) = (restored(&path), motions(&path));
    for _ in 0..30 {
        let mut copy = restored(&live);
        assert_eq!(frame(&mut copy, &loaded_path), frame(&mut live, &path));
        assert_eq!(copy, live);
    }
}

#[test]
fn a_damaged_follower_is_harmless() {
    let path = triangle();
    let sound = serde_json::to_value(motions(&path).0).unwrap();
    for field in ["/lap_time", "/laps", "/into_lap", "/unreported/lap", "/unreported/stop"] {
        for number in [0, u32::MAX.into(), u64::MAX] {
            let mut damaged = sound.clone();
            *damaged.pointer_mut(field).unwrap() = number.into();
            let Ok(mut follower) = serde_json::from_value::<Follower>(damaged) else { continue };
            follower.advance(100.0);
            while follower.next_event(&path).unwrap().is_some() {}
            follower.set_speed(&path, 1.0).unwrap();
            assert!(follower.position(&path).unwrap().iter().all(|x| x.is_finite()));
        }
    }
}

#[test]
fn frames_and_clones_allocate_nothing() {
    let (path, curve) = (triangle(), Curve::linear([(0.0, 0.0), (1.0, 1.0)]).unwrap());
    let mut live = motions(&path);
    let counted = allocation_counter::measure(|| {
        for _ in 0..100 {
            std::hint::black_box((frame(&mut live, &path.clone()), curve.clone().value(0.5)));
        }
    });
    assert_eq!(counted.count_total, 0);
}
