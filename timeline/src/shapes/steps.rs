use super::error::{ShapeError, require};

/// At which ends [`Steps`] jump, as CSS's `jump-end` and the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Jump {
    /// The first step is at 0, and the last is below 1.
    #[default]
    End,
    /// The first step is above 0, and the last is at 1.
    Start,
    /// The first step is at 0, and the last is at 1.
    None,
    /// The first step is above 0, and the last is below 1.
    Both,
}

/// The easing that CSS calls `steps(count, jump)`. In RON: `(count: 4)` or `(count: 4, jump: Start)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Steps {
    count: u32,
    jump: Jump,
}

impl Steps {
    /// `count` level steps of equal length: at least one, or two with [`Jump::None`].
    pub fn new(count: u32, jump: Jump) -> Result<Self, ShapeError> {
        let enough = count > u32::from(jump == Jump::None);
        require("the count of steps", count as f32, enough, "at least 1, or 2 with no jump")?;
        Ok(Self { count, jump })
    }

    /// The weight at progress `t`. Exactly 0 for 0, less or NaN, and exactly 1 for 1 or more, so a
    /// jump at the start comes just after 0. Step `k` starts at the `f32` nearest to `k / count`.
    pub fn apply(&self, t: f32) -> f32 {
        if t >= 1.0 {
            1.0
        } else if t > 0.0 {
            let count = f64::from(self.count);
            let next = f64::from((f64::from(t) * count) as u32) + 1.0;
            let step = if (next / count) as f32 <= t { next } else { next - 1.0 };
            let (first, jumps) = match self.jump {
                Jump::End => (0.0, count),
                Jump::Start => (1.0, count),
                Jump::None => (0.0, count - 1.0),
                Jump::Both => (1.0, count + 1.0),
            };
            ((first + step) / jumps) as f32
        } else {
            0.0
        }
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Steps {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "Steps", deny_unknown_fields)]
        struct Unchecked {
            count: u32,
            #[serde(default)]
            jump: Jump,
        }
        let Unchecked { count, jump } = Unchecked::deserialize(deserializer)?;
        Self::new(count, jump).map_err(serde::de::Error::custom)
    }
}
