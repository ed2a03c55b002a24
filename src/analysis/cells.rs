//! Small objects as sorted lists of sites.

use rustc_hash::FxHashSet;

use super::sets::Sets;
use crate::job::Pace;
use crate::pattern::{Blend, Cell, Pattern, Point, Rect, Site, Symmetry};

/// The widest gap that [`clusters`] takes.
pub const MAX_CLUSTER_GAP: i64 = 4096;

/// An inclusive bounding box in machine integers.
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

    /// An area of the plane as counted from `origin`, if it is near enough for that.
    pub fn of_rect(area: &Rect, origin: &Point) -> Option<Self> {
        Some(Self { min: as_cell(&(&area.min - origin))?, max: as_cell(&(&area.max - origin))? })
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

    pub fn contains(&self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    pub fn middle(&self) -> Cell {
        Cell::new(self.min.x.midpoint(self.max.x), self.min.y.midpoint(self.max.y))
    }

    pub fn union(&self, other: &Self) -> Self {
        let min = Cell::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y));
        Self { min, max: Cell::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)) }
    }

    pub fn moved(&self, by: Cell) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn grown(&self, margin: i64) -> Self {
        Self { min: self.min - Cell::new(margin, margin), max: self.max + Cell::new(margin, margin) }
    }

    /// The box in absolute coordinates, given that it is relative to `origin`.
    pub fn rect(&self, origin: &Point) -> Rect {
        Rect { min: origin.offset(self.min.x, self.min.y), max: origin.offset(self.max.x, self.max.y) }
    }
}

/// A position or an offset in machine integers, if it fits them.
pub fn as_cell(point: &Point) -> Option<Cell> {
    point.small().map(|(x, y)| Cell { x, y })
}

/// The pattern of a list whose coordinates are relative to `origin`.
pub fn pattern_of(cells: &[Site], origin: &Point) -> Pattern {
    Pattern::from_sites(cells.iter().copied()).translated(origin)
}

/// The cells of a pattern that lie in an extent, both counted from `origin`.
pub fn list_within(pattern: &Pattern, extent: Extent, origin: &Point) -> Vec<Site> {
    list_from(&pattern.inside(&extent.rect(origin)), origin)
}

/// Those of the cells that lie in an extent of moderate height.
pub fn within(cells: &[Site], Extent { min, max }: Extent) -> Vec<Site> {
    let before = |cell: Cell| cells.partition_point(|site| site.cell < cell);
    (min.y..=max.y)
        .flat_map(|y| &cells[before(Cell::new(min.x, y))..before(Cell::new(max.x + 1, y))])
        .copied()
        .collect()
}

/// The cells of all the lists, in reading order.
pub fn joined<'a>(lists: impl IntoIterator<Item = &'a Vec<Site>>) -> Vec<Site> {
    let mut all: Vec<Site> = lists.into_iter().flatten().copied().collect();
    all.sort();
    all
}

/// Those of `cells` that are not among `others`.
pub fn without(cells: &[Site], others: &[Site]) -> Vec<Site> {
    let mut others = others.iter().peekable();
    let is_own = |site: &&Site| {
        while others.next_if(|other| other < site).is_some() {}
        others.peek() != Some(site)
    };
    cells.iter().filter(is_own).copied().collect()
}

pub fn has_all(cells: &[Site], wanted: impl IntoIterator<Item = Site>) -> bool {
    wanted.into_iter().all(|site| cells.binary_search(&site).is_ok())
}

/// The clusters of `cells` that are not also clusters of `others`.
pub async fn new_clusters(cells: &[Site], others: &[Site], gap: i64, pace: &Pace) -> Vec<Vec<Site>> {
    let old: FxHashSet<Vec<Site>> = clusters(others, gap, pace).await.into_iter().collect();
    clusters(cells, gap, pace).await.into_iter().filter(|cluster| !old.contains(cluster)).collect()
}

/// A pattern's cells relative to its centre, so it must be one of moderate extent.
pub fn list_of(pattern: &Pattern) -> Vec<Site> {
    pattern.sites().collect()
}

