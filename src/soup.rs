//! Catagolue's soups. Each of its symmetries makes a soup out of a block of random cells whose top-left corner is the origin.

use std::str::FromStr;

use derive_more::Display;
use sha2::{Digest, Sha256};

use crate::pattern::{Cell, Lattice};

/// The width and the height of a block.
pub const USUAL_SIZE: [u16; 2] = [16, 16];

/// Where the block's mirror images lie: a cell's image across an axis is at minus the gap, less its own place.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Copies {
    None,
    /// Above, and shifted to the left.
    Above {
        gap: i64,
        skew: i64,
    },
    HalfTurn([i64; 2]),
    BothMirrors([i64; 2]),
    /// A half turn, and the transposed block in both mirrors.
    Crossed(i64),
    /// Rotations by 120 degrees among hexagons, and perhaps by 180 too, of the mirrored block at an offset along both
    /// axes.
    Hexagonal {
        offset: i64,
        is_sixfold: bool,
    },
}

/// What is done to the block first.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Block {
    Plain,
    /// Its half above the diagonal is mirrored over the other.
    Diagonal,
    /// The same, upside down.
    OtherDiagonal,
    /// Its 256 cells stand in rows of this length.
    Strip(u16),
}

/// One of [`Symmetry::ALL`].
#[derive(Clone, Copy, Debug, Display, PartialEq)]
#[display("{name}")]
pub struct Symmetry {
    name: &'static str,
    block: Block,
    copies: Copies,
}

/// A name that is not among them.
#[derive(Debug, thiserror::Error)]
#[error("the symmetries are {}", Symmetry::ALL.map(|symmetry| symmetry.name).join(", "))]
pub struct UnknownSymmetry;

const fn symmetry(name: &'static str, block: Block, copies: Copies) -> Symmetry {
    Symmetry { name, block, copies }
}

impl Symmetry {
    pub const ALL: [Self; 29] = [
        symmetry("C1", Block::Plain, Copies::None),
        symmetry("C2_1", Block::Plain, Copies::HalfTurn([0, 0])),
        symmetry("C2_2", Block::Plain, Copies::HalfTurn([1, 0])),
        symmetry("C2_4", Block::Plain, Copies::HalfTurn([1, 1])),
        symmetry("C4_1", Block::Plain, Copies::Crossed(0)),
        symmetry("C4_4", Block::Plain, Copies::Crossed(1)),
        symmetry("D2_+1", Block::Plain, Copies::Above { gap: 0, skew: 0 }),
        symmetry("D2_+2", Block::Plain, Copies::Above { gap: 1, skew: 0 }),
        symmetry("D2_x", Block::Diagonal, Copies::None),
        symmetry("D4_+1", Block::Plain, Copies::BothMirrors([0, 0])),
        symmetry("D4_+2", Block::Plain, Copies::BothMirrors([1, 0])),
        symmetry("D4_+4", Block::Plain, Copies::BothMirrors([1, 1])),
        symmetry("D4_x1", Block::Diagonal, Copies::Crossed(0)),
        symmetry("D4_x4", Block::Diagonal, Copies::Crossed(1)),
        symmetry("D8_1", Block::Diagonal, Copies::BothMirrors([0, 0])),
        symmetry("D8_4", Block::Diagonal, Copies::BothMirrors([1, 1])),
        symmetry("8x32", Block::Strip(32), Copies::None),
        symmetry("4x64", Block::Strip(64), Copies::None),
        symmetry("2x128", Block::Strip(128), Copies::None),
        symmetry("1x256", Block::Strip(256), Copies::None),
        symmetry("D2_xo", Block::OtherDiagonal, Copies::None),
        symmetry("D2_+1_gO1s0", Block::Plain, Copies::Above { gap: 2, skew: 0 }),
        symmetry("D2_+1_gO1s1", Block::Plain, Copies::Above { gap: 2, skew: 1 }),
        symmetry("D2_+1_gO1s2", Block::Plain, Copies::Above { gap: 2, skew: 2 }),
        symmetry("C3_1", Block::Plain, Copies::Hexagonal { offset: 8, is_sixfold: false }),
        symmetry("C6", Block::Plain, Copies::Hexagonal { offset: 0, is_sixfold: true }),
        symmetry("D6_1", Block::Diagonal, Copies::Hexagonal { offset: 8, is_sixfold: false }),
        symmetry("D6_1o", Block::OtherDiagonal, Copies::Hexagonal { offset: 0, is_sixfold: false }),
        symmetry("D12", Block::Diagonal, Copies::Hexagonal { offset: 8, is_sixfold: true }),
    ];

