//! Acquire, then release, actors that each own a buffer.

use std::hint::black_box;

use criterion::Criterion;
use gameplay_actor_pool::{Pool, Reset};
use gameplay_benches::Workload;
use slotmap::DenseSlotMap;

use crate::read_events;

const ACTORS: usize = 10_000;
const BYTES: usize = 256;

struct Trail(Vec<u8>);

impl Trail {
    fn new() -> Self {
        Self(Vec::with_capacity(BYTES))
    }

    #[inline]
    fn fill(&mut self, number: usize) {
        self.0.extend_from_slice(&[number as u8; BYTES]);
    }

    fn last(&self) -> u8 {
        self.0[BYTES - 1]
    }
}

impl Reset for Trail {
    #[inline]
    fn reset(&mut self) {
        self.0.clear();
    }
}

pub(crate) fn bench(criterion: &mut Criterion) {
    let pool = || Pool::new(ACTORS, Trail::new);
    for (name, mut pool) in
        [("pool/churn", pool()), ("pool/churn-without-events", pool().without_events())]
    {
        let (mut map, mut handles, mut keys) =
            (DenseSlotMap::with_capacity(ACTORS), Vec::new(), Vec::new());
        Workload::new(criterion, name, ACTORS)
            .time("ours", || {
                handles.extend(
                    (0..ACTORS).map(|number| pool.acquire(|trail| trail.fill(number)).unwrap()),
                );
                let sample = black_box(&pool).get(handles[77]).map(Trail::last);
                let released = handles.drain(..).filter(|&handle| pool.release(handle)).count();
                read_events(&mut pool);
                (sample, released)
            })
            .time("dense-slotmap", || {
                keys.extend((0..ACTORS).map(|number| {
                    let mut trail = Trail::new();
                    trail.fill(number);
                    map.insert(trail)
                }));
                let sample = black_box(&map).get(keys[77]).map(Trail::last);
                (sample, keys.drain(..).filter_map(|key| map.remove(key)).count())
            });
    }
}
