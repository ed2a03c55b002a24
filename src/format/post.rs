//! Finds the patterns in a text that may hold several: the code blocks of a post, or a stream of RLE.

use super::budget::Limit;
use super::error::{Cause, ReadError};
use super::script::ScriptLines;
use super::text::Lines;
use super::words::{find_any_case, is_data, strip_prefix_any_case};
use super::{ContentKind, Contents, Reading, apgcode, detect, rle};
use crate::rule::stated_name;

const FENCE: &str = "```";
/// A file with one of these prefixes is read whole, and not searched for several patterns.
const WHOLE_FILE_MARKS: [&str; 5] = ["|", "@RULE", "[M2]", "#Life", "#MCell"];

/// Reads text in any format. Several patterns make a series.
pub async fn read(lines: Lines<'_>) -> Result<Reading, ReadError> {
    let repaired = if is_whole_file(&lines) { None } else { rle::repair(&lines).await? };
    let Some(repaired) = repaired else { return read_pieces(lines).await };
    let mut lines = lines;
    lines.rest = &repaired.text;
    // The lines that were restored are not the file's own, so their numbers would mislead.
    let mut reading = read_pieces(lines).await.map_err(ReadError::without_line)?;
    if !repaired.warnings.is_empty() {
        reading.contents.account.spoil();
    }
    reading.contents.warnings.extend(repaired.warnings);
    Ok(reading)
}

async fn read_pieces(lines: Lines<'_>) -> Result<Reading, ReadError> {
    // A large pattern has neither symbol, and a search for one byte is quick.
    let may_have_blocks = !is_whole_file(&lines) && (lines.rest.contains('`') || lines.rest.contains('['));
    let stretches = if may_have_blocks { stretches(lines.clone()).await? } else { vec![lines.clone()] };
    let mut pieces = Vec::new();
    for stretch in stretches {
        split_stream(stretch, &mut pieces).await?;
    }
    if pieces.len() <= 1 {
        return detect::read(pieces.pop().ok_or(ReadError::new(Cause::EmptyBlock))?).await;
    }

    // A rule file anywhere in a post serves all its patterns.
    let is_rule_file = |piece: &Lines| stated_name(piece.rest).is_some();
    let definitions = pieces.iter().map(|piece| rle::split_definition(piece.rest).map_or(piece.rest, |(_, rule)| rule));
    let book = lines.book.with_definitions(definitions);
    let has_patterns = !pieces.iter().all(is_rule_file);
    pieces.retain(|piece| !(has_patterns && is_rule_file(piece)));

    let kind = if has_patterns { ContentKind::Series } else { ContentKind::OnlyRules };
    let mut contents = Contents { kind, ..Contents::default() };
    let total = pieces.len();
    for (index, mut piece) in pieces.into_iter().enumerate() {
        piece.book = &book;
        let outcome = detect::read(piece).await;
        lines.budget.check()?;
        let source = format!("pattern {}", index + 1);
        contents.add(&source, if total > 1 { &source } else { "" }, outcome);
        lines.pace.reached(index, total).await;
    }
    contents.finish()
}

fn is_whole_file(lines: &Lines<'_>) -> bool {
    let text = lines.rest.trim_start();
    WHOLE_FILE_MARKS.iter().any(|mark| strip_prefix_any_case(text, mark).is_some())
}

