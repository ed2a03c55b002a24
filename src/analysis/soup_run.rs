//! The quick way to a small soup's fate: it runs in a grid, and is taken apart only once its population repeats.
//!
//! Ships that have left are taken out of the grid. If anything later comes near one, the run is invalid.

use std::sync::Arc;

use super::cells::{Extent, clusters};
use super::collision::Trajectories;
use super::separate::{Effort, Separated, separate_cells};
use super::simulator::ObjectSimulator;
use super::species::{Limits, Object, Species, SpeciesCache};
use crate::engine::{GridOverflow, GridSnapshot, SoupGrid};
use crate::job::Pace;
use crate::pattern::{Cell, Site};
use crate::rule::Rule;
use crate::world::World;

/// Generations between checks of the grid. Nearly all of Life's objects repeat within it.
const STRIDE: i64 = 12;
const STRIDES_A_CHECKPOINT: usize = 4;
const STRIDES_A_LOOK_FOR_SHIPS: usize = 4;
const STRIDES_A_YIELD: usize = 64;
/// The generation of settling is found to within this many first, and then exactly.
const COARSE_STEP: i64 = 4;
/// A population is seen to repeat if it does so within this many strides.
const LONGEST_LAG: usize = 64;
/// How many tiles from everything else a ship must be to be removed. The second is for a retry if the first fails.
const GAPS: [usize; 2] = [2, 12];
/// Cells farther than this from a ship cannot reach it before the next check.
const SAFE_DISTANCE: i64 = 2 * STRIDE + 2;
const MAX_KNOWN_SHAPES: usize = 20_000;
/// Checkpoints are thinned out beyond this many.
const MAX_CHECKPOINTS: usize = 256;

/// How a run has ended.
pub struct Outcome {
    pub generation: u64,
    pub population: u64,
    /// Absent if it was cut off.
    pub objects: Option<Vec<Arc<Species>>>,
}

/// The grid cannot tell the soup's fate.
struct Undecided;

impl From<GridOverflow> for Undecided {
    fn from(_: GridOverflow) -> Self {
        Self
    }
}

/// A moment to go back to.
#[derive(Default)]
struct Checkpoint {
    time: i64,
    population: u64,
    /// How many ships had been taken out.
    escaped: usize,
    snapshot: GridSnapshot,
}

/// The final objects, as of generation `time`.
struct SoupResult {
    objects: Vec<Object>,
    time: i64,
}

/// One grid, and the shapes that have been seen in it.
pub struct SoupRun {
    grid: SoupGrid,
    objects: SpeciesCache,
    /// Has lower limits, since it is also asked about chaotic clusters.
    ships: SpeciesCache,
    time: i64,
    /// The ships that were taken out, by the grid's own time.
    escaped: Vec<Object>,
    /// One for each stride.
    populations: Vec<u64>,
    checkpoints: Vec<Checkpoint>,
    /// Kept for their allocations.
    spare_checkpoints: Vec<Checkpoint>,
}

impl SoupRun {
    pub fn new(rule: &Rule) -> Option<Self> {
        let cache =
            |limits| SpeciesCache::new(ObjectSimulator::of(&World { rule: rule.clone(), ..World::default() }), limits);
        Some(Self {
            grid: SoupGrid::new(rule)?,
            objects: cache(Limits::FULL),
            ships: cache(Limits::HASTY),
            time: 0,
            escaped: Vec::new(),
            populations: Vec::new(),
            checkpoints: Vec::new(),
            spare_checkpoints: Vec::new(),
        })
    }

    /// There is no answer for a soup that needs more room than the grid has.
    pub async fn grow(
        &mut self,
        cells: &[Site],
        most_generations: u64,
        most_cells: u64,
        pace: &Pace,
    ) -> Option<Outcome> {
        self.objects.forget_beyond(MAX_KNOWN_SHAPES);
        self.ships.forget_beyond(MAX_KNOWN_SHAPES);
        for gap in GAPS {
            if let Ok(outcome) = self.run(cells, gap, most_generations, most_cells, pace).await {
                return Some(outcome);
            }
        }
        None
    }

