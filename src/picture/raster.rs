//! Squares of texels on the screen, and pictures made from them. The cost follows the screen, never the population.

use std::ops::Range;

use dashu_int::IBig;
use dashu_int::ops::DivEuclid;

use super::coverage::{Downsampler, PATCH_LEVEL, PATCH_SIDE};
use super::hexagons::Layout;
use super::shade::{self, DOT, GAP, Shades};
use super::state_styles::ShadedIcons;
use super::{Pixels, StateStyles, Traces, View};
use crate::pattern::{Lattice, Node, Point, Rect};

/// One square of a pattern's grid on the screen.
pub struct Patch {
    /// Its place in that grid.
    pub index: Point,
    pub corners: [Pixels; 2],
    /// What each picture has there, the oldest first.
    pub nodes: Vec<Node>,
}

/// A column or a row of patches.
struct Stripe {
    index: IBig,
    pixels: Range<i64>,
}

/// Among squares, the patches in which any of the pictures has cells within `region`.
pub fn patches(view: &View, region: [Pixels; 2], traces: &Traces) -> Vec<Patch> {
    let centre = traces.present().centre();
    let columns = stripes(view, 0, region, &centre.x);
    let mut patches = Vec::new();
    for row in stripes(view, 1, region, &centre.y) {
        for column in &columns {
            let index = Point::new(column.index.clone(), row.index.clone());
            let nodes = nodes_at(traces, view.zoom().shift(), &index);
            if !nodes.iter().all(Node::is_empty) {
                let corners = [[column.pixels.start, row.pixels.start], [column.pixels.end, row.pixels.end]];
                patches.push(Patch { index, corners, nodes });
            }
        }
    }
    patches
}

/// Stripe 0 begins at the pattern's centre.
fn stripes(view: &View, axis: usize, [min, max]: [Pixels; 2], centre: &IBig) -> Vec<Stripe> {
    let centre = centre >> view.zoom().shift();
    let first = (view.texel_at(axis, min[axis]) - &centre).div_euclid(IBig::from(PATCH_SIDE));
    let start_of = |index: &IBig| view.pixel_of_texel(axis, &(index * PATCH_SIDE + &centre));
    let stripe = |index: IBig| Stripe { pixels: start_of(&index)..start_of(&(&index + 1u8)), index };
    (0usize..).map(|count| stripe(&first + count)).take_while(|stripe| stripe.pixels.start < max[axis]).collect()
}

/// What to draw. The state styles must [`StateStyles::suit`] the view and the scheme.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub view: &'a View,
    pub traces: &'a Traces,
    pub state_styles: Option<&'a StateStyles>,
}

impl<'a> Scene<'a> {
    /// It takes the state styles only where they suit.
    pub fn new(view: &'a View, traces: &'a Traces, state_styles: Option<&'a StateStyles>) -> Self {
        Self { view, traces, state_styles: state_styles.filter(|_| StateStyles::suit(view, traces.scheme())) }
    }

    /// Whether a texel is more than a square of one colour, so that patches cannot simply be stretched.
    pub fn has_fine_detail(self) -> bool {
        self.view.lattice() == Lattice::Hexagonal || self.icons().is_some()
    }

