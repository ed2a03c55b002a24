//! A repeating object in one orientation and phase.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cells::{Extent, moved};
use super::identity::{Identity, Repetition};
use super::parts::parts;
use super::path::{Interval, Path};
use super::simulator::{Cycle, MAX_OBJECT_CELLS, MAX_OBJECT_PERIOD, ObjectSimulator};
use crate::job::Pace;
use crate::pattern::{Cell, Pattern, Site};

/// What all objects of one shape, orientation and phase have in common.
pub struct Species {
    pub phases: Vec<Vec<Site>>,
    pub identity: Identity,
    /// Columns and rows a generation.
    velocity: [f64; 2],
    /// The range of columns and of rows that it ever covers, seen from a point moving with it.
    envelope: [Interval; 2],
}

impl Species {
    async fn new(Cycle { phases, displacement }: Cycle, simulator: &ObjectSimulator, pace: &Pace) -> Self {
        let repetition = Repetition { period: phases.len() as u64, displacement };
        let velocity = repetition.velocity();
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
            if !simulator.is_odd_phase(time as i64) {
                code = simulator.coder.best(phase, code);
            }
            pace.yield_if_due().await;
        }
        let identity = Identity::new(repetition, &phases[0], code, &simulator.rule, pace).await;
        Self { phases, identity, velocity, envelope }
    }

    /// Its first phase.
    pub fn shape(&self) -> Pattern {
        Pattern::from_sites(self.phases[0].iter().copied())
    }
}

/// A species in its place.
#[derive(Clone)]
pub struct Object {
    pub species: Arc<Species>,
    /// Where its species' origin lies, in the period that time 0 falls in.
    place: Cell,
    /// How far into that period time 0 is.
    phase: i64,
}

impl Object {
    /// Where its cells are at any time, past or future, if nothing disturbs it.
    pub fn cells_at(&self, time: i64) -> Vec<Site> {
        let (cells, corner) = self.phase_at(time);
        moved(cells, corner)
    }

    /// The same without a copy: the phase, and where its cells are counted from.
    #[inline]
    pub fn phase_at(&self, time: i64) -> (&[Site], Cell) {
        let Species { phases, identity, .. } = &*self.species;
        let time = time + self.phase;
        let period = phases.len() as i64;
        let way = Cell::new(identity.dx, identity.dy) * time.div_euclid(period);
        (&phases[time.rem_euclid(period) as usize], self.place + way)
    }

    pub fn extent_at(&self, time: i64) -> Extent {
        let (cells, corner) = self.phase_at(time);
        Extent::of(cells).moved(corner)
    }

    /// The same object, with `time` as its time 0.
    pub fn at(&self, time: i64) -> Self {
        let phase = (time + self.phase).rem_euclid(self.species.phases.len() as i64);
        Self { species: self.species.clone(), place: self.phase_at(time).1, phase }
    }

    pub fn moved(&self, by: Cell) -> Self {
        Self { place: self.place + by, ..self.clone() }
    }

    /// The box that holds all its phases, as it moves.
    pub fn path(&self) -> Path {
        let Species { velocity, envelope, .. } = *self.species;
        let envelope = [0, 1].map(|axis| envelope[axis].shifted(velocity[axis] * self.phase as f64));
        Path { velocity, anchor: self.place, envelope }
    }
}

/// How large an object is looked for.
#[derive(Clone, Copy)]
pub struct Limits {
    pub cells: usize,
    pub period: usize,
}

impl Limits {
    pub const FULL: Self = Self { cells: MAX_OBJECT_CELLS, period: MAX_OBJECT_PERIOD };
    /// Enough for all that is common in ash.
    pub const HASTY: Self = Self { cells: 120, period: 16 };
}

/// Remembers each shape's answer, since ash is mostly a few shapes over and over.
pub struct SpeciesCache {
    pub simulator: ObjectSimulator,
    /// The limits may be lowered but not raised, since failures are cached too.
    pub limits: Limits,
    known: FxHashMap<Vec<Site>, Option<Vec<Object>>>,
}

impl SpeciesCache {
    pub fn new(simulator: ObjectSimulator, limits: Limits) -> Self {
        Self { simulator, limits, known: FxHashMap::default() }
    }

    /// Clears the cache if it holds more shapes than this, which bounds its memory.
    pub fn forget_beyond(&mut self, shapes: usize) {
        if self.known.len() > shapes {
            self.known.clear();
        }
    }

    /// The objects that these cells are, if together they repeat.
    pub async fn objects(&mut self, cells: &[Site], pace: &Pace) -> Option<Vec<Object>> {
        if cells.len() > self.limits.cells {
            return None;
        }
        let corner = self.simulator.corner(cells);
        let shape = moved(cells, -corner);
        if !self.known.contains_key(&shape) {
            let objects = self.study(&shape, pace).await;
            self.known.insert(shape.clone(), objects);
        }
        Some(self.known[&shape].as_ref()?.iter().map(|object| object.moved(corner)).collect())
    }

    /// [`Self::objects`] for a shape that has not been seen before.
    async fn study(&self, shape: &[Site], pace: &Pace) -> Option<Vec<Object>> {
        let whole = self.simulator.cycle(shape, self.limits.period, pace).await?;
        let mut objects = Vec::new();
        for part in parts(&whole, &self.simulator, pace).await {
            let corner = self.simulator.corner(&part);
            let part = moved(&part, -corner);
            if let Some(Some([known])) = self.known.get(&part).map(Option::as_deref) {
                objects.push(known.moved(corner));
                continue;
            }
            let cycle = self.simulator.cycle(&part, self.limits.period, pace).await?;
            let species = Species::new(cycle, &self.simulator, pace).await;
            objects.push(Object { species: Arc::new(species), place: corner, phase: 0 });
        }
        Some(objects)
    }
}
