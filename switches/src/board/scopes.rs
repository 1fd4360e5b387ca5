//! Pausing and resetting scopes, and the bits that outlive them.

use super::Switchboard;
use super::run::{Arrival, Run};
use super::trace::Source;
use crate::graph::Graph;
use crate::{Error, Network};

/// A scope is named as it was [placed](crate::NetworkBuilder::place), such as `"castle/attic"`, and includes
/// those inside it. The scope `""` is the whole network.
impl Switchboard {
    /// Stops the clock of a scope's timers, and of delayed links that start in it. Pulses that take no time
    /// still pass.
    pub fn pause<K>(&mut self, network: &Network<K>, scope: &str) -> Result<(), Error> {
        self.set_paused(&network.graph, scope, true)
    }

    /// Undoes a scope's own [`pause`](Self::pause), and plays what is then due.
    pub fn resume<K>(&mut self, network: &Network<K>, scope: &str) -> Result<(), Error> {
        self.set_paused(&network.graph, scope, false)
    }

    /// Whether a scope, or one around it, is paused.
    pub fn is_paused<K>(&self, network: &Network<K>, scope: &str) -> Result<bool, Error> {
        self.require(&network.graph)?;
        Ok(self.is_scope_paused(network.graph.find_scope(scope)?))
    }

    /// Makes a scope as new and unpaused, but for its persistent nodes. Switches that change are reported,
    /// and send no pulses. Unread events stay.
    pub fn reset<K>(&mut self, network: &Network<K>, scope: &str) -> Result<(), Error> {
        let graph = &*network.graph;
        self.require(graph)?;
        let scope = graph.find_scope(scope)?;
        let within = scope as usize..graph.scopes[scope as usize].end as usize;
        self.pauses[within.clone()].iter_mut().for_each(|pauses| pauses.own = false);
        self.spread_pauses(graph, scope);
        let mut run = Run::new(self, graph);
        run.reset_scopes(&graph.scopes[within]);
        run.finish_instant()
    }

    /// The name and bit of each persistent node, for a save file.
    pub fn export<'a, K>(
        &self,
        network: &'a Network<K>,
    ) -> Result<impl ExactSizeIterator<Item = (&'a str, bool)>, Error> {
        let graph = &*network.graph;
        self.require(graph)?;
        Ok(graph.persistent.iter().map(|&node| (graph.name(node), self.bit(node))))
    }

    /// Starts each persistent node afresh with the bit that `saved` gives for its name, and leaves it alone
    /// for `None`. It sends no pulses and no events, so rewards are not given again.
    pub fn import<K>(
        &mut self,
        network: &Network<K>,
        mut saved: impl FnMut(&str) -> Option<bool>,
    ) -> Result<(), Error> {
        let graph = &*network.graph;
        self.require(graph)?;
        let mut run = Run::new(self, graph);
        for &node in &graph.persistent {
            if let Some(on) = saved(graph.name(node)) {
                run.renew(node, Arrival::first(Source::Import, on.into()));
            }
        }
        run.settle(Source::Import);
        Ok(())
    }

    pub(crate) fn is_scope_paused(&self, scope: u32) -> bool {
        self.pauses[scope as usize].any()
    }

    fn set_paused(&mut self, graph: &Graph, scope: &str, paused: bool) -> Result<(), Error> {
        self.require(graph)?;
        let scope = graph.find_scope(scope)?;
        self.pauses[scope as usize].own = paused;
        self.spread_pauses(graph, scope);
        Run::new(self, graph).finish_instant()
    }

    fn spread_pauses(&mut self, graph: &Graph, outermost: u32) {
        for index in outermost..graph.scopes[outermost as usize].end {
            let scope = &graph.scopes[index as usize];
            self.pauses[index as usize].inherited =
                index != 0 && self.is_scope_paused(scope.parent);
            let paused = self.is_scope_paused(index);
            scope
                .lanes
                .iter()
                .for_each(|&lane| self.agenda.pause(lane, |pauses| pauses.inherited = paused));
        }
    }
}
