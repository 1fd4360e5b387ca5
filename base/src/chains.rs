use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

#[derive(Clone, Copy, Debug, Default)]
struct Link {
    previous: u32,
    next: u32,
}

/// Slot positions grouped by a key, such as their owner, each group in the order of joining. Every step
/// takes constant time. A position is in at most one group.
///
/// This is an index over other state: rebuild it after deserialising. It never affects equality.
#[derive(Debug)]
pub struct Chains<K> {
    first: HashMap<K, u32>,
    /// Each group is a ring.
    links: Vec<Link>,
}

crate::reusing_clone!(Chains<K> { first, links });

impl<K> Default for Chains<K> {
    fn default() -> Self {
        Self { first: HashMap::new(), links: Vec::new() }
    }
}

impl<K> PartialEq for Chains<K> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<K> Eq for Chains<K> {}

impl<K: Hash + Eq> Chains<K> {
    /// Whether there are no groups.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.first.is_empty()
    }

    /// Puts `position`, which must be in no group, at the end of the group of `key`.
    pub fn push(&mut self, key: K, position: u32) {
        if self.links.len() <= position as usize {
            self.links.resize(position as usize + 1, Link::default());
        }
        let first = *self.first.entry(key).or_insert(position);
        let last = if first == position { position } else { self.links[first as usize].previous };
        self.join(last, position);
        self.join(position, first);
    }

    /// Takes `position` out of the group of `key`, which it must be in.
    pub fn remove(&mut self, key: K, position: u32) {
        let Entry::Occupied(mut first) = self.first.entry(key) else { return };
        let Link { previous, next } = self.links[position as usize];
        if next == position {
            first.remove();
        } else if *first.get() == position {
            first.insert(next);
        }
        self.join(previous, next);
    }

    /// The oldest position in the group of `key`.
    #[inline]
    pub fn first(&self, key: &K) -> Option<u32> {
        self.first.get(key).copied()
    }

    /// The group of `key`, oldest first.
    #[inline]
    pub fn iter(&self, key: &K) -> impl Iterator<Item = u32> + use<'_, K> {
        let first = self.first(key);
        core::iter::successors(first, move |&position| {
            Some(self.links[position as usize].next).filter(|&next| Some(next) != first)
        })
    }

    fn join(&mut self, earlier: u32, later: u32) {
        self.links[earlier as usize].next = later;
        self.links[later as usize].previous = earlier;
    }
}
