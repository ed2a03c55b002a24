//! Converts between patterns and HashLife's nodes. It remembers what it has converted, so that a
//! snapshot shares its unchanged subtrees with the last, and an edit imports only its own path.

use rustc_hash::FxHashMap;

use super::branch::Children;
use super::leaf::Leaf;
use super::store::{Full, Root, Store};
use super::table::{Id, StoredNode};
use crate::job::Pace;
use crate::pattern::{LEAF_LEVEL, Node};

const MAP_BYTES_A_NODE: usize = 80;
const BRANCH_BYTES: usize = 112;
/// How much memory the cache may keep from earlier patterns, beyond the present pattern's own nodes.
const SPARE_BYTES: usize = 32 << 20;

/// A two-way map between a pattern's nodes and the store's ids.
#[derive(Default)]
pub struct Bridge {
    /// One pair of maps a level, since small maps rehash without stalling a frame.
    levels: Vec<Pairs>,
    /// The store's epoch in which the ids are valid.
    epoch: u64,
    bytes: usize,
    /// The size after the first conversion since the maps were last emptied.
    base_bytes: Option<usize>,
    conversions: usize,
}

/// One level's conversions, both ways.
#[derive(Default)]
struct Pairs {
    nodes: FxHashMap<Id, Node>,
    /// By the address of a node in `nodes`, or in `twins`, which keep those addresses valid.
    ids: FxHashMap<usize, Id>,
    /// Nodes that a later one with the same cells has replaced in `nodes`.
    twins: Vec<Node>,
}

impl Bridge {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Puts a pattern's node into the store.
    pub async fn import<L: Leaf>(
        &mut self,
        store: &mut Store<L>,
        node: &Node,
        level: usize,
        pace: &Pace,
    ) -> Result<Id, Full> {
        store.add_levels_to(level);
        self.prepare(store, level, pace).await;
        let id = self.import_node(store, node, level, pace).await;
        self.base_bytes.get_or_insert(self.bytes);
        id
    }

    /// The store's root as a pattern's node.
    pub async fn export<L: Leaf>(&mut self, store: &Store<L>, pace: &Pace) -> Node {
        let Root { id: root, level } = store.root;
        self.prepare(store, level, pace).await;
        let node = self.export_node(store, root, level, pace).await;
        self.base_bytes.get_or_insert(self.bytes);
        node
    }

    /// Clears the cache if the ids are stale or it is too large, and adds the maps up to `level`.
    async fn prepare<L: Leaf>(&mut self, store: &Store<L>, level: usize, pace: &Pace) {
        let spare = SPARE_BYTES.min(store.max_memory / 8);
        if self.epoch != store.epoch || self.base_bytes.is_some_and(|base| self.bytes > 2 * base + spare) {
            // Dropping from the top down frees each node alone, and not with its whole subtree at once.
            let pairs = std::mem::take(self).levels.into_iter().rev();
            for (index, node) in pairs.flat_map(|pairs| pairs.nodes.into_values().chain(pairs.twins)).enumerate() {
                drop(node);
                if index.is_multiple_of(4096) {
                    pace.yield_if_due().await;
                }
            }
            self.epoch = store.epoch;
        }
        self.levels.resize_with(self.levels.len().max(level + 1), Pairs::default);
    }

    async fn remember(&mut self, level: usize, id: Id, node: &Node, pace: &Pace) {
        let pairs = &mut self.levels[level];
        pairs.ids.insert(node.address(), id);
        if let Some(twin) = pairs.nodes.insert(id, node.clone()) {
            pairs.twins.push(twin);
        }
        self.bytes += node.bytes() + MAP_BYTES_A_NODE;
        self.conversions += 1;
        if self.conversions.is_multiple_of(512) {
            pace.yield_if_due().await;
        }
    }

    fn known_id(&self, node: &Node, level: usize) -> Option<Id> {
        if node.is_empty() { Some(0) } else { self.levels[level].ids.get(&node.address()).copied() }
    }

    fn known_node(&self, id: Id, level: usize) -> Option<Node> {
        if id == 0 { Some(Node::Empty) } else { self.levels[level].nodes.get(&id).cloned() }
    }

    async fn import_node<L: Leaf>(
        &mut self,
        store: &mut Store<L>,
        node: &Node,
        level: usize,
        pace: &Pace,
    ) -> Result<Id, Full> {
        if let Some(id) = self.known_id(node, level) {
            return Ok(id);
        }
        let mut children = [0; 4];
        if level == LEAF_LEVEL {
            for below in L::LEVEL..LEAF_LEVEL {
                store.grow(below, parts_at(below), store.max_memory, pace).await?;
            }
            children = import_quarters(store, node);
        } else {
            for (id, child) in children.iter_mut().zip(node.children()) {
                *id = match self.known_id(child, level - 1) {
                    Some(id) => id,
                    None => Box::pin(self.import_node(store, child, level - 1, pace)).await?,
                };
            }
        }
        store.grow(level, 1, store.max_memory, pace).await?;
        let id = store.branch(level, children);
        self.remember(level, id, node, pace).await;
        Ok(id)
    }

