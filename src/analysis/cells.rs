//! Small objects as sorted lists of cells, the `list` engine's form: row first.

use super::sets::Sets;
use crate::engine::Cell;
use crate::format::apgcode;
use crate::job::Pace;
use crate::pattern::Turn;

/// The lowest and the highest row and column.
#[derive(Clone, Copy, PartialEq)]
pub struct Extent {
    pub min: Cell,
    pub max: Cell,
}

impl Extent {
    pub fn of(cells: &[Cell]) -> Self {
        let first = cells.first().copied().unwrap_or_default();
        cells.iter().fold(Self { min: first, max: first }, |Self { min, max }, &(y, x)| Self {
            min: (min.0.min(y), min.1.min(x)),
            max: (max.0.max(y), max.1.max(x)),
        })
    }

    pub fn is_within(&self, reach: i64, other: &Self) -> bool {
        let gap = |(a, b): (&Self, &Self)| (a.min.0 - b.max.0).max(a.min.1 - b.max.1);
        gap((self, other)).max(gap((other, self))) <= reach
    }

    pub fn longest_side(&self) -> i64 {
        (self.max.0 - self.min.0).max(self.max.1 - self.min.1) + 1
    }
}

pub fn moved(cells: &[Cell], (dy, dx): Cell) -> Vec<Cell> {
    cells.iter().map(|&(y, x)| (y + dy, x + dx)).collect()
}

/// The cells with their bounding box at the origin, and where it was.
pub fn normalised(cells: &[Cell]) -> (Vec<Cell>, Cell) {
    let corner = Extent::of(cells).min;
    (moved(cells, (-corner.0, -corner.1)), corner)
}

/// How far `from` must move to become `to`, if they have the same shape.
pub fn displacement(from: &[Cell], to: &[Cell]) -> Option<Cell> {
    let (first, target) = (from.first()?, to.first()?);
    let (dy, dx) = (target.0 - first.0, target.1 - first.1);
    (from.len() == to.len() && from.iter().zip(to).all(|(a, b)| (a.0 + dy, a.1 + dx) == *b)).then_some((dy, dx))
}

pub fn orientations(cells: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
    Turn::all().map(|turn| {
        let mut turned: Vec<Cell> = cells.iter().map(|&cell| turn.apply(cell)).collect();
        turned.sort_unstable();
        normalised(&turned).0
    })
}

/// The better of `best` and this phase's codes: the shortest, then the first in ASCII order.
pub fn best_code(cells: &[Cell], best: Option<String>) -> Option<String> {
    let codes =
        orientations(cells).map(|cells| apgcode::encode(&cells.iter().map(|&(y, x)| (x, y)).collect::<Vec<_>>()));
    codes.chain(best).min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

/// Groups cells that are close enough to share a neighbour.
pub async fn clusters(cells: &[Cell], pace: &Pace) -> Vec<Vec<Cell>> {
    let (mut sets, mut cursors) = (Sets::new(cells.len()), [0; 3]);
    for (index, &(y, x)) in cells.iter().enumerate() {
        for (rows_up, cursor) in (0..).zip(&mut cursors) {
            *cursor += cells[*cursor..].iter().take_while(|&&cell| cell < (y - rows_up, x - 2)).count();
            for near in (*cursor..index).take_while(|&near| cells[near] <= (y - rows_up, x + 2)) {
                sets.join(index, near);
            }
        }
        if index.is_multiple_of(4096) {
            pace.yield_if_due().await;
        }
    }
    sets.groups(cells.iter().copied(), pace).await
}
