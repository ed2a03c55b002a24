//! Splits rows into fields: at a delimiter, at spaces, or into single symbols.

use std::borrow::Cow;

use super::Line;
use super::legend::is_known_word;
use super::table::{BLANK, Row, Table};
use crate::format::text::TAB_STOP;
use crate::job::Pace;

/// The upright lines of a box or a table.
pub const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// Variation selector 16, which asks for the coloured form of the emoji before it.
const EMOJI_STYLE: char = '\u{fe0f}';

/// What separates the fields of a row.
#[derive(Clone, Copy)]
pub enum Splitter {
    Delimiter(u8),
    Spaces,
}

pub fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';' | '"')
}

/// Splits the rows as `stated` says, or else in the first way that gives each field one value.
pub async fn split(rows: &[Line<'_>], stated: Option<Splitter>, pace: &Pace) -> Table {
    let mut panels = rows.chunk_by(|_, next| !next.begins_panel);
    let mut table = split_panel(panels.next().unwrap_or_default(), stated, pace).await;
    for panel in panels {
        table.join(&split_panel(panel, stated, pace).await);
    }
    table
}

async fn split_panel(rows: &[Line<'_>], stated: Option<Splitter>, pace: &Pace) -> Table {
    if let Some(splitter) = stated {
        return split_by(splitter, rows, pace).await;
    }
    let has = |symbol: char| rows.iter().any(|row| row.text.contains(symbol));
    // Among spaces of uneven length, a tab only indents.
    let mut splitters = Vec::from_iter((has('\t') && is_evenly_indented(rows)).then_some(Splitter::Delimiter(b'\t')));
    splitters.extend([b';', b','].into_iter().filter(|&delimiter| has(delimiter.into())).map(Splitter::Delimiter));
    // Beside only one other symbol, a bar is a cell.
    splitters.extend((has('|') && has('0') && has('1')).then_some(Splitter::Delimiter(b'|')));
    if rows.iter().any(|row| row.text.trim().contains([' ', '\t', '.'])) {
        splitters.push(Splitter::Spaces);
    }
    for splitter in splitters {
        let table = split_by(splitter, rows, pace).await;
        let tally = table.tally();
        let words = || tally.iter().map(|&(value, _)| table.word(value));
        // Beside one symbol, spaces are the dead cells.
        let needs_spaces =
            tally.len() < 2 && words().all(|word| word != "0") || !(table.is_rectangle() || is_evenly_indented(rows));
        if words().all(is_one_value) && (table.is_delimited || !needs_spaces) {
            return table;
        }
    }
    split_symbols(rows, pace).await
}

fn is_evenly_indented(rows: &[Line<'_>]) -> bool {
    let mut indentations =
        rows.iter().filter(|row| !row.is_blank()).map(|row| row.text.len() - row.text.trim_start_matches(' ').len());
    let first = indentations.next();
    indentations.all(|each| Some(each) == first)
}

async fn split_by(splitter: Splitter, rows: &[Line<'_>], pace: &Pace) -> Table {
    let mut table = Table::default();
    match splitter {
        Splitter::Delimiter(delimiter) => split_records(delimiter, rows, &mut table, pace).await,
        Splitter::Spaces => {
            for row in rows {
                table.push_words(row.number, row.text.split_whitespace().map(plain));
                pace.yield_if_due().await;
            }
        }
    }
    table.drop_labels();
    table
}

async fn split_records(delimiter: u8, rows: &[Line<'_>], table: &mut Table, pace: &Pace) {
    table.is_delimited = true;
    let text = rows.iter().map(|row| row.text.trim_matches(' ')).collect::<Vec<_>>().join("\n").replace(BARS, "|");
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    for row in rows {
        // The csv crate skips empty lines.
        let is_filled = !row.text.trim_matches(' ').is_empty() && reader.read_record(&mut record).unwrap_or(false);
        if !is_filled {
            record.clear();
        }
        table.push_words(row.number, record.iter().map(plain));
        pace.yield_if_due().await;
    }
}

/// Each symbol is a field.
async fn split_symbols(rows: &[Line<'_>], pace: &Pace) -> Table {
    let mut table = Table::default();
    let mut symbols = Vec::new();
    for row in rows {
        for symbol in row.text.chars() {
            if symbols.len() < 3 && !symbols.contains(&symbol) && !" \t,;\"".contains(symbol) && symbol != EMOJI_STYLE {
                symbols.push(symbol);
            }
        }
        pace.yield_if_due().await;
    }
    // Beside two symbols, commas and quotes only separate. So do spaces, unless the rows need them to line up.
    let length = |row: &Line<'_>| row.text.chars().filter(|symbol| symbols.contains(symbol)).count();
    let filled = || rows.iter().filter(|row| !row.is_blank());
    let first_length = filled().next().map(length);
    let lines_up = || filled().all(|row| Some(length(row)) == first_length);
    let has_gaps = || !is_evenly_indented(rows) || rows.iter().any(|row| row.text.trim().contains([' ', '\t']));
    let has_commas = rows.iter().any(|row| row.text.contains([',', ';']));
    let are_spaces_cells = if symbols.len() < 2 {
        !has_commas && symbols != ['0']
    } else {
        !symbols.contains(&'0') && has_gaps() && !lines_up()
    };

    for row in rows {
        let mut values = Vec::new();
        for symbol in row.text.chars() {
            match symbol {
                ' ' if are_spaces_cells => values.push(BLANK),
                '\t' if are_spaces_cells => {
                    values.resize((values.len() + 1).next_multiple_of(TAB_STOP as usize), BLANK)
                }
                ' ' | '\t' | '"' | EMOJI_STYLE => {}
                ',' | ';' if symbols.len() > 1 => {}
                _ => values.push(table.value_of(symbol.encode_utf8(&mut [0; 4]))),
            }
        }
        table.rows.push(Row::new(row.number, values));
        pace.yield_if_due().await;
    }
    table
}

/// A field without its quotes, and a number in its shortest form: `1` for `1.0`, `1,0` and `1.000e+00`.
pub fn plain(field: &str) -> Cow<'_, str> {
    let word = field.trim().trim_matches(['"', '\'', EMOJI_STYLE]).trim();
    if word.len() < 2 || word.bytes().all(|byte| byte.is_ascii_digit()) {
        return word.into();
    }
    if is_known_word(word) {
        return word.to_lowercase().into();
    }
    // `.0` and `00.` are rows of a picture.
    let whole_part = word.trim_start_matches('-').split(['.', ',', 'e', 'E']).next().unwrap_or_default();
    let is_number = whole_part.len() == 1 || (whole_part.len() > 1 && !whole_part.starts_with('0'));
    match word.replace(',', ".").parse::<f64>() {
        Ok(number) if is_number && number.is_finite() => (number + 0.0).to_string().into(),
        _ => word.into(),
    }
}

/// Whether the word is one cell, and not several that are packed together.
fn is_one_value(word: &str) -> bool {
    let is_packed = word.bytes().all(|byte| b"01".contains(&byte)) || word.bytes().all(|byte| b".0".contains(&byte));
    word.chars().count() == 1 || is_known_word(word) || (!is_packed && word.len() < 8 && word.parse::<f64>().is_ok())
}
