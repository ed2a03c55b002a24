//! How wide a stroke is, and where else it appears.

use crate::job::Pace;
use crate::pattern::{Builder, Cell, Lattice, Pattern, Point, Rect, Site, Symmetry, Turn};
use crate::sandbox::action::Mirrors;

/// In cells across.
pub const BRUSH_SIZES: [i64; 4] = [1, 3, 5, 9];
/// A stroke that is widened or mirrored is worked out cell by cell, so it is limited.
const MAX_STROKE_CELLS: u64 = 400_000;
pub const MAX_SYMMETRIC_FILL: u64 = 20_000_000;

/// What the drawing tools draw with.
#[derive(Clone, Debug, PartialEq)]
pub struct Brush {
    pub size: i64,
    pub mirrors: Mirrors,
    /// Where the mirrors cross.
    pub centre: Point,
}

impl Default for Brush {
    fn default() -> Self {
        Self { size: 1, mirrors: Mirrors::None, centre: Point::ORIGIN }
    }
}

impl Mirrors {
    pub const ALL: [Self; 4] = [Self::None, Self::One, Self::Two, Self::All];

    pub fn name(self, lattice: Lattice) -> &'static str {
        match (self, lattice) {
            (Self::None, _) => "No symmetry",
            (Self::One, _) => "Mirror",
            (Self::Two, _) => "Fourfold",
            (Self::All, Lattice::Square) => "Eightfold",
            (Self::All, Lattice::Hexagonal) => "Twelvefold",
        }
    }

    fn symmetries(self, lattice: Lattice) -> Vec<Symmetry> {
        let [across, down] = [Turn::MIRROR_LEFT_RIGHT, Turn::MIRROR_TOP_BOTTOM].map(|turn| lattice.symmetry(turn));
        match self {
            Self::None => vec![Symmetry::IDENTITY],
            Self::One => vec![Symmetry::IDENTITY, across],
            Self::Two => vec![Symmetry::IDENTITY, across, down, across.then(down)],
            Self::All => lattice.symmetries(),
        }
    }

    /// Makes random cells symmetric about their area's middle. One cell of each set of images decides for all, so the
    /// density stays. A set that does not fit in the area stays empty.
    pub async fn fold(self, cells: &Pattern, area: &Rect, lattice: Lattice, pace: &Pace) -> Pattern {
        let symmetries = self.symmetries(lattice);
        let centre = area.centre();
        let [min, max] = [&area.min, &area.max].map(|corner| (corner - &centre).small().unwrap_or_default());
        let is_inside = |cell: Cell| (min.0..=max.0).contains(&cell.x) && (min.1..=max.1).contains(&cell.y);
        let mut folded = Builder::default();
        for (count, Site { cell, state }) in cells.recentred_paced(&centre, pace).await.sites().enumerate() {
            let images = || symmetries.iter().map(|symmetry| symmetry.apply(cell));
            if images().all(|image| image >= cell && is_inside(image)) {
                let mut distinct: Vec<Cell> = images().collect();
                distinct.sort_unstable();
                distinct.dedup();
                for image in distinct {
                    folded.set_states(image.x, image.y, 1, state);
                }
            }
            if count.is_multiple_of(1 << 12) {
                pace.yield_if_due().await;
            }
        }
        folded.finish(pace).await.translated(&centre)
    }
}

impl Brush {
    pub fn is_plain(&self) -> bool {
        self.size == 1 && self.mirrors == Mirrors::None
    }

    /// All that a thin stroke covers with this brush, unless that is too much.
    pub fn spread(&self, stroke: Pattern, lattice: Lattice) -> Option<Pattern> {
        if self.is_plain() {
            return Some(stroke);
        }
        let tip = self.tip(lattice);
        let symmetries = self.mirrors.symmetries(lattice);
        let copies = (tip.len() * symmetries.len()) as u64;
        (stroke.root().population() <= MAX_STROKE_CELLS / copies).then_some(())?;
        let centre = if self.mirrors == Mirrors::None { stroke.bounds()?.min } else { self.centre.clone() };
        let near = stroke.translated(&-&centre).small()?;
        let widened = near.sites().flat_map(|site| tip.iter().map(move |&way| site.cell + way));
        let images = widened.flat_map(|cell| symmetries.iter().map(move |symmetry| symmetry.apply(cell)));
        Some(Pattern::from_cells(images.map(|cell| (cell.x, cell.y))).translated(&centre))
    }

    /// A round spot about the origin.
    fn tip(&self, lattice: Lattice) -> Vec<Cell> {
        let radius = self.size / 2;
        let is_inside = |&Cell { x, y }: &Cell| match lattice {
            Lattice::Square => x * x + y * y <= radius * (radius + 1),
            Lattice::Hexagonal => (x - y).abs() <= radius,
        };
        (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| Cell::new(x, y))).filter(is_inside).collect()
    }
}
