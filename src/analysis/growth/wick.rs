//! The proof for a puffer whose trail is in one piece, such as a wickstretcher.
//!
//! Suppose that the trail repeats along a stretch that is wider than light can cross in some time, and that after this
//! time the world is the same but for a longer stretch. Every neighbourhood of the longer world is then one of the
//! shorter, so the same must happen again.

use super::Product;
use crate::analysis::cells::{Extent, joined, list_from, moved, pattern_of};
use crate::analysis::collision::{Trajectories, superposed};
use crate::analysis::path::Path;
use crate::analysis::run::EngineRun;
use crate::analysis::species::Object;
use crate::analysis::steady::SteadyState;
use crate::job::Pace;
use crate::pattern::{Cell, Site};
use crate::world::World;

/// The end of the trail stays where it is, and repeats within so many of the puffer's periods.
const MAX_PERIODS: i64 = 15;

/// The objects that it leaves beside its wick in a period, if it goes on for ever.
pub async fn products(start: &World, steady: &SteadyState<'_>, pace: &Pace) -> Option<Vec<Product>> {
    let way = Some(steady.repetition.displacement).filter(|&way| way != Cell::ORIGIN)?;
    let (ships, debris): (Vec<Object>, Vec<Object>) =
        steady.strays.iter().cloned().partition(|stray| stray.species.identity.moves());
    let cells = joined([&steady.body, &superposed(&debris, 0)]);
    let places = || cells.iter().map(|site| along(way, site.cell));
    let middle = places().min()?.midpoint(places().max()?);
    let mut run = EngineRun::new(World { cells: pattern_of(&cells, &steady.separation.origin), ..start.clone() });
    let periods = periods_to_stretch(&cells, middle, &mut run, steady, pace).await?;

    let light = steady.separation.simulator.gap() / 2 * periods * steady.repetition.period as i64;
    let bounds = Extent::of(&cells).grown(light);
    stay_clear(&ships, bounds, &mut run, steady, pace).await?;

    let is_in_one_period =
        |object: &&Object| (0..along(way, way)).contains(&(along(way, object.cells_at(0)[0].cell) - middle));
    let beside = steady.separation.objects.iter().filter(|object| !object.species.identity.moves());
    Some(Product::tally(beside.filter(is_in_one_period).map(|object| &object.species.identity)))
}

/// The dot product: how far a cell lies in the direction of `way`, times the length of `way`.
fn along(way: Cell, cell: Cell) -> i64 {
    cell.x * way.x + cell.y * way.y
}

/// The periods after which the cells are the same, but for a longer stretch at their middle.
async fn periods_to_stretch(
    cells: &[Site],
    middle: i64,
    run: &mut EngineRun,
    steady: &SteadyState<'_>,
    pace: &Pace,
) -> Option<i64> {
    let SteadyState { separation, repetition, .. } = steady;
    let way = repetition.displacement;
    let step = along(way, way);
    let between = |low: i64, high: i64| -> Vec<Site> {
        cells.iter().filter(|site| (low..high).contains(&along(way, site.cell))).copied().collect()
    };
    for periods in 1..=MAX_PERIODS {
        let time = periods * repetition.period as i64;
        let light = separation.simulator.gap() / 2 * time * (way.x.abs() + way.y.abs()) + periods * step;
        let stretch = between(middle - light, middle + light);
        let repeats = moved(&stretch, way) == between(middle - light + step, middle + light + step);
        (repeats && !stretch.is_empty()).then_some(())?;
        let back = between(i64::MIN, middle + periods * step);
        let front = moved(&between(middle, i64::MAX), way * periods);
        if list_from(&run.go_to(time as u64, pace).await?.cells, &separation.origin) == joined([&back, &front]) {
            return Some(periods);
        }
    }
    None
}

/// Whether ships leave for good, without meeting each other, or the puffer and its trail, which are within `bounds` and
/// run without them.
async fn stay_clear(
    ships: &[Object],
    bounds: Extent,
    run: &mut EngineRun,
    steady: &SteadyState<'_>,
    pace: &Pace,
) -> Option<()> {
    let SteadyState { separation, repetition, .. } = steady;
    let velocity = repetition.velocity();
    let trail = Path::of_extent(bounds, [0.0; 2]).seen_from(velocity);
    let reach = separation.simulator.reach_of_paths();
    let last_touch = |ship: &Object| ship.path().seen_from(velocity).last_time_near_stream(&trail, true, reach);
    let periods = steady.periods_beyond(ships.iter().filter_map(last_touch).fold(0.0, f64::max))?.max(MAX_PERIODS);
    let time = periods * repetition.period as i64;
    let alone = list_from(&run.go_to(time as u64, pace).await?.cells, &separation.origin);
    let expected = moved(&joined([&alone, &superposed(ships, time)]), -repetition.displacement * periods);
    (steady.cells_after(periods, pace).await? == expected).then_some(())?;
    Trajectories::new(ships, &separation.simulator, None).latest_collision(0, pace).await.is_none().then_some(())
}
