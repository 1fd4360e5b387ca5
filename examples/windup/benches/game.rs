//! A tick, a snapshot and a restore, in a usual room and with 10,000 actors.

#[path = "../tests/common/mod.rs"]
mod common;

use criterion::{Criterion, criterion_group, criterion_main};
use gameplay_benches::Workload;
use windup::{Input, Sim};

use common::{Map, Play, SOLID, aside, busy_map, line, map, on_floor, point};

/// Traps, wasps, skulls and cogs in equal numbers, behind a wall that keeps the toy whole.
fn crowd(actors: u32) -> Map {
    let actor = |id: u32| {
        let (x, y) = (80 + id as i32 * 7 % 290, 20 + id as i32 * 11 % 140);
        match id % 4 {
            0 => aside(id, "Trap").link("path", 2).number("start", (id % 100) as f32 / 100.0),
            1 => point(id, "Wasp", x, y).link("path", 2),
            2 => on_floor(id, "Skull", x),
            _ => point(id, "Cog", x, y),
        }
    };
    let path = line(2, "Path", 100, 50, "0,0 200,0 200,100");
    map((3..3 + actors).map(actor).chain([path])).tiles(SOLID, 4..5, 0..16)
}

fn game(criterion: &mut Criterion) {
    for (size, map) in [("room", busy_map()), ("1000", crowd(1000)), ("10000", crowd(10_000))] {
        let Play { game, session } = map.start();
        let tick = |sim: &mut Sim| _ = sim.advance(&game, Input::empty()).unwrap();
        let mut sim = session.sim().clone();
        (0..30).for_each(|_| tick(&mut sim));
        let bytes = postcard::to_allocvec(&sim).unwrap();
        let decode = || postcard::from_bytes::<Sim>(&bytes).unwrap();
        assert_eq!(
            [sim.clone().hash().unwrap(), decode().hash().unwrap()],
            [sim.hash().unwrap(); 2]
        );

        let name = |job| format!("game/{job}-{size}");
        Workload::new(criterion, &name("tick"), 1).time_frames(
            "ours",
            30,
            || sim.clone(),
            tick,
            |sim| sim.ticks(),
        );
        let mut copy = sim.clone();
        Workload::new(criterion, &name("snapshot"), 1)
            .time("ours", || std::hint::black_box(sim.clone()).ticks());
        Workload::new(criterion, &name("restore"), 1).time("ours", || {
            copy.clone_from(&sim);
            std::hint::black_box(&copy).ticks()
        });
        Workload::new(criterion, &name("encode"), 1)
            .time("ours", || postcard::to_allocvec(&sim).unwrap());
        Workload::new(criterion, &name("decode"), 1)
            .time("ours", || std::hint::black_box(decode()).ticks());
    }
}

criterion_group! { name = benches; config = gameplay_benches::criterion(); targets = game }
criterion_main!(benches);
