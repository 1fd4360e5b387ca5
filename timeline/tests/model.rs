//! Random timelines and commands, against a model that looks at everything on every tick.

use std::collections::BTreeMap;

use gameplay_timeline::{
    Block, Ease, EventKind, Playback, Player, Property, Time, Timeline, call, delay, parallel,
    sequence, tween,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const TICK: Time = Time::from_millis(70);
const PROPERTIES: [Property<[f32; 2]>; 2] = [Property::new("a"), Property::new("b")];

#[derive(Clone, Copy, Debug)]
struct Move {
    property: usize,
    ends: [[f32; 2]; 2],
    ticks: u64,
    ease: Ease,
}

impl Move {
    fn block(self) -> Block<u8> {
        let Self { property, ends: [from, to], ticks, ease } = self;
        tween(PROPERTIES[property], from, to, TICK * ticks, ease)
    }

    fn value(self, tick: u64) -> [f32; 2] {
        self.block().build().unwrap().sample(PROPERTIES[self.property], TICK * tick).unwrap()
    }
}

#[derive(Clone, Debug)]
enum Tree {
    Move(Move),
    Delay(u64),
    Call(u8),
    Sequence(Vec<Tree>),
    Parallel(Vec<Tree>),
}

impl Tree {
    fn block(&self) -> Block<u8> {
        match self {
            Self::Move(motion) => motion.block(),
            Self::Delay(ticks) => delay(TICK * *ticks),
            Self::Call(event) => call(*event),
            Self::Sequence(trees) => sequence(trees.iter().map(Self::block)),
            Self::Parallel(trees) => parallel(trees.iter().map(Self::block)),
        }
    }

    /// Visits each leaf with its start, and returns the end.
    fn walk(&self, start: u64, visit: &mut impl FnMut(u64, &Self)) -> u64 {
        visit(start, self);
        match self {
            Self::Move(Move { ticks, .. }) | Self::Delay(ticks) => start + ticks,
            Self::Call(_) => start,
            Self::Sequence(trees) => trees.iter().fold(start, |at, tree| tree.walk(at, visit)),
            Self::Parallel(trees) => {
                trees.iter().map(|tree| tree.walk(start, visit)).max().unwrap_or(start)
            }
        }
    }
}

fn tree() -> impl Strategy<Value = Tree> {
    let ends = prop::array::uniform2(prop::array::uniform2(-99f32..99.0));
    let motion = (0..2usize, ends, 0..6u64, prop::sample::select(&Ease::ALL[..4]))
        .prop_map(|(property, ends, ticks, ease)| Tree::Move(Move { property, ends, ticks, ease }));
    let leaf = prop_oneof![
        3 => motion,
        1 => (0..4u64).prop_map(Tree::Delay),
        1 => any::<u8>().prop_map(Tree::Call),
    ];
    leaf.prop_recursive(3, 12, 4, |inner| {
        let trees = prop::collection::vec(inner, 0..5);
        prop_oneof![trees.clone().prop_map(Tree::Sequence), trees.prop_map(Tree::Parallel)]
    })
}

/// A target and a property.
type Channel = (u8, usize);
type Told = (Playback, u8, EventKind<u8>);

#[derive(Default)]
struct Model {
    now: u64,
    /// Oldest first: the handle, tree, target, start, and the last tick that was looked at.
    live: Vec<(Playback, Tree, u8, u64, Option<u64>)>,
    /// The playback, its start, and the tween.
    running: BTreeMap<Channel, (Playback, u64, Move)>,
    world: BTreeMap<Channel, [f32; 2]>,
    events: Vec<Told>,
}

impl Model {
    fn look(&mut self) {
        let now = self.now;
        let ages: Vec<_> = self.live.iter().map(|live| live.0).collect();
        let age = |handle| ages.iter().position(|&other| other == handle);
        self.live.retain_mut(|(handle, tree, target, started, seen)| {
            if seen.replace(now) == Some(now) {
                return true;
            }
            let end = tree.walk(*started, &mut |start, leaf| match *leaf {
                Tree::Call(event) if start == now => {
                    self.events.push((*handle, *target, EventKind::Call(event)));
                }
                Tree::Move(motion) if start == now => {
                    let channel = (*target, motion.property);
                    let beaten =
                        self.running.get(&channel).is_some_and(|&(rival, since, other)| {
                            age(rival) > age(*handle) && since + other.ticks > now
                        });
                    if !beaten {
                        self.running.insert(channel, (*handle, now, motion));
                    }
                }
                _ => {}
            });
            if end == now {
                self.events.push((*handle, *target, EventKind::Completed));
            }
            end > now
        });
        self.running.retain(|channel, &mut (_, since, motion)| {
            self.world.insert(*channel, motion.value(now - since));
            now < since + motion.ticks
        });
    }

    fn advance(&mut self, ticks: u64) {
        self.look();
        for _ in 0..ticks {
            self.now += 1;
            self.look();
        }
    }

    fn cancel(&mut self, handle: Playback) -> bool {
        self.running.retain(|_, running| running.0 != handle);
        self.live.extract_if(.., |live| live.0 == handle).count() == 1
    }
}

#[derive(Clone, Debug)]
enum Command {
    Play(Tree, u8),
    Cancel(prop::sample::Index),
    Advance { ticks: u64, slice: u64 },
    Read,
    Restore,
}

fn command() -> impl Strategy<Value = Command> {
    prop_oneof![
        3 => (tree(), 0..3u8).prop_map(|(tree, target)| Command::Play(tree, target)),
        1 => any::<prop::sample::Index>().prop_map(Command::Cancel),
        3 => (0..5u64, 2_000_000..90_000_000u64)
            .prop_map(|(ticks, slice)| Command::Advance { ticks, slice }),
        2 => Just(Command::Read),
        1 => Just(Command::Restore),
    ]
}

fn read(player: &mut Player<u8, u8>) -> (Vec<(Channel, [f32; 2])>, Vec<Told>) {
    let mut changes = Vec::new();
    for (index, property) in PROPERTIES.into_iter().enumerate() {
        changes.extend(player.changes_of(property).map(|(target, value)| ((target, index), value)));
    }
    let events = std::iter::from_fn(|| player.next_event().unwrap());
    (changes, events.map(|event| (event.playback, event.target, event.kind)).collect())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The twin takes the same time in other slices, and is restored from snapshots on the way.
    #[test]
    fn players_follow_the_model(commands in prop::collection::vec(command(), 0..50)) {
        let (mut player, mut twin) = (Player::new(), Player::new());
        let (mut model, mut world, mut handles) = (Model::default(), BTreeMap::new(), Vec::new());
        for command in commands {
            match command {
                Command::Play(tree, target) => {
                    let timeline: Timeline<u8> = tree.block().build().unwrap();
                    let handle = player.play(&timeline, target);
                    prop_assert_eq!(twin.play(&timeline, target), handle);
                    model.live.push((handle, tree, target, model.now, None));
                    handles.push(handle);
                }
                Command::Cancel(_) if handles.is_empty() => {}
                Command::Cancel(index) => {
                    let handle = *index.get(&handles);
                    let was_live = model.cancel(handle);
                    prop_assert_eq!([player.cancel(handle), twin.cancel(handle)], [was_live; 2]);
                }
                Command::Advance { ticks, slice } => {
                    model.advance(ticks);
                    player.advance(TICK * ticks);
                    let units = (TICK * ticks).units();
                    (0..units / slice).for_each(|_| twin.advance(Time::from_units(slice)));
                    twin.advance(Time::from_units(units % slice));
                }
                Command::Read => {
                    let (changes, events) = read(&mut player);
                    prop_assert_eq!(&read(&mut twin), &(changes.clone(), events.clone()));
                    prop_assert_eq!(BTreeMap::from_iter(changes.clone()).len(), changes.len());
                    world.extend(changes);
                    prop_assert_eq!(&world, &model.world);
                    prop_assert_eq!(events, std::mem::take(&mut model.events));
                }
                Command::Restore => {
                    let bytes = postcard::to_allocvec(&twin).unwrap();
                    prop_assert_eq!(&bytes, &postcard::to_allocvec(&player).unwrap());
                    twin.clone_from(&postcard::from_bytes(&bytes).unwrap());
                }
            }
            prop_assert_eq!(&player, &twin);
            prop_assert_eq!(player.len(), model.live.len());
        }
    }
}
