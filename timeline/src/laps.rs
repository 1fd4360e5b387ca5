//! The timing of a block that is repeated or retraced. Positions are units of time, and may be negative.

/// Where an endless timeline stops, after some 207 years.
pub(crate) const HORIZON: i64 = 1 << 62;

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Laps {
    pub(crate) offset: i64,
    pub(crate) period: i64,
    /// At least 1. Endless laps go on past the horizon.
    pub(crate) count: i64,
    pub(crate) endless: bool,
}

impl Laps {
    #[inline]
    pub(crate) fn length(&self) -> i64 {
        self.period.saturating_mul(self.count)
    }

    #[inline]
    pub(crate) fn end(&self) -> i64 {
        self.offset.saturating_add(self.length())
    }

    /// How many are over at `position`.
    pub(crate) fn done_at(&self, position: i64) -> i64 {
        if position < self.offset {
            return 0;
        }
        (position - self.offset).checked_div(self.period).unwrap_or(self.count).min(self.count)
    }
}
