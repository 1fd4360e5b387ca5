//! A simulation that keeps its progress on disk.

use std::path::PathBuf;

use gameplay_save::{Files, Origin, Progress, Saves};
use windup::{Canvas, Game, Input, Sim};

use super::Outcome;

const SLOT: &str = "main";

pub(crate) struct Play {
    game: Game,
    sim: Sim,
    saves: Saves<Files>,
    /// The progress at the last attempt to save.
    saved: Progress,
}

impl Play {
    /// Goes on from the save in `folder`, or else in the user's data folder.
    pub(crate) fn resume(game: Game, folder: Option<PathBuf>) -> Outcome<Self> {
        let files =
            folder.map_or_else(|| Files::in_data_folder("windup"), |at| Ok(Files::new(at)))?;
        let place = files.folder().display().to_string();
        let mut saves = Saves::new(files);
        let loaded = saves.load(game.schema(), SLOT).map_err(|error| {
            format!("cannot load the save in {place}: {error}\nMove it away, or pass --save-dir.")
        })?;
        if let Origin::Backup(damage) = &loaded.origin {
            eprintln!("windup: the save in {place} is damaged, so its backup is used: {damage}");
        }
        let sim = Sim::new(&game, loaded.progress.clone())?;
        Ok(Self { game, sim, saves, saved: loaded.progress })
    }

    /// A failed save does not end play: the next one holds everything.
    pub(crate) fn tick(&mut self, input: Input) -> Outcome {
        self.sim.advance(&self.game, input)?;
        if self.saved != *self.sim.progress() {
            self.saved.clone_from(self.sim.progress());
            if let Err(error) = self.saves.save(self.game.schema(), SLOT, &self.saved) {
                eprintln!("windup: cannot save: {error}");
            }
        }
        Ok(())
    }

    pub(crate) fn paint(&self, canvas: &mut Canvas) -> Outcome {
        Ok(windup::paint(&self.game, &self.sim, canvas)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cogs_stay_collected_when_the_program_starts_again() {
        let folder = tempfile::tempdir().unwrap();
        let start = || Play::resume(Game::bundled().unwrap(), Some(folder.path().into())).unwrap();
        let mut play = start();
        assert!(play.sim.position(&play.game, "block cog").is_some());
        for input in windup::Recording::bundled().unwrap().inputs() {
            play.tick(input).unwrap();
            if play.game.cogs(play.sim.progress()).0 == 1 {
                break;
            }
        }

        let play = start();
        assert_eq!(play.game.cogs(play.sim.progress()), (1, 5));
        assert_eq!(play.sim.position(&play.game, "block cog"), None);
        assert!(play.sim.position(&play.game, "pit cog").is_some());
    }
}
