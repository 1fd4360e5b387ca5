//! From declarations by name to a checked, compiled [`Network`].

mod check;
mod compile;
mod fault;
mod link;

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::hash::Hash;

use gameplay_base::Fingerprint;
use hashbrown::HashMap;

pub use fault::{BuildError, Fault};
pub use link::Link;

use crate::network::Signals;
use crate::twiddlers::Kind;
use crate::{Chain, Network, Sequence};

/// Collects the nodes of a [`Network`], in any order. Nothing is checked until [`build`](Self::build).
#[derive(Clone, Debug)]
pub struct NetworkBuilder<K = String> {
    nodes: Vec<NodeBuilder>,
    listeners: Vec<(K, usize)>,
}

impl<K: Clone + Eq + Hash> NetworkBuilder<K> {
    pub(crate) fn new() -> Self {
        Self { nodes: Vec::new(), listeners: Vec::new() }
    }

    /// Adds a switch. Each real change is an [`Event`](crate::Event), and goes on to any targets it has.
    pub fn switch(&mut self, name: impl Into<String>) -> &mut NodeBuilder {
        self.add(name, Kind::Switch)
    }

    /// Adds a group, which passes each pulse to all its targets.
    pub fn group(&mut self, name: impl Into<String>) -> &mut NodeBuilder {
        self.add(name, Kind::Group)
    }

    /// Adds a sequence, which passes each pulse to its next target.
    pub fn sequence(&mut self, name: impl Into<String>, sequence: Sequence) -> &mut NodeBuilder {
        self.add(name, Kind::Sequence(sequence))
    }

    /// Adds a chain, which passes a pulse to its targets one by one, on a timer.
    pub fn chain(&mut self, name: impl Into<String>, chain: Chain) -> &mut NodeBuilder {
        self.add(name, Kind::Chain(chain))
    }

    /// Adds a listener: a group that also hears each [`signal`](crate::Switchboard::signal) with this key.
    pub fn listener(&mut self, name: impl Into<String>, signal: K) -> &mut NodeBuilder {
        self.listeners.push((signal, self.nodes.len()));
        self.group(name)
    }

    /// Checks the wiring, and reports all its faults together.
    pub fn build(&self) -> Result<Network<K>, BuildError> {
        let ends = check::resolve(&self.nodes)?;
        let fingerprint = Fingerprint::of(&(&self.nodes, &self.listeners));
        let (graph, ids) = compile::compile(&self.nodes, &ends, fingerprint);
        let mut signals = Signals { keys: Vec::new(), listeners: HashMap::new() };
        for (key, declared) in &self.listeners {
            let listeners = signals.listeners.entry(key.clone()).or_insert_with(|| {
                signals.keys.push(key.clone());
                Vec::new()
            });
            listeners.push(ids[*declared]);
        }
        Ok(Network { graph: Arc::new(graph), signals: Arc::new(signals) })
    }

    fn add(&mut self, name: impl Into<String>, kind: Kind) -> &mut NodeBuilder {
        let name = name.into();
        self.nodes.push_mut(NodeBuilder { name, kind, links: Vec::new(), starts_on: false })
    }
}

/// A node that has just been added to a [`NetworkBuilder`].
#[derive(Clone, Debug, Hash)]
pub struct NodeBuilder {
    name: String,
    kind: Kind,
    links: Vec<Link>,
    starts_on: bool,
}

impl NodeBuilder {
    /// Appends targets, each a name or a [`Link`].
    pub fn to(&mut self, targets: impl IntoIterator<Item: Into<Link>>) -> &mut Self {
        self.links.extend(targets.into_iter().map(Into::into));
        self
    }

    /// Makes a switch start on. That sends no event and no pulse.
    pub fn starts_on(&mut self) -> &mut Self {
        self.starts_on = true;
        self
    }
}
