use alloc::vec::Vec;
use core::fmt;
use core::num::NonZeroU32;

/// Names one value in [`Slots`], and nothing once that value is removed. 8 bytes, also in an `Option`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Key {
    index: u32,
    generation: NonZeroU32,
}

impl Key {
    /// The slot's position, which no other live key shares.
    #[inline]
    pub const fn index(self) -> u32 {
        self.index
    }

    /// The key as a number, which no other key of the same slots has.
    pub const fn to_bits(self) -> u64 {
        (self.generation.get() as u64) << 32 | self.index as u64
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index, self.generation)
    }
}

#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Slot<T> {
    /// Of the value that is here, or else of the last one.
    generation: NonZeroU32,
    value: Option<T>,
}

crate::reusing_clone!(Slot<T> { generation, value });

/// Values behind generational keys. The slot freed last is reused first, and one whose generations are
/// used up is never reused. The free list is state, so a restored copy hands out the same keys.
#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Slots<T> {
    slots: Vec<Slot<T>>,
    free: Vec<u32>,
    #[cfg_attr(feature = "serde", serde(skip))]
    len: u32,
}

crate::reusing_clone!(Slots<T> { slots, free, len });

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Slots<T> {
    /// No slots.
    pub const fn new() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), len: 0 }
    }

    /// Makes room for `total` values, so that inserting and removing up to that many allocates nothing.
    pub fn reserve_total(&mut self, total: usize) {
        self.slots.reserve(total.saturating_sub(self.slots.len()));
        self.free.reserve(total.saturating_sub(self.free.len()));
    }

    /// How many values there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Whether there are no values.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Stores a value.
    #[inline]
    pub fn insert(&mut self, value: T) -> Key {
        self.len += 1;
        let Some(index) = self.free.pop() else {
            let index = u32::try_from(self.slots.len()).expect("fewer than 2^32 slots");
            self.slots.push(Slot { generation: NonZeroU32::MIN, value: Some(value) });
            return Key { index, generation: NonZeroU32::MIN };
        };
        let slot = &mut self.slots[index as usize];
        *slot = Slot { generation: slot.generation.saturating_add(1), value: Some(value) };
        Key { index, generation: slot.generation }
    }

    /// Takes a value out.
    #[inline]
    pub fn remove(&mut self, key: Key) -> Option<T> {
        let value = self.slot_mut(key)?.value.take()?;
        self.len -= 1;
        if key.generation != NonZeroU32::MAX {
            self.free.push(key.index);
        }
        Some(value)
    }

    /// The value that `key` names.
    #[inline]
    pub fn get(&self, key: Key) -> Option<&T> {
        self.at(key.index).filter(|(live, _)| *live == key).map(|(_, value)| value)
    }

    /// The value that `key` names.
    #[inline]
    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        self.slot_mut(key)?.value.as_mut()
    }

    /// What is at a position now.
    #[inline]
    pub fn at(&self, index: u32) -> Option<(Key, &T)> {
        let slot = self.slots.get(index as usize)?;
        Some((Key { index, generation: slot.generation }, slot.value.as_ref()?))
    }

    /// What is at a position now.
    #[inline]
    pub fn at_mut(&mut self, index: u32) -> Option<(Key, &mut T)> {
        let slot = self.slots.get_mut(index as usize)?;
        Some((Key { index, generation: slot.generation }, slot.value.as_mut()?))
    }

    /// Every value, by position.
    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> + Clone {
        (0..self.slots.len() as u32).filter_map(|index| self.at(index))
    }

    /// Every value, by position.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Key, &mut T)> {
        self.slots.iter_mut().zip(0..).filter_map(|(slot, index)| {
            Some((Key { index, generation: slot.generation }, slot.value.as_mut()?))
        })
    }

    #[inline]
    fn slot_mut(&mut self, key: Key) -> Option<&mut Slot<T>> {
        self.slots.get_mut(key.index as usize).filter(|slot| slot.generation == key.generation)
    }
}

#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for Slots<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "Slots")]
        struct Unchecked<T> {
            slots: Vec<Slot<T>>,
            free: Vec<u32>,
        }

        let Unchecked { slots, free } = Unchecked::<T>::deserialize(deserializer)?;
        let reusable = |slot: &Slot<T>| slot.value.is_none() && slot.generation != NonZeroU32::MAX;
        let mut listed = free.clone();
        listed.sort_unstable();
        if !slots
            .iter()
            .zip(0..)
            .filter(|(slot, _)| reusable(slot))
            .map(|(_, index)| index)
            .eq(listed)
        {
            return Err(serde::de::Error::custom("the free list does not match the empty slots"));
        }
        let len = slots.iter().filter(|slot| slot.value.is_some()).count() as u32;
        Ok(Self { slots, free, len })
    }
}
