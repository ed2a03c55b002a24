//! Plaintext `.cells`, David Bell's dblife (the same with counts), and bare pictures.

use super::about::Marks;
use super::draft::Draft;
use super::drawing::{Outline, Symbols, draw};
use super::error::{Cause, Excerpt, ReadError, SyntaxError, WriteError};
use super::spec::{Losses, Spec, ToWrite};
use super::text::{Lines, Spaces, TAB_STOP};
use super::words::is_made_of;
use super::{Document, Reading};
use crate::job::Pace;
use crate::rule::Rule;

pub const SPEC: Spec = Spec {
    extensions: &["cells"],
    description: "Plain text: a picture in dots and Os.",
    is_text: true,
    holds_many: false,
    holds_generation: false,
    holds_states: false,
    losses: Losses::of_drawing,
};

const MARKS: Marks<'static> = Marks { name: "!Name: ", author: "!Author: ", comment: "! " };
const SYMBOLS: Symbols = Symbols { dead: b'.', alive: b'O' };

/// What can be wrong with a row of a picture.
#[derive(Debug, thiserror::Error)]
enum RowError {
    #[error("{0:?} is not a cell; dead cells are . and live ones O or *")]
    Symbol(char),
    #[error("0 is not a cell; live cells are the letter O or *")]
    Zero,
    #[error("the row ends in a digit; live cells are the letter O or *")]
    EndsInDigit,
}

impl SyntaxError for RowError {}

pub async fn read(mut lines: Lines<'_>) -> Result<Reading, ReadError> {
    let spaces = meaning_of_spaces(&lines).await;
    let mut draft = Draft::new(&lines);
    let mut y = 0;
    while let Some(line) = lines.next().await {
        if let Some(comment) = line.trim_start().strip_prefix(['!', '#']) {
            read_comment(comment, &mut draft);
        } else if !is_cursor_move(line.trim_start()) && (y > 0 || !line.is_empty()) {
            read_row(line, 0, y, spaces, &mut draft).map_err(|cause| lines.error(cause))?;
            y += 1;
        }
    }
    if y == 0 && !draft.about.comments.is_empty() {
        draft.warn("every line is read as a comment, so there are no cells");
    }
    Ok(draft.finish(lines.pace).await)
}

/// Takes the text after the mark of a comment above a picture.
pub fn read_comment(comment: &str, draft: &mut Draft) {
    if let Some(rule) = named_rule(comment, draft) {
        draft.warn(format!("a comment names the rule {rule}, but a picture has no rule and opens as Life"));
    }
    draft.about.add_labelled(comment);
}

/// The text of a comment such as `Rule: B36/S23` or `R 23/36`, unless it means Life.
fn named_rule(comment: &str, draft: &mut Draft) -> Option<Excerpt> {
    let (label, text) = comment.trim_start().split_once([':', '=', ' '])?;
    let text = text.trim_start_matches([':', '=', ' ']);
    let is_rule = label.eq_ignore_ascii_case("rule") || (label.eq_ignore_ascii_case("r") && text.contains('/'));
    if !is_rule || draft.count_setting(text).is_err() || text.parse() == Ok(Rule::default()) {
        return None;
    }
    Some(Excerpt::of(text))
}

/// Where dots draw the dead cells, spaces only indent or separate. A bare picture that mixes the
/// two in ragged rows is a nameless `.lib` shape, in which both are dead cells.
async fn meaning_of_spaces(lines: &Lines<'_>) -> Spaces {
    let is_row = |line: &str| !line.is_empty() && !line.starts_with(['!', '#']);
    let has_dots = lines.any(|line| is_row(line) && line.contains('.')).await;
    if !has_dots {
        return Spaces::DeadCells;
    }
    let has_comments = lines.any(|line| line.starts_with('!')).await;
    if has_comments {
        return Spaces::Ignored;
    }
    let mut first_length = None;
    let is_ragged = lines.any(|line| is_row(line) && *first_length.get_or_insert(line.len()) != line.len()).await;
    if is_ragged { Spaces::DeadCells } else { Spaces::Ignored }
}

/// A dblife line such as `5k10h@!`, which only places the pattern.
fn is_cursor_move(line: &str) -> bool {
    line.ends_with('!') && is_made_of(line, b"0123456789hjkl@!")
}

/// Reads one row of a picture, whose first cell is at (`x`, `y`).
pub fn read_row(line: &str, mut x: i64, y: i64, spaces: Spaces, draft: &mut Draft) -> Result<(), Cause> {
    let mut count = None::<i64>;
    for symbol in line.chars() {
        let length = match symbol {
            '0'..='9' => {
                let digit = symbol as i64 - '0' as i64;
                count = count.unwrap_or(0).checked_mul(10).and_then(|tens| tens.checked_add(digit));
                if count.is_none() {
                    return Err(Cause::TooFar);
                }
                continue;
            }
            ' ' | '\t' if spaces == Spaces::Ignored => continue,
            '\t' => TAB_STOP - x.rem_euclid(TAB_STOP),
            '.' | ' ' | 'O' | 'o' | '*' => count.take().unwrap_or(1),
            _ => return Err(RowError::Symbol(symbol).into()),
        };
        if length == 0 {
            return Err(RowError::Zero.into());
        }
        if matches!(symbol, 'O' | 'o' | '*') {
            draft.set_run(x, y, length)?;
        }
        x = x.saturating_add(length);
    }
    if count.is_some() {
        return Err(RowError::EndsInDigit.into());
    }
    Ok(())
}

pub async fn write(what: &ToWrite<'_>, out: &mut Vec<u8>, pace: &Pace) -> Result<(), WriteError> {
    let Document { world, about } = what.first;
    let comments = about.lines(MARKS);
    // The first `!` is what tells the format.
    let header = if comments.is_empty() { "!\n" } else { &comments };
    out.extend(header.bytes());
    draw(&world.cells.at_origin(), SYMBOLS, Outline::Ragged, out, pace).await
}
