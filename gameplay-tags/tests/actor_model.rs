//! Counts, grants, listeners and the index against a model that compares strings and recomputes everything.

mod common;

use std::collections::BTreeMap;

use common::*;
use gameplay_tags::{ActorTags, Change, Owner, Query, Registry, Subscription, Tag, Watch};
use proptest::collection::vec;
use proptest::prelude::*;

#[derive(Clone, Debug)]
enum Step {
    Add(u8, u8),
    Remove(u8, u8),
    SetCount(u8, u8, u32),
    Grant(u8, u8, u64),
    Release(u8, u8, u64),
    DropOwner(u64),
    Clear(u8),
    RemoveActor(u8),
    Subscribe(u8, u8, Sketch, Option<u8>, Option<u64>),
    Unsubscribe(usize),
    Deliver,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let (actor, owner) = (|| 0..3_u8, || 0..3_u64);
    let tag = || prop_oneof![0..12_u8, any::<u8>()];
    let maybe = (proptest::option::of(actor()), proptest::option::of(owner()));
    let step = prop_oneof![
        8 => (actor(), tag()).prop_map(|(a, t)| Step::Add(a, t)),
        6 => (actor(), tag()).prop_map(|(a, t)| Step::Remove(a, t)),
        1 => (actor(), tag(), 0..3_u32).prop_map(|(a, t, n)| Step::SetCount(a, t, n)),
        4 => (actor(), tag(), owner()).prop_map(|(a, t, o)| Step::Grant(a, t, o)),
        4 => (actor(), tag(), owner()).prop_map(|(a, t, o)| Step::Release(a, t, o)),
        1 => owner().prop_map(Step::DropOwner),
        1 => actor().prop_map(Step::Clear),
        1 => actor().prop_map(Step::RemoveActor),
        5 => (0..6_u8, tag(), sketches(), maybe).prop_map(|(k, t, q, (a, o))| Step::Subscribe(k, t, q, a, o)),
        1 => any::<usize>().prop_map(Step::Unsubscribe),
        2 => Just(Step::Deliver),
    ];
    vec(step, 0..90)
}

/// A row for each time that an actor holds a tag, with its owner.
type Held<'r> = Vec<(u8, &'r str, Option<u64>)>;
/// For a listener, an actor and a tag (none for a query): a count, or 1 for true.
type Readings<'r> = BTreeMap<(usize, u8, &'r str), u32>;

struct Listener {
    handle: Subscription,
    kind: u8,
    tag: Tag,
    query: Query,
    actor: Option<u8>,
    owner: Option<u64>,
    hears: bool,
    live: bool,
}

fn names<'r>(held: &Held<'r>, actor: u8) -> Vec<&'r str> {
    held.iter().filter(|row| row.0 == actor).map(|row| row.1).collect()
}

/// What the listener would say of an actor that holds `names`.
fn read<'r>(registry: &'r Registry, listener: &Listener, names: &[&'r str]) -> Vec<(&'r str, u32)> {
    let own = registry.name(listener.tag);
    let under = || names.iter().filter(|name| is_under(name, own));
    match listener.kind {
        0 => vec![(own, under().count().min(1) as u32)],
        1 => vec![(own, names.contains(&own).into())],
        2 => under().map(|&name| (name, 1)).collect(),
        3 => names.iter().map(|&name| (name, 1)).collect(),
        4 => vec![(own, under().count() as u32)],
        _ => vec![("", is_true(registry, listener.query.expr(), names).into())],
    }
}

fn readings<'r>(
    registry: &'r Registry,
    id: usize,
    listener: &Listener,
    held: &Held<'r>,
    present: [bool; 3],
) -> Readings<'r> {
    let actors = (0..3).filter(|&actor| listener.actor.is_none_or(|only| only == actor));
    let names_a_tag = format!("{:?}", listener.query).contains("Tag");
    let actors =
        actors.filter(|&actor| present[actor as usize] && (listener.kind != 5 || names_a_tag));
    let of = |actor| {
        read(registry, listener, &names(held, actor))
            .into_iter()
            .map(move |(name, n)| ((id, actor, name), n))
    };
    actors.flat_map(of).filter(|&(_, n)| n > 0).collect()
}

