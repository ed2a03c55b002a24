//! Earlier generations of things that repeat. Nothing else has a past that can be known.

use dashu_int::UBig;

use super::AnalysisError;
use super::cells::{clusters, joined, pattern_of};
use super::collision::superposed;
use super::growth::{GrowthKind, growth};
use super::identity::repetition;
use super::separate::{CellList, Separation};
use super::touching::separate_as_it_stands;
use crate::engine::{Evolver, Settings};
use crate::job::Pace;
use crate::pattern::{Pattern, Point};
use crate::world::World;

/// The furthest that ships are rewound.
pub const MAX_REWIND: u64 = 1_000_000;
const LONGEST_PERIOD: u64 = 4096;
const GUN_RUN_UP: u64 = 2048;

/// Objects as they were.
pub struct Rewound {
    pub cells: Pattern,
    pub ships: usize,
    /// Cells that are in no object, and have stayed as they are.
    pub unknown_cells: usize,
    /// Running the objects forward again does not restore the world, because they collide on the way.
    pub would_have_met: bool,
}

/// Takes each object back by itself, on the unbounded plane.
pub async fn rewind_objects(world: &World, generations: u64, pace: &Pace) -> Result<Rewound, AnalysisError> {
    let world = &World { rule: world.rule.unbounded(), ..world.without_idle_marks() };
    let generations = generations.min(MAX_REWIND);
    let Separation { simulator, origin, objects, unknown } = separate_as_it_stands(world, pace).await?;
    let mut earlier = superposed(&objects, -(generations as i64));
    earlier.dedup_by_key(|site| site.cell);
    let odd_phase = simulator.is_odd_phase(-(generations as i64));
    let start = World { cells: pattern_of(&earlier, &origin), odd_phase, ..world.clone() };
    let again = run(&start, generations, pace).await?;
    let mut all = joined(unknown.iter().chain([&earlier]));
    all.dedup_by_key(|site| site.cell);
    Ok(Rewound {
        cells: pattern_of(&all, &origin),
        ships: objects.iter().filter(|object| object.species.identity.moves()).count(),
        unknown_cells: unknown.iter().map(Vec::len).sum(),
        would_have_met: again != pattern_of(&superposed(&objects, 0), &origin),
    })
}

/// The generation before, if the cells are objects, or repeat as a whole, or are a gun.
pub async fn generation_before(world: &World, pace: &Pace) -> Result<Option<Pattern>, AnalysisError> {
    let world = &World { rule: world.rule.unbounded(), ..world.without_idle_marks() };
    if let Ok(Rewound { cells, unknown_cells: 0, would_have_met: false, .. }) = rewind_objects(world, 1, pace).await {
        return Ok(Some(cells));
    }
    if let Ok(found) = repetition(world, LONGEST_PERIOD, pace).await {
        let way_back = Point::new(-found.displacement.x, -found.displacement.y);
        return Ok(Some(run(world, found.period - 1, pace).await?.translated(&way_back)));
    }
    let gun = growth(world, GUN_RUN_UP, pace).await.filter(|growth| growth.is_built && growth.kind == GrowthKind::Gun);
    let (Some(gun), Some(bounds)) = (gun, world.cells.bounds()) else { return Ok(None) };
    // A gun is advanced by one generation less than its period, and ships that have left its box are deleted.
    let later = world.with_cells(&run(world, gun.repetition.period - 1, pace).await?);
    let CellList { cells, origin } = CellList::of(&later, pace).await?;
    let mut kept = clusters(&cells, 2 * world.rule.transition().reach(), pace).await;
    kept.retain(|cluster| cluster.iter().any(|site| bounds.contains(&origin.offset(site.cell.x, site.cell.y))));
    Ok(Some(pattern_of(&joined(&kept), &origin)))
}

async fn run(world: &World, generations: u64, pace: &Pace) -> Result<Pattern, AnalysisError> {
    Ok(Evolver::new(Settings::default()).advance(world, &UBig::from(generations), pace).await.finished()?.cells)
}
