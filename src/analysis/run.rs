//! A world with an engine of its own to advance it.

use crate::engine::{Evolver, Settings};
use crate::job::Pace;
use crate::world::World;

const MAX_CELLS: u64 = 800_000;

pub struct EngineRun {
    pub world: World,
    time: u64,
    evolver: Evolver,
}

impl EngineRun {
    pub fn new(world: World) -> Self {
        Self { world, time: 0, evolver: Evolver::new(Settings::default()) }
    }

    /// Gives up on a pattern that has died or grown too large. It advances in stages, to notice an explosion early.
    pub async fn go_to(&mut self, time: u64, pace: &Pace) -> Option<&World> {
        while self.time < time {
            (1..=MAX_CELLS).contains(&self.world.cells.root().population()).then_some(())?;
            let leg = (time - self.time).min(self.time / 2 + 64);
            self.world = self.evolver.advance(&self.world, &leg.into(), pace).await.finished().ok()?;
            self.time += leg;
        }
        Some(&self.world)
    }
}

/// The cost of stepping one leaf under a world's rule. The unit is about the time to examine one cell.
pub fn cost_of_leaf(world: &World) -> u64 {
    if world.rule.two_state().is_some() { 16 } else { 256 }
}

/// The limit on a search for the period of a whole world, in leaves summed over the generations.
pub fn max_leaf_steps(world: &World) -> u64 {
    if world.rule.two_state().is_some() { 20_000_000 } else { 500_000 }
}
