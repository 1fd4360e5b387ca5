//! Two rooms with a ghost each, and a key that the player carries from one to the other.

use std::error::Error;

use gameplay_rooms::{EVERY_FRAME, RoomEvent, RoomPhase, RoomReason, Rooms, TickList};
use hecs::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Room {
    Hall,
    Attic,
}

struct Thing {
    name: &'static str,
    seconds_in_play: f32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut world, mut rooms, mut ticks) = (World::new(), Rooms::new(), TickList::new());
    let mut spawn = |name, room| {
        let entity = world.spawn((Thing { name, seconds_in_play: 0.0 },));
        rooms.assign(entity, room);
        entity
    };
    spawn("hall ghost", Room::Hall);
    spawn("attic ghost", Room::Attic);
    let key = spawn("key", Room::Hall);
    rooms.go(Room::Hall, RoomReason::Start, "front door");
    rooms.save_loaded();

    for second in 0..5 {
        match second {
            2 => {
                rooms.assign(key, Room::Attic);
                rooms.go(Room::Attic, RoomReason::Door, "top of the stairs");
            }
            3 => _ = rooms.set_respawn_point("old trunk"),
            4 => rooms.respawn(RoomReason::Death),
            _ => {}
        }
        while let Some(event) = rooms.next_event()? {
            match event {
                RoomEvent::Room { phase: RoomPhase::Enter, room, reason } => {
                    let point = rooms.respawn_point().unwrap_or_default();
                    println!("{reason:?}: in the {room:?}, at the {point}");
                }
                RoomEvent::Room { .. } => {}
                RoomEvent::Actor { phase, actor, room, .. } => match phase {
                    RoomPhase::Prepare => {}
                    RoomPhase::Enter => ticks.add(actor, room, EVERY_FRAME),
                    RoomPhase::Exit => _ = ticks.remove(actor),
                    RoomPhase::Reset => world.get::<&mut Thing>(actor)?.seconds_in_play = 0.0,
                },
            }
        }
        ticks.advance(1.0);
        while let Some(tick) = ticks.next_tick() {
            let mut thing = world.get::<&mut Thing>(tick.item)?;
            thing.seconds_in_play += tick.elapsed.as_secs_f32();
            println!("  the {} has played for {} s", thing.name, thing.seconds_in_play);
        }
    }
    println!("{}", ticks.report());
    Ok(())
}
