//! When one agent thinks.

use gameplay_base::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Rhythm {
    interval: Time,
    next: Time,
    hurried: bool,
    /// Where in each interval the agent thinks, as a share of 2^32.
    stagger: u32,
}

impl Rhythm {
    pub(crate) fn new(seed: u64) -> Self {
        // Multiples of the golden ratio spread a run of seeds more evenly than chance would.
        let stagger = ((seed >> 32) as u32).wrapping_add(seed as u32).wrapping_mul(0x9E37_79B9);
        Self { interval: Time::ZERO, next: Time::ZERO, hurried: false, stagger }
    }

    pub(crate) fn set_interval(&mut self, interval: Time, now: Time) {
        if interval != self.interval {
            self.interval = interval;
            self.next = self.beat_after(now);
        }
    }

    pub(crate) fn hurry(&mut self) {
        self.hurried = true;
    }

    /// Says whether a beat has come, and if so waits for the next.
    #[inline]
    pub(crate) fn is_due(&mut self, now: Time) -> bool {
        let due = now >= self.next;
        if due && self.interval != Time::ZERO {
            self.next = self.beat_after(now);
        }
        core::mem::take(&mut self.hurried) | due
    }

    #[cfg(feature = "serde")]
    pub(crate) fn check(&self, now: Time) -> Result<(), &'static str> {
        let late = self.next > now + self.interval;
        if late { Err("the next thought is more than an interval away") } else { Ok(()) }
    }

    fn beat_after(&self, now: Time) -> Time {
        let interval = self.interval.units();
        let Some(into) = now.units().checked_rem(interval) else { return Time::ZERO };
        let beat = ((u128::from(interval) * u128::from(self.stagger)) >> 32) as u64;
        now + Time::from_units(if beat > into { beat - into } else { interval - (into - beat) })
    }
}
