//! Small objects as sorted lists of sites.

use super::sets::Sets;
use crate::job::Pace;
use crate::pattern::{Cell, Pattern, Site, Symmetry};

/// The lowest and the highest row and column.
#[derive(Clone, Copy, PartialEq)]
pub struct Extent {
    pub min: Cell,
    pub max: Cell,
}

impl Extent {
    pub fn of(cells: &[Site]) -> Self {
        let first = cells.first().map_or(Cell::ORIGIN, |site| site.cell);
        let mut min = first;
        let mut max = first;
        for Site { cell, .. } in cells {
            min = Cell::new(min.x.min(cell.x), min.y.min(cell.y));
            max = Cell::new(max.x.max(cell.x), max.y.max(cell.y));
        }
        Self { min, max }
    }

    /// Whether the two are at most `reach` apart, both in rows and in columns.
    pub fn is_within(&self, reach: i64, other: &Self) -> bool {
        let gaps = [self.min - other.max, other.min - self.max];
        gaps.iter().all(|gap| gap.x <= reach && gap.y <= reach)
    }

    pub fn longest_side(&self) -> i64 {
        let span = self.max - self.min;
        span.x.max(span.y) + 1
    }
}

/// A pattern's cells relative to its centre, so it must be one of moderate extent.
pub fn list_of(pattern: &Pattern) -> Vec<Site> {
    pattern.sites().collect()
}

pub fn moved(cells: &[Site], by: Cell) -> Vec<Site> {
    cells.iter().map(|site| site.moved(by)).collect()
}

/// How far `from` must move to become `to`, if they have the same shape.
pub fn displacement(from: &[Site], to: &[Site]) -> Option<Cell> {
    let by = to.first()?.cell - from.first()?.cell;
    let is_same_shape = from.len() == to.len() && from.iter().zip(to).all(|(from, &to)| from.moved(by) == to);
    is_same_shape.then_some(by)
}

/// The shape turned or mirrored, with the corner of its bounding box at the origin.
pub fn oriented(cells: &[Site], symmetry: Symmetry) -> Vec<Site> {
    let mut turned: Vec<Site> = cells.iter().map(|&site| Site { cell: symmetry.apply(site.cell), ..site }).collect();
    turned.sort_unstable();
    moved(&turned, -Extent::of(&turned).min)
}

/// Groups cells that are linked by steps of at most `gap` rows and columns.
pub async fn clusters(cells: &[Site], gap: i64, pace: &Pace) -> Vec<Vec<Site>> {
    let mut sets = Sets::new(cells.len());
    let mut cursors = vec![0; gap as usize + 1];
    for (index, &Site { cell: Cell { x, y }, .. }) in cells.iter().enumerate() {
        for (rows_up, cursor) in (0..).zip(&mut cursors) {
            let first = Cell::new(x - gap, y - rows_up);
            let last = Cell::new(x + gap, y - rows_up);
            *cursor += cells[*cursor..].iter().take_while(|site| site.cell < first).count();
            let near = &cells[*cursor..index];
            // Those of one row are linked among themselves on each side, so its two ends will do.
            let count = near[..near.len().min(2 * gap as usize + 1)].partition_point(|site| site.cell <= last);
            if count > 0 {
                sets.join(index, *cursor);
                sets.join(index, *cursor + count - 1);
            }
        }
        if index.is_multiple_of(8192 / gap as usize) {
            pace.yield_if_due().await;
        }
    }
    sets.groups(cells.iter().copied(), pace).await
}
