//! `run`: advances a pattern.

use std::path::Path;

use dashu_int::UBig;
use serde_json::json;

use super::arguments::{RunArgs, is_standard_stream};
use super::curve::Curve;
use super::error::CliError;
use super::input::{self, Output};
use super::output::{self, PatternOutput};
use super::progress::with_progress;
use crate::engine::{Advance, Evolver, give_back_memory};
use crate::format::Document;
use crate::job::Pace;
use crate::number::ratio;
use crate::world::World;

pub fn run(options: &RunArgs) -> Result<(), CliError> {
    let output = options.output.as_deref().map(PatternOutput::checked).transpose()?;
    let mut curve = Curve::checked(options)?;
    let curve_paths: Vec<&Path> = curve.iter().flat_map(Curve::paths).collect();
    let paths: Vec<&Path> = curve_paths.iter().copied().chain(options.output.as_deref()).collect();
    output::check_distinct(&paths)?;
    let destination = output.as_ref().map(|output| Output { path: output.path, format: Some(output.target.format) });
    let Document { world: start, about } = input::open_one_apart_from(&options.input, destination, &curve_paths)?;
    let start = if options.backward {
        start.time_reversed().ok_or(CliError::NotReversible(start.rule.to_string()))?
    } else {
        start
    };
    let mut evolver = Evolver::new(options.engine.settings());
    let Advance { world, error } =
        with_progress("Running", async |pace| advance(&start, &mut evolver, curve.as_mut(), options, pace).await);
    if output.is_some() {
        drop(evolver);
        give_back_memory();
    } else {
        // Skips the destructor: the operating system frees gigabytes of cache faster than the allocator would.
        std::mem::forget(evolver);
    }

    let generation = world.generation.clone();
    let population = world.cells.population();
    let rule = world.rule.to_string();
    let result = Document { world, about };
    // One output that fails must not cost the other.
    let curve_outcome = curve.map(|curve| curve.save(&result)).transpose();
    output.as_ref().map(|output| output.save_or_rescue(result)).transpose()?;
    curve_outcome?;
    if let Some(cause) = error {
        return Err(CliError::Stopped { cause, generation, population, is_saved: output.is_some() });
    }

    let report = if options.json {
        json!({"generation": generation.to_string(), "population": population.to_string(), "rule": rule}).to_string()
    } else {
        format!("Generation {generation}: population {population} under {rule}")
    };
    output::report(&report, paths.into_iter().any(is_standard_stream))
}

/// A run into the past starts from a reversed world, and ends with one that runs forward again.
async fn advance(
    start: &World,
    evolver: &mut Evolver,
    mut curve: Option<&mut Curve<'_>>,
    options: &RunArgs,
    pace: &Pace,
) -> Advance {
    let as_shown = |world: &World| match options.backward.then(|| world.time_reversed()).flatten() {
        Some(past) => {
            let distance = &world.generation - &start.generation;
            World { generation: &start.generation - distance.min(start.generation.clone()), ..past }
        }
        None => world.clone(),
    };
    let mut now = Advance { world: start.clone(), error: None };
    loop {
        if let Some(curve) = &mut curve {
            curve.note(&as_shown(&now.world));
        }
        let done = &now.world.generation - &start.generation;
        let left = &options.generations - &done;
        if left == UBig::ZERO || now.error.is_some() {
            return Advance { world: as_shown(&now.world), ..now };
        }
        let step = curve.as_ref().map(|curve| curve.step_after(&done)).filter(|step| *step < left).unwrap_or(left);
        let reached = ratio(&(done + &step), &options.generations);
        now = evolver.advance(&now.world, &step, pace).await;
        pace.report(reached as f32);
        pace.yield_if_due().await;
    }
}
