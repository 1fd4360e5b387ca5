use alloc::vec::Vec;

use super::names::SlotName;
use crate::{Damage, DecodeError, Progress, Provider, ProviderError, Schema, SlotError};

/// Named slots in a [`Provider`], each with its previous good save as a backup.
///
/// A slot's name is 1 to 64 ASCII letters, digits, `-` and `_`. Letter case is ignored.
#[derive(Clone, Debug)]
pub struct Saves<P> {
    provider: P,
}

/// What [`Saves::load`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// The progress to play on with.
    pub progress: Progress,
    /// Where it came from.
    pub origin: Origin,
}

/// Where loaded progress came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The slot is empty, so this is a new game.
    NoSave,
    /// The slot's newest save.
    Newest,
    /// The save before the newest, which has this damage. Tell the player.
    Backup(Damage),
}

struct Stored {
    bytes: Vec<u8>,
    decoded: Result<Progress, DecodeError>,
}

impl<P: Provider> Saves<P> {
    /// The slots that `provider` keeps.
    pub fn new(provider: P) -> Self {
        Self { provider }
    }

    /// The provider.
    pub fn provider_mut(&mut self) -> &mut P {
        &mut self.provider
    }

    /// Reads a slot, or its backup if the newest save is damaged. It never writes.
    pub fn load(&mut self, schema: &Schema, slot: &str) -> Result<Loaded, SlotError> {
        let slot = &SlotName::new(slot)?;
        let damage = match self.read(schema, slot, &slot.newest())?.map(|newest| newest.decoded) {
            None => return Ok(Loaded { progress: Progress::new(schema), origin: Origin::NoSave }),
            Some(Ok(progress)) => return Ok(Loaded { progress, origin: Origin::Newest }),
            Some(Err(cause)) => only_damage(slot, cause)?,
        };
        match self.fallback(schema, slot)? {
            Some(progress) => Ok(Loaded { progress, origin: Origin::Backup(damage) }),
            None => Err(unreadable(slot, damage.into())),
        }
    }

    /// Writes a slot, and returns once the write will last.
    ///
    /// A good save that was there becomes the backup, and a damaged one is set aside. A slot that is
    /// another game's or too new is refused.
    pub fn save(
        &mut self,
        schema: &Schema,
        slot: &str,
        progress: &Progress,
    ) -> Result<(), SlotError> {
        let slot = &SlotName::new(slot)?;
        let bytes = progress.encode(schema)?;
        self.preserve_old(schema, slot)?;
        self.write(slot, &slot.newest(), &bytes)
    }

    /// Copies what the slot holds to where it belongs once replaced. The newest save is never moved, so
    /// that no crash can make a slot look empty.
    fn preserve_old(&mut self, schema: &Schema, slot: &SlotName) -> Result<(), SlotError> {
        match self.read(schema, slot, &slot.newest())? {
            Some(Stored { bytes, decoded: Ok(_) }) => {
                let backup = self.read(schema, slot, &slot.backup())?;
                if let Some(unusable) = backup.filter(|backup| backup.decoded.is_err()) {
                    self.set_aside(slot, &unusable.bytes)?;
                }
                self.write(slot, &slot.backup(), &bytes)
            }
            Some(Stored { bytes, decoded: Err(cause) }) => {
                only_damage(slot, cause)?;
                // Refuses the slot if its backup is another game's or too new.
                self.fallback(schema, slot)?;
                self.set_aside(slot, &bytes)
            }
            None => {
                // The backup of a deleted game must not stand in for the new one.
                let Some(orphan) = self.read(schema, slot, &slot.backup())? else { return Ok(()) };
                self.set_aside(slot, &orphan.bytes)?;
                self.provider.remove(&slot.backup()).map_err(|cause| failed(slot, cause))
            }
        }
    }

    /// The progress in the backup, unless that is missing or damaged.
    fn fallback(
        &mut self,
        schema: &Schema,
        slot: &SlotName,
    ) -> Result<Option<Progress>, SlotError> {
        let Some(backup) = self.read(schema, slot, &slot.backup())? else { return Ok(None) };
        backup.decoded.map(Some).or_else(|cause| only_damage(slot, cause).map(|_| None))
    }

    fn set_aside(&mut self, slot: &SlotName, bytes: &[u8]) -> Result<(), SlotError> {
        self.write(slot, &slot.aside(bytes), bytes)
    }

    fn read(
        &mut self,
        schema: &Schema,
        slot: &SlotName,
        name: &str,
    ) -> Result<Option<Stored>, SlotError> {
        let bytes = self.provider.read(name).map_err(|cause| failed(slot, cause))?;
        Ok(bytes.map(|bytes| Stored { decoded: Progress::decode(schema, &bytes), bytes }))
    }

    fn write(&mut self, slot: &SlotName, name: &str, bytes: &[u8]) -> Result<(), SlotError> {
        self.provider.write(name, bytes).map_err(|cause| failed(slot, cause))
    }
}

/// Damage can be worked around. A save that is whole but not for this build stops the call.
fn only_damage(slot: &SlotName, cause: DecodeError) -> Result<Damage, SlotError> {
    match cause {
        DecodeError::Damaged(damage) => Ok(damage),
        refusal => Err(unreadable(slot, refusal)),
    }
}

fn unreadable(slot: &SlotName, cause: DecodeError) -> SlotError {
    SlotError::Unreadable { slot: slot.as_str().into(), cause }
}

fn failed(slot: &SlotName, cause: ProviderError) -> SlotError {
    SlotError::Storage { slot: slot.as_str().into(), cause }
}
