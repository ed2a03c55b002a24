//! The pattern inside a PNG that Vivarium exports.
//!
//! It is a text chunk with the checksum of the pixels, a space, and a gzipped `.viv` file in Base64. Editors keep text
//! chunks, so the checksum tells whether the picture still shows that pattern.

use std::io::{Cursor, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Crc;
use flate2::read::GzDecoder;
use image::RgbaImage;
use png::text_metadata::TEXtChunk;

use crate::format::budget::{Budget, Limit};
use crate::format::error::{Cause, ReadError, SyntaxError};
use crate::format::{Document, Format, MAX_BYTES, Reading, Target, viv, write};
use crate::job::Pace;
use crate::pattern::Pattern;
use crate::rule::RuleBook;

const KEYWORD: &str = "Vivarium pattern";
/// Picture viewers refuse files with much larger chunks.
const MAX_PACKED_BYTES: usize = 5 << 20;
/// A pattern that takes more memory than this would be slow to pack, and would hardly fit.
const MAX_TRIED_BYTES: usize = 64 << 20;

/// The checksum of the pixels is not the one that was written.
#[derive(Debug, thiserror::Error)]
#[error("the picture has been changed since")]
struct Edited;

impl SyntaxError for Edited {}

/// Makes the chunk, from the pixels as they are written.
#[derive(Default)]
pub struct PngChunkWriter {
    checksum: Crc,
}

impl PngChunkWriter {
    /// Adds the next pixels to the checksum. They are indices into a palette of red, green and blue bytes.
    pub fn add_pixels(&mut self, pixels: &[u8], palette: &[u8]) {
        let (colours, _) = palette.as_chunks::<3>();
        let bytes: Vec<[u8; 3]> = pixels.iter().map(|&pixel| colours[usize::from(pixel)]).collect();
        self.checksum.update(bytes.as_flattened());
    }

    /// The PNG text chunk, or `None` if the pattern is too large.
    pub async fn chunk(self, document: Document, pace: &Pace) -> Option<TEXtChunk> {
        if document.world.cells.bytes_beyond(&Pattern::default(), MAX_TRIED_BYTES) > MAX_TRIED_BYTES {
            return None;
        }
        let packed = write(&[document], Target { format: Format::Viv, gzip: true }, pace).await.ok()?.bytes;
        let text = || format!("{} {}", self.checksum.sum(), BASE64_STANDARD.encode(&packed));
        (packed.len() <= MAX_PACKED_BYTES).then(|| TEXtChunk::new(KEYWORD, text()))
    }
}

/// The text of the chunk.
pub struct EmbeddedPattern(String);

pub fn find(png: &[u8]) -> Option<EmbeddedPattern> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().ok()?;
    reader.finish().ok()?;
    let chunk = reader.info().uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == KEYWORD)?;
    Some(EmbeddedPattern(chunk.text.clone()))
}

impl EmbeddedPattern {
    pub async fn unpack(
        &self,
        pixels: &RgbaImage,
        budget: &Budget,
        book: &RuleBook,
        pace: &Pace,
    ) -> Result<Reading, ReadError> {
        let damaged = || ReadError::new(Cause::Damaged);
        let (stated, text) = self.0.split_once(' ').ok_or_else(damaged)?;
        let mut checksum = Crc::new();
        for row in pixels.rows() {
            let bytes: Vec<[u8; 3]> = row.map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
            checksum.update(bytes.as_flattened());
            pace.yield_if_due().await;
        }
        if stated.parse() != Ok(checksum.sum()) {
            return Err(ReadError::new(Edited));
        }
        let packed = BASE64_STANDARD.decode(text).map_err(|_| damaged())?;
        let mut bytes = Vec::new();
        GzDecoder::new(&packed[..]).take(MAX_BYTES as u64).read_to_end(&mut bytes).map_err(|_| damaged())?;
        budget.spend(Limit::Bytes, bytes.len() as u64).map_err(ReadError::new)?;
        if !viv::is_viv(&bytes) {
            return Err(damaged());
        }
        viv::read(&bytes, Some(budget), book, pace).await
    }
}
