//! Tells the rows of a grid from the comments and titles around them.

use super::fields::Splitter;
use super::line::{Line, is_separator};
use super::pairs::Order;
use super::size::Heading;
use super::values::is_known_word;
use crate::format::draft::Draft;
use crate::format::error::{Excerpt, ReadError};
use crate::format::plaintext::read_comment;
use crate::format::text::Lines;
use crate::format::words::strip_prefix_any_case;

/// How much of the text is looked at to learn its symbols.
const SAMPLE_LINES: usize = 1000;
const SAMPLE_CHARS: usize = 1000;

/// The lines from the first row to the last.
#[derive(Default)]
pub struct Source<'a> {
    pub rows: Vec<Line<'a>>,
    /// What a `sep=` line asks for.
    pub splitter: Option<Splitter>,
    pub has_titles: bool,
    /// The first line of text that has more rows after it.
    pub text_between_rows: Option<usize>,
}

impl<'a> Source<'a> {
    /// Finds the rows, and adds the comments to the draft. `None` if there are no rows.
    pub async fn find(mut lines: Lines<'a>, draft: &mut Draft) -> Result<Option<Self>, ReadError> {
        let symbols = symbols_of_rows(lines.clone()).await;
        let mut source = Self::default();
        let mut text_after_rows = None;
        while let Some(text) = lines.next_whole().await {
            let line = text.trim();
            if let Some(comment) = comment_in(line, &symbols) {
                read_comment(line, comment, draft).map_err(|cause| lines.error(cause))?;
            } else if let Some(&[delimiter, ..]) =
                strip_prefix_any_case(text.trim_start().trim_start_matches('"'), "sep=").map(str::as_bytes)
            {
                source.splitter = Some(Splitter::Delimiter(delimiter));
            } else if is_title(line) && Order::of_heading(line).is_none() {
                source.skip_title(line, lines.number, draft);
                if !source.rows.is_empty() && !source.has_only_size() {
                    text_after_rows.get_or_insert(lines.number);
                }
            } else if let Some(number) = text_after_rows {
                source.text_between_rows = source.text_between_rows.or((!is_empty_row(line)).then_some(number));
            } else if !source.rows.is_empty() || !(line.is_empty() || (source.has_titles && is_empty_row(line))) {
                source.rows.push(Line { number: Some(lines.number), text });
            }
        }
        // An empty row of tabs counts towards a world's height.
        while source.rows.last().is_some_and(|line| line.is_blank() && !line.text.contains('\t')) {
            source.rows.pop();
        }
        Ok((!source.rows.is_empty()).then_some(source))
    }

    pub fn skip_title(&mut self, line: &str, number: usize, draft: &mut Draft) {
        draft.warn(format!("line {number}, {}, is not a row of cells, and is skipped", Excerpt::of(line)));
        self.has_titles = true;
    }

    fn has_only_size(&self) -> bool {
        self.rows.len() <= 2
            && Heading::above(&self.rows).is_some_and(|heading| heading.rows_under(&self.rows).is_empty())
    }
}

fn is_empty_row(line: &str) -> bool {
    line.chars().all(is_separator)
}

/// Whether the line has words, as opposed to two letters or `TRUE` and `FALSE`.
pub fn is_title(line: &str) -> bool {
    let start = &line[..line.floor_char_boundary(SAMPLE_CHARS)];
    let mut words: Vec<&str> = start.split(|each: char| !each.is_alphabetic()).collect();
    if start.len() < line.len() {
        words.pop();
    }
    let letters = words.into_iter().filter(|word| !is_known_word(word)).flat_map(str::chars);
    first_distinct(letters).len() > 2 && !is_spoiled_row(start)
}

/// Whether the line is a spreadsheet's row with a word or an error in it, which must not be skipped.
fn is_spoiled_row(line: &str) -> bool {
    line.split([',', ';', '\t']).filter(|field| ["0", "1"].contains(&field.trim())).nth(1).is_some()
        && !line.contains('2')
}

/// The first three different symbols.
fn first_distinct(symbols: impl Iterator<Item = char>) -> Vec<char> {
    let mut distinct = Vec::new();
    for symbol in symbols.filter(|&symbol| !is_separator(symbol)) {
        if !distinct.contains(&symbol) {
            distinct.push(symbol);
        }
        if distinct.len() == 3 {
            break;
        }
    }
    distinct
}

/// Some of the symbols in those rows that cannot be comments.
async fn symbols_of_rows(mut lines: Lines<'_>) -> Vec<char> {
    let mut rows = Vec::new();
    while rows.len() < SAMPLE_LINES
        && let Some(text) = lines.find(|line| !line.is_empty() && after_mark(line).is_none() && !is_title(line)).await
    {
        rows.push(Line { number: None, text });
    }
    if let Some(heading) = Heading::above(&rows) {
        rows = heading.rows_under(&rows);
    }
    first_distinct(rows.iter().flat_map(|row| row.text.chars().take(SAMPLE_CHARS)))
}

fn after_mark(line: &str) -> Option<&str> {
    line.strip_prefix(['#', '!', '%']).or(line.strip_prefix("//"))
}

/// The text of the line, if it is a comment. A line that begins with `#` may be a row, given the other rows' symbols.
fn comment_in<'a>(line: &'a str, symbols: &[char]) -> Option<&'a str> {
    let comment = after_mark(line)?;
    let mark = line.chars().next()?;
    let own = first_distinct(line.chars());
    let other = own.iter().find(|&&symbol| symbol != mark);
    let is_tag = matches!(comment.trim().as_bytes(), [letter] if letter.is_ascii_alphanumeric());
    let is_row = match other {
        _ if own.len() > 2 => !comment.starts_with(' ') && is_spoiled_row(line),
        Some(other) => symbols.contains(other) || (mark == '#' && symbols.iter().all(|&each| each == mark) && !is_tag),
        None => symbols.contains(&mark) || (mark == '#' && symbols.len() < 2),
    };
    (!is_row).then_some(comment)
}
