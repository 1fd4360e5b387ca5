//! From declarations by name to a checked, compiled [`Network`].

mod check;
mod compile;
mod fault;
mod feeds;
mod link;
mod loops;
mod order;
mod resolve;

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use gameplay_base::Fingerprint;
use hashbrown::HashMap;

pub use fault::{BuildError, Fault, Remark};
pub use link::Link;
pub(crate) use link::Passage;

use crate::graph::{Kind, Logic};
use crate::network::Signals;
use crate::{Network, Twiddler};

/// The most nodes, scopes and links in one network, and the most bytes in a whole name.
const MOST_ITEMS: usize = 5_000_000;
const LONGEST_NAME: usize = 1024;

/// Collects the nodes of a [`Network`], in any order. Nothing is checked until [`build`](Self::build).
#[derive(Clone, Debug)]
pub struct NetworkBuilder<K = String> {
    pub(crate) listeners: Vec<(K, usize)>,
    draft: Draft,
}

#[derive(Clone, Debug, Hash)]
struct Draft {
    nodes: Vec<NodeBuilder>,
    /// Additions to nodes that are declared elsewhere.
    extensions: Vec<NodeBuilder>,
    /// Each one's whole name and parent. The first is the network itself.
    scopes: Vec<(String, u32)>,
    /// The scope that would have made the network too big.
    left_out: Option<String>,
    /// How many nodes, scopes and links came by placing.
    placed: usize,
}

impl<K: Clone + Eq + Hash> NetworkBuilder<K> {
    pub(crate) fn new() -> Self {
        let (nodes, extensions, scopes) = (Vec::new(), Vec::new(), vec![(String::new(), 0)]);
        Self {
            listeners: Vec::new(),
            draft: Draft { nodes, extensions, scopes, left_out: None, placed: 0 },
        }
    }

    /// Adds a switch. Each real change is an [`Event`](crate::Event), and goes on to any targets it has.
    pub fn switch(&mut self, name: impl Into<String>) -> &mut NodeBuilder {
        self.draft.nodes.push_mut(NodeBuilder::new(name, Kind::Switch))
    }

    /// Adds a group, which passes each pulse to all its targets.
    pub fn group(&mut self, name: impl Into<String>) -> &mut NodeBuilder {
        self.draft.nodes.push_mut(NodeBuilder::new(name, Kind::Group))
    }

    /// Adds a listener: a group that also hears each [`signal`](crate::Switchboard::signal) with this key.
    pub fn listener(&mut self, name: impl Into<String>, signal: K) -> &mut NodeBuilder {
        self.listeners.push((signal, self.draft.nodes.len()));
        self.group(name).driven_by_game()
    }

    /// Adds any other twiddler, supplied or your own. Its hash goes into the network's fingerprint.
    pub fn add<T: Twiddler + Hash>(
        &mut self,
        name: impl Into<String>,
        twiddler: T,
    ) -> &mut NodeBuilder {
        // The name that it prints tells apart types that hash alike.
        let fingerprint = Fingerprint::of(&(format!("{twiddler:?}"), &twiddler));
        let logic = Arc::new(Logic { spec: twiddler.spec(), fingerprint, twiddler });
        self.draft.nodes.push_mut(NodeBuilder::new(name, Kind::Twiddler(logic)))
    }

    /// Places a copy of a sub-network, as a scope that can be paused and reset. Its node `lamp` becomes
    /// `scope/lamp`. Its links look for their targets inside it first, and then in each scope around it.
    pub fn place(&mut self, scope: impl Into<String>, part: &Self) -> &mut Self {
        let (scope, draft, inner) = (scope.into(), &mut self.draft, &part.draft);
        draft.placed += inner.items();
        if inner.left_out.is_some()
            || draft.placed > MOST_ITEMS
            || inner.names().any(|name| scope.len() + name.len() >= LONGEST_NAME)
        {
            draft.left_out.get_or_insert(scope);
            return self;
        }
        let (first_node, first_scope) = (draft.nodes.len(), draft.scopes.len() as u32);
        draft.scopes.push((scope.clone(), 0));
        let within =
            |(name, parent): &(String, u32)| (format!("{scope}/{name}"), first_scope + parent);
        draft.scopes.extend(inner.scopes[1..].iter().map(within));
        let copy = |node: &NodeBuilder| NodeBuilder {
            name: format!("{scope}/{}", node.name),
            scope: first_scope + node.scope,
            ..node.clone()
        };
        draft.nodes.extend(inner.nodes.iter().map(copy));
        draft.extensions.extend(inner.extensions.iter().map(copy));
        self.listeners
            .extend(part.listeners.iter().map(|(key, node)| (key.clone(), first_node + node)));
        self
    }

