//! Catagolue's codes for objects, such as `xq4_153`: strips five rows high, a character a column.

use std::collections::BTreeMap;

use super::Reading;
use super::draft::Draft;
use super::error::{Cause, ReadError, SyntaxError};
use super::text::Lines;
use crate::pattern::{Cell, Pattern, Site, set_bits};
use crate::rule::{Family, Rule};

const STRIP_HEIGHT: i64 = 5;
const MAX_LENGTH: usize = 1_000_000;
/// The longest run of empty columns that one `y` and its digit encode.
const LONGEST_GAP: usize = 39;
/// Enough for a Generations rule with 256 states.
const MAX_LAYERS: usize = 10;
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
    #[error("the apgcode has cells in several states, which need its Generations rule; use its address at Catagolue")]
    Layers,
    #[error("the apgcode has more than the limit of {MAX_LAYERS} layers")]
    ManyLayers,
}

impl SyntaxError for CodeError {}

/// The code and the rule, which is Life if the line is a bare code and not a Catagolue URL.
fn split_address(line: &str) -> (&str, Option<&str>) {
    let line = line.trim_matches(['<', '>', '"']);
    let Some((_, path)) = line.split_once("/object/").filter(|(site, _)| !site.contains(' ')) else {
        return (line, None);
    };
    let mut steps = path.split(['?', '#']).next().unwrap_or_default().split('/');
    (steps.next().unwrap_or_default(), steps.next().filter(|rule| !rule.is_empty()))
}

/// Whether the line is a code or its Catagolue URL, even one that holds no cells.
pub(super) fn is_code(line: &str) -> bool {
    let (line, _) = split_address(line);
    let start = line.get(..line.len().min(40)).unwrap_or_default().to_ascii_lowercase();
    let Some((prefix, _)) = start.split_once('_') else { return false };
    match prefix.split_at_checked(2) {
        Some(("xs" | "xp" | "xq" | "yl", count)) => count.bytes().all(|byte| byte.is_ascii_digit()),
        Some(("ov" | "zz", "")) => true,
        _ => false,
    }
}

/// Reads the code, which is the line that `lines` read last.
pub(super) async fn read(line: &str, lines: Lines<'_>) -> Result<Reading, ReadError> {
    if line.len() > MAX_LENGTH {
        return Err(lines.error(CodeError::TooLong));
    }
    let (code, rule) = split_address(line);
    let code = code.to_ascii_lowercase();
    let (prefix, layers) = code.split_once('_').unwrap_or_default();
    if !prefix.starts_with('x') {
        return Err(lines.error(CodeError::NoCells));
    }
    if layers.split('_').count() > MAX_LAYERS {
        return Err(lines.error(CodeError::ManyLayers));
    }
    let mut draft = Draft::new(&lines);
    if let Some(rule) = rule {
        draft.set_rule(rule).map_err(|cause| lines.error(cause))?;
    }
    let mut planes = Vec::new();
    for strips in layers.split('_') {
        decode(strips, &mut draft).map_err(|cause| lines.error(cause))?;
        planes.push(draft.take_cells(lines.pace).await);
    }
    let cells = with_states(planes, &draft.rule).ok_or_else(|| lines.error(CodeError::Layers))?;
    if prefix.strip_prefix("xs").is_some_and(|count| count != cells.population().to_string()) {
        draft.warn(format!("the code begins {prefix}, but holds {} cells", cells.population()));
    }
    draft.about.add_name(&code[..code.floor_char_boundary(MAX_NAME_LENGTH)]);
    Ok(draft.finish_with(&cells))
}

/// For each state of the rule, the layers of a code that show it, a bit each.
pub fn layers_of_states(rule: &Rule) -> Vec<u32> {
    let ages = matches!(rule.family(), Family::Generations(_) | Family::Ranged(_));
    let states = rule.states() as u32;
    // Catagolue has one layer for the live cells, one for the dying, and the time that those have left in the rest.
    (0..states).map(|state| if ages && state > 1 { 4 * (states - state) - 2 } else { state }).collect()
}

/// The cells that the layers make together, if the rule has their states.
fn with_states(mut layers: Vec<Pattern>, rule: &Rule) -> Option<Pattern> {
    if layers.len() == 1 {
        return layers.pop();
    }
    let mut shown_in = BTreeMap::<(i64, i64), u32>::new();
    for (index, layer) in layers.iter().enumerate() {
        for Site { cell, .. } in layer.sites() {
            *shown_in.entry((cell.x, cell.y)).or_default() |= 1 << index;
        }
    }
    let states = layers_of_states(rule);
    let site = |((x, y), bits)| {
        Some(Site { cell: Cell::new(x, y), state: states.iter().position(|&each| each == bits)? as u8 })
    };
    Some(Pattern::from_sites(shown_in.into_iter().map(site).collect::<Option<Vec<_>>>()?))
}

/// Sets the cells of one layer of the part after the underscore.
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
