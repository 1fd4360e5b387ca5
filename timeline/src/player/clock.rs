//! The player's time, speeds, and the queue of playbacks by when they next need attention.

use alloc::collections::BinaryHeap;
use core::cmp::Ordering;

use gameplay_base::Key;

use crate::BadSpeed;

/// A reading of a player's clock, in units of time. The clock wraps, so no step, however huge, can use it up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Moment(u64);

impl Moment {
    #[inline]
    pub(super) fn after(self, span: u64) -> Self {
        Self(self.0.wrapping_add(span))
    }

    #[inline(always)]
    pub(super) fn since(self, earlier: Self) -> u64 {
        self.0.wrapping_sub(earlier.0)
    }
}

/// A factor in fixed point, so that a position does not depend on how time was sliced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Speed(u64);

impl Speed {
    const FRACTION_BITS: u32 = 32;
    pub(super) const ZERO: Self = Self(0);
    pub(super) const ONE: Self = Self(1 << Self::FRACTION_BITS);

    /// Rounds up, so that a playback is never a frame late.
    pub(super) fn new(factor: f64) -> Result<Self, BadSpeed> {
        let fixed = Self(libm::ceil(factor * Self::ONE.0 as f64) as u64);
        if (0.0..=1000.0).contains(&factor) { Ok(fixed) } else { Err(BadSpeed(factor)) }
    }

    pub(super) fn times(self, other: Self) -> Self {
        let product = (u128::from(self.0) * u128::from(other.0)).div_ceil(Self::ONE.0.into());
        Self(product.try_into().unwrap_or(u64::MAX))
    }

    #[inline]
    pub(super) fn as_f32(self) -> f32 {
        self.0 as f32 / Self::ONE.0 as f32
    }

    #[inline]
    pub(super) fn distance_in(self, time: u64) -> u64 {
        ((u128::from(time) * u128::from(self.0)) >> Self::FRACTION_BITS)
            .try_into()
            .unwrap_or(u64::MAX)
    }

    /// The least time that covers `distance`. The speed must not be zero.
    #[inline]
    pub(super) fn time_for(self, distance: u64) -> u64 {
        if self == Self::ONE {
            return distance;
        }
        let time = (u128::from(distance) << Self::FRACTION_BITS).div_ceil(self.0.into());
        time.try_into().unwrap_or(u64::MAX)
    }
}

/// When a playback next needs attention. The greatest is the soonest, and then the oldest playback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Alarm {
    pub(super) due: Moment,
    pub(super) serial: u64,
    pub(super) playback: Key,
}

impl Alarm {
    /// The furthest ahead that one is set, which keeps them in order though the clock wraps.
    pub(super) const LONGEST_WAIT: u64 = 1 << 62;
}

impl Ord for Alarm {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.due.since(self.due).cast_signed().cmp(&0).then(other.serial.cmp(&self.serial))
    }
}

impl PartialOrd for Alarm {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// One alarm for each playback that is under way, and some that no longer match any.
pub(super) type Alarms = BinaryHeap<Alarm>;
