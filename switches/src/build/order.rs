//! The order in which nodes are numbered.

use alloc::vec;
use alloc::vec::Vec;

use gameplay_base::Time;

use super::NodeBuilder;
use super::resolve::Resolved;

/// Numbers nodes and lanes as their links were written. The targets of a group thus become neighbours.
pub(super) struct WiringOrder {
    pub nodes: Vec<usize>,
    pub ids: Vec<u32>,
    pub lanes: u32,
    pub lanes_of: Vec<Lanes>,
}

#[derive(Clone, Default)]
pub(super) struct Lanes {
    pub own: Option<u32>,
    /// By edge, and empty if none is delayed.
    pub of_links: Vec<Option<u32>>,
}

impl WiringOrder {
    const UNPLACED: u32 = u32::MAX;

    pub(super) fn of(declared: &[NodeBuilder], resolved: &[Resolved]) -> Self {
        let mut order = Self {
            nodes: Vec::with_capacity(declared.len()),
            ids: vec![Self::UNPLACED; declared.len()],
            lanes: 0,
            lanes_of: vec![Lanes::default(); declared.len()],
        };
        let mut is_target = vec![false; declared.len()];
        resolved.iter().flat_map(|node| &node.edges).for_each(|edge| is_target[edge.to] = true);
        for (index, node) in declared.iter().enumerate() {
            if !is_target[index] {
                order.place(index, node);
            }
            for (position, edge) in resolved[index].edges.iter().enumerate() {
                if edge.passage.delay > Time::ZERO {
                    let lanes = &mut order.lanes_of[index].of_links;
                    lanes.resize(position, None);
                    lanes.push(Some(order.lanes));
                    order.lanes += 1;
                }
                order.place(edge.to, &declared[edge.to]);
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
        if node.kind.spec().timers {
            self.lanes_of[index].own = Some(self.lanes);
            self.lanes += 1;
        }
    }
}
