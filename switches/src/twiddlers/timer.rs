use alloc::string::String;
use core::fmt;

use gameplay_base::Time;

use super::require;
use crate::{Context, Input, Note, Spec, Twiddler, Wiring};

/// Emits on at a steady rate. On starts it unless it is running, and off stops it.
///
/// Its bit is on while it runs, and its reading is how many ticks its latest run has made.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use]
pub struct Timer {
    interval: Time,
    times: Option<u32>,
    alternating: bool,
}

impl Timer {
    /// Ticks this often, the first time one interval after it starts.
    pub fn every(interval: impl Into<Time>) -> Self {
        Self { interval: interval.into(), times: None, alternating: false }
    }

    /// Stops by itself after this many ticks.
    pub fn times(self, times: u32) -> Self {
        Self { times: Some(times), ..self }
    }

    /// Emits on and off in turn. Each run begins with on, and stopping leaves the targets as they are.
    pub fn alternating(self) -> Self {
        Self { alternating: true, ..self }
    }
}

impl Twiddler for Timer {
    fn receive(&self, _: Input, on: bool, context: &mut Context<'_>) {
        if context.set_on(on) {
            context.cancel_timers();
            self.start(context);
        }
    }

    fn wake(&self, _: Note, context: &mut Context<'_>) {
        let ticks = context.cells()[0].wrapping_add(1);
        context.cells()[0] = ticks;
        context.emit(!self.alternating || ticks % 2 == 1);
        if self.times.is_some_and(|times| ticks >= times.into()) {
            context.set_on(false);
        } else {
            context.wake_after(self.interval, Note::default());
        }
    }

    fn start(&self, context: &mut Context<'_>) {
        if context.is_on() {
            context.cells()[0] = 0;
            context.wake_after(self.interval, Note::default());
        }
    }

    fn spec(&self) -> Spec {
        Spec { starts_from_bit: true, ..Spec::new() }
    }

    fn cells(&self, _: Wiring) -> u32 {
        1
    }

    fn check(&self, _: Wiring) -> Result<(), String> {
        require!(self.interval > Time::ZERO, "a timer needs an interval above zero");
        require!(
            self.times != Some(0),
            "a timer must tick at least once; leave out `times` for no end"
        );
        Ok(())
    }

    fn reacts_at_once(&self, _: Input, _: bool) -> bool {
        false
    }

    fn reading(&self, cells: &[u64]) -> Option<f32> {
        Some(cells[0] as f32)
    }
}

impl fmt::Debug for Timer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Timer every {}", self.interval)?;
        if let Some(times) = self.times {
            write!(f, ", {times} times")?;
        }
        f.write_str(if self.alternating { ", alternating" } else { "" })
    }
}
