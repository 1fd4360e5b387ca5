//! An optional record of pulses, which answers "why did this switch flip?".

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::fmt;

use gameplay_base::{Owner, Time};

use super::Switchboard;
use super::run::Arrival;
use crate::graph::{Kind, Port, bit};
use crate::{Error, Input, Network, Pulse, Target};

/// The number of a record. All are equal, so that tracing does not change what a board equals.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cause(u64);

impl Cause {
    pub(super) const NONE: Self = Self(0);
}

impl PartialEq for Cause {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Cause {}

/// What brought a [`Hop`] about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// A call from the game.
    Game,
    /// A link from the node of the hop before.
    Link,
    /// The node's own timer.
    Timer,
    /// A reset of the node, or of one that it follows.
    Reset,
    /// An import of the node, or of one that it follows.
    Import,
}

#[derive(Clone, Copy, Debug)]
struct Record {
    at: Time,
    node: u32,
    port: Port,
    pulse: Pulse,
    source: Source,
    cause: Cause,
    /// The bits that it changed, in the word of `node`.
    changed: u64,
}

#[derive(Debug, Default)]
pub(super) struct Trace {
    capacity: usize,
    records: VecDeque<Record>,
    /// The number of the newest record. The first is 1.
    newest: u64,
}

gameplay_base::reusing_clone!(Trace { capacity, records, newest });

impl Trace {
    #[cold]
    fn push(&mut self, record: Record) -> Cause {
        if self.records.len() == self.capacity {
            self.records.pop_front();
        }
        self.records.push_back(record);
        self.newest += 1;
        Cause(self.newest)
    }

    #[inline(always)]
    pub(super) fn mark_changed(&mut self, cause: Cause, changed: u64) {
        if cause.0 != 0
            && let Some(index) = self.index_of(cause)
        {
            self.records[index].changed = changed;
        }
    }

    fn index_of(&self, Cause(number): Cause) -> Option<usize> {
        (self.records.len() as u64)
            .checked_sub(self.newest - number + 1)
            .map(|index| index as usize)
    }
}

/// What led to a node's last change. It prints one hop a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Why<'a> {
    /// From the first cause to the node itself.
    pub hops: Vec<Hop<'a>>,
    /// Whether the trace reaches back to the game's own call.
    pub complete: bool,
}

/// One pulse that reached one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hop<'a> {
    /// When, by [`Switchboard::now`].
    pub at: Time,
    /// The node's name.
    pub node: &'a str,
    /// Where it entered.
    pub input: Input,
    /// Whether it was on. For an amount, whether that was above zero.
    pub on: bool,
    /// The instigator.
    pub by: Option<Owner>,
    /// Where it came from.
    pub source: Source,
}

impl fmt::Display for Hop<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { at, node, .. }, state) = (self, if self.on { "on" } else { "off" });
        match self.source {
            Source::Timer => return write!(f, "at {at} `{node}` woke"),
            Source::Game => write!(f, "at {at} the game sent {state} to ")?,
            Source::Link => write!(f, "at {at} a link sent {state} to ")?,
            Source::Reset => write!(f, "at {at} a reset gave {state} to ")?,
            Source::Import => write!(f, "at {at} an import gave {state} to ")?,
        }
        match self.input {
            Input::Main => write!(f, "`{node}`"),
            Input::Numbered(number) => write!(f, "input {number} of `{node}`"),
            Input::Port(port) => write!(f, "port `{port}` of `{node}`"),
        }
    }
}

impl fmt::Display for Why<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.hops.split_first() else { return Ok(()) };
        if !self.complete {
            writeln!(f, "what came earlier is not in the trace")?;
        }
        write!(f, "{first}")?;
        first.by.map_or(Ok(()), |Owner(id)| write!(f, ", for instigator {id}"))?;
        rest.iter().try_for_each(|hop| write!(f, "\n{hop}"))
    }
}

impl Switchboard {
    /// Keeps the last `capacity` pulses from now on, for [`why`](Self::why). Zero turns the trace off.
    pub fn trace(&mut self, capacity: usize) {
        let records = &mut self.trace.records;
        records.drain(..records.len().saturating_sub(capacity));
        self.trace.capacity = capacity;
    }

    /// What led to the last change of a node's bit, or else to the last pulse that it got. `None` if that is
    /// not in the [trace](Self::trace).
    pub fn why<'a, 'n, K>(
        &self,
        network: &'a Network<K>,
        node: impl Into<Target<'n>>,
    ) -> Result<Option<Why<'a>>, Error> {
        let (graph, records) = (&*network.graph, &self.trace.records);
        let id = self.find(graph, node.into())?;
        let (word, mask) = bit(id);
        let change =
            records.iter().rfind(|record| bit(record.node).0 == word && record.changed & mask != 0);
        let is_switch = matches!(graph.node(id).kind, Kind::Switch);
        let last =
            change.or_else(|| records.iter().rfind(|record| record.node == id && !is_switch));
        let Some(last) = last else { return Ok(None) };

        let earlier =
            |record: &Record| self.trace.index_of(record.cause).map(|index| records[index]);
        let hop = |Record { at, node, port, pulse: Pulse { on, by }, source, .. }| Hop {
            at,
            node: graph.name(node),
            input: graph.node(node).kind.input(port),
            on,
            by,
            source,
        };
        let mut hops: Vec<_> =
            core::iter::successors(Some(Record { node: id, ..*last }), earlier).map(hop).collect();
        hops.reverse();
        let complete = !matches!(hops[0].source, Source::Link | Source::Timer);
        Ok(Some(Why { hops, complete }))
    }

    #[inline(always)]
    pub(super) fn record(&mut self, node: u32, port: Port, arrival: Arrival) -> Cause {
        if self.trace.capacity == 0 {
            return Cause::NONE;
        }
        let Arrival { pulse, source, cause, .. } = arrival;
        self.trace.push(Record { at: self.now(), node, port, pulse, source, cause, changed: 0 })
    }
}
