//! Catagolue's codes for objects, such as `xq4_153`: strips five rows high, a character a column.

use super::draft::Draft;
use super::text::Lines;
use super::{Contents, ReadError};

const STRIP_HEIGHT: i64 = 5;
const MAX_LENGTH: usize = 1_000_000;
const LONGEST_GAP: usize = 39;

pub fn is_code(line: &str) -> bool {
    let line = line.get(..line.len().min(40)).unwrap_or_default().to_ascii_lowercase();
    let has_count =
        |rest: &str| rest.split_once('_').is_some_and(|(count, _)| count.bytes().all(|byte| byte.is_ascii_digit()));
    ["xs", "xp", "xq", "yl", "ov_", "zz_"]
        .iter()
        .any(|prefix| line.strip_prefix(prefix).is_some_and(|rest| prefix.ends_with('_') || has_count(rest)))
}

pub(super) async fn read(code: &str, lines: Lines<'_>) -> Result<Contents, ReadError> {
    if code.len() > MAX_LENGTH {
        return Err(lines.error("the apgcode is longer than the limit of 1,000,000 characters"));
    }
    let (code, mut draft) = (code.to_ascii_lowercase(), Draft::new(lines.budget));
    let strips = code.split_once('_').filter(|_| code.starts_with('x'));
    let (prefix, strips) =
        strips.ok_or_else(|| lines.error("a yl, ov or zz code names a kind of pattern, but holds no cells"))?;
    decode(strips, |x, y| draft.set_run(x, y, 1)).map_err(|cause| lines.error(cause))?;
    let cells = draft.take_cells(lines.pace).await;
    if prefix.strip_prefix("xs").is_some_and(|count| count != cells.population().to_string()) {
        draft.warn(format!("the code begins {prefix}, but holds {} cells", cells.population()));
    }
    draft.about.add_name(&code[..code.len().min(200)]);
    Ok(draft.finish_with(&cells))
}

/// Calls `set` with each cell of the part after the underscore.
pub fn decode(strips: &str, mut set: impl FnMut(i64, i64) -> Result<(), String>) -> Result<(), String> {
    let (mut symbols, mut x, mut top) = (strips.chars(), 0, 0);
    let value = |symbol: char| symbol.to_digit(36).ok_or(format!("{symbol:?} cannot stand in an apgcode"));
    while let Some(symbol) = symbols.next() {
        match symbol {
            'w' => x += 2,
            'x' => x += 3,
            'y' => x += 4 + i64::from(value(symbols.next().ok_or("the apgcode is cut off after y")?)?),
            'z' => (x, top) = (0, top + STRIP_HEIGHT),
            _ => {
                crate::pattern::set_bits(value(symbol)?.into()).try_for_each(|row| set(x, top + row as i64))?;
                x += 1;
            }
        }
    }
    Ok(())
}

/// The part after the underscore, for cells whose bounding box starts at the origin.
pub fn encode(cells: &[(i64, i64)]) -> String {
    let mut columns = std::collections::BTreeMap::<(i64, i64), u32>::new();
    for &(x, y) in cells {
        *columns.entry((y / STRIP_HEIGHT, x)).or_default() |= 1 << (y % STRIP_HEIGHT);
    }
    let digit = |value: usize| char::from_digit(value as u32, 36).unwrap_or('?');
    let (mut code, mut next) = (String::new(), (0, 0));
    for ((strip, x), column) in columns {
        code.extend((next.0..strip).map(|_| 'z'));
        let mut gap = (x - if strip == next.0 { next.1 } else { 0 }) as usize;
        while gap > 0 {
            let taken = gap.min(LONGEST_GAP);
            match taken {
                1..=3 => code.push(['0', 'w', 'x'][taken - 1]),
                _ => code.extend(['y', digit(taken - 4)]),
            }
            gap -= taken;
        }
        code.push(digit(column as usize));
        next = (strip, x + 1);
    }
    code
}
