//! One tween, and the three steps from a time to its value: progress, easing and blending.

use gameplay_base::Time;

use crate::Ease;
use crate::property::PropertyId;
use crate::value::{Encoded, MAX_WIDTH, Tweenable, decode};

/// The longest timeline. It keeps every elapsed time under the 2^52 units that [`progress`] needs.
pub(crate) const LONGEST: Time = Time::from_secs(70 * 24 * 60 * 60);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Tween {
    pub(crate) property: PropertyId,
    pub(crate) start: Time,
    pub(crate) duration: Time,
    pub(crate) ease: Ease,
    pub(crate) from: Encoded,
    pub(crate) to: Encoded,
}

impl Tween {
    #[inline]
    pub(crate) fn end(&self) -> Time {
        self.start + self.duration
    }

    /// The progress made in one unit of time.
    #[inline]
    pub(crate) fn rate(&self) -> f32 {
        1.0 / self.duration.units().max(1) as f32
    }

    /// The value at `elapsed` since the tween started.
    pub(crate) fn sample<V: Tweenable>(&self, elapsed: Time) -> V {
        if elapsed >= self.duration {
            return decode(&self.to);
        }
        let weight = self.ease.apply(progress(elapsed.units(), self.rate()));
        let mut value = [0; MAX_WIDTH];
        self.property.kind.blend(&[weight], &self.from, &self.to, &mut value);
        decode(&value)
    }
}

/// The share of a tween that has gone by.
#[inline(always)]
pub(crate) fn progress(elapsed: u64, rate: f32) -> f32 {
    // Few processors convert vectors of 64-bit integers, so the integer is laid into a mantissa.
    const UNIT_MANTISSA: f64 = (1u64 << 52) as f64;
    (f64::from_bits(elapsed | UNIT_MANTISSA.to_bits()) - UNIT_MANTISSA) as f32 * rate
}
