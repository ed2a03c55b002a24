//! Grids and coordinates in JSON, or in the lists of a program.

use serde_json::{Map, Value};

use super::error::GridError;
use super::facts::{self, is_one_of};
use super::fields::{self, plain};
use super::points::{self, Entry, integer};
use super::source::{Line, has_words};
use super::table::Table;
use super::{finish, literal};
use crate::format::budget::Limit;
use crate::format::draft::Draft;
use crate::format::error::ReadError;
use crate::format::text::Lines;
use crate::format::{ContentKind, Contents, Layout, Reading, printable};

/// Parsed, a list takes some twenty times its size.
const MAX_MEGABYTES: usize = 20;
const STATE_KEYS: &str = "alive isalive live islive living on active isactive filled state status value val v s type";
/// They tell one cell from another, and say nothing of its state.
const IDLE_KEYS: &str = "id key index neighbors neighbours";
const PLAIN_NAMES: &str = "cells initcells livecells alive grid board pattern data rows";

/// A pattern somewhere among the lists, with the keys around it.
struct Found<'a> {
    name: &'a str,
    facts: Vec<(&'a str, &'a Value)>,
    cells: Cells,
}

enum Cells {
    /// A word for each field.
    Rows(Vec<Vec<String>>),
    /// A symbol for each field.
    Picture(Vec<String>),
    Points(Vec<Entry>),
}

/// Reads the text, if it is made of lists. Several grids make a library.
pub async fn read_lists(lines: &Lines<'_>) -> Result<Option<Reading>, ReadError> {
    let text = lines.rest;
    let has_bracket =
        |line: &str| !line.starts_with(['#', '!']) && !line.starts_with("//") && line.contains(['[', '{', '(']);
    if !lines.any(has_bracket).await {
        return Ok(None);
    }
    let after_bracket = text.trim_start().strip_prefix(['[', '{']);
    let is_nothing_else = after_bracket.is_some_and(|rest| rest.trim_start().starts_with(['[', '{', '"']));
    if text.len() > MAX_MEGABYTES << 20 {
        return if is_nothing_else { Err(ReadError::new(GridError::LongList(MAX_MEGABYTES))) } else { Ok(None) };
    }
    let json = serde_json::from_str::<Value>(text).ok();
    let readings = match json.clone().map_or_else(|| literal::parse(text), |json| Ok(vec![json])) {
        Err(error) if is_nothing_else || text.contains("[[") => return Err(ReadError::new(error)),
        readings => readings.unwrap_or_default(),
    };
    let mut found = Vec::new();
    for reading in &readings {
        if found.is_empty() {
            search(reading, "", &[], &mut found);
        }
    }
    match json {
        _ if found.len() == 1 => return read_one(found.swap_remove(0), lines).await.map(Some),
        _ if !found.is_empty() => lines.budget.spend(Limit::Shapes, found.len() as u64)?,
        Some(Value::Array(items)) if items.len() > 1 && items.iter().all(Value::is_number) => {
            return Err(ReadError::new(GridError::NoWidth));
        }
        Some(_) if is_nothing_else => return Err(ReadError::new(GridError::NoGridInLists)),
        _ => return Ok(None),
    }
    let mut contents = Contents { kind: ContentKind::Series, ..Contents::default() };
    for (index, each) in found.into_iter().enumerate() {
        let source = format!("list {}", index + 1);
        contents.add(&source, &source, read_one(each, lines).await);
        lines.budget.check()?;
    }
    contents.finish().map(Some)
}

async fn read_one(Found { name, mut facts, cells }: Found<'_>, lines: &Lines<'_>) -> Result<Reading, ReadError> {
    let mut draft = Draft::new(lines);
    draft.about.name = printable(name);
    // Where no key gives the world's size, rows do.
    let size = if let Cells::Rows(rows) = &cells { [rows[0].len(), rows.len()] } else { [0, 0] }.map(Value::from);
    facts.splice(..0, [("width", &size[0]), ("height", &size[1])]);
    let counts_from_corner = facts::read(&facts, &mut draft).map_err(ReadError::new)?;
    draft.take_answered_rule().map_err(ReadError::new)?;
    let mut table = match cells {
        Cells::Points(entries) => points::table_of(entries.into_iter()),
        Cells::Picture(rows) => {
            let rows: Vec<Line<'_>> = rows.iter().map(|text| Line { number: 0, text, begins_panel: false }).collect();
            fields::split(&rows, None, lines.pace).await
        }
        Cells::Rows(rows) => {
            let entries = rows.iter().map(|row| points::entry(row.iter().map(String::as_str))).collect::<Option<_>>();
            entries.and_then(|entries| points::of_entries(entries, None, &mut draft)).unwrap_or_else(|| table_of(&rows))
        }
    };
    table.counts_from_corner = counts_from_corner && table.points.iter().flatten().all(|&place| place >= 0);
    finish(table, draft, lines.pace).await
}

fn table_of(rows: &[Vec<String>]) -> Table {
    let mut table = Table::default();
    table.is_delimited = true;
    rows.iter().for_each(|row| table.push_words(0, row.iter().map(|word| plain(word))));
    table
}

