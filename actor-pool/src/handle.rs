use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use gameplay_base::{Fingerprint, Key, Owner};

/// Names one life of one actor, and nothing once that actor is released. 8 bytes, also in an `Option`.
///
/// `K` is the actor's type, or the key type given to [`Pool::with_key`](crate::Pool::with_key).
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Handle<K> {
    pub(crate) key: Key,
    #[cfg_attr(feature = "serde", serde(skip))]
    pool: PhantomData<fn() -> K>,
}

impl<K> Handle<K> {
    pub(crate) const fn new(key: Key) -> Self {
        Self { key, pool: PhantomData }
    }
}

/// So that an actor can own tags, timelines and the like. The name of `K` is mixed in, which keeps the number
/// apart from entities and from handles of another type.
impl<K> From<Handle<K>> for Owner {
    fn from(handle: Handle<K>) -> Self {
        Self(handle.key.to_bits() ^ Fingerprint::of(core::any::type_name::<K>()).to_bits())
    }
}

// Derives would ask the same traits of `K`.

impl<K> Clone for Handle<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for Handle<K> {}

impl<K> PartialEq for Handle<K> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<K> Eq for Handle<K> {}

impl<K> PartialOrd for Handle<K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K> Ord for Handle<K> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl<K> Hash for Handle<K> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

impl<K> fmt::Debug for Handle<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle({:?})", self.key)
    }
}
