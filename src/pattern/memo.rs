//! Memoises a recursive walk over trees, which lets it pause and resume.
//!
//! A walk that pauses returns `None`. Restarted with the same memo, it quickly skips all that it has done.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Node;
use crate::job::Pace;

/// A node that took this many visits is remembered even if the walk cannot meet it twice.
const COSTLY: usize = 256;
const VISITS_A_TURN: usize = 8192;

/// Results by the addresses of the nodes that they were made from.
pub struct Memo<Key> {
    known: FxHashMap<Key, Node>,
    visits: usize,
    pause_at: usize,
}

/// A node that is being worked on.
pub struct Visit(usize);

impl<Key: Eq + Hash> Memo<Key> {
    fn new() -> Self {
        Self { known: FxHashMap::default(), visits: 0, pause_at: usize::MAX }
    }

    /// Walks without a pause.
    pub fn at_once(walk: impl FnOnce(&mut Self) -> Option<Node>) -> Node {
        walk(&mut Self::new()).unwrap_or_default()
    }

    pub async fn paced(walk: impl Fn(&mut Self) -> Option<Node>, pace: &Pace) -> Node {
        let mut memo = Self::new();
        loop {
            memo.visits = 0;
            memo.pause_at = VISITS_A_TURN;
            if let Some(node) = walk(&mut memo) {
                return node;
            }
            pace.yield_if_due().await;
        }
    }

    /// The result if it is known, or else a visit to hand to [`Self::keep`].
    pub fn recall(&mut self, key: &Key) -> Result<Node, Visit> {
        self.visits = self.visits.saturating_add(1);
        self.known.get(key).cloned().ok_or(Visit(self.visits))
    }

    /// Memoises the node and returns it, or `None` if it is time to pause. That happens only just after a costly node
    /// is kept.
    pub fn keep(&mut self, key: Key, node: Node, Visit(began): Visit, may_recur: bool) -> Option<Node> {
        let is_costly = self.visits - began >= COSTLY;
        if is_costly || may_recur {
            self.known.insert(key, node.clone());
        }
        (!is_costly || self.visits <= self.pause_at).then_some(node)
    }
}

/// Four quadrants, unless the walk has paused in one of them.
#[inline(always)]
pub fn quadrants(mut build: impl FnMut(usize) -> Option<Node>) -> Option<[Node; 4]> {
    let mut children = <[Node; 4]>::default();
    for (index, child) in children.iter_mut().enumerate() {
        *child = build(index)?;
    }
    Some(children)
}
