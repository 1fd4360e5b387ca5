use gameplay_base::Key;

/// Names one playing of a timeline, and nothing once that has completed or been cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Playback(pub(super) Key);

/// Something that happened in a playback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Event<T, E = ()> {
    /// The playback, which may have ended since.
    pub playback: Playback,
    /// What it was played on.
    pub target: T,
    /// What happened.
    pub kind: EventKind<E>,
}

/// What an [`Event`] tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum EventKind<E = ()> {
    /// The playback crossed a [`call`](crate::call).
    Call(E),
    /// The playback entered a [`span`](crate::span), from either side.
    Begin(E),
    /// The playback left a span that it had entered.
    End(E),
    /// The playback reached a [`hold`](crate::hold), and waits to be resumed.
    Held,
    /// The playback reached its end, or its start if it was going backwards.
    Completed,
    /// The playback was stopped before that.
    Cancelled,
}

/// Two playbacks wrote one property of one target at once. From [`Player::clashes`](crate::Player::clashes).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash<'a, T> {
    /// What both were played on.
    pub target: T,
    /// The property's name.
    pub property: &'a str,
    /// The playback that has the property.
    pub winner: Playback,
    /// The playback whose tween is silent to its end.
    pub loser: Playback,
}

/// A [`Clash`], with its property as the number of a track.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct ClashRecord<T> {
    pub(super) target: T,
    pub(super) track: u32,
    pub(super) winner: Playback,
    pub(super) loser: Playback,
}
