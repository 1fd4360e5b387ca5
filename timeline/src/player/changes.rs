//! Handing out a track's values.

use core::iter::Zip;
use core::slice;

use super::column::{Column, Values};

type Rows<'a, T> = Zip<slice::Iter<'a, T>, slice::ChunksExact<'a, u32>>;

/// Where a track's changes are.
pub(super) struct Unread<'a, T> {
    pub(super) settled: &'a Values<T>,
    pub(super) columns: &'a mut [Column<T>],
}

/// Walks a track's settled values and then its unread columns. Nested `flat_map`s would do the same,
/// but make a caller's `for` loop much slower.
pub(super) struct Changes<'a, T> {
    rows: Rows<'a, T>,
    width: usize,
    columns: slice::IterMut<'a, Column<T>>,
}

impl<'a, T> Changes<'a, T> {
    /// A `width` that the compiler knows makes the caller's loop tighter.
    #[inline]
    pub(super) fn new(unread: Option<Unread<'a, T>>, width: usize) -> Self {
        let (targets, words, columns) = match unread {
            Some(Unread { settled, columns }) => (&*settled.targets, &*settled.words, columns),
            None => Default::default(),
        };
        Self { rows: rows(targets, words, width), width, columns: columns.iter_mut() }
    }
}

#[inline]
fn rows<'a, T>(targets: &'a [T], words: &'a [u32], width: usize) -> Rows<'a, T> {
    targets.iter().zip(words.chunks_exact(width))
}

impl<'a, T: Copy> Iterator for Changes<'a, T> {
    type Item = (T, &'a [u32]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((&target, words)) = self.rows.next() {
                return Some((target, words));
            }
            core::hint::cold_path();
            let column = self.columns.find(|column| column.unread)?;
            column.unread = false;
            self.rows = rows(&column.values.targets, &column.values.words, self.width);
        }
    }
}
