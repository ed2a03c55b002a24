//! Plaintext `.cells`, David Bell's dblife (the same with counts), and bare pictures.

use super::about::{About, CommentPrefixes};
use super::draft::Draft;
use super::drawing::{Outline, Symbols, draw};
use super::error::{Cause, ReadError, SyntaxError, WriteError};
use super::spec::{Losses, Spec, ToWrite};
use super::text::{Lines, Spaces, TAB_STOP};
use super::words::is_made_of;
use super::{Document, Reading};
use crate::job::Pace;
use crate::rule::{Rule, RuleBook};

pub const SPEC: Spec = Spec {
    extensions: &["cells"],
    description: "Plain text: a picture in dots and Os.",
    is_text: true,
    holds_many: false,
    holds_generation: false,
    holds_states: false,
    losses,
};

fn losses(document: &Document) -> Losses {
    let is_named = document.about.comments.iter().any(|comment| names(comment, &document.world.rule));
    let drawn = Losses::of_drawing(document);
    Losses { rule: drawn.rule && !is_named, ..drawn }
}

const MARKS: CommentPrefixes<'static> = CommentPrefixes { name: "!Name: ", author: "!Author: ", comment: "! " };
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
            read_comment(line, comment, &mut draft).map_err(|cause| lines.error(cause))?;
        } else if !is_cursor_move(line.trim_start()) && (y > 0 || !line.is_empty()) {
            read_row(line, 0, y, spaces, &mut draft).map_err(|cause| lines.error(cause))?;
            draft.account.keep(line);
            y += 1;
        }
    }
    if y == 0 && !draft.about.comments.is_empty() {
        draft.warn("every line is read as a comment, so there are no cells");
    }
    Ok(draft.finish_drawing(lines.pace).await)
}

/// Takes a comment above a picture: its line, and the text after its mark.
pub fn read_comment(line: &str, comment: &str, draft: &mut Draft) -> Result<(), Cause> {
    if let Some(text) = named_rule(comment) {
        draft.count_setting(text)?;
        draft.set_rule(without_remark(text, &draft.book))?;
    }
    draft.note(line, About::add_labelled, comment);
    Ok(())
}

/// What follows the label in a comment such as `Rule: B36/S23` or `R 23/36`.
fn named_rule(comment: &str) -> Option<&str> {
    let comment = comment.trim();
    let (label, rest) = comment.split_at(comment.find([':', '=', ' '])?);
    let text = rest.trim_start_matches([':', '=', ' ']);
    let is_rule_string = text.split(' ').next().is_some_and(|word| word.contains('/'));
    let is_rule = match label.to_ascii_lowercase().as_str() {
        "rule" => is_rule_string || rest.trim_start().starts_with([':', '=']),
        "r" => is_rule_string,
        _ => false,
    };
    (is_rule && !text.is_empty()).then_some(text)
}

/// The rule in a text such as `B36/S23 (HighLife)`.
fn without_remark<'a>(text: &'a str, book: &RuleBook) -> &'a str {
    let first_word = text.split(' ').next().unwrap_or(text).trim_end_matches([',', '.', ';']);
    if book.rule(text).is_err() && book.rule(first_word).is_ok() { first_word } else { text }
}

/// Whether the comment would be read as this rule.
fn names(comment: &str, rule: &Rule) -> bool {
    named_rule(comment).is_some_and(|text| {
        let book = RuleBook::default().with_definition(rule.definition().unwrap_or_default());
        book.rule(without_remark(text, &book)).as_ref() == Ok(rule)
    })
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
                let longer = count.unwrap_or(0).checked_mul(10).and_then(|tens| tens.checked_add(digit));
                count = Some(longer.ok_or(Cause::TooFar)?);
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
    // A comment on another rule must not be read back as this pattern's.
    let defused = |comment: &String| match named_rule(comment) {
        Some(_) if !names(comment, &world.rule) => format!("({comment})"),
        _ => comment.clone(),
    };
    let comments = About { comments: about.comments.iter().map(defused).collect(), ..about.clone() }.lines(MARKS);
    // The first `!` is what tells the format.
    let header = if comments.is_empty() { "!\n" } else { &comments };
    out.extend(header.bytes());
    draw(&world.cells.at_origin(), SYMBOLS, Outline::Ragged, out, pace).await
}
