//! Squares of texels. A texel is one cell, or when zoomed out a block, which shows as alive if any
//! of its cells is. The cost follows the screen, never the population.

use dashu_int::IBig;
use dashu_int::ops::DivRemEuclid;
use rustc_hash::FxHashMap;

use super::{Pixels, View};
use crate::pattern::{LEAF_LEVEL, NO_ROWS, Node, Pattern, Point, Rect, Rows};

/// A patch is two bitmaps wide and high. Fewer, larger patches are cheaper to upload.
pub const PATCH_LEVEL: usize = LEAF_LEVEL + 1;
pub const PATCH_SIDE: usize = 1 << PATCH_LEVEL;

/// A patch's texels, by quadrant.
pub type Bitmaps = [Rows; 4];
/// Red, green, blue and opacity.
pub type Rgba = [u8; 4];

/// One square of a pattern's grid on the screen.
pub struct Patch {
    /// Its place in that grid.
    pub index: Point,
    pub corner: Pixels,
    pub now: Node,
    pub before: Node,
}

/// The patches in which either pattern has cells within `region`. Both must have the same centre.
pub fn patches(view: &View, region: [Pixels; 2], now: &Pattern, before: &Pattern) -> Vec<Patch> {
    let level = PATCH_LEVEL + view.zoom().shift();
    let side = PATCH_SIDE as i64 * view.texel();
    let centre = view.exact_pixel_of(now.centre());
    let first_patch = |edge: i64, centre: &IBig| {
        let (index, inset) = (IBig::from(edge) - centre).div_rem_euclid(IBig::from(side));
        (index, edge - i64::try_from(inset).unwrap_or(0))
    };
    let (first_column, left) = first_patch(region[0][0], &centre.x);
    let (first_row, top) = first_patch(region[0][1], &centre.y);
    let mut patches = Vec::new();
    for (row, y) in (top..region[1][1]).step_by(side as usize).enumerate() {
        for (column, x) in (left..region[1][0]).step_by(side as usize).enumerate() {
            let index = Point::new(&first_column + column, &first_row + row);
            let now = now.node_at(level, &index);
            let before = before.node_at(level, &index);
            if !now.is_empty() || !before.is_empty() {
                patches.push(Patch { index, corner: [x, y], now, before });
            }
        }
    }
    patches
}

/// Turns patches into texels at one zoom. It remembers nodes by their addresses, so they must outlive it.
pub struct Shrinker {
    shift: usize,
    /// The 8 x 8 texels of branches seen so far, since a vast pattern repeats the same few.
    known: FxHashMap<usize, [u8; 8]>,
}

impl Shrinker {
    pub fn new(shift: usize) -> Self {
        Self { shift, known: FxHashMap::default() }
    }

    /// The texels of a node that is one patch wide at this zoom.
    pub fn bitmaps(&mut self, patch: &Node) -> Bitmaps {
        patch.children().each_ref().map(|quadrant| {
            let mut texels = NO_ROWS;
            self.shrink(quadrant, LEAF_LEVEL + self.shift, (0, 0), &mut texels);
            texels
        })
    }

    /// Draws a node with its top-left corner at texel `(x, y)`.
    fn shrink(&mut self, node: &Node, level: usize, (x, y): (usize, usize), texels: &mut Rows) {
        match node {
            Node::Empty => {}
            _ if level == self.shift => texels[y] |= 1 << x,
            Node::Leaf(_) => match self.shift {
                0 => *texels = *node.rows(),
                1 => shrink_leaf::<1>(node.rows(), x, &mut texels[y..]),
                2 => shrink_leaf::<2>(node.rows(), x, &mut texels[y..]),
                3 => shrink_leaf::<3>(node.rows(), x, &mut texels[y..]),
                4 => shrink_leaf::<4>(node.rows(), x, &mut texels[y..]),
                _ => shrink_leaf::<5>(node.rows(), x, &mut texels[y..]),
            },
            Node::Branch(_) => {
                let is_remembered = level == self.shift + 3;
                if is_remembered && let Some(known) = self.known.get(&node.address()) {
                    for (row, &bits) in texels[y..].iter_mut().zip(known) {
                        *row |= u64::from(bits) << x;
                    }
                    return;
                }
                let half = 1 << (level - self.shift - 1);
                for (index, child) in node.children().iter().enumerate() {
                    self.shrink(child, level - 1, (x + index % 2 * half, y + index / 2 * half), texels);
                }
                if is_remembered {
                    self.known.insert(node.address(), std::array::from_fn(|row| (texels[y + row] >> x) as u8));
                }
            }
        }
    }
}

