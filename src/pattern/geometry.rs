//! Exact positions on the plane: x grows to the right, y downward.

use std::ops::{Add, Neg, Sub};

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};
use serde::{Deserialize, Serialize};

use crate::number::{NumberError, parse_stored};

/// A cell's position, or the offset from one cell to another, in big integers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "[String; 2]", try_from = "[String; 2]")]
pub struct Point {
    pub x: IBig,
    pub y: IBig,
}

impl Point {
    pub const ORIGIN: Self = Self { x: IBig::ZERO, y: IBig::ZERO };

    pub fn new(x: impl Into<IBig>, y: impl Into<IBig>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    pub fn offset(&self, dx: i64, dy: i64) -> Self {
        Self::new(&self.x + dx, &self.y + dy)
    }

    /// The coordinates as machine integers, if they fit.
    pub fn small(&self) -> Option<(i64, i64)> {
        Some((i64::try_from(&self.x).ok()?, i64::try_from(&self.y).ok()?))
    }

    /// Both coordinates lie strictly between `-2^bits` and `2^bits`.
    pub fn bits(&self) -> usize {
        let bits = |value: &IBig| value.unsigned_abs().bit_len();
        bits(&self.x).max(bits(&self.y))
    }
}

/// Stored as two strings, which JSON cannot round.
impl From<Point> for [String; 2] {
    fn from(Point { x, y }: Point) -> Self {
        [x.to_string(), y.to_string()]
    }
}

impl TryFrom<[String; 2]> for Point {
    type Error = NumberError;

    fn try_from([x, y]: [String; 2]) -> Result<Self, NumberError> {
        Ok(Self { x: parse_stored(&x)?, y: parse_stored(&y)? })
    }
}

impl Add for &Point {
    type Output = Point;

    fn add(self, other: Self) -> Point {
        Point::new(&self.x + &other.x, &self.y + &other.y)
    }
}

impl Sub for &Point {
    type Output = Point;

    fn sub(self, other: Self) -> Point {
        Point::new(&self.x - &other.x, &self.y - &other.y)
    }
}

impl Neg for &Point {
    type Output = Point;

    fn neg(self) -> Point {
        Point::new(-&self.x, -&self.y)
    }
}

/// At least one cell: `min` and `max` are both inside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    /// The rectangle with these two cells in opposite corners.
    pub fn spanning(a: &Point, b: &Point) -> Self {
        Self {
            min: Point::new((&a.x).min(&b.x).clone(), (&a.y).min(&b.y).clone()),
            max: Point::new((&a.x).max(&b.x).clone(), (&a.y).max(&b.y).clone()),
        }
    }

    /// The rectangle with `min` as its top-left cell.
    pub fn sized(min: Point, width: impl Into<IBig>, height: impl Into<IBig>) -> Self {
        let max = (&min + &Point::new(width, height)).offset(-1, -1);
        Self { min, max }
    }

    /// The width as `x` and the height as `y`.
    pub fn size(&self) -> Point {
        (&self.max - &self.min).offset(1, 1)
    }

    pub fn area(&self) -> IBig {
        let size = self.size();
        size.x * size.y
    }

    pub fn centre(&self) -> Point {
        let size = self.size();
        &self.min + &Point::new(size.x >> 1, size.y >> 1)
    }

    pub fn contains(&self, cell: &Point) -> bool {
        self.min.x <= cell.x && cell.x <= self.max.x && self.min.y <= cell.y && cell.y <= self.max.y
    }

    /// The smallest rectangle that holds both.
    pub fn union(&self, other: &Self) -> Self {
        Self { min: Self::spanning(&self.min, &other.min).min, max: Self::spanning(&self.max, &other.max).max }
    }

    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let min = Self::spanning(&self.min, &other.min).max;
        let max = Self::spanning(&self.max, &other.max).min;
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    pub fn translated(&self, by: &Point) -> Self {
        Self { min: &self.min + by, max: &self.max + by }
    }

    /// With `margin` more cells on every side.
    pub fn grown(&self, margin: i64) -> Self {
        Self { min: self.min.offset(-margin, -margin), max: self.max.offset(margin, margin) }
    }
}

/// One of the eight symmetries of the grid about cell (0, 0): x and y are swapped, then negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub swap: bool,
    pub negate_x: bool,
    pub negate_y: bool,
}

impl Turn {
    pub const CLOCKWISE: Self = Self::numbered(0b011);
    pub const ANTICLOCKWISE: Self = Self::numbered(0b101);
    pub const MIRROR_LEFT_RIGHT: Self = Self::numbered(0b010);
    pub const MIRROR_TOP_BOTTOM: Self = Self::numbered(0b100);

    /// Bit 0 swaps, bit 1 negates x and bit 2 negates y.
    pub const fn numbered(number: u8) -> Self {
        Self { swap: number & 1 != 0, negate_x: number & 2 != 0, negate_y: number & 4 != 0 }
    }

    #[cfg(test)]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::numbered)
    }

    /// Where `(x, y)` goes.
    pub fn apply<T: Neg<Output = T>>(self, (x, y): (T, T)) -> (T, T) {
        let (x, y) = if self.swap { (y, x) } else { (x, y) };
        (if self.negate_x { -x } else { x }, if self.negate_y { -y } else { y })
    }

    /// Where a point goes.
    pub fn point(self, point: &Point) -> Point {
        let (x, y) = self.apply((point.x.clone(), point.y.clone()));
        Point { x, y }
    }
}
