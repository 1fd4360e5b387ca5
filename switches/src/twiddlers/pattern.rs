use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::{followed, require};
use crate::{Context, Input, Spec, Twiddler, Wiring};

const LONGEST_LABEL: usize = 32;

/// Is on while its inputs match a pattern, and emits each real change.
///
/// Its reading is how many inputs match, not counting those that do not matter.
#[derive(Clone, PartialEq, Eq, Hash)]
#[must_use]
pub struct Pattern {
    /// One for each input.
    marks: Vec<char>,
    /// How many of them matter.
    needed: u64,
}

impl Pattern {
    /// The state that each input must be in.
    pub fn new(bits: impl IntoIterator<Item = bool>) -> Self {
        Self::of(bits.into_iter().map(|on| if on { '1' } else { '0' }).collect())
    }

    /// A mark for each input: `1` for on, `0` for off and `-` for either. White space is skipped, so a grid can be
    /// written in rows. Any other character is a fault when the network is built.
    pub fn parse(marks: &str) -> Self {
        Self::of(marks.chars().filter(|mark| !mark.is_whitespace()).collect())
    }

    fn of(marks: Vec<char>) -> Self {
        Self { needed: marks.iter().filter(|&&mark| mark != '-').count() as u64, marks }
    }
}

impl Twiddler for Pattern {
    fn receive(&self, input: Input, on: bool, context: &mut Context<'_>) {
        let wanted = |input: usize| (self.marks[input] != '-').then(|| self.marks[input] == '1');
        let matches = followed::tally(input, on, context, wanted) == self.needed;
        if context.set_on(matches) {
            context.emit(matches);
        }
    }

    fn start(&self, context: &mut Context<'_>) {
        let matching = self.marks.iter().filter(|&&mark| mark == '0').count() as u64;
        context.cells()[0] = matching;
        context.set_on(matching == self.needed);
    }

    fn spec(&self) -> Spec {
        followed::SPEC
    }

    fn cells(&self, wiring: Wiring) -> u32 {
        followed::cells(wiring)
    }

    fn check(&self, Wiring { inputs, .. }: Wiring) -> Result<(), String> {
        for (input, mark) in self.marks.iter().enumerate() {
            require!(
                matches!(mark, '1' | '0' | '-'),
                "the pattern has {mark:?} for input {input}; write 1 for on, 0 for off or - for either"
            );
        }
        let marks = self.marks.len();
        require!(
            marks == inputs as usize,
            "a pattern needs one mark for each input, but has {marks} for {inputs}"
        );
        require!(self.needed > 0, "a pattern needs at least one 1 or 0");
        Ok(())
    }

    fn reading(&self, cells: &[u64]) -> Option<f32> {
        Some(cells[0] as f32)
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Pattern ")?;
        self.marks.iter().take(LONGEST_LABEL).try_for_each(|mark| write!(f, "{mark}"))?;
        f.write_str(if self.marks.len() > LONGEST_LABEL { "..." } else { "" })
    }
}