/// The same, counted from `origin`.
pub fn list_from(pattern: &Pattern, origin: &Point) -> Vec<Site> {
    match as_cell(&(pattern.centre() - origin)) {
        Some(way) if pattern.level() < 40 => pattern.sites().map(|site| site.moved(way)).collect(),
        _ => list_of(&pattern.recentred(origin)),
    }
}

pub fn moved(cells: &[Site], by: Cell) -> Vec<Site> {
    cells.iter().map(|site| site.moved(by)).collect()
}

/// Whether the cells, once moved, are all among the later ones.
pub fn fits(cells: &Pattern, way: Cell, later: &Pattern) -> bool {
    cells.translated(&Point::new(way.x, way.y)).blend(Blend::Subtract, later).is_empty()
}

/// How far `from` must move to become `to`, if they have the same shape.
pub fn displacement(from: &[Site], to: &[Site]) -> Option<Cell> {
    let by = to.first()?.cell - from.first()?.cell;
    let is_same_shape = from.len() == to.len() && from.iter().zip(to).all(|(from, &to)| from.moved(by) == to);
    is_same_shape.then_some(by)
}

/// The shape turned or mirrored, with the corner of its bounding box at the origin.
pub fn oriented(cells: &[Site], symmetry: Symmetry) -> Vec<Site> {
    let turned = turned(cells, symmetry);
    moved(&turned, -Extent::of(&turned).min)
}

/// The cells turned or mirrored about the origin.
pub fn turned(cells: &[Site], symmetry: Symmetry) -> Vec<Site> {
    let mut turned: Vec<Site> = cells.iter().map(|&site| Site { cell: symmetry.apply(site.cell), ..site }).collect();
    turned.sort_unstable();
    turned
}

/// Cells of one row that are linked to each other.
struct Segment {
    first: Cell,
    last: Cell,
    /// The place of `first` in its list.
    index: usize,
}

/// Groups cells that are linked by steps of at most `gap` rows and columns.
///
/// Rows are compared by segments and not by cells, since long-range rules have both a wide gap and solid objects.
pub async fn clusters(cells: &[Site], gap: i64, pace: &Pace) -> Vec<Vec<Site>> {
    let mut sets = Sets::new(cells.len());
    let mut segments: Vec<Segment> = Vec::new();
    // For each row above, the first segment that can still be in reach.
    let mut cursors = vec![0; gap as usize];
    let mut index = 0;
    for linked in cells.chunk_by(|a, b| a.cell.y == b.cell.y && b.cell.x - a.cell.x <= gap) {
        let (first, last) = (linked[0].cell, linked[linked.len() - 1].cell);
        for other in index + 1..index + linked.len() {
            sets.join(index, other);
        }
        for (rows_up, cursor) in (1..).zip(&mut cursors) {
            let (left, right) = (first + Cell::new(-gap, -rows_up), last + Cell::new(gap, -rows_up));
            *cursor += segments[*cursor..].iter().take_while(|above| above.last < left).count();
            for above in segments[*cursor..].iter().take_while(|above| above.first <= right) {
                sets.join(index, above.index);
            }
        }
        if segments.len().is_multiple_of(8192 / gap as usize) {
            pace.yield_if_due().await;
        }
        segments.push(Segment { first, last, index });
        index += linked.len();
    }
    sets.groups(cells.iter().copied(), pace).await
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::job::at_once;

    proptest! {
        #[test]
        fn clusters_are_what_comparing_every_pair_gives(
            places in prop::collection::btree_set((-20..20i64, -20..20i64), 0..150),
            gap in 1..8i64,
        ) {
            let cells: Vec<Site> = places.into_iter().map(|(y, x)| Cell { x, y }.into()).collect();
            let mut sets = Sets::new(cells.len());
            for (index, site) in cells.iter().enumerate() {
                let around = Extent::of(&[*site]).grown(gap);
                for other in (0..index).filter(|&other| around.contains(cells[other].cell)) {
                    sets.join(index, other);
                }
            }
            let expected = at_once(async |pace| sets.groups(cells.iter().copied(), pace).await);
            prop_assert_eq!(at_once(async |pace| clusters(&cells, gap, pace).await), expected);
        }
    }
}
