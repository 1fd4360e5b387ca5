//! What a listener can ask to hear, and what it is told.

use gameplay_base::Owner;

use crate::router::{Interest, Point};
use crate::{CarryError, Query, Registry, Subscription, Tag, TagSet};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Subject {
    Tag(Tag),
    Exact(Tag),
    Subtree(Option<Tag>),
    Count(Tag),
    /// Shared, so that other subscriptions stay small and a snapshot allocates nothing.
    Query(#[cfg_attr(feature = "serde", serde(with = "shared"))] alloc::sync::Arc<Query>),
}

#[cfg(feature = "serde")]
mod shared {
    use alloc::sync::Arc;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::Query;

    pub(super) fn serialize<S: Serializer>(query: &Query, to: S) -> Result<S::Ok, S::Error> {
        query.serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Arc<Query>, D::Error> {
        Query::deserialize(from).map(Arc::new)
    }
}

impl Interest for Subject {
    fn points(&self) -> impl Iterator<Item = Point> {
        let (point, query) = match self {
            Self::Tag(tag) | Self::Exact(tag) | Self::Count(tag) => (Some(Point::Tag(*tag)), None),
            Self::Subtree(top) => (Some(Point::top(*top)), None),
            Self::Query(query) => {
                (query.matches(&TagSet::new()).then_some(Point::Door), Some(query))
            }
        };
        point.into_iter().chain(query.into_iter().flat_map(|query| query.tags().map(Point::Tag)))
    }
}

impl Subject {
    pub(super) fn carry_over(&mut self, old: &Registry, new: &Registry) -> Result<(), CarryError> {
        match self {
            Self::Tag(tag) | Self::Exact(tag) | Self::Count(tag) | Self::Subtree(Some(tag)) => {
                *tag = new.carry(old, *tag)?;
            }
            Self::Subtree(None) => {}
            Self::Query(query) => alloc::sync::Arc::make_mut(query).carry_over(old, new)?,
        }
        Ok(())
    }
}

/// Which changes a listener hears. It covers every actor unless narrowed by [`on`](Self::on).
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Watch<A> {
    pub(super) subject: Subject,
    pub(super) actor: Option<A>,
    pub(super) owner: Option<Owner>,
}

impl<A> Watch<A> {
    /// An actor comes to have this tag, or stops having it. For `Status`, that is when the first status
    /// is added and the last removed.
    pub fn tag(tag: Tag) -> Self {
        Self::new(Subject::Tag(tag))
    }

    /// This very tag is added or removed.
    pub fn exact(tag: Tag) -> Self {
        Self::new(Subject::Exact(tag))
    }

    /// This tag or any under it is added or removed. The event says which.
    pub fn subtree(tag: Tag) -> Self {
        Self::new(Subject::Subtree(Some(tag)))
    }

    /// Any tag is added or removed. The event says which.
    pub fn everything() -> Self {
        Self::new(Subject::Subtree(None))
    }

    /// The [count](crate::ActorTags::count) of this tag changes.
    pub fn count(tag: Tag) -> Self {
        Self::new(Subject::Count(tag))
    }

    /// An actor joins or leaves those [`matching`](crate::ActorTags::matching) a query, be it by a change of
    /// tags or by coming or going. A query that names no tag is never reported.
    pub fn query(query: Query) -> Self {
        Self::new(Subject::Query(query.into()))
    }

    /// Hears one actor only, and ends when that actor is removed.
    pub fn on(self, actor: A) -> Self {
        Self { actor: Some(actor), ..self }
    }

    /// Ends when this owner is dropped.
    pub fn owned_by(self, owner: impl Into<Owner>) -> Self {
        Self { owner: Some(owner.into()), ..self }
    }

    fn new(subject: Subject) -> Self {
        Self { subject, actor: None, owner: None }
    }
}

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Change {
    /// The tag was absent, and is now there.
    Added,
    /// The tag was there, and is now absent.
    Removed,
    /// The watched count changed.
    Counted {
        /// What it was.
        before: u32,
        /// What it became.
        after: u32,
    },
    /// The watched query turned true.
    Matched,
    /// The watched query turned false.
    Unmatched,
}

impl Change {
    /// Whether the change left the tag present, the count above zero, or the query true.
    pub const fn is_on(self) -> bool {
        !matches!(self, Self::Removed | Self::Unmatched | Self::Counted { after: 0, .. })
    }
}

/// One change, for one subscription.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event<A, L> {
    /// The subscription that heard it.
    pub subscription: Subscription,
    /// Your value for that subscription, which says what to do.
    pub listener: L,
    /// Whose tags changed.
    pub actor: A,
    /// The watched tag. For a subtree or everything, the tag that was added or removed. For a query, the tag
    /// that turned it, or its first tag if the actor came or went.
    pub tag: Tag,
    /// What happened.
    pub change: Change,
}

/// An event while it waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Notice<A> {
    pub(super) actor: A,
    pub(super) tag: Tag,
    pub(super) change: Change,
}
