//! `census`: runs a pattern until it settles, and counts its objects.

use dashu_int::UBig;
use serde_json::{Value, json};

use super::arguments;
use super::each::{self, Answer, Request};
use super::error::CliError;
use super::input;
use super::json::{count_as_json, growth_as_json, output_as_json};
use super::messages::tell;
use super::output::print_line;
use super::progress::with_progress;
use crate::analysis::{self, Fate, Growth, Identity, Survey, Tally};
use crate::world::World;

/// A world as it settled, or as it stood at the generation limit.
struct Report {
    headline: String,
    is_settled: bool,
    world: World,
    objects: Vec<Tally<Identity>>,
    unknown_cells: UBig,
    /// Guns, puffers and rakes. Their cells are counted above too, as objects or as unknown.
    machines: Vec<Tally<Growth>>,
}

pub fn census(options: &arguments::CensusArgs) -> Result<(), CliError> {
    if options.each.each {
        let keys = &["settled_at", "generation", "population", "objects", "unknown_cells"];
        let request = Request { input: &options.input, each: &options.each, is_json: options.json, keys };
        return each::report(&request, |world| {
            let report = Report::of(world, options)?;
            Ok(Answer { words: report.as_line(), json: report.as_json() })
        });
    }
    let report = Report::of(&input::open_one(&options.input, None)?.world, options)?;
    let text = if options.json { report.as_json().to_string() } else { report.as_words() };
    print_line(&text)
}

impl Report {
    fn of(start: &World, options: &arguments::CensusArgs) -> Result<Self, CliError> {
        let settings = options.engine.settings();
        let outcome = with_progress("Settling", async |pace| {
            analysis::run_to_fate(start, &options.generations, settings, pace).await
        });
        Ok(outcome.map_err(CliError::job)?.map_or_else(Self::unsettled, Self::settled))
    }

    fn settled(fate: Fate) -> Self {
        Self {
            headline: fate.to_string(),
            is_settled: true,
            world: fate.world,
            objects: fate.census.tallies,
            unknown_cells: fate.census.unknown_cells.into(),
            machines: Vec::new(),
        }
    }

    /// Counts the world as it stands. If that cannot be done, all its cells are unknown.
    fn unsettled(world: World) -> Self {
        let headline = format!(
            "Gave up at generation {} without seeing it settle: {} cells",
            world.generation,
            world.cells.population()
        );
        let survey = with_progress("Counting", async |pace| analysis::survey(&world, pace).await);
        let (objects, unknown_cells, machines) = match survey {
            Ok(Survey { objects_only, machines, .. }) => {
                (objects_only.tallies, UBig::from(objects_only.unknown_cells), machines)
            }
            Err(reason) => {
                tell("warning", &reason.to_string());
                (Vec::new(), world.cells.population(), Vec::new())
            }
        };
        Self { headline, is_settled: false, world, objects, unknown_cells, machines }
    }

    fn as_json(&self) -> Value {
        let objects: Value =
            self.objects.iter().map(|tally| count_as_json(&tally.identity, tally.places.len())).collect();
        let machine = |Tally { identity, places, .. }: &Tally<Growth>| {
            let (growth, output) = (growth_as_json(identity), output_as_json(identity));
            json!({"name": identity.name, "count": places.len(), "growth": growth, "output": output})
        };
        let generation = self.world.generation.to_string();
        json!({
            "settled_at": self.is_settled.then_some(&generation),
            "generation": generation,
            "population": self.world.cells.population().to_string(),
            "objects": objects,
            "machines": self.machines.iter().map(machine).collect::<Value>(),
            "unknown_cells": self.unknown_cells.to_string(),
        })
    }

    fn as_line(&self) -> String {
        let tallies = self.objects.iter().map(|tally| format!("{} {}", tally.places.len(), tally.identity.label()));
        let unknown = &self.unknown_cells;
        let objects: Vec<String> =
            tallies.chain((!unknown.is_zero()).then(|| format!("{unknown} cells in no known object"))).collect();
        if objects.is_empty() { self.headline.clone() } else { format!("{} ({})", self.headline, objects.join(", ")) }
    }

    fn as_words(&self) -> String {
        let mut lines = vec![self.headline.clone()];
        for tally in &self.objects {
            lines.push(format!("{:>8}  {} ({})", tally.places.len(), tally.identity.label(), tally.identity.kind()));
        }
        if !self.unknown_cells.is_zero() {
            lines.push(format!("{:>8}  cells in no known object", self.unknown_cells));
        }
        if !self.machines.is_empty() {
            lines.push("These cells include:".into());
            lines.extend(self.machines.iter().map(|tally| format!("{:>8}  {}", tally.places.len(), tally.identity)));
        }
        lines.join("\n")
    }
}
