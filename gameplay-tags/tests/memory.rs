//! Sizes, and what is allocated.

mod common;

use allocation_counter::measure;
use common::*;
use gameplay_tags::{ActorTags, Bus, Channel, Owner, Query, Subscription, Tag, TagSet, Watch};

#[test]
fn values_are_small_and_can_cross_threads() {
    fn size<T: Send + Sync>() -> usize {
        size_of::<T>()
    }
    assert_eq!(
        [size::<Option<Tag>>(), size::<TagSet>(), size::<Option<Subscription>>()],
        [12, 48, 8]
    );
    assert!(size::<ActorTags<u32>>() < 2048);
}

#[test]
fn sets_use_no_heap_in_a_small_registry_or_for_eight_tags_in_a_large_one() {
    for (registry, held) in [(tree(256, 3), 256), (tree(18_000, 18_000), 8)] {
        let heap = measure(|| {
            let set = TagSet::from_tags(&registry, registry.iter().rev().take(held)).unwrap();
            assert_eq!(set.clone().union(&registry, &set).unwrap().len(), held);
        });
        assert_eq!(heap.count_total, 0);
    }
}

#[test]
fn an_index_of_many_actors_with_rare_tags_stays_small() {
    let (registry, mut rng) = (tree(18_000, 18_000), fastrand::Rng::with_seed(1));
    let heap = measure(|| {
        let mut tags = ActorTags::<u32>::indexed(&registry);
        for actor in (0..800_000).map(|n| n / 8) {
            tags.add(&registry, actor, registry.by_id(rng.u32(..18_000)).unwrap()).unwrap();
        }
        assert_eq!(tags.len(), 100_000);
    });
    assert!(heap.bytes_max < 32 << 20, "{heap:?}");
}

#[test]
fn steady_frames_and_their_snapshots_allocate_nothing() {
    for registry in [tree(100, 100), tree(3000, 3000)] {
        let all: Vec<_> = (0..32).map(|choice| pick(&registry, choice)).collect();
        let query = Query::new(all[1] & (all[2] | !all[3])).unwrap();
        let (mut tags, mut bus) = (ActorTags::<u32>::indexed(&registry), Bus::new(&registry));
        tags.subscribe(&registry, Watch::query(query.clone()), ()).unwrap();
        bus.subscribe(&registry, Channel::everything(), ()).unwrap();
        let (mut snapshot, mut heard) = (tags.clone(), 0);
        let mut frame = || {
            tags.subscribe(&registry, Watch::everything().on(3).owned_by(Owner(1)), ()).unwrap();
            for (actor, &tag) in (0..20).flat_map(|actor| all.iter().map(move |tag| (actor, tag))) {
                tags.add(&registry, actor, tag).unwrap();
                tags.grant(&registry, actor, tag, Owner(1)).unwrap();
                bus.send(&registry, tag, actor).unwrap();
            }
            snapshot.clone_from(&tags);
            assert_eq!(tags.matching(&query).count(), tags.count_matching(&query));
            tags.drop_owner(&registry, Owner(1)).unwrap();
            (0..20).for_each(|actor| tags.clear(&registry, actor).unwrap());
            heard += std::iter::from_fn(|| tags.next_event(&registry).unwrap()).count();
            heard += std::iter::from_fn(|| bus.next_event(&registry).unwrap()).count();
        };
        (0..30).for_each(|_| frame());
        assert_eq!(measure(|| (0..3).for_each(|_| frame())).count_total, 0);
        assert!(heard > 33 * 640);
    }
}
