use crate::{Context, Input, Spec, Twiddler};

/// Passes pulses while its bit is on, and drops them while it is off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Enable;

impl Enable {
    /// The port that sets its bit. That emits nothing.
    pub const ENABLE: &str = "enable";
}

impl Twiddler for Enable {
    fn receive(&self, input: Input, on: bool, context: &mut Context<'_>) {
        if input != Input::Main {
            context.set_on(on);
        } else if context.is_on() {
            context.emit(on);
        }
    }

    fn spec(&self) -> Spec {
        Spec { ports: &[Self::ENABLE], starts_from_bit: true, timers: false, ..Spec::new() }
    }

    fn reacts_at_once(&self, input: Input, _: bool) -> bool {
        input == Input::Main
    }
}
