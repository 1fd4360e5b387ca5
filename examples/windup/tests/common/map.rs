//! Writes maps as Tiled does. An object goes by its class and id, as in `lamp 3`.

use std::fmt::Display;
use std::ops::Range;

use windup::{Faults, Game};

pub(crate) const SOLID: u32 = 1;
pub(crate) const LEDGE: u32 = 8;
pub(crate) const SPIKES: u32 = 11;
/// The top of the floor.
pub(crate) const FLOOR: i32 = 192;
/// The height of the centre of a toy that stands on the floor.
pub(crate) const STANDING: f32 = 185.0;

#[derive(Clone)]
pub(crate) struct Object {
    id: u32,
    attributes: String,
    properties: String,
    shape: String,
}

pub(crate) fn point(id: u32, class: &str, x: i32, y: i32) -> Object {
    let attributes = format!(r#"type="{class}" x="{x}" y="{y}""#);
    Object { id, attributes, properties: String::new(), shape: "<point/>".into() }
}

pub(crate) fn on_floor(id: u32, class: &str, x: i32) -> Object {
    point(id, class, x, FLOOR)
}

/// An object whose place does not matter.
pub(crate) fn aside(id: u32, class: &str) -> Object {
    point(id, class, 360, 12)
}

pub(crate) fn area(id: u32, class: &str, x: Range<i32>, y: Range<i32>) -> Object {
    let mut object = point(id, class, x.start, y.start);
    object.attributes += &format!(r#" width="{}" height="{}""#, x.len(), y.len());
    Object { shape: String::new(), ..object }
}

pub(crate) fn line(id: u32, class: &str, x: i32, y: i32, points: &str) -> Object {
    Object { shape: format!(r#"<polyline points="{points}"/>"#), ..point(id, class, x, y) }
}

impl Object {
    fn property(mut self, name: &str, kind: &str, value: impl Display) -> Self {
        self.properties +=
            &format!("<property name=\"{name}\" type=\"{kind}\" value=\"{value}\"/>\n");
        self
    }

    pub(crate) fn link(self, word: &str, id: u32) -> Self {
        self.property(word, "object", id)
    }

    /// Links `word1`, `word2` and so on.
    pub(crate) fn links(self, word: &str, ids: impl IntoIterator<Item = u32>) -> Self {
        (1..).zip(ids).fold(self, |object, (rank, id)| object.link(&format!("{word}{rank}"), id))
    }

    pub(crate) fn text(self, name: &str, value: &str) -> Self {
        self.property(name, "string", value)
    }

    pub(crate) fn number(self, name: &str, value: f32) -> Self {
        self.property(name, "float", value)
    }

    pub(crate) fn flag(self, name: &str) -> Self {
        self.property(name, "bool", true)
    }
}

#[derive(Clone)]
pub(crate) struct Map {
    tiles: [[u32; 32]; 18],
    objects: Vec<Object>,
}

/// A floor with objects. Unless one has id 1, that is a spawn point at x = 30.
pub(crate) fn map(objects: impl IntoIterator<Item = Object>) -> Map {
    let mut objects = Vec::from_iter(objects);
    if objects.iter().all(|object| object.id != 1) {
        objects.insert(0, on_floor(1, "Spawn", 30));
    }
    Map { tiles: [[0; _]; _], objects }.tiles(SOLID, 0..32, 16..18)
}

impl Map {
    pub(crate) fn tiles(mut self, tile: u32, columns: Range<usize>, rows: Range<usize>) -> Self {
        self.tiles[rows].iter_mut().for_each(|row| row[columns.clone()].fill(tile));
        self
    }

    pub(crate) fn with(mut self, object: Object) -> Self {
        self.objects.push(object);
        self
    }

    pub(crate) fn tmx(&self) -> String {
        let tiles: Vec<_> = self.tiles.as_flattened().iter().map(u32::to_string).collect();
        let objects = self.objects.iter().map(|Object { id, attributes, properties, shape }| {
            format!("<object id=\"{id}\" {attributes}>\n<properties>\n{properties}</properties>{shape}\n</object>\n")
        });
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="32" height="18" tilewidth="12" tileheight="12" infinite="0">
<tileset firstgid="1" source="tiles.tsx"/>
<layer id="1" name="tiles" width="32" height="18">
<data encoding="csv">{}</data>
</layer>
<objectgroup id="2" name="objects">
{}</objectgroup>
</map>
"#,
            tiles.join(","),
            objects.collect::<String>()
        )
    }
}

pub(crate) fn load(bytes: impl AsRef<[u8]>) -> Result<Game, Faults> {
    Game::from_maps(&[("first.tmx", bytes.as_ref())])
}

/// A room that is busy from its first tick, with every class of object that can be seen.
pub(crate) fn busy_map() -> Map {
    map([
        on_floor(2, "Plate", 30).text("tag", "Trigger.Plate").links("on", [5, 9, 10]),
        aside(3, "Listener").text("tag", "Trigger.Plate").link("to", 4),
        aside(4, "Chain").number("seconds", 0.1).flag("shuffled").links("to", [6, 7, 13]),
        area(5, "Door", 300..312, 156..192).number("seconds", 0.7).flag("persistent"),
        aside(6, "Lamp"),
        line(7, "Wire", 30, 20, "0,0 40,0"),
        line(8, "Path", 120, 100, "0,0 76,0 90,40"),
        aside(9, "Wave").link("path", 8).number("count", 3.0),
        point(10, "Fruit", 150, 40).number("seconds", 0.3),
        aside(11, "Trap").link("path", 8),
        point(12, "Wasp", 110, 130).link("path", 8),
        point(13, "Cog", 70, 185),
        on_floor(14, "Skull", 160),
        on_floor(15, "Key", 50),
        on_floor(16, "Screw", 10).link("to", 6),
        on_floor(17, "Light", 90),
        on_floor(18, "Checkpoint", 110),
        area(19, "Water", 220..280, 150..192),
        on_floor(20, "Exit", 350),
        aside(21, "Sign").text("text", "Hello"),
    ])
}
