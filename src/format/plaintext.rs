//! Plaintext `.cells`, David Bell's dblife (the same with counts), and bare pictures.

use super::draft::{Draft, too_far};
use super::output::draw;
use super::text::{Lines, quoted};
use super::{Contents, Document, ReadError, WriteError};
use crate::job::Pace;
use crate::rule::Rule;

pub async fn read(mut lines: Lines<'_>) -> Result<Contents, ReadError> {
    let spaces_are_cells = spaces_are_cells(&lines).await;
    let (mut draft, mut y) = (Draft::new(lines.budget), 0);
    while let Some(line) = lines.next().await {
        if let Some(comment) = line.trim_start().strip_prefix(['!', '#']) {
            if let Some(rule) = named_rule(comment, &mut draft) {
                draft.warn(format!("a comment names the rule {rule}, but a picture has no rule and opens as Life"));
            }
            draft.about.add_labelled(comment);
        } else if !is_cursor_move(line.trim_start()) && (y > 0 || !line.is_empty()) {
            read_row(line, (0, y), spaces_are_cells, &mut draft).map_err(|cause| lines.error(cause))?;
            y += 1;
        }
    }
    draft.finish(lines.pace).await
}

/// The text of a comment such as `Rule: B36/S23` or `R 23/36`, unless it means Life.
fn named_rule(comment: &str, draft: &mut Draft) -> Option<String> {
    let (label, text) = comment.trim_start().split_once([':', '=', ' '])?;
    let text = text.trim_start_matches([':', '=', ' ']);
    let is_rule = label.eq_ignore_ascii_case("rule") || (label.eq_ignore_ascii_case("r") && text.contains('/'));
    (is_rule && draft.admit_setting(text).is_ok() && text.parse() != Ok(Rule::default())).then(|| quoted(text))
}

/// Where dots draw the dead cells, spaces only indent or separate. A bare picture that mixes the
/// two in ragged rows is a nameless `.lib` shape, in which both are dead cells.
async fn spaces_are_cells(lines: &Lines<'_>) -> bool {
    let is_row = |line: &str| !line.is_empty() && !line.starts_with(['!', '#']);
    let mut length = None;
    let is_ragged = |line: &str| is_row(line) && *length.get_or_insert(line.len()) != line.len();
    !lines.any(|line| is_row(line) && line.contains('.')).await
        || (!lines.any(|line| line.starts_with('!')).await && lines.any(is_ragged).await)
}

/// A dblife line such as `5k10h@!`, which only places the pattern.
fn is_cursor_move(line: &str) -> bool {
    line.ends_with('!') && line.bytes().all(|byte| b"0123456789hjkl@!".contains(&byte))
}

pub fn read_row(line: &str, (mut x, y): (i64, i64), spaces_are_cells: bool, draft: &mut Draft) -> Result<(), String> {
    let mut count = None::<i64>;
    for symbol in line.chars() {
        let length = match symbol {
            '0'..='9' => {
                let more =
                    count.unwrap_or(0).checked_mul(10).and_then(|tens| tens.checked_add(symbol as i64 - '0' as i64));
                count = Some(more.ok_or_else(too_far)?);
                continue;
            }
            ' ' | '\t' if !spaces_are_cells => continue,
            '\t' => 8 - x.rem_euclid(8),
            '.' | ' ' | 'O' | 'o' | '*' => count.take().unwrap_or(1),
            _ => return Err(format!("{symbol:?} is not a cell; dead cells are . and live ones O or *")),
        };
        if length == 0 {
            return Err("0 is not a cell; live cells are the letter O or *".into());
        }
        if "Oo*".contains(symbol) {
            draft.set_run(x, y, length)?;
        }
        x = x.saturating_add(length);
    }
    count.map_or(Ok(()), |_| Err("the row ends in a digit; live cells are the letter O or *".into()))
}

pub async fn write(Document { world, about }: &Document, out: &mut Vec<u8>, pace: &Pace) -> Result<(), WriteError> {
    let header = about.lines(["!Name: ", "!Author: ", "! "]);
    out.extend(if header.is_empty() { "!\n" } else { &header }.bytes());
    draw(&world.cells.at_origin(), *b".O", None, out, pace).await
}
