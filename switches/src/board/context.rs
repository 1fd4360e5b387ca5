use gameplay_base::{Owner, Time};

use super::run::Burst;
use super::{Note, Switchboard};
use crate::Pulse;
use crate::network::{Graph, Node, bit};

/// All that a node may do while it handles a pulse or a timer. The instigator follows by itself.
pub(crate) struct Context<'a> {
    pub(super) board: &'a mut Switchboard,
    pub(super) graph: &'a Graph,
    pub(super) node: &'a Node,
    pub(super) id: u32,
    pub(super) by: Option<Owner>,
}

impl Context<'_> {
    #[inline]
    pub(crate) fn outputs(&self) -> u32 {
        self.node.outputs.end - self.node.outputs.start
    }

    /// Sends a pulse from an output, once the node has returned and after those it sent before.
    #[inline]
    pub(crate) fn emit(&mut self, output: u32, on: bool) {
        let wires = self.graph.outputs[(self.node.outputs.start + output) as usize].clone();
        if !wires.is_empty() {
            self.board.in_flight.push(Burst { wires, on });
        }
    }

    /// Sets the node's bit. If that changes it, tells the game and answers `true`.
    #[inline]
    pub(crate) fn flip(&mut self, on: bool) -> bool {
        let (word, mask) = bit(self.id);
        self.board.flip(word, mask, Pulse { on, by: self.by })
    }

    pub(crate) fn cell(&mut self, index: u32) -> &mut u64 {
        &mut self.board.cells[(self.node.cells + index) as usize]
    }

    pub(crate) fn wake_after(&mut self, delay: Time, on: bool, note: Note) {
        self.board.agenda.push(self.lane(), delay, Pulse { on, by: self.by }, note);
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.board.agenda.is_waiting(self.lane())
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.board.agenda.is_paused(self.lane())
    }

    pub(crate) fn pause_timers(&mut self, paused: bool) {
        self.board.agenda.set_paused(self.lane(), paused);
    }

    pub(crate) fn cancel_timers(&mut self) {
        self.board.agenda.cancel(self.lane());
    }

    fn lane(&self) -> u32 {
        self.node.lane.expect("only kinds that have timers use them")
    }
}
