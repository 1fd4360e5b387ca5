//! Adding and removing counted tags, and reading the events.

use criterion::Criterion;
use gameplay_benches::Workload;
use gameplay_tags::{ActorTags, Query, Tag, Watch};
use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use crate::scene::Scene;

/// Sums the events in a way that notices their order.
#[derive(Debug, Default, PartialEq)]
struct Digest(u64);

impl Digest {
    fn read(&mut self, actor: u32, id: u32, added: bool) {
        self.0 = self.0.rotate_left(1)
            ^ (u64::from(actor) << 32 | u64::from(id) << 1 | u64::from(added));
    }
}

/// The peer: for each actor, a map from each tag and ancestor to its count.
struct Counts {
    parents: Vec<Option<u32>>,
    actors: Vec<HashMap<u32, u32>>,
    events: Vec<(u32, u32, bool)>,
    reports_ancestors: bool,
}

impl Counts {
    fn new(scene: &Scene, reports_ancestors: bool) -> Self {
        let parents = scene.registry.iter().map(|tag| scene.lineage(tag).nth(1)).collect();
        let actors = vec![HashMap::new(); scene.actors.len()];
        let mut counts = Self { parents, actors, events: Vec::new(), reports_ancestors };
        for (tags, actor) in scene.actors.iter().zip(0..) {
            tags.iter().for_each(|tag| counts.add(actor, tag.id()));
        }
        counts.events.clear();
        counts
    }

    fn add(&mut self, actor: u32, leaf: u32) {
        let counts = &mut self.actors[actor as usize];
        for id in std::iter::successors(Some(leaf), |&id| self.parents[id as usize]) {
            let count = counts.entry(id).or_insert(0);
            *count += 1;
            if *count == 1 && (id == leaf || self.reports_ancestors) {
                self.events.push((actor, id, true));
            }
        }
    }

    fn remove(&mut self, actor: u32, leaf: u32) {
        let counts = &mut self.actors[actor as usize];
        for id in std::iter::successors(Some(leaf), |&id| self.parents[id as usize]) {
            let Entry::Occupied(mut count) = counts.entry(id) else { return };
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
                if id == leaf || self.reports_ancestors {
                    self.events.push((actor, id, false));
                }
            }
        }
    }
}

fn change(
    criterion: &mut Criterion,
    name: &str,
    scene: &Scene,
    mut tags: ActorTags<u32>,
    each_tag: bool,
) {
    let registry = &scene.registry;
    let watches: Vec<_> = if each_tag {
        registry.iter().map(Watch::tag).collect()
    } else {
        vec![Watch::everything()]
    };
    for watch in watches {
        tags.subscribe(registry, watch, ()).unwrap();
    }
    let mut counts = Counts::new(scene, each_tag);
    let leaves: Vec<Tag> =
        registry.iter().filter(|&tag| registry.children(tag).count() == 0).collect();
    let mut rng = fastrand::Rng::with_seed(3);
    let work: Vec<_> = (0..scene.actors.len() as u32)
        .map(|actor| (actor, leaves[rng.usize(..leaves.len())]))
        .collect();

    Workload::new(criterion, name, work.len())
        .time("ours", || {
            for &(actor, leaf) in &work {
                tags.add(registry, actor, leaf).unwrap();
                tags.remove(registry, actor, leaf).unwrap();
            }
            let mut digest = Digest::default();
            while let Some(event) = tags.next_event(registry).unwrap() {
                digest.read(event.actor, event.tag.id(), event.change.is_on());
            }
            digest
        })
        .time("hashbrown-counts", || {
            for &(actor, leaf) in &work {
                counts.add(actor, leaf.id());
                counts.remove(actor, leaf.id());
            }
            let mut digest = Digest::default();
            counts.events.drain(..).for_each(|(actor, id, added)| digest.read(actor, id, added));
            digest
        });
}

pub(crate) fn changes(criterion: &mut Criterion) {
    let scene = Scene::small(1_000);
    let plain = || scene.fill(ActorTags::new(&scene.registry));
    change(criterion, "tags/change", &scene, plain(), false);
    change(criterion, "tags/change-listener-on-each-tag", &scene, plain(), true);
    change(
        criterion,
        "tags/change-indexed",
        &scene,
        scene.fill(ActorTags::indexed(&scene.registry)),
        false,
    );
}

/// Changes under one family, with listeners of every kind on the others.
pub(crate) fn unrelated_listeners(criterion: &mut Criterion) {
    let scene = Scene::small(1_000);
    let (registry, leaf) = (&scene.registry, scene.last_leaf("F0"));
    let unrelated = registry.iter().filter(|tag| !tag.is_under(scene.tag("F0")));
    let unrelated: Vec<_> = unrelated.collect();
    let mut workload = Workload::new(criterion, "tags/change-10000-unrelated-listeners", 1_000);
    for (side, listeners) in [("ours", 10_000), ("ours-10-listeners", 10)] {
        let mut tags = scene.fill(ActorTags::new(registry));
        for (n, &tag) in (0..listeners).zip(unrelated.iter().cycle()) {
            let watch = match n % 3 {
                0 => Watch::tag(tag).on(n % 1_000),
                1 => Watch::subtree(tag),
                _ => Watch::query(Query::new(!tag).unwrap()),
            };
            tags.subscribe(registry, watch, ()).unwrap();
        }
        tags.subscribe(registry, Watch::exact(leaf), ()).unwrap();
        workload.time(side, || {
            for actor in 0..1_000 {
                tags.add(registry, actor, leaf).unwrap();
                tags.remove(registry, actor, leaf).unwrap();
            }
            std::iter::from_fn(|| tags.next_event(registry).unwrap()).count()
        });
    }
}
