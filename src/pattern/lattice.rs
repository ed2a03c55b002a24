//! The shapes that cells can have, and the ways in which those can be turned and mirrored.

use super::{Cell, MAX_SMALL_LEVEL, Pattern, Point, Site, Turn};
use crate::job::Pace;

/// Hexagonal patterns are rotated cell by cell, so their population is limited.
const MAX_TURNED_HEXAGONS: u64 = 1_000_000;

/// How cells tile the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lattice {
    #[default]
    Square,
    /// Each row lies half a cell left of the one above, so north-east and south-west are no neighbours.
    Hexagonal,
}

/// A rotation or a reflection about cell (0, 0), as the images of a step to the right and a step down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry([Cell; 2]);

impl Symmetry {
    pub const IDENTITY: Self = Self([Cell::new(1, 0), Cell::new(0, 1)]);

    pub fn apply(self, cell: Cell) -> Cell {
        self.0[0] * cell.x + self.0[1] * cell.y
    }

    /// This one, and then `next`.
    pub fn then(self, next: Self) -> Self {
        Self(self.0.map(|step| next.apply(step)))
    }
}

/// Why hexagons cannot be turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Hexagons can be turned or mirrored up to a million at a time, and no more than 2^58 apart.")]
pub struct TooManyHexagons;

impl Lattice {
    /// The square's eight symmetries, or the hexagon's twelve. The identity is first.
    pub fn symmetries(self) -> Vec<Symmetry> {
        let turn = self.symmetry(Turn::CLOCKWISE);
        let mirror = self.symmetry(Turn::MIRROR_LEFT_RIGHT);
        let turns = std::iter::successors(Some(Symmetry::IDENTITY), |last| {
            Some(last.then(turn)).filter(|&next| next != Symmetry::IDENTITY)
        });
        turns.flat_map(|turn| [turn, turn.then(mirror)]).collect()
    }

    /// What a turn means here: among hexagons, a quarter turn becomes a sixth.
    pub fn symmetry(self, turn: Turn) -> Symmetry {
        let steps = match (self, turn) {
            (Self::Hexagonal, Turn::CLOCKWISE) => [(1, 1), (-1, 0)],
            (Self::Hexagonal, Turn::ANTICLOCKWISE) => [(0, -1), (1, 1)],
            (Self::Hexagonal, Turn::MIRROR_LEFT_RIGHT) => [(-1, 0), (1, 1)],
            (Self::Hexagonal, Turn::MIRROR_TOP_BOTTOM) => [(1, 0), (-1, -1)],
            _ => [(1, 0), (0, 1)].map(|step| turn.apply(step)),
        };
        Symmetry(steps.map(|(x, y)| Cell::new(x, y)))
    }
}

impl Pattern {
    /// Whether there are so many hexagons that turning them takes longer than a frame.
    pub fn is_slow_to_turn(&self, lattice: Lattice) -> bool {
        lattice == Lattice::Hexagonal && self.root.population() > 20_000
    }

    pub async fn turned_on_paced(&self, lattice: Lattice, turn: Turn, pace: &Pace) -> Result<Self, TooManyHexagons> {
        let cells = self.clone();
        match lattice {
            Lattice::Square => Ok(self.turned_paced(turn, pace).await),
            _ if self.is_slow_to_turn(lattice) => pace.aside(async move |_| cells.turned_on(lattice, turn)).await,
            _ => self.turned_on(lattice, turn),
        }
    }

    /// Turns or mirrors the pattern about cell (0, 0), as it is seen on this lattice.
    pub fn turned_on(&self, lattice: Lattice, turn: Turn) -> Result<Self, TooManyHexagons> {
        if lattice == Lattice::Square {
            return Ok(self.turned(turn));
        }
        let cells = self.compact();
        if cells.root.population() > MAX_TURNED_HEXAGONS || cells.level >= MAX_SMALL_LEVEL {
            return Err(TooManyHexagons);
        }
        let symmetry = lattice.symmetry(turn);
        let Symmetry([right, down]) = symmetry;
        let Point { x, y } = &cells.centre;
        let centre = Point::new(x * right.x + y * down.x, x * right.y + y * down.y);
        let sites = cells.sites().map(|site| Site { cell: symmetry.apply(site.cell), ..site });
        Ok(Self::from_sites(sites).translated(&centre))
    }
}
