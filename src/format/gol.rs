//! `.gol`: a walled world as its width, its height and rows of 0 and 1, and the dialects of other programs.

use super::about::About;
use super::draft::Draft;
use super::drawing::{Outline, Symbols, draw};
use super::error::{ReadError, SyntaxError, WriteError};
use super::spec::{Losses, Spec, ToWrite};
use super::text::{Lines, Spaces};
use super::words::integer_pair;
use super::{Document, Reading};
use crate::job::Pace;
use crate::pattern::{Point, Rect};
use crate::rule::{MAX_SIDE, Rule, Topology};

pub const SPEC: Spec = Spec {
    extensions: &["gol"],
    description: "A walled world, as a grid of 0 and 1.",
    is_text: true,
    holds_many: false,
    holds_generation: false,
    holds_states: false,
    losses,
};

const SYMBOLS: Symbols = Symbols { dead: b'0', alive: b'1' };

/// What can be wrong with a grid.
#[derive(Debug, thiserror::Error)]
enum GridError {
    #[error("pairs of 0 and 1 could be cells or coordinates; add the width and height, or #Life 1.06")]
    CellsOrCoordinates,
    #[error("its first lines could be a size or cells, and the rows fit neither reading")]
    SizeOrCells,
    #[error("a width and a height, but no rows follow")]
    NoRows,
    #[error("a world is at most 2,000,000,000 cells wide and high")]
    LargeWorld,
    #[error("{0:?} is not a cell; dead cells are 0 and live ones 1")]
    Symbol(char),
    #[error("the row is longer than the world's width of {0}")]
    LongRow(i64),
    #[error("there are more rows than the world's height of {0}")]
    ManyRows(i64),
}

impl SyntaxError for GridError {}

/// A world's size in cells.
#[derive(Clone, Copy)]
struct Size {
    width: i64,
    height: i64,
}

/// How a grid is written down.
pub struct Layout {
    /// Without a header the grid is just a picture, on the unbounded plane.
    size: Option<Size>,
    header_lines: usize,
    /// Exactly width times height cells follow, so line ends do not matter.
    is_exact: bool,
    /// Some programs draw dead cells as spaces, and live ones as `#`.
    spaces: Spaces,
}

fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';')
}

/// A row's cells. A spreadsheet's empty field is a dead one, or the rest of its row would slide left.
fn symbols(line: &str, spaces: Spaces) -> impl Iterator<Item = char> {
    let mut field_is_empty = true;
    line.trim_end_matches(is_separator).chars().filter_map(move |symbol| match symbol {
        ',' | ';' if field_is_empty => Some('0'),
        ',' | ';' => {
            field_is_empty = true;
            None
        }
        '\t' => None,
        ' ' if spaces == Spaces::Ignored => None,
        _ => {
            field_is_empty = false;
            Some(symbol)
        }
    })
}

fn count_cells(line: &str) -> i64 {
    symbols(line, Spaces::Ignored).count() as i64
}

/// Whether the line has only 0, 1 and separators.
fn is_binary(line: &str) -> bool {
    line.chars().all(|symbol| is_separator(symbol) || symbol == '0' || symbol == '1')
}

/// A width or a height on a line of its own.
fn read_side(line: &str) -> Option<i64> {
    if line.starts_with(['0', '-']) {
        return None;
    }
    line.trim_end_matches(is_separator).parse().ok()
}

/// The size in the first line, or in that and the next.
async fn read_size(first: &str, lines: &mut Lines<'_>) -> Option<Size> {
    if let Some(width) = read_side(first) {
        let height = read_side(lines.next_filled().await?)?;
        return Some(Size { width, height });
    }
    let (width, height) = integer_pair(first)?;
    (width > 0 && height > 0).then_some(Size { width, height })
}

