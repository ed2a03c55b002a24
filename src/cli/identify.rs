//! `identify`: names a still life, an oscillator or a spaceship.

use serde_json::{Value, json};

use super::arguments::Identify;
use super::each::{self, Answer, Request};
use super::error::CliError;
use super::input;
use super::messages::tell;
use super::output::print_line;
use super::progress::with_progress;
use crate::analysis::{self, Identity};
use crate::world::World;

pub fn identify(options: &Identify) -> Result<(), CliError> {
    if options.each.each {
        let keys = &["kind", "period", "dx", "dy", "apgcode", "name", "reason"];
        let request = Request { input: &options.input, each: &options.each, is_json: options.json, keys };
        return each::report(&request, |world| Ok(answer(world)));
    }
    let Answer { words, json } = answer(&input::open_one(&options.input, None)?.world);
    print_line(&if options.json { json.to_string() } else { words })
}

fn answer(world: &World) -> Answer {
    if world.rule.topology.is_bounded() {
        tell("note", "the cells are identified on the unbounded plane, without the world's edges");
    }
    match with_progress("Identifying", async |pace| analysis::identify(world, pace).await) {
        Ok(identity) => Answer { words: as_words(&identity), json: as_json(&identity) },
        Err(reason) => Answer { words: format!("unknown: {reason}"), json: unknown_as_json(&reason) },
    }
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
