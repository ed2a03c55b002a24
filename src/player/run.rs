//! A world that advances in slices of time.

use std::time::Duration;

use dashu_int::UBig;

use crate::engine::{Advance, EngineError, Evolver, Settings};
use crate::job::{Clock, Job};
use crate::picture::Traces;
use crate::sandbox::Speed;
use crate::world::World;

/// A quarter of what `web/build/player.js` allows the whole program. A table that grows is there twice for a moment,
/// and the pattern and its pictures need room too.
const ENGINE_MEMORY: usize = 64 << 20;

pub struct Run {
    world: World,
    traces: Traces,
    pub is_running: bool,
    pub speed: Speed,
    pub failure: Option<EngineError>,
    /// The part of a step that is due.
    owed_steps: f64,
    /// The generation that the reader has asked for.
    target: Option<UBig>,
    /// The job has it while there is one.
    evolver: Option<Evolver>,
    job: Option<Job<'static, (Evolver, Advance)>>,
    clock: Clock,
}

impl Run {
    pub fn new(world: World, clock: Clock) -> Self {
        Self {
            traces: Traces::of_change(&world.cells, &world.cells),
            world,
            is_running: false,
            speed: Speed::default(),
            failure: None,
            owed_steps: 0.0,
            target: None,
            evolver: None,
            job: None,
            clock,
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn traces(&self) -> &Traces {
        &self.traces
    }

    pub fn is_busy(&self) -> bool {
        self.is_running || self.target.is_some()
    }

    /// Goes on from another world, running or not as before.
    pub fn reset(&mut self, world: World) {
        *self = Self {
            is_running: self.is_running,
            speed: self.speed,
            evolver: self.evolver.take(),
            ..Self::new(world, self.clock)
        };
    }

    pub fn play(&mut self) {
        self.is_running = true;
        self.failure = None;
    }

    pub fn pause(&mut self) {
        self.is_running = false;
        self.target = None;
        self.job = None;
    }

    pub fn head_for(&mut self, generation: UBig) {
        self.target = (generation > self.world.generation).then_some(generation);
        self.failure = None;
    }

    /// Steps add up while they wait their turn.
    pub fn step(&mut self) {
        if self.is_running {
            self.pause();
        }
        self.head_for(self.target.as_ref().unwrap_or(&self.world.generation) + 1u8);
    }

    /// Takes at most one step, which ends at `halt` if it would pass it. Says whether the world has changed.
    pub fn work(&mut self, elapsed: f64, halt: Option<UBig>, deadline: Duration) -> bool {
        if self.is_running {
            self.owed_steps = (self.owed_steps + elapsed * self.speed.steps_a_second()).min(2.0);
        }
        if self.job.is_none() {
            self.job = self.due_generations(halt).map(|generations| self.start_job(generations));
        }
        let Some((evolver, Advance { world, error })) = self.job.as_mut().and_then(|job| job.run_until(deadline))
        else {
            return false;
        };
        self.job = None;
        self.traces.push(&world.cells);
        self.target.take_if(|target| *target <= world.generation);
        self.world = world;
        match error {
            None => self.evolver = Some(evolver),
            Some(_) => self.pause(),
        }
        self.failure = error;
        true
    }

    fn due_generations(&mut self, halt: Option<UBig>) -> Option<UBig> {
        if let Some(target) = &self.target {
            // The last generation is a step of its own, so that the colours show what it changed.
            let left = target - &self.world.generation;
            return Some(if left > UBig::ONE { left - UBig::ONE } else { left });
        }
        // Frames come a little early as often as late.
        (self.is_running && self.owed_steps >= 0.95).then_some(())?;
        self.owed_steps -= 1.0;
        let step = self.speed.step();
        Some(halt.map_or(step.clone(), |halt| step.min(halt - &self.world.generation)))
    }

    fn start_job(&mut self, generations: UBig) -> Job<'static, (Evolver, Advance)> {
        let settings = Settings { max_memory: ENGINE_MEMORY, ..Settings::default() };
        let mut evolver = self.evolver.take().unwrap_or_else(|| Evolver::new(settings));
        let world = self.world.clone();
        Job::new(self.clock, async move |pace| {
            let advance = evolver.advance(&world, &generations, pace).await;
            (evolver, advance)
        })
    }
}
