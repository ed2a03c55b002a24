//! The cells of a world, in blocks that each know where they last changed.

use rustc_hash::FxHashMap;

use super::area::{Area, Patch};
use crate::pattern::{Cell, Site};
use crate::rule::Topology;

const SMALLEST_LEVEL: usize = 7;
/// Farther than any cell that is loaded can get.
const ENDLESS: i64 = 1 << 62;

/// One square of the field.
struct Block {
    cells: Patch,
    /// Covers the cells that have changed since the last generation was planned.
    changed: Option<Area>,
}

/// All cells, at machine coordinates. Those of a bounded world are absolute.
pub struct Field {
    /// By their top-left cells. A missing one is empty.
    blocks: FxHashMap<Cell, Block>,
    /// A block is `2^level` cells wide, which is no less than the reach.
    level: usize,
    reach: i64,
    world: Area,
    /// The offsets at which the world appears: zero, and on a torus its copies on every side.
    images: Vec<Cell>,
}

impl Field {
    pub fn new(reach: i64, topology: &Topology) -> Self {
        let [columns, rows] = [0, 1].map(|axis| topology.span(axis).unwrap_or(-ENDLESS..ENDLESS));
        Self {
            blocks: FxHashMap::default(),
            level: ((2 * reach as u64).next_power_of_two().ilog2() as usize).max(SMALLEST_LEVEL),
            reach,
            world: Area { start: Cell::new(columns.start, rows.start), end: Cell::new(columns.end, rows.end) },
            images: topology.copies(),
        }
    }

    /// Its blocks, and as much again for the next generation.
    pub fn bytes(&self) -> usize {
        (2 * self.blocks.len()) << (2 * self.level)
    }

    fn square_at(&self, cell: Cell) -> Area {
        Area::square(Cell::new(cell.x >> self.level, cell.y >> self.level) * (1 << self.level), 1 << self.level)
    }

    /// The block that holds a cell, unless it is empty.
    pub fn block_at(&self, cell: Cell) -> Option<&Patch> {
        self.blocks.get(&self.square_at(cell).start).map(|block| &block.cells)
    }

    /// The block that holds a cell, created if it is missing.
    fn block_for(&mut self, cell: Cell) -> &mut Block {
        let square = self.square_at(cell);
        self.blocks.entry(square.start).or_insert_with(|| Block { cells: Patch::blank(square), changed: None })
    }

    pub fn set(&mut self, Site { cell, state }: Site) {
        let block = self.block_for(cell);
        block.cells.run_mut(cell, 1)[0] = state;
        block.changed = Some(Area::square(cell, 1).with(block.changed));
    }

    /// The parts of the world that appear in an area, each with the offset of its copy there.
    fn shown_in(&self, area: Area) -> impl Iterator<Item = (Area, Cell)> {
        self.images.iter().filter_map(move |&shift| {
            let part = area.moved(-shift);
            Some((part.intersection(self.world)?, shift))
        })
    }

    /// Takes the areas in which the next generation may differ, and marks all blocks as unchanged.
    pub fn plan(&mut self) -> Vec<Area> {
        let changed: Vec<Area> = self.blocks.values_mut().filter_map(|block| block.changed.take()).collect();
        let mut areas = FxHashMap::<Cell, Area>::default();
        for (part, _) in changed.into_iter().flat_map(|area| self.shown_in(area.grown(self.reach))) {
            for square in part.squares(self.level) {
                let Some(area) = part.intersection(square) else { continue };
                areas.entry(square.start).and_modify(|known| *known = area.with(Some(*known))).or_insert(area);
            }
        }
        // An area not much larger than the range would be counted again for each block that it lies in.
        let window_size = |area: Area| area.grown(self.reach).width().saturating_mul(area.grown(self.reach).height());
        let apart = areas.values().map(|&area| window_size(area)).fold(0, usize::saturating_add);
        let whole = areas.values().copied().reduce(|all, area| all.with(Some(area)));
        let is_compact = |whole: &Area| (whole.end - whole.start).x.max((whole.end - whole.start).y) <= 3 << self.level;
        match whole.filter(is_compact) {
            Some(whole) if window_size(whole) < apart / 4 * 3 => vec![whole],
            _ => areas.into_values().collect(),
        }
    }

    /// The cells of an area and all within reach of it.
    pub fn window(&self, area: Area) -> Patch {
        let mut window = Patch::blank(area.grown(self.reach));
        for (part, shift) in self.shown_in(window.area) {
            for square in part.squares(self.level) {
                if let (Some(block), Some(shared)) = (self.blocks.get(&square.start), part.intersection(square)) {
                    window.paste(&block.cells, shared, shift);
                }
            }
        }
        window
    }

    /// Writes the cells of a patch. Returns the area in which they differ from the old ones.
    pub fn write(&mut self, patch: &Patch) -> Option<Area> {
        let parts = patch.area.squares(self.level).filter_map(|square| square.intersection(patch.area));
        parts.filter_map(|part| self.write_in_block(patch, part)).reduce(|all, area| all.with(Some(area)))
    }

    fn write_in_block(&mut self, patch: &Patch, part: Area) -> Option<Area> {
        let changed = match self.block_at(part.start) {
            Some(cells) => patch.differences(cells, part),
            None => patch.occupied_in(part),
        }?;
        let block = self.block_for(part.start);
        block.cells.paste(patch, changed, Cell::ORIGIN);
        block.changed = Some(changed.with(block.changed));
        Some(changed)
    }

    /// Marks every cell for recomputation, as is needed when the rule alternates between phases.
    pub fn wake_all(&mut self) {
        for block in self.blocks.values_mut() {
            block.changed = block.cells.occupied().map(|occupied| occupied.with(block.changed)).or(block.changed);
        }
    }

    /// Frees the blocks that are empty and unchanged.
    pub fn sweep(&mut self) {
        self.blocks.retain(|_, block| block.changed.is_some() || block.cells.occupied().is_some());
    }
}
