//! One edit on a timeline, and how it is made again on a world that has changed.

use dashu_int::UBig;

use super::version::{EditId, Revision};
use super::weight::Weight;
use crate::pattern::{Blend, Pattern};
use crate::world::World;

/// All that the player did to the cells and the rule in one generation. A run's start is an edit that changes nothing.
#[derive(Debug)]
pub struct Edit {
    pub id: EditId,
    /// Different whenever `after` is.
    pub revision: Revision,
    pub before: World,
    pub after: World,
    /// The memory that it holds beyond the edit before it.
    pub weight: Weight,
}

impl Edit {
    pub fn start(world: &World, revision: Revision) -> Self {
        Self { id: EditId(revision), revision, before: world.clone(), after: world.clone(), weight: Weight::default() }
    }

    pub fn generation(&self) -> &UBig {
        &self.after.generation
    }

    /// The world with this edit made, if that still makes sense: every cell that it flipped is as it was then, and
    /// none falls outside a bounded world.
    pub fn replayed_on(&self, world: &World) -> Option<World> {
        let flipped = self.flipped();
        let flipped_now = world.cells.blend(Blend::And, &flipped);
        if flipped_now != self.before.cells.blend(Blend::And, &flipped) {
            return None;
        }
        let cells = world.cells.blend(Blend::Xor, &flipped);
        let replayed = self.with_own_rule(world, &cells);
        (replayed.cells.population() == cells.population()).then_some(replayed)
    }

    /// The world with the cells that this edit added, and without those that it erased, whatever was there.
    pub fn forced_on(&self, world: &World) -> World {
        let flipped = self.flipped();
        let added = self.after.cells.blend(Blend::And, &flipped);
        self.with_own_rule(world, &world.cells.blend(Blend::Subtract, &flipped).blend(Blend::Or, &added))
    }

    fn flipped(&self) -> Pattern {
        self.after.cells.blend(Blend::Xor, &self.before.cells)
    }

    /// An edit that left the rule alone goes along with any.
    fn with_own_rule(&self, world: &World, cells: &Pattern) -> World {
        let rule = if self.before.rule == self.after.rule { &world.rule } else { &self.after.rule };
        World {
            odd_phase: world.odd_phase && rule.has_phases(),
            ..World::new(cells, rule.clone(), world.generation.clone())
        }
    }
}
