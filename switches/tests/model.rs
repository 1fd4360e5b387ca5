//! Random networks and calls, against a recursive model that counts down one millisecond at a time.

use std::ops::Range;

use gameplay_switches::{
    Chain, Event, Gate, Link, Network, NetworkBuilder, Owner, Pulse, Retrigger, Sequence,
    Switchboard, Time,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const WIRED: usize = 10;
/// Enough plain switches to span two words of bits.
const NODES: usize = 80;
/// Each scope and the nodes in it, after those around it.
const SCOPES: [(&str, Range<usize>); 4] =
    [("", 0..NODES), ("a", 2..7), ("a/b", 4..7), ("c", 7..40)];

fn name(node: usize) -> String {
    let (scope, _) = SCOPES.iter().rfind(|(_, nodes)| nodes.contains(&node)).unwrap();
    format!("{scope}/{node}").trim_start_matches('/').into()
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Switch,
    Group,
    Sequence(Sequence),
    Chain(u64, Retrigger),
    Gate(Gate),
}

#[derive(Clone, Debug)]
struct Node {
    kind: Kind,
    wires: Vec<Wire>,
    starts_on: bool,
    persistent: bool,
}

#[derive(Clone, Copy, Debug)]
enum Call {
    Send(usize, Option<&'static str>, bool),
    Pause(usize, bool),
    Reset(usize),
}

#[derive(Clone, Copy, Debug)]
struct Wire {
    to: usize,
    port: Option<&'static str>,
    only: Option<bool>,
    times: Option<u32>,
    invert: bool,
    delay: u64,
    /// What it last told a gate.
    level: bool,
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
    fresh: Vec<Node>,
    nodes: Vec<Node>,
    paused_scopes: [bool; SCOPES.len()],
    on: [bool; NODES],
    paused: [bool; NODES],
    turns: [usize; NODES],
    timers: Vec<Timer>,
    events: Vec<(String, bool, Option<Owner>)>,
}

impl Model {
    fn new(nodes: &[Node]) -> Self {
        let mut model = Self {
            fresh: nodes.to_vec(),
            nodes: nodes.to_vec(),
            paused_scopes: Default::default(),
            on: std::array::from_fn(|node| nodes[node].starts_on),
            paused: [false; NODES],
            turns: [0; NODES],
            timers: Vec::new(),
            events: Vec::new(),
        };
        model.follow();
        model
    }

    fn verdict(&self, node: usize, gate: Gate) -> bool {
        let mut inputs =
            self.nodes.iter().flat_map(|from| &from.wires).filter(|wire| wire.to == node);
        match gate {
            Gate::All => inputs.all(|wire| wire.level),
            Gate::Any => inputs.any(|wire| wire.level),
            _ => !inputs.any(|wire| wire.level),
        }
    }

    /// Silently brings each gate in line with its sources, which all come before it.
    fn follow(&mut self) {
        for node in 0..NODES {
            if let Kind::Gate(gate) = self.nodes[node].kind {
                self.on[node] = self.verdict(node, gate);
            }
            self.nodes[node]
                .wires
                .iter_mut()
                .for_each(|wire| wire.level = self.on[node] != wire.invert);
        }
    }

    fn reset(&mut self, scope: usize) {
        let (outer, nodes) = SCOPES[scope].clone();
        for (paused, (inner, _)) in self.paused_scopes.iter_mut().zip(SCOPES) {
            *paused &= !inner.starts_with(outer);
        }
        for node in nodes.filter(|&node| !self.fresh[node].persistent) {
            let Node { kind, starts_on, .. } = self.fresh[node];
            if matches!(kind, Kind::Switch) && self.on[node] != starts_on {
                self.events.push((name(node), starts_on, None));
            }
            self.nodes[node] = self.fresh[node].clone();
            (self.on[node], self.paused[node], self.turns[node]) = (starts_on, false, 0);
            self.timers.retain(|timer| timer.node != node);
        }
        self.follow();
    }

    fn is_frozen(&self, node: usize) -> bool {
        SCOPES
            .iter()
            .zip(self.paused_scopes)
            .any(|((_, nodes), paused)| paused && nodes.contains(&node))
    }

    fn receive(&mut self, node: usize, port: Option<&str>, on: bool, by: u64) {
        let (kind, count) = (self.nodes[node].kind, self.nodes[node].wires.len());
        let is_run = |timer: &Timer| timer.is_chain_step && timer.node == node;
        match (kind, port) {
            (_, Some("pause")) => self.paused[node] = on,
            (_, Some(_)) => self.timers.retain(|timer| !(on && is_run(timer))),
            (Kind::Switch, _) if self.on[node] == on => {}
            (Kind::Switch | Kind::Group, _) => {
                if let Kind::Switch = kind {
                    self.on[node] = on;
                    self.events.push((name(node), on, Some(Owner(by))));
                }
                (0..count).for_each(|link| self.fire(node, link, on, by));
            }
            (Kind::Gate(gate), _) => {
                let on = self.verdict(node, gate);
                if std::mem::replace(&mut self.on[node], on) != on {
                    (0..count).for_each(|link| self.fire(node, link, on, by));
                }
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
                if self.paused[node] || self.is_frozen(node) {
                    self.plan_step(0, node, 0, on, by);
                } else {
                    self.step(node, 0, on, by);
                }
            }
        }
    }

    fn plan_step(&mut self, left: u64, node: usize, link: usize, on: bool, by: u64) {
        let first_link = self.nodes.iter().enumerate().find_map(|(from, Node { wires, .. })| {
            Some((from, 2 * wires.iter().position(|wire| wire.to == node)? + 2))
        });
        let rank = first_link.unwrap_or((node, 0));
        self.timers.push(Timer { left, rank, node, link, is_chain_step: true, on, by });
    }

    fn step(&mut self, node: usize, link: usize, on: bool, by: u64) {
        let Node { kind: Kind::Chain(interval, _), wires, .. } = &self.nodes[node] else {
            unreachable!()
        };
        let (interval, count) = (*interval, wires.len());
        if link + 1 < count {
            self.plan_step(interval, node, link + 1, on, by);
        }
        if link < count {
            self.fire(node, link, on, by);
        }
    }

    fn fire(&mut self, node: usize, link: usize, on: bool, by: u64) {
        let wire = &mut self.nodes[node].wires[link];
        if wire.only.is_some_and(|only| only != on) || wire.times == Some(0) {
            return;
        }
        wire.times = wire.times.map(|times| times - 1);
        wire.level = on != wire.invert;
        let (Wire { to, port, delay: left, .. }, on) = (*wire, on != wire.invert);
        if left == 0 {
            self.receive(to, port, on, by);
        } else {
            let rank = (node, 2 * link + 1);
            self.timers.push(Timer { left, rank, node, link, is_chain_step: false, on, by });
        }
    }

    fn runs(&self, timer: &Timer) -> bool {
        !(self.is_frozen(timer.node) || timer.is_chain_step && self.paused[timer.node])
    }

    fn settle(&mut self) {
        while let Some(index) = (0..self.timers.len())
            .filter(|&i| self.timers[i].left == 0 && self.runs(&self.timers[i]))
            .min_by_key(|&i| self.timers[i].rank)
        {
            let Timer { node, link, is_chain_step, on, by, .. } = self.timers.remove(index);
            if is_chain_step {
                self.step(node, link, on, by);
            } else {
                let Wire { to, port, .. } = self.nodes[node].wires[link];
                self.receive(to, port, on, by);
            }
        }
    }

    fn tick(&mut self) {
        for i in 0..self.timers.len() {
            self.timers[i].left -= u64::from(self.runs(&self.timers[i]));
        }
        self.settle();
    }
}

fn link(wire: &Wire) -> Link {
    let link = Link::to(name(wire.to)).after(Time::from_millis(wire.delay));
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

fn nodes() -> impl Strategy<Value = Vec<Node>> {
    use prop::{collection::vec, option::weighted, sample::select};
    let retrigger = select(&[Retrigger::Ignore, Retrigger::Restart, Retrigger::Overlap][..]);
    let kind = prop_oneof![
        3 => select(&[Kind::Switch, Kind::Switch, Kind::Group][..]),
        2 => select(&[Gate::All, Gate::Any, Gate::None][..]).prop_map(Kind::Gate),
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
            level: false,
        },
    );
    let node = (kind, vec(wire, 0..6), any::<bool>(), prop::bool::weighted(0.2)).prop_map(
        |(kind, wires, starts_on, persistent)| {
            let is_switch = matches!(kind, Kind::Switch);
            Node {
                kind,
                wires,
                starts_on: starts_on && is_switch,
                persistent: persistent && is_switch,
            }
        },
    );
    vec(node, WIRED).prop_map(make_sound)
}

/// Mends random wiring, so that every network builds and ends.
fn make_sound(mut nodes: Vec<Node>) -> Vec<Node> {
    let plain = |to| Wire {
        to,
        port: None,
        only: None,
        times: None,
        invert: false,
        delay: 0,
        level: false,
    };
    let switch =
        Node { kind: Kind::Switch, wires: Vec::new(), starts_on: false, persistent: false };
    nodes.resize(NODES, switch.clone());
    nodes[WIRED] =
        Node { kind: Kind::Group, wires: (WIRED + 1..NODES).map(plain).collect(), ..switch };
    nodes[0].kind = Kind::Switch;
    let kinds: Vec<Kind> = nodes.iter().map(|node| node.kind).collect();
    let is_gate = |node: usize| matches!(kinds[node], Kind::Gate(_));
    for (from, Node { wires, .. }) in nodes.iter_mut().enumerate() {
        let has_level = matches!(kinds[from], Kind::Switch | Kind::Gate(_));
        wires.retain(|wire| !is_gate(wire.to) || has_level && wire.to > from);
        for wire in wires {
            wire.port = wire.port.filter(|_| matches!(kinds[wire.to], Kind::Chain(..)));
            if is_gate(wire.to) {
                *wire = Wire { invert: wire.invert, ..plain(wire.to) };
            } else if wire.to <= from {
                (wire.delay, wire.times) = (wire.delay.max(1), wire.times.or(Some(4)));
            }
        }
    }
    for gate in (0..WIRED).filter(|&node| is_gate(node)) {
        let source = (0..gate).rfind(|&node| matches!(kinds[node], Kind::Switch | Kind::Gate(_)));
        nodes[source.unwrap()].wires.push(plain(gate));
    }
    nodes
}

fn build(nodes: &[Node]) -> Network {
    let part = |mut level: NetworkBuilder, range: Range<usize>| {
        for (index, node) in range.clone().zip(&nodes[range]) {
            let name = index.to_string();
            let added = match node.kind {
                Kind::Switch => level.switch(name).driven_by_game(),
                Kind::Group => level.group(name),
                Kind::Sequence(sequence) => level.add(name, sequence),
                Kind::Gate(gate) => level.add(name, gate),
                Kind::Chain(millis, retrigger) => {
                    level.add(name, Chain::every(Time::from_millis(millis)).retrigger(retrigger))
                }
            };
            added.to(node.wires.iter().map(link));
            if node.starts_on {
                added.starts_on();
            }
            if node.persistent {
                added.persistent();
            }
        }
        level
    };
    let [mut level, mut a, b, c] =
        [0..2, 2..4, 4..7, 7..40].map(|range| part(Network::builder(), range));
    level.place("a", a.place("b", &b)).place("c", &c);
    part(level, 40..NODES).build().unwrap()
}

fn call() -> impl Strategy<Value = Call> {
    prop_oneof![
        8 => (0..=WIRED, port(), any::<bool>()).prop_map(|(node, port, on)| Call::Send(node, port, on)),
        2 => (0..SCOPES.len(), any::<bool>()).prop_map(|(scope, paused)| Call::Pause(scope, paused)),
        1 => (0..SCOPES.len()).prop_map(Call::Reset),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_board_agrees_with_the_model(
        nodes in nodes(),
        calls in prop::collection::vec((call(), 0..6u64), 1..40),
    ) {
        let (network, mut model) = (build(&nodes), Model::new(&nodes));
        // The second board is restored from bytes at each call, and plays in frames of a millisecond.
        let mut boards = [(); 2].map(|()| Switchboard::new(&network));

        for ((call, millis), by) in calls.into_iter().zip(0..) {
            match call {
                Call::Send(node, ..) if matches!(nodes[node].kind, Kind::Gate(_)) => {}
                Call::Send(node, port, on) => {
                    let port = port.filter(|_| matches!(nodes[node].kind, Kind::Chain(..)));
                    let (id, pulse) = (network.node(&name(node)).unwrap(), Pulse::from(on).by(by));
                    model.receive(node, port, on, by);
                    for board in &mut boards {
                        match port {
                            Some(port) => board.send(&network, (id, port), pulse)?,
                            None => board.send(&network, id, pulse)?,
                        }
                    }
                }
                Call::Pause(scope, paused) => {
                    model.paused_scopes[scope] = paused;
                    for board in &mut boards {
                        match paused {
                            true => board.pause(&network, SCOPES[scope].0)?,
                            false => board.resume(&network, SCOPES[scope].0)?,
                        }
                    }
                }
                Call::Reset(scope) => {
                    model.reset(scope);
                    boards.iter_mut().try_for_each(|board| board.reset(&network, SCOPES[scope].0))?;
                }
            }
            let reported_by_reset = model.events.iter().filter(|(.., by)| by.is_none()).count();
            model.settle();
            let [board, sliced] = &mut boards;
            *sliced = postcard::from_bytes(&postcard::to_allocvec(&sliced)?)?;
            board.advance(&network, Time::from_millis(millis))?;
            for _ in 0..millis {
                model.tick();
                sliced.advance(&network, Time::from_millis(1))?;
            }
            prop_assert_eq!(&board, &sliced);

            let (mut events, mut expected) = (Vec::new(), std::mem::take(&mut model.events));
            while let Some(Event::Switched { switch, on, by }) = board.next_event(&network)? {
                events.push((network.name(switch).unwrap().to_owned(), on, by));
            }
            while sliced.next_event(&network)?.is_some() {}
            // A reset reports its switches in no promised order.
            for events in [&mut events, &mut expected] {
                events.get_mut(..reported_by_reset).into_iter().for_each(<[_]>::sort);
            }
            prop_assert_eq!(events, expected);
            for node in (0..WIRED).filter(|&node| matches!(nodes[node].kind, Kind::Gate(_))) {
                prop_assert_eq!(board.is_on(&network, &name(node))?, model.on[node], "gate {}", node);
            }
        }
    }
}
