use crate::{Context, Input, Spec, Twiddler};

/// Flips its bit on each on pulse, and emits the new state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Toggle;

impl Twiddler for Toggle {
    fn receive(&self, _: Input, on: bool, context: &mut Context<'_>) {
        if on {
            let flipped = !context.is_on();
            context.set_on(flipped);
            context.emit(flipped);
        }
    }

    fn spec(&self) -> Spec {
        Spec { starts_from_bit: true, emits_its_bit: true, timers: false, ..Spec::new() }
    }

    fn reacts_at_once(&self, _: Input, on: bool) -> bool {
        on
    }
}
