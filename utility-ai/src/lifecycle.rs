//! Entering, ticking and exiting. It knows nothing of how the next action is chosen.

use alloc::format;
use core::fmt::Debug;

use gameplay_base::{EventLoop, EventQueue, Time};

use crate::{Exit, Moment, Performs, Run, Status};

/// A change of action, for effects and animation to follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Event<A, T = ()> {
    /// An action began.
    #[non_exhaustive]
    Entered {
        /// Its tag.
        action: A,
        /// Its target, if it is targeted.
        target: Option<T>,
    },
    /// An action ended.
    #[non_exhaustive]
    Exited {
        /// Its tag.
        action: A,
        /// Its target, if it is targeted.
        target: Option<T>,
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
struct Current<A, T> {
    action: A,
    target: Option<T>,
    age: Time,
}

#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Lifecycle<A, T> {
    phase: Phase,
    now: Time,
    current: Option<Current<A, T>>,
    publishes: bool,
    events: EventQueue<Event<A, T>>,
}

gameplay_base::reusing_clone!(Lifecycle<A, T> { phase, now, current, publishes, events });

impl<A: Copy, T: Copy> Lifecycle<A, T> {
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

    pub(crate) fn current(&self) -> Option<Run<A, T>> {
        self.current.map(|Current { action, target, age }| Run {
            action,
            target,
            age,
            now: self.now,
        })
    }

    pub(crate) fn moment(&self) -> Moment<A, T> {
        Moment { now: self.now, current: self.current(), target: None }
    }

    /// Changes phase only from `from`, and says whether it did.
    pub(crate) fn shift(&mut self, from: Phase, to: Phase) -> bool {
        let applies = self.phase == from;
        if applies {
            self.phase = to;
        }
        applies
    }

    /// Moves the clock and has `act` carry the action on. Returns the reason to end it, if it gave one.
    #[inline]
    pub(crate) fn tick(&mut self, dt: Time, act: impl FnOnce(Run<A, T>) -> Status) -> Option<Exit> {
        self.now += dt;
        self.current.as_mut()?.age += dt;
        match act(self.current()?) {
            Status::Running => None,
            Status::Finished => Some(Exit::Finished),
            Status::Failed => Some(Exit::Failed),
        }
    }

    /// Ends the action and stops, and says whether it was running or paused.
    pub(crate) fn stop(&mut self, agent: &mut impl Performs<A, T>) -> bool {
        self.swap(None, Exit::Stopped, agent);
        core::mem::replace(&mut self.phase, Phase::Stopped) != Phase::Stopped
    }

    /// The only place where the action changes, which is what pairs each enter with one exit.
    pub(crate) fn swap(
        &mut self,
        next: Option<(A, Option<T>)>,
        reason: Exit,
        agent: &mut impl Performs<A, T>,
    ) {
        if let Some(run) = self.current() {
            self.current = None;
            self.publish(Event::Exited { action: run.action, target: run.target, reason });
            agent.exit(run, reason);
        }
        self.current = next.map(|(action, target)| Current { action, target, age: Time::ZERO });
        if let Some(run) = self.current() {
            self.publish(Event::Entered { action: run.action, target: run.target });
            agent.enter(run);
        }
    }

    fn publish(&mut self, event: Event<A, T>) {
        if self.publishes {
            self.events.push(event);
        }
    }

    #[inline]
    pub(crate) fn next_event(&mut self) -> Result<Option<Event<A, T>>, EventLoop>
    where
        A: Debug,
    {
        self.events.pop(|(Event::Entered { action, .. } | Event::Exited { action, .. })| {
            format!("{action:?}")
        })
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
