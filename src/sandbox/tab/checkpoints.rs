//! Worlds computed along a run. They only save time, so they are thinned to fit a budget.

use std::time::Duration;

use dashu_int::UBig;

use super::weight::Weight;
use crate::number::ratio;
use crate::world::World;

/// Recomputing from the latest checkpoint takes about this long at most.
const CHECKPOINT_WORK: Duration = Duration::from_millis(20);
const MAX_CHECKPOINTS: usize = 256;

/// A computed world, and the memory it holds beyond the one before it.
struct Checkpoint {
    world: World,
    weight: Weight,
}

/// In order of generation.
#[derive(Default)]
pub struct Checkpoints {
    all: Vec<Checkpoint>,
    work_since_last: Duration,
}

impl Checkpoints {
    pub fn worlds(&self) -> impl Iterator<Item = &World> {
        self.all.iter().map(|checkpoint| &checkpoint.world)
    }

    pub fn retain(&mut self, is_kept: impl Fn(&UBig) -> bool) {
        self.all.retain(|checkpoint| is_kept(&checkpoint.world.generation));
    }

    pub fn bytes(&self) -> usize {
        self.all.iter().map(|checkpoint| checkpoint.weight.bytes()).sum()
    }

    /// Keeps a world if enough work has gone by since the last. The run goes from `start` to generation `end`.
    pub fn offer(&mut self, world: &World, work: Duration, start: &World, end: &UBig, budget: usize) {
        self.work_since_last += work;
        let place = self.all.binary_search_by(|known| known.world.generation.cmp(&world.generation));
        if let Err(index) = place
            && self.work_since_last >= CHECKPOINT_WORK
            && self.all.iter().all(|checkpoint| checkpoint.weight.is_known())
        {
            self.work_since_last = Duration::ZERO;
            self.all.insert(index, Checkpoint { world: world.clone(), weight: Weight::default() });
            self.weigh(index, start, budget);
            while self.all.len() > MAX_CHECKPOINTS || self.bytes() > budget {
                let index = self.least_useful(&world.generation, &start.generation, end);
                self.all.remove(index);
                // Its successor now holds alone what the two shared.
                self.weigh(index, start, budget);
            }
        }
    }

    fn weigh(&mut self, index: usize, start: &World, budget: usize) {
        if let Some(checkpoint) = self.all.get(index) {
            let earlier = self.all[..index].last().map_or(start, |earlier| &earlier.world);
            self.all[index].weight = Weight::of(&checkpoint.world.cells, &earlier.cells, budget);
        }
    }

    /// The one whose loss leaves the smallest gap for its distance from `now`.
    fn least_useful(&self, now: &UBig, start: &UBig, end: &UBig) -> usize {
        let at = |index: usize| self.all.get(index).map_or(end, |each| &each.world.generation);
        let loss = |index: usize| {
            let gap = at(index + 1) - index.checked_sub(1).map_or(start, at);
            ratio(&gap, &(at(index).max(now) - at(index).min(now) + 1u8))
        };
        let losses = (0..self.all.len()).map(|index| (loss(index), index));
        losses.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, index)| index)
    }
}
