//! `identify`: names an object or a machine, or else says what the pattern becomes or how it grows.

use serde_json::{Value, json};

use super::arguments::IdentifyArgs;
use super::duplicates;
use super::each::{self, Answer};
use super::error::CliError;
use super::json::{count_as_json, growth_as_json, output_as_json};
use super::progress::with_progress;
use crate::analysis::{self, Examination, Fate, Identity, Measures, Trend};
use crate::world::World;

/// The columns of the CSV.
const KEYS: &str = "kind period dx dy apgcode name reason digest growth/kind growth/period growth/dx growth/dy \
    becomes/generation becomes/population trend/class trend/generations trend/exponent bounding_box/width \
    bounding_box/height population/min population/max heat volatility mod min_rule max_rule";

pub fn identify(options: &IdentifyArgs) -> Result<(), CliError> {
    if options.duplicates {
        return duplicates::report(&options.input, options.json);
    }
    let keys: Vec<&str> = KEYS.split(' ').collect();
    each::report(&options.input, &options.each, options.json, &keys, |world| Ok(answer(world, options)))
}

fn answer(world: &World, options: &IdentifyArgs) -> Answer {
    let generations = options.generations.as_ref().map(|count| count.try_into().unwrap_or(u64::MAX));
    let Examination { identity, measures, growth, fate, trend, digest } =
        with_progress("Identifying", async |pace| analysis::examine(world, generations, pace).await);
    let mut answer = match &identity {
        Ok(identity) => Answer { words: as_words(identity), json: as_json(identity) },
        Err(reason) => Answer { words: format!("unknown: {reason}"), json: unknown_as_json(reason) },
    };
    if let Some(Trend { class, generations, exponent }) = trend {
        let generations = generations.map(|count| count.to_string());
        answer.json["trend"] = json!({"class": <&str>::from(class), "generations": generations, "exponent": exponent});
    }
    if let Some(growth) = growth {
        answer.words = growth.to_string();
        answer.json["growth"] = growth_as_json(&growth);
        answer.json["output"] = output_as_json(&growth);
    } else if let Some(fate) = fate {
        answer.words = fate.outcome();
        answer.json["becomes"] = fate_as_json(&fate);
    } else if let Some(trend) = trend.filter(|trend| trend.generations.is_some()) {
        answer.words = if trend.is_growth() { trend.to_string() } else { format!("{}; {trend}", answer.words) };
    }
    if options.measures {
        let separator = if options.each.each { "; " } else { "\n" };
        for (name, value) in measures.iter().flat_map(Measures::facts).chain([("digest", digest.clone())]) {
            answer.words += &format!("{separator}{name}: {value}");
        }
    }
    if let Some(measures) = &measures {
        add_measures(measures, &mut answer.json);
    }
    answer.json["digest"] = digest.into();
    answer
}

fn fate_as_json(Fate { world, census, .. }: &Fate) -> Value {
    json!({
        "generation": world.generation.to_string(),
        "population": world.cells.population().to_string(),
        "objects": census.tallies.iter().map(|tally| count_as_json(&tally.identity, tally.places.len())).collect::<Value>(),
        "unknown_cells": census.unknown_cells.to_string(),
    })
}

fn add_measures(measures: &Measures, json: &mut Value) {
    let Measures { size, population: [least, greatest], heat, volatility, modulus, rules } = measures;
    json["bounding_box"] = json!({"width": size.x.to_string(), "height": size.y.to_string()});
    json["population"] = json!({"min": least.to_string(), "max": greatest.to_string()});
    json["heat"] = json!(heat);
    json["volatility"] = json!(volatility);
    json["mod"] = json!(modulus);
    json["min_rule"] = json!(rules.as_ref().map(|rules| &rules[0]));
    json["max_rule"] = json!(rules.as_ref().map(|rules| &rules[1]));
}

fn as_words(identity: &Identity) -> String {
    match (&identity.name, &identity.apgcode) {
        (Some(_), Some(code)) => format!("{identity}, {code}"),
        _ => identity.to_string(),
    }
}

fn as_json(identity: &Identity) -> Value {
    let Identity { period, dx, dy, apgcode, name, .. } = identity;
    json!({"kind": identity.kind(), "period": period, "dx": dx, "dy": dy, "apgcode": apgcode, "name": name})
}

fn unknown_as_json(reason: &impl ToString) -> Value {
    json!({
        "kind": "unknown",
        "period": null,
        "dx": null,
        "dy": null,
        "apgcode": null,
        "name": null,
        "reason": reason.to_string(),
    })
}
