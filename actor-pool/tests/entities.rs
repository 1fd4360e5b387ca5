//! Pools of hecs entities.

use gameplay_actor_pool::{EntityPool, Event, Handle, Parts, Pooled, Prefab, Reason, query_live};
use hecs::{Bundle, Entity, World};
use proptest::prelude::*;

#[derive(Clone, Debug, PartialEq)]
struct Trail(Vec<u32>);

enum Rocket {}

impl Prefab for Rocket {
    type Parts = &'static mut Trail;

    fn make() -> impl Bundle {
        (Trail(Vec::with_capacity(8)),)
    }

    fn reset(trail: Parts<'_, Self>) {
        trail.0.clear();
    }
}

fn setup(capacity: usize) -> (World, EntityPool<Rocket>) {
    let mut world = World::new();
    let pool = EntityPool::new(&mut world, capacity);
    (world, pool)
}

fn fire(world: &mut World, pool: &mut EntityPool<Rocket>, mark: u32) -> Handle<Rocket> {
    pool.acquire(world, |trail| trail.0.push(mark)).unwrap()
}

fn marks(world: &mut World) -> Vec<u32> {
    let mut marks: Vec<_> = query_live::<&Trail>(world).flat_map(|trail| trail.0.clone()).collect();
    marks.sort_unstable();
    marks
}

#[test]
fn a_stale_handle_never_reaches_the_same_entitys_next_life() {
    let (mut world, mut pool) = setup(1);
    let first = fire(&mut world, &mut pool, 1);
    let entity = pool.get(&world, first).unwrap();
    assert!(pool.release(&mut world, first));
    assert_eq!(pool.handle_of(&world, entity), None);
    let second = fire(&mut world, &mut pool, 2);
    assert_eq!((pool.get(&world, first), pool.get(&world, second)), (None, Some(entity)));
    assert!(!pool.release(&mut world, first));
    assert_eq!(marks(&mut world), [2]);
    assert!(pool.acquire(&mut world, |_| {}).unwrap_err().to_string().contains("Rocket"));
}

#[test]
fn other_entities_are_left_alone() {
    let (mut world, mut pool) = setup(2);
    let mut other = EntityPool::new(&mut world, 2);
    world.spawn((Trail(vec![3]),));
    fire(&mut world, &mut pool, 1);
    let theirs = fire(&mut world, &mut other, 2);
    assert_eq!(pool.handle_of(&world, other.get(&world, theirs).unwrap()), None);
    pool.despawn(&mut world);
    assert_eq!((marks(&mut world), world.len()), (vec![2, 3], 3));
}

#[test]
fn every_way_to_end_a_life_is_reported_and_makes_the_entity_idle() {
    let (mut world, mut pool) = setup(5);
    let lives = [0, 1, 2, 3, 4].map(|mark| fire(&mut world, &mut pool, mark));
    pool.acquire_or_recycle(&mut world, |trail| trail.0.push(5)).unwrap();
    pool.set_lifetime(lives[1], 1.0);
    pool.set_owner(lives[3], 7);
    world.despawn(pool.get(&world, lives[4]).unwrap()).unwrap();
    pool.advance(&mut world, 1.0);
    pool.retain(&mut world, |_, trail| trail.0 != [2]);
    assert_eq!(pool.drop_owner(&mut world, 7), 1);
    assert_eq!(query_live::<&Trail>(&mut world).collect::<Vec<_>>(), [&Trail(vec![5])]);
    use Reason::*;
    for (life, reason) in [(0, Evicted), (4, Despawned), (1, Expired), (2, Finished), (3, Recalled)]
    {
        assert_eq!(
            pool.next_event().unwrap(),
            Some(Event::Released { handle: lives[life], reason })
        );
    }
    assert_eq!(pool.recall_all(&mut world), 1);
    assert_eq!(query_live::<&Trail>(&mut world).count(), 0);
}

#[test]
fn a_large_full_pool_finds_a_despawned_entity_within_a_few_tries() {
    let (mut world, mut pool) = setup(200);
    let lives: Vec<_> = (0..200).map(|mark| fire(&mut world, &mut pool, mark)).collect();
    world.despawn(pool.get(&world, lives[199]).unwrap()).unwrap();
    assert_eq!((0..8).filter(|_| pool.acquire(&mut world, |_| {}).is_ok()).count(), 1);
    assert!(pool.acquire_or_grow(&mut world, 201, |_| {}).is_ok());
    assert!(pool.acquire_or_grow(&mut world, 201, |_| {}).is_err());
}

