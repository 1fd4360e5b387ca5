use gameplay_base::Owner;

use super::TriggerShape;
use super::bodies::{Body, Firing};

/// A volume to add to [`Triggers`](super::Triggers). A bare shape is one that always reports every actor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct TriggerVolume(pub(super) Body);

impl TriggerVolume {
    /// A volume that always reports actors of every layer.
    pub fn new(shape: TriggerShape) -> Self {
        Self(Body::new(shape, u64::MAX))
    }

    /// Notices only actors that are on one of these layers, of which each is one bit.
    pub fn only(self, layers: u64) -> Self {
        Self(Body { layers, ..self.0 })
    }

    /// Reports one visit, the first actor's enter and exit, and then nothing until it is rearmed.
    pub fn once(self) -> Self {
        Self(Body { firing: Firing::Armed, ..self.0 })
    }

    /// Goes when this owner is dropped.
    pub fn owned_by(self, owner: impl Into<Owner>) -> Self {
        Self(Body { owner: Some(owner.into()), ..self.0 })
    }
}

impl From<TriggerShape> for TriggerVolume {
    fn from(shape: TriggerShape) -> Self {
        Self::new(shape)
    }
}

/// An actor to add to [`Triggers`](super::Triggers). A bare shape is one on the layer `1`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct TriggerActor(pub(super) Body);

impl TriggerActor {
    /// An actor on the layer `1`.
    pub fn new(shape: TriggerShape) -> Self {
        Self(Body::new(shape, 1))
    }

    /// Is on these layers instead, of which each is one bit.
    pub fn on(self, layers: u64) -> Self {
        Self(Body { layers, ..self.0 })
    }

    /// Goes when this owner is dropped.
    pub fn owned_by(self, owner: impl Into<Owner>) -> Self {
        Self(Body { owner: Some(owner.into()), ..self.0 })
    }
}

impl From<TriggerShape> for TriggerActor {
    fn from(shape: TriggerShape) -> Self {
        Self::new(shape)
    }
}
