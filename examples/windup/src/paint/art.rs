//! Reads the pictures in `assets/art`, which are text: one letter a pixel.

use std::sync::LazyLock;

use glam::{IVec2, ivec2};

use super::palette::Colour;

static SPRITES: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("../../assets/art/sprites.txt")));
pub(super) static TILES: LazyLock<Vec<Picture>> = LazyLock::new(|| {
    let sheet = Sheet::parse(include_str!("../../assets/art/tiles.txt"));
    sheet.0.into_iter().flat_map(|(_, frames)| frames).collect()
});
static FONT: LazyLock<Vec<(char, Picture)>> = LazyLock::new(|| {
    let sheet = Sheet::parse(include_str!("../../assets/art/font.txt"));
    sheet.0.into_iter().flat_map(|(letters, frames)| letters.chars().zip(frames)).collect()
});

/// A frame of an animation, which loops.
pub(super) fn sprite(name: &str, frame: u32) -> &'static Picture {
    let found = SPRITES.0.iter().find(|(known, _)| *known == name);
    let (_, frames) = found.unwrap_or_else(|| panic!("no sprite is named {name}"));
    &frames[frame as usize % frames.len()]
}

/// The picture of a character. The font has capitals only.
pub(super) fn glyph(letter: char) -> Option<&'static Picture> {
    let letter = letter.to_ascii_uppercase();
    FONT.iter().find(|(known, _)| *known == letter).map(|(_, picture)| picture)
}

#[derive(Clone, Default)]
pub(super) struct Picture {
    pub(super) size: IVec2,
    /// The pixels that are not clear.
    pub(super) pixels: Vec<(IVec2, Colour)>,
}

impl Picture {
    fn push_row(&mut self, row: &str) {
        assert!(self.size.y == 0 || self.size.x == row.len() as i32, "ragged art row {row}");
        for (x, letter) in (0..).zip(row.chars()).filter(|&(_, letter)| letter != '.') {
            let colour = Colour::from_letter(letter)
                .unwrap_or_else(|| panic!("{letter} in art row {row} is not in the palette"));
            self.pixels.push((ivec2(x, self.size.y), colour));
        }
        self.size = ivec2(row.len() as i32, self.size.y + 1);
    }
}

/// Named animations. The art is compiled in, so a fault in it is a bug, and panics.
struct Sheet(Vec<(&'static str, Vec<Picture>)>);

impl Sheet {
    fn parse(text: &'static str) -> Self {
        let mut sprites = Vec::new();
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(name) = line.strip_prefix("= ") {
                sprites.push((name, Vec::new()));
                continue;
            }
            let (name, frames) = sprites.last_mut().expect("art starts with a name");
            let count = line.split(' ').count();
            assert!(frames.is_empty() || frames.len() == count, "{name} has a row missing");
            frames.resize(count, Picture::default());
            frames.iter_mut().zip(line.split(' ')).for_each(|(frame, row)| frame.push_row(row));
        }
        Self(sprites)
    }
}
