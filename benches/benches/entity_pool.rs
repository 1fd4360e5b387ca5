//! Pooled hecs entities, beside plain spawn and despawn and a free list of entities marked `Idle`.

use criterion::{Criterion, criterion_group, criterion_main};
use gameplay_actor_pool::{EntityPool, Parts, Prefab, query_live};
use gameplay_benches::Workload;
use hecs::{Bundle, World};

const COUNT: usize = 10_000;

struct Position([f32; 2]);
struct Velocity([f32; 2]);
struct Trail(Vec<u8>);
struct Hits(Vec<u8>);
struct Idle;

/// A prefab that can also be spawned plainly.
trait Shot: Prefab {
    fn fresh(number: usize) -> impl Bundle;
    fn initialise(parts: Parts<'_, Self>, number: usize);
}

enum Light {}

impl Prefab for Light {
    type Parts = (&'static mut Position, &'static mut Velocity);

    fn make() -> impl Bundle {
        (Position([0.0; 2]), Velocity([0.0; 2]))
    }

    fn reset((position, velocity): Parts<'_, Self>) {
        (position.0, velocity.0) = Default::default();
    }
}

impl Shot for Light {
    fn fresh(number: usize) -> impl Bundle {
        (Position([number as f32; 2]), Velocity([1.0; 2]))
    }

    fn initialise((position, velocity): Parts<'_, Self>, number: usize) {
        (position.0, velocity.0) = ([number as f32; 2], [1.0; 2]);
    }
}

enum Buffered {}

impl Prefab for Buffered {
    type Parts = (&'static mut Position, &'static mut Trail, &'static mut Hits);

    fn make() -> impl Bundle {
        (Position([0.0; 2]), Trail(Vec::with_capacity(256)), Hits(Vec::with_capacity(256)))
    }

    fn reset((position, trail, hits): Parts<'_, Self>) {
        position.0 = [0.0; 2];
        trail.0.clear();
        hits.0.clear();
    }
}

impl Shot for Buffered {
    fn fresh(number: usize) -> impl Bundle {
        let mut trail = Vec::with_capacity(256);
        trail.push(number as u8);
        (Position([number as f32; 2]), Trail(trail), Hits(Vec::with_capacity(256)))
    }

    fn initialise((position, trail, _): Parts<'_, Self>, number: usize) {
        position.0 = [number as f32; 2];
        trail.0.push(number as u8);
    }
}

fn total<'a>(positions: impl IntoIterator<Item = &'a Position>) -> u64 {
    positions.into_iter().map(|position| u64::from(position.0[0].to_bits())).sum()
}

fn churn<S: Shot>(criterion: &mut Criterion, name: &str) {
    let mut workload = Workload::new(criterion, name, COUNT);

    let (mut world, mut live) = (World::new(), Vec::new());
    let mut pool = EntityPool::<S>::new(&mut world, COUNT).without_events();
    workload.time("ours", || {
        for number in 0..COUNT {
            live.push(pool.acquire(&mut world, |parts| S::initialise(parts, number)).unwrap());
        }
        let answer = total(query_live::<&Position>(&mut world));
        live.drain(..).for_each(|handle| assert!(pool.release(&mut world, handle)));
        answer
    });

    let (mut world, mut live) = (World::new(), Vec::new());
    workload.time("hecs", || {
        live.extend((0..COUNT).map(|number| world.spawn(S::fresh(number))));
        let answer = total(world.query_mut::<&Position>());
        live.drain(..).for_each(|entity| world.despawn(entity).unwrap());
        answer
    });

    let mut world = World::new();
    let entities: Vec<_> = (0..COUNT).map(|_| world.spawn(S::make())).collect();
    entities.iter().for_each(|&entity| world.insert_one(entity, Idle).unwrap());
    workload.time("idle-marker", || {
        for (number, &entity) in entities.iter().rev().enumerate() {
            world.remove_one::<Idle>(entity).unwrap();
            S::initialise(world.query_one_mut::<S::Parts>(entity).unwrap(), number);
        }
        let answer = total(world.query_mut::<&Position>().without::<&Idle>());
        for &entity in &entities {
            S::reset(world.query_one_mut::<S::Parts>(entity).unwrap());
            world.insert_one(entity, Idle).unwrap();
        }
        answer
    });
}

/// What the flag costs a query. With a marker, the query would be the plain one.
fn query(criterion: &mut Criterion) {
    let mut workload = Workload::new(criterion, "pool/entities-query", COUNT / 2);

    let mut world = World::new();
    let mut pool = EntityPool::<Light>::new(&mut world, COUNT);
    for number in 0..COUNT {
        pool.acquire(&mut world, |parts| Light::initialise(parts, number)).unwrap();
    }
    let mut rng = fastrand::Rng::with_seed(1);
    let mut kept: Vec<_> = (0..COUNT).map(|number| number % 2 == 0).collect();
    rng.shuffle(&mut kept);
    pool.retain(&mut world, |_, (position, _)| kept[position.0[0] as usize]);
    workload.time("ours", || total(query_live::<&Position>(&mut world)));

    let mut world = World::new();
    world.extend((0..COUNT).filter(|&number| kept[number]).map(Light::fresh));
    workload.time("hecs", || total(world.query_mut::<&Position>()));
}

fn entities(criterion: &mut Criterion) {
    churn::<Light>(criterion, "pool/entities-light");
    churn::<Buffered>(criterion, "pool/entities-buffers");
    query(criterion);
}

criterion_group! { name = benches; config = gameplay_benches::criterion(); targets = entities }
criterion_main!(benches);
