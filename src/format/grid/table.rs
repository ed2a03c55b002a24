//! Rows of fields, whose words are interned as numbers.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::format::error::{Cause, ReadError};

/// The id of an interned word.
pub type Value = u16;
/// An empty field, or a space in a picture.
pub const BLANK: Value = 0;

/// One row, which may have no fields.
#[derive(Clone)]
pub struct Row {
    line: Option<usize>,
    /// Where its fields are in the table's, without any blanks at its end.
    fields: Range<usize>,
    /// How many fields it has with those.
    pub written_length: usize,
}

impl Row {
    pub fn len(&self) -> usize {
        self.fields.len()
    }

    pub fn is_empty_line(&self) -> bool {
        self.written_length == 0
    }

    pub fn error(&self, cause: impl Into<Cause>) -> ReadError {
        match self.line {
            Some(line) => ReadError::at(line, cause),
            None => ReadError::new(cause),
        }
    }
}

/// What a line with nothing on it means among the rows.
#[derive(PartialEq)]
pub enum EmptyLines {
    DeadRows,
    /// The same, unless every other line is empty.
    DeadRowsOrSpacing,
    /// Dead cells are always written, so it is no row.
    Skipped,
}

/// The fields of a text, with its words numbered in the order in which they came.
pub struct Table {
    pub rows: Vec<Row>,
    /// What was guessed in making it.
    pub notes: Vec<String>,
    /// Whether a comma or the like stands between fields, and not a space or nothing.
    pub is_delimited: bool,
    fields: Vec<Value>,
    words: Vec<String>,
    numbers: FxHashMap<String, Value>,
}

impl Table {
    pub fn new() -> Self {
        let numbers = FxHashMap::from_iter([(String::new(), BLANK)]);
        Self {
            rows: Vec::new(),
            notes: Vec::new(),
            is_delimited: false,
            fields: Vec::new(),
            words: vec![String::new()],
            numbers,
        }
    }

    /// Interns a word. Once the ids run out, all new words share one.
    pub fn value_of(&mut self, word: &str) -> Value {
        if let Some(&value) = self.numbers.get(word) {
            return value;
        }
        let Ok(value) = Value::try_from(self.words.len()) else { return Value::MAX };
        self.words.push(word.into());
        self.numbers.insert(word.into(), value);
        value
    }

    pub fn word(&self, value: Value) -> &str {
        &self.words[usize::from(value)]
    }

    pub fn push_row(&mut self, line: Option<usize>, values: &[Value]) {
        let length = values.iter().rposition(|&value| value != BLANK).map_or(0, |last| last + 1);
        let start = self.fields.len();
        self.fields.extend(&values[..length]);
        self.rows.push(Row { line, fields: start..start + length, written_length: values.len() });
    }

    pub fn fields_of(&self, row: &Row) -> &[Value] {
        &self.fields[row.fields.clone()]
    }

    /// The values but the blank, each with how often it stands, the commonest first.
    pub fn tally(&self) -> Vec<(Value, usize)> {
        let mut counts = vec![0; self.words.len()];
        for &value in self.rows.iter().flat_map(|row| self.fields_of(row)) {
            counts[usize::from(value)] += 1;
        }
        let mut tally: Vec<_> = (0..=Value::MAX).zip(counts).skip(1).filter(|&(_, count)| count > 0).collect();
        tally.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        tally
    }

    /// Whether a blank stands before a value in some row.
    pub fn has_inner_blanks(&self) -> bool {
        self.rows.iter().any(|row| self.fields_of(row).contains(&BLANK))
    }

    pub fn has_blanks(&self) -> bool {
        self.has_inner_blanks() || self.rows.iter().any(|row| row.len() < row.written_length)
    }

    /// Whether all rows but the empty ones are as long as each other.
    pub fn is_rectangle(&self) -> bool {
        let mut lengths = self.rows.iter().map(Row::len).filter(|&length| length > 0);
        let first = lengths.next();
        lengths.all(|length| Some(length) == first)
    }

