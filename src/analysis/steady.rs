//! The proof that a world goes on for ever as it does now.
//!
//! The world is a body that comes back after a period, with one more of each of its products, and strays: objects that
//! are out of step with it, such as the debris of its start. Products and strays are followed until they have left the
//! body and the streams of products behind, and geometry shows that they never come back.

use rustc_hash::FxHashMap;

use super::cells::{has_all, joined, list_from, moved, pattern_of, without};
use super::collision::{Trajectories, superposed};
use super::footprint::Footprint;
use super::identity::Repetition;
use super::path::{Interval, Path};
use super::run::EngineRun;
use super::separate::{Effort, Separation, separate_cells};
use super::simulator::ObjectSimulator;
use super::species::{Limits, Object, SpeciesCache};
use crate::job::Pace;
use crate::pattern::{Blend, Cell, Site};
use crate::world::World;

/// What takes more generations than this to get clear is not followed.
const LONGEST_WAIT: f64 = 40_000.0;
/// In cells, over all the generations in which products are followed.
const MAX_FOLLOWED: usize = 200_000_000;

/// A world that may be steady, taken apart. Places are counted from the separation's origin.
pub struct SteadyState<'a> {
    start: &'a World,
    pub separation: &'a Separation,
    pub repetition: Repetition,
    pub body: Vec<Site>,
    pub strays: Vec<Object>,
    pub footprint: Footprint,
    /// What the body has made after one period, moved back with it.
    pub made: Vec<Site>,
}

impl<'a> SteadyState<'a> {
    /// `later` is one period after `start`. Returns `None` unless every cell that has not recurred is in an object.
    pub async fn of(
        start: &'a World,
        later: &World,
        separation: &'a Separation,
        repetition: Repetition,
        pace: &Pace,
    ) -> Option<Self> {
        let Separation { simulator, origin, objects, unknown } = separation;
        (start.odd_phase == later.odd_phase && simulator.allows(repetition.displacement)).then_some(())?;
        let moved_back = |world: &World| moved(&list_from(&world.cells, origin), -repetition.displacement);
        let cells = list_from(&start.cells, origin);
        let misfits = without(&cells, &moved_back(later));
        (without(&misfits, &joined(unknown)) == misfits).then_some(())?;
        let strays = strays_among(objects, misfits, repetition);
        let body = without(&cells, &superposed(&strays, 0));
        let alone = World { cells: pattern_of(&body, origin), ..start.clone() };
        let (footprint, next) = Footprint::of(&alone, origin, repetition, simulator, pace).await?;
        let next = moved_back(&next);
        let made = without(&next, &body);
        let has_come_back = made.len() + body.len() == next.len();
        has_come_back.then_some(Self { start, separation, repetition, body, strays, footprint, made })
    }

    /// The objects made in one period, if all the output is objects and nothing will ever disturb them or the body.
    pub async fn products(&self, pace: &Pace) -> Option<Vec<Object>> {
        let simulator = &self.separation.simulator;
        let mut cache = SpeciesCache::new(ObjectSimulator::of(self.start), Limits::FULL);
        let separated = separate_cells(&self.made, &mut cache, Effort::Thorough, |_| true, pace).await;
        separated.unknown.is_empty().then_some(())?;
        let products = separated.objects;

        let seen = |object: &Object| object.path().seen_from(self.repetition.velocity());
        let streams: Vec<Path> = products.iter().map(seen).collect();
        // A product's box can reach farther than its cells, which are all that the footprint has.
        let sources: Vec<Path> = streams.iter().map(|stream| Path { velocity: [0.0; 2], ..*stream }).collect();
        let reach = simulator.reach_of_paths();
        let last_meeting = |object: &Object, has_a_head: bool| {
            let path = seen(object);
            let others = streams.iter().filter(|stream| stream.velocity != path.velocity);
            let crossings = others.filter_map(|stream| path.last_time_near_stream(stream, has_a_head, reach));
            let passes = sources.iter().filter_map(|source| path.pass(source, reach, Interval::since(0.0)));
            crossings
                .chain(passes.map(|pass| pass.high))
                .chain(self.footprint.last_touch(object.path()))
                .fold(0.0, f64::max)
        };
        let mut waits = [0.0; 2];
        for (wait, objects, has_a_head) in [(0, &products, false), (1, &self.strays, true)] {
            for object in objects {
                waits[wait] = last_meeting(object, has_a_head).max(waits[wait]);
                pace.yield_if_due().await;
            }
        }
        let product_periods = self.periods_beyond(waits[0])?;
        let all_periods = self.periods_beyond(waits[1])?.max(product_periods + 1);
        (self.made.len() * product_periods as usize * self.repetition.period as usize <= MAX_FOLLOWED).then_some(())?;
        self.leaves_alone(&self.streams(&products, product_periods), pace).await.then_some(())?;

        let mut free = self.streams(&products, all_periods);
        free.extend(self.strays.iter().map(|stray| self.after(stray, all_periods)));
        let expected = joined([&self.body, &superposed(&free, 0)]);
        (self.cells_after(all_periods, pace).await? == expected).then_some(())?;
        let trajectories = Trajectories::new(&free, simulator, None);
        let is_clear =
            trajectories.has_peaceful_convoys(pace).await && trajectories.latest_collision(0, pace).await.is_none();
        is_clear.then_some(products)
    }

