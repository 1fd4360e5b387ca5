//! The text form of a query.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::{self, Write};

use super::{Expr, Query};
use crate::{QueryError, Registry, Tag};

fn needs_quotes(c: char) -> bool {
    c.is_whitespace() || matches!(c, '&' | '|' | '!' | '=' | '(' | ')' | ',' | '"')
}

impl Query {
    /// Reads the text form. Names follow redirects.
    ///
    /// | text | true of a set that |
    /// | --- | --- |
    /// | `Status.Stunned` | holds that tag or one under it |
    /// | `=Status` | holds that very tag |
    /// | `"Shop.R&D"` | the same, for a name with a space or one of `&\|!=(),"`; write `\"` and `\\` inside |
    /// | `!a`, `a & b`, `a \| b`, `(a)` | as in Rust: `!` binds tightest, then `&`, then `\|` |
    /// | `all(a, b)`, `any(a, b)`, `none(a, b)` | meets all, any or none of the parts; `all()` is always true |
    pub fn parse(registry: &Registry, text: &str) -> Result<Self, QueryError> {
        let mut parser = Parser { registry, text, rest: text, depth: 0, operands: 0 };
        let expr = parser.either()?;
        if !parser.rest.is_empty() {
            return Err(parser.error("expected `&`, `|` or the end of the query"));
        }
        Self::new(expr)
    }
}

struct Parser<'a> {
    registry: &'a Registry,
    text: &'a str,
    rest: &'a str,
    depth: usize,
    operands: usize,
}

type Parsed = Result<Expr, QueryError>;

impl<'a> Parser<'a> {
    fn either(&mut self) -> Parsed {
        self.joined('|', Expr::Any, |parser| parser.joined('&', Expr::All, Self::operand))
    }

    fn joined(
        &mut self,
        by: char,
        group: fn(Vec<Expr>) -> Expr,
        part: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let first = part(self)?;
        if !self.eat(by) {
            return Ok(first);
        }
        let mut parts = vec![first, part(self)?];
        while self.eat(by) {
            parts.push(part(self)?);
        }
        Ok(group(parts))
    }

    fn operand(&mut self) -> Parsed {
        self.operands += 1;
        // Each pair of brackets counts here, though it is no part of the query.
        if self.operands > 2 * Query::MAX_PARTS {
            return Err(self.error(QueryError::TooLong));
        }
        if self.eat('!') {
            return self.nested(|parser| Ok(!parser.operand()?));
        }
        if self.eat('(') {
            let inner = self.nested(Self::either)?;
            return self.close("expected `&`, `|` or `)`").map(|()| inner);
        }
        if self.eat('=') {
            return self.tag().map(Expr::Exact);
        }
        let start = self.rest;
        let group = match self.word() {
            word if word.eq_ignore_ascii_case("all") => Some(Expr::All as fn(_) -> _),
            word if word.eq_ignore_ascii_case("any") => Some(Expr::Any as _),
            word if word.eq_ignore_ascii_case("none") => Some(Expr::None as _),
            _ => None,
        };
        if let Some(group) = group.filter(|_| self.eat('(')) {
            return self.nested(|parser| parser.arguments().map(group));
        }
        self.rest = start;
        self.tag().map(Expr::Has)
    }

    fn arguments(&mut self) -> Result<Vec<Expr>, QueryError> {
        let mut parts = Vec::new();
        while !self.eat(')') {
            parts.push(self.either()?);
            if !self.eat(',') {
                self.close("expected `&`, `|`, `,` or `)`")?;
                break;
            }
        }
        Ok(parts)
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        if self.depth == Query::MAX_DEPTH {
            return Err(self.error(QueryError::TooDeep));
        }
        self.depth += 1;
        let expr = parse(self);
        self.depth -= 1;
        expr
    }

    fn tag(&mut self) -> Result<Tag, QueryError> {
        self.rest = self.rest.trim_start();
        let start = self.rest;
        let quoted = self.quoted()?;
        let name = match &quoted {
            Some(name) => name,
            None => self.word(),
        };
        if name.is_empty() && quoted.is_none() {
            return Err(self.error("expected a tag, `!`, `=` or `(`"));
        }
        self.registry.tag(name).map_err(|unknown| {
            // The name may go on past a character that ends a bare one.
            let ends = start.char_indices().filter(|&(_, c)| needs_quotes(c)).map(|(end, _)| end);
            let mut longer = ends.chain([start.len()]).take(16).map(|end| start[..end].trim());
            match longer.find(|name| quoted.is_none() && self.registry.get(name).is_some()) {
                Some(name) => QueryError::Syntax {
                    column: self.column(start),
                    problem: format!("the name `{name}` needs double quotes around it"),
                },
                None => QueryError::UnknownTag { column: self.column(start), unknown },
            }
        })
    }

    fn quoted(&mut self) -> Result<Option<String>, QueryError> {
        let Some(inside) = self.rest.strip_prefix('"') else { return Ok(None) };
        let (mut name, mut chars) = (String::new(), inside.chars());
        while let Some(c) = chars.next() {
            if c == '"' {
                self.rest = chars.as_str();
                return Ok(Some(name));
            }
            name.extend(if c == '\\' { chars.next() } else { Some(c) });
        }
        Err(self.error("this quote is not closed"))
    }

    fn close(&mut self, problem: &str) -> Result<(), QueryError> {
        if self.eat(')') { Ok(()) } else { Err(self.error(problem)) }
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    fn column(&self, rest: &str) -> usize {
        self.text[..self.text.len() - rest.len()].chars().count() + 1
    }

    fn error(&self, problem: impl ToString) -> QueryError {
        QueryError::Syntax { column: self.column(self.rest), problem: problem.to_string() }
    }

    fn word(&mut self) -> &'a str {
        let (word, rest) =
            self.rest.split_at(self.rest.find(needs_quotes).unwrap_or(self.rest.len()));
        self.rest = rest;
        word
    }
}

/// How tightly the text around an expression binds. A looser expression needs brackets there.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Loose,
    Or,
    And,
}

impl Expr {
    /// Prints the text form that [`Query::parse`] reads.
    pub fn display(&self, registry: &Registry) -> impl fmt::Display {
        fmt::from_fn(|f| self.print(registry, Binding::Loose, f))
    }

    fn print(&self, registry: &Registry, around: Binding, f: &mut fmt::Formatter) -> fmt::Result {
        let infix = |own, by| if around < own { ("", by, own, "") } else { ("(", by, own, ")") };
        let (open, by, within, close) = match (self, self.parts().len()) {
            (Self::Has(tag), _) => return print_name(registry.name(*tag), f),
            (Self::Exact(tag), _) => {
                return f.write_char('=').and(print_name(registry.name(*tag), f));
            }
            (Self::All(_), 2..) => infix(Binding::And, " & "),
            (Self::Any(_), 2..) => infix(Binding::Or, " | "),
            (Self::None(_), 1) => ("!", "", Binding::And, ""),
            (Self::All(_), _) => ("all(", ", ", Binding::Loose, ")"),
            (Self::Any(_), _) => ("any(", ", ", Binding::Loose, ")"),
            (Self::None(_), _) => ("none(", ", ", Binding::Loose, ")"),
        };
        f.write_str(open)?;
        for (position, part) in self.parts().iter().enumerate() {
            f.write_str(if position == 0 { "" } else { by })?;
            part.print(registry, within, f)?;
        }
        f.write_str(close)
    }
}

fn print_name(name: &str, f: &mut fmt::Formatter) -> fmt::Result {
    if name.contains(needs_quotes) {
        write!(f, "\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
    } else {
        f.write_str(name)
    }
}
