//! Prints what two hungry villagers do about four sources of food.

mod village;

use std::error::Error;

use gameplay_utility_ai::{Event, Time};
use hecs::{Entity, World};
use village::{Food, Mind};

fn main() -> Result<(), Box<dyn Error>> {
    let (mut world, behaviour) = (World::new(), village::behaviour()?);
    let mut names = std::collections::HashMap::new();
    for (name, x, nourishment, locked) in [
        ("berries", 5.0, 15.0, false),
        ("larder", -15.0, 100.0, true),
        ("bread", 25.0, 70.0, false),
        ("stew", 70.0, 80.0, false),
    ] {
        names.insert(world.spawn((Food { x, nourishment, locked },)), name);
    }
    for (name, x) in [("miller", 0.0), ("smith", -10.0)] {
        names.insert(village::spawn_villager(&mut world, &behaviour, x), name);
    }

    let of =
        |target: Option<Entity>| target.map_or(String::new(), |food| format!(" {}", names[&food]));
    for _ in 0..15 * 60 {
        village::advance(&mut world, &behaviour, Time::from_hz(60))?;
        for (villager, mind) in world.query_mut::<(Entity, &mut Mind)>() {
            while let Some(event) = mind.next_event()? {
                print!("{:5.2} s  {:6}  ", mind.now().as_secs_f32(), names[&villager]);
                match event {
                    Event::Entered { action, target, .. } => {
                        println!("begins {action:?}{}", of(target))
                    }
                    Event::Exited { action, target, reason, .. } => {
                        println!("ends {action:?}{}: {reason:?}", of(target));
                    }
                }
            }
        }
    }
    Ok(())
}
