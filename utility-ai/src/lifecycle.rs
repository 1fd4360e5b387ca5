//! Entering, ticking and exiting. It knows nothing of how the next action is chosen.

use alloc::format;
use core::fmt::Debug;

use gameplay_base::{EventLoop, EventQueue, Time};

use crate::{Exit, Moment, Performs, Run, Status};

/// A change of action, for effects and animation to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Event<A> {
    /// An action began.
    #[non_exhaustive]
    Entered {
        /// Its tag.
        action: A,
    },
    /// An action ended.
    #[non_exhaustive]
    Exited {
        /// Its tag.
        action: A,
        /// Why it ended.
        reason: Exit,
    },
}

/// Whether a brain is at work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Phase {
    /// It has no action, and its clock stands still.
    Stopped,
    /// It ticks and chooses.
    Running,
    /// It keeps its action, and its clock stands still.
    Paused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Current<A> {
    action: A,
    age: Time,
}

#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Lifecycle<A> {
    phase: Phase,
    now: Time,
    current: Option<Current<A>>,
    publishes: bool,
    events: EventQueue<Event<A>>,
}

gameplay_base::reusing_clone!(Lifecycle<A> { phase, now, current, publishes, events });

impl<A: Copy> Lifecycle<A> {
    pub(crate) fn new() -> Self {
        let events = EventQueue::new();
        Self { phase: Phase::Stopped, now: Time::ZERO, current: None, publishes: true, events }
    }

    pub(crate) fn silence(&mut self) {
        self.publishes = false;
    }

    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    pub(crate) fn now(&self) -> Time {
        self.now
    }

    pub(crate) fn current(&self) -> Option<Run<A>> {
        self.current.map(|Current { action, age }| Run { action, age, now: self.now })
    }

    pub(crate) fn moment(&self) -> Moment<A> {
        Moment { now: self.now, current: self.current() }
    }

    /// Changes phase only from `from`, and says whether it did.
    pub(crate) fn shift(&mut self, from: Phase, to: Phase) -> bool {
        let applies = self.phase == from;
        if applies {
            self.phase = to;
        }
        applies
    }

    /// Moves the clock and ticks the action. Returns the reason to end it, if it gave one.
    #[inline]
    pub(crate) fn tick(&mut self, dt: Time, agent: &mut impl Performs<A>) -> Option<Exit> {
        self.now += dt;
        self.current.as_mut()?.age += dt;
        match agent.tick(self.current()?, dt) {
            Status::Running => None,
            Status::Finished => Some(Exit::Finished),
            Status::Failed => Some(Exit::Failed),
        }
    }

    /// The only place where the action changes, which is what pairs each enter with one exit.
    pub(crate) fn swap(&mut self, next: Option<A>, reason: Exit, agent: &mut impl Performs<A>) {
        if let Some(run) = self.current() {
            self.current = None;
            self.publish(Event::Exited { action: run.action, reason });
            agent.exit(run, reason);
        }
        self.current = next.map(|action| Current { action, age: Time::ZERO });
        if let Some(run) = self.current() {
            self.publish(Event::Entered { action: run.action });
            agent.enter(run);
        }
    }

    fn publish(&mut self, event: Event<A>) {
        if self.publishes {
            self.events.push(event);
        }
    }

    #[inline]
    pub(crate) fn next_event(&mut self) -> Result<Option<Event<A>>, EventLoop>
    where
        A: Debug,
    {
        self.events
            .pop(|(Event::Entered { action } | Event::Exited { action, .. })| format!("{action:?}"))
    }

    #[cfg(feature = "serde")]
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        match self.current {
            Some(_) if self.phase == Phase::Stopped => Err("a stopped brain has an action"),
            Some(Current { age, .. }) if age > self.now => Err("an action is older than its brain"),
            _ => Ok(()),
        }
    }
}
