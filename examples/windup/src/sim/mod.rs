//! The simulation: inputs go in at a fixed step, and cues come out. It does no I/O and reads no clock.

mod actors;
mod components;
mod contacts;
mod cue;
mod error;
mod machines;
mod motion;
mod shots;
mod stage;
mod toy;
mod wasp;

use gameplay_save::Progress;
use gameplay_switches::{Fingerprint, Time};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::geometry::Rect;
use crate::level::Room;
use crate::{Game, Input};
pub(crate) use components::{FacesLeft, Placed, Sensor};
pub use cue::Cue;
pub use error::Error;
pub(crate) use stage::Stage;
pub(crate) use toy::Toy;
pub use wasp::Act;
pub(crate) use wasp::{Sense, wasp_behaviour};

const TICKS_A_SECOND: u32 = 60;
const STEP: Time = Time::from_hz(TICKS_A_SECOND);
/// How long one tick lasts.
pub const STEP_SECONDS: f32 = STEP.as_secs_f32();

/// All the state of play. A clone or a serialised copy continues bit for bit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sim {
    game: Fingerprint,
    ticks: u64,
    held: Input,
    progress: Progress,
    room: u32,
    finished: bool,
    pub(crate) stage: Stage,
}

/// What the systems of one tick share.
struct Tick<'a> {
    game: &'a Game,
    room: &'a Room,
    cues: &'a mut Vec<Cue>,
}

impl Sim {
    /// Starts in the first room, without the cogs that `progress` holds.
    pub fn new(game: &Game, progress: Progress) -> Result<Self, Error> {
        let stage = Stage::new(game, &game.rooms[0], &progress)?;
        let (game, held) = (game.fingerprint, Input::empty());
        Ok(Self { game, ticks: 0, held, progress, room: 0, finished: false, stage })
    }

    /// Plays one tick, and tells what happened in order.
    pub fn advance(&mut self, game: &Game, input: Input) -> Result<Vec<Cue>, Error> {
        let mut cues = Vec::new();
        let tick = &mut Tick { game, room: self.room(game)?, cues: &mut cues };
        if self.ticks == 0 {
            tick.cues.push(Cue::Entered(tick.room.name.clone()));
        }
        self.ticks = self.ticks.saturating_add(1);
        let pressed = input - std::mem::replace(&mut self.held, input);

        let stage = &mut self.stage;
        stage.move_toy(tick, input, pressed)?;
        stage.touch(tick, &mut self.progress)?;
        stage.hear_tags(tick)?;
        stage.run_switches(tick)?;
        stage.run_timelines(tick)?;
        stage.run_wasps(tick)?;
        stage.move_shots(tick)?;

        let next = self.room + 1;
        if pressed.contains(Input::RESTART) {
            self.enter(tick, 0)?;
        } else if stage.tags.has(stage.toy, game.names.gone) && !self.finished {
            if (next as usize) < game.rooms.len() {
                self.enter(tick, next)?;
            } else {
                self.finished = true;
                tick.cues.push(Cue::Finished);
            }
        }
        Ok(cues)
    }

    fn enter(&mut self, tick: &mut Tick, index: u32) -> Result<(), Error> {
        let room = &tick.game.rooms[index as usize];
        self.stage = Stage::new(tick.game, room, &self.progress)?;
        (self.room, self.finished) = (index, false);
        tick.cues.push(Cue::Entered(room.name.clone()));
        Ok(())
    }

    pub(crate) fn room<'g>(&self, game: &'g Game) -> Result<&'g Room, Error> {
        self.game.require(game.fingerprint)?;
        game.rooms.get(self.room as usize).ok_or(Error::Damaged)
    }

    /// How many ticks have been played.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Whether the toy has left the last room.
    pub fn finished(&self) -> bool {
        self.finished
    }

    /// What belongs in the save.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The centre of the first object in this room with a name, unless it is gone. The toy has the name
    /// of its spawn point.
    pub fn position(&self, game: &Game, name: &str) -> Option<Vec2> {
        let objects = &self.room(game).ok()?.map.objects;
        let actor =
            self.stage.placed.get(objects.iter().position(|object| object.name == name)?)?;
        Some(self.stage.actors.get::<&Rect>((*actor)?).ok()?.centre())
    }

    /// Where the shots in flight are.
    pub fn shots(&self) -> impl Iterator<Item = Vec2> {
        self.stage.shots.as_slice().iter().map(|shot| shot.position)
    }

    /// A checksum of the state, for comparing two runs.
    pub fn hash(&self) -> Result<u64, Error> {
        // The maps' bytes are left out, so that saving a map again in Tiled keeps the hash.
        let Self { game: _, ticks, held, progress, room, finished, stage } = self;
        let bytes = postcard::to_allocvec(&(ticks, held, progress, room, finished, stage));
        Ok(xxhash_rust::xxh64::xxh64(&bytes.map_err(Error::Encode)?, 0))
    }
}
