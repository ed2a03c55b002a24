//! The `list` engine: the sorted coordinates of the live cells, and one ordered scan a generation.
//! It is slow and plainly right, and the other engines are tested against it.

use dashu_int::UBig;

use super::{EngineError, small_cells};
use crate::job::{Pace, Signal};
use crate::pattern::{Builder, Pattern};
use crate::rule::{Arrangement, Table};
use crate::world::World;

/// Row first, so that the natural order is reading order.
pub type Cell = (i64, i64);

/// The current generation, the next, and room for both to grow.
const BYTES_A_CELL: u64 = 4 * size_of::<Cell>() as u64;

/// Returns the cells after as many of the `remaining` generations as could be run.
pub async fn advance(
    world: &World,
    remaining: &mut UBig,
    max_memory: usize,
    pace: &Pace,
) -> (Pattern, Result<(), EngineError>) {
    let fits = |cells: u64| match cells.saturating_mul(BYTES_A_CELL) <= max_memory as u64 {
        true => Ok(()),
        false => Err(EngineError::OutOfMemory(max_memory)),
    };
    let start = match fits(world.cells.root().population()).and_then(|()| small_cells(world)) {
        Ok(start) => start,
        Err(error) => return (world.cells.clone(), Err(error)),
    };
    let mut cells: Vec<Cell> = start.cells().map(|(x, y)| (y, x)).collect();
    let tables = [false, true].map(|flashed| world.rule.stored_table(flashed));
    let (topology, mut flashed, mut outcome) = (world.rule.topology, world.flashed, Ok(()));
    while !remaining.is_zero() && outcome.is_ok() {
        if topology.is_bounded() {
            for (y, x) in cells.clone() {
                topology.ghosts_of(x, y, |x, y| cells.push((y, x)));
            }
            cells.sort_unstable();
        }
        cells = next_generation(&cells, &tables[usize::from(flashed)]);
        cells.retain(|&(y, x)| topology.contains(x, y));
        flashed = !flashed;
        *remaining = if cells.is_empty() { UBig::ZERO } else { &*remaining - 1u8 };
        outcome = fits(cells.len() as u64);
        pace.yield_if_due().await;
        if pace.signal() != Signal::Continue {
            break;
        }
    }
    let mut builder = Builder::default();
    cells.into_iter().for_each(|(y, x)| builder.set(x, y));
    (builder.finish(pace).await.translated(start.centre()), outcome)
}

/// Slides a 3x3 window along each row that has anything near it. Three cursors run through the
/// list, feeding the window from the row above, the row itself and the row below.
pub fn next_generation(cells: &[Cell], table: &Table) -> Vec<Cell> {
    const LEFT_TWO_COLUMNS: Arrangement = 0b110_110_110;
    let mut next = Vec::with_capacity(cells.len());
    let mut cursors = [0; 3];
    // The window's centre at which a cursor's cell enters its right column.
    let entry = |row: usize, cursor: usize| cells.get(cursor).map(|&(y, x)| (y + 1 - row as i64, x - 1));
    while let Some((y, mut x)) = (0..3).filter_map(|row| entry(row, cursors[row])).min() {
        let mut window = 0;
        loop {
            window = window << 1 & LEFT_TWO_COLUMNS;
            for (row, cursor) in cursors.iter_mut().enumerate() {
                if entry(row, *cursor) == Some((y, x)) {
                    window |= 1 << (6 - 3 * row);
                    *cursor += 1;
                }
            }
            if window == 0 {
                break;
            }
            if table.lives(window) {
                next.push((y, x));
            }
            x += 1;
        }
    }
    next
}
