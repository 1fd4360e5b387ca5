//! Which owner holds which tag on which actor.

use gameplay_base::{Chains, Owner, Slots, reusing_clone};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Grant {
    /// The actor's position.
    pub(super) holder: u32,
    pub(super) id: u32,
    pub(super) owner: Owner,
}

/// A bag of grants. Only its contents are state, not where they lie.
#[derive(Debug, Default)]
pub(super) struct Grants {
    all: Slots<Grant>,
    equal: Chains<Grant>,
    by_owner: Chains<Owner>,
    by_holder: Chains<u32>,
}

reusing_clone!(Grants { all, equal, by_owner, by_holder });

impl Grants {
    pub(super) fn add(&mut self, grant: Grant) {
        let position = self.all.insert(grant).index();
        self.equal.push(grant, position);
        self.by_owner.push(grant.owner, position);
        self.by_holder.push(grant.holder, position);
    }

    pub(super) fn remove(&mut self, grant: Grant) -> bool {
        self.take(self.equal.first(&grant)).is_some()
    }

    pub(super) fn take_one_of(&mut self, owner: Owner) -> Option<Grant> {
        self.take(self.by_owner.first(&owner))
    }

    pub(super) fn remove_all_on(&mut self, holder: u32) {
        while self.take(self.by_holder.first(&holder)).is_some() {}
    }

    pub(super) fn on(&self, holder: u32) -> impl Iterator<Item = Grant> {
        self.by_holder.iter(&holder).filter_map(|position| Some(*self.all.at(position)?.1))
    }

    pub(super) fn sorted(&self) -> alloc::vec::Vec<Grant> {
        let mut all: alloc::vec::Vec<_> = self.all.iter().map(|(_, grant)| *grant).collect();
        all.sort_unstable();
        all
    }

    fn take(&mut self, position: Option<u32>) -> Option<Grant> {
        let (key, &grant) = self.all.at(position?)?;
        self.equal.remove(grant, key.index());
        self.by_owner.remove(grant.owner, key.index());
        self.by_holder.remove(grant.holder, key.index());
        self.all.remove(key)
    }
}

impl FromIterator<Grant> for Grants {
    fn from_iter<I: IntoIterator<Item = Grant>>(all: I) -> Self {
        let mut grants = Self::default();
        all.into_iter().for_each(|grant| grants.add(grant));
        grants
    }
}

impl PartialEq for Grants {
    fn eq(&self, other: &Self) -> bool {
        self.sorted() == other.sorted()
    }
}
