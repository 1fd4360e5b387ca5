use alloc::string::String;
use core::fmt;

use gameplay_base::{Rng, Time};

use super::{Retrigger, draw, require};
use crate::{Context, Input, Note, Output, Spec, Twiddler, Wiring};

/// Passes a pulse to its first target at once, and to the rest on a timer. Its bit is on while it runs.
///
/// An off pulse starts a run just as an on pulse does, and that run turns the targets off.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use]
pub struct Chain {
    interval: Time,
    seed: Option<u64>,
    retrigger: Retrigger,
}

impl Chain {
    /// The port where on pauses the chain and off resumes it. A run started in a pause waits for its end.
    pub const PAUSE: &str = "pause";
    /// The port where on ends every run. Targets stay as they are, and so does a pause.
    pub const STOP: &str = "stop";
    /// The output that gets a run's pulse straight after the last target does.
    pub const DONE: &str = "done";

    /// A chain that waits this long between targets, and ignores pulses while it runs.
    pub fn every(interval: impl Into<Time>) -> Self {
        Self { interval: interval.into(), seed: None, retrigger: Retrigger::Ignore }
    }

    /// Visits the targets in a new random order on each run. The seed and the node's name settle those orders.
    pub fn shuffled(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Chooses what a pulse does while the chain runs.
    pub fn retrigger(self, retrigger: Retrigger) -> Self {
        Self { retrigger, ..self }
    }

    fn run(&self, on: bool, context: &mut Context<'_>) {
        let data = self.seed.map_or(0, |_| draw(context).u64());
        let run = Note { on, step: 0, data };
        if context.is_paused() {
            context.wake_after(Time::ZERO, run);
            context.set_on(true);
        } else {
            self.wake(run, context);
        }
    }
}

impl Twiddler for Chain {
    fn receive(&self, input: Input, on: bool, context: &mut Context<'_>) {
        match input {
            Input::Main if self.retrigger.admit(context) => self.run(on, context),
            Input::Port(Self::PAUSE) => context.pause_timers(on),
            Input::Port(Self::STOP) if on => {
                context.cancel_timers();
                context.set_on(false);
            }
            _ => {}
        }
    }

    fn wake(&self, run: Note, context: &mut Context<'_>) {
        let (targets, next) = (context.wiring().targets, run.step.saturating_add(1));
        if run.step < targets {
            let target = self.seed.map_or(run.step, |_| shuffled(run.step, targets, run.data));
            context.emit_to(target, run.on);
        }
        if next < targets {
            context.wake_after(self.interval, Note { step: next, ..run });
        } else {
            context.emit_from(Self::DONE, run.on);
        }
        context.set_on(context.is_waiting());
    }

    fn start(&self, context: &mut Context<'_>) {
        if let Some(seed) = self.seed {
            context.cells()[0] = context.own_seed(seed);
        }
    }

    fn spec(&self) -> Spec {
        Spec {
            ports: &[Self::PAUSE, Self::STOP],
            outputs: &[Self::DONE],
            takes_turns: true,
            ..Spec::new()
        }
    }

    fn cells(&self, _: Wiring) -> u32 {
        self.seed.is_some().into()
    }

    fn check(&self, _: Wiring) -> Result<(), String> {
        require!(
            self.interval > Time::ZERO,
            "a chain needs an interval above zero; a group flips its targets at once"
        );
        Ok(())
    }

    fn reacts_at_once(&self, input: Input, _: bool) -> bool {
        input == Input::Main
    }

    fn fires_at_once(&self, output: Output, _: bool, wiring: Wiring) -> bool {
        match output {
            Output::Target(target) => target == 0 || self.seed.is_some(),
            Output::Named(_) => wiring.targets <= 1,
        }
    }
}

impl fmt::Debug for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Chain every {}", self.interval)?;
        if self.seed.is_some() {
            f.write_str(", shuffled")?;
        }
        self.retrigger.label_unless(Retrigger::Ignore, f)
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
