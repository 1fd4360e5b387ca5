//! Random play against a model with no index, through snapshots, and without allocation.

use std::collections::BTreeSet;

use gameplay_base::Rng;
use gameplay_rooms::{TriggerActor, TriggerEvent, TriggerShape as Shape, TriggerVolume, Triggers};
use glam::Vec3;

fn place(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.unit() - 0.5, rng.unit() - 0.5, (rng.unit() - 0.5) * 0.2) * 40.0
}

fn shape(rng: &mut Rng) -> Shape {
    let (size, radius) = (place(rng).abs() * 0.4, rng.unit() * 3.0 + 0.01);
    match rng.below(3) {
        0 => Shape::sphere(place(rng), radius),
        1 => Shape::cuboid(place(rng), size),
        _ => Shape::cuboid(place(rng), size).rounded(radius),
    }
}

/// The signed distance between `other` and `mover` at the share `t` of its way.
fn distance(mover: Shape, to: Vec3, t: f64, other: Shape) -> f64 {
    let gaps = [0, 1, 2].map(|axis| {
        let wide = |vector: Vec3| f64::from(vector[axis]);
        let at = wide(mover.center()) * (1.0 - t) + wide(to) * t;
        (at - wide(other.center())).abs() - (wide(mover.size()) + wide(other.size())) / 2.0
    });
    let outside = gaps.iter().map(|gap| gap.max(0.0).powi(2)).sum::<f64>().sqrt();
    let inside = gaps.into_iter().fold(f64::MIN, f64::max).min(0.0);
    outside + inside - f64::from(mover.radius()) - f64::from(other.radius())
}

/// When a move enters and leaves `other`, found by searching rather than by solving.
fn searched_crossings(mover: Shape, to: Vec3, other: Shape) -> impl Iterator<Item = (f64, bool)> {
    let at = |t| distance(mover, to, t, other);
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..50 {
        let third = (high - low) / 3.0;
        if at(low + third) < at(high - third) { high -= third } else { low += third }
    }
    let edge = |mut outside: f64| {
        (at(low) <= 0.0 && at(outside) > 0.0).then(|| {
            let mut inside = low;
            for _ in 0..45 {
                let middle = (inside + outside) / 2.0;
                if at(middle) > 0.0 { outside = middle } else { inside = middle }
            }
            inside
        })
    };
    edge(0.0).map(|t| (t, true)).into_iter().chain(edge(1.0).map(|t| (t, false)))
}

fn drain(triggers: &mut Triggers<u8>) -> Vec<TriggerEvent<u8>> {
    std::iter::from_fn(|| triggers.next_event().unwrap()).collect()
}

fn random_change(triggers: &mut Triggers<u8>, rng: &mut Rng) -> bool {
    let (key, owner, layers) = (rng.below(24) as u8, u64::from(rng.below(16)), rng.below(4).into());
    let volume = TriggerVolume::new(shape(rng)).owned_by(owner);
    match rng.below(16) {
        0 => triggers.add_volume(key, volume.once()).is_ok(),
        1 | 2 => triggers.add_volume(key, volume).is_ok(),
        3..=5 => triggers.add_actor(key, TriggerActor::new(shape(rng)).owned_by(owner)).is_ok(),
        6 => triggers.remove_volume(key),
        7 => triggers.remove_actor(key),
        8 => triggers.move_volume(key, place(rng)).is_ok(),
        9 => triggers.move_actor(key, place(rng)).is_ok(),
        10 => triggers.teleport_actor(key, place(rng)).is_ok(),
        11 => triggers.set_actor_shape(key, shape(rng)).is_ok(),
        12 => triggers.set_volume_layers(key, layers).is_ok(),
        13 => triggers.rearm(key).is_ok(),
        14 => triggers.actor(key).is_some_and(|shape| {
            triggers.move_actor(key, shape.center() + place(rng) * 0.03).is_ok()
        }),
        _ => {
            triggers.drop_owner(owner);
            true
        }
    }
}

