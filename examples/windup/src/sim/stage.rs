//! The state of the room that is being played, which is made afresh on entry.

use gameplay_actor_pool::Pool;
use gameplay_save::Progress;
use gameplay_switches::Switchboard;
use gameplay_tags::{ActorTags, Watch};
use gameplay_timeline::Player;
use gameplay_utility_ai::Brain;
use hecs::{Entity, EntityBuilder};
use serde::{Deserialize, Serialize};

use super::Error;
use super::actors::Actors;
use super::components::{FacesLeft, Placed, Sensor, Solid};
use super::motion::Motion;
use super::shots::{MOST_SHOTS, Shot};
use super::toy::Toy;
use super::wasp::{Act, Wasp};
use crate::Game;
use crate::geometry::Rect;
use crate::level::{Kind, Object, Room};

/// Who wants to hear of a change to the toy's tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Listener {
    Story,
    Network,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stage {
    pub(crate) actors: Actors,
    pub(crate) toy: Entity,
    pub(crate) tags: ActorTags<Entity, Listener>,
    /// The actor, if any, made from each of the map's objects.
    pub(super) placed: Vec<Option<Entity>>,
    pub(super) board: Switchboard,
    pub(super) timelines: Player<Entity>,
    pub(super) shots: Pool<Shot>,
}

impl Stage {
    pub(super) fn new(game: &Game, room: &Room, progress: &Progress) -> Result<Self, Error> {
        let (mut actors, mut placed, mut toy) = (Actors::default(), Vec::new(), Entity::DANGLING);
        let mut parts = EntityBuilder::new();
        for (index, object) in (0..).zip(&room.map.objects) {
            match object.kind {
                Kind::Cog if progress.is_set(game.schema(), (&room.bank, object.id))? => {
                    placed.push(None);
                    continue;
                }
                Kind::Spawn => {
                    parts.add_bundle((Toy::default(), Motion::default(), FacesLeft(false)))
                }
                Kind::Cog | Kind::Exit | Kind::Trigger { .. } | Kind::Trap { .. } => {
                    parts.add(Sensor::default())
                }
                Kind::Door { .. } => parts.add(Solid),
                Kind::Wasp { .. } => parts
                    .add_bundle((
                        Wasp::default(),
                        Brain::<Act>::started(&game.wasp, object.id.into()),
                    ))
                    .add_bundle((Sensor::default(), FacesLeft(false))),
                _ => &mut parts,
            };
            let actor = actors.spawn(parts.add_bundle((Placed(index), object.area)).build());
            if matches!(object.kind, Kind::Spawn) {
                toy = actor;
            }
            placed.push(Some(actor));
        }

        let mut tags = ActorTags::new(&game.registry);
        tags.add_actor(toy);
        tags.subscribe(
            &game.registry,
            Watch::subtree(game.names.trigger).on(toy),
            Listener::Story,
        )?;
        for &signal in room.network.signals() {
            tags.subscribe(&game.registry, Watch::tag(signal).on(toy), Listener::Network)?;
        }
        let mut board = Switchboard::new(&room.network);
        for &switch in &room.self_starters {
            board.send(&room.network, switch, true)?;
        }
        let shots = Pool::new(MOST_SHOTS, Shot::default);
        Ok(Self { actors, toy, tags, placed, board, timelines: Player::new(), shots })
    }

    /// The object that an actor was made from.
    pub(crate) fn object<'r>(&self, room: &'r Room, actor: Entity) -> Result<&'r Object, Error> {
        let Placed(index) = *self.actors.get::<&Placed>(actor)?;
        room.map.objects.get(index as usize).ok_or(Error::Damaged)
    }

    pub(crate) fn area(&self, actor: Entity) -> Result<Rect, Error> {
        Ok(*self.actors.get::<&Rect>(actor)?)
    }

    pub(super) fn solids(&self) -> Vec<Rect> {
        self.actors.query::<&Rect>().with::<&Solid>().iter().copied().collect()
    }

    /// Where the toy is, unless it is broken or gone.
    pub(super) fn toy_in_play(&self, game: &Game) -> Result<Option<Rect>, Error> {
        game.in_play.matches(self.tags.get(self.toy)).then(|| self.area(self.toy)).transpose()
    }
}
