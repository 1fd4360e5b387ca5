use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;
use core::hash::Hash;
use core::ops::Range;

use gameplay_base::{Fingerprint, Suggestion, Time, WrongDefinition};
use hashbrown::HashMap;

use crate::twiddlers::Kind;
use crate::{Error, NetworkBuilder};

/// Names one node of one [`Network`]. Any other network refuses it, so store anything lasting by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NodeId {
    index: u32,
    network: u32,
}

impl NodeId {
    #[inline]
    pub(crate) fn new(network: Fingerprint, index: u32) -> Self {
        Self { index, network: network.to_bits() as u32 }
    }

    /// The node's position in [`Network::nodes`], for indexing a table of your own.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// Switches and twiddlers, wired and checked. It never changes, and clones share it.
///
/// `K` is the type of the signals that its listeners wait for.
pub struct Network<K = String> {
    pub(crate) graph: Arc<Graph>,
    pub(crate) signals: Arc<Signals<K>>,
}

impl<K: Clone + Eq + Hash> Network<K> {
    /// Starts an empty network. If it will have no listener to settle `K`, write `<Network>::builder()`.
    pub fn builder() -> NetworkBuilder<K> {
        NetworkBuilder::new()
    }
}

impl<K> Network<K> {
    /// The node with this name.
    pub fn node(&self, name: &str) -> Result<NodeId, Error> {
        self.graph.find(name).map(|index| NodeId::new(self.fingerprint(), index))
    }

    /// The name of a node, or `None` if it belongs to another network.
    pub fn name(&self, node: NodeId) -> Option<&str> {
        self.graph.index_of(node).ok().map(|index| self.graph.name(index))
    }

    /// Every node with its name, in wiring order.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (NodeId, &str)> {
        (0..self.graph.nodes.len() as u32)
            .map(|index| (NodeId::new(self.fingerprint(), index), self.graph.name(index)))
    }

    /// Each signal that some listener waits for, once, in the order declared.
    pub fn signals(&self) -> impl ExactSizeIterator<Item = &K> {
        self.signals.keys.iter()
    }

    /// Equal for networks that were declared alike.
    pub fn fingerprint(&self) -> Fingerprint {
        self.graph.fingerprint
    }
}

impl<K> Clone for Network<K> {
    fn clone(&self) -> Self {
        Self { graph: self.graph.clone(), signals: self.signals.clone() }
    }
}

impl<K> fmt::Debug for Network<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network")
            .field("nodes", &self.graph.nodes.len())
            .field("fingerprint", &self.fingerprint())
            .finish_non_exhaustive()
    }
}

/// Who listens for what. Only this part of a network knows the key type.
pub(crate) struct Signals<K> {
    pub keys: Vec<K>,
    pub listeners: HashMap<K, Vec<u32>>,
}

impl<K: Eq + Hash> Signals<K> {
    pub(crate) fn listeners<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> &[u32]
    where
        K: Borrow<Q>,
    {
        self.listeners.get(key).map_or(&[], Vec::as_slice)
    }
}

/// The compiled wiring. A node has numbered outputs, and an output is a run of wires.
pub(crate) struct Graph {
    pub fingerprint: Fingerprint,
    pub names: Vec<Arc<str>>,
    pub by_name: HashMap<Arc<str>, u32>,
    pub nodes: Vec<Node>,
    pub outputs: Vec<Range<u32>>,
    pub wires: Vec<Wire>,
    /// In wiring order, which settles ties in time.
    pub lanes: Vec<LaneUse>,
    pub fresh_bits: Vec<u64>,
    pub fresh_cells: Vec<u64>,
    /// How many steps one instant, or one call, may take.
    pub most_steps: u64,
}

impl Graph {
    #[inline]
    pub(crate) fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    pub(crate) fn name(&self, index: u32) -> &str {
        &self.names[index as usize]
    }

    pub(crate) fn find(&self, name: &str) -> Result<u32, Error> {
        self.by_name.get(name).copied().ok_or_else(|| Error::UnknownNode {
            name: name.into(),
            suggestion: Suggestion::nearest(name, self.names.iter().map(|name| &**name)),
        })
    }

    pub(crate) fn index_of(&self, id: NodeId) -> Result<u32, WrongDefinition> {
        let ours = id == NodeId::new(self.fingerprint, id.index) && id.index() < self.nodes.len();
        ours.then_some(id.index).ok_or(WrongDefinition)
    }
}

pub(crate) struct Node {
    pub kind: Kind,
    pub outputs: Range<u32>,
    /// The first of the cells that hold this node's memory.
    pub cells: u32,
    pub lane: Option<u32>,
}

/// One link, or several alike that end at neighbouring switches.
pub(crate) struct Wire {
    pub from: u32,
    pub end: End,
    pub only: Option<bool>,
    pub invert: bool,
    /// The cell that counts how many more pulses may pass.
    pub uses: Option<u32>,
    pub delay: Option<(u32, Time)>,
}

#[derive(Clone, Copy)]
pub(crate) enum End {
    /// Switches without links of their own, flipped together.
    Switches {
        word: u32,
        mask: u64,
    },
    Port {
        node: u32,
        port: u32,
    },
}

/// What a lane of timers serves: a node, or one of its delayed links.
#[derive(Clone, Copy)]
pub(crate) struct LaneUse {
    pub node: u32,
    pub link_end: Option<End>,
}

/// The word and mask of a node's bit.
#[inline]
pub(crate) fn bit(node: u32) -> (u32, u64) {
    (node / u64::BITS, 1 << (node % u64::BITS))
}
