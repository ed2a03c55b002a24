//! When and where an object formed: the generation from which its cells have been there, with no other touching them.
//!
//! It is looked for every few generations, so a disturbance that it gets over between two looks goes unnoticed.

use std::fmt;

use dashu_int::UBig;

use super::AnalysisError;
use super::cells::{Extent, as_cell, has_all, list_from, list_within, moved, pattern_of, within};
use super::species::Object;
use super::wrapping::Wrapping;
use crate::engine::{Evolver, Settings};
use crate::job::Pace;
use crate::pattern::{Blend, Pattern, Point, Rect, Site};
use crate::world::World;

/// Generations between two looks, unless the run would then need more than so many looks.
const STRIDE: i64 = 32;
const MAX_LOOKS: i64 = 1024;
/// For this few objects, running only what can reach them is quicker than running the world.
const FEW_OBJECTS: usize = 16;
/// Positions stay machine integers within so many generations.
const LONGEST_RUN: i64 = 1 << 59;

/// One object of a census, as it is in the generation that was counted.
#[derive(Clone)]
pub struct Specimen {
    object: Object,
    origin: Point,
}

impl fmt::Debug for Specimen {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} at {:?}", self.object.species.identity, self.cells().bounds())
    }
}

impl Specimen {
    pub(super) fn new(object: Object, origin: &Point) -> Self {
        Self { object, origin: origin.clone() }
    }

    pub fn cells(&self) -> Pattern {
        pattern_of(&self.object.cells_at(0), &self.origin)
    }
}

/// An object's box in some generation.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub generation: UBig,
    pub area: Rect,
}

/// Where and when each formed. They are from one census of `end`, to which `start` leads. One that depends on a world's
/// edges has no answer.
pub async fn formations(
    start: &World,
    end: &World,
    specimens: &[&Specimen],
    settings: Settings,
    pace: &Pace,
) -> Result<Vec<Option<Sighting>>, AnalysisError> {
    let mut found = vec![None; specimens.len()];
    let length = i64::try_from(&end.generation - &start.generation).ok().filter(|&length| length < LONGEST_RUN);
    let (Some(length), Some(first)) = (length, specimens.first()) else { return Ok(found) };
    // Edges are known by the plane's own coordinates.
    let shift = as_cell(&first.origin).filter(|_| start.rule.topology.is_bounded()).unwrap_or_default();
    let board = Board { origin: first.origin.offset(-shift.x, -shift.y), wrapping: Wrapping::of(&start.rule) };
    let watch = |(index, specimen): (usize, &&Specimen)| Watched {
        index,
        object: specimen.object.moved(shift),
        may_be_touched: true,
    };
    let mut watched: Vec<Watched> = specimens.iter().enumerate().map(watch).collect();
    let sites = board.sites(&end.without_idle_marks(), &watched, 0);
    watched.retain(|each| board.has(each, &sites, 0));
    watched.iter_mut().for_each(|each| each.may_be_touched = is_touched(&board.cells_of(each, 0), &sites));

    let mut evolver = Evolver::new(settings);
    let mut stretches = vec![Stretch { start: start.without_idle_marks(), times: -length..0, watched }];
    let mut done = 0;
    while let Some(Stretch { start, times, mut watched }) = stretches.pop() {
        let span = times.end - times.start;
        let stride = if span <= STRIDE { 1 } else { STRIDE.max(span / MAX_LOOKS) };
        let mut looks = vec![(times.start, board.within_reach(start, &watched, times.start, span))];
        while let Some((time, world)) = looks.last().filter(|(time, _)| time + stride < times.end) {
            looks.push((time + stride, evolver.advance(world, &(stride as u64).into(), pace).await.finished()?));
        }
        let mut note = |each: &Watched, time: i64| {
            let area = Extent::of(&board.cells_of(each, time)).rect(&board.origin);
            found[each.index] = Some(Sighting { generation: &end.generation - time.unsigned_abs(), area });
            done += 1;
            pace.report(done as f32 / specimens.len() as f32);
        };
        while let Some((time, world)) = looks.pop().filter(|_| !watched.is_empty()) {
            let sites = board.sites(&world, &watched, time);
            let absent: Vec<Watched> = watched.extract_if(.., |each| !board.has(each, &sites, time)).collect();
            if stride == 1 {
                absent.iter().for_each(|each| note(each, time + 1));
            } else if !absent.is_empty() {
                stretches.push(Stretch { start: world, times: time..times.end.min(time + stride), watched: absent });
            }
            pace.yield_if_due().await;
        }
        watched.iter().for_each(|each| note(each, times.start));
    }
    Ok(found)
}

/// The cells around a sighting, so many generations before it, or else at `start`. Without a margin, it takes about as
/// few as still lead to the object.
pub async fn surroundings(
    start: &World,
    Sighting { generation, area }: &Sighting,
    before: &UBig,
    margin: Option<i64>,
    settings: Settings,
    pace: &Pace,
) -> Result<World, AnalysisError> {
    let length = generation - &start.generation;
    let before = before.min(&length);
    let mut evolver = Evolver::new(settings);
    let earlier = evolver.advance(start, &(&length - before), pace).await.finished()?;
    let cut = |margin: i64| earlier.with_cells(&earlier.cells.inside(&area.grown(margin)));
    if let Some(margin) = margin {
        return Ok(cut(margin));
    }
    let mut outcome = async |world: &World| {
        evolver.advance(world, before, pace).await.finished().map(|later| later.cells.inside(&area.grown(1)))
    };
    let wanted = outcome(&earlier).await?;
    for margin in std::iter::successors(Some(0i64), |margin| margin.checked_add(1 + margin / 4)) {
        if outcome(&cut(margin)).await? == wanted {
            return Ok(cut(margin));
        }
    }
    Ok(earlier)
}

