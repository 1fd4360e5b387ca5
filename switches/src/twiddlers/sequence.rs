use crate::board::Context;

/// What a sequence does after its last target. A sequence passes each pulse, on or off, to its next target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Sequence {
    /// Ignores further pulses: a, b, c.
    #[default]
    Stop,
    /// Starts over: a, b, c, a, b, c.
    Loop,
    /// Turns back at each end: a, b, c, b, a, b.
    PingPong,
}

impl Sequence {
    pub(super) fn receive(self, on: bool, context: &mut Context<'_>) {
        let targets = u64::from(context.outputs());
        let period = match self {
            Self::PingPong if targets > 1 => 2 * targets - 2,
            _ => targets,
        };
        let cursor = context.cell(0);
        let turn = *cursor;
        if turn >= period {
            return;
        }
        *cursor = if self == Self::Stop { turn + 1 } else { (turn + 1) % period };
        let target = if turn < targets { turn } else { period - turn };
        context.emit(target as u32, on);
    }
}
