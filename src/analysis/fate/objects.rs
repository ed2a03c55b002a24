//! A world that is only still lifes, oscillators and spaceships, which will never disturb each other.

use super::settling::{Settled, first_final, ships_along, time_of};
use crate::analysis::cells::{as_cell, moved};
use crate::analysis::census::Census;
use crate::analysis::collision::{Trajectories, superposed};
use crate::analysis::separate::{CellList, Effort, Separated, Separation, separate, separate_cells};
use crate::analysis::simulator::ObjectSimulator;
use crate::analysis::species::{Limits, Object, SpeciesCache};
use crate::analysis::wrapping::Wrapping;
use crate::engine::Evolver;
use crate::job::Pace;
use crate::pattern::{Point, Site};
use crate::rule::Topology;
use crate::world::World;

/// `separation` is that of the last world, from [`separate_across_edges`].
pub async fn settled(
    history: &[World],
    separation: &Separation,
    evolver: &mut Evolver,
    pace: &Pace,
) -> Option<Settled> {
    let now = history.last()?;
    let Separation { simulator, origin, objects, unknown } = separation;
    let topology = now.rule.topology;
    let wrapping = Wrapping::of(&simulator.rule);
    unknown.is_empty().then_some(())?;
    let (endless_axes, bounded_axes): (Vec<usize>, Vec<usize>) = (0..2).partition(|&axis| topology.size[axis] == 0);
    let trajectories = Trajectories::new(objects, simulator, wrapping);
    let has_room = match wrapping {
        Some(_) => trajectories.has_peaceful_convoys(pace).await,
        None => ships_along(objects, &bounded_axes) == 0,
    };
    has_room.then_some(())?;
    let collision = trajectories.latest_collision(time_of(history.first()?, now)?, pace).await;
    (collision < Some(0)).then_some(())?;

    // After the last collision, a world that once is its final objects stays so. Hence bisection.
    let is_final = async |world: &World| match time_of(world, now).filter(|&time| Some(time) > collision) {
        Some(time) => consists_of(world, separation, time, wrapping, pace).await,
        None => false,
    };
    let world = first_final(history, is_final, evolver, pace).await?;
    let time = time_of(&world, now)?;
    let objects: Vec<Object> =
        objects.iter().filter_map(|object| in_world(object.at(time), topology, wrapping)).collect();
    let census = Census::of(objects.iter(), origin, 0, pace).await;
    Some(Settled { world, census, escaping: ships_along(&objects, &endless_axes), is_at_latest: false })
}

/// On a torus, an object that lies across an edge comes out whole.
pub async fn separate_across_edges(world: &World, effort: Effort, pace: &Pace) -> Option<Separation> {
    let world = &world.without_idle_marks();
    let Some(wrapping) = Wrapping::of(&world.rule) else { return separate(world, effort, pace).await.ok() };
    let mut cache = SpeciesCache::new(ObjectSimulator::of(world), Limits::FULL);
    let cells = wrapping.covering(cells_from(world, &Point::ORIGIN, pace).await?);
    let cells = wrapping.unwrapped(&cells, cache.simulator.gap(), pace).await;
    let Separated { objects, unknown } = separate_cells(&cells, &mut cache, effort, |_| true, pace).await;
    Some(Separation { simulator: cache.simulator, origin: Point::ORIGIN, objects, unknown })
}

async fn cells_from(world: &World, origin: &Point, pace: &Pace) -> Option<Vec<Site>> {
    let list = CellList::of(world, pace).await.ok()?;
    Some(moved(&list.cells, as_cell(&(&list.origin - origin))?))
}

/// The copy of an object whose middle is in the world. Of a Klein bottle's twins, only one has that.
fn in_world(object: Object, topology: Topology, wrapping: Option<Wrapping>) -> Option<Object> {
    let Some(wrapping) = wrapping else { return Some(object) };
    let middle = object.extent_at(0).middle();
    let folded = wrapping.folded(middle);
    topology.contains(folded.x, folded.y).then(|| object.moved(folded - middle))
}

/// Whether a world's cells are exactly the separation's objects as they are at `time`.
async fn consists_of(
    world: &World,
    separation: &Separation,
    time: i64,
    wrapping: Option<Wrapping>,
    pace: &Pace,
) -> bool {
    let world = &world.without_idle_marks();
    let population: u64 = separation.objects.iter().map(|object| object.phase_at(time).0.len() as u64).sum();
    if wrapping.is_none() && population != world.cells.root().population() {
        return false;
    }
    let Some(mut cells) = cells_from(world, &separation.origin, pace).await else { return false };
    let mut expected = superposed(&separation.objects, time);
    if let Some(wrapping) = wrapping {
        cells = wrapping.covering(cells);
        expected.iter_mut().for_each(|site| site.cell = wrapping.folded(site.cell));
        expected.sort_unstable();
    }
    cells == expected
}
