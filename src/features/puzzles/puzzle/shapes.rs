//! Telling how many of a puzzle's shapes some cells are.

use std::collections::BTreeSet;

use crate::engine::Stepper;
use crate::job::Pace;
use crate::pattern::{Pattern, Site};
use crate::rule::Rule;

/// A shape with a longer period counts only in its first phase.
const MAX_PHASES: usize = 120;
/// The search gives up after this many tries, which only a heap of touching shapes needs.
const MAX_TRIES: usize = 20_000;

/// Cells in reading order, counted from the first of them.
pub type NormalisedCells = Vec<Site>;

pub fn normalised_pattern(cells: &Pattern) -> NormalisedCells {
    normalised(cells.compact().sites().collect())
}

fn normalised(mut sites: Vec<Site>) -> NormalisedCells {
    sites.sort_unstable();
    let first = sites.first().map(|site| site.cell).unwrap_or_default();
    sites.iter().map(|site| site.moved(-first)).collect()
}

/// A shape in every orientation and, if it repeats, in every phase.
pub async fn variants(shape: &Pattern, rule: &Rule, pace: &Pace) -> BTreeSet<NormalisedCells> {
    let stepper = Stepper::new(rule);
    let mut phases = vec![normalised_pattern(shape)];
    loop {
        let next = normalised(stepper.step(&phases[phases.len() - 1], false));
        if next == phases[0] {
            break;
        }
        if phases.len() == MAX_PHASES || next.len() > 4 * phases[0].len() || rule.has_phases() {
            phases.truncate(1);
            break;
        }
        phases.push(next);
        pace.yield_if_due().await;
    }
    let mut variants = BTreeSet::new();
    for symmetry in rule.lattice().symmetries() {
        let turned = |site: &Site| Site { cell: symmetry.apply(site.cell), ..*site };
        variants.extend(phases.iter().map(|phase| normalised(phase.iter().map(turned).collect())));
    }
    variants
}

/// The fewest shapes that make up exactly these cells.
pub async fn count(cells: &Pattern, variants: &BTreeSet<NormalisedCells>, pace: &Pace) -> Option<u32> {
    let mut remainders = BTreeSet::from([normalised_pattern(cells)]);
    let mut tries = 0;
    for count in 0.. {
        let mut next = BTreeSet::new();
        for rest in &remainders {
            if rest.is_empty() {
                return Some(count);
            }
            // The first cell that is left can only be the first of a shape.
            for variant in variants.iter().filter(|variant| variant.iter().all(|site| rest.binary_search(site).is_ok()))
            {
                next.insert(normalised(
                    rest.iter().filter(|site| variant.binary_search(site).is_err()).copied().collect(),
                ));
                tries += 1;
            }
            pace.yield_if_due().await;
        }
        if next.is_empty() || tries > MAX_TRIES {
            break;
        }
        remainders = next;
    }
    None
}
