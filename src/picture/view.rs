//! The one place that converts between cells and pixels. It works in exact integers, so a click
//! lands on its cell at any distance from the origin.

use dashu_int::IBig;
use dashu_int::ops::DivEuclid;

use super::hexagons::{self, ROW_PITCH};
use super::zoom::{SUBPIXELS, Zoom};
use crate::pattern::{Cell, Lattice, MAX_LEVEL, Point, Rect};

/// Positions far off the screen are clamped to this, which floating point still holds exactly.
const FAR_PIXELS: i64 = 1 << 22;
/// The share of the canvas that a fitted area takes.
const FILL: f64 = 15.0 / 16.0;

/// Physical pixels right of and below the middle of the window.
pub type Pixels = [i64; 2];

/// Which part of the plane a window shows, and how closely.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// The middle of the window, in pixels from the top-left corner of cell (0, 0).
    middle: Point,
    zoom: Zoom,
    lattice: Lattice,
    /// Physical pixels to one of the display's logical pixels.
    pixel_ratio: f32,
    /// The corners of the part of the window that panels leave free.
    canvas: [Pixels; 2],
    /// Whether it is a step of an animated move, so that cells need not be whole pixels.
    is_moving: bool,
}

impl View {
    pub fn new([width, height]: Pixels) -> Self {
        let corner = [-width / 2, -height / 2];
        Self {
            middle: Point::ORIGIN,
            zoom: Zoom::USUAL,
            lattice: Lattice::Square,
            pixel_ratio: 1.0,
            canvas: [corner, [corner[0] + width, corner[1] + height]],
            is_moving: false,
        }
    }

    pub fn zoom(&self) -> Zoom {
        self.zoom
    }

    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// Keeps the cell that is in the middle of the canvas.
    pub fn set_lattice(&mut self, lattice: Lattice) {
        let centre = self.centre();
        if std::mem::replace(&mut self.lattice, lattice) != lattice {
            self.look_at(&centre, self.zoom);
        }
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

    /// The width of a texel in physical pixels.
    pub fn texel(&self) -> f32 {
        self.texel_subpixels() as f32 / SUBPIXELS as f32
    }

    /// At the stops, and wherever there is a grid, it is whole pixels, so that cells are crisp.
    fn texel_subpixels(&self) -> i64 {
        let exact = self.zoom.width() as f32 * self.pixel_ratio;
        let is_crisp = !self.is_moving && (self.zoom.has_gaps() || self.zoom.is_stop());
        let width = if is_crisp { (exact / SUBPIXELS as f32 - 0.01).round() as i64 * SUBPIXELS } else { exact as i64 };
        width.max(SUBPIXELS)
    }

    /// Sets a new canvas and display scale, keeping what is in the middle of the window.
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
        let edge = (IBig::from(self.texel_subpixels()) << MAX_LEVEL >> self.zoom.shift()) / SUBPIXELS;
        let clamped = |pixel: &IBig| pixel.clone().clamp(-&edge, edge.clone());
        self.middle = Point::new(clamped(&self.middle.x), clamped(&self.middle.y));
    }

    /// Changes the scale, so that what is at pixel `[x, y]` stays there.
    fn rescale(&mut self, [x, y]: Pixels, change: impl FnOnce(&mut Self)) {
        let old_texel = self.texel_subpixels();
        let old_shift = self.zoom.shift();
        change(self);
        // Measured from the pixel's own middle, so that zooming in and out does not drift.
        let scaled = |pixel: IBig| {
            let half_pixels = pixel * 2u8 + 1u8;
            let numerator = (half_pixels * self.texel_subpixels()) << old_shift;
            let denominator = IBig::from(2 * old_texel) << self.zoom.shift();
            numerator.div_euclid(denominator)
        };
        self.middle = Point::new(scaled(&self.middle.x + x), scaled(&self.middle.y + y)).offset(-x, -y);
    }

    /// Among squares, the column (axis 0) or row of texels at a pixel. Texel 0 begins with cell 0.
    pub(super) fn texel_at(&self, axis: usize, pixel: i64) -> IBig {
        ((self.middle_along(axis) + pixel) * SUBPIXELS).div_euclid(IBig::from(self.texel_subpixels()))
    }

