//! The compiled form of a query.

use alloc::sync::Arc;

use alloc::vec::Vec;
use core::ops::Range;

use super::Expr;
use crate::Tag;
use crate::set::cells::{CELLS, Words, broad, fit, listed_in, range_mask};
use crate::set::storage::{Head, Storage};

/// Some of a set's bits.
#[derive(Clone, Copy, Default, PartialEq)]
struct Mask(Words);

impl Mask {
    fn union(self, other: Self) -> Self {
        Self(core::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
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
        let mut places = Self::default();
        match tag.broad_bit_for(&ids) {
            Some(bit) => places.bits.0[CELLS + bit as usize / 32] = 1 << (bit % 32),
            None if tag.stamp().lists_ids() => places.ids.push(ids),
            None => places.bits.0[..CELLS].copy_from_slice(&range_mask(ids)),
        }
        places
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
        let (needs_one, one_of) = (one_of.is_some(), one_of.unwrap_or_default());
        let roles = [(required.ids, REQUIRED), (forbidden.ids, FORBIDDEN), (one_of.ids, ONE_OF)];
        let with_role =
            |(ranges, role): (Vec<_>, u8)| ranges.into_iter().map(move |ids| (ids, role));
        let ranges: Vec<_> = roles.into_iter().flat_map(with_role).collect();
        Clause {
            tested,
            required: required.bits,
            one_of: one_of.bits,
            needs_one,
            reads_cells: tested.union(one_of.bits).0[..CELLS] != [0; CELLS],
            rest: (ranges.len() + denied.len() > 0).then(|| Arc::new(Rest { ranges, denied })),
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
    pub(super) needs_one: bool,
    reads_cells: bool,
    rest: Option<Arc<Rest>>,
}

const REQUIRED: u8 = 1;
const FORBIDDEN: u8 = 2;
const ONE_OF: u8 = 4;

/// What does not fit the masks.
struct Rest {
    /// Ranges of listed ids, each with its role.
    ranges: Vec<(Range<u32>, u8)>,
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

    #[inline(always)]
    pub(super) fn fits_masks(&self, head: &Head, needs_one: bool) -> bool {
        let masks @ [tested, required, one_of] = [&self.tested.0, &self.required.0, &self.one_of.0];
        if self.reads_cells {
            return fit(&head.words, masks, needs_one);
        }
        let shared = head.broad() & broad(one_of) | u64::from(!needs_one);
        (head.broad() & broad(tested) == broad(required)) & (shared != 0)
    }

    #[inline(never)]
    pub(super) fn holds(&self, set: &Storage) -> bool {
        let Some(rest) = &self.rest else { return self.fits_masks(set.head(), self.needs_one) };
        let allowed = rest.denied.iter().fold(true, |allowed, clause| allowed & !clause.holds(set));
        allowed & self.fits_ranges(set.head(), rest, |ids| set.any_in(ids))
    }

    /// The same for a set whose ids are all in its head, with no call if the clause does not nest.
    #[inline(always)]
    pub(super) fn holds_inline(&self, head: &Head) -> Option<bool> {
        let rest = self.rest.as_ref().filter(|rest| rest.denied.is_empty())?;
        Some(self.fits_ranges(head, rest, |ids| listed_in(head.cells(), ids)))
    }

    #[inline(always)]
    fn fits_ranges(&self, head: &Head, rest: &Rest, any_in: impl Fn(Range<u32>) -> bool) -> bool {
        let mut marks = 0;
        for (ids, role) in &rest.ranges {
            // A required range leaves its mark by being missed, and the others by being hit.
            marks |= (if any_in(ids.clone()) { !REQUIRED } else { REQUIRED }) & role;
        }
        (marks & (REQUIRED | FORBIDDEN) == 0)
            & self.fits_masks(head, self.needs_one & (marks & ONE_OF == 0))
    }
}
