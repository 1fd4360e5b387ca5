//! One region's way from unloaded to loaded and back.

use alloc::vec;
use alloc::vec::Vec;

use gameplay_base::{EventQueue, Time};

use super::StreamEvent;
use crate::triggers::TriggerShape;

/// A region to add to a [`Streamer`](super::Streamer). A bare shape is one with the default times.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct StreamRegion {
    pub(super) volumes: Vec<TriggerShape>,
    deadline: Time,
    linger: Time,
}

impl StreamRegion {
    /// A region that is wanted while a pawn is in `volume`, with a deadline of five seconds and no lingering.
    pub fn new(volume: TriggerShape) -> Self {
        Self { volumes: vec![volume], deadline: Time::from_secs(5), linger: Time::ZERO }
    }

    /// Is also wanted while a pawn is in this volume.
    pub fn or(mut self, volume: TriggerShape) -> Self {
        self.volumes.push(volume);
        self
    }

    /// How long it may be wanted without being loaded. With zero, every load is to be finished at once.
    pub fn deadline(self, deadline: impl Into<Time>) -> Self {
        Self { deadline: deadline.into(), ..self }
    }

    /// How long it stays loaded when no longer wanted, so that pacing along its edge does not reload it.
    pub fn linger(self, linger: impl Into<Time>) -> Self {
        Self { linger: linger.into(), ..self }
    }
}

impl From<TriggerShape> for StreamRegion {
    fn from(volume: TriggerShape) -> Self {
        Self::new(volume)
    }
}

/// How far the game has got with a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum StreamState {
    /// Not in memory.
    Unloaded,
    /// The game has been asked to load it.
    Loading,
    /// In memory.
    Loaded,
    /// The game has been asked to unload it.
    Unloading,
}

const RETRY_AFTER: Time = Time::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Region<R> {
    pub(super) key: R,
    /// The order of adding, which breaks ties.
    pub(super) rank: u64,
    pub(super) state: StreamState,
    /// How many pairs of a pawn and one of its volumes overlap.
    pub(super) visits: u32,
    pub(super) pinned: bool,
    pub(super) removed: bool,
    /// Whether it is in the list of regions that wait for a time.
    pub(super) timed: bool,
    deadline: Time,
    linger: Time,
    wanted: bool,
    /// When `wanted` last changed.
    since: Time,
    retry_at: Time,
    /// Whether the work under way has been escalated.
    urged: bool,
}

impl<R: Copy> Region<R> {
    pub(super) fn new(key: R, rank: u64, settings: &StreamRegion) -> Self {
        Self {
            key,
            rank,
            state: StreamState::Unloaded,
            visits: 0,
            pinned: false,
            removed: false,
            timed: false,
            deadline: settings.deadline,
            linger: settings.linger,
            wanted: false,
            since: Time::ZERO,
            retry_at: Time::ZERO,
            urged: false,
        }
    }

    /// Takes back a removal, and carries on from the work under way.
    pub(super) fn renew(&mut self, settings: &StreamRegion) {
        (self.removed, self.deadline, self.linger) = (false, settings.deadline, settings.linger);
    }

    pub(super) fn is_wanted(&self, keeps_all: bool) -> bool {
        !self.removed && (keeps_all || self.pinned || self.visits > 0)
    }

    pub(super) fn reconsider(&mut self, keeps_all: bool, now: Time) {
        if self.wanted != self.is_wanted(keeps_all) {
            (self.wanted, self.since) = (!self.wanted, now);
        }
    }

    pub(super) fn wait_to_retry(&mut self, now: Time) {
        self.retry_at = now + RETRY_AFTER;
    }

    /// The next thing to ask of the game if nothing changes, and when.
    pub(super) fn next_request(&self) -> Option<(Time, StreamEvent<R>)> {
        let (key, overdue) = (self.key, self.since + self.deadline);
        match (self.state, self.wanted) {
            (StreamState::Unloaded, true) => Some((self.retry_at, StreamEvent::Load(key))),
            (StreamState::Loading, true) if !self.urged => {
                Some((overdue, StreamEvent::FinishLoad(key)))
            }
            (StreamState::Unloading, true) if !self.urged => {
                Some((overdue, StreamEvent::FinishUnload(key)))
            }
            (StreamState::Loaded, false) => {
                let linger = if self.removed { Time::ZERO } else { self.linger };
                Some((self.since + linger, StreamEvent::Unload(key)))
            }
            _ => None,
        }
    }

    pub(super) fn request_due(&mut self, now: Time, events: &mut EventQueue<StreamEvent<R>>) {
        while let Some((_, event)) = self.next_request().filter(|&(at, _)| at <= now) {
            (self.state, self.urged) = match event {
                StreamEvent::Load(_) => (StreamState::Loading, false),
                StreamEvent::Unload(_) => (StreamState::Unloading, false),
                StreamEvent::FinishLoad(_) | StreamEvent::FinishUnload(_) => (self.state, true),
            };
            events.push(event);
        }
    }
}
