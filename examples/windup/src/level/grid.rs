//! The tiles of a room.

use glam::{IVec2, Vec2, ivec2};

use crate::geometry::Rect;
use crate::{SCREEN, TILE};

/// A room is one screen: this many tiles across and down.
pub(crate) const CELLS: IVec2 = ivec2(SCREEN.x / TILE, SCREEN.y / TILE);

/// What a tile does, named by its class in the tileset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    Open,
    Solid,
    /// Solid only from above.
    Ledge,
    Spikes,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile {
    pub(crate) cell: IVec2,
    pub(crate) picture: u32,
    pub(crate) flip_x: bool,
    pub(crate) flip_y: bool,
    pub(crate) transpose: bool,
    pub(crate) terrain: Terrain,
}

#[derive(Debug)]
pub(crate) struct Grid {
    /// The tiles of every layer, from back to front.
    pub(crate) tiles: Vec<Tile>,
    terrain: [[Terrain; CELLS.x as usize]; CELLS.y as usize],
}

impl Grid {
    pub(super) fn new(tiles: Vec<Tile>) -> Self {
        let mut terrain = [[Terrain::Open; _]; _];
        for tile in tiles.iter().filter(|tile| tile.terrain != Terrain::Open) {
            terrain[tile.cell.y as usize][tile.cell.x as usize] = tile.terrain;
        }
        Self { tiles, terrain }
    }

    /// Everything outside the room is solid.
    fn at(&self, cell: IVec2) -> Terrain {
        let found = self.terrain.get(cell.y as usize).and_then(|row| row.get(cell.x as usize));
        found.copied().unwrap_or(Terrain::Solid)
    }

    /// The tiles of one terrain that overlap `area`.
    pub(crate) fn touching(&self, area: Rect, terrain: Terrain) -> impl Iterator<Item = Rect> {
        let size = Vec2::splat(TILE as f32);
        let cell = |point: Vec2| (point / size).floor().as_ivec2().clamp(IVec2::NEG_ONE, CELLS);
        let (first, last) = (cell(area.min), cell(area.max()));
        (first.y..=last.y)
            .flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
            .filter(move |&cell| self.at(cell) == terrain)
            .map(move |cell| Rect { min: cell.as_vec2() * size, size })
            .filter(move |tile| tile.overlaps(area))
    }

    pub(crate) fn blocks(&self, area: Rect) -> bool {
        self.touching(area, Terrain::Solid).next().is_some()
    }

    /// The top of the first wall or ledge under a point.
    pub(crate) fn floor_under(&self, point: Vec2) -> Vec2 {
        let cell = (point / TILE as f32).as_ivec2();
        let is_floor =
            |&y: &i32| matches!(self.at(ivec2(cell.x, y)), Terrain::Solid | Terrain::Ledge);
        point.with_y(((cell.y + 1..CELLS.y).find(is_floor).unwrap_or(CELLS.y) * TILE) as f32)
    }

    /// Whether no wall lies between two points.
    pub(crate) fn sees(&self, from: Vec2, to: Vec2) -> bool {
        const SAMPLES: u8 = 64;
        let along = |sample| from.lerp(to, f32::from(sample) / f32::from(SAMPLES));
        (0..=SAMPLES).all(|sample| !self.blocks(Rect::around(along(sample), Vec2::ONE)))
    }
}
