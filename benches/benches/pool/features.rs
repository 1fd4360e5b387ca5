//! What the peers lack, at two sizes.

use std::hint::black_box;

use criterion::Criterion;
use gameplay_actor_pool::{Owner, Pool};
use gameplay_benches::Workload;

use crate::bullet::{Bullet, Gun, STEP};
use crate::read_events;

const ACTORS_PER_OWNER: usize = 20;

pub(crate) fn bench(criterion: &mut Criterion) {
    for (size, actors) in [("1k", 1_000), ("100k", 100_000)] {
        let mut time = |name: &str, job: &mut dyn FnMut(&mut Pool<Bullet>, &mut Gun)| {
            let (mut pool, mut gun) = (Pool::new(actors, Bullet::default), Gun::new());
            Workload::new(criterion, &format!("pool/{name}-{size}"), actors).time("ours", || {
                job(&mut pool, &mut gun);
                read_events(black_box(&mut pool));
            });
        };
        time("lifetimes", &mut |pool, gun| {
            for _ in 0..actors {
                let bullet = gun.fire();
                let handle = pool.acquire(|idle| *idle = bullet).unwrap();
                pool.set_lifetime(handle, bullet.frames_left as f32 * STEP);
            }
            (0..120).for_each(|_| pool.advance(STEP));
            assert!(pool.is_empty());
        });
        time("recycle", &mut |pool, gun| {
            for _ in 0..actors {
                pool.acquire_or_recycle(|idle| *idle = gun.fire()).unwrap();
            }
        });
        time("owners", &mut |pool, gun| {
            let owners = (0..(actors / ACTORS_PER_OWNER) as u64).map(Owner);
            for owner in owners.clone().cycle().take(actors) {
                let handle = pool.acquire(|idle| *idle = gun.fire()).unwrap();
                pool.set_owner(handle, owner);
            }
            assert_eq!(owners.map(|owner| pool.drop_owner(owner)).sum::<usize>(), actors);
        });
        time("sort", &mut |pool, gun| {
            fill(pool, gun);
            for (_, bullet) in pool.iter_mut() {
                *bullet = gun.fire();
                bullet.fly();
            }
            pool.sort_by(|a, b| a.position[0].total_cmp(&b.position[0]));
        });
        let mut snapshot = Pool::new(0, Bullet::default);
        time("clone-from", &mut |pool, gun| {
            fill(pool, gun);
            black_box(&mut snapshot).clone_from(pool);
        });
        let (mut unread, mut gun) = (Pool::new(actors, Bullet::default), Gun::new());
        Workload::new(criterion, &format!("pool/unread-{size}"), actors).time("ours", || {
            fill(&mut unread, &mut gun);
            black_box(&mut unread).recall_all()
        });
    }
}

fn fill(pool: &mut Pool<Bullet>, gun: &mut Gun) {
    while !pool.is_full() {
        pool.acquire(|idle| *idle = gun.fire()).unwrap();
    }
}
