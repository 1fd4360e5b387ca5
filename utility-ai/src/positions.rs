/// A set of positions of actions, or of slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Positions([u64; 4]);

impl Positions {
    #[inline]
    pub(crate) fn contains(&self, position: u8) -> bool {
        self.0[usize::from(position / 64)] >> (position % 64) & 1 == 1
    }

    /// Says whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, position: u8) -> bool {
        let new = !self.contains(position);
        self.0[usize::from(position / 64)] |= 1 << (position % 64);
        new
    }

    #[inline]
    pub(crate) fn add_all(&mut self, other: &Self) {
        self.0 = core::array::from_fn(|word| self.0[word] | other.0[word]);
    }

    #[inline]
    pub(crate) fn remove_all(&mut self, other: &Self) {
        self.0 = core::array::from_fn(|word| self.0[word] & !other.0[word]);
    }

    /// Visits them in rising order.
    #[inline(always)]
    pub(crate) fn for_each(&self, mut visit: impl FnMut(u8)) {
        for (index, &word) in self.0.iter().enumerate() {
            let (mut word, first) = (word, index as u8 * 64);
            while word != 0 {
                visit(first + word.trailing_zeros() as u8);
                word &= word - 1;
            }
        }
    }
}
