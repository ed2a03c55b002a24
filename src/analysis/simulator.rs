//! Runs a few cells by themselves, to see whether they repeat.

use super::cells::{Extent, displacement};
use super::code::Coder;
use crate::engine::Stepper;
use crate::job::Pace;
use crate::pattern::{Cell, Site};
use crate::rule::Rule;
use crate::world::World;

pub const MAX_OBJECT_PERIOD: usize = 1024;
pub const MAX_OBJECT_CELLS: usize = 2000;
/// No repeating object swells by more than this between its phases, in cells across.
const MAX_SWELL: i64 = 80;

/// The rule as seen from one generation, which is time 0.
pub struct ObjectSimulator {
    pub rule: Rule,
    pub coder: Coder,
    stepper: Stepper,
    odd_phase: bool,
    work: std::cell::Cell<usize>,
}

impl ObjectSimulator {
    pub fn of(world: &World) -> Self {
        let rule = world.rule.clone();
        let work = Default::default();
        Self { coder: Coder::new(&rule), stepper: Stepper::new(&rule), rule, odd_phase: world.odd_phase, work }
    }

    /// The same simulator, with no work done.
    pub fn afresh(&self) -> Self {
        Self::of(&World { rule: self.rule.clone(), odd_phase: self.odd_phase, ..World::default() })
    }

    /// How many cells it has stepped so far. Limits go by this and not by time, so that answers repeat.
    pub fn work(&self) -> usize {
        self.work.get()
    }

    /// The rule's phase at some time.
    pub fn is_odd_phase(&self, time: i64) -> bool {
        self.rule.has_phases() && self.odd_phase != (time & 1 == 1)
    }

    /// Cells that are farther apart than this share no neighbour, so they cannot interact in one generation.
    pub fn gap(&self) -> i64 {
        2 * self.rule.transition().reach()
    }

    /// The gap, and a little for the rounding of moving boxes.
    pub fn reach_of_paths(&self) -> f64 {
        self.gap() as f64 + 0.5
    }

    /// Whether this translation is a symmetry of the grid. An odd one inverts triangles, and moves Margolus's cuts.
    pub fn allows(&self, by: Cell) -> bool {
        self.rule.misalignment_at(by.parity()) == Cell::ORIGIN
    }

    /// The place from which cells are counted, so that equal objects have equal lists.
    pub fn corner(&self, cells: &[Site]) -> Cell {
        let corner = Extent::of(cells).min;
        corner - self.rule.misalignment_at(corner.parity())
    }

    /// The generation after cells that are at `time`.
    pub fn step(&self, cells: &[Site], time: i64) -> Vec<Site> {
        self.work.set(self.work().saturating_add(cells.len()));
        self.stepper.step(cells, self.is_odd_phase(time))
    }

    /// One period, if the cells repeat from the start.
    pub async fn cycle(&self, cells: &[Site], longest_period: usize, pace: &Pace) -> Option<Cycle> {
        let mut phases = vec![cells.to_vec()];
        let widest = Extent::of(cells).longest_side() + MAX_SWELL;
        let has_phases = self.rule.has_phases();
        while phases.len() <= longest_period {
            let time = phases.len();
            let next = self.step(&phases[time - 1], time as i64 - 1);
            let repeats = |earlier: usize| {
                let is_in_phase = !has_phases || (time - earlier).is_multiple_of(2);
                displacement(&phases[earlier], &next).filter(|&by| is_in_phase && self.allows(by))
            };
            if let Some(displacement) = repeats(0) {
                return Some(Cycle { phases, displacement });
            }
            // Brent's cycle detection: a cycle that starts at a later phase never returns to the first.
            let has_changed = repeats((1 << time.ilog2()) - 1).is_some();
            if next.is_empty()
                || has_changed
                || next.len() > 2 * MAX_OBJECT_CELLS
                || Extent::of(&next).longest_side() > widest
            {
                return None;
            }
            phases.push(next);
            if time.is_multiple_of(16) || self.gap() > 2 {
                pace.yield_if_due().await;
            }
        }
        None
    }
}

/// The phases of one period, and how far the cells have moved after it.
pub struct Cycle {
    pub phases: Vec<Vec<Site>>,
    pub displacement: Cell,
}
