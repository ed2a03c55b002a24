//! The fates of many small soups under one rule.
//!
//! Ships that have escaped are taken out, and the ash is split into objects only once its population repeats.

use std::sync::Arc;

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::census::Census;
use super::formation::{Sighting, formations};
use super::growing_ash::GrowthCodes;
use super::soup_run::{Outcome, SoupRun};
use super::{Identity, fate_of, run_to_fate};
use crate::engine::{Evolver, Settings};
use crate::job::Pace;
use crate::pattern::{Pattern, Site};
use crate::rule::Rule;
use crate::world::World;

/// A soup that has not settled by this generation is cut off.
pub const MAX_LIFETIME: u64 = 100_000;
/// So is one on the open plane that has grown by this many cells, beyond four times its start.
const MAX_GROWTH: u64 = 20_000;
/// One that is cut off sooner than this has exploded, and is not searched for engines.
const EXPLOSION_TIME: u64 = 4096;

/// A kind of object.
#[derive(Debug)]
pub struct ObjectKind {
    pub identity: Identity,
    pub shape: Pattern,
}

/// Why a soup's run is over. The names are a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StopReason {
    Settled,
    /// It was cut off, and what grows in it has a code.
    Grows,
    TooLong,
    TooLarge,
}

/// What a soup has come to.
#[derive(Clone, Debug)]
pub struct Ash {
    pub ending: StopReason,
    /// When it settled or was cut off.
    pub generation: u64,
    pub population: u64,
    /// Each kind with its count. A soup that was too long or too large has none.
    pub objects: Vec<(Arc<ObjectKind>, u64)>,
}

/// Gives the same answers as a census, and keeps what it learns from one soup to the next.
pub struct SoupSearcher {
    rule: Rule,
    /// The quick way, where the rule allows it.
    soup_run: Option<SoupRun>,
    evolver: Evolver,
    growth_codes: GrowthCodes,
    object_kinds: FxHashMap<Option<String>, Arc<ObjectKind>>,
}

impl SoupSearcher {
    pub fn new(rule: &Rule, settings: Settings) -> Self {
        // A soup has no marks, and the trails that it would leave must not count as growth or as ash.
        let rule = rule.unmarked().unwrap_or_else(|| rule.clone());
        Self {
            soup_run: SoupRun::new(&rule),
            rule,
            evolver: Evolver::new(settings),
            growth_codes: GrowthCodes::default(),
            object_kinds: FxHashMap::default(),
        }
    }

    pub async fn settle(&mut self, cells: &[Site], pace: &Pace) -> Ash {
        let most_cells =
            if self.rule.topology.area().is_some() { u64::MAX } else { 4 * cells.len() as u64 + MAX_GROWTH };
        let outcome = match &mut self.soup_run {
            Some(soup_run) => soup_run.grow(cells, MAX_LIFETIME, most_cells, pace).await,
            None => None,
        };
        let Some(Outcome { generation, population, objects }) = outcome else {
            return self.settle_anything(cells, most_cells, pace).await;
        };
        let Some(objects) = objects else {
            let start = self.start(cells);
            return self.cut_off(&start, generation, population, pace).await;
        };
        let mut ash = Ash { ending: StopReason::Settled, generation, population, objects: Vec::new() };
        for species in objects {
            match ash.objects.iter_mut().find(|(known, _)| known.identity.apgcode == species.identity.apgcode) {
                Some((_, count)) => *count += 1,
                None => ash.objects.push((self.object_kind(&species.identity, || species.shape()), 1)),
            }
        }
        ash
    }

