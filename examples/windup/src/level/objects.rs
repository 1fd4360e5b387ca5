//! The classes of object that a map may hold.

use gameplay_tags::Registry;
use gameplay_timeline::{Ease, Property, Timeline, sequence, tween, tween_to};
use glam::{Vec2, vec2};
use tiled::{ObjectData, ObjectShape};

use super::properties::Properties;
use crate::SCREEN;
use crate::geometry::Rect;

/// The centre of an actor, as timelines move it.
pub(crate) const POSITION: Property<Vec2> = Property::new("position");

const CLASSES: &str =
    "Spawn, Exit, Cog, Trigger, Plate, Listener, Chain, Lamp, Wire, Door, Trap, Wasp, Path or Sign";
/// Ids are places in a save bank, which grows with the largest.
const LAST_ID: u32 = 65_535;
const MOST_POINTS: usize = 256;

#[derive(Debug)]
pub(crate) struct Object {
    pub(crate) id: u32,
    /// Its name in Tiled, or else its class and id.
    pub(crate) name: String,
    /// Where it starts.
    pub(crate) area: Rect,
    pub(crate) kind: Kind,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Spawn,
    Exit,
    Cog,
    /// Gives the toy a tag while it is inside. Only a plate can be seen.
    Trigger {
        tag: String,
        plate: bool,
    },
    /// Passes on the toy's gain and, unless it latches, loss of a tag.
    Listener {
        tag: String,
        latch: bool,
        links: Vec<u32>,
    },
    Chain {
        seconds: f32,
        links: Vec<u32>,
    },
    Lamp,
    Wire {
        points: Vec<Vec2>,
    },
    /// Rises by its own height while on.
    Door {
        open: Timeline,
        shut: Timeline,
    },
    /// Goes along its path and back while on.
    Trap {
        path: Vec<Vec2>,
        lap: Timeline,
    },
    /// Sleeps while off.
    Wasp {
        path: Vec<Vec2>,
    },
    Path,
    Sign {
        text: String,
    },
}

impl Object {
    /// `all` holds the objects that this one may refer to, in order of their ids.
    pub(super) fn read(data: &ObjectData, all: &[ObjectData]) -> Result<Self, String> {
        let id = data.id();
        if !(1..=LAST_ID).contains(&id) {
            return Err(format!("ids must be from 1 to {LAST_ID}"));
        }
        if data.tile_data().is_some() {
            return Err("tile objects are not read; use a point or a rectangle".into());
        }
        let class = data.user_type.trim().to_lowercase();
        let mut properties = Properties::new(&data.properties)?;
        let drawn = bounds(data)?;
        let standing = |width, height| Rect::standing_on(drawn.feet(), vec2(width, height));
        let floating = |width, height| Rect::around(drawn.centre(), vec2(width, height));
        let rectangle = || match drawn.size.min_element() >= 1.0 {
            true => Ok(drawn),
            false => Err("it has no size; draw it as a rectangle"),
        };

        let (area, kind) = match class.as_str() {
            "spawn" => (standing(8.0, 14.0), Kind::Spawn),
            "exit" => (standing(8.0, 24.0), Kind::Exit),
            "cog" => (floating(12.0, 12.0), Kind::Cog),
            "trigger" | "plate" => {
                let plate = class == "plate";
                let area = if plate { standing(16.0, 6.0) } else { rectangle()? };
                (area, Kind::Trigger { tag: trigger_tag(properties.text("tag")?)?, plate })
            }
            "listener" => {
                let (tag, latch) = (properties.text("tag")?, properties.flag("latch")?);
                (drawn, Kind::Listener { tag, latch, links: properties.links()? })
            }
            "chain" => (
                drawn,
                Kind::Chain { seconds: properties.seconds(0.5)?, links: properties.links()? },
            ),
            "lamp" => (floating(8.0, 8.0), Kind::Lamp),
            "wire" => (drawn, Kind::Wire { points: polyline(data)? }),
            "door" => {
                let (area, seconds) = (rectangle()?, properties.seconds(1.0)?);
                let open = slide(area.centre() - Vec2::Y * area.size.y, seconds)?;
                (area, Kind::Door { open, shut: slide(area.centre(), seconds)? })
            }
            "trap" => {
                let path = path(properties.object("path")?, all)?;
                let &start = path.first().ok_or("it needs an object property `path`")?;
                let lap = lap(&path, properties.seconds(2.0)?)?;
                (Rect::around(start, Vec2::splat(10.0)), Kind::Trap { path, lap })
            }
            "wasp" => {
                (floating(12.0, 8.0), Kind::Wasp { path: path(properties.object("path")?, all)? })
            }
            "path" => polyline(data).map(|_| (drawn, Kind::Path))?,
            "sign" => (drawn, Kind::Sign { text: properties.text("text")? }),
            _ => return Err(format!("class `{}` is unknown; use {CLASSES}", data.user_type)),
        };
        properties.finish()?;
        let name = match data.name.trim() {
            "" => format!("{class} {id}"),
            name => name.into(),
        };
        Ok(Self { id, name, area, kind })
    }
}

