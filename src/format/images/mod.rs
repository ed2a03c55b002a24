//! PNG, GIF, JPEG and PBM.
//!
//! A picture is tried for the pattern that Vivarium [`embedded`] in it, as a [`board`] of squares, for evenly spaced
//! [`spots`], and then pixel for pixel. Anything else is a [`photo`], and the user chooses how to trace it.

mod board;
mod colours;
mod embedded;
mod photo;
mod spots;

use std::io::Cursor;
use std::sync::Arc;

use image::imageops::crop_imm;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

use super::draft::Draft;
use super::error::{ReadError, SyntaxError};
use super::{Answers, Doubt, PictureUse, Reading, Subject};
use crate::job::Pace;
use crate::job::aside::chore;
use crate::number::readable;
use board::Board;
use colours::Tolerance;
pub use embedded::PngChunkWriter;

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
    #[error("the crop lies outside the picture, which is {} x {}", .0[0], .0[1])]
    EmptyCrop([u32; 2]),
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

/// A decoded picture.
#[derive(PartialEq)]
pub struct Pixels {
    image: RgbaImage,
    format: ImageFormat,
    /// In PBM, black is alive and each pixel is a cell.
    is_bitmap: bool,
}

impl Pixels {
    /// Left, top, width and height.
    fn cropped(&self, [left, top, width, height]: [u32; 4]) -> Self {
        Self { image: crop_imm(&self.image, left, top, width, height).to_image(), ..*self }
    }
}

/// Freeing a photograph takes much of a frame.
impl Drop for Pixels {
    fn drop(&mut self) {
        let image = std::mem::take(&mut self.image);
        chore(move || drop(image));
    }
}

pub async fn read(bytes: &[u8], mut draft: Draft, pace: &Pace) -> Result<Reading, ReadError> {
    let format = image::guess_format(bytes).map_err(|error| ReadError::new(PictureError::Damaged(error)))?;
    let copy = bytes.to_vec();
    let image = pace.aside(async move |_| decode(&copy, format)).await.map_err(ReadError::new)?;
    pace.yield_if_due().await;
    let is_as_it_comes = draft.answers
        == Answers {
            rule: draft.answers.rule.clone(),
            takes_best_reading: draft.answers.takes_best_reading,
            ..Answers::default()
        };
    if format == ImageFormat::Png
        && is_as_it_comes
        && let Some(chunk) = embedded::find(bytes)
    {
        match embedded::unpack(&chunk, &image, &draft.budget, &draft.book, pace).await {
            Ok(reading) => return Ok(reading),
            Err(cause) => draft.warn(format!("the pattern that Vivarium put in it is not used: {cause}")),
        }
    }
    if format == ImageFormat::Gif && is_animated(bytes) {
        draft.warn("only its first frame is read");
    }
    let is_bitmap = matches!(bytes, [b'P', b'1' | b'4', ..]);
    interpret(&Arc::new(Pixels { image, format, is_bitmap }), draft, pace).await
}

/// Finds the cells in a picture, as the draft's answers say.
pub async fn interpret(pixels: &Arc<Pixels>, mut draft: Draft, pace: &Pace) -> Result<Reading, ReadError> {
    draft.interpretation.subject = Subject::Picture(pixels.clone()).into();
    draft.take_answered_rule().map_err(ReadError::new)?;
    let size: [u32; 2] = pixels.image.dimensions().into();
    let crop = draft.answers.crop.unwrap_or([0, 0, size[0], size[1]]);
    let whole = pixels.clone();
    let part = if draft.answers.crop.is_some() {
        pace.aside(async move |_| Arc::new(whole.cropped(crop))).await
    } else {
        whole
    };
    let image = &part.image;
    if image.is_empty() {
        return Err(ReadError::new(PictureError::EmptyCrop(size)));
    }
    let mut used =
        PictureUse { size, crop: [crop[0], crop[1], image.width(), image.height()], cell_size: 1.0, tracing: None };
    let Answers { traced_width, threshold, cell_size, is_inverted, .. } = draft.answers;
    let is_traced = traced_width.is_some() || threshold.is_some();
    let searched = part.clone();
    let board =
        if is_traced { None } else { pace.aside(async move |pace| find_board(&searched, cell_size, pace).await).await };

    let rows: Box<dyn Iterator<Item = Vec<u8>>> = match &board {
        Some(board) => {
            used.crop = [crop[0] + board.area[0], crop[1] + board.area[1], board.area[2], board.area[3]];
            used.cell_size = board.pitch;
            if board.pitch > 1.0 && cell_size.is_none() {
                draft.warn(format!("it is read as a board whose cells are {:.0} pixels wide", board.pitch));
            }
            let states = board.colours.states(&board.cells, pixels.is_bitmap, &mut draft)?;
            let state = move |&pixel| states[board.colours.index_of(pixel)];
            Box::new(board.cells.rows().map(move |row| row.map(&state).collect()))
        }
        None => {
            draft.interpretation.doubts.extend((!is_traced && !is_inverted).then_some(Doubt::Photograph));
            let traced = photo::trace(image, &mut used, &mut draft, pace).await;
            Box::new(traced.into_iter())
        }
    };
    draft.interpretation.picture = Some(used);
    for (y, row) in (0..).zip(rows) {
        let mut x = 0;
        for run in row.chunk_by(|one, other| one == other) {
            if run[0] > 0 {
                draft.set_states(x, y, run.len() as i64, run[0]).map_err(ReadError::new)?;
            }
            x += run.len() as i64;
        }
        pace.yield_if_due().await;
    }
    draft.finish_interpreted(pace).await
}

/// The first way in which the picture shows cells. Given their size, there is always one if the colours are few.
async fn find_board(pixels: &Pixels, cell_size: Option<f64>, pace: &Pace) -> Option<Board> {
    let image = &pixels.image;
    let tolerance = if pixels.format == ImageFormat::Jpeg { Tolerance::LOSSY } else { Tolerance::LOSSLESS };
    if let Some(pitch) = cell_size {
        return board::with_pitch(image, pitch, if pitch > 1.0 { tolerance } else { Tolerance::NONE }, pace).await;
    }
    if !pixels.is_bitmap {
        if let Some(board) = board::find(image, tolerance, pace).await {
            return Some(board);
        }
        if let Some(board) = spots::find(image, tolerance, pace).await {
            return Some(board);
        }
        if let Some(board) = board::find_in_middle(image, tolerance, pace).await {
            return Some(board);
        }
    }
    board::with_pitch(image, 1.0, Tolerance::NONE, pace).await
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