/// Adds the patterns in the value, which has this name and stands among these facts.
fn search<'a>(value: &'a Value, name: &'a str, facts: &[(&'a str, &'a Value)], found: &mut Vec<Found<'a>>) {
    let width = facts.iter().rfind(|(key, _)| is_one_of(facts::WIDTH, key)).and_then(|(_, value)| whole(value));
    match value {
        Value::Array(items) => match cells_in(items, width) {
            Some(cells) => found.push(Found { name, facts: facts.into(), cells }),
            None => items.iter().for_each(|item| search(item, name, facts, found)),
        },
        Value::Object(entries) => {
            let mut facts = facts.to_vec();
            add_facts(entries, &mut facts);
            for (key, inner) in entries.iter().filter(|(key, _)| !key.to_lowercase().starts_with("rule")) {
                search(inner, if is_one_of(PLAIN_NAMES, key) { name } else { key }, &facts, found);
            }
        }
        _ => {}
    }
}

/// Single values and short lists of them are facts, and so are those of an object of settings.
fn add_facts<'a>(entries: &'a Map<String, Value>, facts: &mut Vec<(&'a str, &'a Value)>) {
    const LONGEST_LIST: usize = 8;
    let is_fact = |value: &Value| {
        value
            .as_array()
            .map_or(!value.is_object(), |items| items.len() <= LONGEST_LIST && items.iter().all(Value::is_number))
    };
    for (key, value) in entries {
        match value {
            Value::Object(inner) if inner.values().all(|value| is_fact(value) || value.is_object()) => {
                facts.extend(is_one_of("rule rules", key).then_some((key.as_str(), value)));
                add_facts(inner, facts);
            }
            _ if is_fact(value) || key.to_lowercase().starts_with("rule") => facts.push((key, value)),
            _ => {}
        }
    }
}

/// A single value, or the state of a cell that is an object. Keys that are not known make a word that is not either.
fn word(value: &Value) -> Option<String> {
    match value {
        Value::String(word) => Some(word.clone()),
        Value::Null => Some(String::new()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        Value::Object(entries) => {
            let state = STATE_KEYS.split(' ').find_map(|name| entries.iter().find(|(key, _)| is_one_of(name, key)));
            let others = entries.iter().filter(|(key, _)| points::axis(key).is_none() && !is_one_of(IDLE_KEYS, key));
            let single = |value: &Value| word(value).filter(|_| !value.is_object());
            let others: Vec<String> =
                others.map(|(key, value)| Some(format!("{key}:{}", single(value)?))).collect::<Option<_>>()?;
            state
                .map_or(Some(if others.is_empty() { "1".into() } else { others.join("/") }), |(_, value)| single(value))
        }
        Value::Array(_) => None,
    }
}

fn whole(value: &Value) -> Option<i64> {
    integer(word(value).filter(|_| !value.is_object())?.trim_end_matches('.'))
}

/// The entry of an object such as `{"x": 2, "y": 3, "alive": true}`.
fn point(item: &Value) -> Option<Entry> {
    let along = |axis| {
        item.as_object()?.iter().find(|(key, _)| points::axis(key) == Some(axis)).and_then(|(_, value)| whole(value))
    };
    Some(([along(Layout::ColumnFirst)?, along(Layout::RowFirst)?], Some(plain(&word(item)?).into())))
}

/// What the list holds, if it is one pattern. With a width, it may be all rows in one.
fn cells_in(items: &[Value], width: Option<i64>) -> Option<Cells> {
    items.first()?;
    let cells = items.iter().flat_map(|item| item.as_array().map_or(std::slice::from_ref(item), Vec::as_slice));
    if let Some(entries) = cells.map(point).collect::<Option<Vec<_>>>().filter(|entries| !entries.is_empty()) {
        return Some(Cells::Points(entries));
    }
    let row = |items: &[Value]| {
        let words: Vec<String> = items.iter().map(word).collect::<Option<_>>()?;
        (items.iter().all(Value::is_object) || !has_words(&words.join("\t"))).then_some(words)
    };
    if let Some(rows) = items.iter().map(|item| item.as_str().map(String::from)).collect::<Option<Vec<_>>>()
        && rows.iter().any(|row| row.chars().count() > 1 && plain(row).len() > 1 && !super::legend::is_known_word(row))
    {
        let symbols: std::collections::BTreeSet<char> = rows.iter().flat_map(|row| row.chars()).collect();
        let is_even = rows.iter().all(|row| row.chars().count() == rows[0].chars().count());
        let is_picture = rows.len() > 1
            && (symbols.len() <= 3 || is_even || symbols.contains(&'H'))
            && !rows.iter().any(|row| has_words(row));
        return is_picture.then_some(Cells::Picture(rows));
    }
    let width =
        width.and_then(|width| usize::try_from(width).ok()).filter(|&width| width > 0 && items.len() > width.max(2));
    let flat = width
        .filter(|&width| items.len().is_multiple_of(width))
        .and_then(|width| items.chunks(width).map(row).collect());
    let rows: Vec<Vec<String>> = flat.or_else(|| items.iter().map(|item| row(item.as_array()?)).collect())?;
    rows.iter().any(|row| row.len() > 1).then_some(Cells::Rows(rows))
}
