//! `identify --each --duplicates`: the patterns of an input that have the same digest.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::arguments::Input;
use super::error::CliError;
use super::input::{self, InputEntry};
use super::messages::tell;
use super::output::print_line;
use super::progress::with_progress;
use crate::format::{Document, printable};

/// A pattern of the input.
struct Member {
    index: usize,
    name: Option<String>,
    source: Option<String>,
}

impl Member {
    fn label(&self) -> String {
        match (&self.source, &self.name) {
            (Some(source), Some(name)) if !source.contains(name) => format!("{source} ({name})"),
            (Some(label), _) | (_, Some(label)) => label.clone(),
            (None, None) => format!("pattern {}", self.index),
        }
    }
}

/// A line for each group, in the order of their first patterns.
pub fn report(input: &Input, is_json: bool) -> Result<(), CliError> {
    let entries = input::open_each(input, None)?;
    let total = entries.len();
    let mut failed = 0;
    let mut groups = BTreeMap::<String, Vec<Member>>::new();
    for (index, InputEntry { source, document }) in (1..).zip(entries) {
        match document {
            Ok(Document { world, about }) => {
                let digest =
                    with_progress("Comparing", async |pace| world.cells.digest(world.rule.lattice(), pace).await);
                let name = Some(about.name).filter(|name| !name.is_empty());
                groups.entry(digest).or_default().push(Member { index, name, source });
            }
            Err(error) => {
                failed += 1;
                tell("warning", &format!("{}: {error}", source.unwrap_or_default()));
            }
        }
    }
    let mut groups: Vec<_> = groups.into_iter().filter(|(_, members)| members.len() > 1).collect();
    groups.sort_by_key(|(_, members)| members[0].index);
    if groups.is_empty() {
        tell("note", "there are no duplicates");
    }
    for (digest, members) in groups {
        let as_json =
            |Member { index, name, source }: &Member| json!({"index": index, "pattern": name, "source": source});
        print_line(&if is_json {
            json!({"digest": digest, "patterns": members.iter().map(as_json).collect::<Value>()}).to_string()
        } else {
            printable(&format!("{digest}: {}", members.iter().map(Member::label).collect::<Vec<_>>().join(", ")))
        })?;
    }
    if failed > 0 { Err(CliError::SomeFailed { failed, total }) } else { Ok(()) }
}
