//! The cells of an RLE file. This is the hot loop of opening one.

use super::plain::{self, short_runs};
use super::read_comment;
use crate::format::budget::Limit;
use crate::format::draft::{Draft, MAX_COORDINATE};
use crate::format::error::{Cause, ReadError, SyntaxError};
use crate::format::text::Lines;

const BYTES_A_YIELD: usize = 1 << 16;

/// What can be wrong with the cells.
#[derive(Debug, thiserror::Error)]
enum BodyError {
    #[error("{0:?} is not an RLE symbol; cells are b and o, $ ends a row and ! the pattern")]
    Symbol(char),
    #[error("the cells have more than two states, but the header names no rule that has them")]
    ManyStates,
}

impl SyntaxError for BodyError {}

/// How the cells end.
#[derive(Clone, Copy, PartialEq)]
pub enum BodyEnd {
    /// With `!`.
    Closed,
    /// With the end of the text.
    Open,
}

/// A two-state file may spell its cells in either way. With both, `B` is ambiguous.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    /// `B` and `O`.
    Capitals,
    /// `.` and `A`.
    States,
}

/// Where the next cell goes, and what has been seen on the way.
#[derive(Default)]
struct Cursor {
    x: i64,
    y: i64,
    count: Option<i64>,
    /// Live cells of the current 64 that are not yet in the draft.
    word: u64,
    spelling: Option<Spelling>,
    saw_z: bool,
    /// Glider syntheses mark live cells with the letters from `p` on, which could also be prose.
    saw_letters: bool,
    /// Where the cells resume after the last comment among them.
    resumed_at: usize,
}

/// Reads up to the closing `!`, if there is one.
pub async fn read(lines: &mut Lines<'_>, draft: &mut Draft) -> Result<BodyEnd, ReadError> {
    let text = lines.rest;
    let bytes = text.as_bytes();
    let line_at = |at: usize| lines.number + bytes[..at].iter().filter(|&&byte| byte == b'\n').count();
    let mut cursor = Cursor::default();
    let mut at = 0;
    let mut next_yield = 0;
    let mut is_plain = true;
    while at < bytes.len() && bytes[at] != b'!' {
        if at >= next_yield {
            lines.pace.reached(at, bytes.len()).await;
            next_yield = at + BYTES_A_YIELD;
        }
        if is_plain && at > 0 && bytes[at - 1] == b'$' && cursor.x == 0 && cursor.count.is_none() {
            let length =
                cursor.plain_rows(&bytes[at..], draft).map_err(|cause| ReadError::at(line_at(at) + 1, cause))?;
            draft.budget.check().map_err(|limit| ReadError::at(line_at(at) + 1, limit))?;
            at += length;
            is_plain = length > 0;
            continue;
        }
        at += cursor.common_symbols(&bytes[at..next_yield.min(bytes.len())], draft);
        let error_here = |cause: Cause| ReadError::at(line_at(at) + 1, cause);
        draft.budget.check().map_err(|limit| error_here(limit.into()))?;
        if at < bytes.len() && bytes[at] != b'!' {
            at += cursor.any_symbol(text, at, draft).map_err(error_here)?;
        }
    }
    cursor.flush(draft);
    let ending = if at < bytes.len() { BodyEnd::Closed } else { BodyEnd::Open };
    if cursor.saw_z {
        draft.warn("cells written as z are read as alive; Golly skips them");
    }
    if cursor.saw_letters && ending == BodyEnd::Open {
        draft.warn("it has no closing !, so letters from p to z are read as live cells though they may be words");
    }
    let rest = text.get(at + 1..).unwrap_or_default();
    // What the letters of a synthesis mark is not kept.
    if !cursor.saw_letters {
        draft.account.keep(&text[cursor.resumed_at..text.len() - rest.len()]);
    }
    if !rest.trim().is_empty() {
        lines.number = line_at(at);
    }
    lines.rest = rest;
    Ok(ending)
}

impl Cursor {
    /// Hands the cells in `word` to the draft.
    fn flush(&mut self, draft: &mut Draft) {
        draft.set_word(self.x >> 6, self.y, std::mem::take(&mut self.word));
    }

