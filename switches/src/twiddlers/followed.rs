//! The memory of gates and patterns: a tally of the inputs that are as wanted, and then a bit for each input.

use crate::{Context, Input, Inputs, Spec, Wiring};

pub(super) const SPEC: Spec =
    Spec { inputs: Inputs::Followed, emits_its_bit: true, timers: false, ..Spec::new() };

pub(super) fn cells(wiring: Wiring) -> u32 {
    1 + wiring.inputs.div_ceil(u64::BITS)
}

/// Notes a pulse, and answers the new tally. `wanted` gives the state in which an input counts, if any.
pub(super) fn tally(
    input: Input,
    on: bool,
    context: &mut Context<'_>,
    wanted: impl FnOnce(usize) -> Option<bool>,
) -> u64 {
    let cells = context.cells();
    if let Input::Numbered(input) = input {
        let (word, mask) = (1 + (input / u64::BITS) as usize, 1 << (input % u64::BITS));
        if (cells[word] & mask != 0) != on {
            cells[word] ^= mask;
            let change =
                wanted(input as usize).map_or(0, |wanted| if wanted == on { 1 } else { -1 });
            cells[0] = cells[0].saturating_add_signed(change);
        }
    }
    cells[0]
}
