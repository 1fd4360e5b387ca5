//! Bats come in waves, shots split and expire, and the player's death recalls their shots.

use gameplay_actor_pool::{Event, Owner, Pool, Reset, Spawner, Time};

const STEP: Time = Time::from_hz(60);
const PLAYER: Owner = Owner(1);

#[derive(Default)]
struct Bat {
    x: f32,
    speed: f32,
}

impl Reset for Bat {
    fn reset(&mut self) {
        *self = Self::default();
    }
}

#[derive(Default)]
struct Shot {
    x: f32,
    speed: f32,
    splits: bool,
}

impl Reset for Shot {
    fn reset(&mut self) {
        *self = Self::default();
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut bats = Pool::new(6, Bat::default).without_events();
    let mut shots = Pool::new(16, Shot::default);
    let (mut level, mut wave) = (1, Spawner::new(3, 0.8));
    let mut ended = std::collections::BTreeMap::<String, u32>::new();
    let mut player_lives = true;

    for frame in 0.. {
        let speed = 20.0 * level as f32;
        wave.advance(STEP, |_| bats.acquire(|bat| *bat = Bat { x: 200.0, speed }).ok());

        if frame % 30 == 0 {
            let (shot, _) = shots
                .acquire_or_recycle(|shot| *shot = Shot { x: 0.0, speed: 90.0, splits: true })?;
            shots.set_owner(shot, PLAYER);
            shots.set_lifetime(shot, 1.0);
        }

        shots.advance(STEP);
        shots.update(|shot, turn| {
            shot.x += shot.speed * STEP.as_secs_f32();
            let hit = bats.iter().find(|(_, bat)| (bat.x - shot.x).abs() < 4.0).map(|(bat, _)| bat);
            if let Some(bat) = hit {
                bats.release(bat);
                turn.release();
            } else if shot.splits && shot.x > 40.0 {
                // The halves take their parent's owner.
                for speed in [60.0, 120.0] {
                    if let Ok(half) =
                        turn.acquire(|half| *half = Shot { x: shot.x, speed, splits: false })
                    {
                        turn.set_lifetime(half, 0.9);
                    }
                }
                turn.release();
            }
        });

        for (_, bat) in bats.iter_mut() {
            bat.x -= bat.speed * STEP.as_secs_f32();
            player_lives &= bat.x > 20.0;
        }

        if !player_lives {
            println!(
                "the player fell in wave {level}; shots recalled: {}",
                shots.drop_owner(PLAYER)
            );
        } else if wave.take_cleared(|bat| bats.contains(bat)) {
            println!("wave {level} cleared at {}", STEP * frame);
            level += 1;
            wave = Spawner::new(3 * level, 0.8 / level as f32);
        }

        while let Some(event) = shots.next_event()? {
            if let Event::Released { reason, .. } = event {
                *ended.entry(format!("{reason:?}")).or_default() += 1;
            }
        }
        if !player_lives {
            break;
        }
    }

    println!("shots ended: {ended:?}\nshots: {:?}\nbats: {:?}", shots.counts(), bats.counts());
    Ok(())
}
