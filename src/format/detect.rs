//! Tells formats apart by their content, since extensions lie.

use super::error::{Excerpt, ReadError, SyntaxError};
use super::text::Lines;
use super::words::{integer_pair, is_made_of, strip_prefix_any_case};
use super::{Reading, apgcode, gol, library, life105, life106, macrocell, mcell, plaintext, rle, rule_file};
use crate::rule::stated_name;

/// What a row of a bare picture is made of.
const PICTURE_SYMBOLS: &[u8] = b".*oO \t";

/// Why no reader can take the text.
#[derive(Debug, thiserror::Error)]
enum DetectError {
    #[error("it is empty")]
    Empty,
    #[error("the code block is empty")]
    EmptyCodeBlock,
    #[error("it holds comments but no cells")]
    OnlyComments,
    #[error("# could be a comment or a live cell here; draw live cells as O or *")]
    HashAsCell,
    #[error("{0} is not part of any pattern format that Vivarium knows")]
    Unknown(Excerpt),
}

impl SyntaxError for DetectError {}

/// Reads text in any format, or the first code block of a post.
pub async fn read(lines: Lines<'_>) -> Result<Reading, ReadError> {
    let first = lines.clone().next_filled().await.ok_or_else(|| ReadError::new(DetectError::Empty))?;
    let is_prose = !first.starts_with(['#', '!', '|', '@']) && !rle::is_header(first) && !first.starts_with("[M2]");
    if is_prose && let Some(CodeBlock { inside, after }) = first_code_block(&lines).await {
        let first = inside.clone().next_filled().await.ok_or_else(|| inside.error(DetectError::EmptyCodeBlock))?;
        let mut reading = read_pattern(inside, first).await?;
        reading.has_unread |= after.contains("```") || after.contains("[code]");
        return Ok(reading);
    }
    read_pattern(lines, first).await
}

/// Chooses a reader by the first line that is not blank, or by a header.
async fn read_pattern(lines: Lines<'_>, first: &str) -> Result<Reading, ReadError> {
    if let Some(name) = stated_name(first) {
        return rule_file::read(name, &lines);
    }
    if first.starts_with('|') {
        return library::read(lines).await;
    }
    if first.starts_with('!') && !lines.any(rle::is_header).await {
        return plaintext::read(lines).await;
    }
    // A header says what follows, even if it stands further down in a letter or a forum post.
    let mut probe = lines.clone();
    loop {
        let here = probe.clone();
        let Some(line) = probe.next().await.map(str::trim_start) else { break };
        let version = strip_prefix_any_case(line, "#Life").map(str::trim_start).unwrap_or_default();
        if rle::is_header(line) {
            return rle::read(lines, rle::Header::Present).await;
        } else if version.starts_with("1.05") {
            return life105::read(here).await;
        } else if version.starts_with("1.06") {
            return life106::read(here).await;
        } else if strip_prefix_any_case(line, "#MCell").is_some() {
            return mcell::read(probe).await;
        } else if strip_prefix_any_case(line, "[M2]").is_some() && macrocell::follows(&probe).await {
            return macrocell::read(probe).await;
        }
    }
    read_without_header(lines).await
}

/// Chooses a reader by what the lines are made of.
async fn read_without_header(mut lines: Lines<'_>) -> Result<Reading, ReadError> {
    let mut at_data = lines.clone();
    let first = at_data.find(is_data).await.ok_or_else(|| ReadError::new(DetectError::OnlyComments))?;
    if is_made_of(first, b".*oO") && lines.any(|line| line.starts_with("#P")).await {
        life105::read(lines).await
    } else if lines.any(|line| line.starts_with('|') || library::name(line).is_some()).await {
        library::read(lines).await
    } else if let Some(layout) = gol::layout(&lines).await? {
        gol::read(lines, layout).await
    } else if all_data(&lines, |line| integer_pair::<i64>(line).is_some()).await {
        life106::read_without_header(lines).await
    } else if apgcode::is_code(first) && at_data.clone().next_filled().await.is_none() {
        apgcode::read(first, at_data).await
    } else if rle::is_bare(&lines).await {
        rle::read(lines, rle::Header::Missing).await
    } else if lines.any(|line| line.starts_with('#') && is_made_of(line, b"#. ") && line.len() > 1).await {
        Err(at_data.error(DetectError::HashAsCell))
    } else if all_data(&lines, |line| line.starts_with('!') || is_made_of(line, PICTURE_SYMBOLS)).await {
        plaintext::read(lines).await
    } else if all_data(&lines, |line| is_made_of(line, b".*oO$ \t")).await {
        library::read(lines).await
    } else {
        let at_fault = lines.find(|line| is_data(line) && !is_made_of(line, PICTURE_SYMBOLS)).await;
        Err(lines.error(DetectError::Unknown(Excerpt::of(at_fault.unwrap_or(first)))))
    }
}

/// Whether the line is neither blank nor a `#` comment.
fn is_data(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#')
}

/// Whether every line of data is allowed.
async fn all_data(lines: &Lines<'_>, is_allowed: impl Fn(&str) -> bool) -> bool {
    !lines.any(|line| is_data(line) && !is_allowed(line)).await
}

/// A `[code]` or Markdown block, and the text after it.
struct CodeBlock<'a> {
    inside: Lines<'a>,
    after: &'a str,
}

async fn first_code_block<'a>(lines: &Lines<'a>) -> Option<CodeBlock<'a>> {
    let mut probe = lines.clone();
    loop {
        let mut inside = probe.clone();
        let line = probe.next().await?;
        let closing = if line.trim_start().starts_with("```") {
            inside = probe;
            "```"
        } else if let Some(start) = line.find("[code]") {
            inside.rest = &inside.rest[start + "[code]".len()..];
            "[/code]"
        } else {
            continue;
        };
        let (block, after) = inside.rest.split_once(closing)?;
        inside.rest = block;
        return Some(CodeBlock { inside, after });
    }
}
