//! Decodes a file's bytes into normalised text, and iterates over its lines.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::budget::{Budget, Limit};
use super::error::{Cause, ReadError};
use super::rare::unless_small_player;
use super::{Answers, MAX_BYTES};
use crate::edition::IS_SMALL_PLAYER;
use crate::job::Pace;
use crate::rule::RuleBook;

/// Columns from one tab stop to the next.
pub const TAB_STOP: i64 = 8;
const CHUNK: usize = 1 << 18;
const BYTES_A_YIELD: usize = 1 << 15;

/// What spaces mean in a row of cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Spaces {
    DeadCells,
    /// They only indent or separate.
    Ignored,
}

/// Text with `\n` for every line end, and without the invisible characters that web pages add.
pub async fn decode<'a>(bytes: &'a [u8], pace: &Pace) -> Result<Cow<'a, str>, ReadError> {
    let mut is_clean = true;
    for chunk in bytes.chunks(CHUNK) {
        // Without a branch, so that it vectorises.
        is_clean &= chunk.iter().fold(true, |clean, &byte| clean & (matches!(byte, b' '..=b'~') | (byte == b'\n')));
        pace.yield_if_due().await;
    }
    let utf8 = str::from_utf8(bytes);
    if is_clean && let Ok(text) = utf8 {
        return Ok(text.into());
    }
    if let Ok(utf8) = utf8
        && IS_SMALL_PLAYER
    {
        let mut text = String::new();
        append_cleaned(utf8, &mut text, &mut 0)?;
        return Ok(text.into());
    }
    Ok(unless_small_player(decode_any(bytes, utf8.is_ok(), pace)).await?.into())
}

async fn decode_any(bytes: &[u8], is_utf8: bool, pace: &Pace) -> Result<String, ReadError> {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((marked, _)), _) => marked,
        (_, [1..=255, 0, 1..=255, 0, ..]) => UTF_16LE,
        (_, [0, 1..=255, 0, 1..=255, ..]) => UTF_16BE,
        _ if is_utf8 => UTF_8,
        _ => WINDOWS_1252,
    };
    let mut decoder = encoding.new_decoder();
    let mut text = String::with_capacity(bytes.len());
    let mut returns = 0;
    for (index, chunk) in bytes.chunks(CHUNK).enumerate() {
        let mut piece = String::with_capacity(3 * chunk.len() + 16);
        let is_last = (index + 1) * CHUNK >= bytes.len();
        // The piece has room for anything that the chunk can become.
        let _ = decoder.decode_to_string(chunk, &mut piece, is_last);
        append_cleaned(&piece, &mut text, &mut returns)?;
        if text.len() > MAX_BYTES {
            return Err(ReadError::too_large());
        }
        pace.yield_if_due().await;
    }
    Ok(text)
}

/// Whether the bytes can mean only this text. Windows-1252 is a guess, and may have garbled another alphabet.
pub fn is_decoded_surely(bytes: &[u8], text: &str) -> bool {
    str::from_utf8(bytes).is_ok() || (Encoding::for_bom(bytes).is_some() && !text.contains(char::REPLACEMENT_CHARACTER))
}

/// The text of a rule file, which is read like that of a pattern.
pub fn rule_text(bytes: &[u8]) -> Option<String> {
    crate::job::at_once(async |pace| decode(bytes, pace).await).ok().map(String::from)
}

