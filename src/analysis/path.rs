//! Boxes that move in straight lines, and when two of them are near each other.

use super::cells::Extent;
use crate::pattern::Cell;

/// Velocities are fractions with small denominators, so a product of them that is smaller than this is zero.
const ROUNDING: f64 = 1e-12;

/// A range of positions along one axis, or of times, with both its ends.
#[derive(Clone, Copy)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub const EMPTY: Self = Self { low: f64::MAX, high: f64::MIN };
    pub const ALL: Self = Self::since(f64::NEG_INFINITY);

    pub const fn since(low: f64) -> Self {
        Self { low, high: f64::INFINITY }
    }

    pub fn shifted(self, by: f64) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    /// Grows to cover `other` too.
    pub fn include(&mut self, other: Self) {
        self.low = self.low.min(other.low);
        self.high = self.high.max(other.high);
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let common = Self { low: self.low.max(other.low), high: self.high.min(other.high) };
        (common.low <= common.high).then_some(common)
    }
}

/// A box that moves at a steady velocity.
#[derive(Clone, Copy)]
pub struct Path {
    /// Columns and rows a generation.
    pub velocity: [f64; 2],
    /// Kept as an integer, since floating point cannot tell cells apart far from the origin.
    pub anchor: Cell,
    /// The box's columns and rows at time 0, counted from the anchor.
    pub envelope: [Interval; 2],
}

impl Path {
    pub fn of_extent(extent: Extent, velocity: [f64; 2]) -> Self {
        let span = extent.max - extent.min;
        Self {
            velocity,
            anchor: extent.min,
            envelope: [span.x, span.y].map(|span| Interval { low: 0.0, high: span as f64 }),
        }
    }

    /// The whole cells that cover the box at time 0.
    pub fn extent(&self) -> Extent {
        let [left, top] = self.envelope.map(|range| range.low.floor() as i64);
        let [right, bottom] = self.envelope.map(|range| range.high.ceil() as i64);
        Extent { min: self.anchor + Cell::new(left, top), max: self.anchor + Cell::new(right, bottom) }
    }

    pub fn moved(self, by: Cell) -> Self {
        Self { anchor: self.anchor + by, ..self }
    }

    /// The same path in a frame that moves at `velocity`.
    pub fn seen_from(self, velocity: [f64; 2]) -> Self {
        Self { velocity: [0, 1].map(|axis| self.velocity[axis] - velocity[axis]), ..self }
    }

    /// The part of `times` in which the two are within `reach` of each other.
    pub fn pass(&self, other: &Self, reach: f64, times: Interval) -> Option<Interval> {
        self.pass_along(1, other, reach, self.pass_along(0, other, reach, times)?)
    }

    /// [`Self::pass`] for columns alone, or for rows alone.
    pub fn pass_along(&self, axis: usize, other: &Self, reach: f64, times: Interval) -> Option<Interval> {
        let Interval { low, high } = self.ways_to(other, axis, reach);
        let closing = self.velocity[axis] - other.velocity[axis];
        if closing == 0.0 {
            return (low <= 0.0 && 0.0 <= high).then_some(times);
        }
        let (first, last) = if closing > 0.0 { (low, high) } else { (high, low) };
        times.intersection(Interval { low: first / closing, high: last / closing })
    }

    /// The last time, from 0 on, at which this is within `reach` of a stream of boxes that set out along `stream`,
    /// one at every moment. The stream `has_a_head` if none set out before time 0.
    pub fn last_time_near_stream(&self, stream: &Self, has_a_head: bool, reach: f64) -> Option<f64> {
        // Each row says that `a * time + b * age <= c`, where `age` is that of a box in the stream.
        let mut rows = vec![[0.0, -1.0, 0.0]];
        rows.extend(has_a_head.then_some([-1.0, 1.0, 0.0]));
        for axis in 0..2 {
            let Interval { low, high } = self.ways_to(stream, axis, reach);
            let (ours, theirs) = (self.velocity[axis], stream.velocity[axis]);
            rows.extend([[ours, -theirs, high], [-ours, theirs, -low]]);
        }
        // Fourier-Motzkin elimination of the age.
        let mut limits: Vec<[f64; 2]> = rows.iter().filter(|row| row[1] == 0.0).map(|&[a, _, c]| [a, c]).collect();
        for [a, b, c] in rows.iter().filter(|row| row[1] > 0.0) {
            let lower_limits = rows.iter().filter(|row| row[1] < 0.0);
            limits.extend(
                lower_limits.map(|[other_a, other_b, other_c]| [other_a * b - a * other_b, other_c * b - c * other_b]),
            );
        }
        let mut times = Interval::since(0.0);
        for [a, c] in limits {
            times = times.intersection(match a {
                _ if a.abs() < ROUNDING && c < 0.0 => return None,
                _ if a.abs() < ROUNDING => Interval::ALL,
                _ if a < 0.0 => Interval::since(c / a),
                _ => Interval { high: c / a, ..Interval::ALL },
            })?;
        }
        Some(times.high)
    }

    /// The offsets along one axis that bring this box within `reach` of the other.
    pub fn ways_to(&self, other: &Self, axis: usize, reach: f64) -> Interval {
        let offset = other.anchor - self.anchor;
        let offset = [offset.x, offset.y][axis] as f64;
        let (ours, theirs) = (self.envelope[axis], other.envelope[axis]);
        let slack = reach + (offset.abs() + ours.high.abs() + theirs.high.abs()) * 1e-14;
        Interval { low: offset + theirs.low - ours.high - slack, high: offset + theirs.high - ours.low + slack }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dot(x: i64, y: i64, velocity: [f64; 2]) -> Path {
        Path::of_extent(Extent::of(&[Cell::new(x, y).into()]), velocity)
    }

    #[test]
    fn a_stream_is_met_only_where_it_has_arrived() {
        let eastward = dot(0, 0, [0.5, 0.0]);
        let last = |path: Path, has_a_head| path.last_time_near_stream(&eastward, has_a_head, 1.0).map(f64::round);
        assert_eq!(last(dot(10, -99, [0.0, 1.0]), true), Some(100.0));
        assert_eq!(last(dot(900, -99, [0.0, 1.0]), true), None);
        assert_eq!(last(dot(900, -99, [0.0, 1.0]), false), Some(100.0));
        assert_eq!(last(dot(-10, -99, [0.0, 1.0]), false), None);
        assert_eq!(last(dot(900, 0, [0.0, 0.0]), true), Some(f64::INFINITY));
        assert_eq!(last(dot(900, 5, [0.25, 0.0]), true), None);
        assert_eq!(last(dot(900, 0, [1.0, 0.0]), true), None);
    }
}
