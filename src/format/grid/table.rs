//! Rows of fields, whose words are interned as numbers.

use rustc_hash::FxHashMap;

use crate::format::error::{Cause, ReadError};

/// The id of an interned word.
pub type Value = u16;
/// An empty field, or a space in a picture.
pub const BLANK: Value = 0;

/// One row, which may have no fields.
#[derive(Clone)]
pub struct Row {
    /// In the file, or else 0.
    pub line: usize,
    /// Without any blanks at its end.
    pub fields: Vec<Value>,
    /// How many fields it has with those.
    written_length: usize,
}

impl Row {
    pub fn new(line: usize, mut fields: Vec<Value>) -> Self {
        let written_length = fields.len();
        while fields.pop_if(|value| *value == BLANK).is_some() {}
        Self { line, fields, written_length }
    }

    pub fn len(&self) -> usize {
        self.fields.len()
    }

    fn is_empty_line(&self) -> bool {
        self.written_length == 0
    }

    pub fn error(&self, cause: impl Into<Cause>) -> ReadError {
        if self.line == 0 { ReadError::new(cause) } else { ReadError::at(self.line, cause) }
    }
}

/// The fields of a text, with its words numbered from 1 in the order in which they came.
#[derive(Default)]
pub struct Table {
    pub rows: Vec<Row>,
    /// For a list of cells: where each row lies.
    pub points: Vec<[i64; 2]>,
    /// The width and the height, if the grid is a walled world.
    pub walls: Option<[i64; 2]>,
    /// Whether the file gives its world's size, so that cells count from its corner.
    pub counts_from_corner: bool,
    /// Whether a comma or the like stands between fields, and not a space or nothing.
    pub is_delimited: bool,
    pub words: Vec<String>,
    numbers: FxHashMap<String, Value>,
}

impl Table {
    /// Interns a word. Once the ids run out, all new words share one.
    pub fn value_of(&mut self, word: &str) -> Value {
        match self.numbers.get(word) {
            _ if word.is_empty() => BLANK,
            Some(&value) => value,
            None if self.words.len() == usize::from(Value::MAX) => Value::MAX,
            None => {
                self.words.push(word.into());
                *self.numbers.entry(word.into()).or_insert(self.words.len() as Value)
            }
        }
    }

    pub fn word(&self, value: Value) -> &str {
        value.checked_sub(1).map_or("", |index| &self.words[usize::from(index)])
    }

    pub fn push_words(&mut self, line: usize, words: impl IntoIterator<Item = impl AsRef<str>>) {
        let fields = words.into_iter().map(|word| self.value_of(word.as_ref())).collect();
        self.rows.push(Row::new(line, fields));
    }

    fn all_rows(&self) -> impl Iterator<Item = &[Value]> {
        self.rows.iter().map(|row| &row.fields[..])
    }

    /// The values but the blank, each with how often it stands, the commonest first.
    pub fn tally(&self) -> Vec<(Value, usize)> {
        let mut counts = vec![0; self.words.len() + 1];
        self.all_rows().flatten().for_each(|&value| counts[usize::from(value)] += 1);
        let mut tally: Vec<_> = (0..=Value::MAX).zip(counts).skip(1).filter(|&(_, count)| count > 0).collect();
        tally.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        tally
    }

    pub fn first_line_with(&self, value: Value) -> Option<usize> {
        self.rows.iter().find(|row| row.fields.contains(&value)).map(|row| row.line).filter(|&line| line > 0)
    }

    /// Whether a blank stands before a value in some row.
    pub fn has_inner_blanks(&self) -> bool {
        self.all_rows().any(|row| row.contains(&BLANK))
    }

    pub fn has_blanks(&self) -> bool {
        self.has_inner_blanks() || self.rows.iter().any(|row| row.len() < row.written_length)
    }

    /// Whether dead cells are left out, so that rows can end early.
    pub fn has_blank_cells(&self) -> bool {
        self.has_inner_blanks() || (self.tally().len() < 2 && self.has_blanks())
    }

    /// Whether all rows but the empty ones are as long as each other.
    pub fn is_rectangle(&self) -> bool {
        let mut lengths = self.rows.iter().map(Row::len).filter(|&length| length > 0);
        let first = lengths.next();
        lengths.all(|length| Some(length) == first)
    }

    /// Names differ from each other, and numbers among them count up. So they are no row of states.
    fn are_labels(&self, values: impl Iterator<Item = Value>) -> bool {
        let words: Vec<&str> = values.filter(|&value| value != BLANK).map(|value| self.word(value)).collect();
        let numbers: Vec<i64> = words.iter().filter_map(|word| word.parse().ok()).collect();
        let counts_up = numbers.len() > 2 && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let are_distinct = words.iter().collect::<rustc_hash::FxHashSet<_>>().len() == words.len();
        words.len() > 2 && are_distinct && (numbers.is_empty() || counts_up)
    }