/// The nearest whole pixel, which must be in the room.
fn in_room(point: Vec2) -> Result<Vec2, String> {
    let pixel = point.round();
    if pixel.cmpge(Vec2::ZERO).all() && pixel.cmple(SCREEN.as_vec2()).all() {
        return Ok(pixel);
    }
    Err(format!("{point} is outside the room; move it in"))
}

/// The box that was drawn. Points and lines have no size.
fn bounds(data: &ObjectData) -> Result<Rect, String> {
    if data.rotation != 0.0 {
        return Err("rotation is not read; set it to zero".into());
    }
    let corner = vec2(data.x, data.y);
    let size = match data.shape {
        ObjectShape::Rect { width, height } => vec2(width, height),
        ObjectShape::Point(..) | ObjectShape::Polyline { .. } => Vec2::ZERO,
        _ => return Err("its shape is not read; use a point, a rectangle or a polyline".into()),
    };
    let (a, b) = (in_room(corner)?, in_room(corner + size)?);
    Ok(Rect { min: a.min(b), size: (b - a).abs() })
}

fn polyline(data: &ObjectData) -> Result<Vec<Vec2>, String> {
    match &data.shape {
        ObjectShape::Polyline { points } if (2..=MOST_POINTS).contains(&points.len()) => {
            points.iter().map(|&(x, y)| in_room(vec2(data.x + x, data.y + y))).collect()
        }
        _ => Err(format!("it must be a polyline of 2 to {MOST_POINTS} points")),
    }
}

/// The points of the object that `path` names, or none if it names nothing.
fn path(id: Option<u32>, all: &[ObjectData]) -> Result<Vec<Vec2>, String> {
    let Some(id) = id else { return Ok(Vec::new()) };
    let index = all
        .binary_search_by_key(&id, ObjectData::id)
        .map_err(|_| format!("`path` names object {id}, which does not exist"))?;
    polyline(&all[index]).map_err(|problem| format!("`path` names object {id}: {problem}"))
}

/// To `goal` from wherever the door is, so that it can turn round halfway.
fn slide(goal: Vec2, seconds: f32) -> Result<Timeline, String> {
    tween_to(POSITION, goal, seconds, Ease::CubicInOut).build().map_err(|error| error.to_string())
}

/// Out along `path` in `seconds`, and back in as many.
fn lap(path: &[Vec2], seconds: f32) -> Result<Timeline, String> {
    let out = path.windows(2).map(|leg| (leg[0], leg[1]));
    let length: f32 = out.clone().map(|(from, to)| from.distance(to)).sum();
    if length == 0.0 {
        return Err("its path has no length; drag the points apart".into());
    }
    let legs = out.map(|(from, to)| {
        tween(POSITION, from, to, seconds * from.distance(to) / length, Ease::SineInOut)
    });
    sequence(legs).yoyo().build().map_err(|error| error.to_string())
}

/// Maps keep to their own branch of the tags, so that none can tamper with the toy's state.
fn trigger_tag(tag: String) -> Result<String, String> {
    let alone = Registry::new([&tag]).map_err(|error| error.to_string())?;
    if !alone.iter().any(|known| alone.name(known) == tag) {
        return Err(format!("tag `{tag}` is malformed; write words with one dot between each"));
    }
    if !tag.to_lowercase().starts_with("trigger.") {
        return Err(format!("tag `{tag}` must start with `Trigger.`"));
    }
    Ok(tag)
}
