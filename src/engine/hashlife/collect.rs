//! Garbage collection, which can run in the middle of a step. Nodes refer only to the level below,
//! so marking is one pass down the levels and compaction one pass up.

use super::store::{BASE_LEVEL, Branch, Store};
use crate::job::Pace;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Keep {
    Nothing,
    Node,
    NodeAndResult,
}

impl Store {
    /// Frees what neither the root nor the step in progress can reach. Without `keep_results`, the
    /// results that the step is not waiting on go too.
    pub async fn collect(&mut self, keep_results: bool, pace: &Pace) {
        let marks = self.mark(if keep_results { Keep::NodeAndResult } else { Keep::Node }, pace).await;
        let kept_leaves = &marks[BASE_LEVEL - 1];
        let mut below = self.leaves.compact(|id, leaf| (kept_leaves[id] > Keep::Nothing).then_some(*leaf), pace).await;
        for (level, marks) in marks.iter().enumerate().skip(BASE_LEVEL) {
            let moved = |id: usize, node: &Branch| {
                let bare = || Branch { children: node.children.map(|child| below[child as usize]), result: 0, tag: 0 };
                match marks[id] {
                    Keep::Nothing => None,
                    Keep::Node => Some(bare()),
                    Keep::NodeAndResult => {
                        Some(Branch { result: below[node.result as usize], tag: node.tag, ..bare() })
                    }
                }
            };
            let here = self.branches[level].compact(moved, pace).await;
            let frame = &mut self.frames[level];
            frame.parts.iter_mut().for_each(|part| *part = below[*part as usize]);
            frame.queue.iter_mut().for_each(|node| *node = here[*node as usize]);
            if self.root.1 == level {
                self.root.0 = here[self.root.0 as usize];
            }
            below = here;
        }
        self.epoch += 1;
    }

    async fn mark(&self, reachable: Keep, pace: &Pace) -> Vec<Vec<Keep>> {
        let mut marks: Vec<_> = self.branches.iter().map(|table| vec![Keep::Nothing; table.entries.len()]).collect();
        marks[BASE_LEVEL - 1] = vec![Keep::Nothing; self.leaves.entries.len()];
        marks[self.root.1][self.root.0 as usize] = Keep::NodeAndResult;
        for level in (BASE_LEVEL..marks.len()).rev() {
            let (lower, upper) = marks.split_at_mut(level);
            let (below, here) = (&mut lower[level - 1], &mut upper[0]);
            self.frames[level].queue.iter().for_each(|&node| here[node as usize] = Keep::NodeAndResult);
            self.frames[level].parts.iter().for_each(|&part| below[part as usize] = Keep::NodeAndResult);
            for (id, (node, &keep)) in self.branches[level].entries.iter().zip(&*here).enumerate() {
                if keep > Keep::Nothing {
                    let result = (keep == Keep::NodeAndResult).then_some(node.result);
                    for used in node.children.into_iter().chain(result) {
                        below[used as usize] = below[used as usize].max(reachable);
                    }
                }
                if id.is_multiple_of(1 << 15) {
                    pace.yield_if_due().await;
                }
            }
        }
        marks
    }
}
