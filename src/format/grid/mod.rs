//! Rows of fields with a meaning for each value: pictures in text, spreadsheets, `.gol`, and the lists of programs.
//!
//! [`source`] says what each line is, [`fields`] splits the rows into a [`table`], [`size`] fits that to a size line, and
//! [`legend`] gives each value its state. What neither the file nor a convention settles is a [`Doubt`].

mod error;
mod facts;
mod fields;
mod legend;
mod lists;
mod literal;
mod points;
mod size;
mod source;
mod table;

use super::draft::Draft;
use super::error::ReadError;
use super::text::Lines;
use super::words::is_made_of;
use super::{Doubt, Layout, Reading};
use crate::job::Pace;
use crate::rule::Topology;
pub use fields::BARS;
pub(super) use legend::within_rule;
pub use lists::read_lists;
pub use source::Form;
use source::{Line, Source};
use table::Table;

/// Reads the text, if it is a grid at all.
pub async fn read(lines: Lines<'_>) -> Result<Option<Reading>, ReadError> {
    read_as(Form::Plain, lines).await
}

/// Reads the text, if it is a grid of this form.
pub async fn read_as(form: Form, lines: Lines<'_>) -> Result<Option<Reading>, ReadError> {
    let pace = lines.pace;
    let mut draft = Draft::new(&lines);
    let Some(source) = Source::find(form, lines, &mut draft).await? else { return Ok(None) };
    draft.take_answered_rule().map_err(ReadError::new)?;
    let is_sized = size::fit_exactly(&source, &mut draft, pace).await;
    let table = match is_sized {
        Some(table) => table,
        None => match points::of_lines(&source.rows, &mut draft) {
            Some(table) => table,
            None => size::fit_loosely(&source, &mut draft, pace).await?,
        },
    };
    if !legend::is_board(&table, source.has_prose, &draft) {
        return Ok(None);
    }
    // Any other symbol is not kept, and may have meant more than alive or dead.
    for row in source.rows.iter().filter(|row| is_made_of(row.text, b"0123456789.*oO,; \t")) {
        draft.account.keep(row.text);
    }
    finish(table, draft, pace).await.map(Some)
}

/// Gives each field its state and its place.
async fn finish(mut table: Table, mut draft: Draft, pace: &Pace) -> Result<Reading, ReadError> {
    let states = legend::states(&table, &mut draft)?;
    if let Some([width, height]) = table.walls {
        draft.set_world(Topology::walled(width, height)).map_err(ReadError::new)?;
    } else if table.points.is_empty() {
        table.settle_empty_lines(&states);
        choose_cell_width(&mut table, &states, &mut draft);
    }
    // In a bounded world, cells count from its corner, unless they would stick out from there.
    let [width, height] = draft.rule.topology.size;
    let fills_world = table.walls.is_some() || table.counts_from_corner;
    let [left, top] = if fills_world { [-(width / 2), -(height / 2)] } else { [0, 0] };
    for (index, row) in table.rows.iter().enumerate() {
        let [mut x, y] = table.points.get(index).copied().unwrap_or([0, index as i64]);
        for run in row.fields.chunk_by(|one, other| one == other) {
            if let state @ 1.. = states[usize::from(run[0])] {
                let outcome = draft.set_states(x.saturating_add(left), y.saturating_add(top), run.len() as i64, state);
                outcome.map_err(|cause| row.error(cause))?;
            }
            x = x.saturating_add(run.len() as i64);
        }
        pace.reached(index, table.rows.len()).await;
    }
    draft.finish_interpreted(pace).await
}

/// Consoles draw a cell two characters wide: as two blocks, or as a symbol and a space.
fn choose_cell_width(table: &mut Table, states: &[u8], draft: &mut Draft) {
    let looks_wide = table.looks_wide(states);
    let is_wide = draft.answers.layout.map_or(looks_wide, |layout| layout == Layout::WideRows);
    if looks_wide || is_wide {
        let layouts = if is_wide { [Layout::WideRows, Layout::Rows] } else { [Layout::Rows, Layout::WideRows] };
        draft.interpretation.layouts = layouts.into();
        draft.interpretation.doubts.extend(draft.answers.layout.is_none().then_some(Doubt::CellWidth));
    }
    if is_wide {
        table.narrow();
    }
}

#[cfg(test)]
mod tests;
