//! Everything that stays the same during play.

use gameplay_save::{Progress, Schema};
use gameplay_tags::{Fingerprint, Query, Registry};
use gameplay_utility_ai::Behaviour;

use crate::level::{Faults, Kind, Map, Room};
use crate::sim::{Act, Sense, wasp_behaviour};

const ROOMS: &[(&str, &[u8])] = &[("attic.tmx", include_bytes!("../assets/rooms/attic.tmx"))];

gameplay_tags::tags! {
    /// The tags that code uses. Maps add their own, under `Trigger`.
    pub(crate) struct Names {
        /// Stands on something.
        grounded: "Toy.Grounded",
        /// Moves along the ground.
        running: "Toy.Running",
        /// Moves upwards.
        rising: "Toy.Rising",
        /// Was hit, and waits to be put together at the spawn point.
        broken: "Toy.Broken",
        /// Went through the exit.
        gone: "Toy.Gone",
        /// Its switch is on.
        on: "Switch.On",
        /// The parent of the tags that triggers give.
        trigger: "Trigger",
    }
}

/// The rooms, and each crate's definition for them. A [`Sim`](crate::Sim) is the state that goes with it.
#[derive(Debug)]
pub struct Game {
    pub(crate) rooms: Vec<Room>,
    pub(crate) registry: Registry,
    pub(crate) names: Names,
    /// Whether the toy takes input, and can touch things.
    pub(crate) in_play: Query,
    pub(crate) wasp: Behaviour<Act, Sense>,
    pub(crate) fingerprint: Fingerprint,
    schema: Schema,
}

impl Game {
    /// The game that is built into the program.
    pub fn bundled() -> Result<Self, Faults> {
        Self::from_maps(ROOMS)
    }

    /// A game of Tiled maps, each given as its file name and bytes. Each exit leads to the next map.
    /// Saves know a room by its file name.
    pub fn from_maps(files: &[(&str, &[u8])]) -> Result<Self, Faults> {
        if files.is_empty() {
            return Err(in_game("there is no map"));
        }
        let maps = Faults::gather(files.iter().map(|&(file, bytes)| Map::read(file, bytes)))?;

        let mut tags = Names::list();
        for object in maps.iter().flat_map(|map| &map.objects) {
            if let Kind::Trigger { tag, .. } = &object.kind {
                tags.tag(tag);
            }
        }
        let registry = tags.build().map_err(in_game)?;
        let names = Names::resolve(&registry).map_err(in_game)?;
        let rooms = Faults::gather(maps.into_iter().map(|map| Room::wire(map, &registry)))?;

        let mut schema = Schema::builder("windup");
        for room in &rooms {
            schema.bank(&room.bank, room.cogs().max().unwrap_or(0) + 1);
        }
        Ok(Self {
            in_play: Query::new(!names.broken & !names.gone).map_err(in_game)?,
            wasp: wasp_behaviour().map_err(in_game)?,
            schema: schema.build().map_err(in_game)?,
            fingerprint: Fingerprint::of(files),
            rooms,
            registry,
            names,
        })
    }

    /// What a save holds: a bank for each room, with a bit for each cog's object id.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Progress with nothing collected.
    pub fn new_progress(&self) -> Progress {
        Progress::new(&self.schema)
    }

    /// How many cogs `progress` holds, and how many there are. Cogs since removed from a map do not count.
    pub fn cogs(&self, progress: &Progress) -> (usize, usize) {
        let all = self.rooms.iter().flat_map(|room| room.cogs().map(|id| (&room.bank, id)));
        all.fold((0, 0), |(held, total), cog| {
            let is_held = matches!(progress.is_set(&self.schema, cog), Ok(true));
            (held + usize::from(is_held), total + 1)
        })
    }
}

fn in_game(problem: impl ToString) -> Faults {
    Faults::of_map("the game", problem)
}
