//! A pixel buffer, and the few things that can be drawn on it.

use std::ops::Range;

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
        self.tinted_sprite(picture, centre, mirrored, |colour| colour);
    }

    pub(super) fn tinted_sprite(
        &mut self,
        picture: &Picture,
        centre: IVec2,
        mirrored: bool,
        tint: impl Fn(Colour) -> Colour,
    ) {
        let corner = centre - picture.size / 2;
        for &(at, colour) in &picture.pixels {
            let x = if mirrored { picture.size.x - 1 - at.x } else { at.x };
            self.dot(corner + ivec2(x, at.y), tint(colour));
        }
    }

    /// Gives each painted pixel of a rectangle a new colour, by its place and its old colour.
    pub(super) fn recolour(
        &mut self,
        corner: IVec2,
        size: IVec2,
        shade: impl Fn(IVec2, Colour) -> Colour,
    ) {
        let (first, end) = (corner.max(IVec2::ZERO), (corner + size).min(self.size));
        for y in first.y..end.y {
            for x in first.x..end.x {
                let pixel = &mut self.pixels[(y * self.size.x + x) as usize];
                if let Some(colour) = Colour::from_rgba(*pixel) {
                    *pixel = shade(ivec2(x, y), colour).rgba();
                }
            }
        }
    }

    /// Lights what is already painted, in a circle with a dithered rim.
    pub(super) fn glow(&mut self, centre: IVec2, radius: i32) {
        self.recolour(centre - radius, IVec2::splat(2 * radius + 1), |at, colour| {
            let reach = if (at.x + at.y) % 2 == 0 { radius } else { radius * 2 / 3 };
            if at.distance_squared(centre) < reach * reach { colour.lit() } else { colour }
        });
    }

    /// Fills what lies between two circles.
    pub(super) fn ring(&mut self, centre: IVec2, radii: Range<i32>, colour: Colour) {
        let squares = radii.start.pow(2)..radii.end.pow(2);
        self.recolour(centre - radii.end, IVec2::splat(2 * radii.end + 1), |at, old| {
            if squares.contains(&at.distance_squared(centre)) { colour } else { old }
        });
    }

    /// Moves the whole picture. The strips that this uncovers keep their pixels.
    pub(super) fn shift(&mut self, by: IVec2) {
        slide(&mut self.pixels, by.y * self.size.x);
        (0..self.size.y).for_each(|y| self.shift_row(y, by.x));
    }

    pub(super) fn shift_row(&mut self, y: i32, by: i32) {
        if let Some(row) = self.pixels.chunks_mut(self.size.x as usize).nth(y as usize) {
            slide(row, by);
        }
    }

    /// Fills a rectangle with ink, and gives it a border with cut corners.
    pub(super) fn panel(&mut self, corner: IVec2, size: IVec2, border: Colour) {
        self.fill(corner - IVec2::X, size + ivec2(2, 0), border);
        self.fill(corner - IVec2::Y, size + ivec2(0, 2), border);
        self.fill(corner, size, Colour::Ink);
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
        let width = text_width(text) * scale;
        self.text(text, top - IVec2::X * (width / 2), scale, colour);
    }
}

pub(super) fn text_width(text: &str) -> i32 {
    text.chars().map(advance).sum::<i32>() - 1
}

fn slide(pixels: &mut [[u8; 4]], by: i32) {
    let distance = pixels.len().min(by.unsigned_abs() as usize);
    match by.signum() {
        1 => pixels.copy_within(..pixels.len() - distance, distance),
        -1 => pixels.copy_within(distance.., 0),
        _ => {}
    }
}

fn advance(letter: char) -> i32 {
    glyph(letter).map_or(SPACE_WIDTH, |picture| picture.size.x) + 1
}
