//! One generation of a few cells on the unbounded plane, for analysis, which runs thousands of small objects.

use rustc_hash::FxHashMap;

use super::blocks::{self, Kernel};
use super::list::next_generation;
use crate::pattern::{Cell, Site};
use crate::rule::{NeighbourStates, Rule, Table};

/// The quickest way to step a list of cells under one rule.
pub enum Stepper {
    /// By the background's phase.
    TwoState(Box<[Table; 2]>),
    Blocks(Rule, Kernel),
    Nearest(Rule),
}

impl Stepper {
    pub fn new(rule: &Rule) -> Self {
        match rule.tables() {
            Some(tables) => Self::TwoState(tables.into()),
            None if rule.needs_blocks() => Self::Blocks(rule.clone(), Kernel::new(rule)),
            _ => Self::Nearest(rule.clone()),
        }
    }

    /// Takes and gives sites in reading order. Their coordinates must have the parity that they have on the plane.
    pub fn step(&self, sites: &[Site], odd_phase: bool) -> Vec<Site> {
        match self {
            Self::TwoState(tables) => next_generation(sites, &tables[usize::from(odd_phase)]),
            Self::Blocks(rule, kernel) => blocks::next_generation(sites, rule, kernel, odd_phase),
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