    async fn settle_anything(&mut self, cells: &[Site], most_cells: u64, pace: &Pace) -> Ash {
        // Its engines would otherwise fill the memory with what earlier soups did.
        self.evolver = Evolver::new(*self.evolver.settings());
        let mut history = vec![self.start(cells)];
        let mut generation = 0;
        loop {
            let now = history[history.len() - 1].clone();
            let population = now.cells.root().population();
            if population > most_cells {
                return self.cut_off(&now, generation, population, pace).await;
            }
            if let Some(fate) = fate_of(&history, &mut self.evolver, pace).await {
                return Ash {
                    ending: StopReason::Settled,
                    generation: (&fate.world.generation).try_into().unwrap_or(generation),
                    population: fate.world.cells.root().population(),
                    objects: self.counts(fate.census, &fate.world, pace).await,
                };
            }
            let stride = (generation / 2).max(64).min(MAX_LIFETIME - generation);
            match self.evolver.advance(&now, &stride.into(), pace).await.finished() {
                Ok(next) if stride > 0 => history.push(next),
                _ => return self.cut_off(&now, generation, population, pace).await,
            }
            generation += stride;
        }
    }

    fn start(&self, cells: &[Site]) -> World {
        World::new(&Pattern::from_sites(cells.iter().copied()), self.rule.clone(), UBig::ZERO)
    }

    /// `known` is the soup in any generation up to this one.
    async fn cut_off(&mut self, known: &World, generation: u64, population: u64, pace: &Pace) -> Ash {
        if let Some((world, census)) = self.growing_ash(known, generation, pace).await {
            return Ash {
                ending: StopReason::Grows,
                generation,
                population,
                objects: self.counts(census, &world, pace).await,
            };
        }
        let ending = if generation >= MAX_LIFETIME { StopReason::TooLong } else { StopReason::TooLarge };
        Ash { ending, generation, population, objects: Vec::new() }
    }

    async fn growing_ash(&mut self, known: &World, generation: u64, pace: &Pace) -> Option<(World, Census)> {
        (generation >= EXPLOSION_TIME && !self.rule.topology.is_bounded()).then_some(())?;
        let world = self.evolver.advance(known, &(generation - &known.generation), pace).await.finished().ok()?;
        let census = self.growth_codes.census(&world, pace).await?;
        Some((world, census))
    }

    async fn counts(&mut self, census: Census, world: &World, pace: &Pace) -> Vec<(Arc<ObjectKind>, u64)> {
        let mut counts = Vec::new();
        for mut tally in census.tallies {
            // A kind's shape is shown and saved in an even generation.
            if world.odd_phase && !self.object_kinds.contains_key(&tally.identity.apgcode) {
                let alone = World { cells: tally.shape, rule: world.rule.unbounded(), ..world.clone() };
                tally.shape = self.evolver.advance(&alone, &UBig::ONE, pace).await.world.cells;
            }
            counts.push((self.object_kind(&tally.identity, || tally.shape), tally.places.len() as u64));
        }
        counts
    }

    /// Where and when the soup first makes an object of this code. What grows is seen where the soup was cut off.
    pub async fn locate(&mut self, cells: &[Site], apgcode: &Option<String>, pace: &Pace) -> Option<Sighting> {
        let start = self.start(cells);
        let settings = *self.evolver.settings();
        let (end, census) = match self.settle(cells, pace).await {
            Ash { ending: StopReason::Settled, .. } => {
                let fate = run_to_fate(&start, &MAX_LIFETIME.into(), settings, pace).await.ok()?.ok()?;
                (fate.world, fate.census)
            }
            Ash { generation, .. } => self.growing_ash(&start, generation, pace).await?,
        };
        let tally = census.tallies.iter().find(|tally| tally.identity.apgcode == *apgcode)?;
        let formed = formations(&start, &end, &Vec::from_iter(&tally.specimens), settings, pace).await.ok()?;
        let at_the_end =
            || Some(Sighting { generation: end.generation.clone(), area: tally.area_at(tally.places.first()?)? });
        formed.into_iter().flatten().min_by(|one, other| one.generation.cmp(&other.generation)).or_else(at_the_end)
    }

    fn object_kind(&mut self, identity: &Identity, shape: impl FnOnce() -> Pattern) -> Arc<ObjectKind> {
        if let Some(known) = self.object_kinds.get(&identity.apgcode) {
            return known.clone();
        }
        let object_kind = Arc::new(ObjectKind { identity: identity.clone(), shape: shape() });
        self.object_kinds.insert(identity.apgcode.clone(), object_kind.clone());
        object_kind
    }
}
