//! The ash of a soup that goes on growing: what grows, under Catagolue's codes, and the objects beside it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{Extent, clusters, joined, pattern_of};
use super::census::{Census, Tally};
use super::examination::named_growth;
use super::growth::catagolue::{LONG_PERIOD, SHORT_PERIOD, irregular_code, linear_code};
use super::identity::{Identity, Repetition};
use super::naming::runs_as_in_life;
use super::run::EngineRun;
use super::separate::{Effort, Separation, separate};
use super::species::Object;
use crate::job::Pace;
use crate::pattern::{Blend, Cell, Site};
use crate::world::World;

/// Restless cells that lie this close are tried as one.
const SPREAD: i64 = 48;
/// A group is run with the objects within the first of these margins, or the second if it needs more.
const MARGINS: [i64; 2] = [4, 40];
/// By then, what has been cut out of the world has got over the cut.
const RUN_UP: u64 = 4096;
/// Objects this near to a moving engine are its exhaust, which has yet to become its trail.
const EXHAUST: i64 = 256;
/// A larger group is given only a short time, since it is a wick or else chaos.
const MAX_SMALL_GROUP: usize = 2000;
/// Beyond so many, the groups are the scattered copies of a replicator, or chaos.
const MAX_GROUPS: usize = 8;
const MAX_KNOWN_GROUPS: usize = 20_000;

const NAMES: [(&str, &str); 2] = [
    ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine"),
    ("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine"),
];

/// The code of each group that has been run, by its digest.
#[derive(Default)]
pub struct GrowthCodes(FxHashMap<String, Option<String>>);

impl GrowthCodes {
    /// The census of a world in which something grows. An engine's output is not counted, and irregular growth, which
    /// has no number of engines, counts once.
    pub async fn census(&mut self, world: &World, pace: &Pace) -> Option<Census> {
        let Separation { origin, mut objects, unknown, .. } = separate(world, Effort::Thorough, pace).await.ok()?;
        let later = EngineRun::new(world.clone()).go_to(RUN_UP, pace).await?.cells.clone();
        let mut groups = clusters(&joined(&unknown), SPREAD, pace).await;
        // Engines have left the soup behind.
        groups.sort_by_key(|group| {
            let Cell { x, y } = Extent::of(group).middle();
            let place = origin.offset(x, y).small().unwrap_or_default();
            -(place.0.abs() + place.1.abs())
        });
        let mut growers = Census::default();
        for group in groups.iter().take(MAX_GROUPS) {
            let mut cut = None;
            for margin in MARGINS {
                let reach = Extent::of(group).grown(margin);
                let near = objects.iter().filter(|object| object.extent_at(0).is_within(0, &reach));
                let cells = joined(near.map(|object| object.cells_at(0)).collect::<Vec<_>>().iter().chain([group]));
                let alone = world.with_cells(&pattern_of(&cells, &origin));
                let grown = EngineRun::new(alone.clone()).go_to(RUN_UP, pace).await.cloned();
                let is_as_in_the_world =
                    grown.as_ref().is_some_and(|grown| grown.cells.blend(Blend::Subtract, &later).is_empty());
                cut = grown.map(|grown| (cells, alone, grown, reach));
                if is_as_in_the_world {
                    break;
                }
            }
            let Some((cells, alone, grown, reach)) = cut else { continue };
            let is_irregular = |tally: &Tally<Identity>| tally.identity.period == 0;
            let is_brief = group.len() > MAX_SMALL_GROUP || growers.tallies.iter().any(is_irregular);
            let Some(code) = self.code_of(&alone, &grown, is_brief, pace).await else { continue };
            let identity = identity_of(code, &cells, &alone, pace).await;
            let own = if identity.moves() { reach.grown(EXHAUST) } else { reach };
            drop_output(&mut objects, identity.repetition(), pace).await;
            objects.retain(|object| !object.extent_at(0).is_within(0, &own));
            let Cell { x, y } = reach.middle();
            growers.add(Tally::of_one(identity, alone.cells.at_origin(), origin.offset(x, y)));
        }
        (!growers.tallies.is_empty()).then_some(())?;
        let mut census = Census::of(objects.iter(), &origin, 0, pace).await;
        census.tallies.extend(growers.tallies);
        Some(census)
    }

    /// `grown` is `alone` after its run-up. A brief look finds only linear growth with a short period.
    async fn code_of(&mut self, alone: &World, grown: &World, is_brief: bool, pace: &Pace) -> Option<String> {
        if separate(grown, Effort::UntilUnknown, pace).await.ok()?.unknown.is_empty() {
            return None;
        }
        if is_brief {
            return linear_code(grown, SHORT_PERIOD, pace).await;
        }
        let digest = alone.cells.digest(alone.rule.lattice(), pace).await;
        // Under a rule that lacks a symmetry, a turned group is another.
        let is_symmetric = alone.rule.symmetries().len() == alone.rule.lattice().symmetries().len();
        if let Some(known) = self.0.get(&digest).filter(|_| is_symmetric && !alone.rule.has_phases()) {
            return known.clone();
        }
        let mut code = None;
        for longest in [SHORT_PERIOD, LONG_PERIOD] {
            if code.is_none() {
                code = linear_code(grown, longest, pace).await;
            }
        }
        if code.is_none() {
            code = irregular_code(alone, pace).await;
        }
        if self.0.len() < MAX_KNOWN_GROUPS {
            self.0.insert(digest, code.clone());
        }
        code
    }
}

async fn identity_of(code: String, cells: &[Site], alone: &World, pace: &Pace) -> Identity {
    let growth = if code.starts_with("yl") { named_growth(alone, pace).await } else { None };
    let repetition =
        growth.as_ref().map_or(Repetition { period: 0, displacement: Cell::ORIGIN }, |growth| growth.repetition);
    let mut name = growth.and_then(|growth| growth.name);
    if let Some(&(_, known)) = NAMES.iter().find(|(known, _)| *known == code)
        && runs_as_in_life(cells, repetition.period, &alone.rule, |_| (), pace).await
    {
        name = Some(known);
    }
    Identity { apgcode: Some(code), name, ..Identity::without_code(repetition, alone.rule.lattice()) }
}

/// Drops the objects that stand or fly in a row of three or more, each as an engine would have left it a period before
/// the next.
async fn drop_output(objects: &mut Vec<Object>, Repetition { period, displacement }: Repetition, pace: &Pace) {
    let present: FxHashSet<Vec<Site>> = objects.iter().map(|object| object.cells_at(0)).collect();
    let mut output = FxHashSet::default();
    for object in objects.iter() {
        let row = [0, 1, 2].map(|age| object.moved(-displacement * age).cells_at(age * period as i64));
        if row[0] != row[1] && row.iter().all(|cells| present.contains(cells)) {
            output.extend(row);
        }
        pace.yield_if_due().await;
    }
    objects.retain(|object| !output.contains(&object.cells_at(0)));
}
