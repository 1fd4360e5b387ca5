//! A pixel buffer, and the few things that can be drawn on it.

use glam::{IVec2, ivec2};

use super::art::{Picture, glyph};
use super::palette::Colour;

const SPACE_WIDTH: i32 = 2;

/// A picture in the game's palette.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    size: IVec2,
    pixels: Vec<[u8; 4]>,
}

impl Canvas {
    /// A clear canvas the size of the screen.
    pub fn screen() -> Self {
        Self::new(crate::SCREEN)
    }

    pub(super) fn new(size: IVec2) -> Self {
        Self { size, pixels: vec![[0; 4]; size.element_product() as usize] }
    }

    /// Four bytes a pixel, row by row from the top.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x as u32, self.size.y as u32);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.rgba())?;
        writer.finish()?;
        Ok(bytes)
    }

    pub(super) fn clear(&mut self, colour: Colour) {
        self.pixels.fill(colour.rgba());
    }

    pub(super) fn dot(&mut self, at: IVec2, colour: Colour) {
        if (0..self.size.x).contains(&at.x) && (0..self.size.y).contains(&at.y) {
            self.pixels[(at.y * self.size.x + at.x) as usize] = colour.rgba();
        }
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, corner: IVec2, size: IVec2, colour: Colour) {
        for y in 0..size.y {
            for x in 0..size.x {
                self.dot(corner + ivec2(x, y), colour);
            }
        }
    }

    /// Draws a line, with both its ends.
    pub fn line(&mut self, from: IVec2, to: IVec2, colour: Colour) {
        let steps = (to - from).abs().max_element().max(1);
        for step in 0..=steps {
            self.dot(from + (to - from) * step / steps, colour);
        }
    }

    pub(super) fn picture(&mut self, picture: &Picture, corner: IVec2) {
        for &(at, colour) in &picture.pixels {
            self.dot(corner + at, colour);
        }
    }

    /// Repeats a picture to cover `size`.
    pub(super) fn pattern(&mut self, picture: &Picture, corner: IVec2, size: IVec2) {
        for y in (0..size.y).step_by(picture.size.y as usize) {
            for x in (0..size.x).step_by(picture.size.x as usize) {
                let pixels = picture.pixels.iter().map(|&(at, colour)| (at + ivec2(x, y), colour));
                for (at, colour) in pixels.filter(|(at, _)| at.cmplt(size).all()) {
                    self.dot(corner + at, colour);
                }
            }
        }
    }

    /// Draws a picture around `centre`, turned to the left if `mirrored`.
    pub(super) fn sprite(&mut self, picture: &Picture, centre: IVec2, mirrored: bool) {
        let corner = centre - picture.size / 2;
        for &(at, colour) in &picture.pixels {
            let x = if mirrored { picture.size.x - 1 - at.x } else { at.x };
            self.dot(corner + ivec2(x, at.y), colour);
        }
    }

    /// Writes one line with a shadow, each pixel of the font `scale` wide.
    pub fn text(&mut self, text: &str, corner: IVec2, scale: i32, colour: Colour) {
        for (mut pen, colour) in [(corner + IVec2::Y * scale, Colour::Ink), (corner, colour)] {
            for letter in text.chars() {
                for &(at, _) in glyph(letter).iter().flat_map(|picture| &picture.pixels) {
                    self.fill(pen + at * scale, IVec2::splat(scale), colour);
                }
                pen.x += advance(letter) * scale;
            }
        }
    }

    /// Writes one line, with `top` at the middle of its top edge.
    pub fn centred_text(&mut self, text: &str, top: IVec2, scale: i32, colour: Colour) {
        let width = (text.chars().map(advance).sum::<i32>() - 1) * scale;
        self.text(text, top - IVec2::X * (width / 2), scale, colour);
    }
}

fn advance(letter: char) -> i32 {
    glyph(letter).map_or(SPACE_WIDTH, |picture| picture.size.x) + 1
}
