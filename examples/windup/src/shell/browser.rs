//! What the game asks of its web page. The other half is `web/plugin.js`.

#![expect(unsafe_code, reason = "JavaScript is called through the C ABI")]

use gameplay_save::{Provider, ProviderError};
use windup::{Game, Recording, Session, Sim};

use super::Outcome;

// Each request leaves an answer with the page, and gives one of the statuses below.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn windup_request(
        verb: *const u8,
        verb_length: usize,
        name: *const u8,
        name_length: usize,
        body: *const u8,
        body_length: usize,
    ) -> u32;
    safe fn windup_answer_length() -> usize;
    fn windup_copy_answer(to: *mut u8);
}

const ANSWERED: u32 = 0;
const NO_ANSWER: u32 = 1;

/// Calls the function named `verb` in the plugin. What that throws is the error.
fn request(verb: &str, name: &str, body: &[u8]) -> Result<Option<Vec<u8>>, ProviderError> {
    // SAFETY: the plugin only reads these three slices, and only during the call.
    let status = unsafe {
        windup_request(
            verb.as_ptr(),
            verb.len(),
            name.as_ptr(),
            name.len(),
            body.as_ptr(),
            body.len(),
        )
    };
    let mut answer = vec![0; windup_answer_length()];
    // SAFETY: the plugin writes as many bytes as it has just asked for.
    unsafe { windup_copy_answer(answer.as_mut_ptr()) };
    match status {
        ANSWERED => Ok(Some(answer)),
        NO_ANSWER => Ok(None),
        _ => Err(String::from_utf8_lossy(&answer).into()),
    }
}

/// Keeps saves in the browser's local storage, which replaces each item whole or not at all.
pub(crate) struct LocalStorage;

impl Provider for LocalStorage {
    fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>, ProviderError> {
        request("read", name, &[])
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), ProviderError> {
        request("write", name, bytes).map(drop)
    }

    fn remove(&mut self, name: &str) -> Result<(), ProviderError> {
        request("remove", name, &[]).map(drop)
    }

    fn list(&mut self) -> Result<Vec<String>, ProviderError> {
        Ok(serde_json::from_slice(&request("list", "", &[])?.unwrap_or_default())?)
    }
}

/// Whether the page's address has a flag, as `index.html?status` has `status`.
pub(crate) fn has_flag(name: &str) -> bool {
    matches!(request("flag", name, &[]), Ok(Some(_)))
}

/// Writes at the foot of the page, since a browser has no terminal.
pub(crate) fn show(text: &str) {
    // There is nowhere else to tell of a failure.
    let _ = request("show", "", text.as_bytes());
}

/// Shows how the game stands, as a line of JSON.
pub(crate) fn show_status(game: &Game, sim: &Sim) -> Outcome {
    let status = serde_json::json!({
        "ticks": sim.ticks(),
        "hash": format!("{:016x}", sim.hash()?),
        "room": sim.room_name(game)?,
        "toy": sim.toy(),
        "cogs": game.cogs(sim.progress()).0,
    });
    show(&status.to_string());
    Ok(())
}

/// Plays the bundled recording with no picture and no save, and shows how it ends.
pub(crate) fn replay() -> Outcome {
    let game = Game::bundled()?;
    let mut session = Session::new(Sim::new(&game, game.new_progress())?);
    for input in Recording::bundled()?.inputs() {
        session.advance(&game, input)?;
    }
    show_status(&game, session.sim())
}
