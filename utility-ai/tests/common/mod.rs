//! An agent whose inputs are set by hand, and which writes down every call.

use gameplay_utility_ai::{
    Action, Behaviour, Brain, Curve, Event, Exit, Moment, Performs, Run, Senses, Status, Time,
};

/// An action, and its age at the call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Call {
    Enter(u8),
    Tick(u8, Time),
    Exit(u8, Time, Exit),
}

struct Puppet<'a> {
    inputs: &'a [f32],
    status: Status,
    calls: Vec<Call>,
}

impl Senses<u8, u8> for Puppet<'_> {
    fn read(&self, input: &u8, _: &Moment<u8>) -> f32 {
        self.inputs[usize::from(*input)]
    }
}

impl Performs<u8> for Puppet<'_> {
    fn enter(&mut self, run: Run<u8>) {
        assert_eq!(run.age, Time::ZERO);
        self.calls.push(Call::Enter(run.action));
    }

    fn tick(&mut self, run: Run<u8>, _: Time) -> Status {
        self.calls.push(Call::Tick(run.action, run.age));
        self.status
    }

    fn exit(&mut self, run: Run<u8>, reason: Exit) {
        self.calls.push(Call::Exit(run.action, run.age, reason));
    }
}

/// An action that scores the input of the same number.
pub(crate) fn wish(tag: u8) -> Action<u8, u8> {
    Action::new(tag).consider(tag, 0.0..=1.0, Curve::linear())
}

/// Advances by `millis`, with any action's tick reporting `status`.
pub(crate) fn step(
    brain: &mut Brain<u8>,
    behaviour: &Behaviour<u8, u8>,
    millis: u64,
    inputs: &[f32],
    status: Status,
) -> Vec<Call> {
    let mut puppet = Puppet { inputs, status, calls: Vec::new() };
    brain.advance(behaviour, Time::from_millis(millis), &mut puppet).unwrap();
    puppet.calls
}

pub(crate) fn stop(brain: &mut Brain<u8>) -> (bool, Vec<Call>) {
    let mut puppet = Puppet { inputs: &[], status: Status::Running, calls: Vec::new() };
    (brain.stop(&mut puppet), puppet.calls)
}

/// The waiting events, each as its action and any reason for its exit.
pub(crate) fn events(brain: &mut Brain<u8>) -> Vec<(u8, Option<Exit>)> {
    let plain = |event| match event {
        Event::Entered { action, .. } => (action, None),
        Event::Exited { action, reason, .. } => (action, Some(reason)),
    };
    std::iter::from_fn(|| brain.next_event().unwrap()).map(plain).collect()
}