    /// Adds links or marks to a node that is declared elsewhere, such as `"left/done"` in a placed copy.
    pub fn extend(&mut self, name: impl Into<String>) -> &mut NodeBuilder {
        self.draft.extensions.push_mut(NodeBuilder::new(name, Kind::Group))
    }

    /// Turns each listener's key into another, such as a name from a file into a gameplay tag.
    pub fn map_signals<Key, E>(
        self,
        mut convert: impl FnMut(K) -> Result<Key, E>,
    ) -> Result<NetworkBuilder<Key>, E> {
        let listeners = self.listeners.into_iter().map(|(key, node)| Ok((convert(key)?, node)));
        Ok(NetworkBuilder { listeners: listeners.collect::<Result<_, E>>()?, draft: self.draft })
    }

    /// Checks the wiring, and reports all its faults together.
    pub fn build(&self) -> Result<Network<K>, BuildError> {
        let resolved = check::check(&self.draft)?;
        let fingerprint = Fingerprint::of(&(&self.draft, &self.listeners));
        let (graph, ids) = compile::compile(&self.draft, &resolved, fingerprint);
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
}

impl Draft {
    /// All the text that placing copies.
    fn names(&self) -> impl Iterator<Item = &String> {
        let of_nodes = self.nodes.iter().chain(&self.extensions).flat_map(|node| {
            let links = node.links.iter().map(|(_, link)| link).chain(&node.inputs);
            let outputs = node.links.iter().flat_map(|(output, _)| output);
            links
                .flat_map(|link| link.port.iter().chain([&link.target]))
                .chain(outputs)
                .chain([&node.name])
        });
        self.scopes.iter().map(|(name, _)| name).chain(of_nodes)
    }

    fn items(&self) -> usize {
        let nodes = self.nodes.iter().chain(&self.extensions);
        self.scopes.len()
            + nodes.map(|node| 1 + node.links.len() + node.inputs.len()).sum::<usize>()
    }
}

/// A node that has just been added to a [`NetworkBuilder`].
#[derive(Clone, Debug, Hash)]
pub struct NodeBuilder {
    name: String,
    scope: u32,
    kind: Kind,
    /// Each with its named output, if any.
    links: Vec<(Option<String>, Link)>,
    inputs: Vec<Link>,
    marks: Marks,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
struct Marks {
    starts_on: bool,
    persistent: bool,
    driven_by_game: bool,
}

impl NodeBuilder {
    /// Appends targets, each a name or a [`Link`].
    pub fn to(&mut self, targets: impl IntoIterator<Item: Into<Link>>) -> &mut Self {
        self.links.extend(targets.into_iter().map(|target| (None, target.into())));
        self
    }

    /// Appends targets to a named output, such as a combination's `failed`.
    pub fn on(&mut self, output: &str, targets: impl IntoIterator<Item: Into<Link>>) -> &mut Self {
        self.links.extend(targets.into_iter().map(|target| (Some(output.into()), target.into())));
        self
    }

    /// Links each of these nodes to this one, in an order that a pattern or combination goes by. Here a
    /// [`Link`] names its source: `Link::from("lever").inverted()`.
    pub fn inputs(&mut self, sources: impl IntoIterator<Item: Into<Link>>) -> &mut Self {
        self.inputs.extend(sources.into_iter().map(Into::into));
        self
    }

    /// Makes the node start on. That sends no event and no pulse.
    pub fn starts_on(&mut self) -> &mut Self {
        self.marks.starts_on = true;
        self
    }

    /// Makes the node, its timers and its links outlive a reset, and puts its bit in
    /// [`export`](crate::Switchboard::export).
    pub fn persistent(&mut self) -> &mut Self {
        self.marks.persistent = true;
        self
    }

    /// Says that the game [sends](crate::Switchboard::send) to this node, so it is not remarked on as out of reach.
    pub fn driven_by_game(&mut self) -> &mut Self {
        self.marks.driven_by_game = true;
        self
    }

    fn new(name: impl Into<String>, kind: Kind) -> Self {
        let (links, inputs, marks) = Default::default();
        Self { name: name.into(), scope: 0, kind, links, inputs, marks }
    }
}

impl Hash for Kind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        core::mem::discriminant(self).hash(state);
        if let Self::Twiddler(logic) = self {
            logic.fingerprint.hash(state);
        }
    }
}
