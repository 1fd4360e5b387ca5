//! Counting matches through an index.

use std::hint::black_box;

use criterion::Criterion;
use fixedbitset::FixedBitSet;
use gameplay_benches::Workload;
use gameplay_tags::{ActorTags, Tag};
use roaring::RoaringBitmap;

use crate::scene::{Scene, Shape};

fn of<'a, T>(columns: &'a [T], tags: &[Tag]) -> impl Iterator<Item = &'a T> {
    tags.iter().map(|tag| &columns[tag.id() as usize])
}

fn count(criterion: &mut Criterion, name: &str, scene: &Scene, shape: &Shape) {
    let (tags, query) = (scene.fill(ActorTags::indexed(&scene.registry)), shape.query());
    let mut columns = vec![FixedBitSet::with_capacity(scene.actors.len()); scene.registry.len()];
    let mut bitmaps = vec![RoaringBitmap::new(); scene.registry.len()];
    for (actor, ids) in scene.implied().enumerate() {
        for id in ids {
            columns[id as usize].insert(actor);
            bitmaps[id as usize].insert(actor as u32);
        }
    }
    let mut scratch = FixedBitSet::with_capacity(scene.actors.len());

    Workload::new(criterion, name, scene.actors.len())
        .time("ours", || tags.count_matching(black_box(&query)))
        .time("fixedbitset-columns", || {
            let Shape { all, any, none } = black_box(shape);
            let (mut any, mut all) = (of(&columns, any), of(&columns, all));
            scratch.clone_from(any.next().unwrap());
            any.for_each(|column| scratch.union_with(column));
            of(&columns, none).for_each(|column| scratch.difference_with(column));
            let last = all.next().unwrap();
            all.for_each(|column| scratch.intersect_with(column));
            scratch.intersection_count(last)
        })
        .time("roaring", || {
            let Shape { all, any, none } = black_box(shape);
            let (mut any, mut all) = (of(&bitmaps, any), of(&bitmaps, all));
            let mut found = any.next().unwrap().clone();
            any.for_each(|bitmap| found |= bitmap);
            of(&bitmaps, none).for_each(|bitmap| found -= bitmap);
            let last = all.next().unwrap();
            all.for_each(|bitmap| found &= bitmap);
            found.intersection_len(last) as usize
        });
}

pub(crate) fn counts(criterion: &mut Criterion) {
    let scene = Scene::small(100_000);
    count(criterion, "tags/index", &scene, &scene.mixed());
    let scene = Scene::large(18_000, 100_000);
    count(criterion, "tags/index-large-registry", &scene, &scene.mixed());
}
