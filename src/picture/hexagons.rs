//! Draws texels as hexagons. Each row lies half a texel left of the one above it.

use super::shade::{DOT, GAP};
use super::{Pixels, View};
use crate::pattern::{Cell, Point, Rect};

/// From one row to the next, as a fraction of a texel's width. It is within a thousandth of a regular hexagon's.
pub const ROW_PITCH: [i64; 2] = [13, 15];
pub const PITCH: f32 = ROW_PITCH[0] as f32 / ROW_PITCH[1] as f32;
/// From a hexagon's middle to its top corner, in widths.
const RADIUS: f32 = PITCH * 2.0 / 3.0;

/// The offset of the hexagon that holds a point, which is given in widths from the middle of some hexagon near it.
pub fn nearest([x, y]: [f32; 2]) -> Cell {
    let above = (y / PITCH).floor();
    let candidates = [above, above + 1.0].map(|row| [(x + row / 2.0).round(), row]);
    let distance = |[column, row]: [f32; 2]| (column - row / 2.0 - x).hypot(row * PITCH - y);
    let [column, row] = candidates[usize::from(distance(candidates[1]) < distance(candidates[0]))];
    Cell::new(column as i64, row as i64)
}

/// Where the hexagons of a part of the screen lie.
pub struct Layout {
    /// The texels that may show there.
    pub texels: Rect,
    size: [usize; 2],
    /// Of a texel, in pixels.
    width: f32,
    /// The middle of the first texel, from the region's top-left corner.
    first: [f32; 2],
    has_gaps: bool,
}

impl Layout {
    pub fn new(view: &View, [min, max]: [Pixels; 2]) -> Self {
        let size = [0, 1].map(|axis| (max[axis] - min[axis]) as usize);
        let width = view.texel();
        let (near, [x, y]) = view.hexagon_near(min);
        let rows = (size[1] as f32 / width / PITCH) as i64 + 5;
        let columns = (size[0] as f32 / width) as i64 + rows / 2 + 5;
        let texels = Rect::sized(&near + &Point::new(-2, -1), columns, rows);
        Self { texels, size, width, first: [x - 1.5 * width, y - PITCH * width], has_gaps: view.zoom().has_gaps() }
    }

    /// From the shades of its texels to those of its pixels, both row by row. Some shades get only a dot.
    pub fn render(&self, shades: &[u8], is_dot: impl Fn(u8) -> bool) -> Vec<u8> {
        let columns = self.texels.size().small().unwrap_or_default().0 as usize;
        let mut pixels = vec![if self.has_gaps { GAP } else { 0 }; self.size[0] * self.size[1]];
        for (y, line) in pixels.chunks_mut(self.size[0].max(1)).enumerate() {
            let rows_down = (y as f32 + 0.5 - self.first[1]) / self.width / PITCH;
            let row = |row: f32| (&shades[row as usize * columns..][..columns], self.first[0] - row * self.width / 2.0);
            if !self.has_gaps {
                // At this size, hexagons can be drawn as offset rectangles.
                let half_a_pixel = 0.5 / self.width / PITCH;
                // Where rows are less than a pixel apart, none may fall between two lines.
                let first_row = (rows_down - half_a_pixel).ceil().min(rows_down.round());
                let last_row = (rows_down + half_a_pixel).floor().max(rows_down.round());
                for crossed in first_row as usize..=last_row as usize {
                    let (shades, first) = row(crossed as f32);
                    let start = ((0.5 - first) / self.width + 0.5) as f64 * 65536.0;
                    let step = (65536.0 / self.width) as usize;
                    for (x, pixel) in line.iter_mut().enumerate() {
                        *pixel = shades[(start as usize + x * step) >> 16].max(*pixel);
                    }
                }
                continue;
            }
            for crossed in [rows_down.floor(), rows_down.floor() + 1.0] {
                let (shades, first) = row(crossed);
                let distance = (rows_down - crossed).abs() * PITCH;
                let [whole, dot] = [1.0 - 1.0 / self.width, DOT].map(|scale| self.half_width(distance, scale));
                for (column, &shade) in shades.iter().enumerate().filter(|_| whole > 0.0) {
                    let middle = first + column as f32 * self.width;
                    if is_dot(shade) {
                        fill(line, middle, whole, 0);
                        fill(line, middle, dot, shade);
                    } else {
                        fill(line, middle, whole, shade);
                    }
                }
            }
        }
        pixels
    }

    /// Half a hexagon's width in pixels, `distance` widths above or below its middle, when it is scaled by `scale`.
    fn half_width(&self, distance: f32, scale: f32) -> f32 {
        (scale / 2.0).min(scale - distance / RADIUS) * self.width
    }
}

fn fill(line: &mut [u8], middle: f32, half_width: f32, shade: u8) {
    let [start, end] = [middle - half_width, middle + half_width].map(|x| ((x + 0.5) as usize).min(line.len()));
    if start < end {
        line[start..end].fill(shade);
    }
}
