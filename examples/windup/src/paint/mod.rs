//! The painter: it reads the simulation, changes nothing, and fills a pixel buffer.

mod actors;
mod art;
mod canvas;
mod palette;

use glam::{IVec2, Vec2, ivec2};

use crate::level::{Terrain, Tile};
use crate::sim::{Placed, ShotKind};
use crate::{Error, Game, SCREEN, Sim, TILE};
use actors::Scene;
use art::{SPRITES, TILES};
pub use canvas::Canvas;
pub use palette::Colour;

/// Draws the game.
#[derive(Debug, Default)]
pub struct Painter {}

impl Painter {
    /// A painter with nothing in the air.
    pub fn new() -> Self {
        Self::default()
    }

    /// Call it once a tick, with that tick's reports.
    pub fn advance(&mut self, _reports: &[crate::Report], _rewinding: bool) {}

    /// Draws the present moment over the whole of a [`Canvas::screen`].
    pub fn paint(&self, game: &Game, session: &crate::Session, canvas: &mut Canvas) -> Result<(), Error> {
        paint(game, session.sim(), canvas)
    }
}

/// Draws the present moment over the whole of a [`Canvas::screen`].
pub fn paint(game: &Game, sim: &Sim, canvas: &mut Canvas) -> Result<(), Error> {
    let room = sim.room(game)?;
    let scene = Scene { game, room, stage: &sim.stage, clock: sim.ticks() as u32 };
    let actors = sim.stage.actors.with::<Placed>();
    let tiles = |scenery| {
        room.map.grid.tiles.iter().filter(move |tile| (tile.terrain == Terrain::Open) == scenery)
    };

    canvas.clear(Colour::Night);
    tiles(true).for_each(|tile| draw_tile(canvas, tile));
    actors.iter().try_for_each(|&actor| scene.draw_backing(canvas, actor))?;
    // Walls come after fittings, so that a door slides away behind them.
    actors.iter().try_for_each(|&actor| scene.draw_fitting(canvas, actor))?;
    tiles(false).for_each(|tile| draw_tile(canvas, tile));
    actors.iter().try_for_each(|&actor| scene.draw_mover(canvas, actor))?;
    scene.draw_toy(canvas)?;
    for shot in sim.stage.shots.as_slice().iter().filter(|shot| shot.kind == ShotKind::Sting) {
        canvas.sprite(SPRITES.frame("shot", scene.clock / 4), pixel(shot.position), false);
    }
    draw_hud(canvas, game, sim, &room.name);
    Ok(())
}

/// The picture of the tileset, as Tiled shows it.
pub fn tileset() -> Canvas {
    const COLUMNS: i32 = 8;
    let rows = TILES.len().div_ceil(COLUMNS as usize) as i32;
    let mut canvas = Canvas::new(ivec2(COLUMNS, rows) * TILE);
    for (index, picture) in (0..).zip(TILES.iter()) {
        canvas.picture(picture, ivec2(index % COLUMNS, index / COLUMNS) * TILE);
    }
    canvas
}

fn draw_tile(canvas: &mut Canvas, tile: &Tile) {
    for &(at, colour) in TILES.get(tile.picture as usize).iter().flat_map(|art| &art.pixels) {
        let at = if tile.transpose { ivec2(at.y, at.x) } else { at };
        let at = IVec2::select([tile.flip_x, tile.flip_y].into(), TILE - 1 - at, at);
        canvas.dot(tile.cell * TILE + at, colour);
    }
}

fn draw_hud(canvas: &mut Canvas, game: &Game, sim: &Sim, room: &str) {
    let (held, total) = game.cogs(sim.progress());
    let middle = SCREEN.x / 2;
    canvas.fill(IVec2::ZERO, ivec2(SCREEN.x, TILE), Colour::Ink);
    canvas.text("WIND-UP", ivec2(6, 4), 1, Colour::Teal);
    canvas.centred_text(room, ivec2(middle, 4), 1, Colour::Silver);
    canvas.sprite(SPRITES.frame("cog", 0), ivec2(SCREEN.x - 38, 6), false);
    canvas.text(&format!("{held}/{total}"), ivec2(SCREEN.x - 29, 4), 1, Colour::Gold);

    if sim.finished() {
        let (corner, size) = (ivec2(middle - 84, 76), ivec2(168, 60));
        canvas.fill(corner - 1, size + 2, Colour::Brass);
        canvas.fill(corner, size, Colour::Ink);
        canvas.centred_text("YOU GOT OUT!", ivec2(middle, 86), 2, Colour::Gold);
        let cogs = format!("{held} OF {total} COGS FOUND");
        canvas.centred_text(&cogs, ivec2(middle, 106), 1, Colour::Cream);
        canvas.centred_text("R: PLAY AGAIN    ESC: QUIT", ivec2(middle, 120), 1, Colour::Slate);
    }
}

/// The nearest pixel, kept near the screen so that no sum with it overflows.
fn pixel(point: Vec2) -> IVec2 {
    point.round().as_ivec2().clamp(-SCREEN, SCREEN * 2)
}
