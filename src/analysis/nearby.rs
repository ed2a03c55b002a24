//! Finds the clusters near a place without looking at them all.

use rustc_hash::FxHashMap;

use super::cells::Extent;
use crate::job::Pace;
use crate::pattern::{Cell, Site};

/// The clusters' extents, by the squares of a coarse grid that each touches.
pub struct Nearby {
    extents: Vec<Extent>,
    side: i64,
    squares: FxHashMap<Cell, Vec<usize>>,
    /// Those that would touch too many squares.
    large: Vec<usize>,
}

impl Nearby {
    pub async fn of(clusters: &[Vec<Site>], reach: i64, pace: &Pace) -> Self {
        let mut nearby =
            Self { extents: Vec::new(), side: 64 * reach, squares: FxHashMap::default(), large: Vec::new() };
        for (index, cluster) in clusters.iter().enumerate() {
            nearby.extents.push(Extent::of(cluster));
            nearby.list(index);
            if index.is_multiple_of(4096) {
                pace.yield_if_due().await;
            }
        }
        nearby
    }

    pub fn enlarge(&mut self, index: usize, extent: Extent) {
        self.extents[index] = extent;
        self.list(index);
    }

    /// The numbers of the clusters whose extents meet this one, in order.
    pub fn touching(&self, extent: Extent) -> Vec<usize> {
        let listed = self.squares_of(extent).filter_map(|square| self.squares.get(&square)).flatten();
        let mut found: Vec<usize> =
            listed.chain(&self.large).copied().filter(|&index| self.extents[index].is_within(0, &extent)).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    fn list(&mut self, index: usize) {
        let extent = self.extents[index];
        if extent.longest_side() > 4 * self.side {
            return self.large.push(index);
        }
        for square in self.squares_of(extent) {
            self.squares.entry(square).or_default().push(index);
        }
    }

    fn squares_of(&self, Extent { min, max }: Extent) -> impl Iterator<Item = Cell> + use<> {
        let columns = min.x.div_euclid(self.side)..=max.x.div_euclid(self.side);
        let rows = min.y.div_euclid(self.side)..=max.y.div_euclid(self.side);
        rows.flat_map(move |y| columns.clone().map(move |x| Cell { x, y }))
    }
}
