//! A tree of bounding boxes, shaped as a radix tree over the interleaved bits of their centres. It has two
//! nodes for each entry and at most 128 levels, whatever the sizes, the places and the order of insertion.

use alloc::vec::Vec;

use super::TriggerShape;
use super::geometry::{Bounds, Trail};

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Bounds,
    /// All entries below agree with this code in its first `shared` bits. Its last 32 are a leaf's slot.
    code: u128,
    shared: u32,
    parent: Option<u32>,
    children: [u32; 2],
}

impl Node {
    fn is_leaf(&self) -> bool {
        self.shared == u128::BITS
    }
}

#[derive(Debug, Default)]
pub(super) struct Index {
    nodes: Vec<Node>,
    free: Vec<u32>,
    root: Option<u32>,
    leaf_of_slot: Vec<u32>,
}

gameplay_base::reusing_clone!(Index { nodes, free, root, leaf_of_slot });

impl Index {
    pub(super) fn insert(&mut self, slot: u32, shape: &TriggerShape) {
        self.insert_as(slot, shape, Bounds::of(shape));
    }

    pub(super) fn update(&mut self, slot: u32, before: &TriggerShape, after: &TriggerShape) {
        let (leaf, bounds) = (self.leaf_of_slot[slot as usize], Bounds::of(after));
        if before.at(after.center()) != *after || !self.node(leaf).bounds.contains(&bounds) {
            self.remove(slot);
            self.insert_as(slot, after, bounds.loosened(&Bounds::of(before)));
        }
    }

    pub(super) fn remove(&mut self, slot: u32) {
        let leaf = self.leaf_of_slot[slot as usize];
        self.free.push(leaf);
        let Some(branch) = self.node(leaf).parent else {
            self.root = None;
            return;
        };
        self.free.push(branch);
        let Node { children, parent: mut above, .. } = *self.node(branch);
        self.replace(above, branch, children[usize::from(children[0] == leaf)]);
        while let Some(at) = above {
            let [left, right] = self.node(at).children;
            let bounds = self.node(left).bounds.union(&self.node(right).bounds);
            let node = &mut self.nodes[at as usize];
            above = node.parent.filter(|_| node.bounds != bounds);
            node.bounds = bounds;
        }
    }

    /// Visits each slot that the trail may touch, in an order that nothing may rely on.
    pub(super) fn search(&self, trail: &Trail, mut visit: impl FnMut(u32)) {
        if let Some(root) = self.root {
            self.search_below(self.node(root), trail, &mut visit);
        }
    }

    fn search_below(&self, node: &Node, trail: &Trail, visit: &mut impl FnMut(u32)) {
        if node.is_leaf() {
            return visit(node.code as u32);
        }
        for child in node.children.map(|child| self.node(child)) {
            if trail.may_touch(&child.bounds) {
                self.search_below(child, trail, visit);
            }
        }
    }

    fn insert_as(&mut self, slot: u32, shape: &TriggerShape, bounds: Bounds) {
        let [x, y, z] = shape.center().to_array().map(|place| spread(cell(place)));
        let code = (x << 2 | y << 1 | z) << 32 | u128::from(slot);
        let side = |bit: u32| usize::from(code << bit >> 127 == 1);
        let node = Node { bounds, code, shared: u128::BITS, parent: None, children: [0; 2] };
        let leaf = self.store(node);
        if self.leaf_of_slot.len() <= slot as usize {
            self.leaf_of_slot.resize(slot as usize + 1, 0);
        }
        self.leaf_of_slot[slot as usize] = leaf;
        let Some(mut at) = self.root else {
            self.root = Some(leaf);
            return;
        };
        loop {
            let node = &mut self.nodes[at as usize];
            let (shared, bounds) = ((node.code ^ code).leading_zeros(), node.bounds.union(&bounds));
            if shared >= node.shared {
                node.bounds = bounds;
                at = node.children[side(node.shared)];
                continue;
            }
            let (parent, mut children) = (node.parent, [at; 2]);
            children[side(shared)] = leaf;
            let branch = self.store(Node { bounds, code, shared, parent, children });
            self.replace(parent, at, branch);
            children.into_iter().for_each(|child| self.nodes[child as usize].parent = Some(branch));
            return;
        }
    }

    fn replace(&mut self, parent: Option<u32>, old: u32, new: u32) {
        self.nodes[new as usize].parent = parent;
        match parent {
            None => self.root = Some(new),
            Some(parent) => {
                let children = &mut self.nodes[parent as usize].children;
                children[usize::from(children[1] == old)] = new;
            }
        }
    }

    fn store(&mut self, node: Node) -> u32 {
        if let Some(at) = self.free.pop() {
            self.nodes[at as usize] = node;
            return at;
        }
        self.nodes.push(node);
        (self.nodes.len() - 1) as u32
    }

    #[inline]
    fn node(&self, at: u32) -> &Node {
        &self.nodes[at as usize]
    }
}

/// Numbers the places along an axis in order: evenly up to `EVEN` from zero, and ever more coarsely beyond.
fn cell(place: f32) -> u32 {
    const EVEN: f32 = 65_536.0;
    let steps = (place.abs() + EVEN).to_bits() - EVEN.to_bits();
    if place < 0.0 { (1 << 31) - steps } else { (1 << 31) + steps }
}

/// Puts two zeros after each bit.
fn spread(bits: u32) -> u128 {
    let half = |bits: u32| {
        let mut wide = u64::from(bits);
        wide = (wide | wide << 16) & 0x0000_ff00_00ff;
        wide = (wide | wide << 8) & 0x00f0_0f00_f00f;
        wide = (wide | wide << 4) & 0x0c30_c30c_30c3;
        u128::from((wide | wide << 2) & 0x2492_4924_9249)
    };
    half(bits >> 16) << 48 | half(bits & 0xffff)
}
