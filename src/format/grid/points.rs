//! Rows of two numbers and perhaps a state, which are the places of cells unless they can be cells themselves.

use super::Line;
use super::fields::{is_separator, plain};
use super::table::Table;
use crate::format::draft::Draft;
use crate::format::{Doubt, Layout};

/// Two numbers as they are written, and perhaps the word for a state.
pub type Entry = ([i64; 2], Option<String>);

/// The layout in which a column of this name, such as `x`, `xpos` or `row`, comes first.
pub fn axis(name: &str) -> Option<Layout> {
    let name = name.to_lowercase();
    let affixes = ["position", "pos", "coord", "index", "cell", "grid", "_"];
    match affixes.iter().fold(name.as_str(), |name, affix| name.trim_start_matches(affix).trim_end_matches(affix)) {
        "x" | "col" | "column" | "c" | "j" => Some(Layout::ColumnFirst),
        "y" | "row" | "r" | "i" => Some(Layout::RowFirst),
        _ => None,
    }
}

/// By a line such as `x,y` or `row,col,state`.
pub fn heading(line: &str) -> Option<Layout> {
    let mut axes = line.split(is_separator).filter(|name| !name.is_empty()).map(axis);
    let first = axes.next()??;
    (axes.next()?? != first && axes.take(2).count() <= 1).then_some(first)
}

/// A whole number, which a spreadsheet may write as `3.0`.
pub fn integer(word: &str) -> Option<i64> {
    word.strip_suffix(".0").unwrap_or(word).parse().ok()
}

/// The entry that two or three words make.
pub fn entry<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Entry> {
    let place = [integer(words.next()?)?, integer(words.next()?)?];
    let state = words.next();
    words.next().is_none().then(|| (place, state.map(|word| plain(word).into())))
}

/// The table of the lines, if they are coordinates.
pub fn of_lines(rows: &[Line<'_>], draft: &mut Draft) -> Option<Table> {
    let filled: Vec<&str> =
        rows.iter().filter(|line| !line.is_blank()).map(|line| line.text.trim_start_matches(' ')).collect();
    let stated = heading(filled.first()?);
    // Programming courses put the number of cells above the pairs, and perhaps a size above that.
    let counts_the_rest = |&index: &usize| {
        (index > 0 || filled.len() > 2) && filled[index].trim().parse() == Ok(filled.len() - index - 1)
    };
    let count_line = (0..filled.len().min(3)).find(counts_the_rest);
    let skipped = count_line.map_or(usize::from(stated.is_some()), |index| index + 1);
    let of_line = |text: &&str| {
        // An empty field is a spreadsheet's dead cell.
        let has_empty_field = text.starts_with([',', ';', '\t'])
            || [",,", ";;", "\t\t"].iter().any(|two| text.trim_end_matches(is_separator).contains(two));
        entry(text.split(is_separator).filter(|word| !word.is_empty())).filter(|_| !has_empty_field)
    };
    let table = of_entries(filled[skipped..].iter().map(of_line).collect::<Option<_>>()?, stated, draft)?;
    if count_line.is_some_and(|index| index > 0) {
        draft.warn("the size above the coordinates is skipped, so the world has no walls");
    }
    Some(table)
}

/// The table of the entries, if they are coordinates.
pub fn of_entries(entries: Vec<Entry>, stated: Option<Layout>, draft: &mut Draft) -> Option<Table> {
    let has_states = entries.first()?.1.is_some();
    entries.iter().all(|(_, state)| state.is_some() == has_states).then_some(())?;
    let is_state = |number: &i64| (0..draft.rule.states() as i64).contains(number);
    let could_be_rows = entries.iter().all(|(place, _)| place.iter().all(is_state));
    let is_each_once =
        entries.iter().map(|(place, _)| place).collect::<rustc_hash::FxHashSet<_>>().len() == entries.len();
    let mut numbers = entries.iter().filter_map(|(_, word)| word.as_ref()?.parse().ok());
    // Three narrow columns are a common board, and two are a rare one.
    let (likeliest, is_sure) = match (could_be_rows, has_states) {
        (true, _) if has_states || !is_each_once => (Layout::Rows, true),
        (true, _) => (Layout::ColumnFirst, false),
        (false, true) if !is_each_once || !numbers.all(|state| is_state(&state)) => (Layout::Rows, true),
        (false, _) => (Layout::ColumnFirst, !has_states),
    };
    let chosen = draft.answers.layout.or(stated);
    let layout = chosen.unwrap_or(likeliest);
    if stated.is_none() {
        let others = [Layout::Rows, Layout::ColumnFirst, Layout::RowFirst].into_iter().filter(|&other| other != layout);
        draft.interpretation.layouts = [layout].into_iter().chain(others).collect();
    }
    match (layout, chosen) {
        (Layout::Rows | Layout::WideRows, _) => return None,
        (_, None) if is_sure => draft.warn("it has no header, so each pair is read as the x and y of a live cell"),
        (_, None) => draft.interpretation.doubts.push(Doubt::CellsOrCoordinates),
        _ => {}
    }
    let turned =
        |([one, other], word): Entry| (if layout == Layout::RowFirst { [other, one] } else { [one, other] }, word);
    Some(table_of(entries.into_iter().map(turned)))
}

/// Entries whose x comes first. Of two for one place, the later counts.
pub fn table_of(entries: impl Iterator<Item = Entry>) -> Table {
    let mut table = Table::default();
    for ([y, x], word) in entries.map(|([x, y], word)| ([y, x], word)).collect::<std::collections::BTreeMap<_, _>>() {
        table.push_words(0, [word.as_deref().unwrap_or("1")]);
        table.points.push([x, y]);
    }
    table
}
