//! One agent's state, and the order of its tick.

use core::fmt::Debug;

use gameplay_base::{EventLoop, Fingerprint, Time, WrongDefinition};

use crate::behaviour::Choice;
use crate::cooldowns::Cooldowns;
use crate::lifecycle::Lifecycle;
use crate::{Behaviour, Event, Exit, Performs, Phase, Run, Senses};

/// One agent's place in a shared [`Behaviour`]: its clock, action, cooldowns and waiting events.
///
/// It is plain data. Dropping it runs no exit, so [`stop`](Self::stop) it before despawning its agent.
#[derive(Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Brain<A> {
    behaviour: Fingerprint,
    /// The position of the lifecycle's action in the behaviour, or zero when there is none.
    position: u8,
    lifecycle: Lifecycle<A>,
    cooldowns: Cooldowns<A>,
}

gameplay_base::reusing_clone!(Brain<A> { behaviour, position, lifecycle, cooldowns });

impl<A: Copy + PartialEq> Brain<A> {
    /// A brain that waits for [`start`](Self::start).
    pub fn stopped<I>(behaviour: &Behaviour<A, I>) -> Self {
        Self {
            behaviour: behaviour.fingerprint(),
            position: 0,
            lifecycle: Lifecycle::new(),
            cooldowns: Cooldowns::new(),
        }
    }

    /// A brain that chooses its first action at its first [`advance`](Self::advance).
    pub fn started<I>(behaviour: &Behaviour<A, I>) -> Self {
        let mut brain = Self::stopped(behaviour);
        brain.start();
        brain
    }

    /// This brain, queueing no more events. Use it where nothing calls [`next_event`](Self::next_event).
    #[must_use]
    pub fn without_events(mut self) -> Self {
        self.lifecycle.silence();
        self
    }

    /// Starts a stopped brain, and says whether it was one.
    pub fn start(&mut self) -> bool {
        self.lifecycle.shift(Phase::Stopped, Phase::Running)
    }

    /// Stops a running or paused brain, and says whether it was one. Its action exits with
    /// [`Exit::Stopped`], which begins no cooldown.
    pub fn stop(&mut self, agent: &mut impl Performs<A>) -> bool {
        self.swap(None, Exit::Stopped, agent);
        self.lifecycle.shift(Phase::Running, Phase::Stopped)
            || self.lifecycle.shift(Phase::Paused, Phase::Stopped)
    }

    /// Pauses a running brain, and says whether it was one. Its action's age and its cooldowns freeze.
    pub fn pause(&mut self) -> bool {
        self.lifecycle.shift(Phase::Running, Phase::Paused)
    }

    /// Resumes a paused brain, and says whether it was one. It never starts a stopped brain.
    pub fn resume(&mut self) -> bool {
        self.lifecycle.shift(Phase::Paused, Phase::Running)
    }

    /// Whether the brain is stopped, running or paused.
    pub fn phase(&self) -> Phase {
        self.lifecycle.phase()
    }

    /// The action that is running or paused.
    pub fn current(&self) -> Option<Run<A>> {
        self.lifecycle.current()
    }

    /// How long the brain has run, without pauses and stops.
    pub fn now(&self) -> Time {
        self.lifecycle.now()
    }

    /// Runs one tick, unless stopped or paused: the clock moves by `dt`, the current action ticks and
    /// exits if it is over, all actions are scored, and the winner takes over.
    ///
    /// # Errors
    /// If the brain was made for another behaviour. Nothing is changed.
    #[inline]
    pub fn advance<I>(
        &mut self,
        behaviour: &Behaviour<A, I>,
        dt: impl Into<Time>,
        agent: &mut (impl Senses<A, I> + Performs<A>),
    ) -> Result<(), WrongDefinition> {
        self.require(behaviour)?;
        if self.phase() == Phase::Running {
            self.act(behaviour, dt.into(), agent);
            let moment = self.lifecycle.moment();
            let winner = behaviour.decide(
                |input| agent.read(input, &moment),
                self.incumbent(),
                self.cooldowns.choices(),
            );
            self.adopt(behaviour, winner, agent);
        }
        Ok(())
    }

    /// The oldest waiting event. An exit comes before the enter that replaces it.
    ///
    /// # Errors
    /// If handlers keep causing events, by advancing the brain without end.
    #[inline]
    pub fn next_event(&mut self) -> Result<Option<Event<A>>, EventLoop>
    where
        A: Debug,
    {
        self.lifecycle.next_event()
    }

    #[inline]
    fn incumbent(&self) -> Option<Choice<A>> {
        self.current().map(|run| Choice { position: self.position, action: run.action })
    }

    /// Positions are checked as well as the fingerprint, since a damaged snapshot can hold any.
    #[inline]
    fn require<I>(&self, behaviour: &Behaviour<A, I>) -> Result<(), WrongDefinition> {
        self.behaviour.require(behaviour.fingerprint())?;
        let known = |choice| behaviour.offers(choice);
        let sound = self.incumbent().is_none_or(known) && self.cooldowns.choices().all(known);
        if sound { Ok(()) } else { Err(WrongDefinition) }
    }

    /// The part of a tick before scoring.
    #[inline]
    fn act<I>(&mut self, behaviour: &Behaviour<A, I>, dt: Time, agent: &mut impl Performs<A>) {
        let ended = self.lifecycle.tick(dt, agent);
        self.cooldowns.expire(self.now());
        if let Some(reason) = ended {
            self.replace(behaviour, None, reason, agent);
        }
    }

    /// The part of a tick after scoring.
    #[inline]
    fn adopt<I>(
        &mut self,
        behaviour: &Behaviour<A, I>,
        winner: Option<u8>,
        agent: &mut impl Performs<A>,
    ) {
        if winner != self.incumbent().map(|choice| choice.position) {
            let next = winner.map(|position| behaviour.choice(position));
            self.replace(behaviour, next, Exit::Outscored, agent);
        }
    }

    fn replace<I>(
        &mut self,
        behaviour: &Behaviour<A, I>,
        next: Option<Choice<A>>,
        reason: Exit,
        agent: &mut impl Performs<A>,
    ) {
        if let Some(old) = self.incumbent() {
            self.cooldowns.begin(old, self.now(), behaviour.cooldown(old, reason));
        }
        self.swap(next, reason, agent);
    }

    fn swap(&mut self, next: Option<Choice<A>>, reason: Exit, agent: &mut impl Performs<A>) {
        self.position = next.map_or(0, |choice| choice.position);
        self.lifecycle.swap(next.map(|choice| choice.action), reason, agent);
    }
}

#[cfg(feature = "serde")]
impl<'de, A: Copy + serde::Deserialize<'de>> serde::Deserialize<'de> for Brain<A> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;

        #[derive(serde::Deserialize)]
        #[serde(rename = "Brain")]
        struct Unchecked<A> {
            behaviour: Fingerprint,
            position: u8,
            lifecycle: Lifecycle<A>,
            cooldowns: Cooldowns<A>,
        }

        let Unchecked { behaviour, position, lifecycle, cooldowns } =
            Unchecked::<A>::deserialize(deserializer)?;
        lifecycle.check().and(cooldowns.check(lifecycle.now())).map_err(Error::custom)?;
        if position != 0 && lifecycle.current().is_none() {
            return Err(Error::custom("a brain with no action has an action's position"));
        }
        Ok(Self { behaviour, position, lifecycle, cooldowns })
    }
}