    /// Whether the streams of these products already repeat in a part of the period.
    pub fn has_output_period(&self, products: &[Object], part: Repetition) -> bool {
        let later = moved(&superposed(products, part.period as i64), -part.displacement);
        self.repetition.period.is_multiple_of(part.period)
            && part.velocity() == self.repetition.velocity()
            && has_all(&superposed(&self.streams(products, 2), 0), later)
    }

    /// The least number of periods that exceeds `wait` generations, unless the wait is too long to simulate.
    pub fn periods_beyond(&self, wait: f64) -> Option<i64> {
        (wait <= LONGEST_WAIT).then(|| wait as i64 / self.repetition.period as i64 + 1)
    }

    /// The world's cells after so many periods, moved back with the body.
    pub async fn cells_after(&self, periods: i64, pace: &Pace) -> Option<Vec<Site>> {
        let mut run = EngineRun::new(self.start.clone());
        let end = run.go_to(periods as u64 * self.repetition.period, pace).await?;
        Some(moved(&list_from(&end.cells, &self.separation.origin), -self.repetition.displacement * periods))
    }

    /// An object after so many periods, moved back with the body.
    fn after(&self, object: &Object, periods: i64) -> Object {
        object.at(periods * self.repetition.period as i64).moved(-self.repetition.displacement * periods)
    }

    /// All that the body makes in so many periods.
    fn streams(&self, products: &[Object], periods: i64) -> Vec<Object> {
        (0..periods).flat_map(|age| products.iter().map(move |product| self.after(product, age))).collect()
    }

    /// Whether the body and these objects go through a period together just as they would apart.
    async fn leaves_alone(&self, objects: &[Object], pace: &Pace) -> bool {
        let placed = |cells: &[Site]| pattern_of(cells, &self.separation.origin);
        let run = |cells: &[Site]| EngineRun::new(World { cells: placed(cells), ..self.start.clone() });
        let mut alone = run(&self.body);
        let mut together = run(&joined([&self.body, &superposed(objects, 0)]));
        for time in 0..=self.repetition.period {
            let (Some(alone), Some(together)) = (alone.go_to(time, pace).await, together.go_to(time, pace).await)
            else {
                return false;
            };
            let others = superposed(objects, time as i64);
            let population = alone.cells.root().population() + others.len() as u64;
            if together.cells.root().population() != population
                || together.cells != alone.cells.blend(Blend::Or, &placed(&others))
            {
                return false;
            }
        }
        true
    }
}

/// The objects that have a cell among the misfits, and those that only seem to come back because one of these takes
/// their place.
fn strays_among(objects: &[Object], mut misfits: Vec<Site>, repetition: Repetition) -> Vec<Object> {
    let cells_of =
        |(index, object): (usize, &Object)| object.cells_at(0).into_iter().map(move |site| (site.cell, index));
    let owners: FxHashMap<Cell, usize> = objects.iter().enumerate().flat_map(cells_of).collect();
    let mut is_stray = vec![false; objects.len()];
    let mut strays = Vec::new();
    while let Some(site) = misfits.pop() {
        if let Some(&index) = owners.get(&site.cell).filter(|&&index| !is_stray[index]) {
            is_stray[index] = true;
            misfits.extend(moved(&objects[index].cells_at(repetition.period as i64), -repetition.displacement));
            strays.push(objects[index].clone());
        }
    }
    strays
}
