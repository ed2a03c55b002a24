//! A repeating object in one orientation and phase, and how to split it into the smallest parts
//! that each repeat alone.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cells::{Extent, Normalised, best_code, displacement, moved, normalised};
use super::identity::{Identity, Repetition};
use super::sets::Sets;
use crate::engine::next_generation;
use crate::job::Pace;
use crate::pattern::Cell;
use crate::rule::{Arrangement, CENTRE, Rule, Table};
use crate::world::World;

pub const MAX_OBJECT_PERIOD: usize = 1024;
pub const MAX_OBJECT_CELLS: usize = 2000;
/// No repeating object swells by more than this between its phases, in cells across.
const MAX_SWELL: i64 = 80;

/// The rule as seen from one generation, which is time 0.
pub struct Physics {
    pub rule: Rule,
    tables: [Table; 2],
    flashed: bool,
}

impl Physics {
    pub fn of(world: &World) -> Self {
        let tables = [world.flashed, !world.flashed].map(|flashed| world.rule.stored_table(flashed));
        Self { rule: world.rule.clone(), tables, flashed: world.flashed }
    }

    fn table(&self, time: i64) -> &Table {
        &self.tables[(time & 1) as usize]
    }

    /// The generation after cells that are at `time`.
    pub fn step(&self, cells: &[Cell], time: i64) -> Vec<Cell> {
        next_generation(cells, self.table(time))
    }

    /// One period, if the cells repeat from the start.
    async fn cycle(&self, cells: &[Cell], pace: &Pace) -> Option<Cycle> {
        let mut phases = vec![cells.to_vec()];
        let widest = Extent::of(cells).longest_side() + MAX_SWELL;
        let flashes = self.rule.flashes();
        while phases.len() <= MAX_OBJECT_PERIOD {
            let time = phases.len();
            let next = self.step(&phases[time - 1], time as i64 - 1);
            let repeats = |earlier: usize| {
                let is_in_phase = !flashes || (time - earlier).is_multiple_of(2);
                if is_in_phase { displacement(&phases[earlier], &next) } else { None }
            };
            if let Some(displacement) = repeats(0) {
                return Some(Cycle { phases, displacement });
            }
            // Repeating a later phase means that it has become something else for good.
            let has_changed = repeats((1 << time.ilog2()) - 1).is_some();
            if next.is_empty()
                || has_changed
                || next.len() > 2 * MAX_OBJECT_CELLS
                || Extent::of(&next).longest_side() > widest
            {
                return None;
            }
            phases.push(next);
            if time.is_multiple_of(16) {
                pace.yield_if_due().await;
            }
        }
        None
    }
}

/// The phases of one period, and how far the cells have moved after it.
struct Cycle {
    phases: Vec<Vec<Cell>>,
    displacement: Cell,
}

/// A range of positions along one axis, or of times, with both its ends.
#[derive(Clone, Copy)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub const EMPTY: Self = Self { low: f64::MAX, high: f64::MIN };

    pub fn shifted(self, by: f64) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    /// Grows to cover `other` too.
    pub fn include(&mut self, other: Self) {
        self.low = self.low.min(other.low);
        self.high = self.high.max(other.high);
    }
}

/// What all objects of one shape, orientation and phase have in common.
pub struct Species {
    pub phases: Vec<Vec<Cell>>,
    pub identity: Identity,
    /// Columns and rows a generation.
    pub velocity: [f64; 2],
    /// The range of columns and of rows that it ever covers, seen from a point moving with it.
    pub envelope: [Interval; 2],
}

impl Species {
    async fn new(Cycle { phases, displacement }: Cycle, physics: &Physics, pace: &Pace) -> Self {
        let velocity = [displacement.x, displacement.y].map(|by| by as f64 / phases.len() as f64);
        let mut envelope = [Interval::EMPTY; 2];
        let mut code = None;
        for (time, phase) in phases.iter().enumerate() {
            let Extent { min, max } = Extent::of(phase);
            let columns = Interval { low: min.x as f64, high: max.x as f64 };
            let rows = Interval { low: min.y as f64, high: max.y as f64 };
            for (axis, covered) in [columns, rows].into_iter().enumerate() {
                let drift = velocity[axis] * time as f64;
                envelope[axis].include(covered.shifted(-drift));
            }
            if !physics.rule.flashes() || physics.flashed == (time % 2 == 1) {
                code = best_code(phase, code);
            }
            pace.yield_if_due().await;
        }
        let repetition = Repetition { period: phases.len() as u64, displacement };
        let identity = Identity::new(repetition, phases[0].len() as u64, code, &physics.rule);
        Self { phases, identity, velocity, envelope }
    }
}

/// A species in its place.
#[derive(Clone)]
pub struct Object {
    pub species: Rc<Species>,
    /// Where its species' origin lies at time 0.
    pub place: Cell,
}

