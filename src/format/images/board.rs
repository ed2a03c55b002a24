//! Recognises a picture of a board: square cells of a few flat colours, with or without lines between them.
//!
//! In such a picture the colour changes only in thin, evenly spaced bands. Anything else, such as a label or a round
//! cell, puts a change inside a cell, and the picture is then not taken for a board.

use std::borrow::Cow;
use std::ops::Range;

use image::RgbaImage;
use image::imageops::crop_imm;

use super::colours::{Colours, Tolerance};
use crate::job::Pace;

/// At two pixels a cell, a picture could just as well be made of blocks.
const LEAST_PITCH: f64 = 3.0;
/// With fewer, almost any few rectangles would pass for cells.
pub const LEAST_LIVE_CELLS: usize = 3;
/// The most of the pitch that a line may take.
const WIDEST_LINE: f64 = 0.25;
const MAX_SIDE: u32 = 1 << 14;

/// A board that was found.
pub struct Board {
    /// A pixel for each cell.
    pub cells: RgbaImage,
    pub colours: Colours,
    /// Pixels from one cell to the next.
    pub pitch: f64,
    /// The part of the picture that the cells take: left, top, width and height.
    pub area: [u32; 4],
}

/// The board with the largest cells that explains the picture.
pub async fn find(pixels: &RgbaImage, tolerance: Tolerance, pace: &Pace) -> Option<Board> {
    let (width, height) = pixels.dimensions();
    if width.max(height) > MAX_SIDE {
        return None;
    }
    let [columns, rows] = edges(pixels, tolerance, pace).await;
    let span = |edges: &[f64]| Some(edges.last()? - edges.first()?);
    let longest = span(&columns)?.max(span(&rows)?);
    let mut tried = None;
    for pitch in pitches(longest) {
        let (Some(xs), Some(ys)) = (centres(&columns, pitch, width), centres(&rows, pitch, height)) else { continue };
        // Pitches that are close give the same cells.
        if tried.replace([xs.len(), ys.len()]) == Some([xs.len(), ys.len()]) {
            continue;
        }
        let cells =
            RgbaImage::from_fn(xs.len() as u32, ys.len() as u32, |x, y| pixels[(xs[x as usize], ys[y as usize])]);
        let [left, top, across, down] = within_frame(&cells, tolerance);
        let cells = crop_imm(&cells, left, top, across, down).to_image();
        let colours = Colours::of(&cells, tolerance, pace).await?;
        if colours.marked_cells() >= LEAST_LIVE_CELLS {
            let first = [xs[left as usize], ys[top as usize]].map(|middle| f64::from(middle) + 0.5);
            return Some(Board { area: area_of(first, &cells, pitch), cells, colours, pitch });
        }
    }
    None
}

/// The pixels that cells take, given the middle of the first.
pub fn area_of(first: [f64; 2], cells: &RgbaImage, pitch: f64) -> [u32; 4] {
    let [width, height] = [cells.width(), cells.height()].map(|count| f64::from(count) * pitch);
    [first[0] - pitch / 2.0, first[1] - pitch / 2.0, width, height].map(|pixels| pixels.round() as u32)
}

/// The board whose first cell lies in the picture's corner.
pub async fn with_pitch(pixels: &RgbaImage, pitch: f64, tolerance: Tolerance, pace: &Pace) -> Option<Board> {
    let middles = |side: u32| {
        let middles =
            (0..).map(move |index| ((f64::from(index) + 0.5) * pitch) as u32).take_while(move |&middle| middle < side);
        Some(Vec::from_iter(middles)).filter(|middles| !middles.is_empty())
    };
    let [xs, ys] = [middles(pixels.width())?, middles(pixels.height())?];
    let cells = if pitch == 1.0 {
        Cow::Borrowed(pixels)
    } else {
        Cow::Owned(RgbaImage::from_fn(xs.len() as u32, ys.len() as u32, |x, y| {
            pixels[(xs[x as usize], ys[y as usize])]
        }))
    };
    let colours = Colours::of(&cells, tolerance, pace).await?;
    Some(Board { cells: cells.into_owned(), colours, pitch, area: [0, 0, pixels.width(), pixels.height()] })
}

