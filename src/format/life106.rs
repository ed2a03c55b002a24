//! Life 1.06: one line of coordinates a cell.

use std::io::Write;

use super::budget::Limit;
use super::draft::{Draft, MAX_COORDINATE, too_far};
use super::output::each_run;
use super::text::{Lines, integer_pair, quoted};
use super::{Contents, Document, ReadError, WriteError, life105};
use crate::job::Pace;
use crate::rule::Rule;

pub async fn read(mut lines: Lines<'_>, is_guessed: bool) -> Result<Contents, ReadError> {
    let mut draft = Draft::new(lines.budget);
    if is_guessed {
        draft.warn("it has no header, so each line is read as the x and y of a live cell");
    }
    while let Some(line) = lines.next_filled().await {
        let outcome = match integer_pair(line) {
            Some((x, y)) => draft.set_run(x, y, 1),
            None if line.starts_with('#') => life105::read_comment(line, &mut draft),
            None if integer_pair::<dashu_int::IBig>(line).is_some() => Err(too_far()),
            None => Err(format!("{} is not the x and y of a cell", quoted(line))),
        };
        outcome.map_err(|cause| lines.error(cause))?;
    }
    draft.finish(lines.pace).await
}

pub async fn write(Document { world, about }: &Document, out: &mut Vec<u8>, pace: &Pace) -> Result<(), WriteError> {
    let is_far =
        |bounds: crate::pattern::Rect| bounds.min.bits().max(bounds.max.bits()) >= MAX_COORDINATE.ilog2() as usize;
    if world.cells.root().population() > Limit::Lines.most() || world.cells.bounds().is_some_and(is_far) {
        return Err(WriteError::TooLarge);
    }
    out.extend(format!("#Life 1.06\n{}", about.labelled_lines("#D ")).bytes());
    if world.rule != Rule::default() {
        out.extend(format!("#R {}\n", world.rule).bytes());
    }
    each_run(&world.cells, out, pace, |out, run| {
        (run.x..run.x + run.length).try_for_each(|x| writeln!(out, "{x} {}", run.y)).map_err(|_| WriteError::TooLarge)
    })
    .await
}