/// The code blocks and any RLE between them, or else the whole text.
async fn stretches(mut lines: Lines<'_>) -> Result<Vec<Lines<'_>>, ReadError> {
    let mut stretches = Vec::new();
    let mut has_blocks = false;
    loop {
        let opening = next_opening(&lines).await;
        has_blocks |= opening.is_some();
        if !has_blocks {
            return Ok(vec![lines]);
        }
        let between = lines.take(opening.as_ref().map_or(lines.rest.len(), |opening| opening.at));
        if between.any(rle::is_header).await {
            stretches.push(between);
        }
        let Some(Opening { length, closing, .. }) = opening else { return Ok(stretches) };
        lines.take(length);
        let block = lines.take(find_any_case(lines.rest, closing).unwrap_or(lines.rest.len()));
        let ticks = lines.rest.len() - lines.rest.trim_start_matches('`').len();
        lines.take(closing.len().max(ticks).min(lines.rest.len()));
        if !block.rest.trim().is_empty() {
            stretches.push(block);
        }
        lines.budget.spend(Limit::Shapes, 1)?;
    }
}

/// Where a code block opens, counted in bytes.
struct Opening {
    at: usize,
    length: usize,
    closing: &'static str,
}

/// The next `[code]` or Markdown fence that is not in a comment or a rule file.
async fn next_opening(lines: &Lines<'_>) -> Option<Opening> {
    let text = lines.rest;
    let mut marks = text.match_indices(['`', '[']).map(|(at, _)| at);
    let is_comment = |line: &str| line.trim_start_matches([' ', '\t']).starts_with(['#', '!']);
    let mut is_in_comment = is_comment(text);
    let mut searched = 0;
    loop {
        let at = marks.next()?;
        let passed = &text[searched..at];
        if rle::split_definition(passed).is_some() {
            return None;
        }
        if let Some((_, line)) = passed.rsplit_once('\n') {
            is_in_comment = is_comment(line);
        }
        searched = at;
        lines.pace.yield_if_due().await;
        let rest = &text[at..];
        if strip_prefix_any_case(rest, "[code]").is_some() && !is_in_comment {
            return Some(Opening { at, length: "[code]".len(), closing: "[/code]" });
        }
        if rest.starts_with(FENCE) && !is_in_comment {
            let inside = rest.trim_start_matches('`');
            return Some(Opening { at, length: rest.len() - after_language(inside).len(), closing: FENCE });
        }
    }
}

/// Skips a word such as `rle` or `python` after a fence. Anything else on that line is part of the block.
fn after_language(block: &str) -> &str {
    let rest =
        block.trim_start_matches(' ').trim_start_matches(|each: char| each.is_ascii_alphanumeric() || each == '+');
    let word = block[..block.len() - rest.len()].trim().to_ascii_lowercase();
    let is_cells = word.bytes().all(|byte| b"0123456789box".contains(&byte));
    if !is_cells && rest.trim_start_matches(' ').starts_with('\n') { rest } else { block }
}

/// Adds the patterns of the stretch to the pieces.
async fn split_stream<'a>(mut stretch: Lines<'a>, pieces: &mut Vec<Lines<'a>>) -> Result<(), ReadError> {
    let mut probe = stretch.clone();
    let first = probe.clone().find(is_data).await.unwrap_or_default();
    let mut stream =
        Stream { is_of_codes: apgcode::is_code(first), is_of_pictures: first.starts_with('!'), ..Stream::default() };
    if stream.is_of_codes || (!is_whole_file(&stretch) && may_hold_several(stretch.rest)) {
        // What is left of the text before the comments that stand above the current line.
        let mut script = ScriptLines::default();
        let mut above_comments = probe.rest.len();
        while let Some(line) = probe.next_filled().await {
            if line.starts_with('#') {
                continue;
            }
            if script.includes(line) {
                above_comments = probe.rest.len();
                continue;
            }
            if stream.begins_another(line) {
                pieces.push(stretch.take(stretch.rest.len() - above_comments));
                stretch.budget.spend(Limit::Shapes, 1)?;
            }
            above_comments = probe.rest.len();
        }
    }
    pieces.push(stretch);
    Ok(())
}

/// A quick test, which spares one large pattern from being walked through twice.
fn may_hold_several(text: &str) -> bool {
    text.matches('!').nth(1).is_some() || rle::header_starts(text).nth(1).is_some()
}

/// What has been seen of the current pattern of a stream.
#[derive(Default)]
struct Stream {
    is_of_codes: bool,
    is_of_pictures: bool,
    has_begun: bool,
    /// Whether RLE has come to its `!`.
    is_closed: bool,
    /// The description at the top of a rule file often gives a pattern as an example.
    is_in_rule_words: bool,
}

impl Stream {
    /// Takes in a line that is neither blank nor a `#` comment.
    fn begins_another(&mut self, line: &str) -> bool {
        if self.is_in_rule_words || line.contains("@RULE") {
            self.is_in_rule_words = !line.starts_with("@TABLE") && !line.starts_with("@TREE");
            return false;
        }
        if self.is_of_pictures && !rle::is_header(line) {
            let is_another = self.has_begun && strip_prefix_any_case(line, "!Name:").is_some();
            self.has_begun = !is_another && (self.has_begun || !line.starts_with('!'));
            return is_another;
        }
        let is_bare_start = (self.is_closed || !self.has_begun) && rle::is_bare_line(line);
        let begins = self.is_of_codes || is_bare_start || rle::is_header(line);
        let is_another = begins && self.has_begun && !self.is_of_pictures;
        self.is_of_pictures = false;
        self.has_begun |= begins;
        self.is_closed = self.has_begun && ((self.is_closed && !begins) || line.contains('!'));
        is_another
    }
}
