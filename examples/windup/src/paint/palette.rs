//! The sixteen colours of the game.

macro_rules! palette {
    ($($name:ident $letter:literal $rgb:literal $lit:ident $faded:ident,)*) => {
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

            pub(super) fn from_rgba(rgba: [u8; 4]) -> Option<Self> {
                match u32::from_be_bytes(rgba) >> 8 {
                    $($rgb => Some(Self::$name),)*
                    _ => None,
                }
            }

            /// The same colour near a light.
            pub(super) fn lit(self) -> Self {
                match self {
                    $(Self::$name => Self::$lit,)*
                }
            }

            /// The same colour while time runs backwards.
            pub(super) fn faded(self) -> Self {
                match self {
                    $(Self::$name => Self::$faded,)*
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

// Name, letter in the art files, value, lit, faded.
palette! {
    Ink    'k' 0x1a1423 Night  Ink,
    Night  'n' 0x2b2139 Plum   Ink,
    Plum   'p' 0x3b2d4b Violet Night,
    Violet 'v' 0x5b4569 Slate  Deep,
    Slate  's' 0x8a84a3 Silver Slate,
    Silver 'l' 0xc9cbd9 Cream  Silver,
    Cream  'w' 0xfff4dc Cream  Cream,
    Brown  'b' 0x5a3532 Tan    Plum,
    Tan    't' 0x96573c Brass  Deep,
    Brass  'o' 0xd4933f Gold   Teal,
    Gold   'y' 0xffd866 Cream  Silver,
    Red    'r' 0xe04a50 Red    Slate,
    Maroon 'm' 0x8f2d48 Red    Deep,
    Green  'g' 0x7bd47a Green  Silver,
    Teal   'c' 0x3fb0b0 Teal   Teal,
    Deep   'd' 0x27557a Deep   Deep,
}
