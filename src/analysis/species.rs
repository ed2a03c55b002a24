//! A repeating object in one orientation and phase, and how to split it into the smallest parts
//! that each repeat alone.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Identity;
use super::cells::{Extent, best_code, displacement, moved, normalised};
use super::sets::Sets;
use crate::engine::{Cell, next_generation};
use crate::job::Pace;
use crate::rule::{Rule, Table};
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

    pub fn step(&self, cells: &[Cell], time: i64) -> Vec<Cell> {
        next_generation(cells, self.table(time))
    }

    /// The phases of one period and the displacement after it, if the cells repeat from the start.
    async fn cycle(&self, cells: &[Cell], pace: &Pace) -> Option<(Vec<Vec<Cell>>, Cell)> {
        let (mut phases, widest) = (vec![cells.to_vec()], Extent::of(cells).longest_side() + MAX_SWELL);
        let flashes = self.rule.flashes();
        while phases.len() <= MAX_OBJECT_PERIOD {
            let time = phases.len();
            let next = self.step(&phases[time - 1], time as i64 - 1);
            let repeats = |earlier: usize| {
                displacement(&phases[earlier], &next).filter(|_| !flashes || (time - earlier).is_multiple_of(2))
            };
            if let Some(by) = repeats(0) {
                return Some((phases, by));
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

pub struct Species {
    pub phases: Vec<Vec<Cell>>,
    pub identity: Identity,
    /// Rows and columns a generation.
    pub velocity: [f64; 2],
    /// The range of rows and of columns that it ever covers, seen from a point moving with it.
    pub envelope: [[f64; 2]; 2],
}

impl Species {
    async fn new(phases: Vec<Vec<Cell>>, (dy, dx): Cell, physics: &Physics, pace: &Pace) -> Self {
        let velocity = [dy, dx].map(|by| by as f64 / phases.len() as f64);
        let (mut envelope, mut code) = ([[f64::MAX, f64::MIN]; 2], None);
        for (time, phase) in phases.iter().enumerate() {
            let Extent { min, max } = Extent::of(phase);
            for (axis, (low, high)) in [(min.0, max.0), (min.1, max.1)].into_iter().enumerate() {
                let (range, drift) = (envelope[axis], velocity[axis] * time as f64);
                envelope[axis] = [range[0].min(low as f64 - drift), range[1].max(high as f64 - drift)];
            }
            if !physics.rule.flashes() || physics.flashed == (time % 2 == 1) {
                code = best_code(phase, code);
            }
            pace.yield_if_due().await;
        }
        let identity = Identity::new(phases.len() as u64, (dy, dx), phases[0].len() as u64, code, &physics.rule);
        Self { phases, identity, velocity, envelope }
    }
}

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
        let (cycles, phase) = (time.div_euclid(phases.len() as i64), time.rem_euclid(phases.len() as i64));
        moved(&phases[phase as usize], (self.place.0 + cycles * identity.dy, self.place.1 + cycles * identity.dx))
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
        let (shape, corner) = normalised(cells);
        if !self.known.contains_key(&shape) {
            let objects = self.study(&shape, pace).await;
            self.known.insert(shape.clone(), objects);
        }
        let placed = |Object { species, place }: &Object| Object {
            species: species.clone(),
            place: (place.0 + corner.0, place.1 + corner.1),
        };
        Some(self.known[&shape].as_ref()?.iter().map(placed).collect())
    }

    async fn study(&self, shape: &[Cell], pace: &Pace) -> Option<Vec<Object>> {
        let (phases, by) = self.physics.cycle(shape, pace).await?;
        let mut objects = Vec::new();
        for part in parts(&phases, by, &self.physics, pace).await {
            let (part, place) = normalised(&part);
            let (phases, by) = self.physics.cycle(&part, pace).await?;
            objects.push(Object { species: Rc::new(Species::new(phases, by, &self.physics, pace).await), place });
        }
        Some(objects)
    }
}

/// Splits the first phase. Over the whole cycle, a live cell belongs with the cells it came from,
/// and so do parts of which one alone would cause a birth that the others prevent.
async fn parts(phases: &[Vec<Cell>], (dy, dx): Cell, physics: &Physics, pace: &Pace) -> Vec<Vec<Cell>> {
    let starts: Vec<usize> =
        phases.iter().scan(0, |total, phase| Some(std::mem::replace(total, *total + phase.len()))).collect();
    let mut sets = Sets::new(phases.iter().map(Vec::len).sum());
    let mut stay_dead = Vec::new();
    for (time, phase) in phases.iter().enumerate() {
        let mut seen_from = std::collections::BTreeMap::<Cell, Vec<(usize, u16)>>::new();
        for (index, &(y, x)) in phase.iter().enumerate() {
            for bit in 0..9 {
                seen_from.entry((y + bit / 3 - 1, x + bit % 3 - 1)).or_default().push((starts[time] + index, 1 << bit));
            }
        }
        let (next, back) = if time + 1 == phases.len() { (0, (dy, dx)) } else { (time + 1, (0, 0)) };
        for ((y, x), mut seen) in seen_from {
            seen.retain(|(_, bit)| bit & (physics.rule.neighbourhood().mask() | crate::rule::CENTRE) != 0);
            match phases[next].binary_search(&(y - back.0, x - back.1)) {
                Ok(child) => seen.iter().for_each(|&(parent, _)| _ = sets.join(parent, starts[next] + child)),
                Err(_) => stay_dead.push((physics.table(time as i64), seen)),
            }
        }
        pace.yield_if_due().await;
    }
    let mut has_joined = true;
    while std::mem::take(&mut has_joined) {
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
fn join_inhibitors(sets: &mut Sets, table: &Table, seen: &[(usize, u16)]) -> bool {
    let owners: Vec<usize> = seen.iter().map(|&(cell, _)| sets.find(cell)).collect();
    let alone = |owner: usize| {
        seen.iter().zip(&owners).filter(|(_, each)| **each == owner).fold(0, |all, ((_, bit), _)| all | bit)
    };
    let Some(&fertile) = owners.iter().find(|&&owner| table.lives(alone(owner))) else { return false };
    let other = owners
        .iter()
        .filter(|&&owner| owner != fertile)
        .min_by_key(|&&owner| table.lives(alone(owner) | alone(fertile)));
    other.is_some_and(|&other| sets.join(fertile, other))
}
