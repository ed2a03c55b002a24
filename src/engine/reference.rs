//! The `list` engine for rules with more states or more range: it asks the rule about each cell in turn.
//! It is slow and plainly right, and the other engines are tested against it.

use std::time::Duration;

use dashu_int::UBig;
use rustc_hash::FxHashSet;

use super::algorithm::{Algorithm, Style};
use super::{EngineError, Settings, small_cells};
use crate::job::{Pace, Signal};
use crate::pattern::{Blend, Builder, Cell, LEAF_LEVEL, LEAF_SIDE, Pattern, Point, Rect, Site};
use crate::rule::{NeighbourStates, Rule, Surface};
use crate::world::World;

/// A leaf with all its planes, in this generation and the next.
const BYTES_A_LEAF: u64 = 10_000;

/// The states of a rectangle of cells, and of all within a rule's reach of them.
pub struct StateGrid {
    /// Row by row.
    states: Vec<u8>,
    width: usize,
    reach: i64,
    odd_phase: bool,
    /// That of the rectangle's top-left cell.
    parity: Cell,
}

impl StateGrid {
    /// The ghost cells just outside a world whose edges are joined. `None` if more than `most` lie along the edges.
    pub fn ghosts(world: &World, most: u64) -> Option<Pattern> {
        let World { cells, rule, .. } = world;
        let reach = rule.transition().reach();
        let extent = cells.bounds().and_then(|bounds| rule.topology.clip(&bounds.grown(reach + 1)));
        let Some(extent) = extent.filter(|_| rule.topology.surface != Surface::Plane) else {
            return Some(Pattern::default());
        };
        let edge = cells.outside(&extent.grown(-reach)).small().filter(|edge| edge.root().population() <= most)?;
        let mut ghosts = Vec::new();
        for Site { cell, state } in edge.sites() {
            rule.ghosts_of(cell, |cell| ghosts.push(Site { cell, state }));
        }
        Some(Pattern::from_sites(ghosts))
    }

    /// The caller keeps the area, with the rule's reach around it, to a size that fits in memory.
    pub fn of(world: &World, ghosts: &Pattern, area: &Rect) -> Self {
        let reach = world.rule.transition().reach();
        let whole = area.grown(reach);
        let (width, height) = whole.size().small().unwrap_or_default();
        let mut states = vec![0; (width * height) as usize];
        let cells = world.cells.inside(&whole).recentred(&whole.min).blend(Blend::Or, &ghosts.inside(&whole));
        for Site { cell, state } in cells.recentred(&whole.min).sites() {
            states[(cell.y * width + cell.x) as usize] = state;
        }
        let parity = world.rule.topology.parity(&area.min);
        Self { states, width: width as usize, reach, odd_phase: world.odd_phase, parity }
    }

    /// A cell of the rectangle, counted from its top-left one.
    pub fn around(&self, x: i64, y: i64) -> NeighbourStates<'_> {
        let index = (y + self.reach) as usize * self.width + (x + self.reach) as usize;
        let parity = (self.parity + Cell::new(x, y)).parity();
        NeighbourStates { states: &self.states, width: self.width, index, odd_phase: self.odd_phase, parity }
    }
}

/// The engine's state, which is just the world.
pub struct Reference {
    world: World,
    max_memory: usize,
}

impl Algorithm for Reference {
    const STYLE: Style = Style::Reference;

    fn new(_: &Rule, settings: &Settings) -> Self {
        Self { world: World::default(), max_memory: settings.max_memory }
    }

    async fn load(&mut self, world: &World, _: &Pace) -> Result<(), EngineError> {
        self.world = World { cells: small_cells(world)?, ..world.clone() };
        Ok(())
    }

    /// This engine never races, so it ignores the time limit. Only a signal to the job ends it early.
    async fn advance(&mut self, remaining: &mut UBig, _: Duration, pace: &Pace) -> Result<(), EngineError> {
        while !remaining.is_zero() {
            if self.world.cells.root().leaves().saturating_mul(BYTES_A_LEAF) > self.max_memory as u64 {
                return Err(EngineError::OutOfMemory(self.max_memory));
            }
            let Some(cells) = next_generation(&self.world, pace).await else { break };
            *remaining = if cells.is_empty() { UBig::ZERO } else { &*remaining - 1u8 };
            self.world = self.world.later(&UBig::ONE, cells);
            if pace.signal() != Signal::Continue {
                break;
            }
        }
        Ok(())
    }

    async fn snapshot(&mut self, _: &Pace) -> Pattern {
        self.world.cells.clone()
    }

    fn set_memory(&mut self, bytes: usize) {
        self.max_memory = bytes;
    }

    fn bytes(&self) -> usize {
        (self.world.cells.root().leaves() * BYTES_A_LEAF) as usize
    }
}

/// `None` if the job is asked to stop.
async fn next_generation(world: &World, pace: &Pace) -> Option<Pattern> {
    let transition = world.rule.transition();
    let centre = world.cells.centre();
    let ghosts = StateGrid::ghosts(world, u64::MAX)?;
    let sources = world.cells.blend(Blend::Or, &ghosts).recentred(centre);
    let mut builder = Builder::default();
    for corner in leaves_in_reach(&sources, transition.reach()) {
        let leaf = Rect::sized(centre.offset(corner.x, corner.y), LEAF_SIDE, LEAF_SIDE);
        let near = sources.inside(&leaf.grown(transition.reach())).bounds();
        let area = near.and_then(|near| world.rule.topology.clip(&near.grown(transition.reach()).intersection(&leaf)?));
        let Some(area) = area else { continue };
        let grid = StateGrid::of(world, &ghosts, &area);
        let [(left, top), (width, height)] =
            [&area.min - centre, area.size()].map(|point: Point| point.small().unwrap_or_default());
        for y in 0..height {
            for x in 0..width {
                if let state @ 1.. = transition.next(&grid.around(x, y)) {
                    builder.set_states(left + x, top + y, 1, state);
                }
            }
            pace.yield_if_due().await;
            if pace.signal() == Signal::Stop {
                return None;
            }
        }
    }
    Some(builder.finish(pace).await.translated(centre))
}

/// The top-left cell of every leaf that may lie within reach of one of these cells.
fn leaves_in_reach(cells: &Pattern, reach: i64) -> FxHashSet<Cell> {
    let leaves = ((reach - 1) >> LEAF_LEVEL) + 1;
    let mut corners = FxHashSet::default();
    for (row, band) in cells.bands() {
        for (column, _) in band {
            for y in row - leaves..=row + leaves {
                corners.extend((column - leaves..=column + leaves).map(|x| Cell::new(x, y) * LEAF_SIDE));
            }
        }
    }
    corners
}
