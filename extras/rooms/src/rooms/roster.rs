//! Which actor is in which room's care.

use core::hash::Hash;

use gameplay_base::{Chains, Key, Slots, reusing_clone};

use super::RoomPhase;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Member<R, A> {
    pub(super) room: R,
    pub(super) actor: A,
    /// The last phase that the game was told of.
    pub(super) phase: RoomPhase,
    /// The room that it was moved out of while in play, until the game is told of that exit.
    pub(super) left: Option<R>,
}

#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub(super) struct Roster<R, A> {
    pub(super) members: Slots<Member<R, A>>,
    #[cfg_attr(feature = "serde", serde(skip))]
    by_actor: Chains<A>,
    #[cfg_attr(feature = "serde", serde(skip))]
    by_room: Chains<R>,
}

reusing_clone!(Roster<R, A> { members, by_actor, by_room });

impl<R, A> Default for Roster<R, A> {
    fn default() -> Self {
        Self { members: Slots::new(), by_actor: Chains::default(), by_room: Chains::default() }
    }
}

impl<R: Copy + Eq + Hash, A: Copy + Eq + Hash> Roster<R, A> {
    pub(super) fn find(&self, actor: A) -> Option<(Key, &Member<R, A>)> {
        self.members.at(self.by_actor.first(&actor)?)
    }

    pub(super) fn in_room(&self, room: R) -> impl Iterator<Item = (Key, &Member<R, A>)> {
        self.by_room.iter(&room).filter_map(|position| self.members.at(position))
    }

    pub(super) fn insert(&mut self, room: R, actor: A, left: Option<R>) -> Key {
        let key = self.members.insert(Member { room, actor, phase: RoomPhase::Reset, left });
        self.by_actor.push(actor, key.index());
        self.by_room.push(room, key.index());
        key
    }

    pub(super) fn remove(&mut self, actor: A) -> Option<Member<R, A>> {
        let (key, &member) = self.find(actor)?;
        self.by_actor.remove(actor, key.index());
        self.by_room.remove(member.room, key.index());
        self.members.remove(key)
    }
}

#[cfg(feature = "serde")]
impl<'de, R, A> serde::Deserialize<'de> for Roster<R, A>
where
    R: Copy + Eq + Hash + serde::Deserialize<'de>,
    A: Copy + Eq + Hash + serde::Deserialize<'de>,
{
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut roster = Self { members: Slots::deserialize(deserializer)?, ..Self::default() };
        for (key, member) in roster.members.iter() {
            if roster.by_actor.first(&member.actor).is_some() {
                return Err(serde::de::Error::custom("an actor is in the care of rooms twice"));
            }
            roster.by_actor.push(member.actor, key.index());
            roster.by_room.push(member.room, key.index());
        }
        Ok(roster)
    }
}
