use crate::{Context, Input, Output, Spec, Twiddler, Wiring};

/// Asks the game for a job, and emits on when the game [finishes](crate::Switchboard::finish) it.
///
/// On starts the job and off cancels it. Its bit is on while the job runs, and the game hears of each change as
/// it does for a switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Await;

impl Await {
    /// The port where on finishes the job, if it is running.
    pub const DONE: &str = "done";
}

impl Twiddler for Await {
    fn receive(&self, input: Input, on: bool, context: &mut Context<'_>) {
        if input == Input::Main {
            context.set_on(on);
        } else if on && context.set_on(false) {
            context.emit(true);
        }
    }

    fn spec(&self) -> Spec {
        Spec { ports: &[Self::DONE], reported: true, timers: false, ..Spec::new() }
    }

    fn reacts_at_once(&self, input: Input, on: bool) -> bool {
        on && input != Input::Main
    }

    fn fires_at_once(&self, _: Output, on: bool, _: Wiring) -> bool {
        on
    }
}
