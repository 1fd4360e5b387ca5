use gameplay_actor_pool::{Event, Handle, Pool, Reset};
use serde::{Deserialize, Serialize};

/// An actor with a buffer, and with a serial number that lasts through all its lives.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub(crate) serial: u32,
    pub(crate) trail: Vec<u8>,
}

gameplay_base::reusing_clone!(Shot { serial, trail });

impl Reset for Shot {
    fn reset(&mut self) {
        self.trail.clear();
    }
}

pub(crate) fn shots(capacity: usize) -> Pool<Shot> {
    let mut serials = 0..;
    Pool::new(capacity, || Shot { serial: serials.next().unwrap(), trail: Vec::with_capacity(8) })
}

pub(crate) fn fire(pool: &mut Pool<Shot>, mark: u8) -> Handle<Shot> {
    pool.acquire(|shot| shot.trail.push(mark)).unwrap()
}

pub(crate) fn events(pool: &mut Pool<Shot>) -> Vec<Event<Handle<Shot>>> {
    std::iter::from_fn(|| pool.next_event().unwrap()).collect()
}