impl Object {
    /// Where its cells are at any time, past or future, if nothing disturbs it.
    pub fn cells_at(&self, time: i64) -> Vec<Cell> {
        let Species { phases, identity, .. } = &*self.species;
        let cycles = time.div_euclid(phases.len() as i64);
        let phase = time.rem_euclid(phases.len() as i64);
        moved(&phases[phase as usize], self.place + Cell::new(identity.dx, identity.dy) * cycles)
    }
}

/// Remembers each shape's answer, since ash is mostly a few shapes over and over.
pub struct Catalogue {
    pub physics: Physics,
    known: FxHashMap<Vec<Cell>, Option<Vec<Object>>>,
}

impl Catalogue {
    pub fn new(physics: Physics) -> Self {
        Self { physics, known: FxHashMap::default() }
    }

    /// The objects that these cells are, if together they repeat.
    pub async fn objects(&mut self, cells: &[Cell], pace: &Pace) -> Option<Vec<Object>> {
        if cells.len() > MAX_OBJECT_CELLS {
            return None;
        }
        let Normalised { shape, corner } = normalised(cells);
        if !self.known.contains_key(&shape) {
            let objects = self.study(&shape, pace).await;
            self.known.insert(shape.clone(), objects);
        }
        let placed = |Object { species, place }: &Object| Object { species: species.clone(), place: *place + corner };
        Some(self.known[&shape].as_ref()?.iter().map(placed).collect())
    }

    /// [`Self::objects`] for a shape that has not been seen before.
    async fn study(&self, shape: &[Cell], pace: &Pace) -> Option<Vec<Object>> {
        let whole = self.physics.cycle(shape, pace).await?;
        let mut objects = Vec::new();
        for part in parts(&whole, &self.physics, pace).await {
            let Normalised { shape, corner } = normalised(&part);
            let cycle = self.physics.cycle(&shape, pace).await?;
            let species = Species::new(cycle, &self.physics, pace).await;
            objects.push(Object { species: Rc::new(species), place: corner });
        }
        Some(objects)
    }
}

/// A live cell in the neighbourhood of some place.
struct Neighbour {
    /// Counted through all the phases of a cycle.
    number: usize,
    /// Where it lies in that place's arrangement.
    bit: Arrangement,
}

/// Splits the first phase. Over the whole cycle, a live cell belongs with the cells it came from,
/// and so do parts of which one alone would cause a birth that the others prevent.
async fn parts(Cycle { phases, displacement }: &Cycle, physics: &Physics, pace: &Pace) -> Vec<Vec<Cell>> {
    let mut starts = Vec::with_capacity(phases.len());
    let mut total = 0;
    for phase in phases {
        starts.push(total);
        total += phase.len();
    }
    let mut sets = Sets::new(total);
    let mut stay_dead = Vec::new();
    for (time, phase) in phases.iter().enumerate() {
        let mut seen_from = BTreeMap::<Cell, Vec<Neighbour>>::new();
        for (index, &cell) in phase.iter().enumerate() {
            for bit in 0..9 {
                let place = cell + Cell::new(bit % 3 - 1, bit / 3 - 1);
                seen_from.entry(place).or_default().push(Neighbour { number: starts[time] + index, bit: 1 << bit });
            }
        }
        let next = (time + 1) % phases.len();
        let back = if next == 0 { *displacement } else { Cell::ORIGIN };
        for (place, mut seen) in seen_from {
            seen.retain(|neighbour| neighbour.bit & (physics.rule.neighbourhood().mask() | CENTRE) != 0);
            match phases[next].binary_search(&(place - back)) {
                Ok(child) => {
                    for parent in seen {
                        sets.join(parent.number, starts[next] + child);
                    }
                }
                Err(_) => stay_dead.push((physics.table(time as i64), seen)),
            }
        }
        pace.yield_if_due().await;
    }
    let mut has_joined = true;
    while has_joined {
        has_joined = false;
        for chunk in stay_dead.chunks(4096) {
            for (table, seen) in chunk {
                has_joined |= join_inhibitors(&mut sets, table, seen);
            }
            pace.yield_if_due().await;
        }
    }
    sets.groups(phases[0].iter().copied(), pace).await
}

/// If one set alone would bring a cell to life that stays dead, joins it to another that is there.
fn join_inhibitors(sets: &mut Sets, table: &Table, seen: &[Neighbour]) -> bool {
    let owners: Vec<usize> = seen.iter().map(|neighbour| sets.find(neighbour.number)).collect();
    let alone = |owner: usize| {
        let owned = seen.iter().zip(&owners).filter(|&(_, &each)| each == owner);
        owned.fold(0, |all, (neighbour, _)| all | neighbour.bit)
    };
    let Some(&fertile) = owners.iter().find(|&&owner| table.lives(alone(owner))) else { return false };
    let other = owners
        .iter()
        .filter(|&&owner| owner != fertile)
        .min_by_key(|&&owner| table.lives(alone(owner) | alone(fertile)));
    other.is_some_and(|&other| sets.join(fertile, other))
}
