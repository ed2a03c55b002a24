//! Rectangles in machine integers, and grids of states.

use crate::pattern::Cell;

/// At least one cell: from `start` up to, but not including, the row and the column of `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub start: Cell,
    pub end: Cell,
}

impl Area {
    pub fn square(start: Cell, side: i64) -> Self {
        Self { start, end: start + Cell::new(side, side) }
    }

    pub fn width(self) -> usize {
        (self.end.x - self.start.x) as usize
    }

    pub fn height(self) -> usize {
        (self.end.y - self.start.y) as usize
    }

    pub fn moved(self, by: Cell) -> Self {
        Self { start: self.start + by, end: self.end + by }
    }

    pub fn grown(self, margin: i64) -> Self {
        Self { start: self.start - Cell::new(margin, margin), end: self.end + Cell::new(margin, margin) }
    }

    /// The smallest that holds both.
    pub fn with(self, other: Option<Self>) -> Self {
        let other = other.unwrap_or(self);
        Self { start: lowest(self.start, other.start), end: -lowest(-self.end, -other.end) }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let start = -lowest(-self.start, -other.start);
        let end = lowest(self.end, other.end);
        (start.x < end.x && start.y < end.y).then_some(Self { start, end })
    }

    /// The squares of a grid that it touches, each `2^level` cells wide.
    pub fn squares(self, level: usize) -> impl Iterator<Item = Self> {
        let steps = move |start: i64, end: i64| (start >> level..=(end - 1) >> level).map(move |index| index << level);
        steps(self.start.y, self.end.y)
            .flat_map(move |y| steps(self.start.x, self.end.x).map(move |x| Self::square(Cell::new(x, y), 1 << level)))
    }
}

fn lowest(a: Cell, b: Cell) -> Cell {
    Cell::new(a.x.min(b.x), a.y.min(b.y))
}

/// A state for each cell of an area.
pub struct Patch {
    pub area: Area,
    /// Row by row.
    pub states: Vec<u8>,
}

impl Patch {
    pub fn blank(area: Area) -> Self {
        Self { area, states: vec![0; area.width() * area.height()] }
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.y - self.area.start.y) as usize * self.area.width() + (cell.x - self.area.start.x) as usize
    }

    /// The states of `length` cells, from `from` rightward.
    pub fn run(&self, from: Cell, length: usize) -> &[u8] {
        &self.states[self.index(from)..][..length]
    }

    pub fn run_mut(&mut self, from: Cell, length: usize) -> &mut [u8] {
        let index = self.index(from);
        &mut self.states[index..][..length]
    }

    /// Copies what it can of the other's `part`, moved by `shift`.
    pub fn paste(&mut self, other: &Self, part: Area, shift: Cell) {
        let Some(shared) = part.moved(shift).intersection(self.area) else { return };
        for y in shared.start.y..shared.end.y {
            let from = Cell::new(shared.start.x, y);
            self.run_mut(from, shared.width()).copy_from_slice(other.run(from - shift, shared.width()));
        }
    }

    /// The smallest area that holds every cell that is not empty.
    pub fn occupied(&self) -> Option<Area> {
        self.occupied_in(self.area)
    }

    pub fn occupied_in(&self, part: Area) -> Option<Area> {
        let blank = vec![0; part.width()];
        self.differing(part, |_| &blank)
    }

    /// The smallest area that holds every cell in `part` that differs from the other's. Both must cover that part.
    pub fn differences(&self, other: &Self, part: Area) -> Option<Area> {
        self.differing(part, |start| other.run(start, part.width()))
    }

    fn differing<'a>(&self, part: Area, other_row: impl Fn(Cell) -> &'a [u8]) -> Option<Area> {
        let pair = |y: &i64| {
            let start = Cell::new(part.start.x, *y);
            (self.run(start, part.width()), other_row(start))
        };
        let differs = |y: &i64| pair(y).0 != pair(y).1;
        let top = (part.start.y..part.end.y).find(differs)?;
        let bottom = (top..part.end.y).rfind(differs)?;
        // Where much goes on, a few rows show that all columns count.
        let mut columns = vec![0; part.width()];
        for y in top..=bottom {
            let (ours, theirs) = pair(&y);
            columns.iter_mut().zip(ours.iter().zip(theirs)).for_each(|(any, (ours, theirs))| *any |= ours ^ theirs);
            if columns[0] != 0 && columns[columns.len() - 1] != 0 {
                break;
            }
        }
        let left = columns.iter().position(|&any| any != 0)? as i64;
        let right = columns.iter().rposition(|&any| any != 0)? as i64;
        Some(Area { start: Cell::new(part.start.x + left, top), end: Cell::new(part.start.x + right + 1, bottom + 1) })
    }
}
