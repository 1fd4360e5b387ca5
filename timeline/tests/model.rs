//! Random nested blocks, against a naive recursive model in `f64`.

mod common;

use common::tree::{Ends, Laps, Move, PROPERTIES, Tree, tree};
use common::{Stage, X, Y, events, seeded};
use gameplay_timeline::EventKind::{self, Begin, Call, Completed, End};
use gameplay_timeline::{Play, Time};
use proptest::prelude::*;

/// Where both properties are before the timeline starts.
const ORIGIN: f32 = 7.0;

#[derive(Clone)]
enum Writer {
    Move(Move),
    /// It starts `lead` into its first lap, with the first tween of its property.
    Laps {
        property: usize,
        lead: f64,
        laps: Laps,
        lap: Layout,
    },
}

/// Writers and events with their times, in the order in which they were written.
#[derive(Clone, Default)]
struct Layout {
    length: f64,
    writers: Vec<(f64, Writer)>,
    events: Vec<(f64, EventKind<u8>)>,
}

impl Layout {
    fn of(tree: &Tree, scale: f64) -> Self {
        let mut all = Self::default();
        let of = |tree| Self::of(tree, scale);
        match tree {
            Tree::Move(motion) => {
                all.length = motion.seconds * scale;
                all.writers.push((0.0, Writer::Move(Move { seconds: all.length, ..*motion })));
            }
            Tree::Delay(seconds) => all.length = seconds * scale,
            Tree::Call(event) => all.events.push((0.0, Call(*event))),
            Tree::Span(event, tree) => {
                all.events.push((0.0, Begin(*event)));
                all.add(0.0, of(tree));
                all.events.push((all.length, End(*event)));
            }
            Tree::Sequence(trees) => trees.iter().for_each(|tree| all.add(all.length, of(tree))),
            Tree::Parallel(trees) => trees.iter().for_each(|tree| all.add(0.0, of(tree))),
            Tree::Stagger(gap, trees) => {
                for (place, tree) in trees.iter().enumerate() {
                    all.add(gap * scale * place as f64, of(tree));
                }
            }
            Tree::Overlap(lead, pair) => {
                all = of(&pair[0]);
                all.add((all.length - lead * scale).max(0.0), of(&pair[1]));
            }
            Tree::Speed(factor, tree) => all = Self::of(tree, scale / factor),
            Tree::Laps(Laps::Repeat(0), _) => {}
            Tree::Laps(laps, tree) => {
                let lap = of(tree);
                for backward in directions(*laps) {
                    let events = if backward { lap.retraced_events() } else { lap.events.clone() };
                    all.add(all.length, Self { length: lap.length, writers: vec![], events });
                }
                for property in 0..PROPERTIES.len() {
                    let Some(&(first, _)) = lap.writers_of(property).next() else { continue };
                    let lead = if *laps == Laps::Reversed { 0.0 } else { first };
                    all.writers.push((
                        lead,
                        Writer::Laps { property, lead, laps: *laps, lap: lap.clone() },
                    ));
                }
            }
        }
        all.writers.sort_by(|a, b| a.0.total_cmp(&b.0));
        all.events.sort_by(|a, b| a.0.total_cmp(&b.0));
        all
    }

    fn add(&mut self, start: f64, other: Self) {
        self.length = self.length.max(start + other.length);
        self.writers.extend(other.writers.into_iter().map(|(at, writer)| (start + at, writer)));
        self.events.extend(other.events.into_iter().map(|(at, event)| (start + at, event)));
    }

    fn retraced_events(&self) -> Vec<(f64, EventKind<u8>)> {
        let mirrored = |event| match event {
            Begin(event) => End(event),
            End(event) => Begin(event),
            other => other,
        };
        self.events.iter().rev().map(|&(at, event)| (self.length - at, mirrored(event))).collect()
    }

    fn writers_of(&self, property: usize) -> impl Iterator<Item = &(f64, Writer)> {
        self.writers.iter().filter(move |(_, writer)| match writer {
            Writer::Move(motion) => motion.property == property,
            Writer::Laps { property: written, .. } => *written == property,
        })
    }

    /// Where a property that came in at `entry` is at `time`.
    fn value(&self, property: usize, time: f64, entry: f64, swapped: bool) -> f64 {
        let mut writers = self.writers_of(property).filter(|(at, _)| *at <= time).peekable();
        let mut value = entry;
        while let Some((start, writer)) = writers.next() {
            let (until, cut) = writers.peek().map_or((time, false), |next| (next.0, true));
            value = writer.value(property, until - start, value, swapped && !cut);
        }
        value
    }

    /// Like `value`, but before the first tween it shows where that starts.
    fn retraced(&self, property: usize, time: f64, entry: f64, swapped: bool) -> f64 {
        match self.writers_of(property).next().unwrap() {
            (start, first) if time < *start => first.start_value(property, entry),
            _ => self.value(property, time, entry, swapped),
        }
    }
}

/// Whether each lap runs backwards.
fn directions(laps: Laps) -> Vec<bool> {
    match laps {
        Laps::Repeat(count) => vec![false; count as usize],
        Laps::Reversed => vec![true],
        Laps::Yoyo | Laps::YoyoSwapped => vec![false, true],
    }
}

