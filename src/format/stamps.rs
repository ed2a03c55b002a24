//! A stamp collection: a list of patterns laid out as one, with a label below each.

use dashu_int::UBig;

use super::script::NoteKind;
use super::{About, Document};
use crate::font;
use crate::job::Pace;
use crate::pattern::{Blend, Cell, Pattern, Point, Rect};
use crate::world::World;

const MAX_STAMPS: usize = 2000;
const MAX_SIDE: i64 = 1 << 40;
/// Cells around each pattern, so that oscillators do not reach each other or their labels.
const PADDING: i64 = 4;
const LABEL_COLUMNS: usize = 20;
const LABEL_LINES: usize = 4;
/// Labels are made for the closest of these zooms at which the collection is at most so many pixels across.
const ZOOMS: [i64; 5] = [7, 5, 3, 2, 1];
const MAX_PIXELS: i64 = 4000;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum StampError {
    #[error("there are no patterns for a stamp collection")]
    Empty,
    #[error("a stamp collection holds {MAX_STAMPS} patterns at most, each less than 2^40 cells across")]
    TooLarge,
    #[error("a stamp collection has one rule, and these patterns have both {0} and {1}")]
    Rules(String, String),
    #[error("a stamp collection has one generation, and under {0} these patterns need both an even and an odd one")]
    Phases(String),
}

pub struct StampCollection {
    pub document: Document,
    /// With room for the labels.
    pub area: Rect,
    /// The pixels a cell that the labels are made for.
    pub zoom: i64,
}

struct Stamp<'a> {
    world: &'a World,
    corner: Point,
    size: Cell,
    label: String,
}

/// The width of each column, and for each row the heights of its patterns and of its labels.
struct Layout {
    widths: Vec<i64>,
    heights: Vec<[i64; 2]>,
}

impl Layout {
    fn new(stamps: &[Stamp], columns: usize, zoom: i64) -> Self {
        let mut layout = Self { widths: vec![0; columns], heights: vec![[0; 2]; stamps.len().div_ceil(columns)] };
        for (index, stamp) in stamps.iter().enumerate() {
            let label = font::LARGE.size_of(&stamp.label) + Cell::new(16, 12);
            let width = &mut layout.widths[index % columns];
            *width = (stamp.size.x + 2 * PADDING).max(label.x / zoom + 2).max(*width);
            let [cells, words] = &mut layout.heights[index / columns];
            *cells = (stamp.size.y + 2 * PADDING).max(*cells);
            *words = (label.y / zoom + 2).max(*words);
        }
        layout
    }

    /// The top-left corner of a column and a row.
    fn corner(&self, column: usize, row: usize) -> Cell {
        Cell::new(self.widths[..column].iter().sum(), self.heights[..row].as_flattened().iter().sum())
    }

    fn size(&self) -> Cell {
        self.corner(self.widths.len(), self.heights.len())
    }
}

impl StampCollection {
    /// By default it has about as many columns as rows. The patterns lose their worlds' edges.
    pub async fn of(documents: &[Document], columns: Option<usize>, pace: &Pace) -> Result<Self, StampError> {
        let first = &documents.first().ok_or(StampError::Empty)?.world;
        if documents.len() > MAX_STAMPS {
            return Err(StampError::TooLarge);
        }
        let stamps = (1..).zip(documents).map(|(number, each)| Stamp::new(number, each, first));
        let stamps = stamps.collect::<Result<Vec<_>, _>>()?;
        let columns = columns.unwrap_or((stamps.len() - 1).isqrt() + 1).clamp(1, stamps.len());
        let fits = |&zoom: &i64| {
            let size = Layout::new(&stamps, columns, zoom).size();
            size.x.max(size.y) * zoom <= MAX_PIXELS
        };
        let zoom = ZOOMS.into_iter().find(fits).unwrap_or(ZOOMS[0]);
        let layout = Layout::new(&stamps, columns, zoom);

        let rule = first.rule.unbounded();
        let mut cells = Pattern::default();
        let mut about = About::named("Stamp collection");
        // Each label goes before the others.
        for (index, stamp) in stamps.into_iter().enumerate().rev() {
            let (column, row) = (index % columns, index / columns);
            let [height, label_height] = layout.heights[row];
            let Cell { x: left, y: top } = layout.corner(column, row);
            let middle = left + layout.widths[column] / 2;
            let corner = Point::new(middle - stamp.size.x / 2, top + (height - stamp.size.y) / 2);
            let moved = stamp.world.cells.translated(&rule.aligned(&(&corner - &stamp.corner)));
            cells = cells.blend_paced(Blend::Or, &moved, pace).await;
            let label_place = Point::new(middle, top + height + label_height / 2 - 1);
            about.add_note(&label_place, &NoteKind::Label(stamp.label), zoom as f64);
        }
        let world = World::new(&cells, rule, UBig::from(first.odd_phase));
        let area = Rect::sized(Point::ORIGIN, layout.size().x, layout.size().y);
        Ok(Self { document: Document { world, about }, area, zoom })
    }
}

impl<'a> Stamp<'a> {
    fn new(number: usize, Document { world, about }: &'a Document, first: &World) -> Result<Self, StampError> {
        let [rule, first_rule] = [world, first].map(|world| world.rule.unbounded());
        if rule != first_rule {
            return Err(StampError::Rules(first_rule.to_string(), rule.to_string()));
        }
        if world.odd_phase != first.odd_phase {
            return Err(StampError::Phases(rule.to_string()));
        }
        let bounds = world.cells.bounds().unwrap_or(Rect::sized(Point::ORIGIN, 1, 1));
        let (width, height) =
            bounds.size().small().filter(|&(x, y)| x.max(y) < MAX_SIDE).ok_or(StampError::TooLarge)?;
        let label = if about.name.is_empty() { format!("pattern {number}") } else { wrapped(&about.name) };
        Ok(Self { world, corner: bounds.min, size: Cell::new(width, height), label })
    }
}

/// Breaks at spaces where there are any. A code has none.
fn wrapped(mut text: &str) -> String {
    let mut lines = Vec::new();
    while let Some((limit, _)) = text.char_indices().nth(LABEL_COLUMNS) {
        let (line, rest) = text.split_at(text[..limit].rfind(' ').map_or(limit, |space| space + 1));
        lines.push(line.trim_end());
        text = if lines.len() == LABEL_LINES { "..." } else { rest };
    }
    lines.push(text);
    lines.join("\n")
}
