//! The sixteen colours of the game.

macro_rules! palette {
    ($($name:ident $letter:literal $rgb:literal,)*) => {
        /// A colour of the palette.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs, reason = "the names say it all")]
        pub enum Colour {
            $($name,)*
        }

        impl Colour {
            /// The colour that a letter stands for in the art files.
            pub(super) fn from_letter(letter: char) -> Option<Self> {
                match letter {
                    $($letter => Some(Self::$name),)*
                    _ => None,
                }
            }

            pub(super) fn rgba(self) -> [u8; 4] {
                let rgb: u32 = match self {
                    $(Self::$name => $rgb,)*
                };
                (rgb << 8 | 0xff).to_be_bytes()
            }
        }
    };
}

palette! {
    Ink    'k' 0x1a1423,
    Night  'n' 0x2b2139,
    Plum   'p' 0x3b2d4b,
    Violet 'v' 0x5b4569,
    Slate  's' 0x8a84a3,
    Silver 'l' 0xc9cbd9,
    Cream  'w' 0xfff4dc,
    Brown  'b' 0x5a3532,
    Tan    't' 0x96573c,
    Brass  'o' 0xd4933f,
    Gold   'y' 0xffd866,
    Red    'r' 0xe04a50,
    Maroon 'm' 0x8f2d48,
    Green  'g' 0x7bd47a,
    Teal   'c' 0x3fb0b0,
    Deep   'd' 0x27557a,
}