impl Writer {
    fn start_value(&self, property: usize, entry: f64) -> f64 {
        match self {
            Self::Move(Move { ends: Ends::Between(from, _), .. }) => f64::from(*from),
            Self::Move(_) => entry,
            Self::Laps { laps: Laps::Reversed, lap, .. } => {
                lap.value(property, lap.length, entry, false)
            }
            Self::Laps { lap, .. } => lap.retraced(property, -1.0, entry, false),
        }
    }

    fn value(&self, property: usize, time: f64, entry: f64, swapped: bool) -> f64 {
        match self {
            Self::Move(Move { ends, seconds, power, .. }) => {
                let (from, to) = match *ends {
                    Ends::Between(from, to) => (from.into(), to.into()),
                    Ends::To(to) => (entry, to.into()),
                    Ends::By(amount) => (entry, entry + f64::from(amount)),
                };
                let done = if time >= *seconds { 1.0 } else { time / seconds };
                let ease = |done: f64| done.powi((*power).into());
                from + (to - from) * if swapped { 1.0 - ease(1.0 - done) } else { ease(done) }
            }
            Self::Laps { lead, laps, lap, .. } => {
                let (mut time, mut value) = (time + lead, entry);
                for backward in directions(*laps) {
                    let over = time >= lap.length;
                    value = if backward {
                        let back = if over { -1.0 } else { lap.length - time };
                        lap.retraced(property, back, entry, swapped != (*laps == Laps::YoyoSwapped))
                    } else {
                        lap.value(property, time, value, swapped)
                    };
                    if !over {
                        break;
                    }
                    time -= lap.length;
                }
                value
            }
        }
    }
}

/// Looks between the instants at which things happen, where no value is in the middle of a jump.
fn check(tree: &Tree, stride: u32) -> Result<(), TestCaseError> {
    let (layout, timeline) = (Layout::of(tree, 1.0), tree.block().build().unwrap());
    prop_assert_eq!(timeline.duration(), Some(layout.length.into()));
    let play = Play::new().with(X, ORIGIN).with(Y, ORIGIN);
    let mut player = Stage::new();
    player.play_with(&timeline, 0, &play);
    let mut expected = layout.events.clone();
    expected.push((layout.length, Completed));
    let (mut world, mut before, mut now) = ([ORIGIN; 2], 0.0, 1.0 / 128.0);
    while !expected.is_empty() {
        player.advance(now - before);
        let due: Vec<_> = expected.extract_if(.., |(at, _)| *at <= now).map(|due| due.1).collect();
        prop_assert_eq!(events(&mut player), due, "at {}", now);
        for (index, property) in PROPERTIES.into_iter().enumerate() {
            player.changes_of(property).for_each(|(_, value)| world[index] = value);
            let (got, model) = (world[index], layout.value(index, now, ORIGIN.into(), false));
            let close = (f64::from(got) - model).abs() < 2e-3;
            prop_assert!(close, "property {} is {} at {}, not {}", index, got, now, model);
            let sampled = timeline.sample_with(property, Time::from(now), &play);
            prop_assert_eq!(sampled.unwrap_or(ORIGIN), got, "sampling {} at {}", index, now);
        }
        (before, now) = (now, now + f64::from(stride) / 64.0);
    }
    prop_assert!(player.is_empty());
    Ok(())
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn tweens_with_both_ends_follow_the_model(tree in tree(false), stride in 3..90u32) {
        check(&tree, stride)?;
    }

    #[test]
    fn relative_tweens_follow_the_model(tree in tree(true), stride in 3..90u32) {
        check(&tree, stride)?;
    }

    /// Quarters of a second land on the very instants at which values jump.
    #[test]
    fn playing_and_seeking_equal_sampling_at_every_jump(tree in tree(true), quarters in 1..4u32) {
        let timeline = tree.block().build().unwrap();
        let play = Play::new().with(X, ORIGIN).with(Y, ORIGIN);
        let mut player = Stage::new();
        player.play_with(&timeline, 0, &play);
        let (step, mut now, mut x) = (f64::from(quarters) / 4.0, 0.0, None);
        while !player.is_empty() {
            now += step;
            x = common::step(&mut player, step).pop().or(x);
            prop_assert_eq!(x, timeline.sample_with(X, now, &play), "playing to {}", now);
            let mut seeker = Stage::new();
            let playback = seeker.play_with(&timeline, 0, &play);
            seeker.seek(playback, now);
            prop_assert_eq!(common::taken(&mut seeker).pop(), x, "seeking to {}", now);
        }
    }

    #[test]
    fn playing_back_to_the_start_mirrors_the_events(tree in tree(false)) {
        let layout = Layout::of(&tree, 1.0);
        let timeline = gameplay_timeline::delay(1.0)
            .then(tree.block())
            .then(gameplay_timeline::delay(1.0));
        let (mut player, playback) = common::started(timeline);
        player.advance(layout.length + 1.5);
        events(&mut player);
        player.reverse(playback);
        player.advance(layout.length + 1.5);
        let mirrored = layout.retraced_events().into_iter().map(|(_, event)| event);
        prop_assert_eq!(events(&mut player), Vec::from_iter(mirrored.chain([Completed])));
    }
}
