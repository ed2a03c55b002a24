//! The size above a grid, in either order, and how the rows fit it.

use super::error::GridError;
use super::fields::{self, is_separator};
use super::table::{Row, Table};
use super::{Line, Source};
use crate::format::Doubt;
use crate::format::draft::Draft;
use crate::format::error::ReadError;
use crate::format::words::is_made_of;
use crate::job::Pace;
use crate::rule::MAX_SIDE;

/// A width, a height, and one more, such as how many steps a course wants.
const MAX_NUMBERS: usize = 3;

/// The numbers of a line such as `7 11`, `7,11,,` or `7x11`. None of them is zero or begins with one.
pub fn numbers(line: &Line<'_>) -> Option<Vec<i64>> {
    let text = line.text.trim();
    let words = text.split(|each| is_separator(each) || "xX×".contains(each)).filter(|word| !word.is_empty());
    let side = |word: &str| word.parse().ok().filter(|_| word.starts_with(|first| matches!(first, '1'..='9')));
    let numbers: Vec<i64> = words.take(MAX_NUMBERS + 1).map(side).collect::<Option<_>>()?;
    // A spreadsheet's row of live cells.
    let is_row = text.contains(is_separator) && numbers.iter().all(|&number| number == 1);
    (!is_row && !text.starts_with([',', ';']) && (1..=MAX_NUMBERS).contains(&numbers.len())).then_some(numbers)
}

/// Each way to take the first lines for a heading: its numbers, and the rows below without its indentation.
fn headings<'a>(rows: &[Line<'a>]) -> Vec<(Vec<i64>, Vec<Line<'a>>)> {
    let mut headings: Vec<(Vec<i64>, _)> = Vec::new();
    for (index, line) in rows.iter().enumerate().filter(|(_, line)| !line.is_blank()) {
        let earlier = headings.last().map(|(numbers, _)| numbers.clone()).unwrap_or_default();
        let Some(all) = numbers(line).map(|more| [earlier, more].concat()).filter(|all| all.len() <= MAX_NUMBERS)
        else {
            break;
        };
        let indentation = &line.text[..line.text.len() - line.text.trim_start().len()];
        let unindented = |row: &Line<'a>| Line { text: row.text.strip_prefix(indentation).unwrap_or(row.text), ..*row };
        headings.push((all, rows[index + 1..].iter().map(unindented).collect()));
    }
    headings
}

/// The table in its walls, if a heading gives just as many cells as there are.
pub async fn fit_exactly(source: &Source<'_>, draft: &mut Draft, pace: &Pace) -> Option<Table> {
    for (numbers, rows) in headings(&source.rows) {
        let mut table = fields::split(&rows, source.splitter, pace).await;
        let sides = if let [side] = numbers[..] { vec![side, side] } else { numbers.clone() };
        if let Some(first) = sides.windows(2).position(|pair| table.fit([pair[0], pair[1]])) {
            if let [before, _, after] = numbers[..] {
                draft
                    .warn(format!("the number {} beside its size is skipped", if first == 0 { after } else { before }));
            }
            return Some(table);
        }
    }
    None
}

/// The table of all the lines if the first can be cells, and otherwise in the walls that they give.
pub async fn fit_loosely(source: &Source<'_>, draft: &mut Draft, pace: &Pace) -> Result<Table, ReadError> {
    let bare = fields::split(&source.rows, source.splitter, pace).await;
    let Some((numbers, rows)) = headings(&source.rows).into_iter().find(|(numbers, _)| numbers.len() == 2) else {
        return Ok(bare);
    };
    let [first, second] = [numbers[0], numbers[1]];
    let last_line = source.rows[source.rows.len() - rows.len() - 1].number;
    let could_be_cells = is_made_of(&format!("{first}{second}"), b"01") && bare.tally().len() <= 2;
    if rows.is_empty() && source.rows.len() > 1 && !could_be_cells {
        return Err(ReadError::at(last_line, GridError::NoRows));
    }
    let is_answered = draft.answers.is_cells(last_line).is_some();
    if rows.is_empty()
        || is_answered
        || (bare.is_rectangle() && bare.rows.len() > 2
            || could_be_cells && (bare.is_rectangle() || bare.has_blank_cells()))
    {
        return Ok(bare);
    }
    if first.max(second) > MAX_SIDE {
        return Err(ReadError::at(last_line, GridError::LargeWorld));
    }

    let mut table = fields::split(&rows, source.splitter, pace).await;
    table.drop_empty_lines_among_digits();
    let widest = table.rows.iter().map(Row::len).max().unwrap_or_default() as i64;
    let tallest = table.rows.iter().rposition(|row| row.len() > 0).map_or(0, |last| last as i64 + 1);
    let holds = |[width, height]: [i64; 2]| widest <= width && tallest <= height;
    let is_turned =
        holds([second, first]) && (!holds([first, second]) || (widest == second && !table.has_blank_cells()));
    let [width, height] = if is_turned { [second, first] } else { [first, second] };
    if could_be_cells && (!holds([width, height]) || table.rows[0].len() as i64 != width) {
        draft.interpretation.doubts.push(Doubt::SizeOrCells);
        if !holds([width, height]) {
            return Ok(bare);
        }
    }
    if let Some(row) = table.rows.iter().find(|row| row.len() as i64 > width) {
        return Err(row.error(GridError::LongRow(width)));
    }
    if tallest > height {
        return Err(table.rows[height as usize].error(GridError::ManyRows(height)));
    }
    if !table.has_blank_cells() {
        draft.warn(format!("short or missing rows are filled with dead cells, to make {width} x {height}"));
    } else if width != height && holds([height, width]) {
        draft.warn(format!("the rows fit its size either way round, and the width is taken to be {width}"));
    }
    table.walls = Some([width, height]);
    Ok(table)
}
