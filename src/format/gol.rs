//! `.gol`: a walled world as its width, its height and rows of 0 and 1, and the dialects of other programs.

use super::draft::Draft;
use super::output::draw;
use super::text::{Lines, integer_pair};
use super::{Contents, ReadError, WriteError};
use crate::job::Pace;
use crate::pattern::Rect;
use crate::rule::{MAX_SIDE, Rule, Topology};
use crate::world::World;

pub struct Layout {
    /// Without a header the grid is just a picture, on the unbounded plane.
    size: Option<(i64, i64)>,
    header_lines: usize,
    /// Exactly width times height cells follow, so line ends do not matter.
    is_exact: bool,
    /// Some programs draw dead cells as spaces, and live ones as `#`.
    spaces_are_cells: bool,
}

fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';')
}

/// A row's cells. A spreadsheet's empty field is a dead one, or the rest of its row would slide left.
fn symbols(line: &str, spaces_are_cells: bool) -> impl Iterator<Item = char> {
    let mut field_is_empty = true;
    line.trim_end_matches(is_separator).chars().filter_map(move |symbol| match symbol {
        ',' | ';' => std::mem::replace(&mut field_is_empty, true).then_some('0'),
        _ if symbol == '\t' || (symbol == ' ' && !spaces_are_cells) => None,
        _ => {
            field_is_empty = false;
            Some(symbol)
        }
    })
}

fn cells_in(line: &str) -> i64 {
    symbols(line, false).count() as i64
}

fn is_binary(line: &str) -> bool {
    line.chars().all(|symbol| is_separator(symbol) || symbol == '0' || symbol == '1')
}

/// How the text is laid out, if it is a grid at all.
pub async fn layout(lines: &Lines<'_>) -> Result<Option<Layout>, ReadError> {
    let mut body = lines.clone();
    let Some(first) = body.next_filled().await else { return Ok(None) };
    let number =
        |line: &str| line.trim_end_matches(is_separator).parse::<i64>().ok().filter(|_| !line.starts_with(['0', '-']));
    let size = match number(first) {
        Some(width) => body.next_filled().await.and_then(number).map(|height| (width, height)),
        None => integer_pair::<i64>(first).filter(|&(width, height)| width > 0 && height > 0),
    };
    if size.is_none() && !is_binary(first) {
        return Ok(None);
    }
    let (mut total, mut first_row) = (0, None);
    body.any(|line| {
        total += cells_in(line);
        first_row = first_row.or((!line.is_empty()).then(|| cells_in(line)));
        false
    })
    .await;
    let spaces_are_cells =
        body.any(|line| line.contains(['#', '*'])).await && !body.any(|line| line.contains(['0', '.'])).await;
    let is_exact = !spaces_are_cells && size.is_some_and(|(width, height)| width.checked_mul(height) == Some(total));
    let headed = Layout { size, header_lines: body.number - lines.number, is_exact, spaces_are_cells };
    let all_binary = !lines.any(|line| !is_binary(line)).await;
    let is_ragged = lines.any(|line| !line.is_empty() && cells_in(line) != cells_in(first)).await;
    let is_list = !lines.any(|line| !line.is_empty() && integer_pair::<i64>(line).is_none()).await;
    match size {
        _ if is_exact && !(is_list && first_row != size.map(|size| size.0)) => Ok(Some(headed)),
        _ if is_list && all_binary => Err(ReadError::new(
            "pairs of 0 and 1 could be cells or coordinates; add the width and height, or #Life 1.06",
        )),
        _ if is_list => Ok(None),
        _ if all_binary && (!is_ragged || size.is_none()) => {
            Ok(Some(Layout { size: None, header_lines: 0, is_exact: false, spaces_are_cells: false }))
        }
        Some((width, _)) if all_binary && first_row != Some(width) => {
            Err(ReadError::new("its first lines could be a size or cells, and the rows fit neither reading"))
        }
        Some(_) if first_row.is_none() && body.rest.is_empty() => {
            Err(body.error("a width and a height, but no rows follow"))
        }
        Some(_) => Ok(Some(headed)),
        None => Ok(None),
    }
}

pub async fn read(mut lines: Lines<'_>, layout: Layout) -> Result<Contents, ReadError> {
    for _ in 0..layout.header_lines {
        lines.next().await;
    }
    let mut draft = Draft::new(lines.budget);
    let ((width, height), (mut left, mut top)) = (layout.size.unwrap_or((i64::MAX, i64::MAX)), (0, 0));
    if layout.size.is_some() {
        if width.max(height) > MAX_SIDE {
            return Err(lines.error("a world is at most 2,000,000,000 cells wide and high"));
        }
        draft.rule = Rule::default().in_world(Topology::walled(width, height));
        (left, top) = (-(width / 2), -(height / 2));
    }
    let (mut x, mut y, mut is_short) = (0, 0, false);
    while let Some(line) = lines.next().await {
        for symbol in symbols(line, layout.spaces_are_cells) {
            if x == width && layout.is_exact {
                (x, y) = (0, y + 1);
            }
            let outcome = match symbol {
                _ if !"01*#. ".contains(symbol) => {
                    Err(format!("{symbol:?} is not a cell; dead cells are 0 and live ones 1"))
                }
                _ if x == width => Err(format!("the row is longer than the world's width of {width}")),
                _ if y >= height => Err(format!("there are more rows than the world's height of {height}")),
                '1' | '*' | '#' => draft.set_run(left + x, top + y, 1),
                _ => Ok(()),
            };
            outcome.map_err(|cause| lines.error(cause))?;
            x += 1;
        }
        if !layout.is_exact && (x > 0 || layout.spaces_are_cells) {
            is_short |= x < width;
            (x, y) = (0, y + 1);
        }
    }
    if layout.size.is_some() && !layout.is_exact && !layout.spaces_are_cells && (is_short || y < height) {
        draft.warn(format!("short or missing rows are filled with dead cells, to make {width} x {height}"));
    }
    draft.finish(lines.pace).await
}

pub async fn write(world: &World, out: &mut Vec<u8>, pace: &Pace) -> Result<(), WriteError> {
    let area = world.rule.topology.area().or_else(|| world.cells.bounds());
    let area = area.unwrap_or_else(|| Rect::sized(crate::pattern::Point::ORIGIN, 1, 1));
    let (width, height) = area.size().small().ok_or(WriteError::TooLarge)?;
    out.extend(format!("{width}\n{height}\n").bytes());
    draw(&world.cells.translated(&-&area.min), *b"01", Some((width, height)), out, pace).await
}
