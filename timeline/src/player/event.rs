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
    /// The playback reached a [`call`](crate::call).
    Call(E),
    /// The playback reached its end. A cancelled one never does.
    Completed,
}
