//! The actors that have one tag.

use alloc::vec::Vec;

use gameplay_base::reusing_clone;

pub(super) const BLOCK_WORDS: usize = 64;
pub(super) const BLOCK_ACTORS: u32 = BLOCK_WORDS as u32 * 64;

/// One bit for each of a run of actors: small enough to stay in vector registers.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Block(pub(super) [u64; BLOCK_WORDS]);

impl Block {
    pub(super) const EMPTY: Self = Self([0; BLOCK_WORDS]);

    #[inline]
    pub(super) fn flip(&mut self, position: u32) {
        self.0[position as usize / 64 % BLOCK_WORDS] ^= 1 << (position % 64);
    }

    /// Sets each bit to `combine` of it and its twin in `other`.
    #[inline(always)]
    pub(super) fn merge(&mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) {
        for word in 0..BLOCK_WORDS {
            self.0[word] = combine(self.0[word], other.0[word]);
        }
    }

    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The set bits, as positions from `first`.
    pub(super) fn positions(self, first: u32) -> impl Iterator<Item = u32> {
        let (mut word, mut bits) = (0, self.0[0]);
        core::iter::from_fn(move || {
            while bits == 0 {
                bits = *self.0.get(word + 1)?;
                word += 1;
            }
            let position = first + word as u32 * 64 + bits.trailing_zeros();
            bits &= bits - 1;
            Some(position)
        })
    }
}

/// Positions of actors: one bit each if the column is dense, and otherwise a sorted list.
#[derive(Debug, Default)]
pub(super) struct Column {
    blocks: Vec<Block>,
    list: Vec<u32>,
}

reusing_clone!(Column { blocks, list });

impl Column {
    #[inline]
    pub(super) fn is_dense(&self) -> bool {
        !self.blocks.is_empty()
    }

    /// Adds a position that is absent, or takes out one that is present.
    #[inline]
    pub(super) fn flip(&mut self, position: u32) {
        match self.blocks.get_mut((position / BLOCK_ACTORS) as usize) {
            Some(block) => block.flip(position),
            None => self.flip_beyond_blocks(position),
        }
    }

    fn flip_beyond_blocks(&mut self, position: u32) {
        if self.is_dense() {
            self.blocks.resize((position / BLOCK_ACTORS) as usize + 1, Block::EMPTY);
            return self.flip(position);
        }
        match self.list.binary_search(&position) {
            Ok(found) => drop(self.list.remove(found)),
            Err(gap) => self.list.insert(gap, position),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.list.len() + self.blocks.iter().map(Block::count).sum::<usize>()
    }

    pub(super) fn make_dense(&mut self) {
        self.blocks.push(Block::EMPTY);
        core::mem::take(&mut self.list).into_iter().for_each(|position| self.flip(position));
    }

    pub(super) fn make_sparse(&mut self) {
        let blocks = core::mem::take(&mut self.blocks).into_iter();
        let firsts = (0..).step_by(BLOCK_ACTORS as usize);
        self.list.extend(blocks.zip(firsts).flat_map(|(block, first)| block.positions(first)));
    }

    /// The bits of one block, unless they are in a list.
    #[inline(always)]
    pub(super) fn block(&self, number: usize) -> Option<&Block> {
        self.list.is_empty().then(|| self.blocks.get(number).unwrap_or(&Block::EMPTY))
    }

    /// Sets this column's bits of one block.
    #[inline(always)]
    pub(super) fn add_to(&self, sum: &mut Block, number: usize) {
        if let Some(block) = self.blocks.get(number) {
            return sum.merge(block, |a, b| a | b);
        }
        let first = number as u32 * BLOCK_ACTORS;
        let from_here = &self.list[self.list.partition_point(|&position| position < first)..];
        for offset in from_here.iter().map(|at| at - first).take_while(|&at| at < BLOCK_ACTORS) {
            sum.0[offset as usize / 64] |= 1 << (offset % 64);
        }
    }
}
