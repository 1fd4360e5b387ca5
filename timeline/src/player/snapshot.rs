//! A player's serde form. It holds each distinct timeline once, and of a running tween only whose it
//! is: the rest is worked out again, so it cannot disagree with the timeline.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::hash::Hash;

use gameplay_base::{EventQueue, Fingerprint, Key, Slots, Time};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::clock::Moment;
use super::column::{Column, Values};
use super::cursor::Cursor;
use super::track::{Place, Track};
use super::{Event, Player};
use crate::property::PropertyId;
use crate::{Ease, Timeline};

/// The parameters let one layout be written from borrowed parts and read into owned ones.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Player")]
struct Snapshot<E, Cursors, Settled, Events> {
    now: Moment,
    next_serial: u64,
    cursors: Cursors,
    timelines: Vec<Timeline<E>>,
    timeline_of_slot: Vec<Option<u32>>,
    tracks: Vec<SavedTrack<Settled>>,
    events: Events,
}

type OwnedSnapshot<T, E> = Snapshot<E, Slots<Cursor<T>>, Values<T>, EventQueue<Event<T, E>>>;

#[derive(Serialize, Deserialize)]
struct SavedTrack<Settled> {
    property: PropertyId,
    columns: Vec<SavedColumn>,
    settled: Settled,
}

#[derive(Serialize, Deserialize)]
struct SavedColumn {
    ease: Ease,
    unread: bool,
    playbacks: Vec<Key>,
}

impl<T: Serialize, E: Serialize + PartialEq> Serialize for Player<T, E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (timelines, timeline_of_slot) = distinct(&self.timelines);
        Snapshot {
            now: self.now,
            next_serial: self.next_serial,
            cursors: &self.cursors,
            timelines,
            timeline_of_slot,
            tracks: self.tracks.iter().map(save_track).collect(),
            events: &self.events,
        }
        .serialize(serializer)
    }
}

/// Timelines that differ only in their events can be told apart only one by one. Looking no further back
/// than this keeps thousands of timers, each with an event of its own, quick to write.
const MOST_COMPARED: usize = 64;

/// Goes by equality, not by address, so that equal players give equal bytes.
fn distinct<E: PartialEq>(slots: &[Option<Timeline<E>>]) -> (Vec<Timeline<E>>, Vec<Option<u32>>) {
    let mut found: Vec<Timeline<E>> = Vec::new();
    let mut by_outline = BTreeMap::<Fingerprint, Vec<u32>>::new();
    let mut number = |timeline: &Timeline<E>| {
        let alike = by_outline.entry(timeline.outline()).or_default();
        let mut recent = alike.iter().copied().rev().take(MOST_COMPARED);
        recent.find(|&index| found[index as usize] == *timeline).unwrap_or_else(|| {
            let index = found.len() as u32;
            alike.push(index);
            found.push(timeline.clone());
            index
        })
    };
    let numbers = slots.iter().map(|slot| slot.as_ref().map(&mut number)).collect();
    (found, numbers)
}

fn save_track<T>(track: &Track<T>) -> SavedTrack<&Values<T>> {
    let save_column = |column: &Column<T>| SavedColumn {
        ease: column.ease,
        unread: column.unread,
        playbacks: column.writers.iter().map(|writer| writer.playback).collect(),
    };
    SavedTrack {
        property: track.property.clone(),
        columns: track.columns.iter().map(save_column).collect(),
        settled: &track.settled,
    }
}

impl<'de, T, E> Deserialize<'de> for Player<T, E>
where
    T: Deserialize<'de> + Copy + Eq + Hash,
    E: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::restore(Snapshot::deserialize(deserializer)?).map_err(|problem| {
            serde::de::Error::custom(format_args!("damaged timeline player: {problem}"))
        })
    }
}

type Checked<T> = Result<T, &'static str>;

fn require(holds: bool, problem: &'static str) -> Checked<()> {
    if holds { Ok(()) } else { Err(problem) }
}

