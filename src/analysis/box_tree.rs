//! A bounding-volume tree: finds the boxes on a ship's way without looking at them all.

use super::cells::Extent;

const LEAF_SIZE: usize = 8;

/// A non-empty set of numbered bounding boxes.
pub struct BoxTree {
    /// Each node covers a range of this list, and its two children cover one half each.
    items: Vec<(Extent, usize)>,
    /// What each node covers. The children of node `n` are `2n + 1` and `2n + 2`.
    nodes: Vec<Extent>,
}

impl BoxTree {
    pub fn new(mut items: Vec<(Extent, usize)>) -> Self {
        let mut nodes = vec![items[0].0; 2 * items.len().div_ceil(LEAF_SIZE).next_power_of_two()];
        build(&mut items, 0, &mut nodes);
        Self { items, nodes }
    }

    pub fn bounds(&self) -> Extent {
        self.nodes[0]
    }

    pub fn numbers(&self) -> impl ExactSizeIterator<Item = usize> {
        self.items.iter().map(|&(_, number)| number)
    }

    /// Visits the boxes that pass a test. The test must be monotone: if a box passes, so does any box around it.
    pub fn search(&self, test: impl Fn(Extent) -> bool, mut visit: impl FnMut(Extent, usize)) {
        self.search_node(0, &self.items, &test, &mut visit);
    }

    fn search_node(
        &self,
        node: usize,
        items: &[(Extent, usize)],
        test: &impl Fn(Extent) -> bool,
        visit: &mut impl FnMut(Extent, usize),
    ) {
        if !test(self.nodes[node]) {
            return;
        }
        if items.len() <= LEAF_SIZE {
            return items.iter().filter(|item| test(item.0)).for_each(|&(extent, number)| visit(extent, number));
        }
        let (first, second) = items.split_at(items.len() / 2);
        self.search_node(2 * node + 1, first, test, visit);
        self.search_node(2 * node + 2, second, test, visit);
    }
}

fn build(items: &mut [(Extent, usize)], node: usize, nodes: &mut [Extent]) {
    let bounds = items.iter().fold(items[0].0, |bounds, item| bounds.union(&item.0));
    nodes[node] = bounds;
    if items.len() > LEAF_SIZE {
        let span = bounds.max - bounds.min;
        let half = items.len() / 2;
        items.select_nth_unstable_by_key(half, |(extent, _)| if span.x > span.y { extent.min.x } else { extent.min.y });
        let (first, second) = items.split_at_mut(half);
        build(first, 2 * node + 1, nodes);
        build(second, 2 * node + 2, nodes);
    }
}
