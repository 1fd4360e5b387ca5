//! The player. Playbacks sleep in a queue until their next cue. Cues move tweens into and out of
//! tracks, and each frame evaluates the tracks' columns.

mod changes;
mod clock;
mod column;
mod cursor;
mod event;
#[cfg(feature = "serde")]
mod snapshot;
mod track;

use alloc::collections::binary_heap::PeekMut;
use alloc::format;
use alloc::vec::Vec;
use core::hash::Hash;

use gameplay_base::{EventLoop, EventQueue, Slots, Time, reusing_clone};

use self::changes::Changes;
use self::clock::{Alarms, Moment};
use self::cursor::Cursor;
pub use self::event::{Event, EventKind, Playback};
use self::track::{Stop, Track};
use crate::value::{Kind, decode};
use crate::{Property, Timeline, Tweenable, Value};

/// Plays any number of timelines on targets of type `T`, such as entities or indices.
///
/// Each frame, [`advance`](Self::advance) it, write out [`changes_of`](Self::changes_of) each property,
/// and drain [`next_event`](Self::next_event).
#[derive(Debug)]
pub struct Player<T, E = ()> {
    now: Moment,
    next_serial: u64,
    cursors: Slots<Cursor<T>>,
    /// By slot. They are apart from the cursors so that a snapshot can hold each distinct one once.
    timelines: Vec<Option<Timeline<E>>>,
    tracks: Vec<Track<T>>,
    events: EventQueue<Event<T, E>>,
    /// An index over the cursors.
    alarms: Alarms,
}

reusing_clone!(Player<T, E> { now, next_serial, cursors, timelines, tracks, events, alarms });

impl<T: PartialEq, E: PartialEq> PartialEq for Player<T, E> {
    fn eq(&self, other: &Self) -> bool {
        let Self { now, next_serial, cursors, timelines, tracks, events, alarms: _ } = self;
        (now, next_serial, cursors) == (&other.now, &other.next_serial, &other.cursors)
            && (timelines, tracks, events) == (&other.timelines, &other.tracks, &other.events)
    }
}

impl<T, E> Default for Player<T, E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T, E> Player<T, E> {
    /// A player with nothing playing.
    pub fn new() -> Self {
        let (now, next_serial, cursors, timelines, tracks, events, alarms) = Default::default();
        Self { now, next_serial, cursors, timelines, tracks, events, alarms }
    }

    /// How many playbacks there are.
    pub fn len(&self) -> usize {
        self.cursors.len()
    }

    /// Whether there are no playbacks.
    pub fn is_empty(&self) -> bool {
        self.cursors.is_empty()
    }

    /// Whether `playback` has neither completed nor been cancelled.
    pub fn contains(&self, playback: Playback) -> bool {
        self.cursors.get(playback.0).is_some()
    }

    /// How far into its timeline `playback` is, or `None` once it has ended.
    pub fn position(&self, playback: Playback) -> Option<Time> {
        Some(self.now.since(self.cursors.get(playback.0)?.started))
    }

    /// The oldest waiting event. Events come in order of time. At one instant older playbacks come
    /// first, and a playback's calls come in the order written, before its completion.
    ///
    /// The player may be used freely between events. It is an error for that to cause events without end.
    pub fn next_event(&mut self) -> Result<Option<Event<T, E>>, EventLoop> {
        self.events.pop(|event| format!("{:?}", event.playback))
    }
}

impl<T: Copy + Eq + Hash, E: Clone> Player<T, E> {
    /// Starts `timeline` on `target`, from now. Its first values and events come from the next
    /// [`advance`](Self::advance), even one of no time.
    pub fn play(&mut self, timeline: &Timeline<E>, target: T) -> Playback {
        let next_stop = timeline.first_stop_from(Time::ZERO);
        let cursor = Cursor { target, serial: self.next_serial, started: self.now, next_stop };
        self.next_serial += 1;
        let key = self.cursors.insert(cursor.clone());
        self.alarms.push(cursor.alarm(key));
        let slot = key.index() as usize;
        self.timelines.resize(self.timelines.len().max(slot + 1), None);
        self.timelines[slot] = Some(timeline.clone());
        Playback(key)
    }

    /// Stops a playback and leaves its properties where they are. Events that it has already queued
    /// are still delivered. Returns `false` if it had ended.
    pub fn cancel(&mut self, Playback(key): Playback) -> bool {
        let Some(cursor) = self.cursors.remove(key) else { return false };
        self.timelines[key.index() as usize] = None;
        for track in &mut self.tracks {
            track.stop(cursor.target, key, Stop::InPlace);
        }
        // A heap has no cheap removal, so dead alarms are swept once they outnumber the live ones.
        if self.alarms.len() > 2 * self.cursors.len() {
            self.alarms.retain(|alarm| self.cursors.get(alarm.playback).is_some());
        }
        true
    }

    /// Moves every playback on by `step`, works out their values and queues their events.
    pub fn advance(&mut self, step: impl Into<Time>) {
        let step = step.into();
        let mut left = step;
        while let Some(mut alarm) = self.alarms.peek_mut() {
            let (key, wait) = (alarm.playback, alarm.due.since(self.now));
            if wait > left {
                break;
            }
            (self.now, left) = (alarm.due, left - wait);
            let slot = &mut self.timelines[key.index() as usize];
            let (Some(cursor), Some(timeline)) = (self.cursors.get_mut(key), &*slot) else {
                PeekMut::pop(alarm);
                continue;
            };
            if cursor.run_cues(self.now, key, timeline, &mut self.tracks, &mut self.events) {
                *alarm = cursor.alarm(key);
            } else {
                PeekMut::pop(alarm);
                self.cursors.remove(key);
                *slot = None;
            }
        }
        self.now = self.now.after(left);
        for track in &mut self.tracks {
            track.evaluate(self.now, step > Time::ZERO);
        }
    }

    /// Takes the changes to one property: each target that tweens have written since its value was last
    /// taken, once, with its latest value. A running tween may repeat a value, and nothing else does. The
    /// order is arbitrary but reproducible.
    ///
    /// Run the iterator to its end, or changes are lost.
    #[must_use = "the changes are handed out only once"]
    #[inline]
    pub fn changes_of<V: Tweenable>(
        &mut self,
        property: Property<V>,
    ) -> impl Iterator<Item = (T, V)> {
        let property = property.id();
        let track = self.tracks.iter_mut().find(|track| track.property == property);
        Changes::new(track.map(|track| track.take_unread().1), Kind::of::<V>().width())
            .map(|(target, words)| (target, decode(words)))
    }

    /// Takes the changes to every property, as target, property name and value. In all else it is like
    /// [`changes_of`](Self::changes_of), which is the faster when the property is known.
    #[must_use = "the changes are handed out only once"]
    pub fn changes(&mut self) -> impl Iterator<Item = (T, &str, Value<'_>)> {
        self.tracks.iter_mut().flat_map(|track| {
            let (property, unread) = track.take_unread();
            let (name, kind) = (&*property.name, property.kind);
            Changes::new(Some(unread), kind.width())
                .map(move |(target, words)| (target, name, Value { kind, words }))
        })
    }
}
