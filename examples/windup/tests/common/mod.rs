//! Ways to play the bundled room, as it is or edited.
#![allow(dead_code, reason = "each test file uses a part")]

use windup::{Cue, Faults, Game, Recording, Sim};

pub(crate) const ATTIC: &str = include_str!("../../assets/rooms/attic.tmx");

pub(crate) fn edited(from: &str, to: &str) -> Result<Game, Faults> {
    assert!(ATTIC.contains(from), "the map has no {from}");
    load(ATTIC.replacen(from, to, 1).as_bytes())
}

pub(crate) fn load(map: &[u8]) -> Result<Game, Faults> {
    Game::from_maps(&[("attic.tmx", map)])
}

pub(crate) fn start(game: &Game) -> Sim {
    Sim::new(game, game.new_progress()).unwrap()
}

/// Plays a recording's text, and gives what happened.
pub(crate) fn play(game: &Game, sim: &mut Sim, recording: &str) -> Vec<Cue> {
    let recording = Recording::parse(recording).unwrap();
    recording.inputs().flat_map(|input| sim.advance(game, input).unwrap()).collect()
}

/// Plays the bundled recording up to the end of the tick with this cue.
pub(crate) fn until(game: &Game, cue: &Cue) -> Sim {
    let mut sim = start(game);
    let recording = Recording::bundled().unwrap();
    let came = recording.inputs().any(|input| sim.advance(game, input).unwrap().contains(cue));
    assert!(came, "{cue:?} never came");
    sim
}

pub(crate) fn on(name: &str) -> Cue {
    Cue::Switched(name.into(), true)
}
