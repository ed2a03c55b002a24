//! The JSON that several subcommands share.

use serde_json::{Value, json};

use crate::analysis::{Growth, Identity};

pub fn growth_as_json(Growth { kind, repetition, .. }: &Growth) -> Value {
    let way = repetition.displacement;
    json!({"kind": kind.name(), "period": repetition.period, "dx": way.x, "dy": way.y})
}

pub fn output_as_json(growth: &Growth) -> Value {
    growth.products.iter().map(|product| count_as_json(&product.identity, product.count)).collect()
}

pub fn count_as_json(Identity { apgcode, name, period, .. }: &Identity, count: usize) -> Value {
    let mut json = json!({"apgcode": apgcode, "name": name, "count": count});
    // An apgcode includes the period, so only an object without one needs this key.
    if apgcode.is_none() {
        json["period"] = json!(period);
    }
    json
}
