//! One property across all targets: who writes it, and which values are yet to be handed out.

use alloc::vec::Vec;
use core::hash::Hash;

use gameplay_base::{Key, reusing_clone};
use hashbrown::HashMap;

use super::changes::Unread;
use super::clock::Moment;
use super::column::{Column, Values, Writer};
use crate::property::PropertyId;
use crate::tween::Tween;

/// The one row that holds a target's value.
#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    Running { column: u32, row: u32 },
    Settled { row: u32 },
}

/// When and where a tween stops.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    /// At its end value, if this is the moment that it ends.
    IfEnding(Moment),
    /// At once, with the value that it has.
    InPlace,
}

#[derive(Debug)]
pub(super) struct Track<T> {
    pub(super) property: PropertyId,
    pub(super) columns: Vec<Column<T>>,
    /// The last values of tweens that have stopped, kept until they are handed out.
    pub(super) settled: Values<T>,
    /// An index over the rows. It is never iterated.
    pub(super) places: HashMap<T, Place>,
    handed_out: Values<T>,
}

reusing_clone!(Track<T> { property, columns, settled, places } scratch { handed_out });

impl<T: PartialEq> PartialEq for Track<T> {
    fn eq(&self, other: &Self) -> bool {
        (&self.property, &self.columns, &self.settled)
            == (&other.property, &other.columns, &other.settled)
    }
}

impl<T: Copy + Eq + Hash> Track<T> {
    pub(super) fn new(property: PropertyId) -> Self {
        let (columns, settled, places, handed_out) = Default::default();
        Self { property, columns, settled, places, handed_out }
    }

    /// Gives `target` to a tween that starts `now`, unless a newer playback is still moving it.
    pub(super) fn begin(&mut self, target: T, writer: Writer, now: Moment, tween: &Tween) {
        if let Some(&place) = self.places.get(&target) {
            let outranks = |rival: Writer| rival.serial > writer.serial && rival.tween_ends != now;
            if self.writer_at(place).is_some_and(outranks) {
                return;
            }
            self.vacate(place);
        }
        let column = self.columns.iter().position(|column| column.ease == tween.ease);
        let column = column.unwrap_or_else(|| {
            self.columns.push(Column::new(tween.ease));
            self.columns.len() - 1
        });
        let row = self.columns[column].writers.len() as u32;
        self.columns[column].push(target, writer, now, tween);
        self.places.insert(target, Place::Running { column: column as u32, row });
    }

    /// Stops the tween that `playback` runs on `target`, if any.
    pub(super) fn stop(&mut self, target: T, playback: Key, stop: Stop) {
        let Some(place) = self.places.get_mut(&target) else { return };
        let running @ Place::Running { column, row } = *place else { return };
        let (column, row) = (&self.columns[column as usize], row as usize);
        let (writer, width) = (column.writers[row], self.property.kind.width());
        let last_values = match stop {
            _ if writer.playback != playback => return,
            Stop::IfEnding(now) if writer.tween_ends != now => return,
            Stop::IfEnding(_) => Some(column.end_values()),
            Stop::InPlace => column.unread.then_some(&*column.values.words),
        };
        if let Some(words) = last_values {
            *place = Place::Settled { row: self.settled.targets.len() as u32 };
            self.settled.push(target, &words[row * width..][..width]);
        } else {
            self.places.remove(&target);
        }
        self.vacate(running);
    }

    pub(super) fn evaluate(&mut self, now: Moment, time_passed: bool) {
        for column in &mut self.columns {
            column.unread |= time_passed && !column.writers.is_empty();
            if column.unread {
                column.evaluate(now, self.property.kind);
            }
        }
    }

    /// Takes the values that have not been handed out yet.
    pub(super) fn take_unread(&mut self) -> (&PropertyId, Unread<'_, T>) {
        self.handed_out.clone_from(&self.settled);
        self.settled.words.clear();
        for target in self.settled.targets.drain(..) {
            self.places.remove(&target);
        }
        (&self.property, Unread { settled: &self.handed_out, columns: &mut self.columns })
    }

    fn writer_at(&self, place: Place) -> Option<Writer> {
        let Place::Running { column, row } = place else { return None };
        Some(self.columns[column as usize].writers[row as usize])
    }

    /// Removes a row. The caller sees to its target's entry in `places`.
    fn vacate(&mut self, place: Place) {
        let width = self.property.kind.width();
        let moved = match place {
            Place::Running { column, row } => {
                self.columns[column as usize].swap_remove(row as usize, width)
            }
            Place::Settled { row } => self.settled.swap_remove(row as usize, width),
        };
        if let Some(moved) = moved.and_then(|target| self.places.get_mut(&target)) {
            *moved = place;
        }
    }
}

/// The track of `property`, which is added if there is none.
pub(super) fn track_for<'a, T: Copy + Eq + Hash>(
    tracks: &'a mut Vec<Track<T>>,
    property: &PropertyId,
) -> &'a mut Track<T> {
    let index = tracks.iter().position(|track| track.property == *property).unwrap_or_else(|| {
        tracks.push(Track::new(property.clone()));
        tracks.len() - 1
    });
    &mut tracks[index]
}
