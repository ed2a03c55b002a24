//! The apgcode of an object: the best of its phases in the best of its orientations.

use super::cells::oriented;
use crate::format::apgcode;
use crate::pattern::{Site, Symmetry};
use crate::rule::{Family, Rule};

/// Writes codes under one rule.
pub struct Coder {
    /// Only those that the rule has, or a code could stand for another object.
    symmetries: Vec<Symmetry>,
    /// For each state, the layers of a code that show it, a bit each.
    layers: Vec<u32>,
}

impl Coder {
    pub fn new(rule: &Rule) -> Self {
        // A code does not say where Margolus's cuts lie, so those objects have none.
        let symmetries = if matches!(rule.family(), Family::Margolus(_)) { Vec::new() } else { rule.symmetries() };
        Self { symmetries, layers: apgcode::layers_of_states(rule) }
    }

    /// The better of `best` and this phase's codes: the shortest, then the first in ASCII order.
    pub fn best(&self, cells: &[Site], best: Option<String>) -> Option<String> {
        let codes = self.symmetries.iter().map(|&symmetry| self.code(&oriented(cells, symmetry)));
        codes.chain(best).min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
    }

    fn code(&self, cells: &[Site]) -> String {
        let layers_of = |site: &Site| self.layers[usize::from(site.state)];
        let used = cells.iter().fold(1, |all, site| all | layers_of(site));
        let layer = |bit: u32| {
            let shown = cells.iter().filter(|site| layers_of(site) >> bit & 1 == 1);
            let pairs: Vec<_> = shown.map(|site| (site.cell.x, site.cell.y)).collect();
            if pairs.is_empty() { "0".into() } else { apgcode::encode(&pairs) }
        };
        (0..=used.ilog2()).map(layer).collect::<Vec<_>>().join("_")
    }
}
