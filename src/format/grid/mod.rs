//! Rows of fields with two values: pictures in any two symbols, spreadsheets, `.gol`, and the lists of programs.
//!
//! [`source`] or [`frame`] finds the lines that are rows, [`fields`] splits them into a [`table`], [`values`] says which
//! value is alive, and [`size`] fits the rows to a size line. Whatever is a guess becomes a warning.

mod error;
mod fields;
mod frame;
mod line;
mod lists;
mod literal;
mod pairs;
mod size;
mod source;
mod table;
mod values;

use super::Reading;
use super::draft::Draft;
use super::error::ReadError;
use super::text::Lines;
use super::words::is_made_of;
use crate::job::Pace;
use crate::rule::Topology;
use error::GridError;
use fields::Splitter;
use line::Line;
pub use lists::read_lists;
use size::{Heading, Layout};
use source::Source;
use table::Table;
use values::Values;

/// Reads the text, if it is a grid at all.
pub async fn read(lines: Lines<'_>) -> Result<Option<Reading>, ReadError> {
    let mut draft = Draft::new(&lines);
    let Some(source) = Source::find(lines.clone(), &mut draft).await? else { return Ok(None) };
    read_rows(source, draft, lines.pace).await
}

/// Reads the text, if it is a grid in a box.
pub async fn read_framed(lines: Lines<'_>) -> Result<Option<Reading>, ReadError> {
    let mut draft = Draft::new(&lines);
    let Some(source) = frame::find(lines.clone(), &mut draft).await else { return Ok(None) };
    read_rows(source, draft, lines.pace).await
}

async fn read_rows(source: Source<'_>, mut draft: Draft, pace: &Pace) -> Result<Option<Reading>, ReadError> {
    let sized = match Heading::above(&source.rows) {
        Some(heading) => Some(Grid::under(heading, &source, pace).await),
        None => None,
    };
    let is_exact = matches!(&sized, Some(Ok(Some(grid))) if grid.layout.is_exact());
    if !is_exact && source.text_between_rows.is_none() && pairs::read(&source.rows, &mut draft, pace).await? {
        return Ok(Some(draft.finish(pace).await));
    }

    let grid = match sized {
        Some(Ok(Some(grid))) if is_exact => grid,
        // A size is only a guess here, so the first line is taken for cells if it can be.
        Some(sized) => match (Grid::of(&source.rows, source.splitter, pace).await, sized) {
            (Ok(Some(bare)), _) if bare.table.is_rectangle() || bare.has_blank_cells() => bare,
            (Ok(Some(_)), Ok(Some(grid))) if !grid.layout.fits_first_row => {
                return Err(ReadError::new(GridError::SizeOrCells));
            }
            (_, Ok(Some(grid))) => grid,
            (Ok(Some(bare)), Ok(None)) => bare,
            (Ok(Some(_)), Err(_)) => return Err(ReadError::new(GridError::SizeOrCells)),
            (_, Err(error)) | (Err(error), _) => return Err(error),
            (Ok(None), Ok(None)) => return Ok(None),
        },
        None => match Grid::of(&source.rows, source.splitter, pace).await? {
            Some(grid) => grid,
            None => return Ok(None),
        },
    };
    // A line of dashes under a title makes no pattern.
    if source.has_titles && (grid.table.rows.len() < 2 || grid.values.alive.is_none() || !grid.has_dead_cells()) {
        return Ok(None);
    }
    if let Some(line) = source.text_between_rows {
        return Err(ReadError::at(line, GridError::TextBetweenRows));
    }
    // Any other symbol is not kept, and may have meant more than alive or dead.
    for row in source.rows.iter().filter(|row| is_made_of(row.text, b"0123456789.*oO,; \t")) {
        draft.account.keep(row.text);
    }
    Ok(Some(grid.into_reading(draft, pace).await?))
}

/// A table, with what its values mean and where its cells go.
struct Grid {
    table: Table,
    values: Values,
    layout: Layout,
}

impl Grid {
    /// With no size, on the unbounded plane.
    async fn of(rows: &[Line<'_>], splitter: Option<Splitter>, pace: &Pace) -> Result<Option<Self>, ReadError> {
        let mut table = fields::split(rows, splitter, pace).await;
        let Some(values) = Values::of(&table)? else { return Ok(None) };
        table.settle_empty_lines(values.dead);
        if let Some(alive) = values.alive {
            table.narrow_wide_cells(alive);
        }
        Ok(Some(Self { table, values, layout: Layout::default() }))
    }

    /// As the walled world that the heading gives.
    async fn under(heading: Heading, source: &Source<'_>, pace: &Pace) -> Result<Option<Self>, ReadError> {
        let rows = heading.rows_under(&source.rows);
        if rows.is_empty() {
            return heading.without_rows().map(|()| None);
        }
        let Some(mut grid) = Self::of(&rows, source.splitter, pace).await? else { return Ok(None) };
        let has_blank_cells = grid.has_blank_cells();
        let layout = heading.fit(&mut grid.table, has_blank_cells)?;
        Ok(layout.map(|layout| Self { layout, ..grid }))
    }

    /// Whether dead cells may be left out, so that rows can end early.
    fn has_blank_cells(&self) -> bool {
        self.values.dead.is_none() && self.table.has_blanks() || self.table.has_inner_blanks()
    }

    fn has_dead_cells(&self) -> bool {
        self.values.dead.is_some() || self.table.has_blanks()
    }

    async fn into_reading(self, mut draft: Draft, pace: &Pace) -> Result<Reading, ReadError> {
        let Self { table, values, layout } = self;
        for note in table.notes.iter().chain(&values.note).chain(&layout.note) {
            draft.warn(note);
        }
        let [width, height] = layout.walls.unwrap_or_default();
        if layout.walls.is_some() {
            draft.set_world(Topology::walled(width, height)).map_err(ReadError::new)?;
        }
        let mut passed = 0;
        for (y, row) in table.rows.iter().enumerate() {
            let mut x = 0;
            for run in table.fields_of(row).chunk_by(|one, other| one == other && !layout.is_one_stream) {
                let place = if layout.is_one_stream { (passed % width, passed / width) } else { (x, y as i64) };
                if Some(run[0]) == values.alive {
                    let outcome = draft.set_run(place.0 - width / 2, place.1 - height / 2, run.len() as i64);
                    outcome.map_err(|cause| row.error(cause))?;
                }
                x += run.len() as i64;
                passed += run.len() as i64;
            }
            pace.reached(y, table.rows.len()).await;
        }
        Ok(if layout.walls.is_some() { draft.finish(pace).await } else { draft.finish_drawing(pace).await })
    }
}

#[cfg(test)]
mod tests;
