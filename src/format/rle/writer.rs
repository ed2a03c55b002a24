//! Writes RLE with its true size and lines of at most 70 characters.

use std::io::Write;

use crate::format::Document;
use crate::format::about::CommentPrefixes;
use crate::format::draft::MAX_COORDINATE;
use crate::format::error::WriteError;
use crate::format::runs::{CellRun, each_run};
use crate::format::spec::ToWrite;
use crate::format::words::is_writable;
use crate::job::Pace;
use crate::pattern::{Point, Rect};
use crate::world::World;

const LINE_WIDTH: usize = 70;

pub async fn write(what: &ToWrite<'_>, out: &mut Vec<u8>, pace: &Pace) -> Result<(), WriteError> {
    let Document { world, about } = what.first;
    let corner = world.cells.bounds().map_or(Point::ORIGIN, |bounds| bounds.min);
    if !is_writable(&corner) {
        return Err(WriteError::OffThePlane);
    }
    // Golly reads this line only when it comes first.
    if corner != Point::ORIGIN || !world.generation.is_zero() || world.rule.topology.is_bounded() {
        let generation = if world.generation.is_zero() { String::new() } else { format!(" Gen={}", world.generation) };
        out.extend(format!("#CXRLE Pos={},{}{generation}\n", corner.x, corner.y).bytes());
    }
    out.extend(about.lines(CommentPrefixes::GOLLY).bytes());
    write_from_header(world, &corner, out, pace).await
}

/// Writes the header, the cells from this corner on, and any rule file.
pub async fn write_from_header(
    world: &World,
    corner: &Point,
    out: &mut Vec<u8>,
    pace: &Pace,
) -> Result<(), WriteError> {
    let size = world.cells.bounds().map_or(Point::ORIGIN, |bounds| Rect::spanning(corner, &bounds.max).size());
    let (width, height) = size.small().ok_or(WriteError::TooLarge)?;
    if width.max(height) > MAX_COORDINATE {
        return Err(WriteError::TooLarge);
    }
    out.extend(format!("x = {width}, y = {height}, rule = {}\n", world.rule).bytes());

    let cells = world.cells.translated(&-corner);
    let mut cursor = Cursor { has_states: world.rule.states() > 2, line_start: out.len(), x: 0, y: 0 };
    let write_run = |out: &mut Vec<u8>, run: CellRun| {
        cursor.write_run(out, run);
        Ok(())
    };
    each_run(&cells, out, pace, write_run).await?;
    cursor.write_symbol(out, 1, *b"!");
    out.push(b'\n');
    out.extend(world.rule.definition().unwrap_or_default().bytes());
    Ok(())
}

/// The cell after the last that was written, and where the current line began in the output.
struct Cursor {
    /// Whether cells are written as `.` and capitals, and not as `b` and `o`.
    has_states: bool,
    line_start: usize,
    x: i64,
    y: i64,
}

impl Cursor {
    #[inline]
    fn write_run(&mut self, out: &mut Vec<u8>, run: CellRun) {
        let gap = if run.y == self.y { run.x - self.x } else { run.x };
        self.write_symbol(out, run.y - self.y, *b"$");
        self.write_symbol(out, gap, if self.has_states { *b"." } else { *b"b" });
        let letter = b'A' + (run.state - 1) % 24;
        match (run.state - 1) / 24 {
            _ if !self.has_states => self.write_symbol(out, run.length, *b"o"),
            0 => self.write_symbol(out, run.length, [letter]),
            prefix => self.write_symbol(out, run.length, [b'o' + prefix, letter]),
        }
        self.x = run.x + run.length;
        self.y = run.y;
    }

    /// Writes a symbol with its count, on a new line if they do not fit.
    #[inline]
    fn write_symbol<const LENGTH: usize>(&mut self, out: &mut Vec<u8>, count: i64, symbol: [u8; LENGTH]) {
        let start = out.len();
        match count {
            0 => return,
            1 => {}
            2..=9 => out.push(b'0' + count as u8),
            _ => write!(out, "{count}").expect("writing to memory cannot fail"),
        }
        out.extend(symbol);
        if out.len() - self.line_start > LINE_WIDTH {
            out.insert(start, b'\n');
            self.line_start = start + 1;
        }
    }
}
