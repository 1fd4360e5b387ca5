use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, Mul, Sub, SubAssign};
use core::time::Duration;

/// A span of game time, as a whole number of units of 1/705,600,000 s.
///
/// Milliseconds, and frames at 30, 60, 120 and 144 Hz, are exact, so time never drifts. Calls that take
/// `impl Into<Time>` also accept a [`Duration`] or seconds, rounded to the nearest unit; negative and NaN
/// seconds count as zero. Arithmetic saturates at zero and at [`Time::MAX`], about 828 years.
///
/// Text formats hold decimal seconds, and binary formats hold units. Both are exact.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(u64);

impl Time {
    /// How many units make one second.
    pub const UNITS_PER_SECOND: u64 = 705_600_000;
    /// No time.
    pub const ZERO: Self = Self(0);
    /// The longest span.
    pub const MAX: Self = Self(u64::MAX);

    /// A span of so many units.
    pub const fn from_units(units: u64) -> Self {
        Self(units)
    }

    /// A span of whole seconds.
    pub const fn from_secs(seconds: u64) -> Self {
        Self(seconds.saturating_mul(Self::UNITS_PER_SECOND))
    }

    /// A span of whole milliseconds.
    pub const fn from_millis(millis: u64) -> Self {
        Self(millis.saturating_mul(Self::UNITS_PER_SECOND / 1000))
    }

    /// The length of one frame at `rate` frames a second. A rate of zero gives [`Time::MAX`].
    pub const fn from_hz(rate: u32) -> Self {
        match (Self::UNITS_PER_SECOND + rate as u64 / 2).checked_div(rate as u64) {
            Some(units) => Self(units),
            None => Self::MAX,
        }
    }

    /// The span in units.
    pub const fn units(self) -> u64 {
        self.0
    }

    /// The span in seconds.
    pub const fn as_secs_f64(self) -> f64 {
        self.0 as f64 / Self::UNITS_PER_SECOND as f64
    }

    /// The span in seconds.
    pub const fn as_secs_f32(self) -> f32 {
        self.as_secs_f64() as f32
    }
}

impl From<f64> for Time {
    #[inline]
    fn from(seconds: f64) -> Self {
        // The cast saturates, and turns NaN into zero.
        Self((seconds * Self::UNITS_PER_SECOND as f64 + 0.5) as u64)
    }
}

impl From<f32> for Time {
    #[inline]
    fn from(seconds: f32) -> Self {
        f64::from(seconds).into()
    }
}

const NANOS_PER_SECOND: u64 = 1_000_000_000;

impl From<Duration> for Time {
    #[inline]
    fn from(duration: Duration) -> Self {
        let scaled = u64::from(duration.subsec_nanos()) * Self::UNITS_PER_SECOND;
        Self::from_secs(duration.as_secs())
            + Self((scaled + NANOS_PER_SECOND / 2) / NANOS_PER_SECOND)
    }
}

impl From<Time> for Duration {
    fn from(time: Time) -> Self {
        let scaled = time.0 % Time::UNITS_PER_SECOND * NANOS_PER_SECOND;
        let nanos = (scaled + Time::UNITS_PER_SECOND / 2) / Time::UNITS_PER_SECOND;
        Self::new(time.0 / Time::UNITS_PER_SECOND, nanos as u32)
    }
}

impl Add for Time {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for Time {
    type Output = Self;
    #[inline]
    fn mul(self, times: u64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl AddAssign for Time {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Time {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Time {
    fn sum<I: Iterator<Item = Self>>(spans: I) -> Self {
        spans.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.as_secs_f64(), f)?;
        f.write_str(" s")
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "serde")]
mod serde_impls {
    use super::{Duration, Time, fmt};
    use serde::de::{Error, Unexpected, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    /// Past this, some 18 days, a float no longer tells units apart, so seconds are written as a string.
    const LONGEST_AS_FLOAT: Time = Time(1 << 50);

    impl Serialize for Time {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            if !serializer.is_human_readable() {
                serializer.serialize_u64(self.0)
            } else if *self <= LONGEST_AS_FLOAT {
                serializer.serialize_f64(self.as_secs_f64())
            } else {
                let span = Duration::from(*self);
                serializer.collect_str(&format_args!(
                    "{}.{:09}",
                    span.as_secs(),
                    span.subsec_nanos()
                ))
            }
        }
    }

    impl<'de> Deserialize<'de> for Time {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            if deserializer.is_human_readable() {
                deserializer.deserialize_any(Seconds)
            } else {
                u64::deserialize(deserializer).map(Time)
            }
        }
    }

    struct Seconds;

    impl Visitor<'_> for Seconds {
        type Value = Time;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a number of seconds, zero or more")
        }

        fn visit_f64<E: Error>(self, seconds: f64) -> Result<Time, E> {
            if (0.0..=Time::MAX.as_secs_f64()).contains(&seconds) {
                Ok(seconds.into())
            } else {
                Err(E::invalid_value(Unexpected::Float(seconds), &self))
            }
        }

        fn visit_u64<E: Error>(self, seconds: u64) -> Result<Time, E> {
            let units = seconds.checked_mul(Time::UNITS_PER_SECOND);
            units.map(Time).ok_or_else(|| E::invalid_value(Unexpected::Unsigned(seconds), &self))
        }

        fn visit_i64<E: Error>(self, seconds: i64) -> Result<Time, E> {
            match u64::try_from(seconds) {
                Ok(seconds) => self.visit_u64(seconds),
                Err(_) => Err(E::invalid_value(Unexpected::Signed(seconds), &self)),
            }
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<Time, E> {
            let parts = text.split_once('.').filter(|(_, nanos)| nanos.len() == 9);
            parts
                .and_then(|(whole, nanos)| {
                    Some(Duration::new(whole.parse().ok()?, nanos.parse().ok()?))
                })
                .map(Time::from)
                .ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
        }
    }
}
