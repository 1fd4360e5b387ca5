use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use gameplay_base::Time;

use super::require;
use crate::{Context, Input, Inputs, Note, Output, Spec, Twiddler, Wiring};

/// A lock that takes the on pulses of its numbered inputs as presses, and emits on when it is solved.
///
/// Its bit is then on, and it ignores presses until it is reset. Its reading is how many presses are right so far.
#[derive(Clone, PartialEq, Eq, Hash)]
#[must_use]
pub struct Combination {
    ordered: bool,
    /// Without one, each input is needed once.
    code: Option<Vec<u32>>,
    limit: Option<Time>,
}

enum Press {
    Right,
    Wrong,
    Spare,
}

impl Combination {
    /// The output that emits on after a wrong press, or when time runs out. The next press starts a new attempt.
    pub const FAILED: &str = "failed";

    /// Needs each input in turn. Any other press is wrong.
    pub fn in_order() -> Self {
        Self { ordered: true, code: None, limit: None }
    }

    /// Needs each input, in any order. Pressing one more often than needed does nothing.
    pub fn any_order() -> Self {
        Self { ordered: false, ..Self::in_order() }
    }

    /// Needs these inputs, counted from zero, which may repeat. An input that is left out is always wrong.
    pub fn code(self, code: impl IntoIterator<Item = u32>) -> Self {
        Self { code: Some(code.into_iter().collect()), ..self }
    }

    /// Fails an attempt this long after its first press.
    pub fn within(self, limit: impl Into<Time>) -> Self {
        Self { limit: Some(limit.into()), ..self }
    }

    fn length(&self, wiring: Wiring) -> u64 {
        self.code.as_ref().map_or(wiring.inputs.into(), |code| code.len() as u64)
    }

    /// The first cell counts right presses. In any order, the rest count those of each input.
    fn press(&self, input: u32, cells: &mut [u64]) -> Press {
        if self.ordered {
            let next = match &self.code {
                Some(code) => usize::try_from(cells[0]).ok().and_then(|at| code.get(at).copied()),
                None => u32::try_from(cells[0]).ok(),
            };
            return if next == Some(input) { Press::Right } else { Press::Wrong };
        }
        let needed =
            self.code.as_ref().map_or(1, |code| code.iter().filter(|&&at| at == input).count());
        let presses = &mut cells[1 + input as usize];
        if needed == 0 {
            Press::Wrong
        } else if *presses < needed as u64 {
            *presses += 1;
            Press::Right
        } else {
            Press::Spare
        }
    }

    fn progress(&self, context: &mut Context<'_>) {
        let right = context.cells()[0].saturating_add(1);
        context.cells()[0] = right;
        if right >= self.length(context.wiring()) {
            context.cancel_timers();
            context.set_on(true);
            context.emit(true);
        } else if let (1, Some(limit)) = (right, self.limit) {
            context.wake_after(limit, Note::default());
        }
    }
}

fn fail(context: &mut Context<'_>) {
    context.cancel_timers();
    context.cells().fill(0);
    context.emit_from(Combination::FAILED, true);
}

impl Twiddler for Combination {
    fn receive(&self, input: Input, on: bool, context: &mut Context<'_>) {
        let (Input::Numbered(input), true, false) = (input, on, context.is_on()) else { return };
        match self.press(input, context.cells()) {
            Press::Right => self.progress(context),
            Press::Wrong => fail(context),
            Press::Spare => {}
        }
    }

    fn wake(&self, _: Note, context: &mut Context<'_>) {
        fail(context);
    }

    fn start(&self, context: &mut Context<'_>) {
        if context.is_on() {
            context.cells()[0] = self.length(context.wiring());
        }
    }

    fn spec(&self) -> Spec {
        Spec {
            inputs: Inputs::Numbered,
            outputs: &[Self::FAILED],
            starts_from_bit: true,
            emits_its_bit: true,
            timers: self.limit.is_some(),
            ..Spec::new()
        }
    }

    fn cells(&self, wiring: Wiring) -> u32 {
        if self.ordered { 1 } else { 1 + wiring.inputs }
    }

    fn check(&self, wiring: Wiring) -> Result<(), String> {
        let inputs = wiring.inputs;
        require!(inputs > 0, "a combination needs inputs; link some nodes to it");
        require!(
            self.length(wiring) > 0,
            "the code is empty; leave it out to need each input once"
        );
        for &input in self.code.iter().flatten() {
            require!(input < inputs, "the code has input {input}; choose from 0 to {}", inputs - 1);
        }
        require!(self.limit != Some(Time::ZERO), "a combination's time limit must be above zero");
        Ok(())
    }

    fn reacts_at_once(&self, _: Input, on: bool) -> bool {
        on
    }

    fn fires_at_once(&self, output: Output, on: bool, _: Wiring) -> bool {
        let has_wrong_presses = self.ordered || self.code.is_some();
        on && (has_wrong_presses || output != Output::Named(Self::FAILED))
    }

    fn reading(&self, cells: &[u64]) -> Option<f32> {
        Some(cells[0] as f32)
    }
}

impl fmt::Debug for Combination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Combination")?;
        if let Some(code) = &self.code {
            write!(f, " of {}", code.len())?;
        }
        f.write_str(if self.ordered { " in order" } else { " in any order" })?;
        self.limit.map_or(Ok(()), |limit| write!(f, ", within {limit}"))
    }
}
