//! How full of live cells each texel is. A texel is one cell, or when zoomed out a block of them.

use rustc_hash::FxHashMap;

use crate::pattern::{LEAF_LEVEL, Node, Rows};

/// A patch is two leaves wide and high at 1:1. Fewer, larger patches are cheaper to upload.
pub const PATCH_LEVEL: usize = LEAF_LEVEL + 1;
pub const PATCH_SIDE: usize = 1 << PATCH_LEVEL;
/// A texel's fullness is 0 if it is empty, and otherwise 1 to this.
pub const FULLEST: u8 = 16;
/// Up to this shift a texel has so few cells that its fullness is simply their number.
const LAST_COUNTED_SHIFT: usize = 2;
/// Branches this many levels above a texel are remembered.
const REMEMBERED_LEVELS: usize = 3;
const REMEMBERED_SIDE: usize = 1 << REMEMBERED_LEVELS;

/// A byte for each texel of a patch, row by row.
pub type Texels = [[u8; PATCH_SIDE]; PATCH_SIDE];
pub const BLANK: Texels = [[0; PATCH_SIDE]; PATCH_SIDE];

/// For each eight cells in a row, a byte for each.
static SINGLES: [u64; 256] = counts_by_byte(1);
/// Likewise a byte for each two, with their count.
static PAIRS: [u64; 256] = counts_by_byte(2);

const fn counts_by_byte(group: usize) -> [u64; 256] {
    let mut table = [0; 256];
    let mut bit = 0;
    while bit < 256 * 8 {
        table[bit / 8] += (((bit / 8) >> (bit % 8)) as u64 & 1) << (bit % 8 / group * 8);
        bit += 1;
    }
    table
}

/// The cube root of the share of a texel's cells that are alive. The root spreads out the thin populations that most
/// large patterns have.
pub fn root_density(fullness: u8, shift: usize) -> f32 {
    if shift <= LAST_COUNTED_SHIFT {
        (f32::from(fullness) / f32::from(1u8 << (2 * shift))).cbrt().min(1.0)
    } else {
        f32::from(fullness) / f32::from(FULLEST)
    }
}

/// Turns patches into texels at one zoom. It caches nodes by their addresses, so they must outlive it.
pub struct Downsampler {
    shift: usize,
    /// A texel with more cells than the nth of these is fuller than n.
    limits: [u64; FULLEST as usize],
    /// The fullness of each population, where a texel is smaller than a leaf.
    by_population: Vec<u8>,
    /// The texels of shared branches seen so far, since a vast pattern repeats the same few.
    known: FxHashMap<usize, [[u8; REMEMBERED_SIDE]; REMEMBERED_SIDE]>,
}

impl Downsampler {
    pub fn new(shift: usize) -> Self {
        let cells = (2.0 * shift as f64).exp2();
        let limit = |fullness: usize| ((fullness as f64 / f64::from(FULLEST)).powi(3) * cells) as u64;
        let limits = std::array::from_fn(|fullness| if fullness == 0 { 0 } else { limit(fullness) });
        let mut downsampler = Self { shift, limits, by_population: Vec::new(), known: FxHashMap::default() };
        if shift < LEAF_LEVEL {
            downsampler.by_population = (0..=cells as u64).map(|population| downsampler.fullness(population)).collect();
        }
        downsampler
    }

    /// Fills blank texels with their fullness, from a node that is one patch wide at this zoom.
    pub(super) fn cover(&mut self, patch: &Node, texels: &mut Texels) {
        self.shrink(patch, PATCH_LEVEL + self.shift, 0, texels);
    }

    fn fullness(&self, population: u64) -> u8 {
        self.limits.partition_point(|&limit| limit < population) as u8
    }

    /// Draws a node from column `x` of the first of these rows.
    fn shrink(&mut self, node: &Node, level: usize, x: usize, rows: &mut [[u8; PATCH_SIDE]]) {
        match node {
            Node::Empty => {}
            _ if level == self.shift => rows[0][x] = self.fullness(node.population()),
            Node::Leaf(_) | Node::StateLeaf(_) => match self.shift {
                0 => spread_leaf(node.rows(), x, rows),
                1 => count_twos(node.rows(), x, rows),
                2 => count_fours(node.rows(), x, rows),
                _ => self.shrink_leaf(node.rows(), x, rows),
            },
            Node::Branch(_) => {
                let is_remembered = level == self.shift + REMEMBERED_LEVELS && node.is_shared();
                if is_remembered && let Some(known) = self.known.get(&node.address()) {
                    for (row, known) in rows.iter_mut().zip(known) {
                        row[x..][..REMEMBERED_SIDE].copy_from_slice(known);
                    }
                    return;
                }
                let half = 1 << (level - self.shift - 1);
                for (index, child) in node.children().iter().enumerate() {
                    self.shrink(child, level - 1, x + index % 2 * half, &mut rows[index / 2 * half..]);
                }
                if is_remembered {
                    let row = |y: usize| std::array::from_fn(|column| rows[y][x + column]);
                    self.known.insert(node.address(), std::array::from_fn(row));
                }
            }
        }
    }

