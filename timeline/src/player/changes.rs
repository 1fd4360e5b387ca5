use core::{mem, slice};

use super::column::{Column, Values};

/// Walks a track's settled values and then its unread columns. Nested `flat_map`s would do the same,
/// but make a caller's `for` loop much slower.
pub(super) struct Changes<'a, T> {
    targets: slice::Iter<'a, T>,
    words: &'a [u32],
    columns: slice::IterMut<'a, Column<T>>,
}

impl<'a, T: Copy> Changes<'a, T> {
    #[inline]
    pub(super) fn new(settled: &'a Values<T>, columns: &'a mut [Column<T>]) -> Self {
        Self { targets: settled.targets.iter(), words: &settled.words, columns: columns.iter_mut() }
    }

    #[inline]
    pub(super) fn none() -> Self {
        Self { targets: [].iter(), words: &[], columns: [].iter_mut() }
    }

    /// The width is passed each time so that, for a known type, it is a constant.
    #[inline]
    pub(super) fn next(&mut self, width: usize) -> Option<(T, &'a [u32])> {
        loop {
            if let Some(&target) = self.targets.next() {
                return Some((target, self.words.split_off(..width)?));
            }
            core::hint::cold_path();
            let column = self.columns.next()?;
            if mem::take(&mut column.unread) {
                (self.targets, self.words) = (column.values.targets.iter(), &column.values.words);
            }
        }
    }
}
