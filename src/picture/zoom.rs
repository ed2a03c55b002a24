//! The zoom level of a view.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::pattern::MAX_LEVEL;

/// Widths are counted in these parts of a pixel.
pub const SUBPIXELS: i64 = 256;
/// The pixels a cell at which the zoom keys stop. Their indices are a stored format, so stops are only ever appended.
const STOPS: [i64; 11] = [1, 2, 3, 5, 7, 10, 15, 25, 40, 64, 100];
/// From this many pixels a cell, there is room for a line between cells.
const ROOM_FOR_GAPS: i64 = 5;

/// From 1:1 up, the number is a cell's width in subpixels. Below that, every [`SUBPIXELS`] fewer halve the scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "i64")]
pub struct Zoom(i64);

impl From<i64> for Zoom {
    fn from(number: i64) -> Self {
        Self(number.clamp(Self::FARTHEST.0, Self::CLOSEST.0))
    }
}

impl Zoom {
    pub const CLOSEST: Self = Self(STOPS[STOPS.len() - 1] * SUBPIXELS);
    pub const USUAL: Self = Self(15 * SUBPIXELS);
    /// The smallest change of zoom. A gesture accumulates anything less.
    pub const LEAST_DOUBLINGS: f32 = 0.01;
    const FARTHEST: Self = Self((1 - MAX_LEVEL as i64) * SUBPIXELS);

    /// From 0 up, the index of a stop. Below 0, a pixel shows `2^-stop` cells across.
    pub fn at_stop(stop: i32) -> Self {
        match usize::try_from(stop) {
            Ok(place) => Self(STOPS[place.min(STOPS.len() - 1)] * SUBPIXELS),
            Err(_) => ((1 + i64::from(stop)) * SUBPIXELS).into(),
        }
    }

    /// The stop at which a cell is this many pixels wide, if there is one.
    pub fn with_pixels(pixels: i64) -> Option<Self> {
        STOPS.contains(&pixels).then(|| Self(pixels * SUBPIXELS))
    }

    /// The closest zoom up to `closest` that `fits`, given that all farther ones do.
    pub(super) fn closest_that(closest: Self, mut fits: impl FnMut(Self) -> bool) -> Self {
        let mut good = Self::FARTHEST.0;
        let mut bad = closest.0 + 1;
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            if fits(Self(middle)) { good = middle } else { bad = middle }
        }
        Self(good)
    }

    /// The nearest stop that is no closer.
    pub fn stop(self) -> i32 {
        let passed = STOPS.partition_point(|&pixels| pixels * SUBPIXELS <= self.0);
        if passed == 0 { -(self.shift() as i32) } else { passed as i32 - 1 }
    }

    pub fn is_stop(self) -> bool {
        self == Self::at_stop(self.stop())
    }

    /// Zoomed in by `stops` stops, or out if that is negative.
    pub fn stepped(self, stops: i32) -> Self {
        let from = self.stop() + i32::from(stops < 0 && !self.is_stop());
        Self::at_stop(from.saturating_add(stops))
    }

    /// With cells `2^doublings` times as wide.
    pub fn doubled(self, doublings: f64) -> Self {
        let level = (self.level() + doublings).clamp(Self::FARTHEST.level(), Self::CLOSEST.level());
        let shift = (-level).ceil().max(0.0);
        let width = (level + shift).exp2() * SUBPIXELS as f64;
        (width.round() as i64 - shift as i64 * SUBPIXELS).into()
    }

    /// A cell is `2^level` pixels wide.
    pub fn level(self) -> f64 {
        (self.width() as f64 / SUBPIXELS as f64).log2() - self.shift() as f64
    }

    /// A texel shows `2^shift` cells across.
    pub fn shift(self) -> usize {
        (1 - self.0.div_euclid(SUBPIXELS)).max(0) as usize
    }

    /// The width of a texel in subpixels, before the display's own scale. It is never less than a pixel.
    pub(super) fn width(self) -> i64 {
        self.0 + self.shift() as i64 * SUBPIXELS
    }

    /// Whether cells are large enough to have a line between them.
    pub fn has_gaps(self) -> bool {
        self.0 >= ROOM_FOR_GAPS * SUBPIXELS
    }
}

impl fmt::Display for Zoom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = |value: f64| if value < 5.0 { (value * 10.0).round() / 10.0 } else { value.round() };
        match self.shift() {
            0 => write!(out, "{}:1", rounded(self.level().exp2())),
            1..=16 => write!(out, "1:{}", rounded((-self.level()).exp2())),
            _ => write!(out, "1:2^{}", (-self.level()).round()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_step_through_the_stops_from_anywhere_between_them() {
        let stops: Vec<String> = (0..13).map(|out| Zoom::CLOSEST.stepped(-out).to_string()).collect();
        assert_eq!(stops.join(" "), "100:1 64:1 40:1 25:1 15:1 10:1 7:1 5:1 3:1 2:1 1:1 1:2 1:4");
        for (between, name) in [(Zoom::USUAL.doubled(0.25), "18:1"), (Zoom::at_stop(-2).doubled(0.5), "1:2.8")] {
            assert_eq!(between.to_string(), name);
            assert!(between.stepped(-1) < between && between < between.stepped(1));
            assert_eq!(between.stepped(-1).stepped(1), between.stepped(1));
        }
    }

    #[test]
    fn doubling_is_even_across_one_to_one_and_ends_at_the_limits() {
        for tenths in -60..60 {
            let doublings = f64::from(tenths) / 10.0;
            assert!((Zoom::at_stop(0).doubled(doublings).level() - doublings).abs() < 0.005, "{doublings}");
        }
        assert_eq!((Zoom::USUAL.doubled(1e9), Zoom::USUAL.doubled(-1e9).shift()), (Zoom::CLOSEST, MAX_LEVEL));
    }
}