/// How the text is laid out, if it is a grid at all.
pub async fn layout(lines: &Lines<'_>) -> Result<Option<Layout>, ReadError> {
    let mut body = lines.clone();
    let Some(first) = body.next_filled().await else { return Ok(None) };
    let size = read_size(first, &mut body).await;
    if size.is_none() && !is_binary(first) {
        return Ok(None);
    }

    let mut total = 0;
    let mut first_row = None;
    let mut rows = body.clone();
    while let Some(row) = rows.next_filled().await {
        let cells = count_cells(row);
        total += cells;
        first_row.get_or_insert(cells);
    }
    let draws_only_live_cells =
        body.any(|line| line.contains(['#', '*'])).await && !body.any(|line| line.contains(['0', '.'])).await;
    let spaces = if draws_only_live_cells { Spaces::DeadCells } else { Spaces::Ignored };
    let area = size.and_then(|size| size.width.checked_mul(size.height));
    let is_exact = spaces == Spaces::Ignored && area == Some(total);
    let with_header = Layout { size, header_lines: body.number - lines.number, is_exact, spaces };

    let first_row_fits = first_row == size.map(|size| size.width);
    let all_binary = !lines.any(|line| !is_binary(line)).await;
    let first_line_cells = count_cells(first);
    let is_ragged = lines.any(|line| !line.is_empty() && count_cells(line) != first_line_cells).await;
    let all_pairs = !lines.any(|line| !line.is_empty() && integer_pair::<i64>(line).is_none()).await;
    if is_exact && (first_row_fits || !all_pairs) {
        Ok(Some(with_header))
    } else if all_pairs && all_binary {
        Err(ReadError::new(GridError::CellsOrCoordinates))
    } else if all_pairs {
        Ok(None)
    } else if all_binary && (!is_ragged || size.is_none()) {
        Ok(Some(Layout { size: None, header_lines: 0, is_exact: false, spaces: Spaces::Ignored }))
    } else if size.is_none() {
        Ok(None)
    } else if all_binary && !first_row_fits {
        Err(ReadError::new(GridError::SizeOrCells))
    } else if first_row.is_none() && body.rest.is_empty() {
        Err(body.error(GridError::NoRows))
    } else {
        Ok(Some(with_header))
    }
}

pub async fn read(mut lines: Lines<'_>, layout: Layout) -> Result<Reading, ReadError> {
    for _ in 0..layout.header_lines {
        lines.next().await;
    }
    let mut draft = Draft::new(&lines);
    let Size { width, height } = layout.size.unwrap_or(Size { width: i64::MAX, height: i64::MAX });
    let mut left = 0;
    let mut top = 0;
    if layout.size.is_some() {
        if width.max(height) > MAX_SIDE {
            return Err(lines.error(GridError::LargeWorld));
        }
        draft.rule = Rule::default().in_world(Topology::walled(width, height));
        left = -(width / 2);
        top = -(height / 2);
    }

    let mut x = 0;
    let mut y = 0;
    let mut has_short_row = false;
    while let Some(line) = lines.next().await {
        for symbol in symbols(line, layout.spaces) {
            if x == width && layout.is_exact {
                x = 0;
                y += 1;
            }
            let is_alive = match symbol {
                '1' | '*' | '#' => true,
                '0' | '.' | ' ' => false,
                _ => return Err(lines.error(GridError::Symbol(symbol))),
            };
            if x == width {
                return Err(lines.error(GridError::LongRow(width)));
            }
            if y >= height {
                return Err(lines.error(GridError::ManyRows(height)));
            }
            if is_alive {
                draft.set_run(left + x, top + y, 1).map_err(|cause| lines.error(cause))?;
            }
            x += 1;
        }
        if !layout.is_exact && (x > 0 || layout.spaces == Spaces::DeadCells) {
            has_short_row |= x < width;
            x = 0;
            y += 1;
        }
    }
    let expects_full_rows = layout.size.is_some() && !layout.is_exact && layout.spaces == Spaces::Ignored;
    if expects_full_rows && (has_short_row || y < height) {
        draft.warn(format!("short or missing rows are filled with dead cells, to make {width} x {height}"));
    }
    Ok(draft.finish(lines.pace).await)
}

/// A file is always Life within four walls, with no name or comments.
fn losses(document: &Document) -> Losses {
    let rule = &document.world.rule;
    let topology = rule.topology;
    let [width, height] = topology.size;
    let is_finite = topology.area().is_some();
    let has_walls = is_finite && topology == Topology::walled(width, height);
    Losses {
        rule: !rule.is_life() || (topology.is_bounded() && !has_walls),
        position: !is_finite && Losses::of_drawing(document).position,
        about: document.about != About::default(),
        remark: if has_walls { None } else { Some("a .gol file is a world with walls, so it will open with them") },
    }
}

pub async fn write(what: &ToWrite<'_>, out: &mut Vec<u8>, pace: &Pace) -> Result<(), WriteError> {
    let world = &what.first.world;
    let area = world.rule.topology.area().or_else(|| world.cells.bounds());
    let area = area.unwrap_or_else(|| Rect::sized(Point::ORIGIN, 1, 1));
    let (width, height) = area.size().small().ok_or(WriteError::TooLarge)?;
    out.extend(format!("{width}\n{height}\n").bytes());
    let cells = world.cells.translated(&-&area.min);
    draw(&cells, SYMBOLS, Outline::Padded { width, height }, out, pace).await
}
