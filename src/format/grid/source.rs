//! Says what each line is: a row, a comment, prose, or part of a box.

use std::collections::BTreeSet;

use super::fields::{BARS, Splitter, is_separator};
use super::legend::{WIRE_LETTERS, is_known_word};
use super::points;
use crate::format::Doubt;
use crate::format::LineUse;
use crate::format::draft::Draft;
use crate::format::error::ReadError;
use crate::format::plaintext::read_comment;
use crate::format::text::Lines;
use crate::format::words::strip_prefix_any_case;

/// How much of the text is looked at to learn its symbols, and shown to the user.
const SAMPLE_LINES: usize = 500;
const SAMPLE_BYTES: usize = 1000;

/// What is known of a text beforehand.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Plain,
    /// In a box, as consoles print boards and Markdown has tables.
    Framed,
    /// The values of a spreadsheet, with tabs between them.
    Sheet,
}

/// A line that is a row, or a size.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// In the file. The rows of a program's list have 0.
    pub number: usize,
    pub text: &'a str,
    /// It begins the next columns of a matrix that was too wide to print in one piece.
    pub begins_panel: bool,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// The lines from the first row to the last.
#[derive(Default)]
pub struct Source<'a> {
    pub rows: Vec<Line<'a>>,
    /// What the form or a `sep=` line asks for.
    pub splitter: Option<Splitter>,
    pub has_prose: bool,
}

impl<'a> Source<'a> {
    /// Finds the rows, and keeps comments and prose in the draft. `None` if there are no rows.
    pub async fn find(form: Form, mut lines: Lines<'a>, draft: &mut Draft) -> Result<Option<Self>, ReadError> {
        let symbols = symbols_of_rows(lines.clone()).await;
        let mut source =
            Self { splitter: (form == Form::Sheet).then_some(Splitter::Delimiter(b'\t')), ..Self::default() };
        // The first line of prose below the rows, or the first beyond their box.
        let mut end = None;
        // A bad rule in a comment matters only if the text turns out to be a grid.
        let mut fault = None;
        let [mut was_border, mut begins_panel] = [false; 2];
        while let Some(whole) = lines.next_whole().await {
            let (number, line) = (lines.number, whole.trim());
            let answer = draft.answers.is_cells(number);
            let inside =
                line.strip_prefix(BARS).and_then(|rest| rest.strip_suffix(BARS)).filter(|_| form == Form::Framed);
            let is_border = form == Form::Framed && inside.map_or(is_border(line), is_underline);
            let stated_delimiter = strip_prefix_any_case(whole.trim_start().trim_start_matches('"'), "sep=");
            let comment = comment_in(line, &symbols).filter(|_| answer.is_none());
            let mut row = None;
            if let Some(&[delimiter, ..]) = stated_delimiter.map(str::as_bytes) {
                source.splitter = Some(Splitter::Delimiter(delimiter));
            } else if is_border {
                end = end.or((was_border && !source.rows.is_empty()).then_some(number));
            } else if strip_prefix_any_case(line, "Column").is_some() && is_column_range(line) {
                begins_panel = !source.rows.is_empty();
            } else if form == Form::Framed
                && inside.is_none()
                && !line.is_empty()
                && (line.starts_with(['[', '|']) || !(has_words(line) || comment.is_some()))
            {
                return Ok(None);
            } else if comment.is_some() || !answer.unwrap_or(inside.is_some() || !is_prose(line, draft)) {
                fault =
                    fault.or(read_comment(line, comment.unwrap_or(line), draft).err().map(|cause| lines.error(cause)));
                source.has_prose |= comment.is_none();
                let is_below_rows =
                    source.rows.iter().any(|row| !row.is_blank() && super::size::numbers(row).is_none());
                end = end.or((comment.is_none() && answer.is_none() && is_below_rows).then_some(number));
            } else if form == Form::Framed && inside.is_none() {
                // An empty line is no row of a box.
            } else if let Some(end) = end.filter(|_| answer.is_none()) {
                if !line.chars().all(is_separator) && draft.interpretation.doubts.is_empty() {
                    draft.interpretation.doubts.push(Doubt::TextBetweenRows(end));
                }
            } else if !line.chars().all(is_separator)
                || !(source.rows.is_empty() && (line.is_empty() || source.has_prose) || begins_panel)
            {
                // R's next columns begin with their own heading.
                let begins_panel =
                    std::mem::take(&mut begins_panel) || (line.starts_with("[,") && !source.rows.is_empty());
                row = Some(Line { number, text: inside.unwrap_or(whole), begins_panel });
            }
            was_border = is_border;
            source.rows.extend(row);
            if number <= SAMPLE_LINES && !line.is_empty() {
                let text = whole[..whole.floor_char_boundary(SAMPLE_BYTES / 10)].into();
                draft.interpretation.lines.push(LineUse { number, text, is_cells: row.is_some() });
            }
        }
        // An empty row of tabs counts towards a world's height.
        while source.rows.pop_if(|line| line.is_blank() && !line.text.contains('\t')).is_some() {}
        if form == Form::Framed {
            let bars: BTreeSet<usize> = source.rows.iter().map(|row| row.text.matches(BARS).count()).collect();
            if source.rows.len() < 2 || bars.len() > 1 {
                return Ok(None);
            }
            source.splitter = (!bars.contains(&0)).then_some(Splitter::Delimiter(b'|'));
        }
        if source.rows.is_empty() {
            return Ok(None);
        }
        fault.map_or(Ok(Some(source)), Err)
    }
}

