//! Playing the bundled recording with no window and no save.

use std::io::{self, Write};
use std::path::Path;

use windup::{Canvas, Game, Recording, STEP_SECONDS, Sim};

use super::Outcome;

/// Plays up to `ticks` of the recording, and tells what happens.
pub(crate) fn run(game: &Game, ticks: Option<usize>, screenshot: Option<&Path>) -> Outcome {
    let mut out = io::stdout().lock();
    let mut sim = Sim::new(game, game.new_progress())?;
    for input in Recording::bundled()?.inputs().take(ticks.unwrap_or(usize::MAX)) {
        for windup::Report { cue, .. } in sim.advance(game, input)? {
            writeln!(out, "{:6.2} s  {cue}", sim.ticks() as f32 * STEP_SECONDS)?;
        }
    }
    if let Some(path) = screenshot {
        let mut canvas = Canvas::screen();
        windup::paint(game, &sim, &mut canvas)?;
        std::fs::write(path, canvas.to_png()?)
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    let summary = serde_json::json!({
        "ticks": sim.ticks(),
        "hash": format!("{:016x}", sim.hash()?),
        "finished": sim.finished(),
    });
    Ok(writeln!(out, "{summary}")?)
}
