//! A screw raises a lift as it turns. A full turn moves a sequence on, and four lamps light one by one.
//! The game can move the sequence on too, by a signal.

use std::error::Error;

use gameplay_switches::{BuildError, Chain, Dial, Event, Link, Network, Sequence, Switchboard};

pub(crate) fn level() -> Result<Network<&'static str>, BuildError> {
    let lamps = ["lamp 1", "lamp 2", "lamp 3", "lamp 4"];
    let mut level = Network::builder();
    level
        .add("screw", Dial::to(360.0))
        .to(["screwed in"])
        .on(Dial::TURNED, [Link::to("lift").scaled(0.25)]);
    level.listener("screwed in", "Screw.In").to([Link::to("stages").only_on()]);
    level.add("stages", Sequence::Stop).to(["lamps", "hatch"]);
    level.add("lamps", Chain::every(0.5)).to(lamps);
    for name in lamps.into_iter().chain(["lift", "hatch"]) {
        level.switch(name);
    }
    level.build()
}

pub(crate) fn main() -> Result<(), Box<dyn Error>> {
    let network = level()?;
    let mut board = Switchboard::new(&network);
    for frame in 0..8 {
        if frame < 4 {
            board.turn(&network, "screw", 90.0, None)?;
        }
        board.advance(&network, 0.5)?;
        while let Some(event) = board.next_event(&network)? {
            let (node, what) = match event {
                Event::Switched { switch, on, .. } => (switch, format!("is on: {on}")),
                Event::Turned { responder, amount, .. } => {
                    (responder, format!("moves by {amount}"))
                }
                _ => continue,
            };
            println!("by {}, {} {what}", board.now(), network.name(node).unwrap_or_default());
        }
    }
    Ok(())
}
