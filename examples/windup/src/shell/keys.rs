//! The keys and pad buttons that the game knows, and what they do at first.

use std::fmt;

use gameplay_input::Bindings;
use macroquad::input::KeyCode;
use serde::{Deserialize, Serialize};
use windup::Button;

use super::Outcome;

macro_rules! keys {
    (keyboard: $($key:ident)*; either_side: $($both:ident = $left:ident $right:ident),*; pad: $($pad:ident)*) => {
        /// Settings know a key by its name here.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub(crate) enum Key { $($key,)* $($both,)* $($pad,)* }

        impl Key {
            pub(crate) fn from_code(code: KeyCode) -> Option<Self> {
                match code {
                    $(KeyCode::$key => Some(Self::$key),)*
                    $(KeyCode::$left | KeyCode::$right => Some(Self::$both),)*
                    _ => None,
                }
            }

            pub(crate) fn is_on_pad(self) -> bool {
                matches!(self, $(Self::$pad)|*)
            }
        }
    };
}

keys! {
    keyboard: A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
        Key0 Key1 Key2 Key3 Key4 Key5 Key6 Key7 Key8 Key9 Kp0 Kp1 Kp2 Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9
        KpDecimal KpDivide KpMultiply KpSubtract KpAdd KpEnter F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Left Right Up Down Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown
        Apostrophe Comma Minus Period Slash Semicolon Equal LeftBracket RightBracket Backslash GraveAccent;
    either_side: Shift = LeftShift RightShift, Control = LeftControl RightControl, Alt = LeftAlt RightAlt;
    pad: PadLeft PadRight PadUp PadDown PadSouth PadEast PadWest PadNorth PadL1 PadL2 PadR1 PadR2
        PadStart PadSelect StickLeft StickRight StickUp StickDown
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = format!("{self:?}").replace("Key", "").replace("Pad", "Pad ");
        f.write_str(&name.replace("Kp", "Num ").replace("Stick", "Stick "))
    }
}

/// The context of the toy's buttons, which is off while a menu is open.
pub(crate) const PLAY: &str = "play";
/// A button's bindings are two keys and then this one, on a pad. A direction also has the stick.
pub(crate) const PAD_BINDING: u32 = 2;

pub(crate) fn toy_bindings() -> Outcome<Bindings<Button, Key>> {
    use Key::*;
    let defaults: [(Button, &[Key]); 8] = [
        (Button::Left, &[Left, A, PadLeft, StickLeft]),
        (Button::Right, &[Right, D, PadRight, StickRight]),
        (Button::Up, &[Up, W, PadUp, StickUp]),
        (Button::Down, &[Down, S, PadDown, StickDown]),
        (Button::Jump, &[Space, Z, PadSouth]),
        (Button::Dash, &[X, Shift, PadWest]),
        (Button::Use, &[E, C, PadEast]),
        (Button::Rewind, &[R, Q, PadL1]),
    ];
    bind(PLAY, &defaults)
}

gameplay_input::actions! {
    /// What works the program, rather than the toy. These keys are fixed, so no rebinding can lock a player out.
    pub(crate) enum Command { Up, Down, Left, Right, Choose, Back, Erase, Pause, Overlay, Crt, Freeze, Step, Gif }
}

impl Command {
    /// Whether it works during play, so that the toy cannot have its key.
    pub(crate) fn works_in_play(self) -> bool {
        use Command::*;
        matches!(self, Pause | Overlay | Crt | Freeze | Step | Gif)
    }
}

pub(crate) fn command_bindings() -> Outcome<Bindings<Command, Key>> {
    use Key::*;
    let defaults: [(Command, &[Key]); 13] = [
        (Command::Up, &[Up, W, PadUp, StickUp]),
        (Command::Down, &[Down, S, PadDown, StickDown]),
        (Command::Left, &[Left, A, PadLeft, StickLeft]),
        (Command::Right, &[Right, D, PadRight, StickRight]),
        (Command::Choose, &[Enter, KpEnter, Space, Z, PadSouth]),
        (Command::Back, &[PadEast]),
        (Command::Erase, &[Delete, Backspace, PadNorth]),
        (Command::Pause, &[Escape, PadStart]),
        (Command::Overlay, &[F1]),
        (Command::Crt, &[F2]),
        (Command::Freeze, &[F3]),
        (Command::Step, &[F4]),
        (Command::Gif, &[F9]),
    ];
    bind("commands", &defaults)
}

fn bind<A: gameplay_input::Action>(
    name: &'static str,
    defaults: &[(A, &[Key])],
) -> Outcome<Bindings<A, Key>> {
    let mut bindings = Bindings::builder();
    let context = bindings.context(name, 0);
    for &(action, keys) in defaults {
        for &key in keys {
            context.bind(action, key);
        }
    }
    Ok(bindings.build()?)
}