/// Draws a leaf from column `x` on, at `2^SHIFT` cells across a texel.
fn shrink_leaf<const SHIFT: usize>(rows: &Rows, x: usize, texels: &mut [u64]) {
    for (texel_row, rows) in texels.iter_mut().zip(rows.chunks_exact(1 << SHIFT)) {
        let merged = rows.iter().fold(0, |all, row| all | row);
        *texel_row |= (0..SHIFT).fold(merged, |word, _| halved(word)) << x;
    }
}

/// One bit for each pair of bits, set if either is.
#[inline(always)]
fn halved(word: u64) -> u64 {
    let masks = [
        0x5555_5555_5555_5555,
        0x3333_3333_3333_3333,
        0x0f0f_0f0f_0f0f_0f0f,
        0x00ff_00ff_00ff_00ff,
        0x0000_ffff_0000_ffff,
        0xffff_ffff,
    ];
    masks.into_iter().zip([1, 1, 2, 4, 8, 16]).fold(word, |word, (mask, distance)| (word | word >> distance) & mask)
}

/// Colours four texels with one lookup.
#[derive(PartialEq)]
pub struct Colouring([[Rgba; 4]; 256]);

impl Colouring {
    /// The colours go by whether a texel is alive now (bit 0) and was before (bit 1).
    pub fn new(by_state: [Rgba; 4]) -> Self {
        Self(std::array::from_fn(|bits| std::array::from_fn(|x| by_state[(bits >> x & 1) | (bits >> (x + 3) & 2)])))
    }

    /// Fills a patch's texels, row by row.
    pub fn paint(&self, now: &Bitmaps, before: &Bitmaps, texels: &mut [Rgba]) {
        for (half_row, texels) in texels.as_chunks_mut::<4>().0.chunks_exact_mut(16).enumerate() {
            let quadrant = half_row / 128 * 2 + half_row % 2;
            let y = half_row / 2 % 64;
            let now = now[quadrant][y];
            let before = before[quadrant][y];
            for (nibble, four) in texels.iter_mut().enumerate() {
                *four = self.0[((now >> (4 * nibble) & 15) | (before >> (4 * nibble) & 15) << 4) as usize];
            }
        }
    }
}

/// The index after the four states, for the gap between cells.
pub const GAP: u8 = 4;

/// The view's canvas as one state (or [`GAP`]) a pixel, row by row.
pub fn render(view: &View, now: &Pattern, before: &Pattern) -> Vec<u8> {
    bands(view, now, before).flatten().collect()
}

/// The same a few rows at a time, so that a large picture can be made in slices.
pub fn bands<'a>(view: &'a View, now: &'a Pattern, before: &Pattern) -> impl Iterator<Item = Vec<u8>> + use<'a> {
    const ROWS: i64 = 64;
    let [min, max] = view.canvas();
    let before = before.recentred(now.centre());
    let region = move |top: i64| [[min[0], top], [max[0], max[1].min(top + ROWS)]];
    (min[1]..max[1]).step_by(ROWS as usize).map(move |top| render_region(view, region(top), now, &before))
}

