//! Copies of the simulation continue bit for bit, and damaged ones do no harm.

mod common;

use common::{edited, start, until};
use windup::{Canvas, Cue, Error, Game, Input, Recording, Sim};

#[test]
fn a_run_restored_at_every_tick_matches_an_unbroken_one() {
    let game = Game::bundled().unwrap();
    let (mut unbroken, mut restored) = (start(&game), start(&game));
    for input in Recording::bundled().unwrap().inputs() {
        restored = match restored.ticks() % 3 {
            0 => restored.clone(),
            1 => postcard::from_bytes(&postcard::to_allocvec(&restored).unwrap()).unwrap(),
            _ => serde_json::from_str(&serde_json::to_string(&restored).unwrap()).unwrap(),
        };
        assert_eq!(
            restored.advance(&game, input).unwrap(),
            unbroken.advance(&game, input).unwrap()
        );
        assert_eq!(restored.hash().unwrap(), unbroken.hash().unwrap());
    }
    assert!(restored.finished());
}

#[test]
fn another_game_is_refused() {
    let mut sim = start(&Game::bundled().unwrap());
    let other = edited(r#"x="30""#, r#"x="31""#).unwrap();
    assert!(matches!(sim.advance(&other, Input::empty()), Err(Error::WrongGame(_))));
    assert_eq!(sim.ticks(), 0);
}

#[test]
fn a_damaged_snapshot_is_an_error_or_plays_on() {
    let game = Game::bundled().unwrap();
    let bytes = postcard::to_allocvec(&until(&game, &Cue::Fired("wasp".into()))).unwrap();
    let (mut canvas, mut refused) = (Canvas::screen(), 0);
    for place in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[place] ^= 1 << (place % 8);
        let plays = postcard::from_bytes::<Sim>(&damaged).is_ok_and(|mut sim| {
            // Painting is slow in a debug build, so only some are painted.
            (0..3).all(|_| sim.advance(&game, Input::LEFT).is_ok())
                && (place % 7 != 0 || windup::paint(&game, &sim, &mut canvas).is_ok())
        });
        refused += usize::from(!plays);
    }
    assert!(0 < refused && refused < bytes.len());
}