    /// The first pixel of a column or row of texels, however far off the screen.
    fn exact_pixel_of_texel(&self, axis: usize, texel: &IBig) -> IBig {
        (texel * self.texel_subpixels() + (SUBPIXELS - 1)).div_euclid(IBig::from(SUBPIXELS)) - self.middle_along(axis)
    }

    /// The first pixel of a column or row of texels.
    pub(super) fn pixel_of_texel(&self, axis: usize, texel: &IBig) -> i64 {
        near_pixel(self.exact_pixel_of_texel(axis, texel))
    }

    fn middle_along(&self, axis: usize) -> &IBig {
        [&self.middle.x, &self.middle.y][axis]
    }

    /// A hexagonal texel near a pixel, and where its middle is from that pixel's top-left corner.
    pub(super) fn hexagon_near(&self, [x, y]: Pixels) -> (Point, [f32; 2]) {
        let width = self.texel_subpixels();
        let corner = Point::new((&self.middle.x + x) * SUBPIXELS, (&self.middle.y + y) * SUBPIXELS);
        let row = (&corner.y * ROW_PITCH[1]).div_euclid(IBig::from(width * ROW_PITCH[0]));
        let column = (&corner.x * 2u8 + &row * width).div_euclid(IBig::from(2 * width));
        let texel = Point::new(column, row);
        let (left, top) = (&self.subpixel_of_hexagon(&texel) - &corner).small().unwrap_or_default();
        let middle = [left + width / 2, top + width * ROW_PITCH[0] / ROW_PITCH[1] / 2];
        (texel, middle.map(|subpixels| subpixels as f32 / SUBPIXELS as f32))
    }

    /// The top-left corner of a hexagonal texel's share of its row, from that of texel (0, 0).
    fn subpixel_of_hexagon(&self, Point { x, y }: &Point) -> Point {
        let width = self.texel_subpixels();
        Point::new(((x * 2u8 - y) * width) >> 1, (y * (width * ROW_PITCH[0])).div_euclid(IBig::from(ROW_PITCH[1])))
    }

    /// The cell at a pixel: the top-left one, where a pixel shows several.
    pub fn cell_at(&self, [x, y]: Pixels) -> Point {
        let texel = match self.lattice {
            Lattice::Square => Point::new(self.texel_at(0, x), self.texel_at(1, y)),
            Lattice::Hexagonal => {
                let (near, middle) = self.hexagon_near([x, y]);
                let step = hexagons::nearest(middle.map(|pixels| (0.5 - pixels) / self.texel()));
                near.offset(step.x, step.y)
            }
        };
        Point::new(texel.x << self.zoom.shift(), texel.y << self.zoom.shift())
    }

    /// The pixel of a cell's top-left corner, however far off the screen.
    pub fn exact_pixel_of(&self, cell: &Point) -> Point {
        let texel = Point::new(&cell.x >> self.zoom.shift(), &cell.y >> self.zoom.shift());
        if self.lattice == Lattice::Square {
            return Point::new(self.exact_pixel_of_texel(0, &texel.x), self.exact_pixel_of_texel(1, &texel.y));
        }
        let Point { x, y } = self.subpixel_of_hexagon(&texel);
        &Point::new(x >> SUBPIXELS.ilog2() as usize, y >> SUBPIXELS.ilog2() as usize) - &self.middle
    }

    /// An offset in texels, converted to pixels.
    pub fn pixels_along(&self, Cell { x, y }: Cell) -> [f32; 2] {
        let [x, y] = [x as f32, y as f32];
        let widths = if self.lattice == Lattice::Square { [x, y] } else { [x - y / 2.0, y * hexagons::PITCH] };
        widths.map(|widths| widths * self.texel())
    }

    fn pixel_of(&self, cell: &Point) -> Pixels {
        let Point { x, y } = self.exact_pixel_of(cell);
        [x, y].map(near_pixel)
    }

    /// The top-left and the bottom-right corner of the box around an area, at least a pixel apart.
    pub fn pixels_of(&self, area: &Rect) -> [Pixels; 2] {
        let [mut min, mut max] = [self.pixel_of(&area.min), self.pixel_of(&area.max.offset(1, 1))];
        if self.lattice == Lattice::Hexagonal {
            min[0] = self.pixel_of(&Point::new(area.min.x.clone(), area.max.y.clone()))[0];
            max[0] = self.pixel_of(&Point::new(&area.max.x + 1u8, area.min.y.clone()))[0];
        }
        [min, [0, 1].map(|axis| max[axis].max(min[axis] + 1))]
    }

