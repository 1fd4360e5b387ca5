//! The villager of the example picks the best of several food sources.

#[path = "../examples/villager/village.rs"]
mod village;

use gameplay_utility_ai::Exit::{Failed, Finished, Outscored};
use gameplay_utility_ai::{Event, Exit, Time};
use hecs::{Entity, World};
use village::{Act, Food, Mind, Villager};

fn food(world: &mut World, x: f32, nourishment: f32) -> Entity {
    world.spawn((Food { x, nourishment, locked: false },))
}

fn villager(world: &mut World, x: f32) -> Entity {
    village::spawn_villager(world, &village::behaviour().unwrap(), x)
}

fn wait(world: &mut World, seconds: u32) {
    let behaviour = village::behaviour().unwrap();
    (0..seconds * 60).for_each(|_| village::advance(world, &behaviour, Time::from_hz(60)).unwrap());
}

/// Each food that the villager went for, and how that ended.
fn errands(world: &World, villager: Entity) -> Vec<(Entity, Exit)> {
    let mut mind = world.get::<&mut Mind>(villager).unwrap();
    let ended = |event| match event {
        Event::Exited { target: Some(food), reason, .. } => Some((food, reason)),
        _ => None,
    };
    std::iter::from_fn(|| mind.next_event().unwrap()).filter_map(ended).collect()
}

#[test]
fn the_best_food_is_neither_the_nearest_nor_the_largest_and_a_fed_villager_rests() {
    let world = &mut World::new();
    let [_, bread, _] =
        [(5.0, 15.0), (-25.0, 70.0), (90.0, 100.0)].map(|(x, size)| food(world, x, size));
    let miller = villager(world, 0.0);
    wait(world, 10);
    assert_eq!(errands(world, miller), [(bread, Finished)]);
    assert_eq!(world.get::<&Mind>(miller).unwrap().current().unwrap().action, Act::Rest);
    assert!((world.get::<&Villager>(miller).unwrap().hunger - 15.0).abs() < 0.1);
}

#[test]
fn better_food_turns_a_villager_round() {
    let world = &mut World::new();
    let (bread, miller) = (food(world, 50.0, 70.0), villager(world, 0.0));
    wait(world, 1);
    let stew = food(world, -5.0, 90.0);
    wait(world, 5);
    assert_eq!(errands(world, miller), [(bread, Outscored), (stew, Finished)]);
}

#[test]
fn a_villager_who_is_beaten_to_the_food_takes_the_next_best() {
    let world = &mut World::new();
    let (bread, stew) = (food(world, 20.0, 70.0), food(world, -50.0, 70.0));
    let (miller, smith) = (villager(world, 10.0), villager(world, 0.0));
    wait(world, 10);
    assert_eq!(errands(world, miller), [(bread, Finished)]);
    assert_eq!(errands(world, smith), [(bread, Failed), (stew, Finished)]);
}

#[test]
fn a_locked_larder_does_not_starve_a_villager() {
    let world = &mut World::new();
    let larder = world.spawn((Food { x: -10.0, nourishment: 100.0, locked: true },));
    let (bread, miller) = (food(world, 30.0, 70.0), villager(world, 0.0));
    wait(world, 10);
    assert_eq!(errands(world, miller), [(larder, Failed), (bread, Finished)]);
}
