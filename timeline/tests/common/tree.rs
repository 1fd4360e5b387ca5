//! Random nested blocks. Every time is a whole number of 1/64 s, which `f64` and `Time` both hold exactly.

use gameplay_timeline::{
    Block, Ease, Property, call, delay, parallel, sequence, span, stagger, tween, tween_by,
    tween_to,
};
use proptest::prelude::*;

pub(crate) const PROPERTIES: [Property<f32>; 2] = [super::X, super::Y];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Ends {
    Between(i8, i8),
    To(i8),
    By(i8),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub property: usize,
    pub ends: Ends,
    pub seconds: f64,
    /// The easing is time to this power.
    pub power: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Laps {
    Repeat(u32),
    Reversed,
    Yoyo,
    YoyoSwapped,
}

#[derive(Clone, Debug)]
pub(crate) enum Tree {
    Move(Move),
    Delay(f64),
    Call(u8),
    Span(u8, Box<Tree>),
    Sequence(Vec<Tree>),
    Parallel(Vec<Tree>),
    Stagger(f64, Vec<Tree>),
    Overlap(f64, Box<[Tree; 2]>),
    Speed(f64, Box<Tree>),
    Laps(Laps, Box<Tree>),
}

impl Tree {
    pub(crate) fn block(&self) -> Block<u8> {
        match self {
            &Self::Move(Move { property, ends, seconds, power }) => {
                let property = PROPERTIES[property];
                let ease = match power {
                    1 => Ease::Linear,
                    2 => Ease::QuadIn,
                    _ => Ease::CubicIn,
                };
                match ends {
                    Ends::Between(from, to) => {
                        tween(property, f32::from(from), f32::from(to), seconds, ease)
                    }
                    Ends::To(to) => tween_to(property, f32::from(to), seconds, ease),
                    Ends::By(amount) => tween_by(property, f32::from(amount), seconds, ease),
                }
            }
            Self::Delay(seconds) => delay(*seconds),
            Self::Call(event) => call(*event),
            Self::Span(event, tree) => span(*event, tree.block()),
            Self::Sequence(trees) => sequence(trees.iter().map(Self::block)),
            Self::Parallel(trees) => parallel(trees.iter().map(Self::block)),
            Self::Stagger(gap, trees) => stagger(*gap, trees.iter().map(Self::block)),
            Self::Overlap(lead, pair) => pair[0].block().overlap(*lead, pair[1].block()),
            Self::Speed(factor, tree) => tree.block().speed(*factor),
            Self::Laps(Laps::Repeat(count), tree) => tree.block().repeat(*count),
            Self::Laps(Laps::Reversed, tree) => tree.block().reversed(),
            Self::Laps(Laps::Yoyo, tree) => tree.block().yoyo(),
            Self::Laps(Laps::YoyoSwapped, tree) => tree.block().yoyo_swapped(),
        }
    }
}

/// With `relative`, some tweens start from wherever the property is.
pub(crate) fn tree(relative: bool) -> impl Strategy<Value = Tree> {
    let seconds = || (0..5u8).prop_map(|quarters| f64::from(quarters) / 4.0);
    let ends = (0..if relative { 3 } else { 1 }, -99..99i8, -99..99i8)
        .prop_map(|(kind, a, b)| [Ends::Between(a, b), Ends::To(a), Ends::By(a)][kind as usize]);
    let leaf = prop_oneof![
        1 => seconds().prop_map(Tree::Delay),
        2 => any::<u8>().prop_map(Tree::Call),
        5 => (0..2usize, ends, seconds(), 1..4u8).prop_map(|(property, ends, seconds, power)| {
            Tree::Move(Move { property, ends, seconds, power })
        }),
    ];
    leaf.prop_recursive(4, 24, 3, move |inner| {
        let trees = prop::collection::vec(inner.clone(), 0..4);
        let boxed = inner.clone().prop_map(Box::new);
        let laps = prop_oneof![
            (0..4u32).prop_map(Laps::Repeat),
            prop::sample::select(&[Laps::Reversed, Laps::Yoyo, Laps::YoyoSwapped][..]),
        ];
        prop_oneof![
            4 => trees.clone().prop_map(Tree::Sequence),
            2 => trees.clone().prop_map(Tree::Parallel),
            1 => (seconds(), trees).prop_map(|(gap, trees)| Tree::Stagger(gap, trees)),
            1 => (seconds(), prop::array::uniform2(inner))
                .prop_map(|(lead, pair)| Tree::Overlap(lead, pair.into())),
            2 => (any::<u8>(), boxed.clone()).prop_map(|(event, tree)| Tree::Span(event, tree)),
            1 => (prop::sample::select(&[0.5, 2.0][..]), boxed.clone())
                .prop_map(|(factor, tree)| Tree::Speed(factor, tree)),
            5 => (laps, boxed).prop_map(|(laps, tree)| Tree::Laps(laps, tree)),
        ]
    })
}
