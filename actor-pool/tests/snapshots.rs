//! Restoring, damaged snapshots and allocation.

mod common;

use common::{Shot, events, fire, shots};
use gameplay_actor_pool::{Handle, Pool};
use serde_json::{Value, json};

/// Two live actors, two freed slots and two unread events.
fn in_play() -> Pool<Shot> {
    let mut pool = shots(6);
    let [a, _, c, _] = [1, 2, 3, 4].map(|mark| fire(&mut pool, mark));
    assert!(pool.release(c) && pool.release(a));
    pool
}

fn edited(pool: &Pool<Shot>, path: &str, value: Value) -> serde_json::Result<Pool<Shot>> {
    let mut snapshot = serde_json::to_value(pool).unwrap();
    *snapshot.pointer_mut(path).unwrap() = value;
    serde_json::from_value(snapshot)
}

#[test]
fn every_kind_of_copy_continues_alike() {
    let original = in_play();
    let mut overwritten = shots(9).without_events();
    overwritten.clone_from(&original);
    let copies = [
        original.clone(),
        overwritten,
        postcard::from_bytes(&postcard::to_allocvec(&original).unwrap()).unwrap(),
        serde_json::from_value(serde_json::to_value(&original).unwrap()).unwrap(),
    ];
    let play_on = |mut pool: Pool<Shot>| {
        let handles = [5, 6, 7].map(|mark| fire(&mut pool, mark));
        pool.update(|shot, turn| {
            if shot.trail[0] % 2 == 0 {
                turn.release();
            }
        });
        (handles, events(&mut pool), postcard::to_allocvec(&pool).unwrap())
    };
    let expected = play_on(original);
    assert_eq!(format!("{:?}", expected.0), "[Handle(0v2), Handle(2v2), Handle(4v1)]");
    assert_eq!(expected.1.len(), 5);
    assert_eq!(copies.map(play_on), [(); 4].map(|()| expected.clone()));
}

#[test]
fn a_slot_whose_generations_are_used_up_is_replaced() {
    let mut pool = shots(1);
    let first = fire(&mut pool, 0);
    pool.release(first);
    let path = "/roster/positions/slots/0/generation";
    let mut pool = edited(&pool, path, json!(u32::MAX - 1)).unwrap();
    let last = fire(&mut pool, 1);
    pool.release(last);
    let next = fire(&mut pool, 2);
    assert_eq!(format!("{last:?} {next:?}"), "Handle(0v4294967295) Handle(1v1)");
    assert_eq!([first, last, next].map(|handle| pool.contains(handle)), [false, false, true]);
}

#[test]
fn broken_structure_is_refused() {
    let damages = [
        ("/actors", json!([])),
        ("/roster/keys", json!([])),
        ("/roster/keys/0/index", json!(1)),
        ("/roster/keys/0/generation", json!(9)),
        ("/roster/positions/slots/1/value", json!(5)),
        ("/roster/positions/free", json!([0, 1])),
    ];
    for (path, value) in damages {
        assert!(edited(&in_play(), path, value).is_err(), "{path}");
    }
}

#[test]
fn a_snapshot_with_any_bit_flipped_is_refused_or_plays() {
    let bytes = postcard::to_allocvec(&in_play()).unwrap();
    let flipped = (0..bytes.len() * 8).map(|bit| {
        let mut copy = bytes.clone();
        copy[bit / 8] ^= 1 << (bit % 8);
        postcard::from_bytes::<Pool<Shot>>(&copy)
    });
    let accepted: Vec<_> = flipped.flatten().collect();
    assert!((1..bytes.len() * 8).contains(&accepted.len()));
    for mut pool in accepted {
        while pool.acquire(|_| {}).is_ok() {}
        assert!(pool.iter().all(|(handle, shot)| std::ptr::eq(pool.get(handle).unwrap(), shot)));
        pool.update(|_, turn| turn.release());
        assert!(pool.is_empty());
        while let Ok(Some(_)) = pool.next_event() {}
    }
}

#[test]
fn play_allocates_nothing_from_the_first_frame_even_with_events_unread() {
    let (mut pool, mut snapshot) = (shots(100), shots(100));
    let allocations = allocation_counter::measure(|| {
        for frame in 0..50 {
            let mut newest: Option<Handle<Shot>> = None;
            while let Ok(handle) = pool.acquire(|shot| shot.trail.push(frame)) {
                newest = Some(handle);
            }
            snapshot.clone_from(&pool);
            assert!(pool.release(newest.unwrap()));
            pool.update(|_, turn| turn.release());
            while frame > 40 && pool.next_event().unwrap().is_some() {}
        }
        pool.clone_from(&snapshot);
    });
    assert_eq!(allocations.count_total, 0);
}
