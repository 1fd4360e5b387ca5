//! Gamepads, through gilrs. Every pad works the one toy.

use gilrs::{Axis, Button, EventType, Gilrs};

use super::Outcome;
use super::keys::Key;

const BUTTONS: [(Button, Key); 14] = [
    (Button::DPadLeft, Key::PadLeft),
    (Button::DPadRight, Key::PadRight),
    (Button::DPadUp, Key::PadUp),
    (Button::DPadDown, Key::PadDown),
    (Button::South, Key::PadSouth),
    (Button::East, Key::PadEast),
    (Button::West, Key::PadWest),
    (Button::North, Key::PadNorth),
    (Button::LeftTrigger, Key::PadL1),
    (Button::LeftTrigger2, Key::PadL2),
    (Button::RightTrigger, Key::PadR1),
    (Button::RightTrigger2, Key::PadR2),
    (Button::Start, Key::PadStart),
    (Button::Select, Key::PadSelect),
];
/// Each with its negative and its positive side.
const AXES: [(Axis, [Key; 2]); 2] = [
    (Axis::LeftStickX, [Key::StickLeft, Key::StickRight]),
    (Axis::LeftStickY, [Key::StickDown, Key::StickUp]),
];

pub(crate) struct Pads(Gilrs);

impl Pads {
    pub(crate) fn new() -> Outcome<Self> {
        Ok(Self(Gilrs::new().map_err(|error| format!("Gamepads will not work: {error}"))?))
    }

    /// What has moved since the last call, and how far down each is now.
    pub(crate) fn events(&mut self) -> Vec<(Key, f32)> {
        std::iter::from_fn(|| self.0.next_event()).flat_map(|event| keys(event.event)).collect()
    }
}

fn keys(event: EventType) -> Vec<(Key, f32)> {
    let button = |moved, depth| {
        BUTTONS.iter().filter(|it| it.0 == moved).map(|&(_, key)| (key, depth)).collect()
    };
    match event {
        EventType::ButtonPressed(moved, _) => button(moved, 1.0),
        EventType::ButtonReleased(moved, _) => button(moved, 0.0),
        EventType::AxisChanged(moved, value, _) => {
            let sides = AXES.iter().filter(|it| it.0 == moved).flat_map(|it| it.1);
            sides.zip([(-value).max(0.0), value.max(0.0)]).collect()
        }
        EventType::Disconnected => {
            let all = BUTTONS.iter().map(|it| it.1).chain(AXES.iter().flat_map(|it| it.1));
            all.map(|key| (key, 0.0)).collect()
        }
        _ => Vec::new(),
    }
}
