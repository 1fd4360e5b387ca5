//! The command line of Wind-Up.

mod shell;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use windup::Game;

use shell::play::Play;
use shell::{Outcome, headless, window};

/// Wind-Up, a small platformer about a clockwork toy.
///
/// Arrows or A and D run, Space jumps, R starts again and Escape quits.
#[derive(Parser)]
#[command(version, group = clap::ArgGroup::new("recorded").multiple(true))]
struct Arguments {
    /// Play the bundled recording with no window and no save, and end with a line of JSON
    #[arg(long, group = "recorded")]
    headless: bool,
    /// Play as --headless does, and write the last frame to a PNG file
    #[arg(long, group = "recorded", value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Stop the recording after this many ticks, at 60 a second
    #[arg(long, requires = "recorded")]
    ticks: Option<usize>,
    /// Keep the save in this folder [default: windup, in your data folder]
    #[arg(long, value_name = "FOLDER")]
    save_dir: Option<PathBuf>,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("windup: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Outcome {
    if !arguments.headless && arguments.screenshot.is_none() {
        match window::run(move || Play::resume(Game::bundled()?, arguments.save_dir)) {
            Some(outcome) => return outcome,
            None => {
                eprintln!("windup: no display could be opened, so the recording plays headless")
            }
        }
    }
    let (game, recording) = (Game::bundled()?, windup::Recording::bundled()?);
    let session = windup::Session::new(windup::Sim::new(&game, game.new_progress())?);
    headless::run(&game, session, &recording, arguments.ticks, arguments.screenshot.as_deref())
}
