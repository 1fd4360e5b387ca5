//! The compiled form of a query.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use super::Expr;
use crate::Tag;
use crate::set::storage::{CELLS, Cells, Storage, overlap, range_mask};

/// Some of a set's bits.
#[derive(Clone, Copy, Default, PartialEq)]
struct Mask {
    cells: Cells,
    broad: u64,
}

impl Mask {
    fn union(mut self, other: Self) -> Self {
        self.cells.iter_mut().zip(other.cells).for_each(|(ours, theirs)| *ours |= theirs);
        Self { broad: self.broad | other.broad, ..self }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.broad & other.broad != 0 || overlap(&self.cells, &other.cells)
    }

    fn is_one_bit(&self) -> bool {
        self.cells.iter().map(|cell| cell.count_ones()).sum::<u32>() + self.broad.count_ones() == 1
    }
}

/// Where a set shows that it has a tag.
enum Probe {
    AnyBitOf(Mask),
    AnyIdIn(Range<u32>),
}

impl Probe {
    fn new(tag: Tag, exact: bool) -> Self {
        let ids = if exact { tag.alone() } else { tag.subtree() };
        match tag.broad_bit_for(&ids) {
            Some(broad) => Self::AnyBitOf(Mask { broad: 1 << broad, ..Mask::default() }),
            _ if tag.stamp().lists_ids() => Self::AnyIdIn(ids),
            _ => Self::AnyBitOf(Mask { cells: range_mask(ids), broad: 0 }),
        }
    }
}

/// Conditions that must all hold, while they are gathered.
#[derive(Default)]
struct Draft {
    required: Mask,
    forbidden: Mask,
    one_of_each: Vec<Mask>,
    ranges: Vec<(Range<u32>, bool)>,
    denied: Vec<Clause>,
}

impl Draft {
    /// Adds the condition that `expr` comes out as `wanted`.
    fn add(&mut self, expr: &Expr, wanted: bool) {
        match (expr, wanted) {
            (Expr::Has(tag), _) => self.add_probe(Probe::new(*tag, false), wanted),
            (Expr::Exact(tag), _) => self.add_probe(Probe::new(*tag, true), wanted),
            (Expr::All(parts), true) => self.add_each(parts, true),
            (Expr::Any(parts), false) | (Expr::None(parts), true) => self.add_each(parts, false),
            (Expr::All(parts), false) => self.add_some(parts, false),
            (Expr::Any(parts), true) | (Expr::None(parts), false) => self.add_some(parts, true),
        }
    }

    fn add_each(&mut self, parts: &[Expr], wanted: bool) {
        parts.iter().for_each(|part| self.add(part, wanted));
    }

    /// Some part is as wanted unless all are the opposite.
    fn add_some(&mut self, parts: &[Expr], wanted: bool) {
        if let [part] = parts {
            return self.add(part, wanted);
        }
        let mut opposite = Self::default();
        opposite.add_each(parts, !wanted);
        if opposite.required == Mask::default() && opposite.is_flat() {
            self.one_of_each.push(opposite.forbidden);
        } else {
            self.denied.push(opposite.finish());
        }
    }

    fn add_probe(&mut self, probe: Probe, wanted: bool) {
        match probe {
            Probe::AnyIdIn(ids) => self.ranges.push((ids, wanted)),
            Probe::AnyBitOf(mask) if !wanted => self.forbidden = self.forbidden.union(mask),
            Probe::AnyBitOf(mask) if mask.is_one_bit() => self.required = self.required.union(mask),
            Probe::AnyBitOf(mask) => self.one_of_each.push(mask),
        }
    }

    fn is_flat(&self) -> bool {
        self.one_of_each.is_empty() && self.ranges.is_empty() && self.denied.is_empty()
    }

    fn finish(mut self) -> Clause {
        if self.required.overlaps(&self.forbidden) {
            // No set has one of no bits.
            self.one_of_each.push(Mask::default());
        }
        let (tested, one_of) = (self.required.union(self.forbidden), self.one_of_each.pop());
        let is_flat = self.is_flat();
        let Self { required, one_of_each, ranges, denied, .. } = self;
        Clause {
            tested,
            required,
            one_of: one_of.unwrap_or_default(),
            needs_one: one_of.is_some(),
            reads_cells: tested.union(one_of.unwrap_or_default()).cells != [0; CELLS],
            rest: (!is_flat).then(|| Arc::new(Rest { one_of_each, ranges, denied })),
        }
    }
}

/// Conditions that must all hold. The usual query, all of some tags and any of some and none of others,
/// fits the masks and takes no branch that depends on the set.
#[derive(Clone)]
pub(super) struct Clause {
    /// Of these bits, the set must have the required ones and no other.
    tested: Mask,
    required: Mask,
    one_of: Mask,
    needs_one: bool,
    reads_cells: bool,
    rest: Option<Arc<Rest>>,
}

struct Rest {
    one_of_each: Vec<Mask>,
    /// Ranges of listed ids, and whether the set must have one in each.
    ranges: Vec<(Range<u32>, bool)>,
    denied: Vec<Clause>,
}

impl Clause {
    pub(super) fn compile(expr: &Expr) -> Self {
        let mut draft = Draft::default();
        draft.add(expr, true);
        draft.finish()
    }

    #[inline(always)]
    pub(super) fn holds(&self, set: &Storage) -> bool {
        let head = set.head();
        let mut fits = head.broad() & self.tested.broad == self.required.broad;
        let mut has_one = (head.broad() & self.one_of.broad != 0) | !self.needs_one;
        if self.reads_cells {
            let misfit = |cell: usize| {
                head.cells()[cell] & self.tested.cells[cell] ^ self.required.cells[cell]
            };
            fits &= (0..CELLS).fold(0, |misfits, cell| misfits | misfit(cell)) == 0;
            has_one |= overlap(head.cells(), &self.one_of.cells);
        }
        match &self.rest {
            None => fits & has_one,
            Some(rest) => fits & has_one & rest.holds(set),
        }
    }
}

impl Rest {
    #[inline(never)]
    fn holds(&self, set: &Storage) -> bool {
        let bits = Mask { cells: *set.head().cells(), broad: set.head().broad() };
        let has_one_of_each =
            self.one_of_each.iter().fold(true, |all, mask| all & bits.overlaps(mask));
        let ranges = self.ranges.iter();
        let fits =
            ranges.fold(true, |all, (ids, wanted)| all & (set.any_in(ids.clone()) == *wanted));
        has_one_of_each
            & fits
            & self.denied.iter().fold(true, |all, clause| all & !clause.holds(set))
    }
}
