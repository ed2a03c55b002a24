//! Population, extent and memory use.

use dashu_int::{IBig, UBig};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{LEAF_LEVEL, Node, Pattern, Point, Rect};

/// One end of an axis.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Low,
    High,
}

impl Pattern {
    pub fn population(&self) -> UBig {
        big_population(&self.root, &mut FxHashMap::default())
    }

    /// The smallest rectangle that holds every cell, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        if self.is_empty() {
            return None;
        }
        let corner = |end| &self.centre + &Point::new(self.extreme(0, end), self.extreme(1, end));
        Some(Rect { min: corner(End::Low), max: corner(End::High) })
    }

    /// The lowest or highest coordinate on an axis, relative to the centre.
    fn extreme(&self, axis: usize, end: End) -> IBig {
        let outer_side = usize::from(end == End::High);
        let mut position = -IBig::ONE << (self.level - 1);
        let mut frontier = vec![&self.root];
        for level in (LEAF_LEVEL..self.level).rev() {
            let half = |side: usize| -> Vec<&Node> {
                let children = frontier.iter().flat_map(|node| node.children().iter().enumerate());
                let on_side = children.filter(|(index, child)| index >> axis & 1 == side && !child.is_empty());
                on_side.map(|(_, child)| child).collect()
            };
            let mut side = outer_side;
            let mut nodes = half(side);
            if nodes.is_empty() {
                side = 1 - side;
                nodes = half(side);
            }
            if side == 1 {
                position += IBig::ONE << level;
            }
            frontier = nodes;
            frontier.sort_unstable_by_key(|node| node.address());
            frontier.dedup_by_key(|node| node.address());
        }
        let mut used = 0;
        for leaf in frontier {
            for (y, &row) in leaf.rows().iter().enumerate() {
                used |= if axis == 0 { row } else { u64::from(row != 0) << y };
            }
        }
        match end {
            End::Low => position + used.trailing_zeros(),
            End::High => position + used.ilog2(),
        }
    }

    /// The memory of the nodes that `other` does not hold in the same place. Counting stops soon
    /// after `limit`.
    pub fn bytes_beyond(&self, other: &Self, limit: usize) -> usize {
        let level = self.level.max(other.level);
        let ours = self.root_at(level);
        let theirs = other.root_at(level);
        let mut stack = vec![(&ours, &theirs)];
        let mut seen = FxHashSet::default();
        let mut bytes = 0;
        while bytes <= limit
            && let Some((node, known)) = stack.pop()
        {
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

/// The population, even where a node's own count has saturated.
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
