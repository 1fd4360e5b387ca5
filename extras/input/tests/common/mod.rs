#![allow(dead_code, unreachable_pub)]

use gameplay_input::{
    Action, ActionState, Binding, Bindings, Controller, Event, Rules, Time, Trigger, actions,
};

actions! { pub enum Act { Jump, Dash, Crouch, Confirm, Throttle: Axis, Move: Axis2 } }
pub use Act::*;

pub const TICK: Time = Time::from_millis(10);

pub fn bindings() -> Bindings<Act, char> {
    let mut keys = Bindings::builder();
    keys.context("play", 0)
        .bind(Jump, ' ')
        .bind(Jump, 'z')
        .bind(Dash, 'x')
        .bind(Dash, Binding::spare())
        .bind(Throttle, Binding::two_keys('q', 'e'))
        .bind(Move, Binding::four_keys('w', 'a', 's', 'd'))
        .bind(Move, Binding::stick('X', 'Y'));
    keys.context("hud", 1).disabled().pass_through().bind(Crouch, 'x');
    keys.context("talk", 2).disabled().bind(Confirm, ' ');
    keys.context("menu", 3).disabled().modal().bind(Confirm, 'z');
    keys.build().unwrap()
}

pub fn controller() -> Controller<Act, char> {
    Controller::new(bindings())
}

pub fn tap(controller: &mut Controller<Act, char>, key: char) {
    controller.key(key, true);
    controller.key(key, false);
}

pub fn events<A: Action>(state: &mut ActionState<A>) -> Vec<Event<A>> {
    std::iter::from_fn(|| state.next_event()).collect()
}

pub fn busy_rules() -> Rules<Act> {
    Rules::builder()
        .buffer(Jump, 0.05)
        .trigger(Dash, Trigger::double_tap(0.05))
        .trigger(Crouch, Trigger::hold(0.03))
        .trigger(Confirm, Trigger::repeat(0.02, 0.004))
        .trigger(Throttle, Trigger::tap(0.02))
        .chord(Move, Crouch)
        .build()
        .unwrap()
}