#[test]
fn sweeps_agree_with_a_numerical_search() {
    let (mut rng, mut triggers, mut seen) = (Rng::new(1), Triggers::new(), 0);
    for key in 0..40 {
        triggers.add_volume(key, shape(&mut rng)).unwrap();
    }
    triggers.add_actor(0, shape(&mut rng)).unwrap();
    for round in 0..300 {
        triggers.set_volume_shape(rng.below(40) as u8, shape(&mut rng)).unwrap();
        let mover = shape(&mut rng);
        triggers.set_actor_shape(0, mover).unwrap();
        drain(&mut triggers);
        let to = mover.center().lerp(place(&mut rng), if round % 3 == 0 { 0.1 } else { 1.0 });
        let mut expected = Vec::new();
        for (volume, other) in triggers.volumes() {
            expected.extend(searched_crossings(mover, to, other).map(
                |(t, entering)| match entering {
                    true => (t, TriggerEvent::Entered { volume, actor: 0 }),
                    false => (t, TriggerEvent::Exited { volume, actor: 0 }),
                },
            ));
        }
        expected.sort_by(|a, b| a.0.total_cmp(&b.0));
        seen += expected.len();
        triggers.move_actor(0, to).unwrap();
        assert_eq!(drain(&mut triggers), expected.iter().map(|pair| pair.1).collect::<Vec<_>>());
    }
    assert!(seen > 1000, "{seen}");
}

#[test]
fn events_add_up_to_who_is_inside_and_snapshots_continue_alike() {
    let (mut rng, mut triggers, mut inside) = (Rng::new(2), Triggers::new(), BTreeSet::new());
    let (mut copy, mut found, mut seen) = (Triggers::new(), Vec::new(), 0);
    for round in 0..6000 {
        let seed = rng.u64();
        for state in [&mut triggers, &mut copy] {
            random_change(state, &mut Rng::new(seed));
        }
        let bytes = postcard::to_allocvec(&triggers).unwrap();
        assert_eq!(bytes, postcard::to_allocvec(&copy).unwrap());
        match round % 40 {
            0 => copy = postcard::from_bytes(&bytes).unwrap(),
            20 => copy.clone_from(&triggers),
            _ => {}
        }
        assert_eq!(copy, triggers);
        let events = drain(&mut triggers);
        assert_eq!(events, drain(&mut copy));
        seen += events.len();
        for event in events {
            assert!(match event {
                TriggerEvent::Entered { volume, actor } => inside.insert((volume, actor)),
                TriggerEvent::Exited { volume, actor } => inside.remove(&(volume, actor)),
            });
        }
        let pairs = (0..24).flat_map(|volume| (0..24).map(move |actor| (volume, actor)));
        assert!(pairs.filter(|&(v, a)| triggers.is_inside(v, a)).eq(inside.iter().copied()));
        let key = rng.below(24) as u8;
        triggers.actors_in(key, &mut found);
        found.sort_unstable();
        assert!(inside.iter().filter(|pair| pair.0 == key).map(|pair| &pair.1).eq(&found));
        triggers.volumes_around(key, &mut found);
        found.sort_unstable();
        assert!(inside.iter().filter(|pair| pair.1 == key).map(|pair| &pair.0).eq(&found));
    }
    assert!(seen > 1000, "{seen}");
}

#[test]
fn damaged_snapshots_are_refused_or_playable() {
    let (mut rng, mut triggers) = (Rng::new(3), Triggers::new());
    (0..150).for_each(|_| _ = random_change(&mut triggers, &mut rng));
    let (bytes, mut outcomes) = (postcard::to_allocvec(&triggers).unwrap(), [0; 2]);
    for _ in 0..2000 {
        let mut damaged = bytes.clone();
        damaged[rng.below(bytes.len() as u32) as usize] = rng.u64() as u8;
        let loaded = postcard::from_bytes::<Triggers<u8>>(&damaged);
        outcomes[usize::from(loaded.is_ok())] += 1;
        if let Ok(mut triggers) = loaded {
            (0..40).for_each(|_| _ = random_change(&mut triggers, &mut rng));
            while let Ok(Some(_)) = triggers.next_event() {}
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn steady_play_and_snapshots_do_not_allocate() {
    let (mut triggers, mut copy) = (Triggers::new(), Triggers::new());
    let mut play = || {
        let mut rng = Rng::new(4);
        for key in 0..100 {
            triggers.add_volume(key, TriggerVolume::new(shape(&mut rng)).owned_by(1)).unwrap();
            triggers.add_actor(key, TriggerActor::new(shape(&mut rng)).owned_by(1)).unwrap();
            triggers.move_actor(key / 2, place(&mut rng)).unwrap();
            triggers.move_volume(key / 2, place(&mut rng)).unwrap();
        }
        copy.clone_from(&triggers);
        triggers.drop_owner(1);
        while triggers.next_event().unwrap().is_some() {}
    };
    (0..20).for_each(|_| play());
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}
