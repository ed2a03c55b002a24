//! `identify`: names a still life, an oscillator, a spaceship, a gun, a puffer or a rake.

use serde_json::{Value, json};

use super::arguments::IdentifyArgs;
use super::each::{self, Answer};
use super::error::CliError;
use super::json::{growth_as_json, output_as_json};
use super::progress::with_progress;
use crate::analysis::{self, Examination, Identity, Measures};
use crate::world::World;

pub fn identify(options: &IdentifyArgs) -> Result<(), CliError> {
    let keys = [
        "kind",
        "period",
        "dx",
        "dy",
        "apgcode",
        "name",
        "reason",
        "growth",
        "bounding_box",
        "population",
        "heat",
        "volatility",
        "mod",
        "min_rule",
        "max_rule",
    ];
    each::report(&options.input, &options.each, options.json, &keys, |world| Ok(answer(world, options)))
}

fn answer(world: &World, options: &IdentifyArgs) -> Answer {
    let Examination { identity, measures, growth } =
        with_progress("Identifying", async |pace| analysis::examine(world, pace).await);
    let mut answer = match identity {
        Ok(identity) => Answer { words: as_words(&identity), json: as_json(&identity) },
        Err(reason) => Answer { words: format!("unknown: {reason}"), json: unknown_as_json(&reason) },
    };
    if let Some(growth) = growth {
        answer.words = growth.to_string();
        answer.json["growth"] = growth_as_json(&growth);
        answer.json["output"] = output_as_json(&growth);
    }
    if let Some(measures) = measures {
        add_measures(&measures, &mut answer.json);
        if options.measures {
            let separator = if options.each.each { "; " } else { "\n" };
            for (name, value) in measures.facts() {
                answer.words += &format!("{separator}{name}: {value}");
            }
        }
    }
    answer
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
    let Identity { period, dx, dy, apgcode, name } = identity;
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
