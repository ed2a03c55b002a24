//! Tries a shape in the places and phases around its own, and groups what comes of it.

use super::light_cone::LightCone;
use super::trial::{Forecast, Forecaster};
use super::verdict::Verdict;
use crate::analysis::cells::{moved, pattern_of};
use crate::analysis::growth::growth;
use crate::analysis::identity::repetition;
use crate::engine::{Evolver, Settings};
use crate::job::Pace;
use crate::pattern::{Cell, Pattern};
use crate::world::World;

/// About so many placings are tried: the more phases there are, the fewer places.
const PLACINGS: usize = 350;
const MAX_REACH: i64 = 6;
const MAX_PHASES: u64 = 60;
/// How long a gun or a puffer may take to show its period.
const RUN_UP: u64 = 128;

/// Placings that have the same outcome.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The one that is nearest to where the shape was.
    pub shape: Pattern,
    pub forecast: Forecast,
    pub count: usize,
}

/// All that was tried.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// The cleanest first.
    pub choices: Vec<Choice>,
    /// How far the shape was moved each way.
    pub reach: i64,
    pub phases: usize,
}

/// Nothing comes of a shape that is too large, or has too many cells around it.
pub async fn sweep(world: &World, shape: &Pattern, pace: &Pace) -> Option<Sweep> {
    let bounds = LightCone::room_for(shape)?;
    let plane = World { rule: world.rule.unbounded(), ..world.clone() };
    let phases = phases_of(plane.with_cells(shape).without_idle_marks(), pace).await;
    let reach = (((PLACINGS / phases.len()).isqrt() as i64 - 1) / 2).clamp(1, MAX_REACH);
    let area = phases.iter().filter_map(Pattern::bounds).fold(bounds, |all, each| all.union(&each));
    let light_cone = LightCone::around(world, shape, &area.grown(reach), pace).await?;
    let mut ways: Vec<Cell> = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Cell { x, y })).collect();
    ways.sort_by_key(|way| way.x * way.x + way.y * way.y);
    let mut forecaster = Forecaster::new(&light_cone);
    let mut choices: Vec<Choice> = Vec::new();
    for (done, &way) in ways.iter().enumerate() {
        for phase in &phases {
            let cells = light_cone.list(&pattern_of(&moved(&light_cone.list(phase), way), &light_cone.origin));
            let alone = light_cone.run(cells, pace).await;
            let forecast = forecaster.forecast(&alone, pace).await;
            let summary = forecast.verdict.summary();
            match choices.iter_mut().find(|choice| choice.forecast.verdict.summary() == summary) {
                Some(choice) => choice.count += 1,
                None if forecast.verdict == Verdict::Overlaps => {}
                None => choices.push(Choice { shape: pattern_of(&alone[0], &light_cone.origin), forecast, count: 1 }),
            }
            pace.reached(done, ways.len()).await;
        }
    }
    choices.sort_by_key(|choice| (choice.forecast.verdict.rank(), choice.forecast.outcome.root().population()));
    Some(Sweep { choices, reach, phases: phases.len() })
}

/// One period of the shape, if it has a short one, and otherwise just the shape.
async fn phases_of(mut world: World, pace: &Pace) -> Vec<Pattern> {
    let period = match repetition(&world, MAX_PHASES, pace).await {
        _ if world.rule.has_phases() => 1,
        Ok(found) => found.period,
        Err(_) => growth(&world, RUN_UP, pace).await.map_or(1, |growth| growth.repetition.period.min(MAX_PHASES)),
    };
    let mut evolver = Evolver::new(Settings::default());
    let mut phases = vec![world.cells.clone()];
    for _ in 1..period {
        world = evolver.advance(&world, &1u8.into(), pace).await.world;
        phases.push(world.cells.clone());
    }
    phases
}
