//! `search --state`.

use std::io::ErrorKind;
use std::path::Path;

use crate::cli::arguments::is_standard_stream;
use crate::cli::error::CliError;
use crate::cli::output;
use crate::format::MAX_BYTES;
use crate::host;
use crate::search::{Findings, Plan, SearchState};

/// The findings so far, or none if there is no file yet. The plan may ask for more soups, and leave out the seed.
pub fn resume(path: &Path, plan: Plan, has_seed: bool) -> Result<Findings, CliError> {
    let refused = |cause: String| CliError::job(format!("cannot go on from {}: {cause}", path.display()));
    if is_standard_stream(path) {
        return Err(refused("a state must be a file".into()));
    }
    let bytes = match host::read_start(path, MAX_BYTES) {
        Ok(bytes) if !bytes.is_empty() => bytes,
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(refused(error.to_string())),
        _ => return Ok(Findings::new(plan)),
    };
    let json = serde_json::from_slice(&bytes).unwrap_or_default();
    let mut findings = SearchState::read(&json).map_err(|cause| refused(cause.to_string()))?;
    let old = &findings.plan;
    let [width, height] = old.block();
    let densities: Vec<String> = old.densities.iter().map(f64::to_string).collect();
    let flags = [
        (old.rule == plan.rule, format!("--rule {}", old.rule)),
        (!has_seed || old.prefix == plan.prefix, format!("--seed {}", old.prefix)),
        (old.symmetry == plan.symmetry, format!("--symmetry {}", old.symmetry)),
        (old.block() == plan.block(), format!("--size {width}x{height}")),
        (old.densities == plan.densities, format!("--density {}", densities.join(","))),
        (findings.soups <= plan.total(), format!("--soups {}", old.soups)),
    ];
    if let Some((_, flag)) = flags.into_iter().find(|(is_same, _)| !is_same) {
        return Err(refused(format!("that search had {flag}; give that, or another file")));
    }
    findings.plan.soups = plan.soups;
    Ok(findings)
}

pub fn save(findings: &Findings, path: &Path) -> Result<(), CliError> {
    output::save_bytes(&serde_json::to_vec(&SearchState::of(findings)).expect("it is plain data"), path)
}
