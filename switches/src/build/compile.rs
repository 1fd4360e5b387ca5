use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use gameplay_base::{Fingerprint, Time};

use super::NodeBuilder;
use super::check::LinkEnd;
use crate::network::{End, Graph, LaneUse, Node, Wire, bit};
use crate::twiddlers::Kind;

const STEPS_FOR_ANY_NETWORK: u64 = 1_000_000;
const STEPS_PER_ITEM: u64 = 16;

/// The graph, and the id that each declared node has in it.
pub(super) fn compile(
    declared: &[NodeBuilder],
    ends: &[Vec<LinkEnd>],
    fingerprint: Fingerprint,
) -> (Graph, Vec<u32>) {
    let order = WiringOrder::of(declared, ends);
    let items = declared.len() + ends.iter().map(Vec::len).sum::<usize>();
    let names: Vec<Arc<str>> = order.nodes.iter().map(|&i| declared[i].name[..].into()).collect();
    let mut graph = Graph {
        fingerprint,
        by_name: names.iter().cloned().zip(0..).collect(),
        names,
        nodes: Vec::with_capacity(declared.len()),
        outputs: Vec::new(),
        wires: Vec::new(),
        lanes: vec![LaneUse { node: 0, link_end: None }; order.lanes as usize],
        fresh_bits: vec![0; declared.len().div_ceil(u64::BITS as usize)],
        fresh_cells: Vec::new(),
        most_steps: STEPS_FOR_ANY_NETWORK + STEPS_PER_ITEM * items as u64,
    };
    for &index in &order.nodes {
        let ends = ends[index].iter().map(|&LinkEnd { node, port }| {
            let (id, target) = (order.ids[node], &declared[node]);
            if matches!(target.kind, Kind::Switch) && target.links.is_empty() {
                let (word, mask) = bit(id);
                End::Switches { word, mask }
            } else {
                End::Port { node: id, port }
            }
        });
        add_node(&mut graph, &declared[index], ends, &order.lanes_of[index]);
    }
    (graph, order.ids)
}

/// Numbers nodes and lanes as their links were written. The targets of a group thus become neighbours.
struct WiringOrder {
    nodes: Vec<usize>,
    ids: Vec<u32>,
    lanes: u32,
    lanes_of: Vec<Lanes>,
}

#[derive(Clone, Default)]
struct Lanes {
    own: Option<u32>,
    delayed_links: Vec<u32>,
}

impl WiringOrder {
    const UNPLACED: u32 = u32::MAX;

    fn of(declared: &[NodeBuilder], ends: &[Vec<LinkEnd>]) -> Self {
        let mut order = Self {
            nodes: Vec::with_capacity(declared.len()),
            ids: vec![Self::UNPLACED; declared.len()],
            lanes: 0,
            lanes_of: vec![Lanes::default(); declared.len()],
        };
        let mut is_target = vec![false; declared.len()];
        ends.iter().flatten().for_each(|end| is_target[end.node] = true);
        for (index, node) in declared.iter().enumerate() {
            if !is_target[index] {
                order.place(index, node);
            }
            for (link, end) in node.links.iter().zip(&ends[index]) {
                if link.delay > Time::ZERO {
                    order.lanes_of[index].delayed_links.push(order.lanes);
                    order.lanes += 1;
                }
                order.place(end.node, &declared[end.node]);
            }
        }
        order
    }

    fn place(&mut self, index: usize, node: &NodeBuilder) {
        if self.ids[index] != Self::UNPLACED {
            return;
        }
        self.ids[index] = self.nodes.len() as u32;
        self.nodes.push(index);
        if node.kind.has_timers() {
            self.lanes_of[index].own = Some(self.lanes);
            self.lanes += 1;
        }
    }
}

fn add_node(graph: &mut Graph, node: &NodeBuilder, ends: impl Iterator<Item = End>, lanes: &Lanes) {
    let id = graph.nodes.len() as u32;
    if node.starts_on {
        let (word, mask) = bit(id);
        graph.fresh_bits[word as usize] |= mask;
    }
    if let Some(lane) = lanes.own {
        graph.lanes[lane as usize].node = id;
    }
    let cells = graph.fresh_cells.len() as u32;
    node.kind.push_cells(&mut graph.fresh_cells);

    let first_output = graph.outputs.len() as u32;
    let mut first_wire = graph.wires.len();
    let mut link_lanes = lanes.delayed_links.iter().copied();
    for (link, end) in node.links.iter().zip(ends) {
        let uses = link.times.map(|times| {
            graph.fresh_cells.push(times.into());
            graph.fresh_cells.len() as u32 - 1
        });
        let lane = if link.delay > Time::ZERO { link_lanes.next() } else { None };
        if let Some(lane) = lane {
            graph.lanes[lane as usize] = LaneUse { node: id, link_end: Some(end) };
        }
        let delay = lane.map(|lane| (lane, link.delay));
        let wire = Wire { from: id, end, only: link.only, invert: link.invert, uses, delay };
        if !graph.wires[first_wire..].last_mut().is_some_and(|last| merge(last, &wire)) {
            graph.wires.push(wire);
        }
        if node.kind.takes_turns() {
            graph.outputs.push(first_wire as u32..graph.wires.len() as u32);
            first_wire = graph.wires.len();
        }
    }
    if !node.kind.takes_turns() {
        graph.outputs.push(first_wire as u32..graph.wires.len() as u32);
    }
    let outputs = first_output..graph.outputs.len() as u32;
    graph.nodes.push(Node { kind: node.kind.clone(), outputs, cells, lane: lanes.own });
}

/// Folds `next` into `last` if one mask does the work of both, with the events in the same order.
fn merge(last: &mut Wire, next: &Wire) -> bool {
    let stateless = |wire: &Wire| wire.uses.is_none() && wire.delay.is_none();
    let alike =
        stateless(last) && stateless(next) && (last.only, last.invert) == (next.only, next.invert);
    match (&mut last.end, next.end) {
        (End::Switches { word, mask }, End::Switches { word: next_word, mask: next_mask })
            if alike && *word == next_word && *mask < next_mask =>
        {
            *mask |= next_mask;
            true
        }
        _ => false,
    }
}