    fn icons(self) -> Option<&'a ShadedIcons> {
        self.state_styles?.icons_for(self.view)
    }

    /// From a patch's node in each picture.
    pub fn shades(self, nodes: &[Node], downsampler: &mut Downsampler) -> Shades {
        match (self.state_styles, nodes.last()) {
            (Some(_), Some(present)) => Shades::of_states(present),
            _ => Shades::of(nodes, downsampler),
        }
    }

    /// Whether a shade is that of a cell, and not of the background, a gap or a cell that has gone.
    pub fn is_cell(self, shade: u8) -> bool {
        if self.state_styles.is_some() { shade != 0 && shade != GAP } else { shade::is_alive(shade) }
    }

    /// The view's canvas as one shade a pixel, row by row.
    pub fn render(self) -> Vec<u8> {
        self.bands().flatten().collect()
    }

    /// The same a few rows at a time, so that a large picture can be made in slices.
    pub fn bands(self) -> impl Iterator<Item = Vec<u8>> {
        const ROWS: i64 = 64;
        let [min, max] = self.view.canvas();
        let region = move |top: i64| [[min[0], top], [max[0], max[1].min(top + ROWS)]];
        (min[1]..max[1]).step_by(ROWS as usize).map(move |top| self.render_region(region(top)))
    }

    /// The same for any part of the screen.
    pub fn render_region(self, region: [Pixels; 2]) -> Vec<u8> {
        if self.view.lattice() == Lattice::Square {
            return render_squares(self, region);
        }
        let layout = Layout::new(self.view, region);
        layout.render(&self.texels(&layout.texels), |shade| shade != 0 && !self.is_cell(shade))
    }

    /// The shades of a rectangle of texels, row by row.
    pub(super) fn texels(self, area: &Rect) -> Vec<u8> {
        const SIDE: i64 = PATCH_SIDE as i64;
        let shift = self.view.zoom().shift();
        let centre = self.traces.present().centre();
        let from_centre = &area.min - &Point::new(&centre.x >> shift, &centre.y >> shift);
        let first = Point::new(&from_centre.x >> PATCH_LEVEL, &from_centre.y >> PATCH_LEVEL);
        let [left, top] = [&from_centre.x, &from_centre.y].map(|texel| i64::from(texel & (SIDE as u8 - 1)));
        let (width, height) = area.size().small().unwrap_or_default();
        let mut texels = vec![0; (width * height) as usize];
        let mut downsampler = Downsampler::new(shift);
        for y in (-top..height).step_by(PATCH_SIDE) {
            for x in (-left..width).step_by(PATCH_SIDE) {
                let nodes = nodes_at(self.traces, shift, &first.offset((x + left) / SIDE, (y + top) / SIDE));
                if nodes.iter().all(Node::is_empty) {
                    continue;
                }
                let Shades(shades) = self.shades(&nodes, &mut downsampler);
                let [start, end] = [x.max(0), width.min(x + SIDE)];
                for row in y.max(0)..height.min(y + SIDE) {
                    let part = &shades[(row - y) as usize][(start - x) as usize..(end - x) as usize];
                    texels[(row * width + start) as usize..][..part.len()].copy_from_slice(part);
                }
            }
        }
        texels
    }
}

/// What each picture has in one patch.
fn nodes_at(traces: &Traces, shift: usize, index: &Point) -> Vec<Node> {
    traces.pictures().iter().map(|cells| cells.node_at(PATCH_LEVEL + shift, index)).collect()
}

fn render_squares(scene: Scene, [min, max]: [Pixels; 2]) -> Vec<u8> {
    let view = scene.view;
    let width = (max[0] - min[0]) as usize;
    let mut pixels = vec![0; width * (max[1] - min[1]) as usize];
    let mut downsampler = Downsampler::new(view.zoom().shift());
    let has_icons = scene.icons().is_some();
    for Patch { corners: [start, end], nodes, .. } in &patches(view, [min, max], scene.traces) {
        let Shades(shades) = scene.shades(nodes, &mut downsampler);
        let span = |axis: usize| start[axis].max(min[axis])..end[axis].min(max[axis]);
        let texel =
            |axis: usize, pixel: i64| (pixel - start[axis]) as usize * PATCH_SIDE / (end[axis] - start[axis]) as usize;
        let columns: Vec<usize> = span(0).map(|x| texel(0, x)).collect();
        for y in span(1) {
            let first = (y - min[1]) as usize * width + (span(0).start - min[0]) as usize;
            if y > span(1).start && texel(1, y - 1) == texel(1, y) && !has_icons {
                pixels.copy_within(first - width..first - width + columns.len(), first);
                continue;
            }
            let row = &shades[texel(1, y)];
            let line = &mut pixels[first..];
            for (pixel, &column) in line.iter_mut().zip(&columns) {
                *pixel = row[column];
            }
            if let Some(icons) = scene.icons() {
                // The last pixel of each cell is the gap.
                let within = |axis: usize, pixel: i64| {
                    let inset = ((pixel - start[axis]) as f32 % view.texel() + 0.5) / (view.texel() - 1.0);
                    ((inset * icons.side as f32) as usize).min(icons.side - 1)
                };
                let icon_row = within(1, y) * icons.side;
                for (pixel, x) in line.iter_mut().zip(span(0)).filter(|(pixel, _)| **pixel != 0) {
                    *pixel =
                        icons.pictures[usize::from(*pixel)].get(icon_row + within(0, x)).copied().unwrap_or(*pixel);
                }
            }
        }
    }
    if view.zoom().has_gaps() && width > 0 {
        draw_grid(scene, [min, max], &mut pixels);
    }
    pixels
}

