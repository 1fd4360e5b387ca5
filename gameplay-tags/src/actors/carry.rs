use alloc::vec::Vec;
use core::hash::Hash;

use gameplay_base::WrongDefinition;

use super::ActorTags;
use super::grants::Grant;
use super::holder::{Holder, Tally};
use crate::{CarryError, Registry, TagSet};

impl<A: Copy + Eq + Hash, L: Clone> ActorTags<A, L> {
    /// Moves everything to a rebuilt registry, by name: tags, counts, grants, subscriptions and waiting
    /// events. Tags that now redirect to one add their counts up. No listener hears of it.
    pub fn carry_over(&mut self, old: &Registry, new: &Registry) -> Result<(), CarryError> {
        self.stamp.require(old.stamp())?;
        let known: Vec<_> = old.iter().map(|tag| new.get(old.name(tag))).collect();
        let carry = |id: u32| match known.get(id as usize) {
            Some(&Some(tag)) => Ok(tag),
            _ => new.carry(old, old.by_id(id).ok_or(WrongDefinition)?),
        };

        let mut holders = self.holders.clone();
        for (_, holder) in holders.iter_mut() {
            let set = TagSet::of(new.stamp());
            let mut carried = Holder { actor: holder.actor, set, tallies: Vec::new() };
            for id in holder.set.storage.ids() {
                let (tag, more) = (carry(id)?, holder.tally(id));
                let Tally { loose, granted } = carried.tally(tag.id());
                let (loose, granted) = (loose.saturating_add(more.loose), granted + more.granted);
                carried.set.insert(new, tag)?;
                carried.set_tally(tag.id(), Tally { loose, granted });
            }
            *holder = carried;
        }
        let grants = (self.grants.sorted().into_iter())
            .map(|grant| Ok(Grant { id: carry(grant.id)?.id(), ..grant }))
            .collect::<Result<_, CarryError>>()?;
        let mut router = self.router.clone();
        router.rewrite(
            |subject| subject.carry_over(old, new),
            |notice| new.carry(old, notice.tag).map(|tag| notice.tag = tag),
        )?;
        *self = Self::from_parts(new.stamp(), holders, grants, router, self.index.is_some());
        Ok(())
    }
}
