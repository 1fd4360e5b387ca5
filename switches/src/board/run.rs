use alloc::vec::Vec;
use core::ops::Range;

use gameplay_base::{Owner, Time};

use super::{Context, Note, Switchboard};
use crate::network::{End, Graph, Node, Wire};
use crate::twiddlers::Kind;
use crate::{Error, Pulse};

/// Senders are noted only this close to the limit, so that sound cascades allocate nothing.
const STEPS_WATCHED: u64 = 1024;
const MOST_NAMES: usize = 16;

/// A pulse that has yet to enter these wires.
#[derive(Debug, PartialEq)]
pub(super) struct Burst {
    pub wires: Range<u32>,
    pub on: bool,
}

/// One call's work: it carries pulses depth first, on a stack of its own, within a budget of steps.
pub(super) struct Run<'a> {
    board: &'a mut Switchboard,
    graph: &'a Graph,
    /// In this instant.
    steps_left: u64,
    suspects: Vec<u32>,
}

impl<'a> Run<'a> {
    pub(super) fn new(board: &'a mut Switchboard, graph: &'a Graph) -> Self {
        Self { board, graph, steps_left: graph.most_steps, suspects: Vec::new() }
    }

    /// Plays the timers due up to `end`, an instant at a time.
    pub(super) fn play_until(&mut self, end: Time) -> Result<(), Error> {
        let mut steps = 0;
        while let Some(due) = self.board.agenda.next_due().filter(|due| *due <= end) {
            if steps > self.graph.most_steps {
                return Err(Error::SpanTooLong { left: end - self.board.agenda.now() });
            }
            self.board.agenda.set_now(due);
            self.steps_left = self.graph.most_steps;
            self.suspects.clear();
            self.finish_instant()?;
            steps += self.graph.most_steps - self.steps_left;
        }
        self.board.agenda.set_now(end);
        Ok(())
    }

    /// Plays the timers that are due now.
    pub(super) fn finish_instant(&mut self) -> Result<(), Error> {
        while let Some((lane, timer)) = self.board.agenda.pop_due() {
            let lane = self.graph.lanes[lane as usize];
            self.take_step(lane.node)?;
            match lane.link_end {
                Some(end) => self.arrive(end, timer.pulse),
                None => self.visit(lane.node, timer.pulse.by, |kind, cx| kind.wake(timer, cx)),
            }
            self.carry(timer.pulse.by)?;
        }
        Ok(())
    }

    /// Delivers a pulse, and everything that follows from it with no timer.
    pub(super) fn deliver(&mut self, node: u32, port: u32, pulse: Pulse) -> Result<(), Error> {
        self.arrive(End::Port { node, port }, pulse);
        self.carry(pulse.by)
    }

    fn carry(&mut self, by: Option<Owner>) -> Result<(), Error> {
        let graph = self.graph;
        while let Some(Burst { mut wires, mut on }) = self.board.in_flight.pop() {
            while let Some(wire) = wires.next() {
                let wire = &graph.wires[wire as usize];
                self.take_step(wire.from)?;
                let Some(pulse) = self.cross(wire, Pulse { on, by }) else { continue };
                if let End::Port { node, .. } = wire.end {
                    // What the target emits goes before the rest of this burst.
                    if !wires.is_empty() {
                        self.board.in_flight.push(Burst { wires: wires.clone(), on });
                        wires.start = wires.end;
                    }
                    // A group only forwards, so its wires can skip the stack.
                    if let Node { kind: Kind::Group, outputs, .. } = graph.node(node) {
                        (wires, on) = (graph.outputs[outputs.start as usize].clone(), pulse.on);
                        continue;
                    }
                }
                self.arrive(wire.end, pulse);
            }
        }
        Ok(())
    }

    /// The pulse that comes out of a wire now, if any does.
    #[inline(always)]
    fn cross(&mut self, wire: &Wire, mut pulse: Pulse) -> Option<Pulse> {
        if wire.only == Some(!pulse.on) {
            return None;
        }
        if let Some(cell) = wire.uses {
            let uses = &mut self.board.cells[cell as usize];
            *uses = uses.checked_sub(1)?;
        }
        pulse.on ^= wire.invert;
        if let Some((lane, delay)) = wire.delay {
            self.board.agenda.push(lane, delay, pulse, Note::default());
            return None;
        }
        Some(pulse)
    }

    #[inline(always)]
    fn arrive(&mut self, end: End, pulse: Pulse) {
        match end {
            End::Switches { word, mask } => {
                self.board.flip(word, mask, pulse);
            }
            End::Port { node, port } => {
                self.visit(node, pulse.by, |kind, cx| kind.receive(port, pulse.on, cx));
            }
        }
    }

    #[inline(always)]
    fn visit(&mut self, id: u32, by: Option<Owner>, act: impl FnOnce(&Kind, &mut Context<'_>)) {
        let (node, before) = (self.graph.node(id), self.board.in_flight.len());
        act(&node.kind, &mut Context { board: self.board, graph: self.graph, node, id, by });
        self.board.in_flight[before..].reverse();
    }

    #[inline(always)]
    fn take_step(&mut self, sender: u32) -> Result<(), Error> {
        if self.steps_left < STEPS_WATCHED {
            self.watch(sender)?;
        }
        self.steps_left -= 1;
        Ok(())
    }

    #[cold]
    fn watch(&mut self, sender: u32) -> Result<(), Error> {
        if self.suspects.len() < MOST_NAMES && !self.suspects.contains(&sender) {
            self.suspects.push(sender);
        }
        if self.steps_left > 0 {
            return Ok(());
        }
        self.board.in_flight.clear();
        for (lane, index) in self.graph.lanes.iter().zip(0..) {
            if self.suspects.contains(&lane.node) {
                self.board.agenda.cancel(index);
            }
        }
        self.suspects.sort_unstable();
        let nodes = self.suspects.iter().map(|&node| self.graph.name(node).into()).collect();
        Err(Error::Runaway { nodes })
    }
}
