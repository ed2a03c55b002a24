//! Text as cells or pixels, in the X Window System's fixed fonts.

use embedded_graphics::geometry::{OriginDimensions, Point};
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, iso_8859_1, iso_8859_2, iso_8859_5, iso_8859_7, iso_8859_9};
use embedded_graphics::pixelcolor::BinaryColor;

use crate::pattern::Cell;

/// One size of letters, in the Latin, Cyrillic and Greek alphabets.
#[derive(Clone, Copy)]
pub struct Font(&'static [MonoFont<'static>; 5]);

/// Capitals are 5 by 7.
pub const SMALL: Font = Font(&[
    iso_8859_1::FONT_6X10,
    iso_8859_2::FONT_6X10,
    iso_8859_9::FONT_6X10,
    iso_8859_5::FONT_6X10,
    iso_8859_7::FONT_6X10,
]);
/// Capitals are 8 by 13.
pub const LARGE: Font = Font(&[
    iso_8859_1::FONT_10X20,
    iso_8859_2::FONT_10X20,
    iso_8859_9::FONT_10X20,
    iso_8859_5::FONT_10X20,
    iso_8859_7::FONT_10X20,
]);

/// A character that the font lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no letter for “{0}”; Latin, Greek and Cyrillic letters can be written")]
pub struct NoLetter(pub char);

impl Font {
    /// The size of a text, in dots. Its lines are centred on each other.
    pub fn size_of(self, text: &str) -> Cell {
        let letter = self.0[0].character_size;
        let columns = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        Cell::new(columns as i64 * i64::from(letter.width), text.lines().count() as i64 * i64::from(letter.height))
    }

    pub fn check(self, text: &str) -> Result<(), NoLetter> {
        match text.lines().flat_map(str::chars).find(|&letter| self.alphabet_of(letter).is_none()) {
            Some(letter) => Err(NoLetter(letter)),
            None => Ok(()),
        }
    }

    /// The dots of a text, from the top-left corner of its box. A letter that the font lacks becomes a question mark.
    pub fn dots(self, text: &str) -> Vec<Cell> {
        let step = self.size_of(" ");
        let width = self.size_of(text).x;
        let mut dots = Vec::new();
        for (row, line) in (0..).zip(text.lines()) {
            let indent = (width - self.size_of(line).x) / 2;
            for (column, letter) in (0..).zip(line.chars()) {
                let corner = Cell::new(indent + column * step.x, row * step.y);
                dots.extend(self.dots_of(letter).map(|dot| corner + dot));
            }
        }
        dots
    }

    fn alphabet_of(self, letter: char) -> Option<&'static MonoFont<'static>> {
        // A font maps every glyph that it lacks to the index of the question mark.
        self.0.iter().find(|font| letter == '?' || font.glyph_mapping.index(letter) != font.glyph_mapping.index('?'))
    }

    fn dots_of(self, letter: char) -> impl Iterator<Item = Cell> {
        let font = self.alphabet_of(letter).unwrap_or(&self.0[0]);
        let width = font.character_size.width as i32;
        let height = font.character_size.height as i32;
        let letters_a_row = font.image.size().width as i32 / width;
        let index = font.glyph_mapping.index(letter) as i32;
        let corner = Point::new(index % letters_a_row * width, index / letters_a_row * height);
        let all = (0..height).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)));
        all.filter(move |&dot| font.image.pixel(corner + dot) == Some(BinaryColor::On))
            .map(|dot| Cell::new(dot.x.into(), dot.y.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::Pattern;
    use crate::pattern::tests::picture;

    #[test]
    fn letters_of_three_alphabets_are_drawn_and_others_are_named() {
        let cells = |text| Pattern::from_cells(SMALL.dots(text).iter().map(|dot| (dot.x, dot.y))).at_origin();
        assert_eq!(cells("T"), picture("OOOOO ..O.. ..O.. ..O.. ..O.. ..O.. ..O.."));
        assert_eq!(cells("Т"), cells("T"));
        assert_eq!(SMALL.check("Zoë, Łukasz, Юля, Ζωή?"), Ok(()));
        assert_eq!(SMALL.check("Li 李"), Err(NoLetter('李')));
    }
}
