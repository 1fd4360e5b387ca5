use alloc::vec::Vec;
use core::marker::PhantomData;
use core::{any, fmt, iter};

use gameplay_base::{EventLoop, Key};

use crate::event::Outbox;
use crate::roster::Roster;
use crate::{Error, Event, Handle, Reason, Reset};

/// Actors of type `T` that are made once and lent out again and again, behind handles of type
/// [`Handle<K>`].
///
/// It is plain data, so a clone or a serialised copy is a whole snapshot.
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Pool<T, K = T> {
    /// The live actors, then the idle ones.
    pub(crate) actors: Vec<T>,
    pub(crate) roster: Roster,
    pub(crate) outbox: Outbox,
    /// Scratch: who asked to be released in the update pass.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) finished: Vec<Key>,
    #[cfg_attr(feature = "serde", serde(skip))]
    key: PhantomData<fn() -> K>,
}

impl<T> Pool<T> {
    /// Makes `capacity` idle actors, by calling `factory` once for each.
    ///
    /// # Panics
    ///
    /// If `capacity` is over `u32::MAX`.
    pub fn new(capacity: usize, factory: impl FnMut() -> T) -> Self {
        Self::with_key(capacity, factory)
    }
}

impl<T, K> Pool<T, K> {
    /// As [`new`](Pool::new), with handles typed by `K`, which can be any type. Two pools of one kind of
    /// actor then cannot take each other's handles.
    ///
    /// ```compile_fail,E0308
    /// # use gameplay_actor_pool::Pool;
    /// enum Friend {}
    /// enum Foe {}
    /// let mut ours = Pool::<f32, Friend>::with_key(8, || 0.0);
    /// let theirs = Pool::<f32, Foe>::with_key(8, || 0.0);
    /// theirs.get(ours.acquire(|_| {}).unwrap());
    /// ```
    pub fn with_key(capacity: usize, factory: impl FnMut() -> T) -> Self {
        assert!(u32::try_from(capacity).is_ok(), "a pool holds at most {} actors", u32::MAX);
        let actors = iter::repeat_with(factory).take(capacity).collect();
        let mut pool = Self::from_parts(actors, Roster::new(capacity), Outbox::new(capacity));
        pool.finished.reserve(capacity);
        pool
    }

    pub(crate) fn from_parts(actors: Vec<T>, roster: Roster, outbox: Outbox) -> Self {
        Self { actors, roster, outbox, finished: Vec::new(), key: PhantomData }
    }

    /// The same pool, reporting nothing. It saves a game that never reads events their time, and their
    /// room in snapshots.
    #[must_use]
    pub fn without_events(self) -> Self {
        Self { outbox: Outbox::CLOSED, ..self }
    }

    /// Brings an idle actor to life, after the other live ones. `initialise` runs before anything else
    /// can see the actor, and not at all if the pool is full.
    #[inline]
    pub fn acquire(&mut self, initialise: impl FnOnce(&mut T)) -> Result<Handle<K>, Error> {
        let (live, capacity) = (self.len(), self.capacity());
        let Some(actor) = self.actors.get_mut(live) else {
            return Err(Error::Full { actor: any::type_name::<T>(), capacity });
        };
        initialise(actor);
        Ok(Handle::new(self.roster.push()))
    }

    /// Resets an actor and makes it idle. The last live actor takes its place in the order. A stale
    /// handle answers `false` and changes nothing.
    #[inline]
    pub fn release(&mut self, handle: Handle<K>) -> bool
    where
        T: Reset,
    {
        self.end_life(handle.key, Reason::Requested)
    }

    #[inline]
    pub(crate) fn end_life(&mut self, key: Key, reason: Reason) -> bool
    where
        T: Reset,
    {
        let Some(position) = self.roster.swap_remove(key) else { return false };
        let first_idle = self.len();
        self.actors.swap(position, first_idle);
        self.actors[first_idle].reset();
        self.outbox.report(key, reason, self.actors.len());
        true
    }

    /// The oldest unread event. Actors released while reading add their events after those that wait.
    #[inline]
    pub fn next_event(&mut self) -> Result<Option<Event<Handle<K>>>, EventLoop> {
        self.outbox.pop()
    }

    /// The actor, unless the handle is stale.
    #[inline]
    pub fn get(&self, handle: Handle<K>) -> Option<&T> {
        self.actors.get(self.roster.position(handle.key)?)
    }

    /// The actor, unless the handle is stale.
    #[inline]
    pub fn get_mut(&mut self, handle: Handle<K>) -> Option<&mut T> {
        self.actors.get_mut(self.roster.position(handle.key)?)
    }

    /// Whether the handle's actor is still live.
    #[inline]
    pub fn contains(&self, handle: Handle<K>) -> bool {
        self.roster.position(handle.key).is_some()
    }

    /// The live actors. There is no mutable slice, since reordering one would part actors from their
    /// handles: use [`iter_mut`](Self::iter_mut).
    #[inline]
    pub fn as_slice(&self) -> &[T] {
        &self.actors[..self.len()]
    }

    /// The live actors and their handles, in the order of [`as_slice`](Self::as_slice).
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Handle<K>, &T)> + ExactSizeIterator {
        self.roster.keys().iter().copied().map(Handle::new).zip(&self.actors)
    }

    /// The live actors and their handles, in the order of [`as_slice`](Self::as_slice).
    #[inline]
    pub fn iter_mut(
        &mut self,
    ) -> impl DoubleEndedIterator<Item = (Handle<K>, &mut T)> + ExactSizeIterator {
        self.roster.keys().iter().copied().map(Handle::new).zip(&mut self.actors)
    }

    /// How many actors are live.
    #[inline]
    pub fn len(&self) -> usize {
        self.roster.keys().len()
    }

    /// Whether no actor is live.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many actors there are, live and idle.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.actors.len()
    }
}

// Derives and `reusing_clone!` would ask the same traits of `K`.

impl<T: Clone, K> Clone for Pool<T, K> {
    fn clone(&self) -> Self {
        Self::from_parts(self.actors.clone(), self.roster.clone(), self.outbox.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { actors, roster, outbox, finished: _, key: _ } = source;
        self.actors.clone_from(actors);
        self.roster.clone_from(roster);
        self.outbox.clone_from(outbox);
    }
}

impl<T: PartialEq, K> PartialEq for Pool<T, K> {
    fn eq(&self, other: &Self) -> bool {
        let Self { actors, roster, outbox, finished: _, key: _ } = other;
        (&self.roster, &self.outbox, &self.actors) == (roster, outbox, actors)
    }
}

impl<T: Eq, K> Eq for Pool<T, K> {}

impl<T: fmt::Debug, K> fmt::Debug for Pool<T, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let live = fmt::from_fn(|f| f.debug_map().entries(self.iter()).finish());
        f.debug_struct("Pool")
            .field("capacity", &self.capacity())
            .field("live", &live)
            .finish_non_exhaustive()
    }
}
