//! Small objects as sorted lists of cells, the `list` engine's form.

use super::sets::Sets;
use crate::format::apgcode;
use crate::job::Pace;
use crate::pattern::{Cell, Pattern, Turn};

/// The lowest and the highest row and column.
#[derive(Clone, Copy, PartialEq)]
pub struct Extent {
    pub min: Cell,
    pub max: Cell,
}

impl Extent {
    pub fn of(cells: &[Cell]) -> Self {
        let first = cells.first().copied().unwrap_or_default();
        let mut min = first;
        let mut max = first;
        for cell in cells {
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
pub fn list_of(pattern: &Pattern) -> Vec<Cell> {
    pattern.cells().map(|(x, y)| Cell { x, y }).collect()
}

pub fn moved(cells: &[Cell], by: Cell) -> Vec<Cell> {
    cells.iter().map(|&cell| cell + by).collect()
}

/// A shape, and where it lies.
pub struct Normalised {
    /// With the corner of its bounding box at the origin.
    pub shape: Vec<Cell>,
    pub corner: Cell,
}

pub fn normalised(cells: &[Cell]) -> Normalised {
    let corner = Extent::of(cells).min;
    Normalised { shape: moved(cells, -corner), corner }
}

/// How far `from` must move to become `to`, if they have the same shape.
pub fn displacement(from: &[Cell], to: &[Cell]) -> Option<Cell> {
    let by = *to.first()? - *from.first()?;
    let is_same_shape = from.len() == to.len() && from.iter().zip(to).all(|(&from, &to)| from + by == to);
    is_same_shape.then_some(by)
}

/// The shape under each of the eight turns and mirrorings, with its corner at the origin.
pub fn orientations(cells: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
    Turn::all().map(|turn| {
        let apply = |cell: &Cell| {
            let (y, x) = turn.apply((cell.y, cell.x));
            Cell { x, y }
        };
        let mut turned: Vec<Cell> = cells.iter().map(apply).collect();
        turned.sort_unstable();
        normalised(&turned).shape
    })
}

/// The better of `best` and this phase's codes: the shortest, then the first in ASCII order.
pub fn best_code(cells: &[Cell], best: Option<String>) -> Option<String> {
    let codes = orientations(cells).map(|cells| {
        let pairs: Vec<_> = cells.iter().map(|cell| (cell.x, cell.y)).collect();
        apgcode::encode(&pairs)
    });
    codes.chain(best).min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

/// Groups cells that are close enough to share a neighbour.
pub async fn clusters(cells: &[Cell], pace: &Pace) -> Vec<Vec<Cell>> {
    let mut sets = Sets::new(cells.len());
    let mut cursors = [0; 3];
    for (index, &Cell { x, y }) in cells.iter().enumerate() {
        for (rows_up, cursor) in (0..).zip(&mut cursors) {
            let first = Cell::new(x - 2, y - rows_up);
            let last = Cell::new(x + 2, y - rows_up);
            *cursor += cells[*cursor..].iter().take_while(|&&cell| cell < first).count();
            for near in (*cursor..index).take_while(|&near| cells[near] <= last) {
                sets.join(index, near);
            }
        }
        if index.is_multiple_of(4096) {
            pace.yield_if_due().await;
        }
    }
    sets.groups(cells.iter().copied(), pace).await
}
