//! What came before?

use super::network::ALIVE;

use super::spacetime::{Layer, Spacetime};
use super::task::Task;
use super::{Answer, Effort, SolverError, confirm};
use crate::analysis::list_from;
use crate::job::Pace;
use crate::pattern::Cell;
use crate::world::World;

/// A world that becomes exactly `target` after so many generations, and has no cell beyond the margin of its box.
pub async fn parent(
    target: &World,
    generations: usize,
    margin: usize,

    effort: &Effort,
    pace: &Pace,
) -> Result<Answer, SolverError> {
    let task = task(target, generations, margin, Surroundings::Empty, pace).await?;
    let cells = match task.solve(effort, pace).await {
        Ok(cells) => cells,
        Err(Answer::None) if is_orphan(target, effort, pace).await => return Ok(Answer::Orphan),
        Err(answer) => return Ok(answer),
    };
    let world = World {
        cells,
        rule: target.rule.clone(),
        generation: &target.generation - target.generation.clone().min(generations.into()),
        odd_phase: is_odd_phase(target, generations),
    };
    confirm(world, generations, &target.cells, pace).await
}

/// What lies around the target's box.
#[derive(Clone, Copy, PartialEq)]
enum Surroundings {
    Empty,
    Anything,
}

async fn is_orphan(target: &World, effort: &Effort, pace: &Pace) -> bool {
    let Ok(task) = task(target, 1, 1, Surroundings::Anything, pace).await else { return false };
    task.proves_impossible(effort, pace).await
}

fn is_odd_phase(target: &World, generations_before: usize) -> bool {
    target.rule.has_phases() && target.odd_phase != (generations_before % 2 == 1)
}

async fn task(
    target: &World,
    generations: usize,
    margin: usize,
    surroundings: Surroundings,
    pace: &Pace,
) -> Result<Task, SolverError> {
    let (mut spacetime, extent) = Spacetime::new(target, &target.cells.bounds().ok_or(SolverError::NoCells)?)?;
    // The generations between may spread at the speed of light.
    let areas = spacetime.widening(extent, margin..margin + generations, pace).await?;
    spacetime.fill(&areas, |cell| cell, pace).await;
    let last: Layer = list_from(&target.cells, &spacetime.origin).iter().map(|site| (site.cell, ALIVE)).collect();
    let matters = |cell: Cell| surroundings == Surroundings::Empty || extent.contains(cell);
    for time in 0..generations {
        let after = spacetime.layers.get(time + 1).unwrap_or(&last).clone();
        spacetime.tie(time, &after, is_odd_phase(target, generations - time), matters, pace).await;
    }
    Ok(Task { network: spacetime.network(), spacetime, drawing: last.into_keys().collect() })
}