#[test]
fn added_and_removed_components_do_not_reach_the_next_life() {
    let (mut world, mut pool) = setup(2);
    let lives = [1, 2].map(|mark| fire(&mut world, &mut pool, mark));
    let [gained, lost] = lives.map(|life| pool.get(&world, life).unwrap());
    world.insert_one(gained, "burning").unwrap();
    world.remove_one::<Trail>(lost).unwrap();
    pool.recall_all(&mut world);
    fire(&mut world, &mut pool, 3);
    fire(&mut world, &mut pool, 4);
    assert_eq!((marks(&mut world), world.len()), (vec![3, 4], 2));
    assert_eq!(world.query_mut::<&&str>().into_iter().count(), 0);
}

#[test]
fn steady_play_allocates_nothing() {
    let (mut world, mut pool) = setup(16);
    let mut play = || {
        for mark in 0..100 {
            let (life, _) =
                pool.acquire_or_recycle(&mut world, |trail| trail.0.push(mark)).unwrap();
            pool.set_lifetime(life, f64::from(mark % 40));
            pool.advance(&mut world, 1.0);
            while pool.next_event().unwrap().is_some() {}
        }
    };
    play();
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[test]
fn a_restored_pool_and_world_continue_alike() {
    let (mut world, mut pool) = setup(3);
    let [a, b, c] = [1, 2, 3].map(|mark| fire(&mut world, &mut pool, mark));
    pool.release(&mut world, c);
    pool.release(&mut world, a);
    pool.set_lifetime(b, 1.0);
    let mut loaded: EntityPool<Rocket> =
        postcard::from_bytes(&postcard::to_allocvec(&pool).unwrap()).unwrap();
    let mut copy = World::new();
    for (entity, trail, pooled) in world.query_mut::<(Entity, &Trail, &Pooled)>() {
        let pooled: Pooled = serde_json::from_value(serde_json::json!(pooled)).unwrap();
        copy.spawn_at(entity, (trail.clone(), pooled));
    }
    let play = |world: &mut World, pool: &mut EntityPool<Rocket>| {
        let next = fire(world, pool, 4);
        pool.advance(world, 1.0);
        (next, pool.get(world, next), marks(world), pool.clone())
    };
    assert_eq!(play(&mut world, &mut pool), play(&mut copy, &mut loaded));
}

#[test]
fn damaged_snapshots_are_refused() {
    let good = serde_json::json!(setup(2).1);
    for (entity, cause) in [(good["actors"][0].clone(), "twice"), (0.into(), "invalid entity")] {
        let mut bad = good.clone();
        bad["actors"][1] = entity;
        let error = serde_json::from_value::<EntityPool<Rocket>>(bad).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn it_matches_a_list_whatever_is_despawned(steps in prop::collection::vec((0..4, 0..64usize), 0..80)) {
        let (mut world, mut pool) = setup(4);
        let (mut live, mut ever) = (Vec::new(), Vec::new());
        for (mark, (step, pick)) in (0..).zip(steps) {
            if step < 2 {
                let life = pool.acquire(&mut world, |trail| trail.0.push(mark)).ok();
                prop_assert_eq!(life.is_some(), live.len() < 4);
                live.extend(life.map(|life| (life, mark)));
                ever.extend(life);
            } else if step == 2 && !ever.is_empty() {
                let life = ever[pick % ever.len()];
                pool.release(&mut world, life);
                live.retain(|&(other, _)| other != life);
            } else if let Some(entity) = world.iter().map(|found| found.entity()).nth(pick % 4) {
                let life = pool.handle_of(&world, entity);
                live.retain(|&(other, _)| Some(other) != life);
                world.despawn(entity).unwrap();
            }
            prop_assert_eq!(marks(&mut world), live.iter().map(|life| life.1).collect::<Vec<_>>());
            prop_assert_eq!(query_live::<&Trail>(&mut world).count(), live.len());
            for &life in &ever {
                prop_assert_eq!(pool.get(&world, life).is_some(), live.iter().any(|other| other.0 == life));
            }
        }
    }
}
