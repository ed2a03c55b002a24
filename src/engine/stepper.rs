//! One generation of a few cells on the unbounded plane, for analysis, which runs thousands of small objects.

use rustc_hash::FxHashMap;

use super::list::next_generation;
use super::ranged::Counter;
use crate::pattern::{Cell, Site};
use crate::rule::{Family, NeighbourStates, Rule, Table};

/// The quickest way to step a list of cells under one rule.
pub enum Stepper {
    /// By the background's phase.
    TwoState(Box<[Table; 2]>),
    Ranged(Counter),
    Nearest(Rule),
}

impl Stepper {
    pub fn new(rule: &Rule) -> Self {
        match (rule.two_state(), rule.family()) {
            (Some(two_state), _) => Self::TwoState(two_state.stored_tables().into()),
            (_, Family::Ranged(ranged)) => Self::Ranged(Counter::new(ranged)),
            _ => Self::Nearest(rule.clone()),
        }
    }

    /// Takes and gives sites in reading order. `flashed` is the background's phase. A triangle at the origin is upright.
    pub fn step(&self, sites: &[Site], flashed: bool) -> Vec<Site> {
        match self {
            Self::TwoState(tables) => next_generation(sites, &tables[usize::from(flashed)]),
            Self::Ranged(counter) => super::ranged::next_generation(sites, counter, flashed),
            Self::Nearest(rule) => {
                let mut seen = FxHashMap::<Cell, [u8; 9]>::default();
                for site in sites {
                    for index in 0..9 {
                        let viewer = site.cell - Cell::new(index % 3 - 1, index / 3 - 1);
                        seen.entry(viewer).or_default()[index as usize] = site.state;
                    }
                }
                let next = seen.iter().map(|(&cell, states)| Site {
                    cell,
                    state: rule.transition().next(&NeighbourStates::nearest(states)),
                });
                let mut next: Vec<Site> = next.filter(|site| site.state != 0).collect();
                next.sort_unstable();
                next
            }
        }
    }
}
