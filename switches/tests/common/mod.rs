use gameplay_switches::{Event, Network, Switchboard};

/// The unread events, as in `"a+ b-"`.
pub(crate) fn read<K>(board: &mut Switchboard, network: &Network<K>) -> String {
    let mut events = Vec::new();
    while let Some(Event::Switched { switch, on, .. }) = board.next_event().unwrap() {
        events.push(format!("{}{}", network.name(switch).unwrap(), if on { '+' } else { '-' }));
    }
    events.join(" ")
}
