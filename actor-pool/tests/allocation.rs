//! Steady play allocates nothing.

mod common;

use allocation_counter::measure;
use common::{Game, Shot, fire, shots};
use gameplay_actor_pool::{Handle, Pool};

#[test]
fn play_allocates_nothing_from_the_first_frame_even_with_events_unread() {
    let (mut pool, mut snapshot) = (shots(100), shots(100));
    let allocations = measure(|| {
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

#[test]
fn a_whole_game_with_snapshots_allocates_nothing_after_warm_up() {
    let (mut game, mut snapshot) = (Game::new(), Game::new());
    let mut play = |frames: std::ops::Range<u32>| {
        for frame in frames {
            game.play(frame, |_| {});
            snapshot.clone_from(&game);
            if frame % 10 == 0 {
                game.play(frame + 1, |_| {});
                game.clone_from(&snapshot);
            }
        }
    };
    play(0..300);
    assert_eq!(measure(|| play(300..3000)).count_total, 0);
}

#[test]
fn renewing_lifetimes_and_changing_owners_for_ever_allocates_nothing() {
    let mut pool = shots(8);
    let mut play = |rounds: std::ops::Range<u64>| {
        for round in rounds {
            let (shot, _) = pool.acquire_or_recycle(|_| {}).unwrap();
            pool.set_lifetime(shot, 5.0);
            pool.set_lifetime(shot, 9.0);
            pool.set_owner(shot, round);
        }
    };
    play(0..200);
    assert_eq!(measure(|| play(200..20_000)).count_total, 0);
}

#[test]
fn first_use_reserves_for_the_whole_pool() {
    type Use = fn(&mut Pool<Shot>, Handle<Shot>);
    let uses: [Use; 3] = [
        |pool, shot| assert!(pool.set_lifetime(shot, 1.0)),
        |pool, shot| assert!(pool.set_owner(shot, 1)),
        |pool, _| pool.sort_by(|a, b| b.serial.cmp(&a.serial)),
    ];
    let allocations = uses.map(|apply| {
        let mut pool = shots(100);
        let mut once = || {
            let shot = fire(&mut pool, 0);
            apply(&mut pool, shot);
        };
        once();
        measure(|| (1..100).for_each(|_| once())).count_total
    });
    assert_eq!(allocations, [0; 3], "lifetimes, owners, sorting");
}
