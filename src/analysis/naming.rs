//! Names are Life's. Under another rule, an object keeps its name if it goes through the same phases there.

use super::code::Coder;
use crate::builtin::catalogue;
use crate::engine::Stepper;
use crate::job::Pace;
use crate::pattern::{Lattice, Site};
use crate::rule::Rule;

/// The name of the object with this code and this first phase.
pub async fn name_of(apgcode: &str, cells: &[Site], period: u64, rule: &Rule, pace: &Pace) -> Option<&'static str> {
    if rule.is_life() {
        return catalogue::name_of(apgcode);
    }
    // A rule with fewer symmetries gives other codes than Life.
    let coder = Coder::new(&Rule::default());
    let mut code = None;
    let is_alike = runs_as_in_life(cells, period, rule, |phase| code = coder.best(phase, code.take()), pace).await;
    let (prefix, _) = apgcode.split_once('_').filter(|_| is_alike)?;
    catalogue::name_of(&format!("{prefix}_{}", code?))
}

/// Whether the cells do under the rule what they do in Life, for so long. `visit` sees each phase that they share.
pub async fn runs_as_in_life(
    cells: &[Site],
    generations: u64,
    rule: &Rule,
    mut visit: impl FnMut(&[Site]),
    pace: &Pace,
) -> bool {
    if rule.has_phases()
        || rule.minds_parity()
        || rule.lattice() != Lattice::Square
        || cells.iter().any(|site| site.state > 1)
    {
        return false;
    }
    let steppers = [rule, &Rule::default()].map(Stepper::new);
    let mut cells = cells.to_vec();
    for _ in 0..generations {
        let [own, in_life] = steppers.each_ref().map(|stepper| stepper.step(&cells, false));
        if own != in_life {
            return false;
        }
        cells = own;
        visit(&cells);
        pace.yield_if_due().await;
    }
    true
}
