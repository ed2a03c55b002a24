//! The one place that converts between cells and pixels. It works in exact integers, so a click
//! lands on its cell at any distance from the origin.

use std::fmt;

use dashu_int::IBig;
use dashu_int::ops::DivEuclid;
use serde::{Deserialize, Serialize};

use crate::pattern::{MAX_LEVEL, Point, Rect};

const PIXELS_A_CELL: [i64; 8] = [1, 2, 3, 5, 7, 10, 15, 25];
/// Positions far off the screen are clamped to this, which floating point still holds exactly.
const FAR_PIXELS: i64 = 1 << 22;

/// Physical pixels right of and below the middle of the window.
pub type Pixels = [i64; 2];

/// From 0 up, an index into the pixels a cell. Below 0, a pixel shows `2^-zoom` cells across.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "i32")]
pub struct Zoom(i32);

impl From<i32> for Zoom {
    fn from(step: i32) -> Self {
        Self(step.clamp(-(MAX_LEVEL as i32), Self::CLOSEST.0))
    }
}

impl Zoom {
    pub const CLOSEST: Self = Self(PIXELS_A_CELL.len() as i32 - 1);
    pub const USUAL: Self = Self(6);

    /// The zoom at which a cell is this many pixels wide, if there is one.
    pub fn with_pixels(pixels: i64) -> Option<Self> {
        PIXELS_A_CELL.iter().position(|&each| each == pixels).map(|index| Self(index as i32))
    }

    /// So many steps closer, or farther if they are negative.
    pub fn stepped(self, steps: i32) -> Self {
        self.0.saturating_add(steps).into()
    }

    /// A texel shows `2^shift` cells across.
    pub fn shift(self) -> usize {
        self.0.min(0).unsigned_abs() as usize
    }

    /// The width of a texel, before the display's own scale.
    pub fn pixels(self) -> i64 {
        PIXELS_A_CELL[self.0.max(0) as usize]
    }

    /// Whether cells are large enough to have a line between them.
    pub fn has_gaps(self) -> bool {
        self.pixels() > 3
    }
}

impl fmt::Display for Zoom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shift() {
            0 => write!(out, "{}:1", self.pixels()),
            shift @ ..=16 => write!(out, "1:{}", 1 << shift),
            shift => write!(out, "1:2^{shift}"),
        }
    }
}

/// Which part of the plane a window shows, and how closely.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// The middle of the window, in pixels from the top-left corner of cell (0, 0).
    middle: Point,
    zoom: Zoom,
    /// Physical pixels to one of the display's logical pixels.
    pixel_ratio: f32,
    /// The corners of the part of the window that panels leave free.
    canvas: [Pixels; 2],
}

impl View {
    pub fn new([width, height]: Pixels) -> Self {
        let corner = [-width / 2, -height / 2];
        Self {
            middle: Point::ORIGIN,
            zoom: Zoom::USUAL,
            pixel_ratio: 1.0,
            canvas: [corner, [corner[0] + width, corner[1] + height]],
        }
    }

    pub fn zoom(&self) -> Zoom {
        self.zoom
    }

    pub fn pixel_ratio(&self) -> f32 {
        self.pixel_ratio
    }

    pub fn canvas(&self) -> [Pixels; 2] {
        self.canvas
    }

    pub fn canvas_middle(&self) -> Pixels {
        [0, 1].map(|axis| self.canvas[0][axis].midpoint(self.canvas[1][axis]))
    }

    /// The width of a texel in physical pixels: always whole, so that cells are crisp.
    pub fn texel(&self) -> i64 {
        ((self.zoom.pixels() as f32 * self.pixel_ratio - 0.01).round() as i64).max(1)
    }

    /// Takes on a new canvas and display scale, keeping what is in the middle of the window.
    pub fn set_screen(&mut self, canvas: [Pixels; 2], pixel_ratio: f32) {
        self.canvas = canvas;
        self.rescale([0, 0], |view| view.pixel_ratio = pixel_ratio);
    }

    /// Moves the window over the plane.
    pub fn pan(&mut self, [dx, dy]: Pixels) {
        self.middle = self.middle.offset(dx, dy);
        self.keep_on_the_plane();
    }

    /// Zooms so that what is at `fixed` stays there.
    pub fn zoom_to(&mut self, zoom: Zoom, fixed: Pixels) {
        self.rescale(fixed, |view| view.zoom = zoom);
        self.keep_on_the_plane();
    }

    fn keep_on_the_plane(&mut self) {
        let edge = (IBig::from(self.texel()) << MAX_LEVEL) >> self.zoom.shift();
        let clamped = |pixel: &IBig| pixel.clone().clamp(-&edge, edge.clone());
        self.middle = Point::new(clamped(&self.middle.x), clamped(&self.middle.y));
    }

    /// Changes the scale, so that what is at pixel `[x, y]` stays there.
    fn rescale(&mut self, [x, y]: Pixels, change: impl FnOnce(&mut Self)) {
        let old_texel = self.texel();
        let old_shift = self.zoom.shift();
        change(self);
        // Measured from the pixel's own middle, so that zooming in and out does not drift.
        let scaled = |pixel: IBig| {
            let half_pixels = pixel * 2u8 + 1u8;
            let numerator = (half_pixels * self.texel()) << old_shift;
            let denominator = IBig::from(2 * old_texel) << self.zoom.shift();
            numerator.div_euclid(denominator)
        };
        self.middle = Point::new(scaled(&self.middle.x + x), scaled(&self.middle.y + y)).offset(-x, -y);
    }

