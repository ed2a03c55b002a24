//! Prints a subcommand's answer. With `--each`, that is a line for every pattern, as words, JSON or a row of CSV.

use std::path::Path;

use serde_json::{Value, json};

use super::arguments::{Each, Input, is_standard_stream};
use super::error::CliError;
use super::input::{self, InputEntry};
use super::output;
use crate::format::{printable, spreadsheet_text};
use crate::world::World;

/// The keys of every line, before those of the subcommand.
const FIRST_KEYS: [&str; 3] = ["index", "pattern", "source"];

/// A spreadsheet could take these for a formula, a number or a date.
const TEXT_KEYS: [&str; 2] = ["pattern", "source"];

/// What a subcommand says about one pattern.
pub struct Answer {
    /// The answer as text. With `--each`, it must be one line.
    pub words: String,
    /// The answer as a JSON object.
    pub json: Value,
}

/// Prints each answer as soon as it is known, and stops if the pipe is closed. Fails at the end if any pattern did.
/// The `keys` of the answers, such as `period` or `growth/kind`, are the columns of the CSV.
pub fn report(
    input: &Input,
    each: &Each,
    is_json: bool,
    keys: &[&str],
    answer: impl Fn(&World) -> Result<Answer, CliError>,
) -> Result<(), CliError> {
    if !each.each {
        let Answer { words, json } = answer(&input::open_one(input, None)?.world)?;
        return output::print_line(&if is_json { json.to_string() } else { words });
    }
    let table_path = each.csv.as_deref();
    table_path.map(output::check_place).transpose()?;
    let entries = input::open_each(input, table_path)?;
    let total = entries.len();
    let mut failed = 0;
    let mut records = Vec::new();
    for (index, InputEntry { source, document }) in (1..).zip(entries) {
        let name = document.as_ref().ok().map(|document| document.about.name.clone()).filter(|name| !name.is_empty());
        let outcome = document.map_err(CliError::job).and_then(|document| answer(&document.world));
        failed += usize::from(outcome.is_err());
        let Answer { words, json: mut record } = outcome.unwrap_or_else(|error| Answer {
            words: format!("error: {error}"),
            json: json!({"error": error.to_string()}),
        });
        let label = name.clone().or(source.clone()).unwrap_or_else(|| format!("pattern {index}"));
        for (key, value) in FIRST_KEYS.into_iter().zip([json!(index), json!(name), json!(source)]) {
            record[key] = value;
        }
        if !table_path.is_some_and(is_standard_stream) {
            let line = if is_json { record.to_string() } else { printable(&format!("{label}: {words}")) };
            if !output::offer(format!("{line}\n").as_bytes())? && table_path.is_none() {
                break;
            }
        }
        records.extend(table_path.map(|_| record));
    }
    if let Some(path) = table_path {
        save_table(&records, keys, path)?;
    }
    if failed > 0 { Err(CliError::SomeFailed { failed, total }) } else { Ok(()) }
}

/// Each kind among the answers' `objects` gets a column of its counts.
fn save_table(records: &[Value], keys: &[&str], path: &Path) -> Result<(), CliError> {
    let keys = [&FIRST_KEYS, keys, &["error"]].concat();
    let mut kinds = Vec::new();
    for kind in records.iter().flat_map(counts).map(|(kind, _)| kind) {
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    let mut table = csv::Writer::from_writer(Vec::new());
    let headings = keys.iter().map(|key| key.replace('/', "_")).chain(kinds.iter().cloned().map(spreadsheet_text));
    table.write_record(headings).map_err(CliError::job)?;
    for record in records {
        let field = |key: &&str| match record.pointer(&format!("/{key}")) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) if TEXT_KEYS.contains(key) => spreadsheet_text(text.clone()),
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
        };
        let count = |kind: &String| {
            let count: u64 = counts(record).filter(|(each, _)| each == kind).map(|(_, count)| count).sum();
            if record["objects"].is_array() { count.to_string() } else { String::new() }
        };
        table.write_record(keys.iter().map(field).chain(kinds.iter().map(count))).map_err(CliError::job)?;
    }
    output::save_bytes(&table.into_inner().map_err(|error| CliError::job(error.into_error()))?, path)
}

/// The name or the code of each kind of object in an answer, with its count.
fn counts(record: &Value) -> impl Iterator<Item = (String, u64)> {
    record["objects"].as_array().into_iter().flatten().map(|object| {
        let kind = object["name"].as_str().or(object["apgcode"].as_str()).unwrap_or("unnamed");
        (kind.into(), object["count"].as_u64().unwrap_or_default())
    })
}
