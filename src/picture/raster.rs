//! Squares of texels on the screen, and pictures made from them. The cost follows the screen, never the population.

use std::ops::Range;

use dashu_int::IBig;
use dashu_int::ops::DivEuclid;

use super::coverage::{PATCH_LEVEL, PATCH_SIDE, Shrinker};
use super::shade::{self, GAP, Shades};
use super::{Pixels, Traces, View};
use crate::pattern::{Node, Point};

/// The share of a cell's width that a dead cell's dot takes.
const DOT: f32 = 0.4;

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

/// The patches in which any of the pictures has cells within `region`.
pub fn patches(view: &View, region: [Pixels; 2], traces: &Traces) -> Vec<Patch> {
    let level = PATCH_LEVEL + view.zoom().shift();
    let centre = traces.present().centre();
    let columns = stripes(view, 0, region, &centre.x);
    let mut patches = Vec::new();
    for row in stripes(view, 1, region, &centre.y) {
        for column in &columns {
            let index = Point::new(column.index.clone(), row.index.clone());
            let nodes: Vec<Node> = traces.pictures().iter().map(|cells| cells.node_at(level, &index)).collect();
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

/// The view's canvas as one shade a pixel, row by row.
pub fn render(view: &View, traces: &Traces) -> Vec<u8> {
    bands(view, traces).flatten().collect()
}

/// The same a few rows at a time, so that a large picture can be made in slices.
pub fn bands(view: &View, traces: &Traces) -> impl Iterator<Item = Vec<u8>> {
    const ROWS: i64 = 64;
    let [min, max] = view.canvas();
    let region = move |top: i64| [[min[0], top], [max[0], max[1].min(top + ROWS)]];
    (min[1]..max[1]).step_by(ROWS as usize).map(move |top| render_region(view, region(top), traces))
}

fn render_region(view: &View, [min, max]: [Pixels; 2], traces: &Traces) -> Vec<u8> {
    let width = (max[0] - min[0]) as usize;
    let mut pixels = vec![0; width * (max[1] - min[1]) as usize];
    let mut shrinker = Shrinker::new(view.zoom().shift());
    for Patch { corners: [start, end], nodes, .. } in &patches(view, [min, max], traces) {
        let Shades(shades) = Shades::of(nodes, &mut shrinker);
        let span = |axis: usize| start[axis].max(min[axis])..end[axis].min(max[axis]);
        let texel =
            |axis: usize, pixel: i64| (pixel - start[axis]) as usize * PATCH_SIDE / (end[axis] - start[axis]) as usize;
        let columns: Vec<usize> = span(0).map(|x| texel(0, x)).collect();
        for y in span(1) {
            let row = &shades[texel(1, y)];
            let line = &mut pixels[(y - min[1]) as usize * width + (span(0).start - min[0]) as usize..];
            for (pixel, &column) in line.iter_mut().zip(&columns) {
                *pixel = row[column];
            }
        }
    }
    let mut cross_out = |lines: [Vec<Range<i64>>; 2], change: fn(u8) -> u8| {
        let [columns, rows] = [0, 1].map(|axis| {
            let is_inside = |pixel: &i64| (min[axis]..max[axis]).contains(pixel);
            let inside = lines[axis].iter().cloned().flatten().filter(is_inside);
            inside.map(|pixel| (pixel - min[axis]) as usize).collect::<Vec<_>>()
        });
        for line in pixels.chunks_exact_mut(width.max(1)) {
            for &x in &columns {
                line[x] = change(line[x]);
            }
        }
        for y in rows {
            for pixel in &mut pixels[y * width..][..width] {
                *pixel = change(*pixel);
            }
        }
    };
    cross_out(margins(view, [min, max]), |shade| if shade::is_alive(shade) { shade } else { 0 });
    cross_out(gaps(view, [min, max]), |_| GAP);
    pixels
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
    if !view.zoom().has_gaps() {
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
    use crate::pattern::{Pattern, Rect};
    use crate::picture::{Scheme, Zoom};

    fn still(view: &View, cells: &Pattern) -> Vec<u8> {
        render(view, &Traces::new(Scheme::Changes, cells))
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
        let pixels = render(&view, &Traces::of_change(&picture("... OOO"), &picture(".O .O .O")));
        let count = |wanted: u8| pixels.iter().filter(|&&shade| shade == wanted).count();
        assert_eq!([shade::alive(1, 0), shade::alive(1, 1), 1].map(count), [2 * 14 * 14, 14 * 14, 2 * 6 * 6]);
    }
}
