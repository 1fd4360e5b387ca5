use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::Hash;
use core::ops::Range;

use gameplay_base::{Fingerprint, Time};

use crate::block::Contents;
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
    cues: Vec<Cue>,
    #[cfg(feature = "serde")]
    outline: Fingerprint,
}

/// Something that a player must do. Between cues, a playback needs no attention.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cue {
    pub(crate) at: Time,
    pub(crate) action: Action,
}

/// Each number is a position among the timeline's tweens or calls.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Action {
    Begin(usize),
    End(usize),
    Call(usize),
    Complete,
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
            cues: list_cues(&contents, duration),
            #[cfg(feature = "serde")]
            outline: Fingerprint::of(&(duration, &contents.tweens)),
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
        let time = time.into();
        Some(self.latest_tween(&property.id(), time)?.sample(time))
    }

    /// A summary that is equal for timelines with the same tweens and calls at the same times.
    pub fn fingerprint(&self) -> Fingerprint
    where
        E: Hash,
    {
        Fingerprint::of(&(self.duration(), self.contents()))
    }

    /// The tween that decides a property's value at `time`: the last to have started.
    pub(crate) fn latest_tween(&self, property: &PropertyId, time: Time) -> Option<&Tween> {
        let tweens = self.tweens_by_property().find(|tweens| tweens[0].property == *property)?;
        tweens[..tweens.partition_point(|tween| tween.start <= time)].last()
    }

    /// Each property's tweens, of which there is at least one.
    pub(crate) fn tweens_by_property(&self) -> impl Iterator<Item = &[Tween]> {
        self.0.properties.iter().map(|range| &self.contents().tweens[range.clone()])
    }

    pub(crate) fn contents(&self) -> &Contents<E> {
        &self.0.contents
    }

    /// A fingerprint that leaves out the calls, whose events need not be hashable.
    #[cfg(feature = "serde")]
    pub(crate) fn outline(&self) -> Fingerprint {
        self.0.outline
    }

    /// In order of time. The last is the completion.
    pub(crate) fn cues(&self) -> &[Cue] {
        &self.0.cues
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

fn list_cues<E>(Contents { tweens, calls }: &Contents<E>, duration: Time) -> Vec<Cue> {
    let mut cues = Vec::new();
    let mut add = |at, action| cues.push(Cue { at, action });
    for (index, tween) in tweens.iter().enumerate() {
        add(tween.start, Action::Begin(index));
        let takes_over =
            |next: &Tween| next.property == tween.property && next.start <= tween.end();
        if !tweens.get(index + 1).is_some_and(takes_over) {
            add(tween.end(), Action::End(index));
        }
    }
    for (index, (at, _)) in calls.iter().enumerate() {
        add(*at, Action::Call(index));
    }
    add(duration, Action::Complete);
    cues.sort_by_key(|cue| cue.at);
    cues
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
