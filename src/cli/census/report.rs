//! What a census has counted, in words and as JSON.

use std::cmp::Reverse;

use dashu_int::UBig;
use serde_json::{Value, json};

use super::places::Place;
use crate::analysis::{self, Fate, Growth, Identity, Survey, Tally};
use crate::cli::arguments;
use crate::cli::error::CliError;
use crate::cli::json::{count_as_json, growth_as_json, output_as_json};
use crate::cli::messages::tell;
use crate::cli::progress::with_progress;
use crate::world::World;

/// A world as it settled, or as it stood at the generation limit.
pub struct Report {
    headline: String,
    is_settled: bool,
    pub world: World,
    pub objects: Vec<Tally<Identity>>,
    /// For each kind, if they were asked for.
    pub places: Vec<Vec<Place>>,
    unknown_cells: UBig,
    /// Guns, puffers and rakes. Their cells are counted above too, as objects or as unknown.
    machines: Vec<Tally<Growth>>,
}

impl Report {
    pub fn of(start: &World, options: &arguments::CensusArgs) -> Result<Self, CliError> {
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
            places: Vec::new(),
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
        Self { headline, is_settled: false, world, objects, places: Vec::new(), unknown_cells, machines }
    }

    /// Keeps one kind of object. Among the equally rare, the rarest is the largest.
    pub fn keep_only(&mut self, wanted: &str) -> Result<(), CliError> {
        const MAX_SUGGESTED: usize = 8;
        self.objects.sort_by_key(|tally| (tally.places.len(), Reverse(tally.shape.root().population())));
        let is_wanted = |Tally { identity, .. }: &Tally<Identity>| {
            ["rarest"]
                .into_iter()
                .chain(identity.name)
                .chain(identity.apgcode.as_deref())
                .any(|name| name.eq_ignore_ascii_case(wanted.trim()))
        };
        let Some(index) = self.objects.iter().position(is_wanted) else {
            let found = self.objects.iter().take(MAX_SUGGESTED).map(|tally| tally.identity.label()).collect();
            return Err(CliError::NoSuchObject { wanted: wanted.into(), found });
        };
        self.objects = vec![self.objects.swap_remove(index)];
        Ok(())
    }

    pub fn as_json(&self) -> Value {
        let mut objects: Vec<Value> =
            self.objects.iter().map(|tally| count_as_json(&tally.identity, tally.places.len())).collect();
        for (object, places) in objects.iter_mut().zip(&self.places) {
            object["places"] = places.iter().map(Place::as_json).collect();
        }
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

    pub fn as_line(&self) -> String {
        let tallies = self.objects.iter().map(|tally| format!("{} {}", tally.places.len(), tally.identity.label()));
        let unknown = &self.unknown_cells;
        let objects: Vec<String> =
            tallies.chain((!unknown.is_zero()).then(|| format!("{unknown} cells in no known object"))).collect();
        if objects.is_empty() { self.headline.clone() } else { format!("{} ({})", self.headline, objects.join(", ")) }
    }

    pub fn as_words(&self) -> String {
        let mut lines = vec![self.headline.clone()];
        for (index, tally) in self.objects.iter().enumerate() {
            lines.push(format!("{:>8}  {} ({})", tally.places.len(), tally.identity.label(), tally.identity.kind()));
            lines.extend(self.places.get(index).into_iter().flatten().map(|place| format!("{:12}{place}", "")));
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
