//! The player's time, and the queue of playbacks by when they next need attention.

use alloc::collections::BinaryHeap;
use core::cmp::Ordering;

use gameplay_base::{Key, Time};

/// A reading of a player's clock. The clock wraps, so no step, however huge, can use it up. Readings
/// that are in use together are never more than one timeline's length apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Moment(u64);

impl Moment {
    #[inline]
    pub(super) fn after(self, span: Time) -> Self {
        Self(self.0.wrapping_add(span.units()))
    }

    #[inline(always)]
    pub(super) fn since(self, earlier: Self) -> Time {
        Time::from_units(self.0.wrapping_sub(earlier.0))
    }
}

/// When a playback's next cue falls due. The greatest is the soonest, and then the oldest playback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Alarm {
    pub(super) due: Moment,
    pub(super) serial: u64,
    pub(super) playback: Key,
}

impl Ord for Alarm {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let lead = other.due.since(self.due).units().cast_signed();
        lead.cmp(&0).then(other.serial.cmp(&self.serial))
    }
}

impl PartialOrd for Alarm {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// One alarm for each playback, and some left behind by cancelled ones.
pub(super) type Alarms = BinaryHeap<Alarm>;
