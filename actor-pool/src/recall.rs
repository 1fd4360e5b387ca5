//! Ending lives by time, by owner, or all at once.

use gameplay_base::{Owner, Time};

use crate::roster::Roster;
use crate::{Handle, Pool, Reason, Reset};

impl Roster {
    pub(crate) fn set_lifetime<K>(&mut self, handle: Handle<K>, lifetime: Time) -> bool {
        self.birth(handle.key)
            .map(|birth| self.terms.set_lifetime(handle.key, birth, lifetime))
            .is_some()
    }
}

impl<T: Reset, K> Pool<T, K> {
    /// Has [`advance`](Self::advance) release an actor so long from now, in place of any earlier lifetime.
    /// A stale handle answers `false`.
    pub fn set_lifetime(&mut self, handle: Handle<K>, lifetime: impl Into<Time>) -> bool {
        self.roster.set_lifetime(handle, lifetime.into())
    }

    /// How long an actor has yet to live, if it has a lifetime.
    pub fn time_left(&self, handle: Handle<K>) -> Option<Time> {
        let terms = &self.roster.terms;
        terms
            .deadline(handle.key)
            .filter(|_| self.contains(handle))
            .map(|deadline| deadline - terms.now)
    }

    /// Lets time pass, and releases the actors whose lifetimes end: the soonest first, and then the oldest.
    pub fn advance(&mut self, step: impl Into<Time>) {
        self.roster.terms.now += step.into();
        while let Some(key) = self.roster.terms.pop_due() {
            self.end_life(key, Reason::Expired);
        }
    }

    /// Gives an actor an owner, for [`drop_owner`](Self::drop_owner). A stale handle answers `false`.
    pub fn set_owner(&mut self, handle: Handle<K>, owner: impl Into<Owner>) -> bool {
        self.contains(handle)
            .then(|| self.roster.terms.set_owner(handle.key, owner.into()))
            .is_some()
    }

    /// An actor's owner, if it has one.
    pub fn owner(&self, handle: Handle<K>) -> Option<Owner> {
        self.roster.terms.owner(handle.key).filter(|_| self.contains(handle))
    }

    /// Releases all of one owner's actors, oldest first, and tells how many there were.
    pub fn drop_owner(&mut self, owner: impl Into<Owner>) -> usize {
        let roster = &self.roster;
        self.chosen.clear();
        self.chosen.extend(
            roster.terms.owned_by(owner.into()).filter_map(|slot| roster.key_in_slot(slot)),
        );
        self.chosen.sort_unstable_by_key(|&key| (roster.birth(key), key));
        self.end_chosen(Reason::Recalled);
        self.chosen.len()
    }

    /// Releases every actor, last to first, and tells how many there were.
    pub fn recall_all(&mut self) -> usize {
        let count = self.len();
        while let Some(&key) = self.roster.keys().last() {
            self.end_life(key, Reason::Recalled);
        }
        count
    }
}