    /// The fast path: short runs of `b` and `o`, and line ends. Returns how many bytes it took.
    fn common_symbols(&mut self, bytes: &[u8], draft: &mut Draft) -> usize {
        if self.count.is_some() || self.x > MAX_COORDINATE / 2 {
            return 0;
        }
        short_runs(bytes, &mut self.x, &mut self.word, |column, word| draft.set_word(column, self.y, word))
    }

    /// From the start of a row, takes as many whole rows as threads can read side by side. Returns their length.
    fn plain_rows(&mut self, bytes: &[u8], draft: &mut Draft) -> Result<usize, Cause> {
        let mut length = 0;
        for rows in plain::read_ahead(bytes) {
            draft.budget.spend(Limit::Cells, rows.long_runs)?;
            check_distance(self.y + rows.height)?;
            for (column, y, word) in rows.words {
                draft.set_word(column.into(), self.y + i64::from(y), word);
            }
            self.y += rows.height;
            length += rows.length;
        }
        Ok(length)
    }

    /// Takes whatever stands at `at`, and returns its length.
    fn any_symbol(&mut self, text: &str, at: usize, draft: &mut Draft) -> Result<usize, Cause> {
        let bytes = text.as_bytes();
        let mut length = 1;
        let state = match (bytes[at], bytes.get(at + 1)) {
            (digit @ b'0'..=b'9', _) => {
                let tens = self.count.unwrap_or(0).saturating_mul(10);
                let count = tens.saturating_add((digit - b'0').into());
                check_distance(count)?;
                self.count = Some(count);
                return Ok(1);
            }
            (b' ' | b'\t' | b'\n' | b'\x0c', _) => return Ok(1),
            (b'>', _) if starts_line(text, at) => {
                return Ok(bytes[at..].iter().take_while(|byte| b"> \t".contains(byte)).count());
            }
            (b'#', _) if starts_line(text, at) => {
                let line = text[at..].split('\n').next().unwrap_or_default();
                draft.account.keep(&text[self.resumed_at..at]);
                self.resumed_at = at + line.len();
                read_comment(line, draft);
                return Ok(line.len());
            }
            (b'$', _) => {
                self.flush(draft);
                self.x = 0;
                self.y += self.take_count();
                check_distance(self.y)?;
                return Ok(1);
            }
            (b'b', _) => 0,
            (b'.', _) => {
                self.note_spelling(Spelling::States)?;
                0
            }
            (prefix @ b'p'..=b'y', Some(&letter @ b'A'..=b'X')) => {
                length = 2;
                24 * u32::from(prefix - b'o') + u32::from(letter - b'A') + 1
            }
            (letter @ b'o'..=b'z', _) => {
                self.saw_z |= letter == b'z';
                self.saw_letters |= letter != b'o';
                1
            }
            (capital @ (b'B' | b'O'), _) if !draft.has_states() => {
                self.note_spelling(Spelling::Capitals)?;
                u32::from(capital == b'O')
            }
            (letter @ b'A'..=b'X', _) => {
                self.note_spelling(Spelling::States)?;
                u32::from(letter - b'A') + 1
            }
            _ => {
                let symbol = text[at..].chars().next().unwrap_or_default();
                return Err(BodyError::Symbol(symbol).into());
            }
        };
        self.flush(draft);
        let count = self.take_count();
        if let state @ 1.. = draft.state(state)? {
            draft.set_states(self.x, self.y, count, state)?;
        }
        self.x += count;
        check_distance(self.x)?;
        Ok(length)
    }

    /// Golly takes a count of zero as one.
    fn take_count(&mut self) -> i64 {
        self.count.take().unwrap_or(1).max(1)
    }

    /// Fails if the file has used the other spelling.
    fn note_spelling(&mut self, spelling: Spelling) -> Result<(), BodyError> {
        if *self.spelling.get_or_insert(spelling) != spelling {
            return Err(BodyError::ManyStates);
        }
        Ok(())
    }
}

/// Whether only indentation and the marks of quoted mail come before `at` in its line.
fn starts_line(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches([' ', '\t', '>']);
    before.is_empty() || before.ends_with('\n')
}

#[inline]
fn check_distance(distance: i64) -> Result<(), Cause> {
    if distance > MAX_COORDINATE {
        return Err(Cause::TooFar);
    }
    Ok(())
}
