//! `identify`: names a still life, an oscillator, a spaceship, a gun, a puffer or a rake.

use serde_json::{Value, json};

use super::arguments::IdentifyArgs;
use super::each::{self, Answer, Request};
use super::error::CliError;
use super::input;
use super::json::{growth_as_json, output_as_json};
use super::output::print_line;
use super::progress::with_progress;
use crate::analysis::{self, Examination, Identity, Measures};
use crate::world::World;

pub fn identify(options: &IdentifyArgs) -> Result<(), CliError> {
    if options.each.each {
        let keys = &[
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
        let request = Request { input: &options.input, each: &options.each, is_json: options.json, keys };
        return each::report(&request, |world| {
            let mut facts = Vec::new();
            let mut answer = answer(world, &mut facts);
            answer.words.extend(facts.iter().filter(|_| options.measures).map(|fact| format!("; {fact}")));
            Ok(answer)
        });
    }
    let mut facts = Vec::new();
    let Answer { words, json } = answer(&input::open_one(&options.input, None)?.world, &mut facts);
    if options.json {
        return print_line(&json.to_string());
    }
    print_line(&words)?;
    facts.iter().filter(|_| options.measures).try_for_each(|fact| print_line(fact))
}

/// The measures in words go to `facts`, since the answer itself is one line.
fn answer(world: &World, facts: &mut Vec<String>) -> Answer {
    let Examination { identity, measures, growth } =
        with_progress("Identifying", async |pace| analysis::examine(world, pace).await);
    let mut answer = match identity {
        Ok(identity) => Answer { words: as_words(&identity), json: as_json(&identity) },
        Err(reason) => Answer { words: format!("unknown: {reason}"), json: unknown_as_json(&reason) },
    };
    if let Some(measures) = measures {
        add_measures(&measures, &mut answer.json);
        facts.extend(measures.facts().into_iter().map(|(name, value)| format!("{name}: {value}")));
    }
    if let Some(growth) = growth {
        answer.words = growth.to_string();
        answer.json["growth"] = growth_as_json(&growth);
        answer.json["output"] = output_as_json(&growth);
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
    if identity.name.is_some()
        && let Some(code) = &identity.apgcode
    {
        return format!("{identity}, {code}");
    }
    identity.to_string()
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
