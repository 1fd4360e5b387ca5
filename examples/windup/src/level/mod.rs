//! Rooms, read from Tiled maps. All checking happens here, so the simulation can trust a [`Room`].

mod fault;
mod grid;
mod objects;
mod properties;
mod tmx;
mod wiring;

use std::collections::HashMap;

use gameplay_switches::{Network, NodeId};
use gameplay_tags::Tag;

pub use fault::{Fault, Faults};
pub(crate) use grid::{Grid, Terrain, Tile};
pub(crate) use objects::{Kind, Object, POSITION};

/// A map whose objects are each sound, before they are wired together.
#[derive(Debug)]
pub(crate) struct Map {
    pub(crate) file: String,
    pub(crate) grid: Grid,
    /// In order of their ids.
    pub(crate) objects: Vec<Object>,
}

impl Map {
    pub(crate) fn read(file: &str, bytes: &[u8]) -> Result<Self, Faults> {
        let (grid, raw) = tmx::read(bytes).map_err(|problem| Faults::of_map(file, problem))?;
        let objects = Faults::gather(raw.iter().map(|data| {
            Object::read(data, &raw).map_err(|problem| Faults::of_object(file, data.id(), problem))
        }))?;
        let mut spawns = objects.iter().filter(|object| matches!(object.kind, Kind::Spawn));
        match (spawns.next(), spawns.next()) {
            (None, _) => Err(Faults::of_map(file, "there is no spawn point; add a Spawn object")),
            (_, Some(extra)) => {
                Err(Faults::of_object(file, extra.id, "this is a second Spawn; remove one"))
            }
            (Some(spawn), _) if grid.blocks(spawn.area) => {
                Err(Faults::of_object(file, spawn.id, "the toy would start in a wall; move it"))
            }
            _ => Ok(Self { file: file.into(), grid, objects }),
        }
    }

    /// The place in `objects` of the object with an id.
    pub(crate) fn index_of(&self, id: u32) -> Option<usize> {
        self.objects.binary_search_by_key(&id, |object| object.id).ok()
    }
}

/// A map, ready to play.
#[derive(Debug)]
pub(crate) struct Room {
    pub(crate) map: Map,
    /// The file's name without its extension.
    pub(crate) name: String,
    /// The save bank that holds this room's cogs.
    pub(crate) bank: String,
    pub(crate) network: Network<Tag>,
    /// For each switch, the place of its object in the map.
    pub(crate) switches: HashMap<NodeId, usize>,
    /// Traps and wasps that nothing links to, which run from the start.
    pub(crate) self_starters: Vec<NodeId>,
}

impl Room {
    /// The object ids of the cogs.
    pub(crate) fn cogs(&self) -> impl Iterator<Item = u32> {
        let cogs = self.map.objects.iter().filter(|object| matches!(object.kind, Kind::Cog));
        cogs.map(|cog| cog.id)
    }
}
