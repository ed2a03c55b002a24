//! What the ways of searching have in common.

use super::network::Solution;

/// How a search ends.
pub enum Outcome {
    Solved(Solution),
    /// Every possibility was ruled out.
    Exhausted,
}

/// A search that works in slices of a few milliseconds. Those count steps and not time, so one thread's answers repeat.
pub trait Strategy: Send {
    fn work(&mut self) -> Option<Outcome>;

    /// What it was trying when it last paused.
    fn attempt(&self) -> Solution;

    fn dead_ends(&self) -> u64;

    /// The most variables that it has had decided at once.
    fn furthest(&self) -> usize;

    /// A rough guess at how much of its work is done, from 0 to 1.
    fn progress(&self) -> f32;
}
