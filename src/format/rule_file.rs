//! A rule file that is opened by itself. It gives an empty world under its rule.

use super::draft::Draft;
use super::error::ReadError;
use super::text::Lines;
use super::{ContentKind, Reading};
use crate::pattern::Pattern;

/// Reads text whose first line gives the rule this name.
pub fn read(name: &str, lines: &Lines<'_>) -> Result<Reading, ReadError> {
    let mut draft = Draft::new(lines);
    draft.book = draft.book.with_definition(lines.rest);
    draft.set_rule(name).map_err(ReadError::new)?;
    draft.about.add_name(name);
    let mut reading = draft.finish_with(&Pattern::default());
    reading.contents.kind = ContentKind::OnlyRules;
    Ok(reading)
}