    /// The only size that its block can have, if there is one.
    pub fn own_size(self) -> Option<[u16; 2]> {
        if let Block::Strip(width) = self.block { Some([width, 256 / width]) } else { None }
    }

    pub fn needs_a_square(self) -> bool {
        matches!(self.block, Block::Diagonal | Block::OtherDiagonal) || matches!(self.copies, Copies::Crossed(_))
    }

    /// Catagolue transposes the block of this one symmetry, except for seeds from one version of its program.
    pub fn transposes(self, seed: &str) -> bool {
        self.copies == Copies::HalfTurn([1, 0]) && !seed.starts_with("l_")
    }

    /// The live cells of the block for a seed: the bits of its SHA-256.
    pub fn block_of(self, seed: &str) -> Vec<Cell> {
        let digest = Sha256::digest(seed);
        let width = usize::from(self.own_size().unwrap_or(USUAL_SIZE)[0]);
        let cells = (0..256)
            .filter(|bit| digest[bit / 8] << (bit % 8) >= 0x80)
            .map(|bit| Cell::new((bit % width) as i64, (bit / width) as i64));
        cells.map(|cell| if self.transposes(seed) { Cell::new(cell.y, cell.x) } else { cell }).collect()
    }

    /// The whole soup, in no order and with repeats.
    pub fn spread(self, random: &[Cell], lattice: Lattice) -> Vec<Cell> {
        let cells = self.copied(random);
        // apgsearch lays the highest bit rightmost. Among hexagons, unlike squares, that is another pattern.
        let is_mirrored = lattice == Lattice::Hexagonal && !matches!(self.copies, Copies::Hexagonal { .. });
        if is_mirrored { cells.into_iter().map(|cell| Cell::new(-cell.x, cell.y)).collect() } else { cells }
    }

    fn copied(self, random: &[Cell]) -> Vec<Cell> {
        let transposed = |cell: &Cell| Cell::new(cell.y, cell.x);
        let folded = |cells: Vec<Cell>| {
            cells.into_iter().filter(|cell| cell.x >= cell.y).flat_map(|cell| [cell, transposed(&cell)]).collect()
        };
        let prepared = |cells: Vec<Cell>| match self.block {
            Block::Plain | Block::Strip(_) => cells,
            Block::Diagonal | Block::OtherDiagonal => folded(cells),
        };
        let mut block = prepared(random.into());
        let across = |gap: i64| move |cell: Cell| Cell::new(-gap - cell.x, cell.y);
        let down = |gap: i64| move |cell: Cell| Cell::new(cell.x, -gap - cell.y);
        if self.block == Block::OtherDiagonal {
            block = block.into_iter().map(down(0)).collect();
        }
        let cells = || block.iter().copied();
        match self.copies {
            Copies::None => cells().collect(),
            Copies::Above { gap, skew } => {
                cells().chain(cells().map(down(gap)).map(|cell| cell - Cell::new(skew, 0))).collect()
            }
            Copies::HalfTurn([x, y]) => cells().chain(cells().map(across(x)).map(down(y))).collect(),
            Copies::BothMirrors([x, y]) => {
                cells().flat_map(|cell| [cell, across(x)(cell)]).flat_map(|cell| [cell, down(y)(cell)]).collect()
            }
            Copies::Crossed(gap) => {
                let other = prepared(random.iter().map(transposed).collect()).into_iter().map(down(gap));
                cells().chain(other).flat_map(|cell| [cell, across(gap)(down(gap)(cell))]).collect()
            }
            Copies::Hexagonal { offset, is_sixfold } => {
                let thirds = cells()
                    .map(|cell| across(0)(cell) + Cell::new(offset, offset))
                    .flat_map(|Cell { x, y }| [Cell::new(x, y), Cell::new(-y, x - y), Cell::new(y - x, -x)]);
                thirds.flat_map(|cell| [cell, if is_sixfold { -cell } else { cell }]).collect()
            }
        }
    }
}

impl Default for Symmetry {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl FromStr for Symmetry {
    type Err = UnknownSymmetry;

    fn from_str(name: &str) -> Result<Self, UnknownSymmetry> {
        Self::ALL.into_iter().find(|symmetry| symmetry.name.eq_ignore_ascii_case(name.trim())).ok_or(UnknownSymmetry)
    }
}
