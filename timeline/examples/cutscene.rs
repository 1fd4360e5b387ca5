//! Plays a timeline from a RON file, and prints what happens in its first minute:
//! `cargo run -p gameplay-timeline --example cutscene -- timeline/examples/cutscene.ron`

use std::error::Error;
use std::process::ExitCode;

use gameplay_timeline::{EventKind, Player, Property, Time, Timeline};

const POSITION: Property<[f32; 2]> = Property::new("position");
const ALPHA: Property<f32> = Property::new("alpha");
const STEP: Time = Time::from_millis(500);

#[derive(Clone, serde::Deserialize)]
enum Cue {
    Say(String),
    Sound(String),
}

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("give a timeline file, such as timeline/examples/cutscene.ron");
        return ExitCode::FAILURE;
    };
    if let Err(error) = play(path.as_ref()) {
        eprintln!("{}: {error}", path.display());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn play(path: &std::path::Path) -> Result<(), Box<dyn Error>> {
    let scene = Timeline::<Cue>::from_ron(&std::fs::read(path)?, &[POSITION.into(), ALPHA.into()])?;
    let mut player = Player::new();
    let playback = player.play(&scene, "keeper");

    for step in 1..=120 {
        player.advance(STEP);
        println!("{}", STEP * step);
        for (actor, property, value) in player.changes() {
            println!("  {actor}'s {property} is {value:.2?}");
        }
        while let Some(event) = player.next_event()? {
            match event.kind {
                EventKind::Call(cue) => println!("  {}", cue.describe()),
                EventKind::Begin(cue) => println!("  begins: {}", cue.describe()),
                EventKind::End(cue) => println!("  ends: {}", cue.describe()),
                EventKind::Held => {
                    println!("  the scene waits, and the player presses a key");
                    player.resume(playback);
                }
                EventKind::Completed => return Ok(()),
                _ => {}
            }
        }
    }
    Ok(())
}

impl Cue {
    fn describe(&self) -> String {
        match self {
            Self::Say(line) => format!("the keeper says {line:?}"),
            Self::Sound(name) => format!("the sound of {name}"),
        }
    }
}