/// Whether the line is the top or the bottom of a box, or rules off two of its rows.
fn is_border(line: &str) -> bool {
    line.len() > 2 && line.chars().all(|each| "+-=_ ".contains(each) || ('\u{2500}'..='\u{257f}').contains(&each))
}

/// Whether the row is the one under a Markdown table's heading. A single `-` could be a dead cell.
fn is_underline(row: &str) -> bool {
    row.contains(BARS)
        && row.split(BARS).map(str::trim).all(|field| field.len() > 1 && field.chars().all(|each| "-:".contains(each)))
}

/// MATLAB's `Columns 1 through 13`.
fn is_column_range(line: &str) -> bool {
    line.split_whitespace().skip(1).step_by(2).all(|word| word.parse::<u32>().is_ok()) && line.contains(' ')
}

/// Whether the line is words, or a console's prompt, as opposed to a few letters or `TRUE` and `FALSE`.
fn is_prose(line: &str, draft: &Draft) -> bool {
    let is_prompt =
        line.starts_with('>') && line.trim_start_matches('>').chars().next().is_none_or(char::is_whitespace);
    let is_name = line.strip_suffix(['=', ':']).is_some_and(|name| name.trim_end().ends_with(char::is_alphabetic));
    let is_answered = |word: &str| draft.answers.states.iter().any(|(symbol, _)| symbol == word);
    let is_of_states = line.split(is_separator).all(is_answered) || line.split_inclusive(|_| true).all(is_answered);
    (is_prompt || is_name || has_words(line)) && points::heading(line).is_none() && !is_of_states
}

pub fn has_words(line: &str) -> bool {
    let start = &line[..line.floor_char_boundary(SAMPLE_BYTES)];
    let mut words: Vec<&str> = start.split(|each: char| !each.is_alphabetic()).collect();
    if start.len() < line.len() {
        words.pop();
    }
    let letters: BTreeSet<char> = words.into_iter().filter(|word| !is_known_word(word)).flat_map(str::chars).collect();
    letters.len() > 2 && !letters.iter().all(|&letter| WIRE_LETTERS.contains(letter)) && !is_spoiled_row(start)
}

/// Whether the line is a spreadsheet's row with a word or an error in it, which must not be skipped.
fn is_spoiled_row(line: &str) -> bool {
    let mut cells = line.split([',', ';', '\t']).filter(|field| ["0", "1"].contains(&field.trim()));
    cells.nth(1).is_some() && !line.contains('2')
}

fn symbols_in(line: &str) -> impl Iterator<Item = char> {
    line.chars().take(SAMPLE_BYTES).filter(|&symbol| !is_separator(symbol))
}

/// The symbols of those rows that cannot be comments, without WireWorld's letters.
async fn symbols_of_rows(mut lines: Lines<'_>) -> BTreeSet<char> {
    let mut symbols = BTreeSet::new();
    for index in 0..SAMPLE_LINES {
        let Some(text) = lines.find(|line| after_mark(line).is_none() && !has_words(line)).await else { break };
        let is_number = index < 2 && text.trim().len() <= 3 && text.trim().parse::<u32>().is_ok_and(|side| side > 1);
        let is_size = symbols.is_empty() && (is_number || text.contains(|each| matches!(each, '2'..='9')));
        symbols.extend(symbols_in(text).filter(|&symbol| !is_size && !WIRE_LETTERS.contains(symbol)));
    }
    symbols
}

fn after_mark(line: &str) -> Option<&str> {
    line.strip_prefix(['#', '!', '%']).or(line.strip_prefix("//"))
}

/// The text of the line, if it is a comment. A line that begins with `#` may be a row, given the other rows' symbols.
fn comment_in<'a>(line: &'a str, symbols: &BTreeSet<char>) -> Option<&'a str> {
    let comment = after_mark(line)?;
    let mark = line.chars().next()?;
    let is_mark_a_cell = symbols.contains(&mark) || (mark == '#' && symbols.len() < 2);
    let others: BTreeSet<char> = symbols_in(comment).filter(|&symbol| symbol != mark).collect();
    let strangers =
        others.iter().filter(|&&each| !(symbols.contains(&each) || is_mark_a_cell && WIRE_LETTERS.contains(each)));
    let is_tag = matches!(comment.trim().as_bytes(), [letter] if letter.is_ascii_alphanumeric());
    let is_row = match strangers.count() {
        0 => is_mark_a_cell || !others.is_empty(),
        1 if is_mark_a_cell => !is_tag,
        _ => !comment.starts_with(' ') && is_spoiled_row(line),
    };
    (!is_row).then_some(comment)
}
