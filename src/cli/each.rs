//! `--each`: a line for every pattern of the input, as words, JSON or a row of CSV.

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

/// What a subcommand says about one pattern.
pub struct Answer {
    /// The answer as one line of text.
    pub words: String,
    /// The answer as a JSON object.
    pub json: Value,
}

/// What a subcommand was asked for.
pub struct Request<'a> {
    pub input: &'a Input,
    pub each: &'a Each,
    pub is_json: bool,
    /// The keys of its answers, which are the columns of the CSV.
    pub keys: &'a [&'a str],
}

/// Prints each line as soon as it is known, and stops if the pipe is closed. Fails at the end if any pattern did.
pub fn report(
    request: &Request<'_>,
    mut answer: impl FnMut(&World) -> Result<Answer, CliError>,
) -> Result<(), CliError> {
    let table_path = request.each.csv.as_deref();
    table_path.filter(|path| !is_standard_stream(path)).map(output::check_place).transpose()?;
    let entries = input::open_each(request.input, table_path)?;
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
            let line = if request.is_json { record.to_string() } else { printable(&format!("{label}: {words}")) };
            if !output::offer(format!("{line}\n").as_bytes())? && table_path.is_none() {
                break;
            }
        }
        records.extend(table_path.map(|_| record));
    }
    if let Some(path) = table_path {
        save_table(&records, request.keys, path)?;
    }
    if failed > 0 { Err(CliError::SomeFailed { failed, total }) } else { Ok(()) }
}

fn save_table(records: &[Value], keys: &[&str], path: &Path) -> Result<(), CliError> {
    let columns = [&FIRST_KEYS, keys, &["error"]].concat();
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(&columns).map_err(CliError::job)?;
    for record in records {
        let is_name = |column| ["pattern", "source"].contains(&column);
        let fields = columns.iter().map(|&column| {
            if is_name(column) { spreadsheet_text(field(&record[column])) } else { field(&record[column]) }
        });
        table.write_record(fields).map_err(CliError::job)?;
    }
    output::save_bytes(&table.into_inner().map_err(|error| CliError::job(error.into_error()))?, path)
}

fn field(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(objects) => {
            let tally = |object: &Value| {
                format!(
                    "{} {}",
                    object["count"],
                    object["name"].as_str().or(object["apgcode"].as_str()).unwrap_or("unnamed")
                )
            };
            objects.iter().map(tally).collect::<Vec<_>>().join(", ")
        }
        Value::Object(keys) => {
            keys.iter().map(|(key, value)| format!("{key} {}", field(value))).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}
