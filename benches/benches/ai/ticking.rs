//! Whole ticks of agents in hecs, as a crowd and one by one.

use std::hint::black_box;

use criterion::Criterion;
use gameplay_benches::Workload;
use gameplay_utility_ai::{Behaviour, Brain, Crowd, Moment, Senses, Time};
use hecs::World;

use crate::scene::{Agent, FRAME, INPUTS, agents, behaviour};

const SIZES: [(&str, usize); 2] = [("1k", 1_000), ("100k", 100_000)];
const CANDIDATES: u32 = 8;

/// Each candidate sees the agent's inputs in another order.
impl Senses<u8, u8, u32> for Agent {
    #[inline]
    fn read(&self, input: &u8, moment: &Moment<u8, u32>) -> f32 {
        self.inputs[(usize::from(*input) + moment.target.unwrap_or(0) as usize) % INPUTS]
    }

    fn candidates(&self, _: u8, offer: impl FnMut(u32)) {
        (0..CANDIDATES).for_each(offer);
    }
}

pub(crate) fn ticking(criterion: &mut Criterion) {
    let plain = behaviour(|_, action| action);
    // Inputs are rarely zero, so the gates are open and save no work.
    let gated = behaviour(|tag, action| if tag % 2 == 0 { action.gate(tag) } else { action });
    let targeted = behaviour(|tag, action| if tag < 2 { action.targeted() } else { action });
    for (size, count) in SIZES {
        let name = |what| format!("ai/hecs-{what}-{size}");
        tick::<()>(criterion, &name("plain"), count, &plain, Time::ZERO);
        tick::<()>(criterion, &name("10hz"), count, &plain, Time::from_hz(10));
        tick::<()>(criterion, &name("gates"), count, &gated, Time::ZERO);
        tick::<u32>(criterion, &name("targets"), count, &targeted, Time::ZERO);
    }
}

fn tick<T: Copy + PartialEq + Send + Sync + 'static>(
    criterion: &mut Criterion,
    name: &str,
    count: usize,
    behaviour: &Behaviour<u8, u8>,
    interval: Time,
) where
    Agent: Senses<u8, u8, T>,
{
    let start = || {
        let mut world = World::new();
        for (agent, seed) in agents(count).into_iter().zip(0..) {
            let mut brain = Brain::<u8, T>::started(behaviour, seed).without_events();
            brain.think_every(interval);
            world.spawn((brain, agent));
        }
        (world, 0)
    };
    let drift = |(world, frame): &mut (World, usize)| {
        *frame += 1;
        world.query_mut::<&mut Agent>().into_iter().for_each(|agent| agent.drift(*frame));
    };
    let answer = |(world, _): &mut (World, usize)| -> Vec<_> {
        let all = world.query_mut::<(&Brain<u8, T>, &Agent)>();
        all.into_iter().map(|(brain, agent)| (brain.current(), agent.work)).collect()
    };
    let mut crowd = Crowd::new();
    let together = |state: &mut (World, usize)| {
        drift(state);
        let agents = state.0.query_mut::<(&mut Brain<u8, T>, &mut Agent)>();
        crowd.advance(behaviour, FRAME, agents).unwrap();
    };
    let one_by_one = |state: &mut (World, usize)| {
        drift(state);
        for (brain, agent) in state.0.query_mut::<(&mut Brain<u8, T>, &mut Agent)>() {
            brain.advance(behaviour, FRAME, agent).unwrap();
        }
    };
    let frames = if count > 10_000 { 12 } else { 60 };
    Workload::new(criterion, name, count)
        .time_frames("ours", frames, start, together, answer)
        .time_frames("ours-one-by-one", frames, start, one_by_one, answer);
}

pub(crate) fn snapshots(criterion: &mut Criterion) {
    let behaviour = behaviour(|_, action| action);
    for (size, count) in SIZES {
        let brain = |seed| Brain::<u8>::started(&behaviour, seed as u64).without_events();
        let mut brains: Vec<_> = (0..count).map(brain).collect();
        let mut snapshot = brains.clone();
        Crowd::new().advance(&behaviour, FRAME, brains.iter_mut().zip(agents(count))).unwrap();
        Workload::new(criterion, &format!("ai/snapshot-{size}"), count)
            .time("ours", || black_box(&mut snapshot).clone_from(&brains));
        assert!(snapshot == brains);
    }
}
