//! A game and a session of it.

use gameplay_save::Progress;
use glam::Vec2;
use windup::{Cue, Game, Input, Recording, Session, Sim, State};

use super::Map;

pub(crate) struct Play {
    pub(crate) game: Game,
    pub(crate) session: Session,
}

impl Map {
    pub(crate) fn start(&self) -> Play {
        Play::of(&[self])
    }
}

impl Play {
    /// The rooms are named `first` and `second`.
    pub(crate) fn of(maps: &[&Map]) -> Self {
        let texts: Vec<_> = maps.iter().map(|map| map.tmx()).collect();
        let files = ["first.tmx", "second.tmx"].into_iter().zip(texts.iter().map(String::as_bytes));
        let game = Game::from_maps(&files.collect::<Vec<_>>()).unwrap();
        Self { session: Session::new(Sim::new(&game, game.new_progress()).unwrap()), game }
    }

    /// Goes on from the bytes of a save, in these maps.
    pub(crate) fn continued(&self, maps: &[&Map]) -> Self {
        let file = self.sim().progress().encode(self.game.schema()).unwrap();
        let game = Self::of(maps).game;
        let sim = Sim::new(&game, Progress::decode(game.schema(), &file).unwrap()).unwrap();
        Self { session: Session::new(sim), game }
    }

    pub(crate) fn tick(&mut self, input: Input) -> Vec<Cue> {
        let reports = self.session.advance(&self.game, input).unwrap();
        reports.into_iter().map(|report| report.cue).collect()
    }

    /// Plays a recording whose lines end in commas, and gives what happened.
    pub(crate) fn run(&mut self, recording: &str) -> Vec<Cue> {
        inputs(recording).into_iter().flat_map(|input| self.tick(input)).collect()
    }

    /// The same, but gives where the toy was after each tick.
    pub(crate) fn trail(&mut self, recording: &str) -> Vec<Vec2> {
        let step = |input| {
            self.tick(input);
            self.toy()
        };
        inputs(recording).into_iter().map(step).collect()
    }

    /// Holds buttons up to the end of the tick with a cue, and counts the ticks.
    #[track_caller]
    pub(crate) fn until(&mut self, input: Input, cue: Cue) -> u32 {
        let Some(ticks) = (1..=900).find(|_| self.tick(input).contains(&cue)) else {
            panic!("{cue:?} never came, and the toy is at {}", self.toy())
        };
        ticks
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, cue: Cue) -> u32 {
        self.until(Input::empty(), cue)
    }

    pub(crate) fn sim(&self) -> &Sim {
        self.session.sim()
    }

    pub(crate) fn toy(&self) -> Vec2 {
        self.sim().toy()
    }

    pub(crate) fn is(&self, state: State) -> bool {
        self.sim().toy_is(&self.game, state)
    }

    pub(crate) fn at(&self, name: &str) -> Option<Vec2> {
        self.sim().position(&self.game, name)
    }

    pub(crate) fn is_on(&self, name: &str) -> bool {
        self.sim().is_on(&self.game, name)
    }

    pub(crate) fn cogs(&self) -> (usize, usize) {
        self.game.cogs(self.sim().progress())
    }

    pub(crate) fn hash(&self) -> u64 {
        self.sim().hash().unwrap()
    }
}

pub(crate) fn inputs(recording: &str) -> Vec<Input> {
    Recording::parse(&recording.replace(',', "\n")).unwrap().inputs().collect()
}

pub(crate) fn count(cues: &[Cue], cue: Cue) -> usize {
    cues.iter().filter(|&told| *told == cue).count()
}

pub(crate) fn on(name: &str) -> Cue {
    Cue::Switched(name.into(), true)
}

pub(crate) fn collected(name: &str) -> Cue {
    Cue::Collected(name.into())
}

pub(crate) fn entered(room: &str) -> Cue {
    Cue::Entered(room.into())
}

pub(crate) const BROKE: Cue = Cue::Toy(State::Broken, true);
