use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use core::hash::Hash;

use gameplay_base::WrongDefinition;

use super::grants::Grant;
use super::holder::{Holder, Tally};
use super::watch::{Notice, Subject};
use super::{ActorTags, Change};
use crate::{CarryError, Registry, Tag, TagSet, name};

impl<A: Copy + Eq + Hash, L: Clone> ActorTags<A, L> {
    /// Moves everything to a rebuilt registry, by name: tags, counts, grants, subscriptions and waiting
    /// events. Tags that now redirect to one add their counts up. Where a redirect moves a tag to another
    /// parent, listeners hear what that changes for them.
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
        let carried = Self::from_parts(new.stamp(), holders, grants, router, self.index.is_some());
        let before = core::mem::replace(self, carried);
        let is_renamed = |(tag, now): (Tag, &Option<Tag>)| {
            now.is_some_and(|now| name::key(old.name(tag)) != name::key(new.name(now)))
        };
        if old.iter().zip(&known).any(is_renamed) {
            self.report_differences(&before, |id| *known.get(id as usize)?, new);
        }
        Ok(())
    }

    fn report_differences(
        &mut self,
        before: &Self,
        carry: impl Fn(u32) -> Option<Tag>,
        new: &Registry,
    ) {
        let mut notices = Vec::new();
        let pairs = before.router.hearing().into_iter().zip(self.router.hearing());
        for ((_, was), (subscription, is)) in pairs {
            let everyone = is.scope.is_none().then(|| self.iter().map(|(actor, _)| actor));
            for actor in is.scope.into_iter().chain(everyone.into_iter().flatten()) {
                let (Some(then), Some(now)) = (before.holder(actor), self.holder(actor)) else {
                    continue;
                };
                let (then, now) = (
                    read(&was.interest, then, &carry),
                    read(&is.interest, now, |id| new.by_id(id)),
                );
                for tag in BTreeSet::from_iter(then.keys().chain(now.keys()).copied()) {
                    let [before, after] =
                        [&then, &now].map(|seen| seen.get(&tag).copied().unwrap_or(0));
                    let change = match (&is.interest, after) {
                        _ if before == after => continue,
                        (Subject::Count(_), _) => Change::Counted { before, after },
                        (Subject::Query(_), 0) => Change::Unmatched,
                        (Subject::Query(_), _) => Change::Matched,
                        (_, 0) => Change::Removed,
                        _ => Change::Added,
                    };
                    notices.push((subscription, Notice { actor, tag, change }));
                }
            }
        }
        notices
            .into_iter()
            .for_each(|(subscription, notice)| self.router.push(subscription, notice));
    }
}

/// What a subscription sees of an actor: for each tag that it could report, a count, or one for true.
fn read<A>(
    subject: &Subject,
    holder: &Holder<A>,
    tag_of: impl Fn(u32) -> Option<Tag>,
) -> BTreeMap<Tag, u32> {
    let (tag, value) = match subject {
        Subject::Tag(tag) => (Some(*tag), holder.set.has(*tag).into()),
        Subject::Exact(tag) => (Some(*tag), holder.set.has_exact(*tag).into()),
        Subject::Count(tag) => (Some(*tag), holder.count_in(tag.subtree())),
        Subject::Query(query) => (query.tags().next(), query.matches(&holder.set).into()),
        Subject::Subtree(top) => {
            let under = holder
                .set
                .storage
                .ids()
                .filter(|id| top.is_none_or(|top| top.subtree().contains(id)));
            return under.filter_map(|id| Some((tag_of(id)?, 1))).collect();
        }
    };
    tag.and_then(|tag| Some((tag_of(tag.id())?, value))).into_iter().collect()
}
