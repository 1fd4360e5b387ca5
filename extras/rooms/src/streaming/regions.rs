use gameplay_base::{Key, Slots};
use hashbrown::HashMap;

use super::region::Region;
use crate::triggers::TriggerKey;

/// Regions by handle and by the user's key.
#[derive(Debug)]
pub(super) struct Regions<R> {
    slots: Slots<Region<R>>,
    by_key: HashMap<R, Key>,
}

gameplay_base::reusing_clone!(Regions<R: TriggerKey> { slots, by_key });

impl<R: PartialEq> PartialEq for Regions<R> {
    fn eq(&self, other: &Self) -> bool {
        self.slots == other.slots
    }
}

impl<R: TriggerKey> Regions<R> {
    pub(super) fn new() -> Self {
        Self { slots: Slots::new(), by_key: HashMap::new() }
    }

    pub(super) fn insert(&mut self, region: Region<R>) -> Key {
        let handle = self.slots.insert(region);
        self.by_key.insert(region.key, handle);
        handle
    }

    pub(super) fn remove(&mut self, handle: Key) {
        if let Some(region) = self.slots.remove(handle) {
            self.by_key.remove(&region.key);
        }
    }

    pub(super) fn find(&self, key: R) -> Option<&Region<R>> {
        self.get(*self.by_key.get(&key)?)
    }

    pub(super) fn find_mut(&mut self, key: R) -> Option<(Key, &mut Region<R>)> {
        let handle = *self.by_key.get(&key)?;
        Some((handle, self.get_mut(handle)?))
    }

    pub(super) fn get(&self, handle: Key) -> Option<&Region<R>> {
        self.slots.get(handle)
    }

    pub(super) fn get_mut(&mut self, handle: Key) -> Option<&mut Region<R>> {
        self.slots.get_mut(handle)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Key, &Region<R>)> {
        self.slots.iter()
    }
}

#[cfg(feature = "serde")]
impl<R: serde::Serialize> serde::Serialize for Regions<R> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.slots.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, R: TriggerKey + serde::Deserialize<'de>> serde::Deserialize<'de> for Regions<R> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let slots = Slots::<Region<R>>::deserialize(deserializer)?;
        let by_key: HashMap<_, _> =
            slots.iter().map(|(handle, region)| (region.key, handle)).collect();
        if by_key.len() != slots.len() {
            return Err(serde::de::Error::custom("two regions have the same key"));
        }
        Ok(Self { slots, by_key })
    }
}
