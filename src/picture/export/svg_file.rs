//! An SVG: a path for each colour of cells, and real text.

use std::collections::BTreeMap;

use svg::Node;
use svg::node::element::{Path, Polyline, Rectangle, SVG, Text};

use super::frame_source::Frame;
use super::mark::Mark;
use super::sheet::Sheet;
use crate::job::Pace;
use crate::pattern::{Cell, Lattice, Point, Rect};
use crate::picture::shade::{DOT, GAP};
use crate::picture::{Pixels, Rgb, View};

const FONT_FAMILY: &str = "Helvetica, Arial, sans-serif";
/// Of a line's height: the font's size, and how far the baseline lies below the line's middle.
const FONT_SIZE: f32 = 0.85;
const BASELINE: f32 = 0.28;

pub struct Svg {
    root: SVG,
    palette: [Rgb; 256],
}

impl Svg {
    pub fn bytes(&self) -> Vec<u8> {
        format!("{}\n", self.root).into()
    }
}

fn colour([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl Sheet for Svg {
    fn blank(size @ [width, height]: Pixels, palette: [Rgb; 256]) -> Self {
        let root = SVG::new().set("width", width).set("height", height).set("viewBox", (0, 0, width, height));
        let mut sheet = Self { root: root.set("font-family", FONT_FAMILY).set("text-anchor", "middle"), palette };
        sheet.draw(&Mark::Box { corner: [0, 0], size, shade: 0 });
        sheet
    }

    fn draw(&mut self, mark: &Mark) {
        let paint = |shade: u8| colour(self.palette[usize::from(shade)]);
        match mark {
            &Mark::Box { corner: [x, y], size: [width, height], shade } => {
                let shape = Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height);
                self.root.append(shape.set("fill", paint(shade)));
            }
            Mark::Line { points, width, shade } => {
                let line = Polyline::new().set("points", points.as_flattened().to_vec()).set("fill", "none");
                self.root.append(
                    line.set("stroke", paint(*shade)).set("stroke-width", *width).set("stroke-linecap", "round"),
                );
            }
            Mark::Text { text, font, scale, middle: [x, y], shade } => {
                let height = (font.size_of(" ").y * scale) as f32;
                let first = y - height * (text.lines().count() as f32 - 1.0) / 2.0;
                for (row, line) in text.lines().enumerate() {
                    // XML has no way to write these two.
                    let line = Text::new(line.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"));
                    let line = line.set("x", *x).set("y", first + height * (row as f32 + BASELINE));
                    self.root.append(line.set("font-size", height * FONT_SIZE).set("fill", paint(*shade)));
                }
            }
        }
    }

    async fn paste(&mut self, frame: Frame<'_>, [x, y]: Pixels, pace: &Pace) {
        let mut panel = Self::blank(frame.image.size, self.palette);
        let view = &frame.camera;
        let texels = Texels::of(view);
        let scene = frame.scene();
        let mut fills = BTreeMap::<Rgb, String>::new();
        let mut grid = String::new();
        for (y, row) in (0..).zip(scene.texels(&texels.area).chunks(texels.size.x as usize)) {
            let mut x = 0;
            for run in row.chunk_by(|one, other| one == other) {
                let cells = (x..x + run.len() as i64).map(|x| Cell { x, y });
                let fill = self.palette[usize::from(run[0])];
                if fill != self.palette[0] {
                    let path = fills.entry(fill).or_default();
                    match view.lattice() {
                        _ if view.zoom().has_gaps() && !scene.is_cell(run[0]) => {
                            path.extend(cells.map(|cell| texels.outline(cell, DOT)))
                        }
                        Lattice::Hexagonal => path.extend(cells.map(|cell| texels.outline(cell, 1.0))),
                        Lattice::Square => path.push_str(&texels.bar(Cell { x, y }, run.len())),
                    }
                }
                x += run.len() as i64;
            }
            grid.extend(view.zoom().has_gaps().then(|| texels.grid_of_row(y)));
            pace.yield_if_due().await;
        }
        for (fill, path) in fills {
            panel.root.append(Path::new().set("d", path).set("fill", colour(fill)));
        }
        if !grid.is_empty() {
            panel.root.append(
                Path::new().set("d", grid).set("fill", "none").set("stroke", colour(self.palette[usize::from(GAP)])),
            );
        }
        frame.marks.iter().for_each(|mark| panel.draw(mark));
        self.root.append(panel.root.set("x", x).set("y", y));
    }
}

/// The texels of a view, and where they lie in its picture.
struct Texels<'a> {
    view: &'a View,
    area: Rect,
    size: Cell,
    /// The top-left corner of the first.
    corner: [f32; 2],
}

impl<'a> Texels<'a> {
    fn of(view: &'a View) -> Self {
        let visible = view.visible();
        let texel = |cell: &Point| Point::new(&cell.x >> view.zoom().shift(), &cell.y >> view.zoom().shift());
        let area = Rect { min: texel(&visible.min), max: texel(&visible.max) };
        let (width, height) = area.size().small().unwrap_or_default();
        let (x, y) = view.exact_pixel_of(&visible.min).small().unwrap_or_default();
        // A square's last pixel is its gap, and a line runs through the middle of that.
        let inset = if view.zoom().has_gaps() && view.lattice() == Lattice::Square { 0.5 } else { 0.0 };
        let [left, top] = view.canvas()[0];
        Self {
            view,
            area,
            size: Cell::new(width, height),
            corner: [x - left, y - top].map(|pixels| pixels as f32 - inset),
        }
    }

    fn corner_of(&self, texel: Cell) -> [f32; 2] {
        let way = self.view.pixels_along(texel);
        [0, 1].map(|axis| rounded(self.corner[axis] + way[axis]))
    }

    /// So many squares in a row.
    fn bar(&self, first: Cell, length: usize) -> String {
        let [left, top] = self.corner_of(first);
        let [right, bottom] = self.corner_of(first + Cell::new(length as i64, 1));
        format!("M{left} {top}H{right}V{bottom}H{left}z")
    }

    /// A texel's square or hexagon, at this share of its size.
    fn outline(&self, texel: Cell, share: f32) -> String {
        let [left, top] = self.corner_of(texel);
        let [width, height] = [self.view.texel(), self.view.pixels_along(Cell::new(0, 1))[1]];
        // In halves of its width, and sixths of a row's height.
        let corners: &[[f32; 2]] = match self.view.lattice() {
            Lattice::Square => &[[-1.0, -3.0], [1.0, -3.0], [1.0, 3.0], [-1.0, 3.0]],
            Lattice::Hexagonal => &[[0.0, -4.0], [1.0, -2.0], [1.0, 2.0], [0.0, 4.0], [-1.0, 2.0], [-1.0, -2.0]],
        };
        let point = |&[x, y]: &[f32; 2]| {
            format!(
                "{} {}",
                rounded(left + width * (0.5 + share * x / 2.0)),
                rounded(top + height * (0.5 + share * y / 6.0))
            )
        };
        format!("M{}z", corners.iter().map(point).collect::<Vec<_>>().join(" "))
    }

    /// Among squares, the first row also has the lines between all the columns.
    fn grid_of_row(&self, y: i64) -> String {
        if self.view.lattice() == Lattice::Hexagonal {
            return (0..self.size.x).map(|x| self.outline(Cell { x, y }, 1.0)).collect();
        }
        let [right, bottom] = self.corner_of(self.size);
        let column = |x| format!("M{} 0V{bottom}", self.corner_of(Cell::new(x, 0))[0]);
        let columns: String = (1..=self.size.x).filter(|_| y == 0).map(column).collect();
        format!("{columns}M0 {}H{right}", self.corner_of(Cell::new(0, y + 1))[1])
    }
}

fn rounded(pixels: f32) -> f32 {
    (pixels * 100.0).round() / 100.0
}