    async fn run(
        &mut self,
        cells: &[Site],
        gap: usize,
        most_generations: u64,
        most_cells: u64,
        pace: &Pace,
    ) -> Result<Outcome, Undecided> {
        self.grid.fill(cells)?;
        self.time = 0;
        self.escaped.clear();
        self.populations.clear();
        self.spare_checkpoints.append(&mut self.checkpoints);
        // Exponential backoff: each failed attempt to separate the soup delays the next one further.
        let mut patience = 4;
        let mut next_try = 0;
        loop {
            let population = self.population(self.escaped.len());
            let strides = self.populations.len();
            self.populations.push(population);
            if strides.is_multiple_of(STRIDES_A_CHECKPOINT) {
                self.keep_checkpoint(population);
            }
            let is_last = self.time as u64 + STRIDE as u64 > most_generations;
            if population <= most_cells && (is_last || (strides >= next_try && self.is_repeating())) {
                if let Some(result) = self.result(pace).await {
                    return self.trace_back(result, pace).await;
                }
                next_try = strides + patience;
                patience += patience / 2;
            }
            if population > most_cells {
                return Ok(Outcome { generation: self.time as u64, population, objects: None });
            }
            if is_last {
                self.advance(most_generations as i64 - self.time)?;
                return Ok(Outcome {
                    generation: most_generations,
                    population: self.population(self.escaped.len()),
                    objects: None,
                });
            }
            if (strides + 1).is_multiple_of(STRIDES_A_LOOK_FOR_SHIPS) {
                self.take_out_ships(gap, pace).await;
            }
            if (strides + 1).is_multiple_of(STRIDES_A_YIELD) {
                pace.yield_if_due().await;
            }
            self.check_escaped()?;
            self.advance(STRIDE)?;
        }
    }

    fn advance(&mut self, generations: i64) -> Result<(), GridOverflow> {
        self.time += generations;
        self.grid.advance(generations as usize)
    }

    /// The grid's population plus that of the first `escaped` ships that were removed.
    fn population(&self, escaped: usize) -> u64 {
        let ships = self.escaped[..escaped].iter().map(|ship| ship.phase_at(self.time).0.len());
        self.grid.population() + ships.sum::<usize>() as u64
    }

    fn keep_checkpoint(&mut self, population: u64) {
        if self.checkpoints.len() == MAX_CHECKPOINTS {
            let mut is_kept = false;
            self.checkpoints.retain(|_| {
                is_kept = !is_kept;
                is_kept
            });
        }
        let mut snapshot = self.spare_checkpoints.pop().unwrap_or_default().snapshot;
        self.grid.portray(&mut snapshot);
        self.checkpoints.push(Checkpoint { time: self.time, population, escaped: self.escaped.len(), snapshot });
    }

    /// Long lags are rare, so they are tried only now and then.
    fn is_repeating(&self) -> bool {
        let count = self.populations.len();
        let repeats = |lag: usize| {
            let length = 2 * lag + 1;
            count >= length + lag
                && (count - length..count).rev().all(|at| self.populations[at] == self.populations[at - lag])
        };
        (1..=if count.is_multiple_of(16) { LONGEST_LAG } else { 1 }).any(repeats)
    }

    fn escaped_cells(&self, count: usize) -> impl Iterator<Item = Site> {
        self.escaped[..count].iter().flat_map(|ship| {
            let (cells, corner) = ship.phase_at(self.time);
            cells.iter().map(move |site| site.moved(corner))
        })
    }

    async fn take_out_ships(&mut self, gap: usize, pace: &Pace) {
        let sides: Vec<_> = self.grid.border_tiles(gap).collect();
        for side in sides {
            let cells = self.grid.sites(Some(&side));
            if let Some(ships) = self.as_leaving_ships(&cells, side.heading, pace).await {
                self.grid.remove(&side);
                self.escaped.extend(ships.into_iter().map(|ship| ship.at(-self.time)));
                // The other sides were computed before this removal, so they are out of date.
                return;
            }
        }
    }