/// An object whose formation is sought.
struct Watched {
    index: usize,
    object: Object,
    /// Another touches it even at the end, as the rule's neighbourhood allows.
    may_be_touched: bool,
}

/// A part of the run, at whose end some objects are there. Time 0 is the end of the whole run.
struct Stretch {
    start: World,
    times: std::ops::Range<i64>,
    watched: Vec<Watched>,
}

/// The coordinates in which objects are looked for.
struct Board {
    origin: Point,
    wrapping: Option<Wrapping>,
}

impl Board {
    /// In one piece, with its middle in the world.
    fn cells_of(&self, watched: &Watched, time: i64) -> Vec<Site> {
        let cells = watched.object.cells_at(time);
        let Some(wrapping) = self.wrapping else { return cells };
        let middle = Extent::of(&cells).middle();
        moved(&cells, wrapping.folded(middle) - middle)
    }

    fn sites(&self, world: &World, watched: &[Watched], time: i64) -> Vec<Site> {
        if let Some(wrapping) = self.wrapping {
            return wrapping.covering(list_from(&world.cells, &self.origin));
        }
        let extent = watched.iter().map(|each| each.object.extent_at(time)).reduce(|all, each| all.union(&each));
        extent.map_or_else(Vec::new, |extent| list_within(&world.cells, extent.grown(1), &self.origin))
    }

    fn has(&self, watched: &Watched, sites: &[Site], time: i64) -> bool {
        let own = self.cells_of(watched, time);
        let folded = |&site: &Site| Site {
            cell: self.wrapping.map_or(site.cell, |wrapping| wrapping.folded(site.cell)),
            ..site
        };
        has_all(sites, own.iter().map(folded)) && (watched.may_be_touched || !is_touched(&own, sites))
    }

    /// The world without the cells that cannot reach the objects within `span` generations, where that saves time.
    fn within_reach(&self, world: World, watched: &[Watched], time: i64, span: i64) -> World {
        if world.rule.topology.is_bounded() || watched.len() > FEW_OBJECTS || span > STRIDE {
            return world;
        }
        let cone = |each: &Watched| {
            let path = each.object.extent_at(time).union(&each.object.extent_at(time + span));
            world.cells.inside(&path.grown((2 * span + 2) * world.rule.transition().reach()).rect(&self.origin))
        };
        world.with_cells(&watched.iter().map(cone).fold(Pattern::default(), |all, cone| all.blend(Blend::Or, &cone)))
    }
}

fn is_touched(own: &[Site], sites: &[Site]) -> bool {
    let touches = |site: &Site| !within(own, Extent::of(&[*site]).grown(1)).is_empty();
    within(sites, Extent::of(own).grown(1)).iter().any(|site| !has_all(own, [*site]) && touches(site))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::run_to_fate;
    use crate::engine::tests::after;
    use crate::job::at_once;
    use crate::pattern::tests::soup;

    #[test]
    fn an_object_is_there_when_it_has_formed_and_not_a_generation_before_and_its_surroundings_make_it() {
        for (rule, seed) in
            [("B3/S23", 1), ("B36/S23", 2), ("B3/S23:T40,30", 3), ("B3/S23:K40*,30", 4), ("B3/S23:P30,30", 5)]
        {
            let start = World::new(&soup(-10, -10, 20, 20, seed), rule.parse().unwrap(), 7u8.into());
            let settings = Settings::default();
            let fate =
                at_once(async |pace| run_to_fate(&start, &20_000u32.into(), settings, pace).await).unwrap().unwrap();
            let specimens: Vec<_> = fate.census.tallies.iter().flat_map(|tally| &tally.specimens).collect();
            let found =
                at_once(async |pace| formations(&start, &fate.world, &specimens, settings, pace).await).unwrap();
            assert!(!found.is_empty(), "{rule}");
            let at = |generation: u64| after(&start, generation - 7).cells;
            for (specimen, sighting) in specimens.iter().zip(found) {
                let sighting = sighting.unwrap();
                let formed = u64::try_from(&sighting.generation).unwrap();
                let near = sighting.area.grown(1);
                if specimen.object.species.identity.period > 1 || start.rule.topology.clip(&near) != Some(near.clone())
                {
                    continue;
                }
                let cells = specimen.cells();
                let own = list_from(&cells, &Point::ORIGIN);
                let is_there = |world: &Pattern| {
                    cells.blend(Blend::Subtract, world).is_empty()
                        && !is_touched(&own, &list_from(world, &Point::ORIGIN))
                };
                assert!(is_there(&at(formed)) && (formed == 7 || !is_there(&at(formed - 1))), "{rule}: {sighting:?}");
                let cut =
                    at_once(async |pace| surroundings(&start, &sighting, &9u8.into(), None, settings, pace).await)
                        .unwrap();
                assert!(is_there(&after(&cut, (formed - 7).min(9)).cells), "{rule}: {sighting:?}");
            }
        }
    }
}
