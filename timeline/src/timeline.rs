use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::Hash;
use core::ops::Range;

use gameplay_base::{Fingerprint, Time};

use crate::block::Contents;
use crate::cue::{Cue, CueSheet};
use crate::property::PropertyId;
use crate::tween::{LONGEST, Tween};
use crate::{Block, BuildError, Property, Tweenable};

/// Values and events over time, made by [`Block::build`]. It is immutable, and clones share it.
#[derive(Debug)]
pub struct Timeline<E = ()>(Arc<Compiled<E>>);

#[derive(Debug)]
struct Compiled<E> {
    duration: Time,
    /// The tweens are sorted by property and then by start.
    contents: Contents<E>,
    /// For each property, which of the tweens are its own.
    properties: Vec<Range<usize>>,
    cues: CueSheet,
    #[cfg(feature = "serde")]
    outline: Fingerprint,
}

impl<E> Timeline<E> {
    pub(crate) fn compile(Block { duration, mut contents }: Block<E>) -> Result<Self, BuildError> {
        if duration > LONGEST {
            return Err(BuildError::TooLong { duration });
        }
        contents
            .tweens
            .sort_by(|a, b| (&a.property.name, a.start).cmp(&(&b.property.name, b.start)));
        let mut properties = Vec::new();
        let mut first = 0;
        for tweens in contents.tweens.chunk_by(|a, b| a.property.name == b.property.name) {
            check_property(tweens)?;
            properties.push(first..first + tweens.len());
            first += tweens.len();
        }
        Ok(Self(Arc::new(Compiled {
            cues: CueSheet::new(&contents),
            #[cfg(feature = "serde")]
            outline: {
                let call_times: Vec<_> = contents.calls.iter().map(|(at, _)| at).collect();
                Fingerprint::of(&(duration, &contents.tweens, call_times))
            },
            duration,
            contents,
            properties,
        })))
    }

    /// How long one playback lasts.
    pub fn duration(&self) -> Time {
        self.0.duration
    }

    /// The value that a playback gives `property` at `time`, bit for bit. `None` until a tween of the
    /// property has started.
    pub fn sample<V: Tweenable>(&self, property: Property<V>, time: impl Into<Time>) -> Option<V> {
        let (tween, elapsed) = self.latest_tween(&property.id(), time.into())?;
        Some(tween.sample(elapsed))
    }

    /// A summary that is equal for timelines with the same tweens and calls at the same times.
    pub fn fingerprint(&self) -> Fingerprint
    where
        E: Hash,
    {
        Fingerprint::of(&(self.duration(), self.contents()))
    }

    /// The tween that decides a property's value at `time`, which is the last to have started, and how
    /// long ago it did.
    pub(crate) fn latest_tween(&self, property: &PropertyId, time: Time) -> Option<(&Tween, Time)> {
        let mut by_property =
            self.0.properties.iter().map(|own| &self.contents().tweens[own.clone()]);
        let tweens = by_property.find(|tweens| tweens[0].property == *property)?;
        let tween = tweens[..tweens.partition_point(|tween| tween.start <= time)].last()?;
        Some((tween, time - tween.start))
    }

    /// The first position from `position` on that has cues, or else the end.
    pub(crate) fn first_stop_from(&self, position: Time) -> Time {
        self.0.cues.first_from(position).unwrap_or(self.duration())
    }

    /// Visits the cues at `position`, and returns the next stop, or `None` at the end.
    pub(crate) fn visit_cues(&self, position: Time, visit: impl FnMut(Cue<'_, E>)) -> Option<Time> {
        let next_cue = self.0.cues.visit(self.contents(), position, visit);
        (position < self.duration()).then(|| next_cue.unwrap_or(self.duration()))
    }

    fn contents(&self) -> &Contents<E> {
        &self.0.contents
    }

    /// A fingerprint that leaves out the events, which need not be hashable.
    #[cfg(feature = "serde")]
    pub(crate) fn outline(&self) -> Fingerprint {
        self.0.outline
    }
}

fn check_property(tweens: &[Tween]) -> Result<(), BuildError> {
    let PropertyId { kind, name } = &tweens[0].property;
    for tween in tweens {
        if tween.property.kind != *kind {
            return Err(BuildError::MixedTypes { property: name.to_string() });
        }
        if !kind.can_blend(&tween.from, &tween.to) {
            return Err(BuildError::NotFinite { property: name.to_string(), start: tween.start });
        }
    }
    Ok(())
}

impl<E> Clone for Timeline<E> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }

    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.0, &source.0) {
            *self = source.clone();
        }
    }
}

impl<E: PartialEq> PartialEq for Timeline<E> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.duration(), self.contents()) == (other.duration(), other.contents())
    }
}

#[cfg(feature = "serde")]
mod serde_impls {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Block, Contents, Time, Timeline, Tween};

    /// The compiled form, for snapshots. It is not meant to be written by hand.
    impl<E: Serialize> Serialize for Timeline<E> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            (self.duration(), self.contents()).serialize(serializer)
        }
    }

    impl<'de, E: Deserialize<'de>> Deserialize<'de> for Timeline<E> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let (duration, contents) = <(Time, Contents<E>)>::deserialize(deserializer)?;
            let fits = |Tween { property, from, to, .. }: &Tween| {
                property.kind.fits(from, 1) && property.kind.fits(to, 1)
            };
            if !contents.tweens.iter().all(fits) {
                return Err(D::Error::custom("a tween's ends do not fit its property's type"));
            }
            let ends = contents.tweens.iter().map(Tween::end);
            if ends.chain(contents.calls.iter().map(|(at, _)| *at)).any(|end| end > duration) {
                return Err(D::Error::custom("a tween or call lies past the end of its timeline"));
            }
            Block { duration, contents }.build().map_err(D::Error::custom)
        }
    }
}
