//! Tests on a set's eight cells, in the vector instructions that every build has. They are too short to
//! repay a choice of instructions at run time.

use core::ops::Range;

use fearless_simd::{Level, dispatch, i32x4, prelude::*};

use crate::tag::EXPLICIT_BITS;

pub(crate) const CELLS: usize = EXPLICIT_BITS as usize / 32;

/// One bit for each id, or else a list of ids.
pub(crate) type Cells = [u32; CELLS];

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

/// The bits of a range of ids.
#[inline(always)]
pub(crate) fn range_mask(ids: Range<u32>) -> Cells {
    let below = |id: u32| &BELOW[id.min(EXPLICIT_BITS) as usize];
    let (start, end) = (below(ids.start), below(ids.end));
    core::array::from_fn(|cell| end[cell] & !start[cell])
}

#[inline(always)]
fn halves<S: Simd>(simd: S, cells: &Cells) -> [i32x4<S>; 2] {
    let half = |first: usize| core::array::from_fn::<_, 4, _>(|cell| cells[first + cell] as i32);
    [half(0).simd_into(simd), half(4).simd_into(simd)]
}

/// Of `cells & tested`, the lanes that differ from `expected`: zero if none does.
#[inline(always)]
pub(crate) fn misfits(cells: &Cells, tested: &Cells, expected: &Cells) -> u64 {
    dispatch!(Level::baseline(), simd => {
        let [cells, tested, expected] = [halves(simd, cells), halves(simd, tested), halves(simd, expected)];
        let fits = |half: usize| (cells[half] & tested[half]).simd_eq(expected[half]);
        (fits(0) & fits(1)).to_bitmask() ^ 0b1111
    })
}

/// Zero unless the two share a bit.
#[inline(always)]
pub(crate) fn overlap(a: &Cells, b: &Cells) -> u64 {
    misfits(a, b, &[0; CELLS])
}

/// Zero unless one of the listed ids lies in one of the ranges.
#[inline(always)]
pub(crate) fn listed_in(list: &Cells, ranges: &[Range<u32>]) -> u64 {
    dispatch!(Level::baseline(), simd => {
        let [low, high] = halves(simd, list);
        let mut signs = i32x4::splat(simd, 0);
        for ids in ranges {
            // Ids are far below 2^31, so one is in range when just one difference is negative.
            let (start, end) = (ids.start as i32, ids.end as i32);
            signs = signs | ((low - start) ^ (low - end)) | ((high - start) ^ (high - end));
        }
        signs.simd_lt(0).to_bitmask()
    })
}
