//! Writes RLE with its true size and lines of at most 70 characters.

use std::io::Write;

use super::super::draft::MAX_COORDINATE;
use super::super::output::each_run;
use super::super::{Document, WriteError};
use crate::job::Pace;
use crate::pattern::Point;

const LINE_WIDTH: usize = 70;

pub async fn write(Document { world, about }: &Document, out: &mut Vec<u8>, pace: &Pace) -> Result<(), WriteError> {
    let (corner, size) =
        world.cells.bounds().map_or((Point::ORIGIN, Point::ORIGIN), |bounds| (bounds.min.clone(), bounds.size()));
    let (width, height) =
        size.small().filter(|&(width, height)| width.max(height) <= MAX_COORDINATE).ok_or(WriteError::TooLarge)?;
    // Golly reads this line only when it comes first.
    if corner != Point::ORIGIN || !world.generation.is_zero() || world.rule.topology.is_bounded() {
        let generation = if world.generation.is_zero() { String::new() } else { format!(" Gen={}", world.generation) };
        out.extend(format!("#CXRLE Pos={},{}{generation}\n", corner.x, corner.y).bytes());
    }
    out.extend(about.lines(["#N ", "#O ", "#C "]).bytes());
    out.extend(format!("x = {width}, y = {height}, rule = {}\n", world.rule).bytes());
    let (mut line_start, mut x, mut y) = (out.len(), 0, 0);
    let mut put = |out: &mut Vec<u8>, count: i64, symbol: u8| {
        let start = out.len();
        match count {
            0 => return,
            1 => {}
            2..=9 => out.push(b'0' + count as u8),
            _ => write!(out, "{count}").expect("writing to memory cannot fail"),
        }
        out.push(symbol);
        if out.len() - line_start > LINE_WIDTH {
            out.insert(start, b'\n');
            line_start = start + 1;
        }
    };
    each_run(&world.cells.translated(&-&corner), out, pace, |out, run| {
        put(out, run.y - y, b'$');
        put(out, if run.y == y { run.x - x } else { run.x }, b'b');
        put(out, run.length, b'o');
        (x, y) = (run.x + run.length, run.y);
        Ok(())
    })
    .await?;
    put(out, 1, b'!');
    out.push(b'\n');
    Ok(())
}
