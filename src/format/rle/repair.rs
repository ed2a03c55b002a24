//! Puts back the line ends that a chat or a web page has taken out of RLE.

use super::{after_key, header_starts, split_header};
use crate::format::error::{Excerpt, ReadError, SyntaxError};
use crate::format::text::Lines;
use crate::format::words::is_made_of;
use crate::rule::RuleBook;

/// Larger patterns are not pasted through chat programs.
const MAX_BYTES: usize = 4 << 20;
const MAX_HEADERS: usize = 1000;
/// How many places are tried for the end of a rule that runs into the cells.
const MAX_CUTS: usize = 16;
const CELL_SYMBOLS: &[u8] = b"0123456789bo.ABCDEFGHIJKLMNOPQRSTUVWX";

/// The header runs into the cells, and no place between them fits the declared size.
#[derive(Debug, thiserror::Error)]
#[error("its line ends are lost, and it is unclear where the header ends in {0}; start the cells on a new line")]
struct Unclear(Excerpt);

impl SyntaxError for Unclear {}

/// The text with its line ends.
#[derive(Default)]
pub struct Repaired {
    pub text: String,
    pub warnings: Vec<String>,
}

/// `None` if nothing needs repair.
pub async fn repair(lines: &Lines<'_>) -> Result<Option<Repaired>, ReadError> {
    let text = lines.rest;
    if text.len() > MAX_BYTES {
        return Ok(None);
    }
    let starts: Vec<usize> = header_starts(text).take(MAX_HEADERS).collect();
    let begins_line = |start: usize| {
        let before = text[..start].trim_end_matches([' ', '\t', '>']);
        before.is_empty() || before.ends_with(['\n', '`', ']'])
    };
    // If another header has its own line, or the text starts as a picture, a header in mid-line is only a mention.
    let are_in_lines = !starts.iter().any(|&start| begins_line(start)) && !text.trim_start().starts_with('!');
    let mut repaired = Repaired::default();
    let mut copied = 0;
    for (index, &start) in starts.iter().enumerate() {
        let pattern = &text[start..starts.get(index + 1).copied().unwrap_or(text.len())];
        let before = text[..start].rsplit('\n').next().unwrap_or_default().trim();
        let follows_pattern = index > 0 && before.ends_with('!') && !before.starts_with(['#', '!']);
        let is_lost = (are_in_lines || follows_pattern) && pattern.contains(['$', '!']);
        if is_lost {
            push_comments(&text[copied..start], &mut repaired.text);
            copied = start;
        }
        if (is_lost || begins_line(start))
            && let Some(length) = header_length(pattern, lines.book, &mut repaired.warnings)?
        {
            repaired.text += &text[copied..start + length];
            repaired.text.push('\n');
            copied = start + length;
        }
        lines.pace.yield_if_due().await;
    }
    if repaired.text.is_empty() {
        return Ok(None);
    }
    repaired.text += &text[copied..];
    Ok(Some(repaired))
}

/// Appends what comes before a header, with each comment on a line of its own.
fn push_comments(text: &str, out: &mut String) {
    for (at, symbol) in text.char_indices() {
        let is_mark = || ["#N ", "#O ", "#C ", "#D ", "#r ", "#CXRLE "].iter().any(|mark| text[at..].starts_with(mark));
        if symbol == '#' && is_mark() {
            out.push('\n');
        }
        out.push(symbol);
    }
    out.push('\n');
}

/// Where the header ends, if the cells follow it with not even a space between.
fn header_length(pattern: &str, book: &RuleBook, warnings: &mut Vec<String>) -> Result<Option<usize>, ReadError> {
    let line = pattern.lines().next().unwrap_or_default();
    let Some(header) = split_header(line) else { return Ok(None) };
    let rule = after_key(header.rest, "rule");
    // The header's last value, and all that follows it.
    let before_height = line[..line.len() - header.rest.len()].trim_end_matches(|each: char| each.is_ascii_digit());
    let tail = rule.unwrap_or(&line[before_height.len()..]);
    let Some(word_length) = tail.find([' ', '$', '!']).filter(|&end| !tail[end..].starts_with(' ')) else {
        return Ok(None);
    };
    let tail_start = line.len() - tail.len();
    let word = &tail[..word_length];
    let later_rows = pattern[tail_start + word_length..].split('!').next().unwrap_or_default();
    let [later_width, height] = extent(later_rows);

    let earliest =
        word.trim_end_matches(|each| u8::try_from(each).is_ok_and(|byte| CELL_SYMBOLS.contains(&byte))).len();
    let mut cuts: Vec<usize> = (earliest.max(1)..=word_length).take(MAX_CUTS).collect();
    let width_with = |cut: usize| extent(&word[cut..])[0].max(later_width);
    let [width, _] = header.size;
    match rule {
        Some(_) => cuts.retain(|&cut| width_with(cut) <= width && book.rule(&word[..cut]).is_ok()),
        None => cuts.retain(|&cut| word[..cut].parse() == Ok(height) && is_made_of(&word[cut..], CELL_SYMBOLS)),
    }
    if cuts.iter().any(|&cut| width_with(cut) == width) {
        cuts.retain(|&cut| width_with(cut) == width);
    }
    let is_well_known = |cut: &&usize| book.rule(&word[..**cut]).is_ok_and(|rule| rule.name().is_some());
    let cut = cuts.iter().find(is_well_known).or(cuts.first());
    let cut = *cut.ok_or_else(|| ReadError::new(Unclear(Excerpt::of(tail))))?;
    if cuts.len() > 1 {
        warnings
            .push(format!("its line ends are lost, so that the rule ends at {} is a guess", Excerpt::of(&word[..cut])));
    }
    Ok(Some(tail_start + cut))
}

/// The width and the height that these cells spell out.
fn extent(cells: &str) -> [i64; 2] {
    let [mut width, mut height] = [0, 1i64];
    let mut x = 0i64;
    let mut count = 0i64;
    for byte in cells.bytes().filter(|byte| !byte.is_ascii_whitespace()) {
        match byte {
            b'0'..=b'9' => count = count.saturating_mul(10).saturating_add((byte - b'0').into()),
            b'$' => {
                height = height.saturating_add(std::mem::take(&mut count).max(1));
                x = 0;
            }
            _ => x = x.saturating_add(std::mem::take(&mut count).max(1)),
        }
        width = x.max(width);
    }
    [width, height]
}
