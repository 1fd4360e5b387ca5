//! Tests on a set's eight cells, in the vector instructions that every build has. They are too short to
//! repay a choice of instructions at run time.

use core::ops::Range;

use fearless_simd::{Level, dispatch, i32x4, mask32x4, prelude::*, u32x4};

use crate::tag::{BROAD_BITS, EXPLICIT_BITS};

pub(crate) const CELLS: usize = EXPLICIT_BITS as usize / 32;

/// One bit for each id, or else a list of ids.
pub(crate) type Cells = [u32; CELLS];

pub(crate) const WORDS: usize = CELLS + BROAD_BITS as usize / 32;

/// The cells, then the broad bits.
pub(crate) type Words = [u32; WORDS];

#[inline(always)]
pub(crate) fn broad(words: &Words) -> u64 {
    u64::from(words[CELLS]) | u64::from(words[CELLS + 1]) << 32
}

/// For each id, the bits of all lower ids.
static BELOW: [Cells; EXPLICIT_BITS as usize + 1] = {
    let mut table = [[0; CELLS]; EXPLICIT_BITS as usize + 1];
    let mut id = 0;
    while id < EXPLICIT_BITS as usize {
        table[id + 1] = table[id];
        table[id + 1][id / 32] |= 1 << (id % 32);
        id += 1;
    }
    table
};

/// `1 << bit % 32`. From the table, a caller's loop tests a mask, which is quicker than its shifting each word.
#[inline(always)]
pub(crate) fn lone_bit(bit: u32) -> u32 {
    static MASKS: [u32; 32] = {
        let (mut masks, mut bit) = ([0; 32], 0);
        while bit < 32 {
            masks[bit] = 1 << bit;
            bit += 1;
        }
        masks
    };
    MASKS[bit as usize % 32]
}

/// The bits of a range of ids.
#[inline(always)]
pub(crate) fn range_mask(ids: Range<u32>) -> Cells {
    let below = |id: u32| &BELOW[id.min(EXPLICIT_BITS) as usize];
    let (start, end) = (below(ids.start), below(ids.end));
    core::array::from_fn(|cell| end[cell] & !start[cell])
}

#[inline(always)]
fn vector<S: Simd>(simd: S, words: &[u32], first: usize) -> i32x4<S> {
    u32x4::from_slice(simd, &words[first..first + 4]).bitcast()
}

#[inline(always)]
fn halves<S: Simd>(simd: S, cells: &Cells) -> [i32x4<S>; 2] {
    [vector(simd, cells, 0), vector(simd, cells, 4)]
}

/// Whether the two share a bit.
#[inline(always)]
pub(crate) fn overlap(a: &Cells, b: &Cells) -> bool {
    dispatch!(Level::baseline(), simd => {
        let (a, b) = (halves(simd, a), halves(simd, b));
        (a[0] & b[0] | a[1] & b[1]).simd_eq(0).any_false()
    })
}

/// Whether `words & tested` is `required` and, if `needs_one`, `words & one_of` is not zero.
#[inline(always)]
pub(crate) fn fit(words: &Words, [tested, required, one_of]: [&Words; 3], needs_one: bool) -> bool {
    dispatch!(Level::baseline(), simd => {
        // The last vector overlaps the second, which does no harm.
        let (mut fits, mut shared) = (mask32x4::splat(simd, true), i32x4::splat(simd, 0));
        for first in [0, 4, WORDS - 4] {
            let bits = vector(simd, words, first);
            fits &= (bits & vector(simd, tested, first)).simd_eq(vector(simd, required, first));
            shared |= bits & vector(simd, one_of, first);
        }
        let fitting = fits.to_bitmask();
        let unshared = shared.simd_eq(0).to_bitmask();
        // One comparison for both: four fitting lanes, and fewer than four unshared ones.
        (fitting << 4 | unshared).wrapping_sub(0xf0) < 0x10 - u64::from(needs_one)
    })
}

/// Whether one of the listed ids lies in a range.
#[inline(always)]
pub(crate) fn listed_in(list: &Cells, ids: Range<u32>) -> bool {
    dispatch!(Level::baseline(), simd => {
        let ([low, high], start, end) = (halves(simd, list), ids.start as i32, ids.end as i32);
        // Ids are far below 2^31, so one is in range when just one difference is negative.
        (((low - start) ^ (low - end)) | ((high - start) ^ (high - end))).simd_lt(0).any_true()
    })
}
