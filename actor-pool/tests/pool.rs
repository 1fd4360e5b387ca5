//! Lending, handles and the bound on events.

mod common;

use common::{Shot, events, fire, shots};
use gameplay_actor_pool::{Event, Handle, Pool, Reason};

#[test]
fn handles_are_eight_bytes_and_ask_nothing_of_their_key() {
    struct Key(#[expect(dead_code)] *const u8);
    fn is_plain_data<T>(_: &T)
    where
        T: Clone + Eq + Send + Sync + std::fmt::Debug,
        T: serde::Serialize + serde::de::DeserializeOwned,
    {
    }

    let mut pool = Pool::<u8, Key>::with_key(1, || 0);
    is_plain_data(&pool.acquire(|_| {}).unwrap());
    is_plain_data(&pool.next_event().unwrap());
    is_plain_data(&pool);
    assert_eq!((size_of::<Handle<Key>>(), size_of::<Option<Handle<Key>>>()), (8, 8));
}

#[test]
fn the_same_actor_comes_back_clean_with_its_buffer() {
    let mut pool = shots(1);
    let first = fire(&mut pool, 1);
    let buffer = pool.get(first).unwrap().trail.as_ptr();
    assert!(pool.release(first));
    let second = fire(&mut pool, 2);
    assert!(!pool.release(first));
    assert_eq!(pool.get(second), Some(&Shot { serial: 0, trail: vec![2] }));
    assert_eq!(pool.as_slice()[0].trail.as_ptr(), buffer);
}

#[test]
fn a_full_pool_refuses_by_name_and_only_counts_it() {
    for capacity in [0, 2] {
        let mut pool = Pool::new(capacity, || 0.0f32);
        while pool.acquire(|_| {}).is_ok() {}
        let before = pool.clone();
        let error = pool.acquire(|_| unreachable!()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("all {capacity} actors in the pool of `f32`")));
        assert!(pool.iter().eq(before.iter()));
        assert_eq!((before.counts().refusals, pool.counts().refusals), (1, 2));
    }
}

fn churn(pool: &mut Pool<Shot>, times: usize) -> Vec<Event<Handle<Shot>>> {
    let mut once = || {
        let handle = fire(pool, 0);
        pool.release(handle);
        Event::Released { handle, reason: Reason::Requested }
    };
    (0..times).map(|_| once()).collect()
}

#[test]
fn unread_events_are_bounded_and_the_gap_is_reported_in_its_place() {
    for (capacity, room) in [(1, 256), (1000, 2000)] {
        let mut pool = shots(capacity);
        let early = churn(&mut pool, room + 5000);
        assert_eq!([(); 2].map(|()| pool.next_event().unwrap().unwrap()), early[..2]);
        let late = churn(&mut pool, 4);
        let tail = [Event::Missed { count: 5000 }, late[0], Event::Missed { count: 3 }];
        assert_eq!(events(&mut pool), [&early[2..room], &tail].concat());
    }
}

#[test]
fn a_pool_without_events_reports_nothing() {
    let mut pool = shots(1).without_events();
    churn(&mut pool, 300);
    assert_eq!(events(&mut pool), []);
}

#[test]
fn handlers_that_keep_releasing_are_stopped() {
    let mut pool = shots(1);
    let error = (0..20_000).find_map(|_| {
        churn(&mut pool, 1);
        pool.next_event().err()
    });
    assert!(error.unwrap().to_string().contains("Shot"));
}

#[test]
fn a_pool_that_is_a_component_can_be_played_while_the_world_is_read() {
    let mut world = hecs::World::new();
    let turret = world.spawn((shots(4),));
    let wall = world.spawn((2u8,));
    for pool in world.query::<&mut Pool<Shot>>().iter() {
        for mark in 1..=3 {
            fire(pool, mark);
        }
        pool.update(|shot, turn| {
            if shot.trail[0] >= *world.get::<&u8>(wall).unwrap() {
                turn.release();
            }
        });
    }
    assert_eq!(world.get::<&Pool<Shot>>(turret).unwrap().len(), 1);
}
