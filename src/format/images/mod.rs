//! PNG, GIF, JPEG and PBM.
//!
//! A picture is tried for the pattern that Vivarium [`embedded`] in it, as an enlarged [`board`], and then pixel for
//! pixel. Anything else is a [`photo`], and the user chooses how to trace it.

mod board;
mod colours;
mod embedded;
mod photo;

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

use super::Reading;
use super::budget::Budget;
use super::draft::Draft;
use super::error::{Cause, ReadError, SyntaxError};
use crate::job::Pace;
use crate::number::readable;
use crate::rule::RuleBook;
use colours::{Tolerance, TwoColours};
pub use embedded::PngChunkWriter;
pub use photo::{Photo, Tracing};

const MAX_PIXELS: u64 = 64_000_000;

/// What can be wrong with a picture.
#[derive(Debug, thiserror::Error)]
enum PictureError {
    #[error("the picture has more than the limit of {} pixels", readable(MAX_PIXELS))]
    TooLarge,
    #[error("the picture is damaged or cut off: {0}")]
    Damaged(#[from] ImageError),
    #[error("the picture has no pixels")]
    Empty,
}

impl SyntaxError for PictureError {}

/// Whether the bytes begin as a picture that is not text.
pub fn is_image(bytes: &[u8]) -> bool {
    let is_packed_bitmap = matches!(bytes, [b'P', b'4'..=b'6', b'\n' | b'\r' | b' ', ..]) && has_size(bytes);
    is_packed_bitmap
        || matches!(image::guess_format(bytes), Ok(ImageFormat::Png | ImageFormat::Gif | ImageFormat::Jpeg))
}

/// Whether the text begins as a PBM, PGM or PPM in digits.
pub fn is_text_bitmap(text: &[u8]) -> bool {
    matches!(text, [b'P', b'1'..=b'3', b'\n' | b'\r' | b' ', ..]) && has_size(text)
}

/// A post may begin "P2 oscillator", and a bitmap goes on with a number or a comment.
fn has_size(bytes: &[u8]) -> bool {
    matches!(bytes[2..].trim_ascii_start(), [b'0'..=b'9' | b'#', ..])
}

/// How a picture is to be read.
#[derive(Clone, Copy, PartialEq)]
pub enum ImageImport {
    Usual,
    /// With the other colour alive.
    Inverted,
    /// As a photograph, even if it shows a board.
    Traced,
}

/// `None` unless the bytes are an image.
pub async fn read_image_as(bytes: &[u8], import: ImageImport, pace: &Pace) -> Option<Result<Reading, ReadError>> {
    let bytes =
        if is_image(bytes) { bytes } else { Some(bytes.trim_ascii_start()).filter(|text| is_text_bitmap(text))? };
    Some(read(bytes, import, &Budget::default(), &RuleBook::default(), pace).await)
}

pub async fn read(
    bytes: &[u8],
    import: ImageImport,
    budget: &Budget,
    book: &RuleBook,
    pace: &Pace,
) -> Result<Reading, ReadError> {
    let format = image::guess_format(bytes).map_err(|error| ReadError::new(PictureError::Damaged(error)))?;
    let pixels = decode(bytes, format).map_err(ReadError::new)?;
    pace.yield_if_due().await;
    if import == ImageImport::Traced {
        return Err(ReadError::new(Cause::Photo(Photo::new(&pixels, pace).await)));
    }
    let mut draft = Draft::with_book(book.clone());
    draft.budget = budget.clone();
    if format == ImageFormat::Png
        && import == ImageImport::Usual
        && let Some(embedded) = embedded::find(bytes)
    {
        match embedded.unpack(&pixels, budget, book, pace).await {
            Ok(reading) => return Ok(reading),
            Err(cause) => draft.warn(format!("the pattern that Vivarium put in it is not used: {cause}")),
        }
    }
    if format == ImageFormat::Gif && is_animated(bytes) {
        draft.warn("only its first frame is read");
    }

    let is_bitmap = matches!(bytes, [b'P', b'1' | b'4', ..]);
    let tolerance = if format == ImageFormat::Jpeg { Tolerance::LOSSY } else { Tolerance::LOSSLESS };
    let board = if is_bitmap { None } else { board::find(&pixels, tolerance, pace).await };
    let (cells, colours) = match board {
        Some(board) => {
            draft.warn(format!("it is read as a board whose cells are {:.0} pixels wide", board.pitch));
            (board.cells, board.colours)
        }
        None => match TwoColours::of(&pixels, Tolerance::NONE, pace).await {
            Some(colours) => (pixels, if is_bitmap { TwoColours::of_bitmap() } else { colours }),
            None => return Err(ReadError::new(Cause::Photo(Photo::new(&pixels, pace).await))),
        },
    };
    let is_inverted = import == ImageImport::Inverted;
    if let Some(note) = colours.note.filter(|_| !is_inverted) {
        draft.warn(note);
    }
    for (y, row) in cells.rows().enumerate() {
        let row: Vec<bool> = row.map(|&pixel| colours.is_alive(pixel) != is_inverted).collect();
        for (column, cells) in row.chunks(64).enumerate() {
            let word = cells.iter().rev().fold(0, |word, &is_alive| word << 1 | u64::from(is_alive));
            draft.set_word(column as i64, y as i64, word);
        }
        budget.check().map_err(ReadError::new)?;
        pace.yield_if_due().await;
    }
    Ok(draft.finish(pace).await)
}

/// The pixels, rotated by the image's EXIF orientation.
fn decode(bytes: &[u8], format: ImageFormat) -> Result<RgbaImage, PictureError> {
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    match u64::from(width) * u64::from(height) {
        0 => return Err(PictureError::Empty),
        pixels if pixels > MAX_PIXELS => return Err(PictureError::TooLarge),
        _ => {}
    }
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

fn is_animated(gif: &[u8]) -> bool {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    options.read_info(gif).is_ok_and(|frames| frames.into_iter().nth(1).is_some())
}

#[cfg(test)]
mod tests;
