use core::fmt;

use crate::{Handle, Pool, Reason, Reset};

/// What an actor can ask of its pool during [`Pool::update`].
pub struct Turn<'a, K> {
    handle: Handle<K>,
    finished: &'a mut bool,
}

impl<K> Turn<'_, K> {
    /// The handle of the actor whose turn it is.
    #[inline]
    pub fn handle(&self) -> Handle<K> {
        self.handle
    }

    /// Returns this actor to the pool when the pass ends. Asking twice is the same as asking once.
    #[inline]
    pub fn release(&mut self) {
        *self.finished = true;
    }
}

impl<K> fmt::Debug for Turn<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Turn").field(&self.handle).finish()
    }
}

impl<T: Reset, K> Pool<T, K> {
    /// Gives each live actor one turn, in the order of [`as_slice`](Self::as_slice). Those that ask for
    /// it are then released, in the same order.
    #[inline]
    pub fn update(&mut self, mut act: impl FnMut(&mut T, &mut Turn<'_, K>)) {
        self.finished.clear();
        for (actor, &key) in self.actors.iter_mut().zip(self.roster.keys()) {
            let mut finished = false;
            act(actor, &mut Turn { handle: Handle::new(key), finished: &mut finished });
            if finished {
                core::hint::cold_path();
                self.finished.push(key);
            }
        }
        for next in 0..self.finished.len() {
            self.end_life(self.finished[next], Reason::Finished);
        }
    }
}
