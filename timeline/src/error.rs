use alloc::string::String;

use gameplay_base::Time;

/// Why blocks do not make a timeline.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// An end of a tween, or the distance between its ends, is infinite or NaN.
    #[error(
        "the tween of `{property}` that starts at {start} has an end or a distance that is \
         infinite or NaN; give it finite values"
    )]
    NotFinite {
        /// The property's name.
        property: String,
        /// When the tween starts.
        start: Time,
    },
    /// One name is used for properties of different shapes.
    #[error("`{property}` is tweened as two different types; give each property its own name")]
    MixedTypes {
        /// The property's name.
        property: String,
    },
    /// The timeline lasts more than 70 days.
    #[error("the timeline lasts {duration}, over the limit of 70 days; durations are in seconds")]
    TooLong {
        /// How long it lasts.
        duration: Time,
    },
}
