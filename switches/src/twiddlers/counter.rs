use alloc::string::String;
use core::fmt;

use super::require;
use crate::{Context, Input, Spec, Twiddler, Wiring};

/// Counts on pulses. It emits on when the count reaches its goal, and off when it falls below.
///
/// Its reading is the count, which can pass the goal but not go under zero. One that starts on is at its goal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use]
pub struct Counter {
    goal: u32,
}

impl Counter {
    /// The port where on counts down.
    pub const DOWN: &str = "down";

    /// A counter with this goal.
    pub fn to(goal: u32) -> Self {
        Self { goal }
    }
}

impl Twiddler for Counter {
    fn receive(&self, input: Input, on: bool, context: &mut Context<'_>) {
        if !on {
            return;
        }
        let count = &mut context.cells()[0];
        *count = count.saturating_add_signed(if input == Input::Main { 1 } else { -1 });
        let reached = *count >= self.goal.into();
        if context.set_on(reached) {
            context.emit(reached);
        }
    }

    fn start(&self, context: &mut Context<'_>) {
        if context.is_on() {
            context.cells()[0] = self.goal.into();
        }
    }

    fn spec(&self) -> Spec {
        Spec {
            ports: &[Self::DOWN],
            starts_from_bit: true,
            emits_its_bit: true,
            timers: false,
            ..Spec::new()
        }
    }

    fn cells(&self, _: Wiring) -> u32 {
        1
    }

    fn check(&self, _: Wiring) -> Result<(), String> {
        require!(self.goal > 0, "a counter needs a goal of at least 1");
        Ok(())
    }

    fn reacts_at_once(&self, _: Input, on: bool) -> bool {
        on
    }

    fn reading(&self, cells: &[u64]) -> Option<f32> {
        Some(cells[0] as f32)
    }
}

impl fmt::Debug for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Counter to {}", self.goal)
    }
}
