//! Objects that touch other cells, such as the gliders of a synthesis just before they collide.

use super::AnalysisError;
use super::cells::{Extent, clusters, has_all, joined, without};
use super::collision::superposed;
use super::separate::{Effort, Separation, Separator};
use super::species::{Object, SpeciesCache};
use crate::job::Pace;
use crate::pattern::Site;
use crate::world::World;

/// A ship's loose sparks have no more cells than this, and are no more than this many.
const LARGEST_SPARK: usize = 2;
const MAX_SPARKS: usize = 3;
/// In cell updates. Only chaos has enough distinct shapes to reach this limit.
const MAX_WORK: usize = 1_000_000;

/// Finds the objects that are there now, however soon they will collide.
///
/// Ships are taken out first, since what they touch may be one object of several islands.
pub async fn separate_as_it_stands(world: &World, pace: &Pace) -> Result<Separation, AnalysisError> {
    let mut separator = Separator::new(world, Effort::Thorough, pace).await?;
    let mut found = separator.separate(pace).await;
    let mut common = separator.hasty_cache();
    let mut ships = ships_in(&found.unknown, &mut common, pace).await;
    ships.retain(|ship| separator.fits(ship));
    if !ships.is_empty() {
        separator.cells = without(&separator.cells, &superposed(&ships, 0));
        found = separator.separate(pace).await;
    }
    let mut others = objects_in(&found.unknown, &mut common, pace).await;
    others.retain(|object| separator.fits(object));
    let taken = superposed(&others, 0);
    for cluster in &mut found.unknown {
        cluster.retain(|&site| !has_all(&taken, [site]));
    }
    found.unknown.retain(|cluster| !cluster.is_empty());
    found.objects.extend(ships.into_iter().chain(others));
    Ok(separator.finish(found))
}

/// The ships that are islands of these clusters.
pub async fn ships_in(unknown: &[Vec<Site>], cache: &mut SpeciesCache, pace: &Pace) -> Vec<Object> {
    let mut ships = Vec::new();
    let work_before = cache.simulator.work();
    for cluster in unknown {
        let (mut sparks, islands): (Vec<_>, Vec<_>) =
            islands_of(cluster, cache, pace).await.into_iter().partition(|island| island.len() <= LARGEST_SPARK);
        for island in islands {
            if cache.simulator.work() - work_before > MAX_WORK {
                return ships;
            }
            ships.extend(ship_of(&island, &mut sparks, cache, pace).await);
            pace.yield_if_due().await;
        }
    }
    ships
}

/// The ship that an island is, alone or with some of the sparks, which are then used up.
async fn ship_of(
    island: &Vec<Site>,
    sparks: &mut Vec<Vec<Site>>,
    cache: &mut SpeciesCache,
    pace: &Pace,
) -> Option<Object> {
    let around = Extent::of(island).grown(cache.simulator.gap());
    let first = sparks.partition_point(|spark| spark[0].cell.y < around.min.y);
    let abreast = (first..sparks.len()).take_while(|&index| sparks[index][0].cell.y <= around.max.y);
    let near: Vec<usize> = abreast.filter(|&index| around.contains(sparks[index][0].cell)).take(MAX_SPARKS).collect();
    for choice in 0..1 << near.len() {
        let chosen = || near.iter().enumerate().filter(|(bit, _)| choice >> bit & 1 == 1).map(|(_, &index)| index);
        let cells = joined(chosen().map(|index| &sparks[index]).chain([island]));
        if let Some([ship]) = cache.objects(&cells, pace).await.as_deref()
            && ship.species.identity.moves()
        {
            for index in chosen().rev() {
                sparks.remove(index);
            }
            return Some(ship.clone());
        }
    }
    None
}

/// The islands of these clusters that are objects. Beside something restless, a block may be only a passing part of
/// that, so there it must last another generation.
async fn objects_in(unknown: &[Vec<Site>], cache: &mut SpeciesCache, pace: &Pace) -> Vec<Object> {
    let mut objects = Vec::new();
    let work_before = cache.simulator.work();
    for cluster in unknown {
        let mut found = Vec::new();
        let mut is_all_objects = true;
        for island in islands_of(cluster, cache, pace).await {
            if cache.simulator.work() - work_before > MAX_WORK {
                return objects;
            }
            let as_objects = cache.objects(&island, pace).await;
            is_all_objects &= as_objects.is_some();
            found.extend(as_objects.into_iter().flatten());
            pace.yield_if_due().await;
        }
        if !is_all_objects && !found.is_empty() {
            let next = cache.simulator.step(cluster, 0);
            found.retain(|object| has_all(&next, object.cells_at(1)));
        }
        objects.extend(found);
    }
    objects
}

async fn islands_of(cluster: &[Site], cache: &SpeciesCache, pace: &Pace) -> Vec<Vec<Site>> {
    clusters(cluster, cache.simulator.gap() / 2, pace).await
}

#[cfg(test)]
mod tests {
    use crate::analysis::tests::{GUN_SYNTHESIS, PULSAR, counted, described_at, from_rle, identified, surveyed, with};
    use crate::analysis::{Survey, cells_of_thing_at};
    use crate::engine::tests::{GLIDER, R_PENTOMINO, life};
    use crate::job::at_once;
    use crate::pattern::tests::{cells_of, picture};
    use crate::pattern::{Pattern, Point};
    use crate::world::World;

    fn picked(world: &World, x: i64, y: i64) -> Pattern {
        at_once(async |pace| cells_of_thing_at(world, &Point::new(x, y), pace).await)
    }

    #[test]
    fn gliders_that_are_about_to_collide_are_named_counted_and_picked_one_by_one() {
        for (cells, count) in [(GUN_SYNTHESIS, 8), ("3bo$3bobo$3b2o$o$b2o$2o!", 2)] {
            let world = from_rle("B3/S23", cells);
            let Survey { machines, rest, .. } = surveyed(&world);
            assert_eq!((counted(&rest), rest.unknown_cells, machines.len()), (format!("{count} glider"), 0, 0));
            for (x, y) in cells_of(&world.cells) {
                let one = picked(&world, x, y);
                assert_eq!(identified(&world.with_cells(&one)).unwrap().name, Some("glider"), "{x}, {y}");
                assert!(described_at(&world, &one).unwrap().starts_with("glider:"), "{x}, {y}");
            }
        }
    }

    #[test]
    fn a_ship_is_itself_whatever_it_is_about_to_hit() {
        let lightweight = ".O..O O.... O...O OOOO.";
        for (target, name) in
            [("OO OO", "block"), (PULSAR, "pulsar"), ("OO.. O... ...O ..OO", "beacon"), (R_PENTOMINO, "")]
        {
            for ship in [GLIDER, lightweight].map(picture) {
                let left = -1 - i64::try_from(ship.bounds().unwrap().size().x).unwrap();
                let world = with(&life(picture(target)), &ship, left, 1);
                let ship = ship.translated(&Point::new(left, 1));
                for (x, y) in cells_of(&ship) {
                    assert_eq!(picked(&world, x, y), ship, "beside {target}");
                }
                let words = described_at(&world, &picture(target)).unwrap_or_default();
                assert!(words.starts_with(name), "{target} is called {words:?}");
            }
        }
    }
}
