//! The compiled form of a query.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::Expr;
use crate::Tag;
use crate::set::cells::{CELLS, Cells, listed_in, misfits, overlap, range_mask};
use crate::set::storage::{Head, Storage};

/// Some of a set's bits.
#[derive(Clone, Copy, Default, PartialEq)]
struct Mask {
    cells: Cells,
    broad: u64,
}

impl Mask {
    fn union(self, other: Self) -> Self {
        let cells = core::array::from_fn(|cell| self.cells[cell] | other.cells[cell]);
        Self { cells, broad: self.broad | other.broad }
    }

    fn count(self) -> u32 {
        self.cells.iter().map(|cell| cell.count_ones()).sum::<u32>() + self.broad.count_ones()
    }
}

/// Where a set shows that it has some tags: in bits, and in ranges of the ids that it lists.
#[derive(Default)]
struct Places {
    bits: Mask,
    ids: Vec<Range<u32>>,
}

impl Places {
    fn of(tag: Tag, exact: bool) -> Self {
        let ids = if exact { tag.alone() } else { tag.subtree() };
        let bits = match tag.broad_bit_for(&ids) {
            Some(bit) => Mask { broad: 1 << bit, ..Mask::default() },
            None if tag.stamp().lists_ids() => {
                return Self { bits: Mask::default(), ids: vec![ids] };
            }
            None => Mask { cells: range_mask(ids), broad: 0 },
        };
        Self { bits, ids: Vec::new() }
    }

    fn add(&mut self, more: Self) {
        self.bits = self.bits.union(more.bits);
        self.ids.extend(more.ids);
    }

    fn count(&self) -> usize {
        self.bits.count() as usize + self.ids.len()
    }
}

/// Conditions that must all hold, while they are gathered.
#[derive(Default)]
struct Draft {
    required: Places,
    forbidden: Places,
    one_of: Option<Places>,
    denied: Vec<Clause>,
}

impl Draft {
    /// Adds the condition that `expr` comes out as `wanted`.
    fn add(&mut self, expr: &Expr, wanted: bool) {
        match (expr, wanted) {
            (Expr::Has(tag), true) => self.add_one_of(Places::of(*tag, false)),
            (Expr::Exact(tag), true) => self.add_one_of(Places::of(*tag, true)),
            (Expr::Has(tag), false) => self.forbidden.add(Places::of(*tag, false)),
            (Expr::Exact(tag), false) => self.forbidden.add(Places::of(*tag, true)),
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
        if opposite.required.count() == 0 && opposite.one_of.is_none() && opposite.denied.is_empty()
        {
            self.add_one_of(opposite.forbidden);
        } else {
            self.denied.push(opposite.finish());
        }
    }

    fn add_one_of(&mut self, places: Places) {
        if places.count() == 1 {
            self.required.add(places);
        } else if self.one_of.is_none() {
            self.one_of = Some(places);
        } else {
            self.denied.push(Self { forbidden: places, ..Self::default() }.finish());
        }
    }

    fn finish(self) -> Clause {
        let Self { required, forbidden, one_of, denied } = self;
        let tested = required.bits.union(forbidden.bits);
        if tested.count() < required.bits.count() + forbidden.bits.count() {
            // A bit is both required and forbidden. No set has one of nothing.
            return Self { one_of: Some(Places::default()), ..Self::default() }.finish();
        }
        let (needs_none, one_of) = (one_of.is_none(), one_of.unwrap_or_default());
        let rest =
            Rest { required: required.ids, forbidden: forbidden.ids, one_of: one_of.ids, denied };
        let ranges = rest.required.len() + rest.forbidden.len() + rest.one_of.len();
        Clause {
            tested,
            required: required.bits,
            one_of: one_of.bits,
            needs_none: needs_none.into(),
            reads_cells: tested.union(one_of.bits).cells != [0; CELLS],
            rest: (ranges + rest.denied.len() > 0).then(|| Arc::new(rest)),
        }
    }
}

/// Conditions that must all hold. The usual query, all of some tags and any of some and none of others, is
/// one clause, and testing it takes no branch that depends on the set.
#[derive(Clone)]
pub(super) struct Clause {
    /// Of these bits, the set must have the required ones and no other.
    tested: Mask,
    required: Mask,
    one_of: Mask,
    /// Not zero if the clause has no "one of", which then counts as met.
    needs_none: u64,
    reads_cells: bool,
    rest: Option<Arc<Rest>>,
}

/// What does not fit the masks.
struct Rest {
    required: Vec<Range<u32>>,
    forbidden: Vec<Range<u32>>,
    one_of: Vec<Range<u32>>,
    /// None of these may hold.
    denied: Vec<Clause>,
}

impl Clause {
    pub(super) fn compile(expr: &Expr) -> Self {
        let mut draft = Draft::default();
        draft.add(expr, true);
        draft.finish()
    }

    pub(super) fn is_only_masks(&self) -> bool {
        self.rest.is_none()
    }

    /// Zero if the set has the required bits and no forbidden one, and zero if it lacks "one of".
    #[inline(always)]
    pub(super) fn test_masks(&self, head: &Head) -> (u64, u64) {
        let mut wrong = head.broad() & self.tested.broad ^ self.required.broad;
        let mut found = head.broad() & self.one_of.broad | self.needs_none;
        if self.reads_cells {
            wrong |= misfits(head.cells(), &self.tested.cells, &self.required.cells);
            found |= overlap(head.cells(), &self.one_of.cells);
        }
        (wrong, found)
    }

    #[inline(always)]
    pub(super) fn holds(&self, set: &Storage) -> bool {
        let (wrong, found) = self.test_masks(set.head());
        let (fits, found) = (wrong == 0, found != 0);
        let Some(rest) = &self.rest else { return fits & found };
        let (listed_fit, listed_found) = match set {
            Storage::Inline(head) => rest.test_ids(|ranges| listed_in(head.cells(), ranges) != 0),
            Storage::Spilled(_) => rest.test_spilled_ids(set),
        };
        fits & listed_fit & (found | listed_found) & (rest.denied.is_empty() || rest.allows(set))
    }
}

impl Rest {
    #[inline(always)]
    fn test_ids(&self, any_in: impl Fn(&[Range<u32>]) -> bool) -> (bool, bool) {
        let all = self.required.chunks(1).fold(true, |all, ids| all & any_in(ids));
        (all & !any_in(&self.forbidden), any_in(&self.one_of))
    }

    #[inline(never)]
    fn test_spilled_ids(&self, set: &Storage) -> (bool, bool) {
        self.test_ids(|ranges| ranges.iter().any(|ids| set.any_in(ids.clone())))
    }

    #[inline(never)]
    fn allows(&self, set: &Storage) -> bool {
        self.denied.iter().fold(true, |allowed, clause| allowed & !clause.holds(set))
    }
}
