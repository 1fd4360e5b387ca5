use alloc::vec::Vec;

/// A queue on a plain `Vec`. `VecDeque` is not reliably inlined, and the call costs more than most events do.
#[derive(Debug)]
pub(crate) struct Fifo<T> {
    /// `None` before `first`, and `Some` from there on.
    items: Vec<Option<T>>,
    first: usize,
}

crate::reusing_clone!(Fifo<T> { items, first });

impl<T> Fifo<T> {
    pub(crate) const fn new() -> Self {
        Self { items: Vec::new(), first: 0 }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) {
        self.items.push(Some(item));
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<T> {
        let item = self.items.get_mut(self.first)?.take();
        self.first += 1;
        if self.is_empty() {
            self.clear();
        }
        item
    }

    /// Frees the room of the items that were popped, at the cost of moving the rest.
    #[inline]
    pub(crate) fn drop_taken(&mut self) {
        if self.first > 0 {
            self.items.drain(..core::mem::take(&mut self.first));
        }
    }

    pub(crate) fn reserve(&mut self, additional: usize) {
        self.items.reserve(additional);
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.items.len() - self.first
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &T> {
        self.items[self.first..].iter().map(|item| item.as_ref().expect("not yet taken"))
    }

    pub(crate) fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = &mut T> {
        self.items[self.first..].iter_mut().map(|item| item.as_mut().expect("not yet taken"))
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        self.items.retain(|item| item.as_ref().is_some_and(&mut keep));
        self.first = 0;
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.items.clear();
        self.first = 0;
    }
}

impl<T: PartialEq> PartialEq for Fifo<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: Eq> Eq for Fifo<T> {}

#[cfg(feature = "serde")]
impl<T: serde::Serialize> serde::Serialize for Fifo<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for Fifo<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = Vec::<T>::deserialize(deserializer)?;
        Ok(Self { items: items.into_iter().map(Some).collect(), first: 0 })
    }
}
