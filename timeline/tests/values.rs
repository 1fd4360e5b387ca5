//! The types that can be tweened.

mod common;

use common::*;
use gameplay_timeline::{
    Angle, Ease, Path, PathKind, Player, Property, Tweenable, follow_2d, parallel, tween, tween_by,
};
use glam::{DVec2, Quat, Vec2, Vec3, Vec3A, Vec4};

/// A quarter of the way, and the end.
fn played<V: Tweenable>(block: impl FnOnce(Property<V>) -> gameplay_timeline::Block) -> [V; 2] {
    let mut player = Player::new();
    player.play(&block(Property::new("value")).build().unwrap(), ());
    [0.25, 0.75].map(|step| {
        player.advance(step);
        player.changes_of(Property::<V>::new("value")).next().unwrap().1
    })
}

fn between<V: Tweenable>(from: V, to: V) -> [V; 2] {
    played(|property| tween(property, from, to, 1.0, Ease::Linear))
}

#[test]
fn one_timeline_drives_properties_of_several_types() {
    const PLACE: Property<Vec3> = Property::new("place");
    const POSE: Property<[f32; 7]> = Property::new("pose");
    let mut player = playing(parallel([
        tween(PLACE, Vec3::ZERO, Vec3::new(2.0, 4.0, 6.0), 1.0, Ease::Linear),
        tween(POSE, [0.0; 7], [4.0; 7], 1.0, Ease::QuadIn),
    ]));
    player.advance(0.5);
    let changes: Vec<_> =
        player.changes().map(|(_, name, value)| (name, value.get(), value.get())).collect();
    let place = Vec3::new(1.0, 2.0, 3.0);
    assert_eq!(changes, [("place", Some(place), None), ("pose", None, Some([1.0f32; 7]))]);
}

#[test]
fn doubles_keep_their_precision() {
    assert_eq!(between(1e12, 1e12 + 1.0), [1e12 + 0.25, 1e12 + 1.0]);
    assert_eq!(between([0.0f64; 8], [0.4; 8]), [[0.1; 8], [0.4; 8]]);
    assert_eq!(between(0.0, 4e300), [1e300, 4e300]);
}

#[test]
fn arrays_and_vectors_move_lane_by_lane() {
    let lanes = |scale: f32| std::array::from_fn::<_, 16, _>(|lane| lane as f32 * scale);
    assert_eq!(between(lanes(0.0), lanes(4.0)), [lanes(1.0), lanes(4.0)]);
    assert_eq!(between(Vec2::ZERO, Vec2::new(4.0, -8.0))[0], Vec2::new(1.0, -2.0));
    assert_eq!(between(Vec3A::X, Vec3A::Z)[0], Vec3A::new(0.75, 0.0, 0.25));
    assert_eq!(between(Vec4::Y, Vec4::W)[0], Vec4::new(0.0, 0.75, 0.0, 0.25));
    assert_eq!(between(DVec2::X, DVec2::Y)[0], DVec2::new(0.75, 0.25));
}

#[test]
fn a_type_of_the_user_moves_by_its_lanes() {
    #[derive(Debug, PartialEq)]
    struct Score(u32);
    impl Tweenable for Score {
        type Lanes = [f64; 1];
        fn to_lanes(self) -> [f64; 1] {
            [self.0.into()]
        }
        fn from_lanes([points]: [f64; 1]) -> Self {
            Self(points.round() as u32)
        }
    }
    assert_eq!(between(Score(0), Score(u32::MAX)), [Score(1 << 30), Score(u32::MAX)]);
}

#[test]
fn an_angle_goes_the_shortest_way_and_ends_exactly() {
    for (from, to, quarter) in [(350.0, 30.0, 0.0), (-170.0, 150.0, 180.0), (0.0, 760.0, 10.0)] {
        let [early, last] = between(Angle::from_degrees(from), Angle::from_degrees(to));
        let off = Vec2::from_angle(early.0).distance(Vec2::from_angle(f32::to_radians(quarter)));
        assert!(off < 1e-5, "{early:?} from {from} to {to}");
        assert_eq!(last, Angle::from_degrees(to));
    }
}

#[test]
fn an_angle_moved_by_an_amount_goes_round_many_times() {
    let spin = |angle| {
        gameplay_timeline::set(angle, Angle(1.0)).then(tween_by(
            angle,
            Angle(40.0),
            1.0,
            Ease::Linear,
        ))
    };
    assert_eq!(played(spin), [Angle(11.0), Angle(41.0)]);
}

#[test]
fn a_rotation_goes_the_shortest_way_at_an_even_rate() {
    let from = Quat::from_rotation_x(0.4);
    for turn in [0.0, 1e-4, 2.0, 3.1] {
        let to = from * Quat::from_rotation_y(turn);
        for to in [to, -to] {
            let [early, last] = between(from, to);
            let expected = from * Quat::from_rotation_y(turn / 4.0);
            assert!(
                early.abs_diff_eq(expected, 1e-5) || early.abs_diff_eq(-expected, 1e-5),
                "{turn}"
            );
            assert_eq!(last, to);
        }
    }
}

#[test]
fn a_rotation_moved_by_an_amount_turns_about_its_own_axes() {
    let (from, by) = (Quat::from_rotation_x(1.0), Quat::from_rotation_y(0.5));
    let [_, last] = played(|facing| {
        gameplay_timeline::set(facing, from)
            .then(tween_by(facing, by, 0.25, Ease::Linear).repeat(3))
    });
    assert!(last.abs_diff_eq(from * Quat::from_rotation_y(1.5), 1e-5), "{last}");
}

#[test]
fn a_property_follows_a_path_at_a_steady_speed() {
    let path = Path::open(PathKind::Polyline, [[0.0, 0.0], [1.0, 0.0], [1.0, 7.0]]).unwrap();
    let [early, last]: [Vec2; 2] = played(|place| follow_2d(place, &path, 1.0, Ease::Linear));
    assert!(early.abs_diff_eq(Vec2::ONE, 1e-3), "{early}");
    assert_eq!(last, Vec2::new(1.0, 7.0));
}

#[test]
fn a_player_follows_a_spatial_path_with_an_easing_that_has_parameters() {
    use gameplay_timeline::{Jump, Path, PathKind, Player, Property, Steps, follow_3d};

    const PLACE: Property<[f32; 3]> = Property::new("place");
    let corner =
        Path::open(PathKind::Polyline, [[0.0; 3], [0.0, 0.0, 4.0], [4.0, 0.0, 4.0]]).unwrap();
    let walk = follow_3d(PLACE, &corner, 4.0, Steps::new(4, Jump::End).unwrap());
    let mut player: Player<()> = Player::new();
    player.play(&walk.build().unwrap(), ());
    for expected in [[0.0, 0.0, 2.0], [2.0, 0.0, 4.0], [4.0, 0.0, 4.0]] {
        player.advance(1.6);
        let (_, place) = player.changes_of(PLACE).last().unwrap();
        assert!(place.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4), "{place:?}");
    }
}