    /// The cell at a pixel: the top-left one, where a pixel shows several.
    pub fn cell_at(&self, [x, y]: Pixels) -> Point {
        let cell = |pixel: IBig| (pixel << self.zoom.shift()).div_euclid(IBig::from(self.texel()));
        Point::new(cell(&self.middle.x + x), cell(&self.middle.y + y))
    }

    /// The pixel of a cell's top-left corner, however far off the screen.
    pub fn exact_pixel_of(&self, cell: &Point) -> Point {
        let pixel = |cell: &IBig| (cell * self.texel()) >> self.zoom.shift();
        &Point::new(pixel(&cell.x), pixel(&cell.y)) - &self.middle
    }

    /// The top-left and the bottom-right corner of an area, at least a pixel apart.
    pub fn pixels_of(&self, area: &Rect) -> [Pixels; 2] {
        let [min, max] = [area.min.clone(), area.max.offset(1, 1)].map(|cell| {
            let Point { x, y } = self.exact_pixel_of(&cell);
            [x, y].map(|value| i64::try_from(value.clamp((-FAR_PIXELS).into(), FAR_PIXELS.into())).unwrap_or(0))
        });
        [min, [0, 1].map(|axis| max[axis].max(min[axis] + 1))]
    }

    /// The cells on the canvas.
    pub fn visible(&self) -> Rect {
        Rect::spanning(&self.cell_at(self.canvas[0]), &self.cell_at(self.canvas[1].map(|end| end - 1)))
    }

    /// The cell in the middle of the canvas.
    pub fn centre(&self) -> Point {
        self.cell_at(self.canvas_middle())
    }

    /// Puts the middle of `area` in the middle of the canvas.
    pub fn centre_on(&mut self, area: &Rect) {
        let sum = &self.exact_pixel_of(&area.min) + &self.exact_pixel_of(&area.max.offset(1, 1));
        let [x, y] = self.canvas_middle();
        self.middle = (&self.middle + &Point::new(sum.x >> 1, sum.y >> 1)).offset(-x, -y);
    }

    /// Puts a cell in the middle of the canvas, at this zoom.
    pub fn look_at(&mut self, cell: &Point, zoom: Zoom) {
        self.zoom = zoom;
        self.centre_on(&Rect::spanning(cell, cell));
    }

    /// Shows all of `area` as large as it fits, but no closer than `closest`.
    pub fn fit(&mut self, area: &Rect, closest: Zoom) {
        let size = area.size();
        self.zoom = closest.min(Zoom::from(20 - size.bits() as i32));
        let room = [0, 1].map(|axis| IBig::from(((self.canvas[1][axis] - self.canvas[0][axis]) * 15 / 16).max(1)));
        let is_too_big = |view: &Self| {
            [&size.x, &size.y].iter().zip(&room).any(|(side, room)| (*side * view.texel()) >> view.zoom.shift() > *room)
        };
        while is_too_big(self) && self.zoom.shift() < MAX_LEVEL {
            self.zoom = self.zoom.stepped(-1);
        }
        self.centre_on(area);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clicks_are_exact_far_from_the_origin_at_every_zoom_and_pixel_ratio() {
        let far = Point::new(10i64.pow(15), -(IBig::ONE << 100));
        for ratio in [1.0, 1.5, 2.0, 3.0] {
            let mut view = View::new([800, 600]);
            view.set_screen(view.canvas(), ratio);
            view.look_at(&far, Zoom::CLOSEST);
            let cell = far.offset(3, -2);
            let pointer = view.pixels_of(&Rect::spanning(&cell, &cell))[0].map(|corner| corner + view.texel() / 2);
            for steps in [-1; 7].into_iter().chain([1; 7]) {
                view.zoom_to(view.zoom().stepped(steps), pointer);
                assert_eq!(view.cell_at(pointer), cell, "at {}", view.zoom());
            }
        }
    }

    #[test]
    fn zoom_steps_through_its_stops() {
        let stops: Vec<String> = (0..10).map(|out| Zoom::CLOSEST.stepped(-out).to_string()).collect();
        assert_eq!(stops, ["25:1", "15:1", "10:1", "7:1", "5:1", "3:1", "2:1", "1:1", "1:2", "1:4"]);
    }

    #[test]
    fn fit_shows_everything_as_large_as_it_can() {
        for side in [IBig::from(3), IBig::from(100), IBig::from(5000), IBig::ONE << 300] {
            let mut view = View::new([800, 600]);
            let area = Rect::sized(Point::new(-77, 1_000_000), side.clone(), side);
            view.fit(&area, Zoom::CLOSEST);
            assert_eq!(view.visible().intersection(&area), Some(area.clone()));
            let [min, max] = view.pixels_of(&area);
            assert!(view.zoom() == Zoom::CLOSEST || max[1] - min[1] > 280);
        }
    }
}
