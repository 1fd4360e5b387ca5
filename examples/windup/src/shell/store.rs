//! The three slots and the settings, in any provider.

use gameplay_input::SavedBindings;
use gameplay_save::{Label, Loaded, Origin, Progress, Provider, Saves, SlotError};
use serde::{Deserialize, Serialize};
use windup::{Game, PLAY_TIME, Sim};

use super::Outcome;
use super::keys::Key;

pub(crate) const SLOTS: usize = 3;
const SETTINGS: &str = "settings.json";
const UNREAD_SETTINGS: &str = "settings-unread.json";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub(crate) crt: bool,
    pub(crate) keys: SavedBindings<Key>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { crt: true, keys: Vec::new() }
    }
}

/// A slot as the title screen shows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SlotView {
    pub(crate) state: SlotState,
    pub(crate) summary: String,
    /// What the player should know before choosing it.
    pub(crate) trouble: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SlotState {
    Empty,
    Playable,
    Unreadable,
}

pub(crate) struct Store(Saves<Box<dyn Provider>>);

impl Store {
    pub(crate) fn new(provider: Box<dyn Provider>) -> Self {
        Self(Saves::new(provider))
    }

    pub(crate) fn load(&mut self, game: &Game, slot: usize) -> Result<Loaded, SlotError> {
        self.0.load(game.schema(), &name(slot))
    }

    pub(crate) fn save(&mut self, game: &Game, slot: usize, progress: &Progress) -> Outcome {
        let label = Label::now(format!("{}%", game.percent(progress)));
        Ok(self.0.save_labelled(game.schema(), &name(slot), progress, &label)?)
    }

    /// A save that cannot be read here may be good elsewhere, so its files are kept under other names.
    pub(crate) fn erase(&mut self, game: &Game, slot: usize) -> Outcome {
        match self.load(game, slot) {
            Ok(_) => Ok(self.0.delete(&name(slot))?),
            Err(_) => Ok(self.0.set_aside(&name(slot))?),
        }
    }

    pub(crate) fn view(&mut self, game: &Game, slot: usize) -> Outcome<SlotView> {
        use gameplay_save::DecodeError::Damaged;
        let unreadable =
            |summary: &str, trouble| (SlotState::Unreadable, summary.into(), Some(trouble));
        let (state, summary, trouble) = match self.load(game, slot) {
            Ok(Loaded { origin: Origin::NoSave, .. }) => {
                (SlotState::Empty, "New game".into(), None)
            }
            Ok(Loaded { origin: Origin::Backup(damage), progress, .. }) => (
                SlotState::Playable,
                summary(game, progress)? + "   (backup)",
                Some(format!("The newest save is damaged: {damage}. The one before it is used.")),
            ),
            Ok(loaded) => (SlotState::Playable, summary(game, loaded.progress)?, None),
            Err(SlotError::Unreadable { cause: Damaged(damage), .. }) => unreadable(
                "Damaged",
                format!(
                    "The save is damaged: {damage}. It has no good backup. Delete frees the slot."
                ),
            ),
            Err(SlotError::Unreadable { cause, .. }) => {
                unreadable("Not for this version", format!("Left as it is, because {cause}."))
            }
            Err(error) => unreadable("Cannot be read", error.to_string()),
        };
        Ok(SlotView { state, summary, trouble })
    }

    /// Settings that cannot be understood are copied aside, since the next change replaces them.
    pub(crate) fn settings(&mut self) -> Outcome<Settings> {
        let provider = self.0.provider_mut();
        let Some(bytes) = provider.read(SETTINGS)? else { return Ok(Settings::default()) };
        serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).or_else(|error| {
            provider.write(UNREAD_SETTINGS, &bytes)?;
            let place = format!("line {}, column {}", error.line(), error.column());
            Err(format!("{SETTINGS} is wrong at {place}; a copy is in {UNREAD_SETTINGS}").into())
        })
    }

    pub(crate) fn save_settings(&mut self, settings: &Settings) -> Outcome {
        self.0.provider_mut().write(SETTINGS, &serde_json::to_vec_pretty(settings)?)
    }
}

fn name(slot: usize) -> String {
    format!("slot{}", slot + 1)
}

fn summary(game: &Game, progress: Progress) -> Outcome<String> {
    let percent = game.percent(&progress);
    let seconds = progress.value(game.schema(), PLAY_TIME)?.as_secs_f64() as u64;
    let room = Sim::new(game, progress)?.room_name(game)?;
    Ok(format!("{percent}%   {room}   {}:{:02}", seconds / 60, seconds % 60))
}