    /// For texels of 8, 16 or 32 cells across.
    fn shrink_leaf(&self, cells: &Rows, x: usize, rows: &mut [[u8; PATCH_SIDE]]) {
        let mut counts = [[0u16; 8]; 8];
        for (band, cells) in cells.as_chunks::<8>().0.iter().enumerate() {
            let eights: u64 = cells.iter().map(|&row| nibble_counts(row)).map(|[left, right]| left + right).sum();
            for (column, count) in eights.to_le_bytes().into_iter().enumerate() {
                counts[band >> (self.shift - 3)][column >> (self.shift - 3)] += u16::from(count);
            }
        }
        let side = 64 >> self.shift;
        for (row, counts) in rows.iter_mut().zip(&counts[..side]) {
            for (texel, &count) in row[x..].iter_mut().zip(&counts[..side]) {
                *texel = self.by_population[usize::from(count)];
            }
        }
    }
}

fn spread_leaf(cells: &Rows, x: usize, rows: &mut [[u8; PATCH_SIDE]]) {
    for (row, cells) in rows.iter_mut().zip(cells) {
        for (eight, byte) in row[x..x + 64].as_chunks_mut::<8>().0.iter_mut().zip(cells.to_le_bytes()) {
            *eight = SINGLES[usize::from(byte)].to_le_bytes();
        }
    }
}

fn count_twos(cells: &Rows, x: usize, rows: &mut [[u8; PATCH_SIDE]]) {
    for (row, [upper, lower]) in rows.iter_mut().zip(cells.as_chunks::<2>().0) {
        let bytes = upper.to_le_bytes().into_iter().zip(lower.to_le_bytes());
        for (four, (upper, lower)) in row[x..x + 32].as_chunks_mut::<4>().0.iter_mut().zip(bytes) {
            *four = ((PAIRS[usize::from(upper)] + PAIRS[usize::from(lower)]) as u32).to_le_bytes();
        }
    }
}

fn count_fours(cells: &Rows, x: usize, rows: &mut [[u8; PATCH_SIDE]]) {
    for (row, cells) in rows.iter_mut().zip(cells.as_chunks::<4>().0) {
        let counts = cells.map(nibble_counts);
        let [lefts, rights] = [0, 1].map(|side| counts.iter().map(|counts| counts[side]).sum::<u64>().to_le_bytes());
        for (index, two) in row[x..x + 16].as_chunks_mut::<2>().0.iter_mut().enumerate() {
            *two = [lefts[index], rights[index]];
        }
    }
}

/// In each byte, how many of its four left cells are alive, and how many of its four right ones.
#[inline(always)]
fn nibble_counts(row: u64) -> [u64; 2] {
    let twos = row - (row >> 1 & 0x5555_5555_5555_5555);
    let fours = (twos & 0x3333_3333_3333_3333) + (twos >> 2 & 0x3333_3333_3333_3333);
    [fours, fours >> 4].map(|counts| counts & 0x0f0f_0f0f_0f0f_0f0f)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::tests::{cells_of, soup};
    use crate::pattern::{Blend, Pattern, Point};

    #[test]
    fn a_texel_is_as_full_as_the_cells_counted_one_by_one_say_at_every_zoom() {
        let cells = soup(3, 5, 120, 110, 1).blend(Blend::Or, &Pattern::from_cells([(126, 127), (900, 700)]));
        let cells = cells.recentred(&Point::ORIGIN);
        for shift in 0..10 {
            let mut counts = vec![[0u64; PATCH_SIDE]; PATCH_SIDE];
            for (x, y) in cells_of(&cells).into_iter().filter(|&(x, y)| x.max(y) >> shift < PATCH_SIDE as i64) {
                counts[y as usize >> shift][x as usize >> shift] += 1;
            }
            let mut texels = BLANK;
            Downsampler::new(shift).cover(&cells.node_at(PATCH_LEVEL + shift, &Point::ORIGIN), &mut texels);
            for (&fullness, &count) in texels.as_flattened().iter().zip(counts.as_flattened()) {
                let exact = (count as f32 / (1 << (2 * shift)) as f32).cbrt();
                let excess = root_density(fullness, shift) - exact;
                assert!((-0.001..=1.0 / 16.0).contains(&excess), "{fullness} for {count} at 1:2^{shift}");
                assert_eq!(fullness == 0, count == 0);
            }
        }
    }
}
