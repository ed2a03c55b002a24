//! The part of a world that a shape can affect, run as lists of cells.
//!
//! In `n` generations a shape affects only cells within `n` times the rule's reach. Those depend only on cells within
//! twice that distance.

use crate::analysis::cells::{Extent, as_cell, list_within};
use crate::analysis::simulator::ObjectSimulator;
use crate::job::Pace;
use crate::pattern::{Cell, Pattern, Point, Rect, Site};
use crate::rule::Surface;
use crate::world::World;

/// In generations. The first is taken for which there are few enough cells.
const HORIZONS: [i64; 6] = [600, 400, 240, 120, 60, 24];
/// The limit on one run, in cells summed over its generations. It keeps a forecast quick.
const MAX_WORK: usize = 300_000;
/// A larger shape gets no forecast.
const MAX_SIDE_BITS: usize = 12;
const MAX_SHAPE_CELLS: u64 = 10_000;

/// A run's cells in each generation from 0 on.
pub type History = Vec<Vec<Site>>;

/// Where shapes are tried.
pub struct LightCone {
    /// The rule and the generation, without the cells. The rule has marks only if they have an effect on life.
    pub world: World,
    /// The same under the rule that shapes are drawn in.
    board: World,
    /// What the cells' coordinates are relative to.
    pub origin: Point,
    pub simulator: ObjectSimulator,
    /// Where the shapes lie at first.
    area: Extent,
    horizon: i64,
    /// The origin, in a bounded world whose edge is within reach.
    edge: Option<Cell>,
    /// The world as it goes on without any shape.
    pub undisturbed: History,
}

impl LightCone {
    /// The shape's bounds, if it has cells and is small enough to be tried.
    pub fn room_for(shape: &Pattern) -> Option<Rect> {
        (shape.root().population() <= MAX_SHAPE_CELLS).then_some(())?;
        shape.bounds().filter(|bounds| bounds.size().bits() <= MAX_SIDE_BITS)
    }

    /// For the shape's places and phases within `area`. There is none where the cells around that are too many.
    pub async fn around(world: &World, shape: &Pattern, area: &Rect, pace: &Pace) -> Option<Self> {
        (area.size().bits() <= MAX_SIDE_BITS).then_some(())?;
        let topology = world.rule.topology;
        let origin = world.rule.aligned(&area.min);
        let area = Extent::of_rect(area, &origin)?;
        let board = world.with_cells(&Pattern::default());
        let shape_needs_marks = board.with_cells(shape).without_idle_marks().rule.unmarked().is_some();
        for horizon in HORIZONS {
            let mut cone = area.grown(2 * horizon * world.rule.transition().reach()).rect(&origin);
            let meets_edge = topology.clip(&cone).as_ref() != Some(&cone);
            if meets_edge && topology.surface != Surface::Plane {
                cone = world.cells.bounds().map_or(cone.clone(), |bounds| bounds.union(&cone));
            }
            let part = World { cells: world.cells.inside(&cone), ..world.clone() };
            pace.yield_if_due().await;
            if part.cells.root().population() > (MAX_WORK / horizon as usize) as u64 || cone.size().bits() > 40 {
                continue;
            }
            let part = if shape_needs_marks { part } else { part.without_idle_marks() };
            let cells = list_within(&part.cells, area.grown(1 << 40), &origin);
            let edge = if meets_edge { Some(as_cell(&origin)?) } else { None };
            let simulator = ObjectSimulator::of(&part);
            let world = part.with_cells(&Pattern::default());
            let mut light_cone =
                Self { world, board, origin, simulator, area, horizon, edge, undisturbed: History::new() };
            light_cone.undisturbed = light_cone.run(cells, pace).await;
            return Some(light_cone);
        }
        None
    }

    /// Runs cells to the horizon, or until the work is spent.
    pub async fn run(&self, cells: Vec<Site>, pace: &Pace) -> History {
        let mut history = vec![cells];
        let mut work = 0;
        for time in 0..self.horizon {
            let now = &history[history.len() - 1];
            work += now.len();
            if work > MAX_WORK {
                break;
            }
            history.push(self.step(now, time));
            if time % 16 == 0 {
                pace.yield_if_due().await;
            }
        }
        history
    }

    /// The generation after `time`, as far out as it can be known.
    fn step(&self, cells: &[Site], time: i64) -> Vec<Site> {
        let rule = &self.simulator.rule;
        let known = self.area.grown((2 * self.horizon - time - 1) * rule.transition().reach());
        let Some(origin) = self.edge else {
            let mut next = self.simulator.step(cells, time);
            next.retain(|site| known.contains(site.cell));
            return next;
        };
        let mut with_ghosts = cells.to_vec();
        for site in cells {
            rule.ghosts_of(site.cell + origin, |ghost| with_ghosts.push(Site { cell: ghost - origin, ..*site }));
        }
        with_ghosts.sort();
        let mut next = self.simulator.step(&with_ghosts, time);
        let is_whole = rule.topology.surface != Surface::Plane;
        next.retain(|site| {
            let Cell { x, y } = site.cell + origin;
            rule.topology.contains(x, y) && (is_whole || known.contains(site.cell))
        });
        next
    }

    /// The cells of a shape that lie within the light cone and the world, in the states of the light cone's rule.
    pub fn list(&self, shape: &Pattern) -> Vec<Site> {
        let laid = self.board.with_cells(shape).with_rule(self.world.rule.clone());
        list_within(&laid.cells, self.area, &self.origin)
    }
}
