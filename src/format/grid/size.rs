//! The size above a grid, in either order, and how the rows fit it.

use super::error::GridError;
use super::line::{Line, is_separator};
use super::table::{Row, Table};
use crate::format::error::ReadError;
use crate::rule::MAX_SIDE;

/// One or two lines that look like a size.
#[derive(Clone, Copy)]
pub struct Heading {
    /// As they are written. The width is first unless the rows say otherwise.
    sides: [i64; 2],
    /// How many of the lines it takes.
    length: usize,
    last_line: usize,
    /// A lone number, or two with a third, is a size only if the rows fit it exactly.
    is_doubtful: bool,
}

/// Where the cells of a table go.
#[derive(Default)]
pub struct Layout {
    /// The width and the height, if the grid is a walled world.
    pub walls: Option<[i64; 2]>,
    /// Whether the cells fill the world row by row, wherever their lines end.
    pub is_one_stream: bool,
    pub fits_first_row: bool,
    is_padded: bool,
    pub note: Option<String>,
}

impl Layout {
    /// Whether there is a size, and there are just as many cells as it says.
    pub fn is_exact(&self) -> bool {
        self.walls.is_some() && !self.is_padded
    }
}

/// The numbers of a line such as `7 11`, `7,11,,` or `7x11`. None of them is zero or begins with one.
fn numbers(line: &Line<'_>) -> Option<Vec<i64>> {
    let text = line.text.trim();
    let words =
        text.split(|each| is_separator(each) || matches!(each, 'x' | 'X' | '×')).filter(|word| !word.is_empty());
    let side = |word: &str| word.parse().ok().filter(|_| word.starts_with(|first| matches!(first, '1'..='9')));
    let numbers: Vec<i64> = words.take(4).map(side).collect::<Option<_>>()?;
    // A spreadsheet's row of live cells.
    let is_row = text.contains(is_separator) && numbers.iter().all(|&number| number == 1);
    (!is_row && !text.starts_with([',', ';'])).then_some(numbers)
}

impl Heading {
    pub fn above(rows: &[Line<'_>]) -> Option<Self> {
        let mut filled = rows.iter().enumerate().filter(|(_, line)| !line.is_blank());
        let heading = |sides, (index, line): (usize, &Line<'_>), is_doubtful| {
            Some(Self { sides, length: index + 1, last_line: line.number.unwrap_or_default(), is_doubtful })
        };
        let first = filled.next()?;
        let second = filled.next().and_then(|line| Some((numbers(line.1)?, line)));
        match (&numbers(first.1)?[..], second) {
            (&[width], Some((height, line))) if height.len() == 1 => heading([width, height[0]], line, false),
            (&[side], _) => heading([side, side], first, true),
            (&[width, height], _) => heading([width, height], first, false),
            (&[width, height, _], _) => heading([width, height], first, true),
            _ => None,
        }
    }

    /// The lines below it, without the indentation that they share with it.
    pub fn rows_under<'a>(&self, rows: &[Line<'a>]) -> Vec<Line<'a>> {
        let own = rows[self.length - 1].text;
        let indentation = &own[..own.len() - own.trim_start().len()];
        let unindented =
            |line: &Line<'a>| Line { text: line.text.strip_prefix(indentation).unwrap_or(line.text), ..*line };
        rows[self.length..].iter().map(unindented).collect()
    }

    /// Fails if the lines can be nothing but a size.
    pub fn without_rows(&self) -> Result<(), ReadError> {
        if self.length > 1 && !self.could_be_cells() {
            return Err(ReadError::at(self.last_line, GridError::NoRows));
        }
        Ok(())
    }

    fn could_be_cells(&self) -> bool {
        self.sides.iter().all(|side| side.to_string().bytes().all(|digit| digit <= b'1'))
    }

    /// Rows of equal length are never reflowed. `None` if the heading turns out not to be a size.
    pub fn fit(&self, table: &mut Table, has_blank_cells: bool) -> Result<Option<Layout>, ReadError> {
        let [first, second] = self.sides;
        if let Some(layout) = self.fit_exactly(table) {
            return Ok(Some(layout));
        }
        if self.is_doubtful {
            return Ok(None);
        }
        if first.max(second) > MAX_SIDE {
            return Err(ReadError::at(self.last_line, GridError::LargeWorld));
        }
        let widest = table.rows.iter().map(Row::len).max().unwrap_or_default() as i64;
        let tallest = table.rows.iter().rposition(|row| row.len() > 0).map_or(0, |last| last as i64 + 1);
        let holds = |[width, height]: [i64; 2]| widest <= width && tallest <= height;
        let is_turned = holds([second, first]) && (!holds(self.sides) || (widest == second && !has_blank_cells));
        let [width, height] = if is_turned { [second, first] } else { self.sides };
        if let Some(row) = table.rows.iter().find(|row| row.len() as i64 > width) {
            return Err(row.error(GridError::LongRow(width)));
        }
        if tallest > height {
            return Err(table.rows[height as usize].error(GridError::ManyRows(height)));
        }
        let note = if !has_blank_cells {
            Some(format!("short or missing rows are filled with dead cells, to make {width} x {height}"))
        } else if width != height && holds([height, width]) {
            Some(format!("the rows fit its size either way round, and the width is taken to be {width}"))
        } else {
            None
        };
        let fits_first_row = table.rows.first().is_some_and(|row| row.len() as i64 == width);
        Ok(Some(Layout { walls: Some([width, height]), is_padded: true, fits_first_row, note, ..Layout::default() }))
    }

    fn fit_exactly(&self, table: &mut Table) -> Option<Layout> {
        let [first, second] = self.sides;
        let filled: Vec<Row> = table.rows.iter().filter(|row| !row.is_empty_line()).cloned().collect();
        for [width, height] in [[first, second], [second, first]] {
            // A comma or a space may end each row.
            let is_full = |row: &Row| row.len() as i64 == width || row.written_length as i64 == width;
            if filled.len() as i64 == height && filled.iter().all(is_full) {
                table.rows = filled;
                return Some(Layout { walls: Some([width, height]), ..Layout::default() });
            }
        }
        let total: i64 = filled.iter().map(|row| row.len() as i64).sum();
        let is_stream = filled.len() == 1 || total == filled.len() as i64 || !table.is_rectangle();
        let is_exact = first.checked_mul(second) == Some(total) && !table.has_inner_blanks();
        (is_stream && is_exact).then(|| Layout { walls: Some(self.sides), is_one_stream: true, ..Layout::default() })
    }
}
