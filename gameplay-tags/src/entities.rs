//! Tags on hecs entities.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use gameplay_base::{EventLoop, WrongDefinition, reusing_clone};
use hecs::{Entity, World};

use crate::{ActorTags, Event, Query, Registry, TagSet};

/// Indexed [`ActorTags`] for the entities of a [`World`], kept beside it.
///
/// Tags are not components, so no change can bypass the index. All of [`ActorTags`] is available, except that
/// the calls which hand out entities take the world, and skip any that it has despawned.
///
/// ```
/// use gameplay_tags::{EntityTags, Query, Registry};
///
/// let registry = Registry::new(["Status.Burning"])?;
/// let burning = registry.tag("Status.Burning")?;
/// let (mut world, mut tags) = (hecs::World::new(), EntityTags::<()>::new(&registry));
/// let (imp, crate_) = (world.spawn((10,)), world.spawn((3,)));
/// tags.add(&registry, imp, burning)?;
/// tags.add(&registry, crate_, burning)?;
///
/// world.despawn(crate_)?;
/// for entity in tags.matching(&world, &Query::new(burning)?) {
///     *world.get::<&mut i32>(entity)? -= 1;
/// }
/// assert_eq!(*world.get::<&i32>(imp)?, 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct EntityTags<L = ()> {
    tags: ActorTags<Entity, L>,
}

reusing_clone!(EntityTags<L> { tags });

impl<L> EntityTags<L> {
    /// No entities yet.
    pub fn new(registry: &Registry) -> Self {
        Self { tags: ActorTags::indexed(registry) }
    }

    /// The live entities whose tags match.
    #[track_caller]
    pub fn matching(&self, world: &World, query: &Query) -> impl Iterator<Item = Entity> {
        self.tags.matching(query).filter(|&entity| world.contains(entity))
    }

    /// How many live entities match.
    #[track_caller]
    pub fn count_matching(&self, world: &World, query: &Query) -> usize {
        self.matching(world, query).count()
    }

    /// Every live entity that is here, with its tags.
    pub fn iter(&self, world: &World) -> impl Iterator<Item = (Entity, &TagSet)> {
        self.tags.iter().filter(|&(entity, _)| world.contains(entity))
    }

    /// The [next event](ActorTags::next_event) about a live entity. For listeners to hear an entity's tags
    /// go, call [`remove_actor`](ActorTags::remove_actor) and hand out the events before despawning it.
    pub fn next_event(
        &mut self,
        registry: &Registry,
        world: &World,
    ) -> Result<Option<Event<Entity, L>>, EventLoop>
    where
        L: Clone,
    {
        loop {
            match self.tags.next_event(registry)? {
                Some(event) if !world.contains(event.actor) => {}
                next => return Ok(next),
            }
        }
    }

    /// Despawns an entity, [removes](ActorTags::remove_actor) it and [drops](ActorTags::drop_owner) it as an
    /// owner. Tells whether it was alive.
    pub fn despawn(
        &mut self,
        registry: &Registry,
        world: &mut World,
        entity: Entity,
    ) -> Result<bool, WrongDefinition> {
        self.forget(registry, entity)?;
        Ok(world.despawn(entity).is_ok())
    }

    /// Does the same for each entity here that was despawned some other way, and tells how many. Until
    /// then they keep their memory and their grants.
    pub fn remove_despawned(
        &mut self,
        registry: &Registry,
        world: &World,
    ) -> Result<usize, WrongDefinition> {
        let all = self.tags.iter().map(|(entity, _)| entity);
        let gone: Vec<_> = all.filter(|&entity| !world.contains(entity)).collect();
        for &entity in &gone {
            self.forget(registry, entity)?;
        }
        Ok(gone.len())
    }

    fn forget(&mut self, registry: &Registry, entity: Entity) -> Result<(), WrongDefinition> {
        self.tags.remove_actor(registry, entity)?;
        self.tags.drop_owner(registry, entity)
    }
}

impl<L> Deref for EntityTags<L> {
    type Target = ActorTags<Entity, L>;

    fn deref(&self) -> &Self::Target {
        &self.tags
    }
}

impl<L> DerefMut for EntityTags<L> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.tags
    }
}
