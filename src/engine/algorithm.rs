//! What an engine must do. The evolver and the race know engines only through this file.

use std::pin::Pin;
use std::time::Duration;

use dashu_int::UBig;

use super::{EngineError, Settings};
use crate::job::Pace;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::World;

/// One way to evolve cells. A value serves one rule, and may keep what it learns from world to world.
pub trait Algorithm: Send + Sized + 'static {
    /// How it takes part in the race.
    const STYLE: Style;
    /// It is slow for fewer generations than this.
    const STRIDE: usize = 1;

    /// Fails with the reason if the engine cannot run this rule and topology.
    fn check(_rule: &Rule) -> Result<(), EngineError> {
        Ok(())
    }

    /// An engine without cells, for a rule that has passed [`Self::check`].
    fn new(rule: &Rule, settings: &Settings) -> Self;

    /// Loads `world`, which must have this engine's rule.
    async fn load(&mut self, world: &World, pace: &Pace) -> Result<(), EngineError>;

    /// Runs some of the `remaining` generations, which must not be zero, and subtracts them. It returns
    /// soon after the job has worked for `until`. Even after an error it holds a finished generation.
    async fn advance(&mut self, remaining: &mut UBig, until: Duration, pace: &Pace) -> Result<(), EngineError>;

    /// The cells of the present generation.
    async fn snapshot(&mut self, pace: &Pace) -> Pattern;

    /// The memory that it holds.
    fn bytes(&self) -> usize;

    /// Changes its memory limit, which covers its snapshots too.
    fn set_memory(&mut self, bytes: usize);

    /// About how many leaves a snapshot would have, if it can tell without taking one.
    fn leaves(&self) -> Option<u64> {
        None
    }

    /// Whether it is so short of memory that it should hand over to the first engine in the list.
    fn is_cramped(&self) -> bool {
        false
    }

    /// Called before it is loaded for a trial against the leader.
    fn prepare_for_trial(&mut self) {}
}

/// How an engine's speed behaves, which decides what a fair trial of it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// It never races, and runs only when chosen by name.
    Reference,
    /// It computes every generation at an even rate, so a short measurement tells its speed.
    Steady {
        /// The memory that it needs for each leaf of a pattern.
        bytes_a_leaf: usize,
    },
    /// It takes ever longer steps, one a call, as HashLife does, so it needs a while to show its speed.
    Leaping,
}

/// What is known of an engine before it is constructed.
#[derive(Clone, Copy)]
pub struct Description {
    pub style: Style,
    pub stride: usize,
    pub check: fn(&Rule) -> Result<(), EngineError>,
    pub new: fn(&Rule, &Settings) -> Box<dyn AnyAlgorithm>,
}

impl Description {
    pub fn of<A: Algorithm>() -> Self {
        Self {
            style: A::STYLE,
            stride: A::STRIDE,
            check: A::check,
            new: |rule, settings| Box::new(A::new(rule, settings)),
        }
    }
}

/// A future of any type.
type Boxed<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// The methods of [`Algorithm`] with their futures boxed, because a trait with `async fn` cannot be `dyn`.
pub trait AnyAlgorithm: Send {
    fn load<'a>(&'a mut self, world: &'a World, pace: &'a Pace) -> Boxed<'a, Result<(), EngineError>>;
    fn advance<'a>(
        &'a mut self,
        remaining: &'a mut UBig,
        until: Duration,
        pace: &'a Pace,
    ) -> Boxed<'a, Result<(), EngineError>>;
    fn snapshot<'a>(&'a mut self, pace: &'a Pace) -> Boxed<'a, Pattern>;
    fn bytes(&self) -> usize;
    fn set_memory(&mut self, bytes: usize);
    fn leaves(&self) -> Option<u64>;
    fn is_cramped(&self) -> bool;
    fn prepare_for_trial(&mut self);
}

impl<A: Algorithm> AnyAlgorithm for A {
    fn load<'a>(&'a mut self, world: &'a World, pace: &'a Pace) -> Boxed<'a, Result<(), EngineError>> {
        Box::pin(Algorithm::load(self, world, pace))
    }

    fn advance<'a>(
        &'a mut self,
        remaining: &'a mut UBig,
        until: Duration,
        pace: &'a Pace,
    ) -> Boxed<'a, Result<(), EngineError>> {
        Box::pin(Algorithm::advance(self, remaining, until, pace))
    }

    fn snapshot<'a>(&'a mut self, pace: &'a Pace) -> Boxed<'a, Pattern> {
        Box::pin(Algorithm::snapshot(self, pace))
    }

    fn bytes(&self) -> usize {
        Algorithm::bytes(self)
    }

    fn set_memory(&mut self, bytes: usize) {
        Algorithm::set_memory(self, bytes);
    }

    fn leaves(&self) -> Option<u64> {
        Algorithm::leaves(self)
    }

    fn is_cramped(&self) -> bool {
        Algorithm::is_cramped(self)
    }

    fn prepare_for_trial(&mut self) {
        Algorithm::prepare_for_trial(self);
    }
}
