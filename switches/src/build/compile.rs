use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use gameplay_base::Fingerprint;

use super::feeds::feeds;
use super::order::WiringOrder;
use super::resolve::{Edge, Resolved};
use super::{Draft, NodeBuilder, check};
use crate::Output;
use crate::graph::{End, Graph, Kind, LaneUse, Node, Port, Scope, Wire, WrittenLink, bit};

const STEPS_FOR_ANY_NETWORK: u64 = 1_000_000;
const STEPS_PER_ITEM: u64 = 16;

struct Compiler<'a> {
    declared: &'a [NodeBuilder],
    resolved: &'a [Resolved],
    order: &'a WiringOrder,
    graph: Graph,
}

/// The graph, and the id that each declared node has in it.
pub(super) fn compile(
    draft: &Draft,
    resolved: &[Resolved],
    fingerprint: Fingerprint,
) -> (Graph, Vec<u32>) {
    let (declared, scopes) = (&*draft.nodes, scopes(draft));
    let order = WiringOrder::of(declared, resolved);
    let names: Vec<Arc<str>> = order.nodes.iter().map(|&i| declared[i].name[..].into()).collect();
    let graph = Graph {
        fingerprint,
        by_name: names.iter().cloned().zip(0..).collect(),
        names,
        nodes: Vec::with_capacity(declared.len()),
        outputs: Vec::new(),
        wires: Vec::new(),
        links: Vec::new(),
        feeds: feeds(declared, resolved, &order.ids),
        lanes: vec![LaneUse { node: 0, link_end: None }; order.lanes as usize],
        scope_by_name: scopes.iter().map(|scope| scope.name.clone()).zip(0..).collect(),
        scopes,
        persistent: Vec::new(),
        remarks: check::remarks(declared, resolved),
        cells: 0,
        most_steps: STEPS_FOR_ANY_NETWORK + STEPS_PER_ITEM * draft.items() as u64,
    };
    let mut compiler = Compiler { declared, resolved, order: &order, graph };
    order.nodes.iter().for_each(|&index| compiler.add_node(index));

    let mut graph = compiler.graph;
    for (feed, index) in graph.feeds.iter().zip(0..) {
        let follower = &mut graph.nodes[feed.to as usize];
        follower.mirrors = feed.port == Port::Main;
        graph.scopes[follower.scope as usize].feeds.push(index);
    }
    for (lane, index) in graph.lanes.iter().zip(0..) {
        graph.scopes[graph.nodes[lane.node as usize].scope as usize].lanes.push(index);
    }
    (graph, order.ids)
}

fn scopes(draft: &Draft) -> Vec<Scope> {
    let scope = |((name, parent), end): (&(String, u32), u32)| Scope {
        name: name[..].into(),
        parent: *parent,
        end,
        ..Scope::default()
    };
    let mut scopes: Vec<Scope> = draft.scopes.iter().zip(1..).map(scope).collect();
    for inner in (1..scopes.len()).rev() {
        let Scope { parent, end, .. } = scopes[inner];
        let parent = &mut scopes[parent as usize];
        parent.end = parent.end.max(end);
    }
    scopes
}

impl Compiler<'_> {
    fn add_node(&mut self, index: usize) {
        let (NodeBuilder { kind, scope, .. }, Resolved { wiring, marks, .. }) =
            (&self.declared[index], &self.resolved[index]);
        let (id, lane) = (self.order.ids[index], self.order.lanes_of[index].own);
        if let Some(lane) = lane {
            self.graph.lanes[lane as usize].node = id;
        }
        self.graph.scopes[*scope as usize].nodes.push(id);
        self.graph.persistent.extend(marks.persistent.then_some(id));
        let cells = self.take_cells(kind.twiddler().map_or(0, |twiddler| twiddler.cells(*wiring)));

        let wires = self.add_wires(index, |output| matches!(output, Output::Target(_)));
        let first_output = self.graph.outputs.len() as u32;
        for &name in kind.spec().outputs {
            let wires = self.add_wires(index, |output| output == Output::Named(name));
            self.graph.outputs.push(wires);
        }
        self.graph.nodes.push(Node {
            kind: kind.clone(),
            wires,
            first_output,
            wiring: *wiring,
            cells,
            lane,
            scope: *scope,
            starts_on: marks.starts_on,
            persistent: marks.persistent,
            mirrors: false,
        });
    }

    fn take_cells(&mut self, count: u32) -> Range<u32> {
        self.graph.cells += count;
        self.graph.cells - count..self.graph.cells
    }

    fn add_wires(&mut self, index: usize, wanted: impl Fn(Output) -> bool) -> Range<u32> {
        let (source, resolved) = (&self.declared[index], &self.resolved[index]);
        let (from, first) = (self.order.ids[index], self.graph.wires.len());
        for (position, edge) in
            resolved.edges.iter().enumerate().filter(|(_, edge)| wanted(edge.output))
        {
            let (Edge { output, port, passage, .. }, to) = (*edge, self.order.ids[edge.to]);
            self.graph.links.push(WrittenLink { from, output, to, port, passage });

            let end = self.end(source, edge);
            let uses = passage.times.map(|times| (self.take_cells(1).start, times));
            let link_cells = &mut self.graph.scopes[source.scope as usize].link_cells;
            link_cells.extend(uses.filter(|_| !resolved.marks.persistent).map(|(cell, _)| cell));
            let lane = self.order.lanes_of[index].of_links.get(position).copied().flatten();
            if let Some(lane) = lane {
                self.graph.lanes[lane as usize] = LaneUse { node: from, link_end: Some(end) };
            }
            let delay = lane.map(|lane| (lane, passage.delay));
            let wire = Wire { from, end, only: passage.only, invert: passage.invert, uses, delay };
            let last =
                self.graph.wires[first..].last_mut().filter(|_| !source.kind.spec().takes_turns);
            if !last.is_some_and(|last| merge(last, &wire)) {
                self.graph.wires.push(wire);
            }
        }
        first as u32..self.graph.wires.len() as u32
    }

    fn end(&self, source: &NodeBuilder, edge: &Edge) -> End {
        let node = self.order.ids[edge.to];
        if edge.carries_amounts(source.kind.spec()) {
            let scale = edge.passage.scale.map_or(1.0, f32::from_bits);
            return End::Amount { node, scale: if edge.passage.invert { -scale } else { scale } };
        }
        match self.declared[edge.to].kind {
            Kind::Switch if self.resolved[edge.to].edges.is_empty() => {
                let (word, mask) = bit(node);
                End::Switches { word, mask }
            }
            Kind::Group => End::Group { node },
            _ => End::Port { node, port: edge.port },
        }
    }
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
