use alloc::vec;
use alloc::vec::Vec;
use core::ops::{BitAnd, BitOr, Not};

use crate::{Tag, TagSet};

/// A condition on a set, to compile into a [`Query`](crate::Query). Tags and expressions combine with `&`,
/// `|` and `!`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    /// The set holds this tag or one under it.
    Has(Tag),
    /// The set holds this very tag.
    Exact(Tag),
    /// Each part is true. All of nothing is true.
    All(Vec<Expr>),
    /// Some part is true. Any of nothing is false.
    Any(Vec<Expr>),
    /// No part is true.
    None(Vec<Expr>),
}

impl Expr {
    /// Each of these tags or expressions.
    pub fn all(parts: impl IntoIterator<Item = impl Into<Expr>>) -> Self {
        Self::All(parts.into_iter().map(Into::into).collect())
    }

    /// One or more of these tags or expressions.
    pub fn any(parts: impl IntoIterator<Item = impl Into<Expr>>) -> Self {
        Self::Any(parts.into_iter().map(Into::into).collect())
    }

    /// None of these tags or expressions.
    pub fn none(parts: impl IntoIterator<Item = impl Into<Expr>>) -> Self {
        Self::None(parts.into_iter().map(Into::into).collect())
    }

    /// The parts of a group. A tag has none.
    pub(crate) fn parts(&self) -> &[Expr] {
        match self {
            Self::Has(_) | Self::Exact(_) => &[],
            Self::All(parts) | Self::Any(parts) | Self::None(parts) => parts,
        }
    }

    pub(crate) fn tag(&self) -> Option<Tag> {
        match self {
            Self::Has(tag) | Self::Exact(tag) => Some(*tag),
            _ => None,
        }
    }

    /// The expression and all within it, each group before its parts, with how many groups are around each.
    pub(crate) fn walk(&self) -> impl Iterator<Item = (&Expr, usize)> {
        let mut open: smallvec::SmallVec<[_; 8]> =
            smallvec::smallvec![core::slice::from_ref(self).iter()];
        core::iter::from_fn(move || {
            loop {
                let Some(expr) = open.last_mut()?.next() else {
                    open.pop();
                    continue;
                };
                open.push(expr.parts().iter());
                return Some((expr, open.len() - 2));
            }
        })
    }

    pub(crate) fn map_tags<E>(&self, map: &impl Fn(Tag) -> Result<Tag, E>) -> Result<Self, E> {
        let parts = || self.parts().iter().map(|part| part.map_tags(map)).collect::<Result<_, E>>();
        Ok(match self {
            Self::Has(tag) => Self::Has(map(*tag)?),
            Self::Exact(tag) => Self::Exact(map(*tag)?),
            Self::All(_) => Self::All(parts()?),
            Self::Any(_) => Self::Any(parts()?),
            Self::None(_) => Self::None(parts()?),
        })
    }

    /// The first clause that keeps the expression from being true of `set`.
    pub(super) fn failing_clause(&self, set: &TagSet) -> Option<Expr> {
        let fails = |part: &Expr| part.failing_clause(set);
        match self {
            Self::Has(tag) => (!set.has(*tag)).then(|| self.clone()),
            Self::Exact(tag) => (!set.has_exact(*tag)).then(|| self.clone()),
            Self::All(parts) => parts.iter().find_map(fails),
            Self::Any(parts) => {
                parts.iter().all(|part| fails(part).is_some()).then(|| self.clone())
            }
            Self::None(parts) => {
                parts.iter().find(|part| fails(part).is_none()).cloned().map(Not::not)
            }
        }
    }
}

impl Tag {
    /// The condition that a set holds this very tag, not just one under it.
    pub fn exact(self) -> Expr {
        Expr::Exact(self)
    }
}

impl From<Tag> for Expr {
    fn from(tag: Tag) -> Self {
        Self::Has(tag)
    }
}

/// `a & b & c` makes one group of three, so that a long chain does not nest.
macro_rules! joining_operator {
    ($operator:ident, $method:ident, $group:ident) => {
        impl<Other: Into<Expr>> $operator<Other> for Expr {
            type Output = Expr;

            fn $method(self, other: Other) -> Expr {
                let mut parts = match self {
                    Expr::$group(parts) => parts,
                    first => vec![first],
                };
                parts.push(other.into());
                Expr::$group(parts)
            }
        }

        impl<Other: Into<Expr>> $operator<Other> for Tag {
            type Output = Expr;

            fn $method(self, other: Other) -> Expr {
                Expr::Has(self).$method(other)
            }
        }
    };
}

joining_operator!(BitAnd, bitand, All);
joining_operator!(BitOr, bitor, Any);

impl Not for Expr {
    type Output = Expr;

    fn not(self) -> Expr {
        Expr::none([self])
    }
}

impl Not for Tag {
    type Output = Expr;

    fn not(self) -> Expr {
        Expr::none([self])
    }
}
