//! Rewinding, on nothing but snapshots.

use std::collections::VecDeque;

use crate::{Error, Game, Input, Report, Sim};

/// Ten seconds.
const MOST_TICKS: usize = 600;
/// Time runs backwards this many times as fast.
const REWIND_SPEED: usize = 2;

/// A simulation and its last ten seconds. While [`Input::REWIND`] is held, it goes back through those.
///
/// Going back plays no tick, so nothing is reported twice. Progress is in the snapshots, so it goes back too.
#[derive(Clone, Debug)]
pub struct Session {
    sim: Sim,
    /// Oldest first.
    past: VecDeque<Sim>,
    rewinding: bool,
}

impl Session {
    /// Starts with no past.
    pub fn new(sim: Sim) -> Self {
        Self { sim, past: VecDeque::new(), rewinding: false }
    }

    /// Plays one tick, or goes back. After an error, the state is as it was before the tick.
    pub fn advance(&mut self, game: &Game, input: Input) -> Result<Vec<Report>, Error> {
        self.rewinding = input.contains(Input::REWIND);
        if self.rewinding {
            let kept = self.past.len().saturating_sub(REWIND_SPEED);
            if let Some(earlier) = self.past.drain(kept..).next() {
                self.sim = earlier;
            }
            return Ok(Vec::new());
        }
        let before = self.sim.clone();
        let reports =
            self.sim.advance(game, input).inspect_err(|_| self.sim.clone_from(&before))?;
        if self.past.len() == MOST_TICKS {
            self.past.pop_front();
        }
        self.past.push_back(before);
        Ok(reports)
    }

    /// The present.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// Whether the last tick went backwards.
    pub fn is_rewinding(&self) -> bool {
        self.rewinding
    }

    /// How much of the ten seconds there is to go back through, from 0 to 1.
    pub fn rewind_left(&self) -> f32 {
        self.past.len() as f32 / MOST_TICKS as f32
    }
}
