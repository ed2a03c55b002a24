//! A pattern as runs of live cells, for the writers that list cells one by one.

use super::MAX_BYTES;
use super::budget::{Budget, Footprint, Limit};
use super::error::WriteError;
use crate::job::Pace;
use crate::pattern::{LEAF_SIDE, Node, Pattern, Rows};

/// Cells side by side in one row, all in one state above 0.
#[derive(Clone, Copy)]
pub struct CellRun {
    pub x: i64,
    pub y: i64,
    pub length: i64,
    pub state: u8,
}

/// Calls `write` with each run of the pattern, in reading order. It refuses a pattern that would pass the reader's
/// limits.
pub async fn each_run(
    cells: &Pattern,
    out: &mut Vec<u8>,
    pace: &Pace,
    mut write: impl FnMut(&mut Vec<u8>, CellRun) -> Result<(), WriteError>,
) -> Result<(), WriteError> {
    if !can_be_spelled_out(cells) {
        return Err(WriteError::TooLarge);
    }
    // Moving the cells onto the origin's grid can spread them over more leaves.
    let cells = cells.small().filter(can_be_spelled_out).ok_or(WriteError::TooLarge)?;
    let budget = Budget::default();
    let mut footprint = Footprint::default();
    // A run is held back, since it may go on in the next leaf.
    let mut pending = None::<CellRun>;
    let mut leaves_done = 0;
    for (band, leaves) in cells.bands() {
        for &(column, leaf) in &leaves {
            footprint.touch(column, band * LEAF_SIDE, &budget);
            if leaf.highest_state() > 1 {
                budget.note(Limit::Blocks, leaf.planes().len() as u64);
            }
        }
        budget.check().map_err(|_| WriteError::TooLarge)?;
        for row in 0..LEAF_SIDE {
            let y = band * LEAF_SIDE + row;
            for (column, leaf) in &leaves {
                let mut word = leaf.rows()[row as usize];
                while word != 0 {
                    let start = word.trailing_zeros();
                    let x = column * LEAF_SIDE + i64::from(start);
                    let (state, alike) = cells_like(leaf, start as usize, row as usize);
                    let length = i64::from((alike >> start).trailing_ones());
                    // The carry clears the run.
                    word &= !alike | alike.wrapping_add(1 << start);
                    if let Some(last) = &mut pending
                        && last.y == y
                        && last.x + last.length == x
                        && last.state == state
                    {
                        last.length += length;
                    } else if let Some(last) = pending.replace(CellRun { x, y, length, state }) {
                        write(out, last)?;
                    }
                }
            }
            if out.len() > MAX_BYTES {
                return Err(WriteError::TooLarge);
            }
            if row == 0 || leaves.len() > 64 {
                pace.reached(leaves_done, cells.root().leaves() as usize).await;
            }
        }
        leaves_done += leaves.len();
    }
    if let Some(last) = pending {
        write(out, last)?;
    }
    Ok(())
}

/// The state of a cell that is not empty, and all the cells of its row that are in that state.
#[inline]
fn cells_like(leaf: &Node, x: usize, y: usize) -> (u8, u64) {
    if let [rows] = leaf.planes() {
        return (1, rows[y]);
    }
    let alike = |plane: &Rows| if plane[y] >> x & 1 == 1 { plane[y] } else { !plane[y] };
    (leaf.state_at(x, y), leaf.planes().iter().fold(u64::MAX, |all, plane| all & alike(plane)))
}

fn can_be_spelled_out(cells: &Pattern) -> bool {
    cells.root().leaves() <= Limit::Blocks.most() && cells.root().population() <= Limit::Cells.most()
}
