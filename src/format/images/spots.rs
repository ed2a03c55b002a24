//! Recognises cells that are drawn as spots of one size, round or square, at the points of a square lattice.
//!
//! Only solid patches of colour count, so grid lines and text are not seen. Patches of other sizes, such as a toolbar,
//! must lie apart from the cells.

use image::RgbaImage;

use super::board::{Board, LEAST_LIVE_CELLS, area_of};
use super::colours::{Colour, Colours, Tolerance};
use crate::job::Pace;

/// A patch is what is left when this many pixels are taken off its edge. Larger ones part spots that touch.
const EROSIONS: [u8; 5] = [1, 2, 3, 5, 8];
const LEAST_DIAMETER: u32 = 5;
const MAX_PIXELS: usize = 16_000_000;
/// How far a spot's middle may lie from its point, in pitches.
const SLACK: f64 = 0.15;

/// The box around a solid patch.
struct Patch {
    min: [u32; 2],
    max: [u32; 2],
}

impl Patch {
    fn side(&self, axis: usize) -> u32 {
        self.max[axis] - self.min[axis] + 1
    }

    fn middle(&self, axis: usize) -> f64 {
        f64::from(self.min[axis] + self.max[axis] + 1) / 2.0
    }
}

pub async fn find(pixels: &RgbaImage, tolerance: Tolerance, pace: &Pace) -> Option<Board> {
    (pixels.len() / 4 <= MAX_PIXELS).then_some(())?;
    let background = commonest(pixels)?;
    let depths = depths(pixels, background, tolerance, pace).await;
    for erosion in EROSIONS {
        let patches = patches(&depths, pixels.width(), erosion, pace).await;
        let Some((spots, diameter)) = alike(&patches, erosion) else { continue };
        let Some((first, pitch)) = lattice(&spots, diameter) else { continue };
        let place = |spot: &Patch| [0, 1].map(|axis| ((spot.middle(axis) - first[axis]) / pitch).round() as u32);
        let [width, height] = [0, 1].map(|axis| spots.iter().map(|spot| place(spot)[axis] + 1).fold(0, u32::max));
        // Where there is a spot for every cell, the background is no state. Otherwise a margin shows that it is dead.
        let margin = u32::from(spots.len() < (width * height) as usize);
        let mut cells = RgbaImage::from_pixel(width + 2 * margin, height + 2 * margin, background);
        for spot in spots {
            let [x, y] = place(spot);
            cells[(x + margin, y + margin)] = pixels[(spot.middle(0) as u32, spot.middle(1) as u32)];
        }
        let colours = Colours::of(&cells, tolerance, pace).await?;
        let area = area_of(first, &RgbaImage::new(width, height), pitch);
        return (colours.marked_cells() >= LEAST_LIVE_CELLS).then_some(Board { cells, colours, pitch, area });
    }
    None
}

fn commonest(pixels: &RgbaImage) -> Option<Colour> {
    let mut counts = std::collections::BTreeMap::<[u8; 4], usize>::new();
    // An odd step does not keep to a few columns.
    for pixel in pixels.pixels().step_by((pixels.len() / 200_000) | 1) {
        *counts.entry(pixel.0).or_default() += 1;
    }
    Some(counts.into_iter().max_by_key(|&(_, count)| count)?.0.into())
}

/// For each pixel, the side of the largest square of its colour that has it at the bottom right. The background has 0.
async fn depths(pixels: &RgbaImage, background: Colour, tolerance: Tolerance, pace: &Pace) -> Vec<u8> {
    let width = pixels.width();
    let mut depths = vec![0u8; pixels.len() / 4];
    for y in 1..pixels.height() {
        for x in (1..width).filter(|&x| !tolerance.is_same(pixels[(x, y)], background)) {
            let depth = |(x2, y2)| {
                depths[(y2 * width + x2) as usize] * u8::from(tolerance.is_same(pixels[(x, y)], pixels[(x2, y2)]))
            };
            let least = [(x - 1, y), (x, y - 1), (x - 1, y - 1)].map(depth).into_iter().fold(u8::MAX, u8::min);
            depths[(y * width + x) as usize] = least.saturating_add(1);
        }
        pace.yield_if_due().await;
    }
    depths
}

