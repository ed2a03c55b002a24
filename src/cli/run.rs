//! `run`: advances a pattern.

use serde_json::json;

use super::arguments::{RunArgs, is_standard_stream};
use super::error::CliError;
use super::input::{self, Output};
use super::messages::tell;
use super::output::{PatternOutput, print_line};
use super::progress::with_progress;
use crate::engine::{Advance, Evolver, give_back_memory};
use crate::format::Document;
use crate::world::World;

pub fn run(options: &RunArgs) -> Result<(), CliError> {
    let output_path = options.output.as_deref();
    let output = output_path.map(PatternOutput::checked).transpose()?;
    let destination = output.as_ref().map(|output| Output { path: output.path, format: Some(output.target.format) });
    let Document { world: start, about } = input::open_one(&options.input, destination)?;
    let first_generation = start.generation.clone();
    let start = if options.backward {
        start.time_reversed().ok_or(CliError::NotReversible(start.rule.to_string()))?
    } else {
        start
    };
    let mut evolver = Evolver::new(options.engine.settings());
    let Advance { mut world, error } =
        with_progress("Running", async |pace| evolver.advance(&start, &options.generations, pace).await);
    if let Some(past) = world.time_reversed().filter(|_| options.backward) {
        let distance = &world.generation - &first_generation;
        world = World { generation: &first_generation - distance.min(first_generation.clone()), ..past };
    }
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
    if let Some(output) = &output {
        output.save_or_rescue(Document { world, about })?;
    }
    if let Some(cause) = error {
        return Err(CliError::Stopped { cause, generation, population, is_saved: output.is_some() });
    }

    let report = if options.json {
        json!({"generation": generation.to_string(), "population": population.to_string(), "rule": rule}).to_string()
    } else {
        format!("Generation {generation}: population {population} under {rule}")
    };
    if output_path.is_some_and(is_standard_stream) {
        tell("note", &report);
        return Ok(());
    }
    print_line(&report)
}