/// The board in a screenshot. It reaches as far from the middle as there are no colours but those of the middle.
pub async fn find_in_middle(pixels: &RgbaImage, tolerance: Tolerance, pace: &Pace) -> Option<Board> {
    let (width, height) = pixels.dimensions();
    let [mut left, mut top, mut right, mut bottom] = [width / 3, height / 3, width - width / 3, height - height / 3];
    let middle =
        Colours::of(&crop_imm(pixels, left, top, right - left, bottom - top).to_image(), tolerance, pace).await?;
    let is_board = |columns: Range<u32>, rows: Range<u32>| {
        rows.into_iter().all(|y| columns.clone().all(|x| middle.contains(pixels[(x, y)])))
    };
    loop {
        let before = [left, top, right, bottom];
        top -= u32::from(top > 0 && is_board(left..right, top - 1..top));
        bottom += u32::from(bottom < height && is_board(left..right, bottom..bottom + 1));
        left -= u32::from(left > 0 && is_board(left - 1..left, top..bottom));
        right += u32::from(right < width && is_board(right..right + 1, top..bottom));
        if before == [left, top, right, bottom] {
            break;
        }
        pace.yield_if_due().await;
    }
    let part = crop_imm(pixels, left, top, right - left, bottom - top).to_image();
    (part.dimensions() != (width, height)).then_some(())?;
    let board = find(&part, tolerance, pace).await?;
    let [x, y, width, height] = board.area;
    Some(Board { area: [left + x, top + y, width, height], ..board })
}

/// The columns and the rows at which the colour changes somewhere.
async fn edges(pixels: &RgbaImage, tolerance: Tolerance, pace: &Pace) -> [Vec<f64>; 2] {
    let (width, height) = pixels.dimensions();
    let mut columns = vec![false; width as usize];
    let mut rows = vec![false; height as usize];
    for y in 0..height {
        for x in 0..width {
            let differs = |other| !tolerance.is_same(pixels[(x, y)], pixels[other]);
            columns[x as usize] |= x > 0 && differs((x - 1, y));
            rows[y as usize] |= y > 0 && differs((x, y - 1));
        }
        pace.yield_if_due().await;
    }
    [columns, rows].map(|changes| (0..changes.len()).filter(|&at| changes[at]).map(|at| at as f64).collect())
}

/// Whole pitches and those between them, largest first, so close that none is half a pixel out across the picture.
fn pitches(span: f64) -> impl Iterator<Item = f64> {
    let next = move |&pitch: &f64| Some((pitch - pitch * 0.5 / span).max(pitch.ceil() - 1.0));
    std::iter::successors(Some(span), next).take_while(|&pitch| pitch >= LEAST_PITCH)
}

/// The middles of the cells along one side, if every edge lies in a line between two of them.
fn centres(edges: &[f64], pitch: f64, side: u32) -> Option<Vec<u32>> {
    let first = *edges.first()?;
    let [mut least, mut most] = [0.0f64; 2];
    for edge in edges {
        let offset = (edge - first + pitch / 2.0) % pitch - pitch / 2.0;
        least = least.min(offset);
        most = most.max(offset);
        // Lines are whole pixels, so the smallest cells can have none.
        if most - least > pitch * WIDEST_LINE || (pitch < 4.0 && most > least) {
            return None;
        }
    }
    let start = (first + (least + most) / 2.0 + pitch / 2.0) % pitch;
    let middles = (0..).map(|index| start + f64::from(index) * pitch).take_while(|&middle| middle < f64::from(side));
    Some(middles.map(|middle| middle as u32).collect())
}

/// The cells within a margin whose colour does not go on into the board: left, top, width and height.
fn within_frame(cells: &RgbaImage, tolerance: Tolerance) -> [u32; 4] {
    let whole = [0, 0, cells.width(), cells.height()];
    let Some(&frame) = cells.get_pixel_checked(0, 0) else { return whole };
    let inside = || cells.enumerate_pixels().filter(|&(_, _, &pixel)| !tolerance.is_same(frame, pixel));
    let range = |along: fn((u32, u32)) -> u32| {
        let places = || inside().map(|(x, y, _)| along((x, y)));
        Some((places().min()?, places().max()?))
    };
    let (Some((left, right)), Some((top, bottom))) = (range(|(x, _)| x), range(|(_, y)| y)) else { return whole };
    let board = crop_imm(cells, left, top, right - left + 1, bottom - top + 1).to_image();
    let is_at_edge = |x, y| x == 0 || y == 0 || x + 1 == board.width() || y + 1 == board.height();
    let is_framed =
        board.enumerate_pixels().all(|(x, y, &pixel)| !is_at_edge(x, y) || !tolerance.is_same(frame, pixel));
    // A ring of live cells is no board's edge, so there must be more of its colour than a ring has.
    let rim_colour = board[(0, 0)];
    let has_rim_colour_inside =
        board.enumerate_pixels().any(|(x, y, &pixel)| !is_at_edge(x, y) && tolerance.is_same(rim_colour, pixel));
    let has_two_colours = board.pixels().any(|&pixel| !tolerance.is_same(rim_colour, pixel));
    let has_third_colour = board.pixels().all(|&pixel| !tolerance.is_same(frame, pixel));
    if is_framed && has_two_colours && (has_rim_colour_inside || has_third_colour) {
        [left, top, board.width(), board.height()]
    } else {
        whole
    }
}
