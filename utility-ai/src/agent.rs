//! What the user's context implements, and what it is told.

use gameplay_base::Time;

/// How an agent reads the inputs `I` that its actions `A` are scored by.
pub trait Senses<A, I> {
    /// The input's value, in the units of its considerations' ranges. Any Rust code may work it out.
    /// Each distinct input is read at most once for a decision.
    fn read(&self, input: &I, moment: &Moment<A>) -> f32;
}

/// How an agent carries out its actions `A`.
pub trait Performs<A> {
    /// Begins the action, and resets whatever it keeps. Its first tick comes with the next advance.
    fn enter(&mut self, _run: Run<A>) {}

    /// Carries the action on for `dt`, which `run.age` already includes.
    fn tick(&mut self, run: Run<A>, dt: Time) -> Status;

    /// Cleans up after the action. Every enter has exactly one exit.
    fn exit(&mut self, _run: Run<A>, _reason: Exit) {}
}

/// The brain's situation while inputs are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moment<A> {
    /// How long the brain has run, without pauses and stops.
    pub now: Time,
    /// The action that is running.
    pub current: Option<Run<A>>,
}

/// One run of an action, from its enter to its exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run<A> {
    /// The action's tag.
    pub action: A,
    /// The time since it was entered.
    pub age: Time,
    /// How long the brain has run, without pauses and stops.
    pub now: Time,
}

/// What a tick reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The action goes on, unless another outscores it.
    Running,
    /// The action is done. It runs afresh if it still scores highest.
    Finished,
    /// The action cannot be done, and rests for its [failure cooldown](crate::Action::failure_cooldown).
    Failed,
}

/// Why an action ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Exit {
    /// Its tick reported [`Status::Finished`].
    Finished,
    /// Its tick reported [`Status::Failed`].
    Failed,
    /// Another action scored higher, or its own score fell to zero.
    Outscored,
    /// The brain was stopped.
    Stopped,
}
