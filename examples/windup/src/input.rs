//! What the player does in one tick, and recordings of it.

use std::fmt;

use gameplay_input::{Action, Frame};
use serde::{Deserialize, Serialize};

bitflags::bitflags! {
    /// The buttons that are down during one tick.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Input: u8 {
        /// Run left.
        const LEFT = 1;
        /// Run right.
        const RIGHT = 1 << 1;
        /// Swim up.
        const UP = 1 << 2;
        /// Swim down.
        const DOWN = 1 << 3;
        /// Jump, and go higher while held.
        const JUMP = 1 << 4;
        /// Dash.
        const DASH = 1 << 5;
        /// Turn a screw, lift or drop a key, or go back through a door.
        const USE = 1 << 6;
        /// Run time backwards.
        const REWIND = 1 << 7;
    }
}

gameplay_input::actions! {
    /// The same buttons as actions, in the order of their bits.
    #[expect(missing_docs, reason = "each is the `Input` of its name")]
    pub enum Button { Left, Right, Up, Down, Jump, Dash, Use, Rewind }
}

impl From<Input> for Frame<Button> {
    fn from(input: Input) -> Self {
        Input::all()
            .iter()
            .zip(Button::ALL)
            .filter(|&(bit, _)| input.contains(bit))
            .map(|(_, &(button, ..))| button)
            .collect()
    }
}

/// Inputs, tick by tick. As text, each line is a number of ticks and the buttons held for them, such as
/// `12 RIGHT JUMP`. A `#` starts a comment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recording(Vec<(u16, Input)>);

/// A line of a recording could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "line {line}: cannot read `{word}`; write up to 65535 ticks, then any of LEFT, RIGHT, UP, DOWN, JUMP, DASH, USE and REWIND"
)]
pub struct RecordingError {
    line: usize,
    word: String,
}

impl Recording {
    /// The recording that plays the bundled game to its end.
    pub fn bundled() -> Result<Self, RecordingError> {
        Self::parse(include_str!("../assets/playthrough.txt"))
    }

    /// Reads the text form.
    pub fn parse(text: &str) -> Result<Self, RecordingError> {
        let mut spans = Vec::new();
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        for (line, content) in (1..).zip(text.split(['\r', '\n'])) {
            let error = |word: &str| RecordingError { line, word: word.into() };
            let mut words = content.split_whitespace().take_while(|word| !word.starts_with('#'));
            let Some(ticks) = words.next() else { continue };
            let ticks = ticks.parse().map_err(|_| error(ticks))?;
            let buttons =
                words.map(|word| Input::from_name(&word.to_uppercase()).ok_or_else(|| error(word)));
            spans.push((ticks, buttons.collect::<Result<_, _>>()?));
        }
        Ok(Self(spans))
    }

    /// Adds one tick.
    pub fn push(&mut self, input: Input) {
        match self.0.last_mut() {
            Some((ticks, held)) if *held == input && *ticks < u16::MAX => *ticks += 1,
            _ => self.0.push((1, input)),
        }
    }

    /// One input for each tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.0.iter().flat_map(|&(ticks, input)| std::iter::repeat_n(input, ticks.into()))
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(ticks, input)| {
            write!(f, "{ticks}")?;
            input.iter_names().try_for_each(|(name, _)| write!(f, " {name}"))?;
            writeln!(f)
        })
    }
}
