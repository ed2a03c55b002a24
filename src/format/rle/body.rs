//! The cells of an RLE file. This loop sets the speed of opening one.

use super::super::ReadError;
use super::super::draft::{Draft, MAX_COORDINATE, too_far};
use super::super::text::Lines;

const BYTES_A_YIELD: usize = 1 << 16;

#[derive(Default)]
struct Cursor {
    x: i64,
    y: i64,
    count: Option<i64>,
    /// Live cells of the current 64 that are not yet in the draft.
    word: u64,
    /// A two-state file may be in capitals (`B`, `O`) or use states (`.`, `A`). With both, `B` is ambiguous.
    saw_capitals: bool,
    saw_states: bool,
    saw_z: bool,
    /// Syntheses mark live cells with the letters from `p` on, of which words can be made too.
    saw_letters: bool,
}

/// Reads up to the closing `!`, and says whether there was one.
pub async fn read(lines: &mut Lines<'_>, draft: &mut Draft) -> Result<bool, ReadError> {
    let (text, mut cursor, mut at) = (lines.rest, Cursor::default(), 0);
    let bytes = text.as_bytes();
    let line_at = |at: usize| lines.number + bytes[..at].iter().filter(|&&byte| byte == b'\n').count();
    let mut next_breath = 0;
    while at < bytes.len() && bytes[at] != b'!' {
        if at >= next_breath {
            lines.pace.reached(at, bytes.len()).await;
            next_breath = at + BYTES_A_YIELD;
        }
        at += cursor.common_symbols(&bytes[at..next_breath.min(bytes.len())], draft);
        let outcome = draft.budget.check().and_then(|()| match bytes.get(at) {
            None | Some(b'!') => Ok(0),
            Some(_) => cursor.any_symbol(text, at, draft),
        });
        at += outcome.map_err(|cause| ReadError::at(line_at(at) + 1, cause))?;
    }
    cursor.flush(draft);
    if cursor.saw_z {
        draft.warn("cells written as z are read as alive; Golly skips them");
    }
    if cursor.saw_letters && at >= bytes.len() {
        draft.warn("it has no closing !, so letters from p to z are read as live cells though they may be words");
    }
    let rest = text.get(at + 1..).unwrap_or_default();
    if !rest.trim().is_empty() {
        lines.number = line_at(at);
    }
    lines.rest = rest;
    Ok(at < bytes.len())
}

impl Cursor {
    fn flush(&mut self, draft: &mut Draft) {
        draft.set_word(self.x >> 6, self.y, std::mem::take(&mut self.word));
    }

    /// The fast path: short runs of `b` and `o`, and line ends. Returns how many bytes it took.
    fn common_symbols(&mut self, bytes: &[u8], draft: &mut Draft) -> usize {
        if self.count.is_some() || self.x > MAX_COORDINATE / 2 {
            return 0;
        }
        let is_cell = |byte: u8| (byte == b'b') | (byte == b'o');
        let (mut column, mut bit, mut word) = (self.x >> 6, self.x as u32 & 63, self.word);
        // The length that the next cell symbol will have: more than 1 after a digit.
        let (mut length, mut at) = (1, 0);
        for &byte in bytes {
            // Counts and states come in no predictable order, so neither is tested by a branch.
            let is_count = (byte.wrapping_sub(b'2') < 8) & (length == 1);
            if is_count | is_cell(byte) {
                let run = length * u32::from(!is_count);
                let cells = ((1u64 << run) - 1) * u64::from(byte & 1);
                word |= cells << bit;
                bit += run;
                if bit >= 64 {
                    draft.set_word(column, self.y, word);
                    (column, bit) = (column + 1, bit - 64);
                    word = cells >> (run - bit);
                }
                length = std::hint::select_unpredictable(is_count, u32::from(byte & 15), 1);
            } else if byte != b'\n' || length > 1 {
                break;
            }
            at += 1;
        }
        (self.x, self.word) = (column << 6 | i64::from(bit), word);
        at - usize::from(length > 1)
    }

    /// Takes whatever stands at `at`, and returns its length.
    fn any_symbol(&mut self, text: &str, at: usize, draft: &mut Draft) -> Result<usize, String> {
        let bytes = text.as_bytes();
        let starts_line =
            || text[..at].trim_end_matches([' ', '\t', '>']).bytes().next_back().is_none_or(|byte| byte == b'\n');
        let (state, length) = match (bytes[at], bytes.get(at + 1)) {
            (digit @ b'0'..=b'9', _) => {
                let count = self.count.unwrap_or(0).saturating_mul(10).saturating_add((digit - b'0').into());
                self.count = Some(Some(count).filter(|&count| count <= MAX_COORDINATE).ok_or_else(too_far)?);
                return Ok(1);
            }
            (b' ' | b'\t' | b'\n' | b'\x0c', _) => return Ok(1),
            (b'>', _) if starts_line() => {
                return Ok(bytes[at..].iter().take_while(|byte| b"> \t".contains(byte)).count());
            }
            (b'#', _) if starts_line() => {
                let line = text[at..].split('\n').next().unwrap_or_default();
                super::read_comment(&line[1..], draft);
                return Ok(line.len());
            }
            (b'$', _) => {
                self.flush(draft);
                (self.x, self.y) = (0, self.y + self.take_count());
                return if self.y > MAX_COORDINATE { Err(too_far()) } else { Ok(1) };
            }
            (b'b', _) => (0, 1),
            (b'.', _) => (self.note_style(false, 0)?, 1),
            (prefix @ b'p'..=b'y', Some(&letter @ b'A'..=b'X')) => {
                (24 * u32::from(prefix - b'o') + u32::from(letter - b'A') + 1, 2)
            }
            (letter @ b'o'..=b'z', _) => {
                self.saw_z |= letter == b'z';
                self.saw_letters |= letter != b'o';
                (1, 1)
            }
            (capital @ (b'B' | b'O'), _) if !draft.has_history => (self.note_style(true, (capital == b'O').into())?, 1),
            (letter @ b'A'..=b'X', _) => (self.note_style(false, u32::from(letter - b'A') + 1)?, 1),
            _ => {
                let symbol = text[at..].chars().next().unwrap_or_default();
                return Err(format!(
                    "{symbol:?} is not an RLE symbol; cells are b and o, $ ends a row and ! the pattern"
                ));
            }
        };
        self.flush(draft);
        let count = self.take_count();
        if draft.is_alive(state)? {
            draft.set_run(self.x, self.y, count)?;
        }
        self.x += count;
        if self.x > MAX_COORDINATE { Err(too_far()) } else { Ok(length) }
    }

    /// Golly takes a count of zero as one.
    fn take_count(&mut self) -> i64 {
        self.count.take().unwrap_or(1).max(1)
    }

    fn note_style(&mut self, is_capital: bool, state: u32) -> Result<u32, String> {
        *(if is_capital { &mut self.saw_capitals } else { &mut self.saw_states }) = true;
        match self.saw_capitals && self.saw_states {
            true => Err("the cells have more than two states, but the header names no rule that has them".into()),
            false => Ok(state),
        }
    }
}
