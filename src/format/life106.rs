//! Life 1.06: one line of coordinates a cell.

use std::io::Write;

use dashu_int::IBig;

use super::budget::Limit;
use super::draft::{Draft, MAX_COORDINATE};
use super::error::{Cause, Excerpt, ReadError, SyntaxError, WriteError};
use super::runs::{CellRun, each_run};
use super::spec::{Losses, Spec, ToWrite};
use super::text::Lines;
use super::words::{integer_pair, is_data, is_made_of};
use super::{Document, Reading, life105};
use crate::job::Pace;
use crate::pattern::Rect;
use crate::rule::Rule;

pub const SPEC: Spec = Spec {
    extensions: &["lif", "life"],
    description: "Life 1.06: a list of coordinates.",
    is_text: true,
    holds_many: false,
    holds_generation: false,
    holds_states: false,
    losses,
};

fn losses(document: &Document) -> Losses {
    let names_rule_file = document
        .world
        .rule
        .definition()
        .map(|_| "a .lif file names its rule file but does not hold it; RLE and .viv do");
    Losses { remark: Losses::of_spelling(document).remark.or(names_rule_file), ..Losses::default() }
}

/// A line that is neither coordinates nor a comment.
#[derive(Debug, thiserror::Error)]
#[error("{0} is not the x and y of a cell")]
struct NotACell(Excerpt);

impl SyntaxError for NotACell {}

/// Reads text that has the `#Life 1.06` header.
pub async fn read(lines: Lines<'_>) -> Result<Reading, ReadError> {
    let draft = Draft::new(&lines);
    read_into(draft, lines).await
}

/// Whether every line is a pair of numbers that cannot be cells of a grid.
pub async fn is_bare(lines: &Lines<'_>) -> bool {
    let is_pair = |line: &str| !line.starts_with([',', ';']) && integer_pair::<i64>(line).is_some();
    let mut after_first = lines.clone();
    let Some(first) = after_first.find(is_data).await else { return false };
    if !is_pair(first) || after_first.any(|line| is_data(line) && !is_pair(line)).await {
        return false;
    }
    // Rows of 0 and 1 may stand under their size.
    let is_binary = |line: &str| is_made_of(line, b"01,; \t");
    after_first.any(|line| is_data(line) && !is_binary(line)).await
}

/// Reads bare pairs of numbers, which are only guessed to be coordinates.
pub async fn read_without_header(mut lines: Lines<'_>) -> Result<Reading, ReadError> {
    let mut draft = Draft::new(&lines);
    let mut after_first = lines.clone();
    if let Some((width, height)) = after_first.next_filled().await.and_then(integer_pair::<i64>) {
        let is_outside = |margin: i64| {
            move |line| {
                integer_pair(line).is_some_and(|(x, y): (i64, i64)| {
                    x.min(y) < 0 || x >= width || y >= height || (width - x).max(height - y) <= margin
                })
            }
        };
        // As a cell, it would stand alone beyond all the others.
        if !after_first.any(is_outside(1)).await {
            draft.warn("the first line is taken for a size and is skipped, so the world has no walls");
            lines = after_first;
        } else if !after_first.any(is_outside(0)).await {
            draft.warn("the first line is read as a cell, but might be a size");
        }
    }
    draft.warn("it has no header, so each line is read as the x and y of a live cell");
    read_into(draft, lines).await
}

async fn read_into(mut draft: Draft, mut lines: Lines<'_>) -> Result<Reading, ReadError> {
    while let Some(line) = lines.next_filled().await {
        let outcome = match integer_pair(line) {
            Some((x, y)) => draft.set_run(x, y, 1).map(|()| draft.account.keep(line)),
            None if line.starts_with('#') => life105::read_comment(line, &mut draft),
            None if integer_pair::<IBig>(line).is_some() => Err(Cause::TooFar),
            None => Err(NotACell(Excerpt::of(line)).into()),
        };
        outcome.map_err(|cause| lines.error(cause))?;
    }
    Ok(draft.finish(lines.pace).await)
}

pub async fn write(what: &ToWrite<'_>, out: &mut Vec<u8>, pace: &Pace) -> Result<(), WriteError> {
    let Document { world, about } = what.first;
    let is_far = |bounds: Rect| bounds.min.bits().max(bounds.max.bits()) >= MAX_COORDINATE.ilog2() as usize;
    if world.cells.root().population() > Limit::Lines.most() || world.cells.bounds().is_some_and(is_far) {
        return Err(WriteError::TooLarge);
    }
    out.extend(format!("#Life 1.06\n{}", about.labelled_lines("#D ")).bytes());
    if world.rule != Rule::default() {
        out.extend(format!("#R {}\n", world.rule).bytes());
    }
    let write_run = |out: &mut Vec<u8>, run: CellRun| {
        for x in run.x..run.x + run.length {
            writeln!(out, "{x} {}", run.y).expect("writing to memory cannot fail");
        }
        Ok(())
    };
    each_run(&world.cells, out, pace, write_run).await
}
