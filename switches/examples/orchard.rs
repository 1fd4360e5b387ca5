//! Tiles take turns in a random order: a marker shows, and two seconds later a fruit falls. Leaving the room
//! stops it all.

use std::error::Error;

use gameplay_switches::{BuildError, Chain, Event, Link, Network, Switchboard};

pub(crate) fn level() -> Result<Network<&'static str>, BuildError> {
    let mut tile = Network::builder();
    tile.add("drop", Chain::every(2.0)).to(["marker", "fruit"]);
    tile.switch("marker");
    tile.switch("fruit").to([Link::to("marker").only_on().inverted()]);

    let mut room = Network::builder();
    room.listener("door", "Orchard.Entered").to(["rain"]);
    room.add("rain", Chain::every(0.75).shuffled(7)).to((0..6).map(|i| format!("tile {i}/drop")));
    for i in 0..6 {
        room.place(format!("tile {i}"), &tile);
    }
    Network::builder().place("orchard", &room).build()
}

pub(crate) fn main() -> Result<(), Box<dyn Error>> {
    let network = level()?;
    let mut board = Switchboard::new(&network);
    board.signal(&network, &"Orchard.Entered", true)?;
    for frame in 0..40 {
        if frame == 12 {
            println!("the player leaves");
            board.reset(&network, "orchard")?;
        }
        while let Some(Event::Switched { switch, on, .. }) = board.next_event(&network)? {
            println!("{}: {} is on: {on}", board.now(), network.name(switch).unwrap_or_default());
        }
        board.advance(&network, 0.25)?;
    }
    Ok(())
}
