//! Catagolue's codes for objects, such as `xq4_153`: strips five rows high, a character a column.

use std::collections::BTreeMap;

use super::Reading;
use super::draft::Draft;
use super::error::{Cause, ReadError, SyntaxError};
use super::text::Lines;
use crate::pattern::set_bits;

const STRIP_HEIGHT: i64 = 5;
const MAX_LENGTH: usize = 1_000_000;
/// The most empty columns that one `y` and its digit stand for.
const LONGEST_GAP: usize = 39;
const MAX_NAME_LENGTH: usize = 200;

/// What can be wrong with a code.
#[derive(Debug, thiserror::Error)]
enum CodeError {
    #[error("the apgcode is longer than the limit of 1,000,000 characters")]
    TooLong,
    #[error("a yl, ov or zz code names a kind of pattern, but holds no cells")]
    NoCells,
    #[error("{0:?} cannot stand in an apgcode")]
    Symbol(char),
    #[error("the apgcode is cut off after y")]
    CutOff,
}

impl SyntaxError for CodeError {}

/// Whether the line begins as a code does, even one that holds no cells.
pub(super) fn is_code(line: &str) -> bool {
    let start = line.get(..line.len().min(40)).unwrap_or_default().to_ascii_lowercase();
    let Some((prefix, _)) = start.split_once('_') else { return false };
    match prefix.split_at_checked(2) {
        Some(("xs" | "xp" | "xq" | "yl", count)) => count.bytes().all(|byte| byte.is_ascii_digit()),
        Some(("ov" | "zz", "")) => true,
        _ => false,
    }
}

/// Reads the code, which is the line that `lines` read last.
pub(super) async fn read(code: &str, lines: Lines<'_>) -> Result<Reading, ReadError> {
    if code.len() > MAX_LENGTH {
        return Err(lines.error(CodeError::TooLong));
    }
    let code = code.to_ascii_lowercase();
    let (prefix, strips) = code.split_once('_').unwrap_or_default();
    if !prefix.starts_with('x') {
        return Err(lines.error(CodeError::NoCells));
    }
    let mut draft = Draft::new(&lines);
    decode(strips, &mut draft).map_err(|cause| lines.error(cause))?;
    let cells = draft.take_cells(lines.pace).await;
    if prefix.strip_prefix("xs").is_some_and(|count| count != cells.population().to_string()) {
        draft.warn(format!("the code begins {prefix}, but holds {} cells", cells.population()));
    }
    draft.about.add_name(&code[..code.len().min(MAX_NAME_LENGTH)]);
    Ok(draft.finish_with(&cells))
}

/// Sets the cells of the part after the underscore.
fn decode(strips: &str, draft: &mut Draft) -> Result<(), Cause> {
    let value = |symbol: char| symbol.to_digit(36).ok_or(CodeError::Symbol(symbol));
    let mut symbols = strips.chars();
    let mut x = 0;
    let mut top = 0;
    while let Some(symbol) = symbols.next() {
        match symbol {
            'w' => x += 2,
            'x' => x += 3,
            'y' => {
                let digit = symbols.next().ok_or(CodeError::CutOff)?;
                x += 4 + i64::from(value(digit)?);
            }
            'z' => {
                x = 0;
                top += STRIP_HEIGHT;
            }
            _ => {
                for row in set_bits(value(symbol)?.into()) {
                    draft.set_run(x, top + row as i64, 1)?;
                }
                x += 1;
            }
        }
    }
    Ok(())
}

/// The part after the underscore, for cells (x, y) that lie right of and below the origin.
pub fn encode(cells: &[(i64, i64)]) -> String {
    let mut columns = BTreeMap::<(i64, i64), u32>::new();
    for &(x, y) in cells {
        let strip = y / STRIP_HEIGHT;
        *columns.entry((strip, x)).or_default() |= 1 << (y % STRIP_HEIGHT);
    }
    let mut code = String::new();
    let mut current_strip = 0;
    let mut next_x = 0;
    for ((strip, x), column) in columns {
        while current_strip < strip {
            code.push('z');
            current_strip += 1;
            next_x = 0;
        }
        push_gap(&mut code, (x - next_x) as usize);
        code.push(digit(column as usize));
        next_x = x + 1;
    }
    code
}

/// Appends the symbols for this many empty columns.
fn push_gap(code: &mut String, mut gap: usize) {
    while gap > 0 {
        let taken = gap.min(LONGEST_GAP);
        match taken {
            1 => code.push('0'),
            2 => code.push('w'),
            3 => code.push('x'),
            _ => code.extend(['y', digit(taken - 4)]),
        }
        gap -= taken;
    }
}

/// A digit in base 36.
fn digit(value: usize) -> char {
    char::from_digit(value as u32, 36).unwrap_or('?')
}
