//! Grids and coordinates in JSON, or in the lists of a program.

use serde_json::{Map, Value};

use super::error::GridError;
use super::fields::Splitter;
use super::line::Line;
use super::pairs::{self, Order, are_coordinates, integer};
use super::source::is_title;
use super::{Grid, literal};
use crate::format::budget::Limit;
use crate::format::draft::Draft;
use crate::format::error::ReadError;
use crate::format::text::Lines;
use crate::format::{ContentKind, Contents, Reading, printable};

/// Parsed, a list takes some twenty times its size.
const MAX_MEGABYTES: usize = 20;
const WIDTH_KEYS: [&str; 4] = ["width", "cols", "columns", "w"];

/// A pattern somewhere among the lists.
struct Found<'a> {
    name: String,
    rule: Option<&'a Value>,
    cells: Cells,
}

enum Cells {
    Rows(Vec<String>, Option<Splitter>),
    Pairs(Vec<[i64; 2]>, Option<Order>),
    Unclear(ReadError),
}

/// Reads the text, if it is made of lists. Several grids make a library.
pub async fn read_lists(lines: &Lines<'_>) -> Result<Option<Reading>, ReadError> {
    let text = lines.rest;
    if !lines
        .any(|line| !line.starts_with(['#', '!']) && !line.starts_with("//") && line.contains(['[', '{', '(']))
        .await
    {
        return Ok(None);
    }
    let is_nothing_else =
        text.trim_start().starts_with(['[', '{']) && text.trim_start()[1..].trim_start().starts_with(['[', '{', '"']);
    if text.len() > MAX_MEGABYTES << 20 {
        return if is_nothing_else { Err(ReadError::new(GridError::LongList(MAX_MEGABYTES))) } else { Ok(None) };
    }
    let json = serde_json::from_str::<Value>(text).ok();
    let mut found = Vec::new();
    if let Some(json) = &json {
        search(json, "", None, &mut found);
    }
    if !found.is_empty() {
        return read_found(found, None, lines).await.map(Some);
    }

    let lists = match literal::parse(text) {
        Ok(lists) => lists.unwrap_or_default(),
        Err(error) if is_nothing_else || text.contains("[[") => return Err(ReadError::new(error)),
        Err(_) => return Ok(None),
    };
    for (name, list) in &lists {
        search(list, name, None, &mut found);
    }
    // Printed row by row or cell by cell, a list has no brackets around the whole.
    let all = Value::from_iter(lists.iter().filter(|_| found.is_empty()).map(|(_, list)| list.clone()));
    if lists.len() > 1 && found.is_empty() {
        search(&all, "", None, &mut found);
    }
    match json {
        _ if !found.is_empty() => {
            let mut named = text.lines().filter_map(assigned_rule);
            let rule = named.next().filter(|_| named.next().is_none()).map(Value::from);
            let found = found.into_iter().map(|each| Found { rule: each.rule.or(rule.as_ref()), ..each }).collect();
            let says_rule = lines.any(|line| line.to_lowercase().contains("rule")).await;
            let warning = says_rule.then_some("it speaks of a rule, but a program's list opens as Life");
            read_found(found, warning, lines).await.map(Some)
        }
        Some(Value::Array(items)) if items.len() > 1 && items.iter().all(Value::is_number) => {
            Err(ReadError::new(GridError::NoWidth))
        }
        Some(_) if is_nothing_else => Err(ReadError::new(GridError::NoGridInLists)),
        _ => Ok(None),
    }
}

/// The string in a line such as `rule = "B36/S23"`.
fn assigned_rule(line: &str) -> Option<&str> {
    let (name, value) = line.split_once('=')?;
    let is_rule = ["rule", "rules", "rulestring"].iter().any(|word| name.trim().to_lowercase().ends_with(word));
    value.trim().strip_prefix(['"', '\''])?.split(['"', '\'']).next().filter(|_| is_rule)
}

async fn read_found(mut found: Vec<Found<'_>>, warning: Option<&str>, lines: &Lines<'_>) -> Result<Reading, ReadError> {
    if found.len() == 1 {
        return read_one(found.swap_remove(0), warning, lines).await;
    }
    lines.budget.spend(Limit::Shapes, found.len() as u64)?;
    let mut contents = Contents { kind: ContentKind::Series, ..Contents::default() };
    for (index, each) in found.into_iter().enumerate() {
        let source = format!("list {}", index + 1);
        contents.add(&source, &source, read_one(each, warning, lines).await);
        lines.budget.check()?;
    }
    contents.finish()
}

async fn read_one(found: Found<'_>, warning: Option<&str>, lines: &Lines<'_>) -> Result<Reading, ReadError> {
    let mut draft = Draft::new(lines);
    draft.about.add_name(&found.name);
    match (found.rule, warning) {
        (Some(Value::String(rule)), _) => draft.set_rule(rule).map_err(ReadError::new)?,
        (Some(_), _) if draft.book.stand_in.is_some() => {}
        (Some(_), _) => return Err(ReadError::new(GridError::NoRuleString)),
        (None, Some(warning)) => draft.warn(warning),
        (None, None) => {}
    }
    match found.cells {
        Cells::Rows(rows, splitter) => {
            let rows: Vec<Line<'_>> = rows.iter().map(|text| Line { number: None, text }).collect();
            let grid = Grid::of(&rows, splitter, lines.pace).await?;
            grid.ok_or(ReadError::new(GridError::NoGridInLists))?.into_reading(draft, lines.pace).await
        }
        Cells::Pairs(pairs, order) => {
            pairs::set_cells(&pairs, order, &mut draft, lines.pace).await?;
            Ok(draft.finish(lines.pace).await)
        }
        Cells::Unclear(error) => Err(error),
    }
}

