//! How far one request for generations has come.

use std::time::Duration;

use dashu_int::UBig;

use crate::job::{Pace, Signal};
use crate::number::ratio;
use crate::pattern::Pattern;
use crate::world::World;

/// The generations still to run, and the world that they are counted from.
pub struct Progress<'a> {
    /// The latest snapshot. The running engine may be ahead of it.
    pub base: World,
    pub remaining: UBig,
    pub pace: &'a Pace,
    remaining_at_base: UBig,
    pub total: &'a UBig,
}

impl<'a> Progress<'a> {
    pub fn new(start: &World, generations: &'a UBig, pace: &'a Pace) -> Self {
        Self {
            base: start.clone(),
            remaining: generations.clone(),
            pace,
            remaining_at_base: generations.clone(),
            total: generations,
        }
    }

    /// Whether generations have been run since the base.
    pub fn is_past_base(&self) -> bool {
        self.remaining != self.remaining_at_base
    }

    /// Makes the present generation, which has these cells, the base.
    pub fn rebase(&mut self, cells: Pattern) {
        let generations = &self.remaining_at_base - &self.remaining;
        self.base = self.base.later(&generations, cells);
        self.remaining_at_base = self.remaining.clone();
    }

    /// Whether there is more to do, and the job's owner still wants it.
    pub fn goes_on(&self) -> bool {
        !self.remaining.is_zero() && self.pace.signal() == Signal::Continue
    }

    /// Tells the job's owner how much is done.
    pub fn report(&self) {
        self.pace.report(1.0 - ratio(&self.remaining, self.total) as f32);
        self.pace.report_count(self.total - &self.remaining);
    }
}

/// Measures an engine's speed, from the fall in the generations that remain.
pub struct Stopwatch<'a> {
    /// How long the job had worked when the measurement began.
    pub start: Duration,
    remaining_at_start: UBig,
    pace: &'a Pace,
}

impl<'a> Stopwatch<'a> {
    pub fn start(remaining: &UBig, pace: &'a Pace) -> Self {
        Self { start: pace.worked(), remaining_at_start: remaining.clone(), pace }
    }

    pub fn elapsed(&self) -> Duration {
        self.pace.worked() - self.start
    }

    /// The generations run since the start.
    pub fn generations(&self, remaining: &UBig) -> f64 {
        (&self.remaining_at_start - remaining).to_f64().value()
    }

    /// Generations a second since the start.
    pub fn rate(&self, remaining: &UBig) -> f64 {
        self.generations(remaining) / self.elapsed().as_secs_f64().max(1e-6)
    }
}
