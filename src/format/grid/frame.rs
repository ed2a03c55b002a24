//! Finds the rows of a grid that is drawn in a box, as consoles print boards and Markdown has tables.

use super::fields::Splitter;
use super::line::{BARS, Line};
use super::source::{Source, is_title};
use crate::format::draft::Draft;
use crate::format::text::Lines;

/// What stands between the bars at the ends of a line.
fn inside(line: &str) -> Option<&str> {
    line.strip_prefix(BARS)?.strip_suffix(BARS)
}

/// Whether the line is the top or the bottom of a box, or rules off two of its rows.
fn is_border(line: &str) -> bool {
    let is_box_drawing = |symbol| ('\u{2500}'..='\u{257f}').contains(&symbol);
    inside(line).is_none() && line.len() > 2 && line.chars().all(|each| "+-=_ ".contains(each) || is_box_drawing(each))
}

/// Whether the row is the one under a Markdown table's heading. A single `-` could be a dead cell.
fn is_underline(row: &str) -> bool {
    row.split(BARS).map(str::trim).all(|field| field.len() > 1 && field.chars().all(|each| "-:".contains(each)))
}

/// The rows without their box. `None` unless everything outside the box is words.
pub async fn find<'a>(mut lines: Lines<'a>, draft: &mut Draft) -> Option<Source<'a>> {
    let mut source = Source::default();
    let mut end_of_box = None;
    let mut was_border = false;
    while let Some(line) = lines.next().await.map(str::trim_start) {
        if let Some(text) = inside(line) {
            source.text_between_rows = source.text_between_rows.or(end_of_box);
            source.rows.push(Line { number: Some(lines.number), text });
        } else if !is_border(line) || was_border {
            if is_title(line) && !line.starts_with(['[', '|']) {
                source.skip_title(line, lines.number, draft);
            } else if !line.is_empty() && !is_border(line) {
                return None;
            }
            end_of_box = end_of_box.or((!source.rows.is_empty()).then_some(lines.number));
        }
        was_border = is_border(line);
    }
    let columns = source.rows.first()?.text.split(BARS).count();
    if source.rows.len() < 2 || source.rows.iter().any(|row| row.text.split(BARS).count() != columns) {
        return None;
    }
    if columns > 1 {
        source.splitter = Some(Splitter::Bars);
        source.rows.retain(|row| !is_underline(row.text));
    }
    Some(source)
}
