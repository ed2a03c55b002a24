//! Life 1.05: pictures in blocks, each placed by a `#P` line.

use super::draft::Draft;
use super::error::{Cause, Excerpt, ReadError, SyntaxError};
use super::plaintext::read_row;
use super::text::{Lines, Spaces};
use super::words::{integer_pair, strip_prefix_any_case};
use super::{About, Reading};

/// Xlife's `#I` places a block or another file, turned and advanced.
#[derive(Debug, thiserror::Error)]
#[error("Xlife's #I, which places one pattern inside another, is not read; save it from Xlife as one whole pattern")]
pub struct Include;

impl SyntaxError for Include {}

/// Whether the line is `#I`, a name, and nothing but numbers.
pub fn is_include(line: &str) -> bool {
    let Some(rest) = line.strip_prefix("#I ").or(line.strip_prefix("#I\t")) else { return false };
    rest.split_whitespace().skip(1).all(|word| word.parse::<i64>().is_ok())
}

pub async fn read(mut lines: Lines<'_>) -> Result<Reading, ReadError> {
    let mut draft = Draft::new(&lines);
    let mut left = 0i64;
    let mut top = 0i64;
    let mut y = 0;
    while let Some(line) = lines.next_filled().await {
        if let Some(position) = strip_prefix_any_case(line, "#P")
            && !position.starts_with(char::is_alphabetic)
        {
            (left, y) = read_position(position).map_err(|cause| lines.error(cause))?;
            top = y;
        } else if line.starts_with('#') {
            read_comment(line, &mut draft).map_err(|cause| lines.error(cause))?;
            continue;
        } else if let Some((x, down)) = integer_pair::<i64>(line) {
            // Some programs write the coordinates of 1.06 under this header.
            draft.set_run(left.saturating_add(x), top.saturating_add(down), 1).map_err(|cause| lines.error(cause))?;
        } else {
            read_row(line, left, y, Spaces::Ignored, &mut draft).map_err(|cause| lines.error(cause))?;
            y = y.saturating_add(1);
        }
        draft.account.keep(line);
    }
    Ok(draft.finish(lines.pace).await)
}

/// The x and y after `#P`. A bare `#P` means the origin.
fn read_position(text: &str) -> Result<(i64, i64), Cause> {
    if text.is_empty() {
        return Ok((0, 0));
    }
    integer_pair(text).ok_or_else(|| Cause::Position(Excerpt::of(text.trim())))
}

/// The `#` lines that Life 1.05 and 1.06 share.
pub fn read_comment(line: &str, draft: &mut Draft) -> Result<(), Cause> {
    let (tag, text) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    match tag.to_ascii_uppercase().as_str() {
        "#LIFE" if ["1.05", "1.06"].contains(&text.trim()) => draft.account.keep(line),
        "#LIFE" => {}
        "#I" if is_include(line) => return Err(Include.into()),
        "#N" if !text.is_empty() => draft.note(line, About::add_name, text),
        tag @ ("#N" | "#R") => {
            draft.set_rule(if tag == "#N" { "B3/S23" } else { text })?;
            draft.account.keep(line);
        }
        "#D" | "#C" => draft.note(line, About::add_labelled, &line[2..]),
        _ => draft.note(line, About::add_comment, &line[1..]),
    }
    Ok(())
}