    /// The cells as ships that fly outward, and meet neither each other nor those that have left before.
    async fn as_leaving_ships(&mut self, cells: &[Site], heading: Cell, pace: &Pace) -> Option<Vec<Object>> {
        (cells.len() <= self.ships.limits.cells).then_some(())?;
        let mut ships = Vec::new();
        for cluster in clusters(cells, self.ships.simulator.gap(), pace).await {
            ships.extend(self.ships.objects(&cluster, pace).await?);
            let leaves =
                |ship: &Object| ship.species.identity.dx * heading.x + ship.species.identity.dy * heading.y > 0;
            ships.iter().all(leaves).then_some(())?;
        }
        let all: Vec<Object> = self.escaped.iter().map(|ship| ship.at(self.time)).chain(ships.clone()).collect();
        let trajectories = Trajectories::new(&all, &self.ships.simulator, None);
        (trajectories.has_peaceful_convoys(pace).await && trajectories.latest_collision(0, pace).await.is_none())
            .then_some(ships)
    }

    fn check_escaped(&self) -> Result<(), Undecided> {
        let is_approached = |ship: &Object| {
            let (cells, corner) = ship.phase_at(self.time);
            let Extent { min, max } = Extent::of(cells).grown(SAFE_DISTANCE);
            self.grid.has_cells_about(min + corner, max + corner)
        };
        if self.escaped.iter().any(is_approached) { Err(Undecided) } else { Ok(()) }
    }

    /// The objects, if that is all there is and they will never meet.
    async fn result(&mut self, pace: &Pace) -> Option<SoupResult> {
        let mut cells = self.grid.sites(None);
        if !self.escaped.is_empty() {
            cells.extend(self.escaped_cells(self.escaped.len()));
            cells.sort();
        }
        let Separated { objects, unknown } =
            separate_cells(&cells, &mut self.objects, Effort::UntilUnknown, |_| true, pace).await;
        unknown.is_empty().then_some(())?;
        Trajectories::new(&objects, &self.objects.simulator, None)
            .latest_collision(0, pace)
            .await
            .is_none()
            .then_some(())?;
        Some(SoupResult { objects, time: self.time })
    }

    /// Finds the first generation that is only the final objects.
    async fn trace_back(&mut self, result: SoupResult, pace: &Pace) -> Result<Outcome, Undecided> {
        let mut place = self.checkpoints.len() - 1;
        let mut is_final = self.restore_and_compare(place, &result);
        while is_final && place > 0 {
            place -= 1;
            is_final = self.restore_and_compare(place, &result);
        }
        let Checkpoint { time: start, escaped, .. } = self.checkpoints[place];
        if !is_final {
            while !self.is_final(&result, escaped) {
                self.advance(COARSE_STEP)?;
            }
            let last_unsettled = self.time - COARSE_STEP;
            self.restore(place);
            self.advance(last_unsettled - start)?;
            while !self.is_final(&result, escaped) {
                self.advance(1)?;
            }
        }
        // A ship may have grazed something since, and left both as they were.
        let trajectories = Trajectories::new(&result.objects, &self.objects.simulator, None);
        if trajectories.latest_collision(self.time - result.time, pace).await.is_some() {
            return Err(Undecided);
        }
        let population = result.population_at(self.time);
        let objects = result.objects.into_iter().map(|object| object.species).collect();
        Ok(Outcome { generation: self.time as u64, population, objects: Some(objects) })
    }

    fn restore(&mut self, place: usize) {
        self.grid.restore(&self.checkpoints[place].snapshot);
        self.time = self.checkpoints[place].time;
    }

    fn restore_and_compare(&mut self, place: usize, result: &SoupResult) -> bool {
        self.restore(place);
        let Checkpoint { population, escaped, .. } = self.checkpoints[place];
        population == result.population_at(self.time) && self.is_final(result, escaped)
    }

    fn is_final(&self, result: &SoupResult, escaped: usize) -> bool {
        let is_there = |object: &Object| {
            let (cells, corner) = object.phase_at(self.time - result.time);
            let mut cells = cells.iter().map(|site| site.moved(corner));
            cells.all(|site| self.grid.contains(site.cell) || self.escaped_cells(escaped).any(|other| other == site))
        };
        self.time >= result.time
            || (self.population(escaped) == result.population_at(self.time) && result.objects.iter().all(is_there))
    }
}

impl SoupResult {
    fn population_at(&self, time: i64) -> u64 {
        self.objects.iter().map(|object| object.phase_at(time - self.time).0.len() as u64).sum()
    }
}