/// Appends the piece with plain line ends and spaces. `returns` counts the carriage returns that came just before.
fn append_cleaned(mut piece: &str, text: &mut String, returns: &mut usize) -> Result<(), ReadError> {
    loop {
        let plain_length = piece.bytes().take_while(|byte| matches!(byte, b' '..=b'~')).count();
        let (plain, rest) = piece.split_at(plain_length);
        if !plain.is_empty() {
            text.push_str(plain);
            *returns = 0;
        }
        let Some(each) = rest.chars().next() else { return Ok(()) };
        match each {
            '\0' => return Err(ReadError::new(Cause::NotText)),
            // CR CR LF is one line end that was converted for Windows twice, and not an empty row.
            '\n' if *returns == 2 => {
                text.pop();
            }
            '\n' if *returns > 0 => {}
            '\r' | '\u{2028}' => text.push('\n'),
            '\u{a0}' | '\u{2007}' | '\u{202f}' => text.push(' '),
            '\u{2212}' => text.push('-'),
            // Zero-width and direction marks, soft hyphens, stray byte-order marks and the end mark of DOS files.
            '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' | '\u{feff}' | '\u{1a}' => {}
            other => text.push(other),
        }
        *returns = if each == '\r' { *returns + 1 } else { 0 };
        piece = &rest[each.len_utf8()..];
    }
}

/// How many line feeds there are.
pub fn line_ends(bytes: &[u8]) -> u64 {
    // A count that fits a byte is many times faster, since it vectorises.
    let count_in = |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    bytes.chunks(128).map(|chunk| u64::from(count_in(chunk))).sum()
}

/// A cursor over lines that knows their numbers, and yields if due as it goes.
#[derive(Clone)]
pub struct Lines<'a> {
    /// The text that has not been read yet.
    pub rest: &'a str,
    /// The number of the line that was read last.
    pub number: usize,
    total: usize,
    /// The length of `rest` when it last offered to yield.
    rest_at_yield: usize,
    pub pace: &'a Pace,
    pub budget: &'a Budget,
    pub book: &'a RuleBook,
    pub answers: &'a Answers,
}

impl<'a> Lines<'a> {
    /// Starts before the first line, after charging all the lines to the budget.
    pub async fn new(
        text: &'a str,
        budget: &'a Budget,
        book: &'a RuleBook,
        answers: &'a Answers,
        pace: &'a Pace,
    ) -> Result<Self, ReadError> {
        for chunk in text.as_bytes().chunks(CHUNK) {
            budget.spend(Limit::Lines, line_ends(chunk))?;
            pace.yield_if_due().await;
        }
        Ok(Self { rest: text, number: 0, total: text.len(), rest_at_yield: text.len(), pace, budget, book, answers })
    }

    /// The next line, without the white space at its end.
    pub async fn next(&mut self) -> Option<&'a str> {
        self.next_whole().await.map(str::trim_end)
    }

    /// The next line as it stands.
    pub async fn next_whole(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            return None;
        }
        if self.rest_at_yield.saturating_sub(self.rest.len()) > BYTES_A_YIELD {
            self.rest_at_yield = self.rest.len();
            self.pace.reached(self.total.saturating_sub(self.rest.len()), self.total).await;
        }
        let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
        self.rest = rest;
        self.number += 1;
        Some(line)
    }

    /// The next line that is not blank, without its indentation.
    pub async fn next_filled(&mut self) -> Option<&'a str> {
        self.find(|line| !line.is_empty()).await
    }

    /// Reads up to and including the first line that, without its indentation, is `wanted`.
    pub async fn find(&mut self, mut wanted: impl FnMut(&'a str) -> bool) -> Option<&'a str> {
        loop {
            let line = self.next().await?.trim_start();
            if wanted(line) {
                return Some(line);
            }
        }
    }

    /// Whether any line ahead is `wanted`. The cursor stays where it is.
    pub async fn any(&self, wanted: impl FnMut(&'a str) -> bool) -> bool {
        self.clone().find(wanted).await.is_some()
    }

    /// Moves on by this many bytes, and gives the text that was passed.
    pub fn take(&mut self, length: usize) -> Self {
        let (passed, rest) = self.rest.split_at(length);
        let taken = Self { rest: passed, rest_at_yield: passed.len(), ..self.clone() };
        self.number += line_ends(passed.as_bytes()) as usize;
        self.rest = rest;
        taken
    }

    /// An error on the line that was read last.
    pub fn error(&self, cause: impl Into<Cause>) -> ReadError {
        ReadError::at(self.number, cause)
    }
}
