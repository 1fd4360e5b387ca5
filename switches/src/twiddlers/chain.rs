use gameplay_base::{Rng, Time};

use crate::board::{Context, Note};

pub(super) const PORTS: [&str; 2] = [Chain::PAUSE, Chain::STOP];
const PAUSE_PORT: u32 = 1;
const STOP_PORT: u32 = 2;

/// The settings of a chain, which passes a pulse to its first target at once and to the rest on a timer.
///
/// An off pulse starts a run just as an on pulse does, and that run turns the targets off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chain {
    interval: Time,
    seed: Option<u64>,
    retrigger: Retrigger,
}

/// What a pulse does to a chain that is still running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Retrigger {
    /// Nothing.
    #[default]
    Ignore,
    /// It ends the run and starts another.
    Restart,
    /// It starts another run alongside.
    Overlap,
}

impl Chain {
    /// The port where on pauses the chain and off resumes it. A run started in a pause waits for its end.
    pub const PAUSE: &str = "pause";
    /// The port where on ends every run. Targets stay as they are, and so does a pause.
    pub const STOP: &str = "stop";

    /// A chain that waits this long between targets.
    pub fn every(interval: impl Into<Time>) -> Self {
        Self { interval: interval.into(), seed: None, retrigger: Retrigger::default() }
    }

    /// Visits the targets in a new random order on each run. The seed settles all of those orders.
    #[must_use]
    pub fn shuffled(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Chooses what a pulse does while the chain runs.
    #[must_use]
    pub fn retrigger(self, retrigger: Retrigger) -> Self {
        Self { retrigger, ..self }
    }

    pub(super) fn seed(&self) -> Option<u64> {
        self.seed
    }

    pub(super) fn problem(&self) -> Option<&'static str> {
        (self.interval == Time::ZERO)
            .then_some("a chain needs an interval above zero; a group flips its targets at once")
    }

    pub(super) fn can_start_with(&self, link: usize) -> bool {
        link == 0 || self.seed.is_some()
    }

    pub(super) fn receive(&self, port: u32, on: bool, context: &mut Context<'_>) {
        match port {
            PAUSE_PORT => context.pause_timers(on),
            STOP_PORT if on => context.cancel_timers(),
            STOP_PORT => {}
            _ => self.start(on, context),
        }
    }

    fn start(&self, on: bool, context: &mut Context<'_>) {
        match self.retrigger {
            Retrigger::Ignore if context.is_waiting() => return,
            Retrigger::Restart => context.cancel_timers(),
            Retrigger::Ignore | Retrigger::Overlap => {}
        }
        let mut run = Note::default();
        if self.seed.is_some() {
            let seed = context.cell(0);
            let mut rng = Rng::new(*seed);
            (run.data, *seed) = (rng.u64(), rng.u64());
        }
        if context.is_paused() {
            context.wake_after(Time::ZERO, on, run);
        } else {
            self.step(on, run, context);
        }
    }

    pub(super) fn step(&self, on: bool, run: Note, context: &mut Context<'_>) {
        let targets = context.outputs();
        if run.step >= targets {
            return;
        }
        if run.step + 1 < targets {
            context.wake_after(self.interval, on, Note { step: run.step + 1, ..run });
        }
        let shuffle = |_| shuffled(run.step, targets, run.data);
        context.emit(self.seed.map_or(run.step, shuffle), on);
    }
}

/// Where a random permutation of `0..count` sends `position`, by the swap-or-not shuffle. A run thus keeps
/// only its seed, however many targets it has.
fn shuffled(mut position: u32, count: u32, seed: u64) -> u32 {
    let mut rng = Rng::new(seed);
    for _ in 0..16 + 2 * count.ilog2() {
        let pivot = rng.below(count);
        let partner = pivot.checked_sub(position).unwrap_or_else(|| count - (position - pivot));
        let pair = u64::from(position.max(partner));
        if Rng::new(rng.u64() ^ pair).below(2) == 1 {
            position = partner;
        }
    }
    position
}
