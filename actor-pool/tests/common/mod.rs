#![allow(dead_code, reason = "each test file uses a part")]

use gameplay_actor_pool::{Event, Handle, Pool, Reason, Reset, Spawner, Time};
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

pub(crate) fn spare() -> Shot {
    Shot { serial: 99, trail: Vec::with_capacity(8) }
}

/// A pool and a wave, played with every kind of call.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Game {
    pub(crate) pool: Pool<Shot>,
    wave: Spawner<Handle<Shot>>,
}

gameplay_base::reusing_clone!(Game { pool, wave });

impl Game {
    pub(crate) fn new() -> Self {
        Self { pool: shots(3), wave: Spawner::new(5000, Time::from_millis(1500)) }
    }

    pub(crate) fn play(&mut self, frame: u32, mut released: impl FnMut((Handle<Shot>, Reason))) {
        let (Self { pool, wave }, step) = (self, Time::from_secs(1));
        let mark = |shot: &mut Shot| shot.trail.push((frame * 7 % 5) as u8);
        if frame % 8 == 7 {
            wave.pause()
        } else {
            wave.resume()
        }
        wave.advance(step, |_| pool.acquire_or_grow(8, spare, mark).ok());
        for owner in 0..2 {
            let (shot, _) = pool.acquire_or_recycle(mark).unwrap();
            pool.set_owner(shot, u64::from((frame + owner) % 3));
            pool.set_lifetime(shot, step * u64::from(1 + (frame + owner) % 6));
        }
        pool.sort_by(|a, b| a.trail.cmp(&b.trail));
        pool.advance(step);
        pool.update(|shot, turn| {
            if frame.is_multiple_of(3) && shot.trail == [2] {
                if let Ok(child) = turn.acquire(mark) {
                    turn.set_lifetime(child, step * 2);
                }
                turn.release();
            }
        });
        let first = pool.iter().next().map(|(handle, _)| handle);
        match (frame % 13, first) {
            (4, Some(first)) => assert!(pool.release(first)),
            (11, _) => _ = pool.drop_owner(1),
            _ => {}
        }
        _ = wave.take_cleared(|shot| pool.contains(shot));
        // Some snapshots must hold unread events.
        while frame.is_multiple_of(2)
            && let Ok(Some(event)) = pool.next_event()
        {
            if let Event::Released { handle, reason } = event {
                released((handle, reason));
            }
        }
    }
}
