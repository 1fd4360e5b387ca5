use alloc::string::String;
use core::fmt;

use gameplay_base::Time;

use super::{Retrigger, require};
use crate::{Context, Input, Note, Spec, Twiddler, Wiring};

/// Passes pulses later. Unlike a delayed link, it can be cancelled. Its bit is the last pulse that it passed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use]
pub struct Delay {
    delay: Time,
    retrigger: Retrigger,
}

impl Delay {
    /// The port where on drops every pulse that waits.
    pub const CANCEL: &str = "cancel";

    /// Passes every pulse this much later.
    pub fn by(delay: impl Into<Time>) -> Self {
        Self { delay: delay.into(), retrigger: Retrigger::Overlap }
    }

    /// Chooses what a pulse does while another waits.
    pub fn retrigger(self, retrigger: Retrigger) -> Self {
        Self { retrigger, ..self }
    }
}

impl Twiddler for Delay {
    fn receive(&self, input: Input, on: bool, context: &mut Context<'_>) {
        match input {
            Input::Main if self.retrigger.admit(context) => {
                context.wake_after(self.delay, Note { on, ..Note::default() });
            }
            Input::Port(_) if on => context.cancel_timers(),
            _ => {}
        }
    }

    fn wake(&self, note: Note, context: &mut Context<'_>) {
        context.set_on(note.on);
        context.emit(note.on);
    }

    fn spec(&self) -> Spec {
        // It also passes repeats, which change nothing for a gate.
        Spec { ports: &[Self::CANCEL], emits_its_bit: true, ..Spec::new() }
    }

    fn check(&self, _: Wiring) -> Result<(), String> {
        require!(
            self.delay > Time::ZERO,
            "a delay needs a time above zero; a group passes pulses at once"
        );
        Ok(())
    }

    fn reacts_at_once(&self, _: Input, _: bool) -> bool {
        false
    }
}

impl fmt::Debug for Delay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Delay by {}", self.delay)?;
        self.retrigger.label_unless(Retrigger::Overlap, f)
    }
}