/// What a row or a column of pixels crosses.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Crossing {
    Dots,
    Margins,
    Gap,
}

/// Draws the gaps between cells, and shrinks dead cells to dots.
fn draw_grid(scene: Scene, region @ [min, max]: [Pixels; 2], pixels: &mut [u8]) {
    let margins = if scene.state_styles.is_none() { margins(scene.view, region) } else { Default::default() };
    let gaps = gaps(scene.view, region);
    let [columns, rows] = [0, 1].map(|axis| {
        let mut crossings = vec![Crossing::Dots; (max[axis] - min[axis]) as usize];
        let inside = |pixel: i64| (pixel.clamp(min[axis], max[axis]) - min[axis]) as usize;
        for (lines, crossing) in [(&margins[axis], Crossing::Margins), (&gaps[axis], Crossing::Gap)] {
            for line in lines {
                crossings[inside(line.start)..inside(line.end)].fill(crossing);
            }
        }
        crossings
    });
    let width = columns.len();
    let has_icons = scene.icons().is_some();
    for (y, &row) in rows.iter().enumerate() {
        // A gap lies between any two cells, so this row is in the same ones as the last.
        if y > 0 && rows[y - 1] == row && !has_icons {
            pixels.copy_within((y - 1) * width..y * width, y * width);
            continue;
        }
        for (pixel, &column) in pixels[y * width..][..width].iter_mut().zip(&columns) {
            match if row > column { row } else { column } {
                Crossing::Gap => *pixel = GAP,
                Crossing::Margins if !shade::is_alive(*pixel) => *pixel = 0,
                _ => {}
            }
        }
    }
}

/// The pixel columns and rows in `region` that separate cells: the last of each cell's own.
pub fn gaps(view: &View, region: [Pixels; 2]) -> [Vec<Range<i64>>; 2] {
    lines(view, region, 0)
}

/// The gaps, widened until only a dot is left of each cell. No dead cell shows there, so none can pass for a live one.
pub fn margins(view: &View, region: [Pixels; 2]) -> [Vec<Range<i64>>; 2] {
    lines(view, region, ((view.texel() - 1.0) * (1.0 - DOT) / 2.0).round() as i64)
}

