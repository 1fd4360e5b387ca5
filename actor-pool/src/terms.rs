//! Owners and lifetimes. A pool that uses neither keeps nothing here.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::{Ordering, Reverse};

use gameplay_base::{Chains, Key, Owner, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Term {
    owner: Option<Owner>,
    deadline: Option<Time>,
}

#[derive(Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Terms {
    pub(crate) now: Time,
    /// By slot.
    terms: Vec<Term>,
    #[cfg_attr(feature = "serde", serde(skip))]
    by_owner: Chains<Owner>,
    /// Soonest first, and then oldest. Some no longer hold.
    #[cfg_attr(feature = "serde", serde(skip))]
    deadlines: BinaryHeap<Reverse<Deadline>>,
    /// The pool's, so that each list is reserved once, at its first use.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) capacity: usize,
}

/// When, the birth of the life that it ends, and that life's key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Deadline(Time, u64, Key);

impl Ord for Deadline {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.0, self.1, self.2).cmp(&(other.0, other.1, other.2))
    }
}

impl PartialOrd for Deadline {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The heap's own test, without the branches that it would mispredict at every level.
    #[inline]
    fn le(&self, other: &Self) -> bool {
        if self.1 == other.1 {
            core::hint::cold_path();
            return self.cmp(other).is_le();
        }
        (self.0 < other.0) | ((self.0 == other.0) & (self.1 < other.1))
    }
}

impl Clone for Terms {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { now, terms, by_owner, deadlines, capacity } = source;
        (self.now, self.capacity) = (*now, *capacity);
        self.terms.clone_from(terms);
        self.by_owner.clone_from(by_owner);
        self.deadlines.clone_from(deadlines);
        if !deadlines.is_empty() {
            self.reserve_deadlines();
        }
    }
}

impl PartialEq for Terms {
    fn eq(&self, other: &Self) -> bool {
        (self.now, &self.terms) == (other.now, &other.terms)
    }
}

impl Eq for Terms {}

/// Every key given must be live.
impl Terms {
    pub(crate) fn owner(&self, key: Key) -> Option<Owner> {
        self.terms.get(key.index() as usize)?.owner
    }

    pub(crate) fn deadline(&self, key: Key) -> Option<Time> {
        self.terms.get(key.index() as usize)?.deadline
    }

    /// The slots of an owner's actors.
    pub(crate) fn owned_by(&self, owner: Owner) -> impl Iterator<Item = u32> {
        self.by_owner.iter(&owner)
    }

    pub(crate) fn set_owner(&mut self, key: Key, owner: Owner) {
        if self.by_owner.is_empty() {
            // Linking the last slot makes room for all of them.
            let last = self.capacity.saturating_sub(1) as u32;
            self.by_owner.push(owner, last);
            self.by_owner.remove(owner, last);
        }
        if let Some(old) = self.term(key).owner.replace(owner) {
            self.by_owner.remove(old, key.index());
        }
        self.by_owner.push(owner, key.index());
    }

    pub(crate) fn set_lifetime(&mut self, key: Key, birth: u64, lifetime: Time) {
        let deadline = self.now + lifetime;
        self.term(key).deadline = Some(deadline);
        // A heap has no cheap removal, so it is swept when it could be half dead.
        if self.deadlines.len() >= 2 * self.terms.len() {
            self.sweep();
        }
        self.reserve_deadlines();
        self.deadlines.push(Reverse(Deadline(deadline, birth, key)));
    }

    /// Takes a deadline that has come. Its life may have ended already.
    pub(crate) fn pop_due(&mut self) -> Option<Key> {
        while let Some(&Reverse(Deadline(at, _, key))) =
            self.deadlines.peek().filter(|due| due.0.0 <= self.now)
        {
            self.deadlines.pop();
            if self.deadline(key) == Some(at) {
                return Some(key);
            }
        }
        None
    }

    #[inline]
    pub(crate) fn end(&mut self, key: Key) {
        if (key.index() as usize) < self.terms.len() {
            self.clear_term(key);
        }
    }

    /// Kept out of line, so that a release stays short in pools without terms.
    #[inline(never)]
    fn clear_term(&mut self, key: Key) {
        if let Some(owner) = core::mem::take(&mut self.terms[key.index() as usize]).owner {
            self.by_owner.remove(owner, key.index());
        }
    }

    fn reserve_deadlines(&mut self) {
        self.deadlines.reserve((2 * self.capacity).saturating_sub(self.deadlines.len()));
    }

    fn term(&mut self, key: Key) -> &mut Term {
        let slot = key.index() as usize;
        if slot >= self.terms.len() {
            self.terms.reserve(self.capacity.saturating_sub(self.terms.len()));
            self.terms.resize(slot + 1, Term::default());
        }
        &mut self.terms[slot]
    }

    /// Keeps, for each slot, the entry of its newest life that has the slot's deadline.
    fn sweep(&mut self) {
        let mut entries = core::mem::take(&mut self.deadlines).into_vec();
        entries.retain(|&Reverse(Deadline(at, _, key))| self.deadline(key) == Some(at));
        entries.sort_unstable_by_key(|&Reverse(Deadline(.., key))| Reverse(key));
        entries.dedup_by_key(|Reverse(Deadline(.., key))| key.index());
        self.deadlines = entries.into();
    }

    /// Rebuilds the indexes. `life_in` gives the key and birth of the life in a slot.
    #[cfg(feature = "serde")]
    pub(crate) fn restore(
        &mut self,
        life_in: impl Fn(u32) -> Option<(Key, u64)>,
    ) -> Result<(), &'static str> {
        for (term, slot) in self.terms.iter().zip(0..).filter(|(term, _)| **term != Term::default())
        {
            let (key, birth) = life_in(slot).ok_or("an idle actor has an owner or a lifetime")?;
            term.owner.inspect(|&owner| self.by_owner.push(owner, slot));
            self.deadlines.extend(term.deadline.map(|at| Reverse(Deadline(at, birth, key))));
        }
        Ok(())
    }
}
