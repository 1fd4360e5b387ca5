//! How far one playback has got through its timeline.

use alloc::vec::Vec;
use core::hash::Hash;

use gameplay_base::{EventQueue, Key, Time};

use super::clock::{Alarm, Moment};
use super::column::Writer;
use super::track::{Stop, Track, track_for};
use super::{Event, EventKind, Playback};
use crate::Timeline;
use crate::cue::Cue;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Cursor<T> {
    pub(super) target: T,
    /// Greater for a newer playback.
    pub(super) serial: u64,
    pub(super) started: Moment,
    /// The position on the timeline at which the playback next needs attention.
    pub(super) next_stop: Time,
}

impl<T: Copy + Eq + Hash> Cursor<T> {
    pub(super) fn alarm(&self, playback: Key) -> Alarm {
        Alarm { due: self.started.after(self.next_stop), serial: self.serial, playback }
    }

    pub(super) fn writer(&self, playback: Key, tween_ends: Moment) -> Writer {
        Writer { playback, serial: self.serial, tween_ends }
    }

    /// Carries out the cues of the next stop, which is due `now`. Returns whether the playback goes on.
    pub(super) fn run_cues<E: Clone>(
        &mut self,
        now: Moment,
        playback: Key,
        timeline: &Timeline<E>,
        tracks: &mut Vec<Track<T>>,
        events: &mut EventQueue<Event<T, E>>,
    ) -> bool {
        let target = self.target;
        let mut emit = |kind| events.push(Event { playback: Playback(playback), target, kind });
        let next_stop = timeline.visit_cues(self.next_stop, |cue| match cue {
            Cue::Begin(tween) => {
                let writer = self.writer(playback, now.after(tween.duration));
                track_for(tracks, &tween.property).begin(target, writer, now, tween);
            }
            Cue::End(property) => {
                track_for(tracks, property).stop(target, playback, Stop::IfEnding(now));
            }
            Cue::Call(event) => emit(EventKind::Call(event.clone())),
        });
        match next_stop {
            Some(position) => self.next_stop = position,
            None => emit(EventKind::Completed),
        }
        next_stop.is_some()
    }
}
