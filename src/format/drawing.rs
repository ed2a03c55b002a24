//! Cells drawn as text: a symbol to a cell, and a line to a row.

use super::MAX_BYTES;
use super::budget::Limit;
use super::error::WriteError;
use super::runs::{CellRun, each_run};
use crate::job::Pace;
use crate::pattern::Pattern;

/// How a format draws its cells.
#[derive(Clone, Copy)]
pub struct Symbols {
    pub dead: u8,
    pub alive: u8,
}

/// Where rows end.
#[derive(Clone, Copy)]
pub enum Outline {
    /// At their last live cell. An empty row has one dead cell.
    Ragged,
    /// At the edge of a rectangle, which dead cells fill.
    Padded { width: i64, height: i64 },
}

/// Draws cells that lie right of and below the origin.
pub async fn draw(
    cells: &Pattern,
    symbols: Symbols,
    outline: Outline,
    out: &mut Vec<u8>,
    pace: &Pace,
) -> Result<(), WriteError> {
    let (_, rows) = match cells.bounds() {
        Some(bounds) => bounds.max.offset(1, 1).small().ok_or(WriteError::TooLarge)?,
        None => (0, 0),
    };
    let (least_width, height) = match outline {
        Outline::Ragged => (1, rows),
        Outline::Padded { width, height } => (width, height),
    };
    if height.saturating_mul(least_width + 1) > MAX_BYTES as i64 || height as u64 > Limit::Lines.most() {
        return Err(WriteError::TooLarge);
    }
    let mut cursor = Cursor { symbols, least_width, x: 0, y: 0 };
    each_run(cells, out, pace, |out, run| cursor.draw_run(out, run)).await?;
    cursor.move_down(out, height)
}

/// Where the next symbol goes.
struct Cursor {
    symbols: Symbols,
    least_width: i64,
    x: i64,
    y: i64,
}

impl Cursor {
    fn draw_run(&mut self, out: &mut Vec<u8>, run: CellRun) -> Result<(), WriteError> {
        self.move_down(out, run.y)?;
        repeat(out, self.symbols.dead, run.x - self.x)?;
        self.x = run.x + run.length;
        repeat(out, self.symbols.alive, run.length)
    }

    /// Ends rows until it is in row `y`.
    fn move_down(&mut self, out: &mut Vec<u8>, y: i64) -> Result<(), WriteError> {
        while self.y < y {
            repeat(out, self.symbols.dead, (self.least_width - self.x).max(0))?;
            out.push(b'\n');
            self.x = 0;
            self.y += 1;
        }
        Ok(())
    }
}

/// Appends a symbol many times, refusing before it would pass the limit.
fn repeat(out: &mut Vec<u8>, symbol: u8, times: i64) -> Result<(), WriteError> {
    if times > MAX_BYTES as i64 - out.len() as i64 {
        return Err(WriteError::TooLarge);
    }
    out.resize(out.len() + times as usize, symbol);
    Ok(())
}
