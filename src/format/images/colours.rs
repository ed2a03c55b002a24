//! Which colours count as the same, and which of two is alive.

use image::{Pixel, Rgba, RgbaImage};

use crate::job::Pace;

pub type Colour = Rgba<u8>;

/// How far a channel may differ within one colour.
#[derive(Clone, Copy)]
pub struct Tolerance(u8);

impl Tolerance {
    pub const NONE: Self = Self(0);
    /// Ignores a faint grid or a chequered background.
    pub const LOSSLESS: Self = Self(24);
    /// Ignores JPEG's ringing artefacts beside an edge.
    pub const LOSSY: Self = Self(64);

    pub fn is_same(self, one: Colour, other: Colour) -> bool {
        (is_clear(one) && is_clear(other))
            || one.0.iter().zip(other.0).all(|(one, other)| one.abs_diff(other) <= self.0)
    }
}

fn is_clear(colour: Colour) -> bool {
    colour[3] == 0
}

/// From 0 for black to 255 for white, as it looks on white paper.
pub fn lightness(colour: Colour) -> u8 {
    let darkness = u32::from(255 - colour.to_luma()[0]) * u32::from(colour[3]) / 255;
    255 - darkness as u8
}

/// The meaning of a picture that has at most two colours.
pub struct TwoColours {
    alive: Option<Colour>,
    tolerance: Tolerance,
    pub live_count: u64,
    /// Says which is alive, if that is a guess.
    pub note: Option<&'static str>,
}

impl TwoColours {
    /// PBM's 1 is black.
    pub fn of_bitmap() -> Self {
        Self { alive: Some(Rgba([0, 0, 0, 255])), tolerance: Tolerance::NONE, live_count: 0, note: None }
    }

    /// Opaque pixels are alive if the others are transparent. Otherwise the rarer colour is, or the darker if they are
    /// about as common.
    pub async fn of(cells: &RgbaImage, tolerance: Tolerance, pace: &Pace) -> Option<Self> {
        let mut counts: Vec<(Colour, u64)> = Vec::new();
        for row in cells.rows() {
            for &pixel in row {
                match counts.iter().position(|&(colour, _)| tolerance.is_same(colour, pixel)) {
                    Some(index) => counts[index].1 += 1,
                    None if counts.len() == 2 => return None,
                    None => counts.push((pixel, 1)),
                }
            }
            pace.yield_if_due().await;
        }
        counts.sort_by_key(|&(colour, _)| (is_clear(colour), lightness(colour)));
        let [dark, light] = counts[..] else {
            return Some(Self {
                alive: None,
                tolerance,
                live_count: 0,
                note: Some("it is all one colour, so it has no live cells"),
            });
        };
        let ((alive, live_count), note) = if is_clear(light.0) {
            (dark, None)
        } else if 3 * light.1 < 2 * dark.1 {
            (light, Some("the lighter of its two colours is taken to be alive, since it is the rarer"))
        } else {
            (dark, Some("the darker of its two colours is taken to be alive"))
        };
        Some(Self { alive: Some(alive), tolerance, live_count, note })
    }

    pub fn is_alive(&self, colour: Colour) -> bool {
        self.alive.is_some_and(|alive| self.tolerance.is_same(alive, colour))
    }
}