    /// The four corners of an area, clockwise from the top-left. Among hexagons it leans.
    pub fn corners_of(&self, area: &Rect) -> [Pixels; 4] {
        let end = area.max.offset(1, 1);
        if self.lattice == Lattice::Square {
            let [[left, top], [right, bottom]] = self.pixels_of(area);
            return [[left, top], [right, top], [right, bottom], [left, bottom]];
        }
        let corners = [(&area.min, &area.min), (&end, &area.min), (&end, &end), (&area.min, &end)];
        let lean = (self.texel() / 4.0) as i64;
        corners
            .map(|(column, row)| self.pixel_of(&Point::new(column.x.clone(), row.y.clone())))
            .map(|[x, y]| [x + lean, y])
    }

    /// Whether all of an area is on the canvas, if only in part of a cell's width.
    pub fn shows(&self, area: &Rect) -> bool {
        if self.lattice == Lattice::Hexagonal {
            let [min, max] = self.pixels_of(area);
            let slack = self.texel() as i64;
            return (0..2)
                .all(|axis| min[axis] > self.canvas[0][axis] - slack && max[axis] < self.canvas[1][axis] + slack);
        }
        let visible = self.visible();
        let texel = (IBig::ONE << self.zoom.shift()) - 1u8;
        let shown = Rect { max: &visible.max + &Point::new(texel.clone(), texel), ..visible };
        shown.contains(&area.min) && shown.contains(&area.max)
    }

    /// The cells on the canvas. Among hexagons that takes in others on both sides.
    pub fn visible(&self) -> Rect {
        let area = Rect::spanning(&self.cell_at(self.canvas[0]), &self.cell_at(self.canvas[1].map(|end| end - 1)));
        if self.lattice == Lattice::Hexagonal { area.grown(1) } else { area }
    }

    /// The cell in the middle of the canvas.
    pub fn centre(&self) -> Point {
        self.cell_at(self.canvas_middle())
    }

    /// Puts the middle of `area` in the middle of the canvas.
    pub fn centre_on(&mut self, area: &Rect) {
        let sum = &self.exact_pixel_of(&area.min) + &self.exact_pixel_of(&area.max.offset(1, 1));
        let [x, y] = self.canvas_middle();
        let lean = if self.lattice == Lattice::Hexagonal { (self.texel() / 4.0) as i64 } else { 0 };
        self.middle = (&self.middle + &Point::new(sum.x >> 1, sum.y >> 1)).offset(lean - x, -y);
    }

    /// Puts a cell in the middle of the canvas, at this zoom.
    pub fn look_at(&mut self, cell: &Point, zoom: Zoom) {
        self.zoom = zoom;
        self.centre_on(&Rect::spanning(cell, cell));
    }

    /// Shows all of `area` as large as it fits, but no closer than `closest`.
    pub fn fit(&mut self, area: &Rect, closest: Zoom) {
        self.fit_within(FILL, area, closest);
    }

    /// Like `fit`, with the area on no more than this share of the canvas each way.
    pub fn fit_within(&mut self, share: f64, area: &Rect, closest: Zoom) {
        let mut size = area.size();
        if self.lattice == Lattice::Hexagonal {
            size = Point::new(&size.x + (&size.y >> 1), &size.y * ROW_PITCH[0] / ROW_PITCH[1] + 1u8);
        }
        let room = [0, 1].map(|axis| ((self.canvas[1][axis] - self.canvas[0][axis]) as f64 * share).max(1.0) as i64);
        let mut trial = self.clone();
        self.zoom = Zoom::closest_that(closest, |zoom| {
            trial.zoom = zoom;
            let pixels = |side: &IBig| ((side * trial.texel_subpixels()) >> zoom.shift()) / SUBPIXELS;
            pixels(&size.x) <= room[0].into() && pixels(&size.y) <= room[1].into()
        });
        self.centre_on(area);
    }

    /// Like `fit`, but only to one of the stops, where all cells are equally wide.
    pub fn fit_at_stop(&mut self, area: &Rect, closest: Zoom) {
        self.fit(area, closest);
        self.zoom = Zoom::at_stop(self.zoom.stop());
        self.centre_on(area);
    }

