//! The earlier generations that a colour scheme needs, and how to recompute them.

use std::collections::VecDeque;

use dashu_int::UBig;

use super::scheme::Scheme;
use crate::engine::{EngineError, Evolver, Settings};
use crate::job::Pace;
use crate::pattern::{Blend, Pattern};
use crate::world::World;

/// An exact envelope needs every generation in turn, so it is traced through no more than these.
pub const MAX_ENVELOPE_GENERATIONS: u32 = 100_000;

/// The pictures that decide the colours, all on one grid.
#[derive(Clone, Debug)]
pub struct Traces {
    scheme: Scheme,
    /// The present is last. For the envelope, the one before it has all the cells there have been.
    pictures: VecDeque<Pattern>,
}

impl Default for Traces {
    fn default() -> Self {
        Self::new(Scheme::default(), &Pattern::default())
    }
}

/// Trees are compared by their addresses, which takes no time however large they are.
impl PartialEq for Traces {
    fn eq(&self, other: &Self) -> bool {
        self.scheme == other.scheme
            && self.pictures.len() == other.pictures.len()
            && self.pictures.iter().zip(&other.pictures).all(|(ours, theirs)| ours.is(theirs))
    }
}

impl Traces {
    /// The traces of cells that have no history.
    pub fn new(scheme: Scheme, cells: &Pattern) -> Self {
        let count = if scheme == Scheme::Envelope { 2 } else { 1 };
        Self { scheme, pictures: vec![cells.clone(); count].into() }
    }

    /// Born, survived and died, from one picture to the next.
    pub fn of_change(before: &Pattern, now: &Pattern) -> Self {
        let mut traces = Self::new(Scheme::Changes, before);
        traces.push(now);
        traces
    }

    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// The oldest first. There is at least one.
    pub fn pictures(&self) -> &VecDeque<Pattern> {
        &self.pictures
    }

    pub fn present(&self) -> &Pattern {
        &self.pictures[self.pictures.len() - 1]
    }

    /// Moves on to these cells.
    pub fn push(&mut self, cells: &Pattern) {
        if self.scheme == Scheme::Envelope {
            self.pictures[1] = self.pictures[0].blend(Blend::Or, cells);
        }
        if self.pictures.len() == self.scheme.pictures() {
            self.pictures.pop_front();
        }
        self.pictures.push_back(cells.clone());
        self.change_each(|picture| picture.recentred(cells.centre()));
    }

    /// Replaces the present cells without moving on a generation, as after an edit.
    pub fn amend(&mut self, cells: &Pattern) {
        if self.scheme != Scheme::Envelope {
            self.pictures.pop_back();
        }
        self.push(cells);
    }

    /// Adds to an envelope all that another has.
    pub fn widen(&mut self, other: &Self) {
        let all = self.pictures[0].blend(Blend::Or, &other.pictures[0]);
        self.pictures[0] = all.recentred(self.present().centre());
    }

    /// The change must treat all grids alike.
    pub fn change_each(&mut self, change: impl Fn(&Pattern) -> Pattern) {
        for picture in &mut self.pictures {
            *picture = change(picture);
        }
    }
}

/// Runs a world and keeps its traces.
pub struct Replay {
    evolver: Evolver,
    pub world: World,
    pub traces: Traces,
}

impl Replay {
    pub fn new(world: World, traces: Traces, settings: Settings) -> Self {
        Self { evolver: Evolver::new(settings), world, traces }
    }

    /// Advances to a later generation, stepping singly through those that affect its colours.
    pub async fn trace_to(&mut self, generation: &UBig, pace: &Pace) -> Result<(), EngineError> {
        let scheme = self.traces.scheme;
        let traced = UBig::from(scheme.pictures() - 1);
        if scheme != Scheme::Envelope && *generation > &self.world.generation + &traced {
            self.stride(&(generation - &self.world.generation - traced), pace).await?;
        }
        while self.world.generation < *generation {
            self.stride(&UBig::ONE, pace).await?;
            pace.yield_if_due().await;
        }
        Ok(())
    }

    /// Advances by `generations`, as one picture.
    pub async fn stride(&mut self, generations: &UBig, pace: &Pace) -> Result<(), EngineError> {
        self.world = self.evolver.advance(&self.world, generations, pace).await.finished()?;
        self.traces.push(&self.world.cells);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tests::{GLIDER, after, life};
    use crate::job::at_once;
    use crate::pattern::tests::picture;

    fn traced(scheme: Scheme, generation: u32) -> Traces {
        let world = life(picture(GLIDER));
        let mut replay = Replay::new(world.clone(), Traces::new(scheme, &world.cells), Settings::default());
        at_once(async |pace| replay.trace_to(&generation.into(), pace).await).unwrap();
        replay.traces
    }

    #[test]
    fn an_envelope_has_every_generation_and_a_trail_the_last_sixteen() {
        let generations: Vec<Pattern> = (0..=40).map(|count| after(&life(picture(GLIDER)), count).cells).collect();
        let all = generations.iter().fold(Pattern::default(), |all, cells| all.blend(Blend::Or, cells));
        assert_eq!(*traced(Scheme::Envelope, 40).pictures(), [all, generations[40].clone()]);
        assert_eq!(*traced(Scheme::Trails, 40).pictures(), &generations[25..]);
    }
}
