//! Random networks and calls, against a recursive model that counts down one millisecond at a time.

use gameplay_switches::{
    Chain, Event, Link, Network, Owner, Pulse, Retrigger, Sequence, Switchboard, Time,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const WIRED: usize = 10;
/// Enough plain switches to span two words of bits.
const NODES: usize = 80;

#[derive(Clone, Copy, Debug)]
enum Kind {
    Switch,
    Group,
    Sequence(Sequence),
    Chain(u64, Retrigger),
}

#[derive(Clone, Copy, Debug)]
struct Wire {
    to: usize,
    port: Option<&'static str>,
    only: Option<bool>,
    times: Option<u32>,
    invert: bool,
    delay: u64,
}

/// A link's place among all links, or a chain's, just after the first link to it.
type Rank = (usize, usize);

struct Timer {
    left: u64,
    rank: Rank,
    node: usize,
    link: usize,
    is_chain_step: bool,
    on: bool,
    by: u64,
}

struct Model {
    nodes: Vec<(Kind, Vec<Wire>)>,
    on: [bool; NODES],
    paused: [bool; NODES],
    turns: [usize; NODES],
    timers: Vec<Timer>,
    events: Vec<(String, bool, Option<Owner>)>,
}

impl Model {
    fn receive(&mut self, node: usize, port: Option<&str>, on: bool, by: u64) {
        let (kind, count) = (self.nodes[node].0, self.nodes[node].1.len());
        let is_run = |timer: &Timer| timer.is_chain_step && timer.node == node;
        match (kind, port) {
            (_, Some("pause")) => self.paused[node] = on,
            (_, Some(_)) => self.timers.retain(|timer| !(on && is_run(timer))),
            (Kind::Switch, _) if self.on[node] == on => {}
            (Kind::Switch | Kind::Group, _) => {
                if let Kind::Switch = kind {
                    self.on[node] = on;
                    self.events.push((node.to_string(), on, Some(Owner(by))));
                }
                (0..count).for_each(|link| self.fire(node, link, on, by));
            }
            (Kind::Sequence(sequence), _) => {
                let back = (1..count.saturating_sub(1)).rev();
                let link = match sequence {
                    Sequence::Loop => (0..count).cycle().nth(self.turns[node]),
                    Sequence::PingPong => (0..count).chain(back).cycle().nth(self.turns[node]),
                    _ => (0..count).nth(self.turns[node]),
                };
                self.turns[node] += 1;
                link.into_iter().for_each(|link| self.fire(node, link, on, by));
            }
            (Kind::Chain(_, Retrigger::Ignore), _) if self.timers.iter().any(is_run) => {}
            (Kind::Chain(_, retrigger), _) => {
                self.timers.retain(|timer| !(retrigger == Retrigger::Restart && is_run(timer)));
                if self.paused[node] {
                    self.plan_step(0, node, 0, on, by);
                } else {
                    self.step(node, 0, on, by);
                }
            }
        }
    }

    fn plan_step(&mut self, left: u64, node: usize, link: usize, on: bool, by: u64) {
        let first_link = self.nodes.iter().enumerate().find_map(|(from, (_, wires))| {
            Some((from, 2 * wires.iter().position(|wire| wire.to == node)? + 2))
        });
        let rank = first_link.unwrap_or((node, 0));
        self.timers.push(Timer { left, rank, node, link, is_chain_step: true, on, by });
    }

    fn step(&mut self, node: usize, link: usize, on: bool, by: u64) {
        let (Kind::Chain(interval, _), wires) = &self.nodes[node] else { unreachable!() };
        let (interval, count) = (*interval, wires.len());
        if link + 1 < count {
            self.plan_step(interval, node, link + 1, on, by);
        }
        if link < count {
            self.fire(node, link, on, by);
        }
    }

    fn fire(&mut self, node: usize, link: usize, on: bool, by: u64) {
        let wire = &mut self.nodes[node].1[link];
        if wire.only.is_some_and(|only| only != on) || wire.times == Some(0) {
            return;
        }
        wire.times = wire.times.map(|times| times - 1);
        let (Wire { to, port, delay: left, .. }, on) = (*wire, on != wire.invert);
        if left == 0 {
            self.receive(to, port, on, by);
        } else {
            let rank = (node, 2 * link + 1);
            self.timers.push(Timer { left, rank, node, link, is_chain_step: false, on, by });
        }
    }

    fn runs(paused: &[bool], timer: &Timer) -> bool {
        !(timer.is_chain_step && paused[timer.node])
    }

    fn settle(&mut self) {
        while let Some(index) = (0..self.timers.len())
            .filter(|&i| self.timers[i].left == 0 && Self::runs(&self.paused, &self.timers[i]))
            .min_by_key(|&i| self.timers[i].rank)
        {
            let Timer { node, link, is_chain_step, on, by, .. } = self.timers.remove(index);
            if is_chain_step {
                self.step(node, link, on, by);
            } else {
                let Wire { to, port, .. } = self.nodes[node].1[link];
                self.receive(to, port, on, by);
            }
        }
    }

    fn tick(&mut self) {
        let running = self.timers.iter_mut().filter(|timer| Self::runs(&self.paused, timer));
        running.for_each(|timer| timer.left -= 1);
        self.settle();
    }
}

fn link(wire: &Wire) -> Link {
    let link = Link::to(wire.to.to_string()).after(Time::from_millis(wire.delay));
    let link = wire.port.into_iter().fold(link, Link::port);
    let link = wire.times.into_iter().fold(link, Link::times);
    let link = if wire.invert { link.inverted() } else { link };
    match wire.only {
        Some(true) => link.only_on(),
        Some(false) => link.only_off(),
        None => link,
    }
}

fn port() -> impl Strategy<Value = Option<&'static str>> {
    prop::sample::select(&[None, None, None, Some(Chain::PAUSE), Some(Chain::STOP)][..])
}

