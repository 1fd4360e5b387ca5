use alloc::vec::Vec;

use gameplay_base::{Key, Slots};

/// Which key names which position in the run of live actors.
#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Roster {
    /// By position.
    keys: Vec<Key>,
    positions: Slots<u32>,
}

gameplay_base::reusing_clone!(Roster { keys, positions });

impl Roster {
    pub(crate) fn new(capacity: usize) -> Self {
        let mut positions = Slots::new();
        positions.reserve_total(capacity);
        Self { keys: Vec::with_capacity(capacity), positions }
    }

    #[inline]
    pub(crate) fn keys(&self) -> &[Key] {
        &self.keys
    }

    #[inline]
    pub(crate) fn position(&self, key: Key) -> Option<usize> {
        self.positions.get(key).map(|&position| position as usize)
    }

    /// Adds a position at the end.
    #[inline]
    pub(crate) fn push(&mut self) -> Key {
        let key = self.positions.insert(self.keys.len() as u32);
        self.keys.push(key);
        key
    }

    /// Forgets `key`, and answers its position, which the last key takes over.
    #[inline]
    pub(crate) fn swap_remove(&mut self, key: Key) -> Option<usize> {
        let position = self.positions.remove(key)?;
        let last = self.keys.pop()?;
        if let Some(moved) = self.positions.get_mut(last) {
            *moved = position;
            self.keys[position as usize] = last;
        }
        Some(position as usize)
    }

    /// Whether keys and positions name each other, one to one.
    #[cfg(feature = "serde")]
    pub(crate) fn is_consistent(&self) -> bool {
        self.keys.len() == self.positions.len()
            && self.keys.iter().enumerate().all(|(at, &key)| self.position(key) == Some(at))
    }
}