    async fn export_node<L: Leaf>(&mut self, store: &Store<L>, id: Id, level: usize, pace: &Pace) -> Node {
        if let Some(node) = self.known_node(id, level) {
            return node;
        }
        let node = if level == LEAF_LEVEL {
            export_leaf(store, id)
        } else {
            let mut children = <[Node; 4]>::default();
            for (node, child) in children.iter_mut().zip(store.children(level, id)) {
                *node = match self.known_node(child, level - 1) {
                    Some(node) => node,
                    None => Box::pin(self.export_node(store, child, level - 1, pace)).await,
                };
            }
            Node::branch(children)
        };
        self.remember(level, id, &node, pace).await;
        node
    }
}

/// Estimates a node's size as a pattern, given the bytes of a leaf. It stops counting beyond `enough`, and may
/// overestimate as long as the result stays within `enough`.
pub async fn exported_bytes<L: Leaf>(
    store: &Store<L>,
    root: Root,
    leaf_bytes: usize,
    enough: usize,
    pace: &Pace,
) -> usize {
    let bytes_at = |level: usize| MAP_BYTES_A_NODE + if level == LEAF_LEVEL { leaf_bytes } else { BRANCH_BYTES };
    let of_all = (LEAF_LEVEL..=root.level).map(|level| store.branches[level].len().saturating_mul(bytes_at(level)));
    let of_all = of_all.fold(0, usize::saturating_add);
    if of_all <= enough {
        return of_all;
    }
    let mut nodes = vec![root.id];
    let mut bytes = 0usize;
    for level in (LEAF_LEVEL..=root.level).rev() {
        bytes = bytes.saturating_add(nodes.len().saturating_mul(bytes_at(level)));
        if level == LEAF_LEVEL || bytes > enough {
            break;
        }
        let mut is_seen = vec![false; store.branches[level - 1].len()];
        let children = nodes.iter().flat_map(|&node| store.children(level, node));
        nodes =
            children.filter(|&child| child != 0 && !std::mem::replace(&mut is_seen[child as usize], true)).collect();
        pace.yield_if_due().await;
    }
    bytes
}

/// Where the `index`th of the small leaves in a pattern's leaf lies, in the order of the tree.
fn corner<L: Leaf>(index: usize) -> (usize, usize) {
    let every_other_bit = |bits: usize| (0..LEAF_LEVEL - L::LEVEL).fold(0, |all, bit| all | (bits >> bit & 1 << bit));
    (every_other_bit(index) << L::LEVEL, every_other_bit(index >> 1) << L::LEVEL)
}

/// How many nodes of a lower level make up a pattern's leaf.
fn parts_at(level: usize) -> usize {
    1 << (2 * (LEAF_LEVEL - level))
}

/// Cuts a pattern's leaf into the store's four nodes a level down.
#[inline(never)]
fn import_quarters<L: Leaf>(store: &mut Store<L>, node: &Node) -> [Id; 4] {
    let buffer = L::buffer_of(node);
    let corners = (0..parts_at(L::LEVEL)).map(corner::<L>);
    let leaves: Vec<L> = corners.map(|(left, top)| L::cut_from(&buffer, left, top)).collect();
    let mut ids = Vec::with_capacity(leaves.len());
    store.leaves.intern_alone(&leaves, &mut ids);
    for level in L::BASE_LEVEL..LEAF_LEVEL {
        let keys: Vec<Children> = ids.as_chunks().0.iter().copied().map(Children::new).collect();
        ids.clear();
        store.branches[level].intern_alone(&keys, &mut ids);
    }
    std::array::from_fn(|index| ids[index])
}

#[inline(never)]
fn export_leaf<L: Leaf>(store: &Store<L>, id: Id) -> Node {
    let mut buffer = L::BLANK_BUFFER;
    paste(store, id, LEAF_LEVEL, 0, &mut buffer);
    L::node_of(&buffer)
}

/// Puts a node on the buffer, as the `index`th of its level.
fn paste<L: Leaf>(store: &Store<L>, id: Id, level: usize, index: usize, buffer: &mut L::Buffer) {
    for (index, child) in (4 * index..).zip(store.children(level, id)).filter(|&(_, child)| child != 0) {
        if level == L::BASE_LEVEL {
            let (left, top) = corner::<L>(index);
            store.leaves.entries[child as usize].key().paste_into(buffer, left, top);
        } else {
            paste(store, child, level - 1, index, buffer);
        }
    }
}
