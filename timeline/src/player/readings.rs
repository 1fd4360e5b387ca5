//! Finding out where a property is, for relative tweens and for restoring it.

use core::hash::Hash;

use super::cursor::Ticket;
use super::show::Cause;
use super::stage::{Playing, timeline_of};
use crate::Value;
use crate::error::Lack;
use crate::property::PropertyId;

impl<T: Copy + Eq + Hash, E: Clone> Playing<'_, '_, T, E> {
    /// Remembers what a lane needs to go on from `position`. `lost` says that its tween was overruled.
    pub(super) fn take_readings(
        &mut self,
        number: usize,
        track: usize,
        position: i64,
        cause: Cause,
        lost: bool,
    ) -> Result<(), Lack> {
        let (plan, cursor) = (self.plan(), self.stage.cursor(self.key));
        if cursor.lanes[number].shown.is_none() {
            return self.take_first_readings(number, track);
        }
        let lane = &plan.lanes[number];
        let index = lane.items.partition_point(|item| item.start < position);
        let entered = cause == Cause::Change && !cursor.motion.backward && index > 0;
        let item = lane.items.get(index).filter(|item| entered && item.start == position);
        let Some(slot) =
            item.and_then(|item| item.slot).filter(|&slot| cursor.memory.get(slot).is_none())
        else {
            return Ok(());
        };
        let left_at = lane.origin(index, cursor.locate(plan, number, position).1);
        let let_go = lost || lane.items[index - 1].end < position;
        let found = if let_go { self.present(track)? } else { None };
        if let Some(origin) = found.or(left_at) {
            self.cursor().memory.put(slot, &origin);
        }
        Ok(())
    }

    fn take_first_readings(&mut self, number: usize, track: usize) -> Result<(), Lack> {
        let plan = self.plan();
        let lane = &plan.lanes[number];
        let Some(input) = plan.layout.input(&lane.property.name) else { return Ok(()) };
        let given = self.cursor().memory.get(input.slot);
        let found = if given.is_some() { given } else { self.present(track)? };
        if let Some(slot) = lane.items[0].slot {
            let origin = found.ok_or_else(|| match self.reader {
                Some(_) => Lack::Gone,
                None => Lack::NoValue(lane.property.name.clone().into()),
            })?;
            self.cursor().memory.put(slot, &origin);
        }
        if let Some((_, slot)) = lane.restore {
            let cursor = self.stage.cursor(self.key);
            let (opening, scope) = cursor.locate(plan, number, cursor.motion.oriented(-1));
            // Two flashes at once must not keep each other's tint.
            let oldest = self.restorers(&lane.property).min_by_key(|(ticket, _)| ticket.serial);
            let home = given.or(oldest.map(|(_, home)| home)).or(found);
            if let Some(home) = home.or_else(|| opening.value(scope)) {
                self.cursor().memory.put(slot, &home);
            }
        }
        Ok(())
    }

    /// The playbacks on this one's target that have a value to restore `property` to.
    pub(super) fn restorers(&self, property: &PropertyId) -> impl Iterator<Item = (Ticket, Value)> {
        let stage = &*self.stage;
        stage.by_target.iter(&stage.cursor(self.key).target).filter_map(move |slot| {
            let (key, cursor) = stage.cursors.at(slot).filter(|(_, cursor)| !cursor.motion.done)?;
            let lanes = &timeline_of(self.timelines, key).plan().lanes;
            let (_, slot) = lanes.iter().find(|lane| lane.property == *property)?.restore?;
            Some((cursor.ticket, cursor.memory.get(slot)?))
        })
    }

    /// Where the property is. A settled value counts only beside a reader, which knows it once it is handed
    /// out; otherwise the answer would depend on the frame rate.
    fn present(&mut self, track: usize) -> Result<Option<Value>, Lack> {
        let stage = &*self.stage;
        let (track, target) = (&stage.tracks[track], stage.cursor(self.key).target);
        if let Some(writer) = track.writer(target) {
            let plan = timeline_of(self.timelines, writer.playback).plan();
            return Ok(stage.cursor(writer.playback).value(plan, writer.lane as usize, stage.now));
        }
        let Some(read) = self.reader else { return Ok(None) };
        let PropertyId { kind, name } = &track.property;
        match track.settled_value(target).or_else(|| read(target, name)) {
            Some(value) if !value.is_sound(*kind) => Err(Lack::BadValue(name.clone().into())),
            found => Ok(found),
        }
    }
}
