//! A window loop with uneven render frames feeds a fixed-step game, which is then replayed.

use gameplay_input::{
    ActionState, Bindings, Controller, Frame, Rules, Time, WrongDefinition, actions,
};

actions! { enum Act { Jump } }

const TICK: Time = Time::from_hz(60);

#[derive(Clone, Debug, PartialEq)]
struct Game {
    input: ActionState<Act>,
    ticks_in_air: u32,
    jumps: u32,
}

impl Game {
    fn tick(&mut self, rules: &Rules<Act>, frame: Frame<Act>) -> Result<(), WrongDefinition> {
        let tired = self.jumps == 2;
        self.input.advance(rules, TICK, frame, |_| tired)?;
        self.ticks_in_air = self.ticks_in_air.saturating_sub(1);
        if self.ticks_in_air == 0 && self.input.consume(Act::Jump) {
            (self.ticks_in_air, self.jumps) = (12, self.jumps + 1);
            println!("  jump");
        }
        if self.input.was_blocked(Act::Jump) {
            println!("  too tired to jump");
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Rules::builder().buffer(Act::Jump, 0.12).build()?;
    let mut keys = Bindings::builder();
    keys.context("play", 0).bind(Act::Jump, "space");
    let mut controller = Controller::new(keys.build()?);
    let mut game = Game { input: ActionState::new(&rules), ticks_in_air: 0, jumps: 0 };
    let (mut replayed, mut replay, mut owed) = (game.clone(), Vec::new(), Time::ZERO);

    println!("live:");
    for (millis, tapped) in [(4, true), (130, false), (200, true), (50, true)] {
        controller.key("space", tapped);
        controller.key("space", false);
        owed += Time::from_millis(millis);
        while owed >= TICK {
            owed -= TICK;
            let frame = controller.next_frame();
            replay.push(frame);
            game.tick(&rules, frame)?;
        }
    }

    println!("replayed from {} frames:", replay.len());
    replay.into_iter().try_for_each(|frame| replayed.tick(&rules, frame))?;
    assert_eq!(replayed, game);
    Ok(())
}