/// [`render`] for one rectangle of the canvas. Both patterns must have the same centre.
fn render_region(view: &View, [min, max]: [Pixels; 2], now: &Pattern, before: &Pattern) -> Vec<u8> {
    let texel = view.texel();
    let width = (max[0] - min[0]) as usize;
    let mut pixels = vec![0; width * (max[1] - min[1]) as usize];
    let mut shrinker = Shrinker::new(view.zoom().shift());
    for patch in &patches(view, [min, max], now, before) {
        let [now, before] = [&patch.now, &patch.before].map(|node| shrinker.bitmaps(node));
        let span = |axis: usize| {
            patch.corner[axis].max(min[axis])..(patch.corner[axis] + PATCH_SIDE as i64 * texel).min(max[axis])
        };
        let columns: Vec<usize> = span(0).map(|x| ((x - patch.corner[0]) / texel) as usize).collect();
        for y in span(1) {
            let row = ((y - patch.corner[1]) / texel) as usize;
            let line = &mut pixels[(y - min[1]) as usize * width + (span(0).start - min[0]) as usize..];
            for (pixel, column) in line.iter_mut().zip(&columns) {
                let bit =
                    |bitmaps: &Bitmaps| (bitmaps[row / 64 * 2 + column / 64][row % 64] >> (column % 64) & 1) as u8;
                *pixel = bit(&now) | bit(&before) << 1;
            }
        }
    }
    let [columns, rows] = gaps(view, [min, max]);
    for line in pixels.chunks_exact_mut(width.max(1)) {
        for x in &columns {
            line[(x - min[0]) as usize] = GAP;
        }
    }
    for y in &rows {
        pixels[(y - min[1]) as usize * width..][..width].fill(GAP);
    }
    pixels
}

/// The pixel columns and rows in `region` that separate cells: the last of each cell's own.
pub fn gaps(view: &View, region: [Pixels; 2]) -> [Vec<i64>; 2] {
    if !view.zoom().has_gaps() {
        return [Vec::new(), Vec::new()];
    }
    let first = view.cell_at(region[0]);
    let end = view.pixels_of(&Rect::spanning(&first, &first))[1];
    [0, 1].map(|axis| (end[axis] - 1..region[1][axis]).step_by(view.texel() as usize).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::pattern::tests::{any_pattern, cells_of, picture, seeded};
    use crate::picture::Zoom;

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn every_cell_lights_its_own_pixel_at_every_zoom(cells in any_pattern(), shift in 0..9usize) {
            let cells = cells.recentred(&Point::ORIGIN);
            let mut view = View::new([400, 400]);
            view.look_at(&Point::ORIGIN, Zoom::from(-(shift as i32)));
            let lit = render(&view, &cells, &Pattern::default()).into_iter().zip(0..).filter(|&(state, _)| state == 1);
            let lit: Vec<(i64, i64)> = lit.map(|(_, index)| (index % 400 - 200, index / 400 - 200)).collect();
            let expected = cells_of(&cells).into_iter().map(|(x, y)| (x >> shift, y >> shift));
            prop_assert_eq!(lit.into_iter().collect::<std::collections::BTreeSet<_>>(), expected.collect());
        }
    }

    #[test]
    fn a_repeated_node_is_drawn_wherever_it_occurs() {
        let mut view = View::new([100, 100]);
        view.look_at(&Point::ORIGIN, Zoom::from(-5));
        let square = Pattern::default().filled_like(&Rect::sized(Point::new(-800, -800), 1600, 1600));
        assert_eq!(render(&view, &square, &Pattern::default()).iter().filter(|&&state| state == 1).count(), 50 * 50);
    }

    #[test]
    fn texels_are_coloured_born_survived_and_died() {
        let at = Point::new(63, 64);
        let [now, before] = ["OO.", ".OO"].map(|row| picture(row).translated(&at).recentred(&Point::ORIGIN));
        let [now, before] =
            [now, before].map(|cells| Shrinker::new(0).bitmaps(&cells.node_at(PATCH_LEVEL, &Point::ORIGIN)));
        let mut texels = vec![[9; 4]; PATCH_SIDE * PATCH_SIDE];
        Colouring::new([[0; 4], [1; 4], [2; 4], [3; 4]]).paint(&now, &before, &mut texels);
        assert_eq!(texels[64 * PATCH_SIDE + 62..][..5], [[0; 4], [1; 4], [3; 4], [2; 4], [0; 4]]);
    }
}