/// Adds the patterns in the value, which has this name and is under this rule.
fn search<'a>(value: &'a Value, name: &str, rule: Option<&'a Value>, found: &mut Vec<Found<'a>>) {
    match value {
        Value::Array(items) => match cells_in(items) {
            Some(cells) => found.push(Found { name: printable(name), rule, cells }),
            None => items.iter().for_each(|item| search(item, name, rule, found)),
        },
        Value::Object(entries) => {
            let rule = ["rule", "rules", "rulestring"].iter().find_map(|key| entry(entries, key)).or(rule);
            let own_name = ["name", "title"].iter().find_map(|key| entry(entries, key)?.as_str());
            let width = WIDTH_KEYS.iter().find_map(|key| whole(entry(entries, key)?));
            for (key, inner) in entries.iter().filter(|(key, _)| !key.to_lowercase().starts_with("rule")) {
                let is_plain_key = ["cells", "grid", "board", "pattern", "data", "rows"].contains(&key.as_str());
                let name = own_name.unwrap_or(if is_plain_key { name } else { key });
                match inner.as_array().zip(width).and_then(|(items, width)| flat_rows(items, width)) {
                    Some(cells) => found.push(Found { name: printable(name), rule, cells }),
                    None => search(inner, name, rule, found),
                }
            }
        }
        _ => {}
    }
}

fn entry<'a>(entries: &'a Map<String, Value>, key: &str) -> Option<&'a Value> {
    entries.iter().find(|(each, _)| each.eq_ignore_ascii_case(key)).map(|(_, value)| value)
}

fn word(value: &Value) -> Option<String> {
    match value {
        Value::String(word) => Some(word.clone()),
        Value::Null => Some(String::new()),
        Value::Bool(_) | Value::Number(_) => Some(value.to_string()),
        _ => None,
    }
}

fn whole(value: &Value) -> Option<i64> {
    integer(word(value)?.trim_end_matches('.'))
}

/// The row as a line of a spreadsheet, if it has only single values.
fn row(items: &[Value]) -> Option<String> {
    let words: Vec<String> = items.iter().map(word).collect::<Option<_>>()?;
    Some(words.join("\t") + "\t").filter(|row| !is_title(row))
}

fn spreadsheet(rows: Vec<String>) -> Cells {
    Cells::Rows(rows, Some(Splitter::Delimiter(b'\t')))
}

fn flat_rows(items: &[Value], width: i64) -> Option<Cells> {
    let width = usize::try_from(width)
        .ok()
        .filter(|&width| width > 0 && items.len() > width.max(2) && items.len().is_multiple_of(width))?;
    items.chunks(width).map(row).collect::<Option<_>>().map(spreadsheet)
}

/// The x and y of an object such as `{"x": 2, "y": 3}`, unless it says that the cell is dead.
fn point(item: &Value) -> Option<Option<[i64; 2]>> {
    let entries = item.as_object()?;
    let along =
        |order| entries.iter().find(|(key, _)| Order::of_name(key) == Some(order)).and_then(|(_, value)| whole(value));
    let state = ["alive", "isAlive", "live", "state", "value"].iter().find_map(|key| word(entry(entries, key)?));
    let is_dead = state.is_some_and(|state| ["0", "false", "dead"].contains(&state.to_lowercase().as_str()));
    let place = [along(Order::Across)?, along(Order::Down)?];
    entries.values().all(|value| word(value).is_some()).then_some((!is_dead).then_some(place))
}

/// What the list holds, if it is one pattern.
fn cells_in(items: &[Value]) -> Option<Cells> {
    items.first()?;
    if let Some(points) = items.iter().map(point).collect::<Option<Vec<_>>>() {
        return Some(Cells::Pairs(points.into_iter().flatten().collect(), Some(Order::Across)));
    }
    if let Some(rows) = items.iter().map(|item| item.as_str().map(String::from)).collect::<Option<Vec<_>>>() {
        let is_picture =
            rows.iter().any(|row| row.chars().count() > 1 && !["0.", "1.", "0.0", "1.0"].contains(&row.as_str()));
        let mut symbols: Vec<char> = rows.iter().flat_map(|row| row.chars()).filter(|&symbol| symbol != ' ').collect();
        symbols.sort_unstable();
        symbols.dedup();
        return (is_picture && rows.len() > 1 && symbols.len() <= 2).then_some(Cells::Rows(rows, None));
    }
    let lists: Vec<&Vec<Value>> = items.iter().map(Value::as_array).collect::<Option<_>>()?;
    let pair = |list: &&Vec<Value>| match &list[..] {
        [first, second] => Some([whole(first)?, whole(second)?]),
        _ => None,
    };
    if let Some(pairs) = lists.iter().map(pair).collect::<Option<Vec<_>>>() {
        match are_coordinates(&pairs) {
            Ok(true) => return Some(Cells::Pairs(pairs, None)),
            Ok(false) => {}
            Err(error) => return Some(Cells::Unclear(error)),
        }
    }
    lists.iter().find(|list| list.len() > 1)?;
    lists.iter().map(|list| row(list)).collect::<Option<_>>().map(spreadsheet)
}
