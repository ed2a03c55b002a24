//! Population, extent and memory use.

use dashu_int::{IBig, UBig};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{LEAF_LEVEL, Node, Pattern, Point, Rect};

impl Pattern {
    pub fn population(&self) -> UBig {
        big_population(&self.root, &mut FxHashMap::default())
    }

    pub fn bounds(&self) -> Option<Rect> {
        let corner = |far| &self.centre + &Point::new(self.extreme(0, far), self.extreme(1, far));
        (!self.is_empty()).then(|| Rect { min: corner(false), max: corner(true) })
    }

    /// The lowest or (if `far`) highest coordinate on an axis, relative to the centre.
    fn extreme(&self, axis: usize, far: bool) -> IBig {
        let mut position = -IBig::ONE << (self.level - 1);
        let mut frontier = vec![&self.root];
        for level in (LEAF_LEVEL..self.level).rev() {
            let half = |side: bool| -> Vec<&Node> {
                let children = frontier.iter().flat_map(|node| node.children().iter().enumerate());
                let on_side = children.filter(|(index, child)| (index >> axis & 1 == 1) == side && !child.is_empty());
                on_side.map(|(_, child)| child).collect()
            };
            let outer = half(far);
            if outer.is_empty() != far {
                position += IBig::ONE << level;
            }
            frontier = if outer.is_empty() { half(!far) } else { outer };
            frontier.sort_unstable_by_key(|node| node.address());
            frontier.dedup_by_key(|node| node.address());
        }
        let rows = frontier.iter().flat_map(|leaf| leaf.rows().iter().enumerate());
        let used = rows.fold(0, |used, (y, &row)| used | if axis == 0 { row } else { u64::from(row != 0) << y });
        position + if far { used.ilog2() } else { used.trailing_zeros() }
    }

    /// The memory of the nodes that `other` does not hold in the same place. Counting stops soon
    /// after `limit`.
    pub fn bytes_beyond(&self, other: &Self, limit: usize) -> usize {
        let level = self.level.max(other.level);
        let (ours, theirs) = (self.root_at(level), other.root_at(level));
        let (mut stack, mut seen, mut bytes) = (vec![(&ours, &theirs)], FxHashSet::default(), 0);
        while let Some((node, known)) = stack.pop().filter(|_| bytes <= limit) {
            if !node.is_empty() && !node.is(known) && (!node.is_shared() || seen.insert(node.address())) {
                bytes += node.bytes();
                if let Node::Branch(_) = node {
                    stack.extend(node.children().iter().zip(known.children()));
                }
            }
        }
        bytes
    }
}

fn big_population(node: &Node, memo: &mut FxHashMap<usize, UBig>) -> UBig {
    if node.population() < u64::MAX {
        return node.population().into();
    }
    if let Some(population) = memo.get(&node.address()) {
        return population.clone();
    }
    let population: UBig = node.children().iter().map(|child| big_population(child, memo)).sum();
    memo.insert(node.address(), population.clone());
    population
}
