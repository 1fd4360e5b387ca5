use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use crate::fifo::Fifo;

/// Event handlers kept causing more events, so delivery was stopped and the waiting events dropped.
///
/// The events that are waiting when delivery starts are its first round, those that their handlers cause
/// are the second, and so on until `next_event` answers `None`. A delivery may take
/// [`MAX_ROUNDS`](Self::MAX_ROUNDS) rounds, and may hand out [`MAX_FOLLOW_UPS`](Self::MAX_FOLLOW_UPS)
/// events after the first round, plus 16 for each event in the first.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("event handlers keep feeding each other, through {}; make one of them stop or wait", .0.join(", "))]
#[expect(clippy::box_collection, reason = "one word keeps the result of `next_event` small")]
pub struct EventLoop(Box<Vec<String>>);

impl EventLoop {
    /// The most rounds in one delivery.
    pub const MAX_ROUNDS: u32 = 10_000;
    /// The most events that handlers may cause in one delivery.
    pub const MAX_FOLLOW_UPS: u32 = 1_000_000;

    /// What the last rounds of events were about.
    pub fn involved(&self) -> &[String] {
        &self.0
    }
}

const FOLLOW_UPS_PER_EVENT: u32 = 16;
/// Events are named only this close to a limit, so that sound cascades allocate nothing.
const ROUNDS_NAMED: u32 = 16;
const MOST_NAMES: usize = 16;

/// First-in, first-out events, with a bound on the cascades that handlers can cause.
#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct EventQueue<E> {
    waiting: Fifo<E>,
    left_in_round: u32,
    rounds: u32,
    follow_ups_left: u32,
    suspects: Vec<String>,
}

crate::reusing_clone!(EventQueue<E> { waiting, left_in_round, rounds, follow_ups_left, suspects });

impl<E> Default for EventQueue<E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<E> EventQueue<E> {
    /// An empty queue.
    pub const fn new() -> Self {
        Self {
            waiting: Fifo::new(),
            left_in_round: 0,
            rounds: 0,
            follow_ups_left: 0,
            suspects: Vec::new(),
        }
    }

    /// Queues an event.
    #[inline(always)]
    pub fn push(&mut self, event: E) {
        self.waiting.push(event);
    }

    /// Makes room for `additional` more events.
    pub fn reserve(&mut self, additional: usize) {
        self.waiting.reserve(additional);
    }

    /// The oldest event. `name` says what an event is about, and is called only to report a loop.
    #[inline(always)]
    pub fn pop(&mut self, name: impl Fn(&E) -> String) -> Result<Option<E>, EventLoop> {
        if self.left_in_round == 0 {
            if self.waiting.is_empty() {
                self.end_delivery();
                return Ok(None);
            }
            self.start_round(name)?;
        }
        self.left_in_round -= 1;
        Ok(self.waiting.pop())
    }

    /// The waiting events, oldest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &E> {
        self.waiting.iter()
    }

    /// The waiting events, oldest first.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = &mut E> {
        self.waiting.iter_mut()
    }

    /// How many events are waiting.
    #[inline]
    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    /// Whether no event is waiting.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Drops the waiting events that `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(&E) -> bool) {
        let (round, mut position) = (self.left_in_round, 0);
        self.waiting.retain(|event| {
            let kept = keep(event);
            self.left_in_round -= u32::from(!kept && position < round);
            position += 1;
            kept
        });
    }

    /// Drops every waiting event.
    pub fn clear(&mut self) {
        self.waiting.clear();
        self.left_in_round = 0;
        self.end_delivery();
    }

    #[inline]
    fn end_delivery(&mut self) {
        (self.rounds, self.follow_ups_left) = (0, 0);
        if !self.suspects.is_empty() {
            self.suspects.clear();
        }
    }

    #[inline]
    fn start_round(&mut self, name: impl Fn(&E) -> String) -> Result<(), EventLoop> {
        self.waiting.drop_taken();
        self.left_in_round = u32::try_from(self.waiting.len()).unwrap_or(u32::MAX);
        if self.rounds == 0 {
            self.rounds = 1;
            let earned = self.left_in_round.saturating_mul(FOLLOW_UPS_PER_EVENT);
            self.follow_ups_left = earned.saturating_add(EventLoop::MAX_FOLLOW_UPS);
            return Ok(());
        }
        self.start_follow_up_round(&name)
    }

    #[cold]
    fn start_follow_up_round(&mut self, name: &dyn Fn(&E) -> String) -> Result<(), EventLoop> {
        self.rounds = self.rounds.saturating_add(1);
        let near_a_limit = self.rounds > EventLoop::MAX_ROUNDS - ROUNDS_NAMED
            || self.follow_ups_left.saturating_sub(self.left_in_round)
                < EventLoop::MAX_FOLLOW_UPS / 2;
        if near_a_limit {
            for name in self.waiting.iter().take(MOST_NAMES).map(name) {
                if self.suspects.len() < MOST_NAMES && !self.suspects.contains(&name) {
                    self.suspects.push(name);
                }
            }
        }
        if self.rounds > EventLoop::MAX_ROUNDS || self.left_in_round > self.follow_ups_left {
            let involved = core::mem::take(&mut self.suspects);
            self.clear();
            return Err(EventLoop(Box::new(involved)));
        }
        self.follow_ups_left -= self.left_in_round;
        Ok(())
    }
}

impl<E> Extend<E> for EventQueue<E> {
    #[inline]
    fn extend<I: IntoIterator<Item = E>>(&mut self, events: I) {
        events.into_iter().for_each(|event| self.push(event));
    }
}
