//! Garbage collection, which can run in the middle of a step. Nodes refer only to the level below,
//! so marking is one pass down the levels and compaction one pass up.

use super::branch::{Branch, Children, Future};
use super::leaf::Leaf;
use super::store::{Full, Need, Store};
use super::table::{GrowthBudget, Id, StoredNode};
use crate::engine::memory::give_back_memory;
use crate::job::Pace;

/// How much of a node survives a collection.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Keep {
    Nothing,
    Node,
    NodeAndResult,
}

impl<L: Leaf> Store<L> {
    /// Makes room on several levels at once, collecting if it must. That renumbers the nodes, so
    /// only the ids in the root and the frames stay valid.
    pub async fn make_room(&mut self, needs: &[Need], pace: &Pace) -> Result<(), Full> {
        if self.grow_all(needs, 10, pace).await.is_ok() {
            return Ok(());
        }
        // After a collection a good share must be free, or the next would follow at once.
        self.collect(Keep::NodeAndResult, pace).await;
        if self.grow_all(needs, 6, pace).await.is_ok() {
            return Ok(());
        }
        self.collect(Keep::Node, pace).await;
        self.grow_all(needs, 9, pace).await
    }

    /// Frees all but the root's own nodes.
    pub async fn forget_results(&mut self, pace: &Pace) {
        self.collect(Keep::Node, pace).await;
    }

    /// Grows the tables to meet every need, within `tenths` tenths of the memory limit.
    async fn grow_all(&mut self, needs: &[Need], tenths: usize, pace: &Pace) -> Result<(), Full> {
        let limit = self.max_memory / 10 * tenths;
        if self.bytes() > limit {
            return Err(Full);
        }
        for need in needs {
            self.grow(need.level, need.nodes, limit, pace).await?;
        }
        Ok(())
    }

    /// Frees what neither the root nor the step in progress can reach, and keeps `reachable` of the
    /// rest. The results that the step is waiting on always stay.
    async fn collect(&mut self, reachable: Keep, pace: &Pace) {
        let marks = self.mark(reachable, pace).await;
        let kept_leaves = &marks[L::BASE_LEVEL - 1];
        let budget = GrowthBudget { pool: &self.thread_pool, max_memory: self.max_memory };
        let mut below =
            self.leaves.compact(|id, leaf| (kept_leaves[id] > Keep::Nothing).then(|| leaf.clone()), budget, pace).await;
        for (level, marks) in marks.iter().enumerate().skip(L::BASE_LEVEL) {
            let moved = |id: usize, node: &Branch| {
                let future = match marks[id] {
                    Keep::Nothing => return None,
                    Keep::Node => Future::default(),
                    Keep::NodeAndResult => Future { result: below[node.future().result as usize], ..node.future() },
                };
                Some(Branch::new(Children::new(node.key().ids().map(|child| below[child as usize])), future))
            };
            let here = self.branches[level].compact(moved, budget, pace).await;
            for frame in self.stacks.iter_mut().filter_map(|stack| stack.get_mut(level)) {
                for part in &mut frame.parts {
                    *part = below[*part as usize];
                }
                for node in frame.lists().into_iter().flatten() {
                    *node = here[*node as usize];
                }
            }
            if self.root.level == level {
                self.root.id = here[self.root.id as usize];
            }
            below = here;
        }
        drop(marks);
        give_back_memory();
        self.epoch += 1;
    }

    /// What to keep of each node, by level and id.
    async fn mark(&mut self, reachable: Keep, pace: &Pace) -> Vec<Vec<Keep>> {
        let mut marks: Vec<_> = self.branches.iter().map(|table| vec![Keep::Nothing; table.len()]).collect();
        marks[L::BASE_LEVEL - 1] = vec![Keep::Nothing; self.leaves.len()];
        marks[self.root.level][self.root.id as usize] = Keep::NodeAndResult;
        for level in (L::BASE_LEVEL..marks.len()).rev() {
            let (lower, upper) = marks.split_at_mut(level);
            let below = &mut lower[level - 1];
            let here = &mut upper[0];
            for frame in self.stacks.iter_mut().filter_map(|stack| stack.get_mut(level)) {
                for node in frame.lists().into_iter().flatten() {
                    here[*node as usize] = Keep::NodeAndResult;
                }
                for &part in &frame.parts {
                    below[part as usize] = Keep::NodeAndResult;
                }
            }
            for (id, (node, &keep)) in self.branches[level].entries.iter().zip(&*here).enumerate() {
                if keep > Keep::Nothing {
                    let mut mark_used = |used: Id| below[used as usize] = below[used as usize].max(reachable);
                    for child in node.key().ids() {
                        mark_used(child);
                    }
                    if keep == Keep::NodeAndResult {
                        mark_used(node.future().result);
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
