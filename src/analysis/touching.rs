//! Objects that touch other cells, such as the gliders of a synthesis just before they collide.

use super::AnalysisError;
use super::cells::{Extent, clusters, has_all, joined, without};
use super::collision::superposed;
use super::separate::{CellList, Effort, Separation, keeps_clear_of_edges, separate_cells};
use super::simulator::ObjectSimulator;
use super::species::{Limits, Object, SpeciesCache};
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
    let world = &world.without_idle_marks();
    let CellList { cells, origin } = CellList::of(world, pace).await?;
    let fits = |object: &Object| keeps_clear_of_edges(object, &origin, world);
    let mut cache = SpeciesCache::new(ObjectSimulator::of(world), Limits::FULL);
    let mut found = separate_cells(&cells, &mut cache, Effort::Thorough, &fits, pace).await;
    let mut common = SpeciesCache::new(ObjectSimulator::of(world), Limits::HASTY);
    let mut ships = ships_in(&found.unknown, &mut common, pace).await;
    ships.retain(&fits);
    if !ships.is_empty() {
        found =
            separate_cells(&without(&cells, &superposed(&ships, 0)), &mut cache, Effort::Thorough, &fits, pace).await;
    }
    let mut others = objects_in(&found.unknown, &mut common, pace).await;
    others.retain(&fits);
    let taken = superposed(&others, 0);
    for cluster in &mut found.unknown {
        cluster.retain(|&site| !has_all(&taken, [site]));
    }
    found.unknown.retain(|cluster| !cluster.is_empty());
    found.objects.extend(ships.into_iter().chain(others));
    Ok(Separation { simulator: cache.simulator, origin, objects: found.objects, unknown: found.unknown })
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