fn nodes() -> impl Strategy<Value = Vec<(Kind, Vec<Wire>)>> {
    use prop::{collection::vec, option::weighted, sample::select};
    let retrigger = select(&[Retrigger::Ignore, Retrigger::Restart, Retrigger::Overlap][..]);
    let kind = prop_oneof![
        1 => select(&[Kind::Switch, Kind::Group][..]),
        1 => select(&[Sequence::Stop, Sequence::Loop, Sequence::PingPong][..]).prop_map(Kind::Sequence),
        2 => (1..4u64, retrigger).prop_map(|(interval, retrigger)| Kind::Chain(interval, retrigger)),
    ];
    let options = (weighted(0.1, any::<bool>()), weighted(0.1, 0..3u32), prop::bool::weighted(0.2));
    let wire = (prop_oneof![0..WIRED, 0..NODES], port(), options, weighted(0.2, 1..5u64)).prop_map(
        |(to, port, (only, times, invert), delay)| Wire {
            to,
            port,
            only,
            times,
            invert,
            delay: delay.unwrap_or(0),
        },
    );
    vec((kind, vec(wire, 0..6)), WIRED).prop_map(|mut nodes| {
        nodes.resize(NODES, (Kind::Switch, Vec::new()));
        let plain = |to| Wire { to, port: None, only: None, times: None, invert: false, delay: 0 };
        nodes[WIRED] = (Kind::Group, (WIRED + 1..NODES).map(plain).collect());
        let kinds: Vec<Kind> = nodes.iter().map(|(kind, _)| *kind).collect();
        for (from, (_, wires)) in nodes.iter_mut().enumerate() {
            for wire in wires {
                wire.port = wire.port.filter(|_| matches!(kinds[wire.to], Kind::Chain(..)));
                // Links that go back are delayed and counted, so that every network builds and ends.
                if wire.to <= from {
                    (wire.delay, wire.times) = (wire.delay.max(1), wire.times.or(Some(4)));
                }
            }
        }
        nodes
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_board_agrees_with_the_model(
        nodes in nodes(),
        calls in prop::collection::vec((0..=WIRED, port(), any::<bool>(), 0..6u64), 1..30),
    ) {
        let mut level = <Network>::builder();
        for (index, (kind, wires)) in nodes.iter().enumerate() {
            let name = index.to_string();
            let node = match *kind {
                Kind::Switch => level.switch(name),
                Kind::Group => level.group(name),
                Kind::Sequence(sequence) => level.sequence(name, sequence),
                Kind::Chain(millis, retrigger) => {
                    level.chain(name, Chain::every(Time::from_millis(millis)).retrigger(retrigger))
                }
            };
            node.to(wires.iter().map(link));
        }
        let network = level.build().unwrap();
        let (on, paused, turns) = ([false; NODES], [false; NODES], [0; NODES]);
        let mut model = Model { nodes, on, paused, turns, timers: Vec::new(), events: Vec::new() };
        // The second board is restored from bytes at each call, and plays in frames of a millisecond.
        let [mut board, mut sliced] = [(); 2].map(|()| Switchboard::new(&network));

        for ((node, port, on, millis), by) in calls.into_iter().zip(0..) {
            let port = port.filter(|_| matches!(model.nodes[node].0, Kind::Chain(..)));
            let (id, pulse) = (network.node(&node.to_string()).unwrap(), Pulse::from(on).by(by));
            model.receive(node, port, on, by);
            model.settle();
            for board in [&mut board, &mut sliced] {
                match port {
                    Some(port) => board.send(&network, (id, port), pulse)?,
                    None => board.send(&network, id, pulse)?,
                }
            }
            sliced = postcard::from_bytes(&postcard::to_allocvec(&sliced)?)?;
            board.advance(&network, Time::from_millis(millis))?;
            for _ in 0..millis {
                model.tick();
                sliced.advance(&network, Time::from_millis(1))?;
            }
            prop_assert_eq!(&board, &sliced);

            let mut events = Vec::new();
            while let Some(Event::Switched { switch, on, by }) = board.next_event()? {
                events.push((network.name(switch).unwrap().to_owned(), on, by));
            }
            while sliced.next_event()?.is_some() {}
            prop_assert_eq!(events, std::mem::take(&mut model.events));
        }
    }
}