    /// Drops a first row and a first column that name the others, as spreadsheets, pandas and R write them. Where they
    /// could be states, they stay.
    pub fn drop_labels(&mut self) {
        let is_name = |value: &Value| {
            self.rows.iter().skip(1).all(|row| !row.fields.get(1..).unwrap_or_default().contains(value))
        };
        let first_row = self.all_rows().next().unwrap_or_default();
        let is_from_r = first_row.first().is_some_and(|&value| self.word(value).starts_with("[,"));
        let has_heading = is_from_r
            || (self.rows.len() > 2
                && self.are_labels(first_row.iter().copied())
                && first_row.last().is_some_and(is_name));
        let first_column: Vec<Value> =
            self.all_rows().skip(has_heading.into()).filter_map(|row| row.first().copied()).collect();

        let has_names =
            is_from_r || (self.are_labels(first_column.iter().copied()) && first_column.last().is_some_and(is_name));
        if has_heading {
            self.rows.remove(0);
        }
        if has_names && self.rows.iter().any(|row| row.written_length > 1) {
            for row in &mut self.rows {
                row.fields.drain(..row.len().min(1));
                row.written_length = row.written_length.saturating_sub(1);
            }
        }
    }

    /// Puts the other table's columns to the right of these.
    pub fn join(&mut self, other: &Self) {
        self.rows.retain(|row| row.len() > 0);
        for (index, right) in other.all_rows().filter(|row| !row.is_empty()).enumerate().take(self.rows.len()) {
            let right = right.iter().map(|&value| self.value_of(other.word(value))).collect();
            self.rows[index] = Row::new(self.rows[index].line, [self.rows[index].fields.clone(), right].concat());
        }
    }

    /// Gives it walls, if it has just as many cells. Rows of equal length are never reflowed.
    pub fn fit(&mut self, [first, second]: [i64; 2]) -> bool {
        let filled: Vec<Row> = self.rows.iter().filter(|row| !row.is_empty_line()).cloned().collect();
        // A comma or a space may end each row.
        let is_full = |row: &Row, width| row.len() as i64 == width || row.written_length as i64 == width;
        let fits =
            |&[width, height]: &[i64; 2]| filled.len() as i64 == height && filled.iter().all(|row| is_full(row, width));
        let total: i64 = filled.iter().map(|row| row.len() as i64).sum();
        let is_stream = filled.len() == 1 || total == filled.len() as i64 || !self.is_rectangle();
        self.walls = [[first, second], [second, first]].into_iter().find(fits);
        if self.walls.is_some() {
            self.rows = filled;
        } else if is_stream && first.checked_mul(second) == Some(total) && !self.has_inner_blanks() {
            let stream: Vec<Value> = self.all_rows().flatten().copied().collect();
            self.rows.clear();
            stream.chunks(first as usize).for_each(|row| self.rows.push(Row::new(0, row.into())));
            self.walls = Some([first, second]);
        }
        self.walls.is_some()
    }

    /// Among bare digits, dead cells are always written, so an empty line is no row.
    pub fn drop_empty_lines_among_digits(&mut self) {
        if self.numbers.contains_key("0") && !self.is_delimited {
            self.rows.retain(|row| !row.is_empty_line());
        }
    }

    /// Leaves out the empty lines that are not dead rows. Where only blanks are dead, they all are.
    pub fn settle_empty_lines(&mut self, states: &[u8]) {
        let rows = &self.rows[self.rows.iter().position(|row| !row.is_empty_line()).unwrap_or_default()..];
        let alternates = rows.iter().enumerate().all(|(index, row)| row.is_empty_line() == (index % 2 == 1));
        if rows.len() > 3 && alternates && self.tally().iter().any(|&(value, _)| states[usize::from(value)] == 0) {
            self.rows.retain(|row| !row.is_empty_line());
        }
        self.drop_empty_lines_among_digits();
    }

    /// Whether every other column is blank, or is the one before it again in blocks.
    pub fn looks_wide(&self, states: &[u8]) -> bool {
        let is_alive = |value: &Value| states[usize::from(*value)] > 0;
        let mut live_columns = self.all_rows().flat_map(|row| (0..row.len()).filter(move |&x| is_alive(&row[x])));
        let Some(odd) = live_columns.next().map(|x| x % 2).filter(|_| !self.is_delimited) else { return false };
        let is_spaced = self.all_rows().any(|row| row.windows(3).any(|three| three[0] != BLANK && three[1] == BLANK))
            && self.all_rows().flatten().all(|value| is_alive(value) || *value == BLANK)
            && live_columns.all(|x| x % 2 == odd);
        let is_twice = |row: &[Value]| {
            row.get(odd..)
                .unwrap_or_default()
                .chunks(2)
                .all(|pair| is_alive(&pair[0]) == pair.get(1).is_some_and(is_alive))
        };
        // Blocks that are doubled downward too are just as likely to be squares of four cells.
        let rows_are_twice = self.rows.chunks(2).all(|pair| pair.len() == 2 && pair[0].fields == pair[1].fields);
        let has_blocks = ["█", "▓"].iter().any(|block| self.numbers.contains_key(*block));
        is_spaced || (has_blocks && self.all_rows().all(is_twice) && !rows_are_twice)
    }

    /// Keeps one column of each two: the one that has the first value.
    pub fn narrow(&mut self) {
        let odd = self.all_rows().find_map(|row| row.iter().position(|&value| value != BLANK)).unwrap_or_default() % 2;
        for row in &mut self.rows {
            *row = Row::new(row.line, row.fields.iter().skip(odd).step_by(2).copied().collect());
        }
    }
}
