//! The state of a network in play.

mod agenda;
mod context;
mod events;
mod run;
#[cfg(feature = "serde")]
mod snapshot;

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::Hash;

use gameplay_base::{EventLoop, Fingerprint, Time, WrongDefinition};

use agenda::Agenda;
pub(crate) use agenda::{Note, Timer};
pub(crate) use context::Context;
pub use events::Event;
use events::Outbox;
use run::{Burst, Run};

use crate::network::{Graph, bit};
use crate::twiddlers::{Kind, MAIN_PORT};
use crate::{Error, Network, Pulse, Target};

/// The state of a [`Network`] in play: switches, twiddlers' memory, timers and unread events.
///
/// It is plain data, so a clone or a serialised copy is a whole snapshot.
#[derive(Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Switchboard {
    network: Fingerprint,
    nodes: u32,
    /// One for each node.
    bits: Vec<u64>,
    cells: Vec<u64>,
    agenda: Agenda,
    outbox: Outbox,
    /// Empty between calls.
    #[cfg_attr(feature = "serde", serde(skip))]
    in_flight: Vec<Burst>,
}

gameplay_base::reusing_clone!(
    Switchboard { network, nodes, bits, cells, agenda, outbox } scratch { in_flight }
);

impl Switchboard {
    /// The network as it starts.
    pub fn new<K>(network: &Network<K>) -> Self {
        let graph = &network.graph;
        Self {
            network: graph.fingerprint,
            nodes: graph.nodes.len() as u32,
            bits: graph.fresh_bits.clone(),
            cells: graph.fresh_cells.clone(),
            agenda: Agenda::new(graph.lanes.len()),
            outbox: Outbox::new(),
            in_flight: Vec::new(),
        }
    }

    /// Sends a pulse to every listener that waits for `key`, in the order declared. There may be none.
    pub fn signal<K, Q>(
        &mut self,
        network: &Network<K>,
        key: &Q,
        pulse: impl Into<Pulse>,
    ) -> Result<(), Error>
    where
        K: Borrow<Q> + Eq + Hash,
        Q: Eq + Hash + ?Sized,
    {
        self.require(&network.graph)?;
        self.deliver(&network.graph, network.signals.listeners(key), MAIN_PORT, pulse.into())
    }

    /// Sends a pulse to one node, or to one of its ports, as a link would.
    pub fn send<'a, K>(
        &mut self,
        network: &Network<K>,
        target: impl Into<Target<'a>>,
        pulse: impl Into<Pulse>,
    ) -> Result<(), Error> {
        self.require(&network.graph)?;
        let (node, port) = target.into().resolve(&network.graph)?;
        self.deliver(&network.graph, &[node], port, pulse.into())
    }

    /// Lets time pass, and plays what falls due, up to and including the end of the span.
    pub fn advance<K>(&mut self, network: &Network<K>, span: impl Into<Time>) -> Result<(), Error> {
        self.require(&network.graph)?;
        let end = self.now() + span.into();
        Run::new(self, &network.graph).play_until(end)
    }

    /// The oldest unread event. Pulses sent while reading add their events after those that wait.
    #[inline]
    pub fn next_event(&mut self) -> Result<Option<Event>, EventLoop> {
        self.outbox.pop(self.network)
    }

    /// Whether a switch is on, or a chain has a run to finish. Unread events have already taken effect.
    pub fn is_on<'a, K>(
        &self,
        network: &Network<K>,
        node: impl Into<Target<'a>>,
    ) -> Result<bool, Error> {
        let graph = &network.graph;
        self.require(graph)?;
        let (id, _) = node.into().resolve(graph)?;
        let (node, (word, mask)) = (graph.node(id), bit(id));
        match node.kind {
            Kind::Switch => Ok(self.bits[word as usize] & mask != 0),
            Kind::Chain(_) => Ok(node.lane.is_some_and(|lane| self.agenda.is_waiting(lane))),
            Kind::Group | Kind::Sequence(_) => {
                Err(Error::NeitherOnNorOff { node: graph.name(id).into() })
            }
        }
    }

    /// How much time has been played.
    #[inline]
    pub fn now(&self) -> Time {
        self.agenda.now()
    }

    /// The sizes are compared too, since a damaged snapshot may keep its fingerprint.
    #[inline]
    fn require(&self, graph: &Graph) -> Result<(), WrongDefinition> {
        self.network.require(graph.fingerprint)?;
        let ours = (self.nodes as usize, self.cells.len(), self.agenda.lane_count());
        let fits = ours == (graph.nodes.len(), graph.fresh_cells.len(), graph.lanes.len());
        fits.then_some(()).ok_or(WrongDefinition)
    }

    fn deliver(&mut self, graph: &Graph, to: &[u32], port: u32, pulse: Pulse) -> Result<(), Error> {
        let mut run = Run::new(self, graph);
        to.iter().try_for_each(|&node| run.deliver(node, port, pulse))?;
        run.finish_instant()
    }

    /// Sets some switches of one word, and queues those that change. Answers whether any did.
    #[inline]
    fn flip(&mut self, word: u32, mask: u64, pulse: Pulse) -> bool {
        let bits = &mut self.bits[word as usize];
        let changed = mask & if pulse.on { !*bits } else { *bits };
        if changed != 0 {
            *bits ^= changed;
            self.outbox.push_flips(word, changed, pulse);
        }
        changed != 0
    }
}
