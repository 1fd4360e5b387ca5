use crate::{Context, Input, Output, Spec, Twiddler, Wiring};

/// Passes the first on pulse, and nothing else. Its bit is on once it is spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Once;

impl Twiddler for Once {
    fn receive(&self, _: Input, on: bool, context: &mut Context<'_>) {
        if on && context.set_on(true) {
            context.emit(true);
        }
    }

    fn spec(&self) -> Spec {
        Spec { starts_from_bit: true, emits_its_bit: true, timers: false, ..Spec::new() }
    }

    fn reacts_at_once(&self, _: Input, on: bool) -> bool {
        on
    }

    fn fires_at_once(&self, _: Output, on: bool, _: Wiring) -> bool {
        on
    }
}
