use alloc::string::String;
use core::fmt;

use gameplay_base::Time;

use super::require;
use crate::{Context, Input, Note, Output, Spec, Twiddler, Wiring};

const TICKS_PER_SECOND: u32 = 60;
const TICK: Time = Time::from_hz(TICKS_PER_SECOND);

/// Gathers an analogue amount, such as the angle of a screw, and emits on when that reaches its target.
///
/// A [turn](crate::Switchboard::turn) or an on pulse takes hold of it. An off pulse lets go, and it unwinds in
/// sixty steps a second. Once complete, its bit is on and it stays so until it is reset. Its reading is its
/// position, from zero to the target.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use]
pub struct Dial {
    /// The bits of an `f32`.
    target: u32,
    /// The bits of an `f32`, unless it is one-way.
    per_second: Option<u32>,
}

impl Dial {
    /// The output that sends each real movement, as an amount. Before any scaling, they add up to exactly its
    /// position, also in an `f32`. A reset or import sends none.
    pub const TURNED: &str = "turned";

    /// A dial that completes at `target`, and would unwind from there in one second.
    pub fn to(target: f32) -> Self {
        Self { target: target.to_bits(), per_second: Some(target.to_bits()) }
    }

    /// Unwinds by this much a second.
    pub fn unwinding(self, per_second: f32) -> Self {
        Self { per_second: Some(per_second.to_bits()), ..self }
    }

    /// Never goes back: it does not unwind, and ignores turns below zero.
    pub fn one_way(self) -> Self {
        Self { per_second: None, ..self }
    }

    fn target(&self) -> f32 {
        f32::from_bits(self.target)
    }

    /// The cell holds an `f64`, so that turns too small to show still add up.
    fn gathered(&self, cells: &[u64]) -> f64 {
        self.bounded(f64::from_bits(cells[0]))
    }

    fn bounded(&self, amount: f64) -> f64 {
        if amount > 0.0 { amount.min(self.target().into()) } else { 0.0 }
    }

    /// Positions are multiples of the gap between `f32`s just under the target, so their differences are exact.
    fn position(&self, cells: &[u64]) -> f32 {
        let grain = f64::from(self.target() - self.target().next_down());
        (f64::from((self.gathered(cells) / grain + 0.5) as u32) * grain) as f32
    }

    /// Moves it, tells the responders, and answers the new position.
    fn shift(&self, amount: f64, context: &mut Context<'_>) -> f32 {
        let cells = context.cells();
        let before = self.position(cells);
        cells[0] = self.bounded(self.gathered(cells) + amount).to_bits();
        let after = self.position(cells);
        context.emit_amount(after - before);
        after
    }
}

impl Twiddler for Dial {
    fn receive(&self, _: Input, on: bool, context: &mut Context<'_>) {
        let can_unwind = self.per_second.is_some() && !context.is_on() && context.cells()[0] != 0;
        if on {
            context.cancel_timers();
        } else if can_unwind && !context.is_waiting() {
            context.wake_after(TICK, Note::default());
        }
    }

    fn turn(&self, amount: f32, context: &mut Context<'_>) {
        if context.is_on() || (self.per_second.is_none() && amount < 0.0) {
            return;
        }
        context.cancel_timers();
        if self.shift(amount.into(), context) >= self.target() {
            context.set_on(true);
            context.emit(true);
        }
    }

    fn wake(&self, _: Note, context: &mut Context<'_>) {
        let Some(per_second) = self.per_second.map(f32::from_bits) else { return };
        if self.shift(-f64::from(per_second) / f64::from(TICKS_PER_SECOND), context) > 0.0 {
            context.wake_after(TICK, Note::default());
        } else {
            context.cells()[0] = 0;
        }
    }

    fn start(&self, context: &mut Context<'_>) {
        if context.is_on() {
            context.cells()[0] = f64::from(self.target()).to_bits();
        }
    }

    fn spec(&self) -> Spec {
        Spec {
            outputs: &[Self::TURNED],
            amount_output: Some(Self::TURNED),
            takes_amounts: true,
            starts_from_bit: true,
            emits_its_bit: true,
            timers: self.per_second.is_some(),
            ..Spec::new()
        }
    }

    fn cells(&self, _: Wiring) -> u32 {
        1
    }

    fn check(&self, _: Wiring) -> Result<(), String> {
        let is_sound = |figure: f32| figure > 0.0 && figure.is_finite();
        let target = self.target();
        require!(
            is_sound(target),
            "the dial's target is {target}; it must be finite and above zero"
        );
        if let Some(rate) = self.per_second.map(f32::from_bits) {
            require!(
                is_sound(rate),
                "the dial unwinds by {rate} a second; make that finite and above zero, or the dial one-way"
            );
        }
        Ok(())
    }

    fn reacts_at_once(&self, _: Input, _: bool) -> bool {
        false
    }

    fn fires_at_once(&self, output: Output, on: bool, _: Wiring) -> bool {
        on || output == Output::Named(Self::TURNED)
    }

    fn reading(&self, cells: &[u64]) -> Option<f32> {
        Some(self.position(cells))
    }
}

impl fmt::Debug for Dial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Dial to {}", self.target())?;
        match self.per_second.map(f32::from_bits) {
            Some(rate) => write!(f, ", unwinds {rate}/s"),
            None => f.write_str(", one-way"),
        }
    }
}