    fn are_labels(&self, mut values: Vec<Value>) -> bool {
        values.retain(|&value| value != BLANK);
        let count = values.len();
        values.sort_unstable();
        values.dedup();
        // Without a 2, a 0 or a 1 is more likely a cell beside a spoiled one.
        let has = |word: &str| self.numbers.get(word).is_some_and(|value| values.contains(value));
        count > 2 && values.len() == count && (has("2") || !(has("0") || has("1")))
    }

    /// Drops a first row and a first column that name the others, as spreadsheets and pandas write them.
    pub fn drop_labels(&mut self) {
        if self.rows.len() > 2 && self.are_labels(self.fields_of(&self.rows[0]).to_vec()) {
            self.rows.remove(0);
            self.notes.push("the first row is taken for the names of the columns, and is skipped".into());
        }
        let first_column = self.rows.iter().filter_map(|row| self.fields_of(row).first().copied()).collect();
        if self.are_labels(first_column) && self.rows.iter().any(|row| row.written_length > 1) {
            for row in &mut self.rows {
                row.fields.start = row.fields.end.min(row.fields.start + 1);
                row.written_length = row.written_length.saturating_sub(1);
            }
            self.notes.push("the first column is taken for the names of the rows, and is skipped".into());
        }
    }

    /// Leaves out the empty lines that are not dead rows.
    pub fn settle_empty_lines(&mut self, meaning: &EmptyLines) {
        let first = self.rows.iter().position(|row| !row.is_empty_line()).unwrap_or_default();
        let rows = &self.rows[first..];
        let alternates = rows.iter().enumerate().all(|(index, row)| row.is_empty_line() == (index % 2 == 1));
        let is_double_spaced = rows.len() > 3 && alternates && *meaning != EmptyLines::DeadRows;
        if *meaning == EmptyLines::Skipped && !is_double_spaced && rows.iter().any(Row::is_empty_line) {
            self.notes.push("empty lines between the rows are skipped".into());
        }
        if *meaning == EmptyLines::Skipped || is_double_spaced {
            self.rows.retain(|row| !row.is_empty_line());
        }
    }

    /// Consoles draw a cell two characters wide: as two blocks, or as a symbol and a space.
    pub fn narrow_wide_cells(&mut self, alive: Value) {
        if self.is_delimited {
            return;
        }
        let rows = || self.rows.iter().map(|row| self.fields_of(row));
        let mut live_columns = rows().flat_map(|row| (0..row.len()).filter(move |&x| row[x] == alive));
        let Some(odd) = live_columns.next().map(|x| x % 2) else { return };
        let is_spaced = rows().any(|row| row.windows(3).any(|three| three == [alive, BLANK, alive]))
            && rows().flatten().all(|&value| value == alive || value == BLANK)
            && live_columns.all(|x| x % 2 == odd);
        let is_twice = |row: &[Value]| {
            row.get(odd..).unwrap_or_default().chunks(2).all(|pair| (pair[0] == alive) == (pair.get(1) == Some(&alive)))
        };
        // Blocks that are doubled downward too are just as likely to be squares of four cells.
        let rows_are_twice =
            || self.rows.chunks(2).all(|pair| pair.len() == 2 && self.fields_of(&pair[0]) == self.fields_of(&pair[1]));
        let is_doubled = ["█", "▓"].contains(&self.word(alive)) && rows().all(is_twice) && !rows_are_twice();
        if !is_spaced && !is_doubled {
            return;
        }
        for row in &mut self.rows {
            let length = row.len().saturating_sub(odd).div_ceil(2);
            for x in 0..length {
                self.fields[row.fields.start + x] = self.fields[row.fields.start + 2 * x + odd];
            }
            row.fields.end = row.fields.start + length;
            row.written_length = row.written_length.div_ceil(2);
        }
        self.notes.push("each cell is taken to be two characters wide".into());
    }
}