fn lines(view: &View, [min, max]: [Pixels; 2], margin: i64) -> [Vec<Range<i64>>; 2] {
    if !view.zoom().has_gaps() || view.lattice() == Lattice::Hexagonal {
        return [Vec::new(), Vec::new()];
    }
    [0, 1].map(|axis| {
        let first = view.texel_at(axis, min[axis]);
        let starts = (0usize..).map(|count| view.pixel_of_texel(axis, &(&first + count)));
        starts.map(|start| start - 1 - margin..start + margin).take_while(|line| line.start < max[axis]).collect()
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::pattern::tests::{any_pattern, cells_of, picture, seeded};
    use crate::pattern::{Blend, Pattern};
    use crate::picture::{Scheme, Zoom};

    fn still(view: &View, cells: &Pattern) -> Vec<u8> {
        Scene::new(view, &Traces::new(Scheme::Changes, cells), None).render()
    }

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn every_cell_lights_its_own_pixel_at_every_zoom(cells in any_pattern(), shift in 0..9usize) {
            let cells = cells.recentred(&Point::ORIGIN);
            let mut view = View::new([400, 400]);
            view.look_at(&Point::ORIGIN, Zoom::at_stop(-(shift as i32)));
            let lit = still(&view, &cells).into_iter().zip(0..).filter(|&(shade, _)| shade != 0);
            let lit: Vec<(i64, i64)> = lit.map(|(_, index)| (index % 400 - 200, index / 400 - 200)).collect();
            let expected = cells_of(&cells).into_iter().map(|(x, y)| (x >> shift, y >> shift));
            prop_assert_eq!(lit.into_iter().collect::<std::collections::BTreeSet<_>>(), expected.collect());
        }

        #[test]
        fn a_hexagon_is_clicked_wherever_it_is_drawn(cells in any_pattern(), doublings in 2.4..5.0, power in 0..200usize) {
            let far = Point::new(IBig::ONE << power, -IBig::from(3) << power);
            let cells = cells.blend(Blend::Or, &picture("OO.O .O.O O")).translated(&far);
            let mut view = View::new([150, 130]);
            view.set_lattice(Lattice::Hexagonal);
            view.look_at(&far, Zoom::at_stop(0).doubled(doublings));
            prop_assert_eq!(view.centre(), far);
            let pixels = still(&view, &cells);
            prop_assert!(pixels.iter().any(|&shade| shade::is_alive(shade)));
            for (index, shade) in (0..).zip(pixels).step_by(7).filter(|&(_, shade)| shade != GAP) {
                let cell = view.cell_at([index % 150 - 75, index / 150 - 65]);
                prop_assert_eq!(cells.contains(&cell), shade != 0);
                prop_assert!(view.visible().contains(&cell));
            }
        }

        #[test]
        fn a_lone_hexagon_shows_at_every_zoom(x in -40..40i64, y in -40..40i64, doublings in -30.0..2.0) {
            let mut view = View::new([500, 400]);
            view.set_lattice(Lattice::Hexagonal);
            view.look_at(&Point::ORIGIN, Zoom::at_stop(0).doubled(doublings));
            prop_assert!(still(&view, &Pattern::from_cells([(x, y)])).into_iter().any(shade::is_alive));
        }

        #[test]
        fn a_lone_cell_shows_between_the_stops_too(x in -40..40i64, doublings in -30.0..2.0) {
            let mut view = View::new([400, 400]);
            view.look_at(&Point::ORIGIN, Zoom::at_stop(0).doubled(doublings));
            prop_assert!(still(&view, &Pattern::from_cells([(x, 3)])).into_iter().any(shade::is_alive));
        }
    }

    #[test]
    fn a_repeated_node_is_drawn_wherever_it_occurs() {
        let mut view = View::new([100, 100]);
        view.look_at(&Point::ORIGIN, Zoom::at_stop(-5));
        let square = Pattern::default().filled_like(&Rect::sized(Point::new(-800, -800), 1600, 1600));
        assert_eq!(still(&view, &square).iter().filter(|&&shade| shade == shade::alive(16, 0)).count(), 50 * 50);
    }

    #[test]
    fn live_cells_are_squares_and_dead_ones_only_dots() {
        let mut view = View::new([200, 200]);
        view.look_at(&Point::ORIGIN, Zoom::USUAL);
        let pixels = Scene::new(&view, &Traces::of_change(&picture("... OOO"), &picture(".O .O .O")), None).render();
        let count = |wanted: u8| pixels.iter().filter(|&&shade| shade == wanted).count();
        assert_eq!([shade::alive(1, 0), shade::alive(1, 1), 1].map(count), [2 * 14 * 14, 14 * 14, 2 * 6 * 6]);
    }
}
