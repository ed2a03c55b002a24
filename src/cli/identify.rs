//! `identify`: names a still life, an oscillator or a spaceship.

use serde_json::{Value, json};

use super::arguments::Identify;
use super::error::CliError;
use super::input;
use super::messages::tell;
use super::output::print_line;
use super::progress::with_progress;
use crate::analysis::{self, Identity};

pub fn identify(options: &Identify) -> Result<(), CliError> {
    let world = input::open_one(&options.input, None)?.world;
    if world.rule.topology.is_bounded() {
        tell("note", "the cells are identified on the unbounded plane, without the world's edges");
    }
    let outcome = with_progress("Identifying", async |pace| analysis::identify(&world, pace).await);
    let report = match outcome {
        Ok(identity) if options.json => as_json(&identity).to_string(),
        Ok(identity) => as_words(&identity),
        Err(reason) if options.json => unknown_as_json(&reason).to_string(),
        Err(reason) => format!("unknown: {reason}"),
    };
    print_line(&report)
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
