//! Which colours count as the same, and which state each is.

use image::{Pixel, Rgba, RgbaImage};

use crate::format::Doubt;
use crate::format::Symbol;
use crate::format::draft::Draft;
use crate::format::error::{Excerpt, ReadError};
use crate::format::grid::within_rule;
use crate::job::Pace;

pub type Colour = Rgba<u8>;

/// With more, a picture is no board.
const MAX_COLOURS: usize = 8;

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

/// Such as `#ffcc00`.
fn name(colour: Colour) -> String {
    if is_clear(colour) { "clear".into() } else { format!("#{:02x}{:02x}{:02x}", colour[0], colour[1], colour[2]) }
}

/// How far a colour is from grey.
fn chroma(colour: Colour) -> u8 {
    let channels = || colour.0[..3].iter().copied();
    channels().fold(0, u8::max) - channels().fold(u8::MAX, u8::min)
}

/// The few colours of a picture that has a pixel for each cell.
pub struct Colours {
    /// Each with its number of cells, the commonest first.
    counts: Vec<(Colour, usize)>,
    tolerance: Tolerance,
}

impl Colours {
    /// `None` if there are too many.
    pub async fn of(cells: &RgbaImage, tolerance: Tolerance, pace: &Pace) -> Option<Self> {
        let mut counts: Vec<(Colour, usize)> = Vec::new();
        for row in cells.rows() {
            for &pixel in row {
                match counts.iter().position(|&(colour, _)| tolerance.is_same(colour, pixel)) {
                    Some(index) => counts[index].1 += 1,
                    None if counts.len() == MAX_COLOURS => return None,
                    None => counts.push((pixel, 1)),
                }
            }
            pace.yield_if_due().await;
        }
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        Some(Self { counts, tolerance })
    }

    /// How many cells do not have the commonest colour.
    pub fn marked_cells(&self) -> usize {
        self.counts.iter().skip(1).map(|&(_, count)| count).sum()
    }

    pub fn contains(&self, pixel: Colour) -> bool {
        self.counts.iter().any(|&(colour, _)| self.tolerance.is_same(colour, pixel))
    }

    pub fn index_of(&self, pixel: Colour) -> usize {
        self.counts.iter().position(|&(colour, _)| self.tolerance.is_same(colour, pixel)).unwrap_or_default()
    }

    /// The index of the colour that is dead, and whether that is sure. Transparency tells, and then a margin around the
    /// cells. Without those, the live cells are the vivid ones and the rarer ones, if those agree.
    fn dead(&self, cells: &RgbaImage) -> (usize, bool) {
        let (width, height) = cells.dimensions();
        let rows = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
        let mut rim = rows.chain((0..height).flat_map(|y| [(0, y), (width - 1, y)])).map(|at| self.index_of(cells[at]));
        let margin = Some(self.index_of(cells[(0, 0)])).filter(|&corner| rim.all(|index| index == corner));
        if let Some(dead) = self.counts.iter().position(|&(colour, _)| is_clear(colour)).or(margin) {
            return (dead, true);
        }
        let [(common, common_count), (rare, rare_count)] = self.counts[..] else { return (0, false) };
        let grey = [(0, common, rare), (1, rare, common)]
            .into_iter()
            .find(|&(_, one, other)| chroma(one) < 32 && chroma(other) > 96);
        let is_rare_dark = lightness(rare) < lightness(common);
        let is_much_rarer = 3 * rare_count < 2 * common_count;
        match grey {
            Some((index, ..)) if index == 0 || !is_much_rarer => (index, true),
            Some(_) => (0, false),
            // Ink is dark, so it takes more to show that the light cells are the live ones.
            None if is_much_rarer => (0, is_rare_dark || 3 * rare_count < common_count),
            None => (usize::from(!is_rare_dark), false),
        }
    }

    /// The state of each colour, by its index.
    pub fn states(&self, cells: &RgbaImage, is_bitmap: bool, draft: &mut Draft) -> Result<Vec<u8>, ReadError> {
        let (dead, is_sure) = self.dead(cells);
        let is_alive = |index: usize| if is_bitmap { lightness(self.counts[index].0) == 0 } else { index != dead };
        let names: Vec<String> = self.counts.iter().map(|&(colour, _)| name(colour)).collect();
        let answered: Vec<Option<u8>> = names.iter().map(|name| draft.answers.state_of(name)).collect();
        let state = |index: usize| {
            // Of two colours, one is whatever the other is not.
            let opposite = answered
                .get(index ^ 1)
                .copied()
                .flatten()
                .filter(|_| names.len() == 2)
                .map(|other| u8::from(other == 0));
            answered[index].or(opposite).unwrap_or(u8::from(is_alive(index) != draft.answers.is_inverted))
        };
        let states: Vec<u8> = (0..names.len()).map(state).collect();

        let is_open = |index: usize| answered[index].is_none() && index != dead;
        match names.len() {
            1 if !is_bitmap => draft.warn("it is all one colour"),
            2 if !(is_sure || is_bitmap || draft.answers.is_inverted || answered.iter().any(Option::is_some)) => {
                draft.interpretation.doubts.push(Doubt::LiveColour(names[1 - dead].clone()));
            }
            3.. if (0..names.len()).any(is_open) => {
                let symbols = names.iter().map(|name| Excerpt::of(name)).collect();
                draft.interpretation.doubts.push(Doubt::Colours(symbols));
            }
            _ => {}
        }
        let states = within_rule(states, draft)?;
        let symbol = |((text, &(_, count)), &state)| Symbol { text, count, state };
        draft.interpretation.symbols = names.into_iter().zip(&self.counts).zip(&states).map(symbol).collect();
        Ok(states)
    }
}
