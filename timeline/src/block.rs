use alloc::vec;
use alloc::vec::Vec;

use gameplay_base::Time;

use crate::tween::Tween;
use crate::value::encode;
use crate::{BuildError, Ease, Property, Timeline, Tweenable};

/// A piece of a timeline whose calls carry events of type `E`.
///
/// Make one with [`tween`], [`delay`] or [`call`], join them with [`sequence`] and [`parallel`] to any
/// depth, and [`build`](Self::build) the result.
#[derive(Clone, Debug, PartialEq)]
#[must_use = "a block does nothing until it is built and played"]
pub struct Block<E = ()> {
    pub(crate) duration: Time,
    /// Joining blocks only shifts their contents in time, so no tree is kept.
    pub(crate) contents: Contents<E>,
}

/// Tweens and calls at their times, in the order written.
#[derive(Clone, Debug, PartialEq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Contents<E> {
    pub(crate) tweens: Vec<Tween>,
    pub(crate) calls: Vec<(Time, E)>,
}

/// Moves `property` from one value to another. With no duration, it sets the property to `to`.
pub fn tween<V: Tweenable, E>(
    property: Property<V>,
    from: V,
    to: V,
    duration: impl Into<Time>,
    ease: Ease,
) -> Block<E> {
    let mut block = delay(duration);
    block.contents.tweens.push(Tween {
        property: property.id(),
        start: Time::ZERO,
        duration: block.duration,
        ease,
        from: encode(from),
        to: encode(to),
    });
    block
}

/// Waits.
pub fn delay<E>(duration: impl Into<Time>) -> Block<E> {
    Block { duration: duration.into(), contents: Contents { tweens: vec![], calls: vec![] } }
}

/// Queues `event` as an [`EventKind::Call`](crate::EventKind::Call), and takes no time.
pub fn call<E>(event: E) -> Block<E> {
    let mut block = delay(Time::ZERO);
    block.contents.calls.push((Time::ZERO, event));
    block
}

/// Plays blocks one after another.
pub fn sequence<E>(blocks: impl IntoIterator<Item = Block<E>>) -> Block<E> {
    blocks.into_iter().fold(delay(Time::ZERO), Block::then)
}

/// Starts blocks together, and lasts as long as the longest.
pub fn parallel<E>(blocks: impl IntoIterator<Item = Block<E>>) -> Block<E> {
    blocks.into_iter().fold(delay(Time::ZERO), |all, block| all.place(Time::ZERO, block))
}

impl<E> Block<E> {
    /// This block and then `next`: a [`sequence`] of two.
    pub fn then(self, next: Self) -> Self {
        let end = self.duration;
        self.place(end, next)
    }

    /// Checks the blocks, and makes a timeline that can be played any number of times.
    pub fn build(self) -> Result<Timeline<E>, BuildError> {
        Timeline::compile(self)
    }

    fn place(mut self, offset: Time, other: Self) -> Self {
        let Contents { tweens, calls } = other.contents;
        let shifted = |tween: Tween| Tween { start: offset + tween.start, ..tween };
        self.contents.tweens.extend(tweens.into_iter().map(shifted));
        self.contents.calls.extend(calls.into_iter().map(|(at, event)| (offset + at, event)));
        self.duration = self.duration.max(offset + other.duration);
        self
    }
}
