use gameplay_switches::{Event, Network, Switchboard};

/// The unread events, as in `"a+ b- hinge:0.5"`.
pub(crate) fn read<K>(board: &mut Switchboard, network: &Network<K>) -> String {
    let name = |node| network.name(node).unwrap();
    let mut events = Vec::new();
    while let Some(event) = board.next_event(network).unwrap() {
        events.push(match event {
            Event::Switched { switch, on, .. } => {
                format!("{}{}", name(switch), if on { '+' } else { '-' })
            }
            Event::Turned { responder, amount, .. } => format!("{}:{amount}", name(responder)),
            other => format!("{other:?}"),
        });
    }
    events.join(" ")
}

/// Lets time pass, and reads the events.
#[allow(dead_code, reason = "not every test file waits")]
pub(crate) fn wait<K>(board: &mut Switchboard, network: &Network<K>, seconds: f64) -> String {
    board.advance(network, seconds).unwrap();
    read(board, network)
}
