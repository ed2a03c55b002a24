//! A tab's attachments as an autosave holds them. Each pattern becomes the number of its root in the list of nodes,
//! beside its centre.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::record::Damage;
use crate::format::{NodeTable, NodeWriter};
use crate::job::Pace;
use crate::sandbox::tab::{Attachment, Attachments};

pub type StoredAttachments = BTreeMap<String, Value>;

pub async fn write(attachments: &Attachments, nodes: &mut NodeWriter<'_>, pace: &Pace) -> StoredAttachments {
    let mut stored = StoredAttachments::new();
    for (key, Attachment { json, patterns }) in attachments {
        let mut json = json.clone();
        for reference in pattern_references(&mut json) {
            let cells = &patterns[reference["root"].as_u64().unwrap_or_default() as usize];
            *reference = json!({ "root": nodes.add(cells, pace).await, "centre": cells.centre() });
        }
        stored.insert(key.clone(), json);
    }
    stored
}

pub fn read(stored: StoredAttachments, nodes: &NodeTable) -> Result<Attachments, Damage> {
    let mut attachments = Attachments::new();
    for (key, mut json) in stored {
        let mut patterns = Vec::new();
        for reference in pattern_references(&mut json) {
            let (root, centre) = serde_json::from_value(json!([reference["root"], reference["centre"]]))?;
            *reference = json!({ "root": patterns.len() });
            patterns.push(nodes.pattern(root, centre)?);
        }
        attachments.insert(key, Attachment { json, patterns });
    }
    Ok(attachments)
}

fn pattern_references(json: &mut Value) -> Vec<&mut Value> {
    match json {
        reference if reference.get("root").is_some() => vec![reference],
        Value::Array(items) => items.iter_mut().flat_map(pattern_references).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(pattern_references).collect(),
        _ => Vec::new(),
    }
}
