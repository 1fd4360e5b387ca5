//! Registries of several shapes, and a naive model of tags as strings.
#![allow(dead_code, unreachable_pub, reason = "each test file uses a part")]

use gameplay_tags::{Expr, Registry, Tag};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

pub fn tags<const N: usize>(registry: &Registry, names: [&str; N]) -> [Tag; N] {
    names.map(|name| registry.tag(name).unwrap())
}

/// A random tree. Each tag hangs under one of the `reach` tags before it, or at the top.
pub fn tree(size: usize, reach: usize) -> Registry {
    let (mut rng, mut names) = (fastrand::Rng::with_seed(size as u64), Vec::<String>::new());
    for n in 0..size {
        let parent = names.get(rng.usize(n.saturating_sub(reach)..=n));
        let parent = parent.filter(|name| name.matches('.').count() < 9);
        names.push(parent.map_or(format!("T{n}"), |parent| format!("{parent}.T{n}")));
    }
    Registry::new(names).unwrap()
}

/// On both sides of each limit in the layout of a set: 256 tags, and 64 that have children.
pub fn registries() -> impl Strategy<Value = Registry> {
    static ALL: std::sync::LazyLock<Vec<Registry>> = std::sync::LazyLock::new(|| {
        [(12, 12), (100, 100), (256, 3), (257, 3), (3000, 3000)]
            .map(|(size, reach)| tree(size, reach))
            .into()
    });
    proptest::sample::select(&**ALL)
}

/// Picks tags that are often related, so that sets and queries meet.
pub fn pick(registry: &Registry, choice: u8) -> Tag {
    let cluster = usize::from(choice % 4) * (registry.len() - 8) / 3;
    let tag = registry.by_id((cluster + usize::from(choice / 4 % 8)) as u32).unwrap();
    registry.parent(tag).filter(|_| choice >= 224).unwrap_or(tag)
}

pub fn is_under(name: &str, parent: &str) -> bool {
    name.strip_prefix(parent).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

#[derive(Clone, Debug)]
pub enum Sketch {
    Has(u8),
    Exact(u8),
    All(Vec<Sketch>),
    Any(Vec<Sketch>),
    None(Vec<Sketch>),
}

pub fn sketches() -> impl Strategy<Value = Sketch> {
    let tag = prop_oneof![3 => any::<u8>().prop_map(Sketch::Has), 1 => any::<u8>().prop_map(Sketch::Exact)];
    tag.prop_recursive(4, 16, 3, |part| {
        let group =
            proptest::sample::select(vec![Sketch::All as fn(_) -> _, Sketch::Any, Sketch::None]);
        (group, proptest::collection::vec(part, 0..4)).prop_map(|(group, parts)| group(parts))
    })
}

impl Sketch {
    pub fn expr(&self, registry: &Registry) -> Expr {
        let exprs = |parts: &[Self]| parts.iter().map(|part| part.expr(registry)).collect();
        match self {
            Self::Has(choice) => pick(registry, *choice).into(),
            Self::Exact(choice) => pick(registry, *choice).exact(),
            Self::All(parts) => Expr::All(exprs(parts)),
            Self::Any(parts) => Expr::Any(exprs(parts)),
            Self::None(parts) => Expr::None(exprs(parts)),
        }
    }
}

pub fn is_true(registry: &Registry, expr: &Expr, held: &[&str]) -> bool {
    let meets = |part: &Expr| is_true(registry, part, held);
    match expr {
        Expr::Has(tag) => held.iter().any(|name| is_under(name, registry.name(*tag))),
        Expr::Exact(tag) => held.contains(&registry.name(*tag)),
        Expr::All(parts) => parts.iter().all(meets),
        Expr::Any(parts) => parts.iter().any(meets),
        Expr::None(parts) => !parts.iter().any(meets),
    }
}

pub fn bytes(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap()
}

pub fn through_serde<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    postcard::from_bytes(&bytes(value)).unwrap()
}
