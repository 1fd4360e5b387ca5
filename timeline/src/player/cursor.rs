//! How far one playback has got through its timeline's cues.

use alloc::vec::Vec;
use core::hash::Hash;

use gameplay_base::{EventQueue, Key};

use super::clock::{Alarm, Moment};
use super::column::Writer;
use super::track::{Track, track_for};
use super::{Event, EventKind, Playback};
use crate::Timeline;
use crate::timeline::Action;
use crate::tween::Tween;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Cursor<T> {
    pub(super) target: T,
    /// Greater for a newer playback.
    pub(super) serial: u64,
    pub(super) started: Moment,
    pub(super) next_cue: u32,
}

impl<T: Copy + Eq + Hash> Cursor<T> {
    /// The alarm for the next cue, or `None` after the last.
    pub(super) fn alarm<E>(&self, playback: Key, timeline: &Timeline<E>) -> Option<Alarm> {
        let cue = timeline.cues().get(self.next_cue as usize)?;
        Some(Alarm { due: self.started.after(cue.at), serial: self.serial, playback })
    }

    pub(super) fn writer(&self, playback: Key, tween: &Tween) -> Writer {
        Writer { playback, serial: self.serial, tween_ends: self.started.after(tween.end()) }
    }

    /// Carries out the cues that are due `now`.
    pub(super) fn run_cues<E: Clone>(
        &mut self,
        now: Moment,
        playback: Key,
        timeline: &Timeline<E>,
        tracks: &mut Vec<Track<T>>,
        events: &mut EventQueue<Event<T, E>>,
    ) {
        let (target, contents, elapsed) =
            (self.target, timeline.contents(), now.since(self.started));
        let mut emit = |kind| events.push(Event { playback: Playback(playback), target, kind });
        let ahead = &timeline.cues()[self.next_cue as usize..];
        for cue in ahead.iter().take_while(|cue| cue.at <= elapsed) {
            self.next_cue += 1;
            match cue.action {
                Action::Begin(index) => {
                    let tween = &contents.tweens[index];
                    let writer = self.writer(playback, tween);
                    track_for(tracks, &tween.property).begin(target, writer, now, tween);
                }
                Action::End(index) => {
                    let tween = &contents.tweens[index];
                    track_for(tracks, &tween.property).stop(target, playback, Some(&tween.to));
                }
                Action::Call(index) => emit(EventKind::Call(contents.calls[index].1.clone())),
                Action::Complete => emit(EventKind::Completed),
            }
        }
    }
}
