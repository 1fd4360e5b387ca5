//! What a window does with files: reloading a map, keeping a recording and filming.

use std::fs::File;
use std::io::ErrorKind;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::mpsc;

use windup::{Canvas, Sim};

use super::app::App;
use super::film::Film;
use super::level_file::LevelFile;
use super::{Outcome, window};

const TICKS_BETWEEN_LOOKS: u64 = 20;

pub(crate) struct Desktop {
    level: Option<LevelFile>,
    record: Option<PathBuf>,
    film: Option<(Film, String)>,
    next_look: u64,
}

impl Desktop {
    pub(crate) fn new(level: Option<LevelFile>, record: Option<PathBuf>) -> Self {
        Self { level, record, film: None, next_look: 0 }
    }

    /// Opens a window and plays until it closes. Gives `None` if there is no display to open it on.
    pub(crate) fn run(self, start: impl FnOnce() -> Outcome<App> + 'static) -> Option<Outcome> {
        // macroquad reports a missing display by panicking, so panics are quiet until the window is open.
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(|_| {}));
        let (report, reports) = mpsc::channel();
        let ended = panic::catch_unwind(AssertUnwindSafe(|| {
            window::open(async move {
                panic::set_hook(usual_hook);
                let _ = report.send(Ok(()));
                let _ = report.send(async { self.play(start()?).await }.await);
            });
        }));
        match (reports.try_iter().last(), ended) {
            (None, _) => {
                drop(panic::take_hook());
                None
            }
            (Some(_), Err(cause)) => panic::resume_unwind(cause),
            (outcome, Ok(())) => outcome,
        }
    }

    async fn play(mut self, mut app: App) -> Outcome {
        self.write_recording(&app)?;
        let played = window::frames(&mut app, |app, canvas| self.after_frame(app, canvas)).await;
        played.and(self.write_recording(&app)).and(self.finish_film(&mut app))
    }

    fn after_frame(&mut self, app: &mut App, canvas: &Canvas) {
        if let Err(error) = self.film(app, canvas) {
            (self.film, app.wants_gif) = (None, false);
            app.notify(format!("Cannot write the GIF: {error}"));
        }
        if app.clock >= self.next_look {
            self.next_look = app.clock + TICKS_BETWEEN_LOOKS;
            self.reload(app);
            // Written as it grows, so that it outlasts a crash that it may explain.
            self.write_recording(app).unwrap_or_else(|error| app.notify(error));
        }
    }

    /// A map with faults leaves the last good one in play.
    fn reload(&mut self, app: &mut App) {
        let Some(level) = &mut self.level else { return };
        if !level.has_changed() {
            return;
        }
        let reloaded = level.game().and_then(|game| {
            let start = Sim::new(&game, game.new_progress())?;
            app.replace_game(game, start)
        });
        app.faults = reloaded.err().map(|faults| faults.to_string());
        match &app.faults {
            Some(faults) => eprintln!("{faults}"),
            None => app.notify("The map is reloaded."),
        }
    }

    fn write_recording(&self, app: &App) -> Outcome {
        let Some(path) = &self.record else { return Ok(()) };
        let written = std::fs::write(path, app.recording.to_string());
        Ok(written.map_err(|error| format!("cannot write {}: {error}", path.display()))?)
    }

    fn film(&mut self, app: &mut App, canvas: &Canvas) -> Outcome {
        match &mut self.film {
            _ if !app.wants_gif => self.finish_film(app)?,
            Some((film, _)) => film.add(canvas, app.clock)?,
            None => {
                let (file, name) = unused_gif()?;
                self.film = Some((Film::new(file)?, name));
            }
        }
        Ok(())
    }

    fn finish_film(&mut self, app: &mut App) -> Outcome {
        if let Some((film, name)) = self.film.take() {
            film.finish()?;
            app.notify(format!("Wrote {name}"));
        }
        Ok(())
    }
}

/// Makes `windup-1.gif` in the current folder, or the next number that is free.
fn unused_gif() -> Outcome<(File, String)> {
    let mut number = 1;
    loop {
        let name = format!("windup-{number}.gif");
        match File::create_new(&name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            made => return Ok((made?, name)),
        }
    }
}
