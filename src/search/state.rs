//! A search as it is kept from one start to the next: its plan, and all that it has found.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::findings::{Find, Findings, Record, Totals};
use super::plan::{Plan, PlanError};
use crate::analysis::{Identity, ObjectKind};
use crate::format::snippet;
use crate::pattern::Point;
use crate::rule::{Rule, RuleError};

const VERSION: u32 = 1;

/// All field names here, and those of [`Record`] and [`Totals`], are a stored format.
#[derive(Serialize, Deserialize)]
pub struct SearchState {
    vivarium_search: u32,
    rule: String,
    definition: Option<String>,
    seed: String,
    symmetry: String,
    size: Option<[u16; 2]>,
    /// As text, which gives back the very same numbers.
    densities: Vec<String>,
    soups: u64,
    done: u64,
    finds: Vec<StoredFind>,
    longest_lived: Vec<Record>,
    cut_off: Vec<Record>,
    totals: Vec<Totals>,
}

#[derive(Serialize, Deserialize)]
struct StoredFind {
    apgcode: Option<String>,
    name: Option<String>,
    period: u64,
    displacement: [i64; 2],
    corner: Point,
    rle: String,
    count: u64,
    soup: u64,
}

/// Why a search cannot go on from a state.
#[derive(Debug, thiserror::Error)]
pub enum StateError {
    #[error("a newer Vivarium wrote it")]
    Newer,
    #[error("it is damaged, or is not the state of a search")]
    Damaged,
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Plan(#[from] PlanError),
}

impl SearchState {
    pub fn of(findings: &Findings) -> Self {
        let Plan { rule, prefix, symmetry, size, densities, soups } = &findings.plan;
        let stored = |Find { object_kind, count, soup }: &Find| StoredFind {
            apgcode: object_kind.identity.apgcode.clone(),
            name: object_kind.identity.name.map(String::from),
            period: object_kind.identity.period,
            displacement: [object_kind.identity.dx, object_kind.identity.dy],
            corner: object_kind.shape.bounds().map(|bounds| bounds.min).unwrap_or_default(),
            rle: snippet::write(&object_kind.shape).concat(),
            count: *count,
            soup: *soup,
        };
        Self {
            vivarium_search: VERSION,
            rule: rule.to_string(),
            definition: rule.definition().map(String::from),
            seed: prefix.clone(),
            symmetry: symmetry.to_string(),
            size: *size,
            densities: densities.iter().map(f64::to_string).collect(),
            soups: *soups,
            done: findings.soups,
            finds: findings.rarest_first().into_iter().map(stored).collect(),
            longest_lived: findings.longest_lived.clone(),
            cut_off: findings.cut_off.clone(),
            totals: findings.totals.clone(),
        }
    }

    pub fn read(json: &serde_json::Value) -> Result<Findings, StateError> {
        if json["vivarium_search"].as_u64().is_some_and(|version| version > VERSION.into()) {
            return Err(StateError::Newer);
        }
        let state = Self::deserialize(json).map_err(|_| StateError::Damaged)?;
        let plan = Plan {
            rule: Rule::restored(&state.rule, state.definition.as_deref())?,
            prefix: state.seed,
            symmetry: state.symmetry.parse().map_err(|_| StateError::Damaged)?,
            size: state.size,
            densities: super::read_densities(&state.densities.join(","))?,
            soups: state.soups,
        };
        let mut findings = Findings::new(plan.checked()?);
        let counted = state
            .totals
            .iter()
            .try_fold(0u64, |sum, totals| sum.checked_add(totals.soups).filter(|_| totals.adds_up()));
        if state.totals.len() != findings.totals.len()
            || counted != Some(state.done)
            || state.done > findings.plan.total()
        {
            return Err(StateError::Damaged);
        }
        for StoredFind { apgcode, name, period, displacement: [dx, dy], corner, rle, count, soup } in state.finds {
            let is_sane = dx.unsigned_abs().max(dy.unsigned_abs()).max(period) < 1 << 24 && count < 1 << 60;
            let shape = snippet::read(&rle).filter(|_| is_sane).ok_or(StateError::Damaged)?.translated(&corner);
            // Names are otherwise the catalogue's, which the page may not have fetched yet. There are a few hundred at most.
            let name = name.map(|name| &*name.leak());
            let identity =
                Identity { period, dx, dy, apgcode: apgcode.clone(), name, lattice: findings.plan.rule.lattice() };
            findings.finds.insert(apgcode, Find { object_kind: Arc::new(ObjectKind { identity, shape }), count, soup });
        }
        findings.soups = state.done;
        findings.longest_lived = state.longest_lived;
        findings.cut_off = state.cut_off;
        findings.totals = state.totals;
        Ok(findings)
    }
}