impl<T: Copy + Eq + Hash, E> Player<T, E> {
    fn restore(snapshot: OwnedSnapshot<T, E>) -> Checked<Self> {
        let Snapshot { now, next_serial, cursors, timelines, timeline_of_slot, tracks, events } =
            snapshot;
        require(next_serial < u64::MAX / 2, "it has started an impossible number of playbacks")?;
        let mut player = Self { now, next_serial, cursors, events, ..Self::new() };
        for (number, slot) in timeline_of_slot.into_iter().zip(0..) {
            let timeline = number.and_then(|number| timelines.get(number as usize));
            let in_use = player.cursors.at(slot).is_some();
            require(timeline.is_some() == in_use, "the timelines do not match the playbacks")?;
            player.timelines.push(timeline.cloned());
        }
        player.restore_alarms()?;
        for saved in tracks {
            let repeated = player.tracks.iter().any(|track| track.property == saved.property);
            require(!repeated, "a property is listed twice")?;
            player.tracks.push(player.restore_track(saved)?);
        }
        Ok(player)
    }

    fn playing(&self, key: Key) -> Checked<(&Cursor<T>, &Timeline<E>)> {
        let timeline = self.timelines.get(key.index() as usize).and_then(Option::as_ref);
        self.cursors.get(key).zip(timeline).ok_or("a playback or its timeline is missing")
    }

    fn restore_alarms(&mut self) -> Checked<()> {
        let mut serials = Vec::new();
        for (key, _) in self.cursors.iter() {
            let (cursor, timeline) = self.playing(key)?;
            let elapsed = self.now.since(cursor.started);
            // Only a playback that has not been advanced can have cues left at its position.
            let just_played =
                elapsed == Time::ZERO && cursor.next_stop == timeline.first_stop_from(elapsed);
            let under_way = elapsed < timeline.duration()
                && cursor.next_stop == timeline.first_stop_from(elapsed + Time::from_units(1));
            require(just_played || under_way, "a playback's position does not match the clock")?;
            serials.push(cursor.serial);
            self.alarms.push(cursor.alarm(key));
        }
        serials.sort_unstable();
        serials.push(self.next_serial);
        require(serials.is_sorted_by(|a, b| a < b), "the playbacks have no order of age")
    }

    fn restore_track(&self, saved: SavedTrack<Values<T>>) -> Checked<Track<T>> {
        let SavedTrack { property, columns, settled } = saved;
        let fits = property.kind.fits(&settled.words, settled.targets.len());
        require(fits, "values do not fit their property's type")?;
        let mut track = Track::new(property);
        let mut rows = settled.targets.len();
        let places = (0..).map(|row| Place::Settled { row });
        track.places.extend(settled.targets.iter().copied().zip(places));
        track.settled = settled;
        for (saved, column) in columns.into_iter().zip(0..) {
            let restored = self.restore_column(&track.property, saved)?;
            let places = (0..).map(|row| Place::Running { column, row });
            track.places.extend(restored.values.targets.iter().copied().zip(places));
            rows += restored.writers.len();
            track.columns.push(restored);
        }
        require(track.places.len() == rows, "a target has two values for one property")?;
        Ok(track)
    }

    fn restore_column(&self, property: &PropertyId, saved: SavedColumn) -> Checked<Column<T>> {
        let mut column = Column::new(saved.ease);
        for key in saved.playbacks {
            let (cursor, timeline) = self.playing(key)?;
            let position = self.now.since(cursor.started);
            let (tween, elapsed) = timeline
                .latest_tween(property, position)
                .filter(|(tween, elapsed)| *elapsed < tween.duration && tween.ease == saved.ease)
                .ok_or("a running tween is not in its playback's timeline")?;
            let start = cursor.started.after(position - elapsed);
            column.push(
                cursor.target,
                cursor.writer(key, start.after(tween.duration)),
                start,
                tween,
            );
        }
        column.evaluate(self.now, property.kind);
        column.unread &= saved.unread;
        Ok(column)
    }
}
