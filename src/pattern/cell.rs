//! A cell in machine integers, for work on lists of cells.

use std::ops::{Add, Mul, Neg, Sub};

/// A cell's position, or the offset from one cell to another. `y` comes first, so cells sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub y: i64,
    pub x: i64,
}

impl Cell {
    pub const ORIGIN: Self = Self::new(0, 0);

    /// Its column and row modulo 2.
    pub fn parity(self) -> Self {
        Self::new(self.x & 1, self.y & 1)
    }

    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Cell {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<i64> for Cell {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}