/// The connected sets of pixels that have so many of their own colour on every side.
async fn patches(depths: &[u8], width: u32, erosion: u8, pace: &Pace) -> Vec<Patch> {
    let mut is_open: Vec<bool> = depths.iter().map(|&depth| depth > 2 * erosion).collect();
    let mut patches = Vec::new();
    for start in 0..is_open.len() {
        if !std::mem::take(&mut is_open[start]) {
            continue;
        }
        let mut patch = Patch { min: [u32::MAX; 2], max: [0; 2] };
        let mut stack = vec![start];
        while let Some(index) = stack.pop() {
            // A depth belongs to the corner of its square.
            let at = [index as u32 % width, index as u32 / width].map(|place| place - u32::from(erosion));
            patch = Patch {
                min: [0, 1].map(|axis| patch.min[axis].min(at[axis])),
                max: [0, 1].map(|axis| patch.max[axis].max(at[axis])),
            };
            let beside = [index - 1, index + 1, index - width as usize, index + width as usize];
            stack.extend(beside.into_iter().filter(|&next| is_open.get_mut(next).is_some_and(std::mem::take)));
        }
        patches.push(patch);
        pace.yield_if_due().await;
    }
    patches
}

/// The patches of the commonest size and their diameter, if that is square and no other lies among them.
fn alike(patches: &[Patch], erosion: u8) -> Option<(Vec<&Patch>, u32)> {
    let mut sides: Vec<u32> =
        patches.iter().filter(|patch| patch.side(0).abs_diff(patch.side(1)) <= 1).map(|patch| patch.side(0)).collect();
    sides.sort_unstable();
    let side = sides.chunk_by(|one, other| one == other).max_by_key(|same| same.len())?[0];
    let is_spot = |patch: &&Patch| (0..2).all(|axis| patch.side(axis).abs_diff(side) <= 1 + side / 8);
    let (spots, others): (Vec<&Patch>, Vec<&Patch>) = patches.iter().partition(is_spot);
    let diameter = side + 2 * u32::from(erosion);
    (spots.len() >= LEAST_LIVE_CELLS && diameter >= LEAST_DIAMETER).then_some(())?;

    let min = [0, 1].map(|axis| spots.iter().map(|spot| spot.min[axis]).fold(u32::MAX, u32::min));
    let max = [0, 1].map(|axis| spots.iter().map(|spot| spot.max[axis]).fold(0, u32::max));
    let is_apart = |other: &&Patch| (0..2).any(|axis| other.max[axis] < min[axis] || max[axis] < other.min[axis]);
    let is_frame = |other: &&Patch| (0..2).all(|axis| other.min[axis] < min[axis] && max[axis] < other.max[axis]);
    // Spots that have run together are as thick as one.
    let is_cells = |other: &&Patch| (0..2).any(|axis| other.side(axis).abs_diff(side) <= 1);
    others.iter().all(|other| (is_apart(other) || is_frame(other)) && !is_cells(other)).then_some((spots, diameter))
}

/// The middle of the first cell, and the largest pitch that has every spot at a point. Spots nearly touch.
fn lattice(spots: &[&Patch], diameter: u32) -> Option<([f64; 2], f64)> {
    let first = [0, 1].map(|axis| spots.iter().map(|spot| spot.middle(axis)).fold(f64::MAX, f64::min));
    let mut offsets: Vec<f64> =
        spots.iter().flat_map(|spot| [0, 1].map(|axis| spot.middle(axis) - first[axis])).collect();
    offsets.sort_by(f64::total_cmp);
    offsets.dedup();
    let span = *offsets.last()?;
    let pitches = (1..).map(|count| span / f64::from(count)).skip_while(|&pitch| pitch > 2.5 * f64::from(diameter));
    let fits = |&pitch: &f64| offsets.iter().all(|offset| (offset / pitch - (offset / pitch).round()).abs() <= SLACK);
    Some((first, pitches.take_while(|&pitch| pitch >= f64::from(diameter) - 1.0).find(fits)?))
}