fn take<'r>(held: &mut Held<'r>, row: (u8, &'r str, Option<u64>)) -> bool {
    held.iter().position(|other| *other == row).map(|at| held.remove(at)).is_some()
}

/// Each listener keeps a mirror of what it watches from its events alone. The mirror must end up right, and
/// each event must be a real change to it.
fn play(registry: &Registry, indexed: bool, steps: &[Step], probe: &Query) {
    let mut tags = if indexed { ActorTags::indexed(registry) } else { ActorTags::new(registry) };
    let (mut held, mut present, mut listeners) = (Held::new(), [false; 3], Vec::<Listener>::new());
    let (mut mirror, mut expected) = (Readings::new(), Readings::new());
    let tag = |choice: &u8| pick(registry, *choice);
    let name = |choice| registry.name(tag(choice));

    for step in steps.iter().chain([&Step::Deliver]) {
        let mut restored: ActorTags<u8, usize> = through_serde(&tags);
        assert_eq!(restored, tags);
        macro_rules! both {
            ($($call:tt)*) => {{
                let answer = tags.$($call)*;
                assert_eq!(restored.$($call)*, answer);
                answer
            }};
        }
        let mut retired = None;
        match step {
            Step::Add(a, t) => {
                both!(add(registry, *a, tag(t))).unwrap();
                held.push((*a, name(t), None));
            }
            Step::Remove(a, t) => {
                assert_eq!(
                    both!(remove(registry, *a, tag(t))),
                    Ok(take(&mut held, (*a, name(t), None)))
                );
            }
            Step::SetCount(a, t, count) => {
                both!(set_count(registry, *a, tag(t), *count)).unwrap();
                held.retain(|row| *row != (*a, name(t), None));
                held.extend((0..*count).map(|_| (*a, name(t), None)));
            }
            Step::Grant(a, t, o) => {
                both!(grant(registry, *a, tag(t), Owner(*o))).unwrap();
                held.push((*a, name(t), Some(*o)));
            }
            Step::Release(a, t, o) => {
                let was_granted = take(&mut held, (*a, name(t), Some(*o)));
                assert_eq!(both!(release(registry, *a, tag(t), Owner(*o))), Ok(was_granted));
            }
            Step::DropOwner(o) => {
                both!(drop_owner(registry, Owner(*o))).unwrap();
                held.retain(|row| row.2 != Some(*o));
                listeners
                    .iter_mut()
                    .for_each(|listener| listener.live &= listener.owner != Some(*o));
            }
            Step::Clear(a) => {
                both!(clear(registry, *a)).unwrap();
                held.retain(|row| row.0 != *a);
            }
            Step::RemoveActor(a) => {
                assert_eq!(
                    both!(remove_actor(registry, *a)),
                    Ok(std::mem::take(&mut present[*a as usize]))
                );
                held.retain(|row| row.0 != *a);
                retired = Some(*a);
            }
            &Step::Subscribe(kind, t, ref sketch, actor, owner) => {
                let (tag, query) = (tag(&t), Query::new(sketch.expr(registry)).unwrap());
                let mut watch = match kind {
                    0 => Watch::tag(tag),
                    1 => Watch::exact(tag),
                    2 => Watch::subtree(tag),
                    3 => Watch::everything(),
                    4 => Watch::count(tag),
                    _ => Watch::query(query.clone()),
                };
                watch = actor.into_iter().fold(watch, Watch::on);
                watch = owner.map(Owner).into_iter().fold(watch, Watch::owned_by);
                let handle = both!(subscribe(registry, watch.clone(), listeners.len())).unwrap();
                let listener =
                    Listener { handle, kind, tag, query, actor, owner, hears: true, live: true };
                mirror.extend(readings(registry, listeners.len(), &listener, &held, present));
                listeners.push(listener);
            }
            Step::Unsubscribe(which) => {
                let which = which % listeners.len().max(1);
                if let Some(listener) = listeners.get_mut(which) {
                    let was_live = both!(unsubscribe(listener.handle));
                    assert!(was_live == listener.live || !listener.hears);
                    listener.live = false;
                }
            }
            Step::Deliver => {
                while let Some(event) = both!(next_event(registry)).unwrap() {
                    let listener = &listeners[event.listener];
                    assert!(listener.live && listener.handle == event.subscription);
                    let about = if listener.kind == 5 { "" } else { registry.name(event.tag) };
                    let (before, after) = match event.change {
                        Change::Counted { before, after } => (before, after),
                        flip => ((!flip.is_on()).into(), flip.is_on().into()),
                    };
                    let known = mirror.insert((event.listener, event.actor, about), after);
                    assert!(before != after && known.unwrap_or(0) == before, "{event:?}");
                }
                mirror.retain(|key, n| *n > 0 && listeners[key.0].live);
                expected.retain(|key, _| listeners[key.0].live);
                assert_eq!(mirror, expected);
            }
        }
        held.iter().for_each(|row| present[row.0 as usize] = true);
        for (id, listener) in
            listeners.iter_mut().enumerate().filter(|(_, listener)| listener.hears)
        {
            expected.retain(|key, _| key.0 != id);
            expected.extend(readings(registry, id, listener, &held, present));
            listener.hears = retired.is_none() || listener.actor != retired;
        }
        assert_eq!(bytes(&restored), bytes(&tags));

        let matches = |actor: &u8| {
            present[*actor as usize] && is_true(registry, probe.expr(), &names(&held, *actor))
        };
        let mut found: Vec<_> = both!(matching(probe).collect::<Vec<_>>());
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter((0..3).filter(matches)));
        assert_eq!(tags.count_matching(probe), found.len());
        for (actor, choice) in (0..3).flat_map(|actor| [0, 4, 5, 229].map(|choice| (actor, choice)))
        {
            let (tag, own) = (tag(&choice), registry.name(tag(&choice)));
            let rows = || held.iter().filter(|row| row.0 == actor && is_under(row.1, own));
            assert_eq!(tags.count(actor, tag) as usize, rows().count());
            assert_eq!(
                tags.count_exact(actor, tag) as usize,
                rows().filter(|row| row.1 == own).count()
            );
            assert_eq!(tags.owners(actor, tag).count(), rows().filter_map(|row| row.2).count());
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn actors_agree_with_the_model(registry in registries(), indexed: bool, steps in steps(), probe in sketches()) {
        play(&registry, indexed, &steps, &Query::new(probe.expr(&registry)).unwrap());
    }
}

/// Enough actors for several blocks, and enough passing fashions for columns to turn dense and back.
#[test]
fn the_index_stays_right_as_tags_turn_common_and_rare() {
    let registry = tree(3000, 3000);
    let (mut tags, mut rng) = (ActorTags::<u32>::indexed(&registry), fastrand::Rng::with_seed(1));
    let any_tag = |rng: &mut fastrand::Rng| registry.by_id(rng.u32(..3000)).unwrap();
    (0..9000).for_each(|actor| tags.add(&registry, actor, any_tag(&mut rng)).unwrap());
    for (round, fashion) in registry.iter().step_by(4).enumerate() {
        let followers: Vec<_> = (0..160).map(|_| rng.u32(..9000)).collect();
        followers.iter().for_each(|&actor| tags.add(&registry, actor, fashion).unwrap());
        followers[9..]
            .iter()
            .for_each(|&actor| assert!(tags.remove(&registry, actor, fashion).unwrap()));
        tags.remove_actor(&registry, rng.u32(..9000)).unwrap();
        if round % 30 == 29 {
            let (old, other) =
                (registry.by_id(rng.u32(..round as u32) * 4).unwrap(), any_tag(&mut rng));
            let parent = registry.parent(other).unwrap_or(other);
            for expr in [old | fashion.exact() | parent, !parent & !old] {
                let query = Query::new(expr).unwrap();
                let meets = |set: &gameplay_tags::TagSet| {
                    is_true(&registry, query.expr(), &set.names(&registry).unwrap())
                };
                let expected: Vec<_> =
                    tags.iter().filter(|(_, set)| meets(set)).map(|(actor, _)| actor).collect();
                assert_eq!(Vec::from_iter(tags.matching(&query)), expected);
                assert_eq!(tags.count_matching(&query), expected.len());
            }
        }
    }
}
