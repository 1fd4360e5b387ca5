//! The serde form of a query is flat, so that no input can make deserialising recurse deeply.

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Expr, Query};
use crate::Tag;

/// A tag, or a group with the number of parts that follow it.
#[derive(Serialize, Deserialize)]
enum Token {
    Has(Tag),
    Exact(Tag),
    All(u32),
    Any(u32),
    None(u32),
}

impl Serialize for Query {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tokens = self.expr.walk().map(|(expr, _)| match expr {
            Expr::Has(tag) => Token::Has(*tag),
            Expr::Exact(tag) => Token::Exact(*tag),
            Expr::All(parts) => Token::All(parts.len() as u32),
            Expr::Any(parts) => Token::Any(parts.len() as u32),
            Expr::None(parts) => Token::None(parts.len() as u32),
        });
        tokens.collect::<Vec<_>>().serialize(serializer)
    }
}

fn assemble(tokens: &mut impl Iterator<Item = Token>, depth_left: usize) -> Option<Expr> {
    let token = tokens.next()?;
    let mut parts =
        |count| (0..count).map(|_| assemble(tokens, depth_left.checked_sub(1)?)).collect();
    match token {
        Token::Has(tag) => Some(Expr::Has(tag)),
        Token::Exact(tag) => Some(Expr::Exact(tag)),
        Token::All(count) => Option::map(parts(count), Expr::All),
        Token::Any(count) => Option::map(parts(count), Expr::Any),
        Token::None(count) => Option::map(parts(count), Expr::None),
    }
}

impl<'de> Deserialize<'de> for Query {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut tokens = Vec::<Token>::deserialize(deserializer)?.into_iter();
        let expr = assemble(&mut tokens, Self::MAX_DEPTH).filter(|_| tokens.len() == 0);
        let expr = expr.ok_or_else(|| de::Error::custom("a query's groups do not add up"))?;
        Self::new(expr).map_err(de::Error::custom)
    }
}