    /// Interpolates from `start` to this view, with `share_left` of the move still to go. A point that both show at the
    /// same pixel stays there throughout. `None` if they are too far apart to animate.
    pub fn on_the_way_from(&self, start: &Self, share_left: f64) -> Option<Self> {
        const MAX_DOUBLINGS: f64 = 24.0;
        Some(start).filter(|start| start.lattice == self.lattice)?;
        let level = |view: &Self| f64::from(view.texel()).log2() - view.zoom.shift() as f64;
        let doublings = Some(level(start) - level(self)).filter(|doublings| doublings.abs() < MAX_DOUBLINGS)?;
        // Where `start` shows what is in the middle here.
        let mut as_close_as_start = self.clone();
        as_close_as_start.rescale([0, 0], |view| *view = Self { middle: view.middle.clone(), ..start.clone() });
        let offset = &as_close_as_start.middle - &start.middle;
        let (x, y) = Some(offset).filter(|offset| offset.bits() < 48)?.small()?;

        let growth = |share: f64| (doublings * share).exp2() - 1.0;
        let offset_share = if doublings.abs() < 1e-6 { share_left } else { growth(share_left) / growth(1.0) };
        let rounding = level(self) - self.zoom.level() - f64::from(self.pixel_ratio).log2();
        let mut view = self.clone();
        view.rescale([0, 0], |view| {
            view.is_moving = true;
            view.zoom = view.zoom.doubled(rounding + doublings * share_left);
        });
        view.pan([x, y].map(|pixels| -(pixels as f64 * offset_share).round() as i64));
        Some(view)
    }
}

fn near_pixel(pixel: IBig) -> i64 {
    i64::try_from(pixel.clamp((-FAR_PIXELS).into(), FAR_PIXELS.into())).unwrap_or(0)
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
            let pointer =
                view.pixels_of(&Rect::spanning(&cell, &cell))[0].map(|corner| corner + view.texel() as i64 / 2);
            for steps in [-1; 10].into_iter().chain([1; 10]) {
                view.zoom_to(view.zoom().stepped(steps), pointer);
                assert_eq!(view.cell_at(pointer), cell, "at {}", view.zoom());
            }
        }
    }

    #[test]
    fn between_the_stops_a_cell_is_at_all_of_its_own_pixels() {
        let mut view = View::new([800, 600]);
        view.look_at(&Point::new(-(IBig::ONE << 90), 7), Zoom::at_stop(1).doubled(0.3));
        for x in -400..400 {
            let cell = view.cell_at([x, 0]);
            let [min, max] = view.pixels_of(&Rect::spanning(&cell, &cell));
            assert!((min[0]..max[0]).contains(&x));
        }
    }

    #[test]
    fn fit_fills_the_canvas() {
        let sides = [7, 100, 150, 290, 570, 700, 5000].map(IBig::from);
        for side in sides.into_iter().chain([IBig::from(3) << 300]) {
            let mut view = View::new([800, 600]);
            let area = Rect::sized(Point::new(-77, 1_000_000), side.clone(), side);
            view.fit(&area, Zoom::CLOSEST);
            let [min, max] = view.pixels_of(&area);
            assert!(view.shows(&area) && max[1] - min[1] >= 500, "{min:?} to {max:?} at {}", view.zoom());
        }
    }

    #[test]
    fn the_way_between_two_zooms_keeps_the_cell_under_the_pointer() {
        let pointer = [300, -200];
        let mut start = View::new([800, 600]);
        start.look_at(&Point::new(IBig::ONE << 200, 0), Zoom::at_stop(4));
        let mut end = start.clone();
        end.zoom_to(Zoom::at_stop(8), pointer);
        let cell = start.cell_at(pointer);
        let mut last_width = 0.0;
        for tenths in (0..=10).rev() {
            let view = end.on_the_way_from(&start, f64::from(tenths) / 10.0).unwrap();
            let [min, max] = view.pixels_of(&Rect::spanning(&cell, &cell));
            assert!((0..2).all(|axis| (min[axis] - 2..max[axis] + 2).contains(&pointer[axis])), "{min:?} {max:?}");
            assert!(view.texel() > last_width);
            last_width = view.texel();
        }
        assert_eq!(last_width, 40.0);
    }
}
