//! One pooled entity: what it is made of, and whether it is idle.

use core::any;

use gameplay_base::Key;
use hecs::{Bundle, Entity, Query, World};

use crate::Reset;

/// A kind of entity that an [`EntityPool`](crate::EntityPool) makes and reuses. It also types the pool's handles.
pub trait Prefab {
    /// The components that change during a life, as a query such as `(&'static mut A, &'static mut B)`.
    type Parts: Query;

    /// The components of a new entity. The pool panics if they do not satisfy [`Parts`](Self::Parts).
    fn make() -> impl Bundle;

    /// Wipes what the ended life left behind, and keeps buffers and resources.
    fn reset(parts: Parts<'_, Self>);
}

/// The borrowed components of one entity of the prefab `P`.
pub type Parts<'a, P> = <<P as Prefab>::Parts as Query>::Item<'a>;

/// The component that every pooled entity has. Copy or serialise it with the rest of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pooled {
    pub(super) life: Option<Key>,
    /// How many components the entity was made with.
    pub(super) components: u32,
}

impl Pooled {
    /// Whether the entity waits in its pool, so that the game should pass over it.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.life.is_none()
    }
}

/// [`World::query_mut`] without the idle entities of any pool. Entities in no pool are included.
///
/// For other kinds of query, add `Option<&Pooled>` and ask [`Pooled::is_idle`].
#[inline]
pub fn query_live<Q: Query>(world: &mut World) -> impl Iterator<Item = Q::Item<'_>> {
    let all = world.query_mut::<(Q, Option<&Pooled>)>().into_iter();
    all.filter_map(|(item, pooled)| (!pooled.is_some_and(Pooled::is_idle)).then_some(item))
}

/// One of a pool's entities, which may have been despawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Member(pub(super) Entity);

impl Member {
    #[cold]
    pub(super) fn spawn<P: Prefab>(world: &mut World) -> Self {
        let entity = world.spawn(P::make());
        assert!(
            world.satisfies::<P::Parts>(entity),
            "`make` of `{}` lacks a component of its `Parts`",
            any::type_name::<P>()
        );
        let others = world.entity(entity).expect("just spawned").component_types();
        let components = others.filter(|&id| id != any::TypeId::of::<Pooled>()).count() as u32 + 1;
        world.insert_one(entity, Pooled { life: None, components }).expect("just spawned");
        Self(entity)
    }

    /// Its components, if it still has those it was made with.
    #[inline]
    pub(super) fn intact<P: Prefab>(
        self,
        world: &mut World,
    ) -> Option<(Parts<'_, P>, &mut Pooled)> {
        let components = world.entity(self.0).ok()?.len();
        let found = world.query_one_mut::<(P::Parts, &mut Pooled)>(self.0).ok();
        found.filter(|(_, pooled)| pooled.components as usize == components)
    }

    #[inline]
    pub(super) fn rest<P: Prefab>(self, world: &mut World) {
        if let Some((parts, pooled)) = self.intact::<P>(world) {
            pooled.life = None;
            return P::reset(parts);
        }
        self.discard(world);
    }

    #[cold]
    pub(super) fn discard(self, world: &mut World) {
        // It is no fault if the game did so first.
        let _ = world.despawn(self.0);
    }
}

/// Its components are in the world, where [`Member::rest`] resets them.
impl Reset for Member {
    #[inline]
    fn reset(&mut self) {}
}

#[cfg(feature = "serde")]
impl serde::Serialize for Member {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_bits().get().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Member {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entity = Entity::from_bits(u64::deserialize(deserializer)?);
        entity.map(Self).ok_or_else(|| serde::de::Error::custom("the pool holds an invalid entity"))
    }
}
