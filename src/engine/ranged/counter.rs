//! Counts far neighbours with a table of running sums, so that the cost follows a shape's corners and not its area.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::area::{Area, Patch};
use crate::pattern::Cell;
use crate::rule::{CountSet, Law, Ranged};

/// A Larger than Life rule in the form that runs fastest.
pub struct Counter {
    pub(super) rule: Arc<Ranged>,
    /// For upright cells, and then for inverted ones if there are any.
    shapes: Vec<Vec<Term>>,
}

/// A count is a sum of these: so many times all the cells above and left of a corner.
struct Term {
    /// From the top-left of the square in reach.
    x: usize,
    y: usize,
    times: i32,
}

/// What differs from one generation or world to another.
#[derive(Clone, Copy)]
pub struct Phase {
    pub flashed: bool,
    /// Whether the cell at the origin would be a triangle that is upside down.
    pub is_inverted: bool,
}

/// Where the weights change in both directions at once.
fn terms(reach: i64, weight: impl Fn(i64, i64) -> i64) -> Vec<Term> {
    let mut terms = Vec::new();
    for y in -reach..=reach + 1 {
        for x in -reach..=reach + 1 {
            let times = weight(x, y) - weight(x - 1, y) - weight(x, y - 1) + weight(x - 1, y - 1);
            if times != 0 {
                terms.push(Term { x: (x + reach) as usize, y: (y + reach) as usize, times: times as i32 });
            }
        }
    }
    terms
}

impl Counter {
    pub fn new(rule: &Arc<Ranged>) -> Self {
        let downs: &[i64] = if rule.shape.is_triangular { &[1, -1] } else { &[1] };
        let shape = |down| terms(rule.reach(), |x, y| rule.shape.weight(Cell::new(x, y * down)));
        Self { rule: rule.clone(), shapes: downs.iter().map(shape).collect() }
    }

    /// About how many additions it takes to step an area.
    pub(super) fn cost(&self, area: Area) -> usize {
        let window = area.grown(self.rule.reach());
        16 * window.width() * window.height()
            + area.width() * area.height() * self.shapes.iter().map(Vec::len).sum::<usize>()
    }

    /// The next generation of all the cells whose neighbours lie in the window.
    pub(super) fn step(&self, window: &Patch, phase: Phase) -> Patch {
        // The loops are plain, but the compiler makes wider vectors of them in here.
        dispatch!(Level::new(), _simd => self.step_inline(window, phase))
    }

    #[inline(always)]
    fn step_inline(&self, window: &Patch, phase: Phase) -> Patch {
        let sums = self.running_sums(window);
        let stride = window.area.width() + 1;
        let mut next = Patch::blank(window.area.grown(-self.rule.reach()));
        let Area { start, .. } = next.area;
        let width = next.area.width();
        let mut counts = vec![0; width];
        let mut inverted_counts = vec![0; width];
        let mut born = vec![0; width];
        let mut survives = vec![0; width];
        let thresholds = &self.rule.phases[usize::from(phase.flashed)];
        let last_state = (self.rule.states() - 1) as u8;
        for (y, row) in next.states.chunks_mut(width).enumerate() {
            let first = start + Cell::new(0, y as i64);
            add_up(&self.shapes[0], &sums[y * stride..], stride, &mut counts);
            if let Some(inverted) = self.shapes.get(1) {
                add_up(inverted, &sums[y * stride..], stride, &mut inverted_counts);
                let first_inverted = usize::from(phase.is_inverted == ((first.x + first.y) & 1 == 1));
                for x in (first_inverted..width).step_by(2) {
                    counts[x] = inverted_counts[x];
                }
            }
            mark(&thresholds.birth, &counts, &mut born);
            mark(&thresholds.survival, &counts, &mut survives);
            for (((next, &state), &born), &survives) in
                row.iter_mut().zip(window.run(first, width)).zip(&born).zip(&survives)
            {
                let older = if state == last_state { 0 } else { state.wrapping_add(1) };
                let aged = if (state == 1) & (survives != 0) { 1 } else { older };
                *next = if state == 0 { born } else { aged };
            }
        }
        next
    }

    /// For each corner between cells, the weight of all those above it and left of it. Sums may wrap, since only
    /// their differences matter.
    #[inline(always)]
    fn running_sums(&self, window: &Patch) -> Vec<u32> {
        let width = window.area.width();
        let mut sums = vec![0u32; (width + 1) * (window.area.height() + 1)];
        for (y, states) in window.states.chunks(width).enumerate() {
            let (above, row) = sums[y * (width + 1)..].split_at_mut(width + 1);
            let mut total = 0u32;
            for ((sum, above), &state) in row[1..].iter_mut().zip(&above[1..]).zip(states) {
                total += u32::from(self.rule.state_weights[usize::from(state)]);
                *sum = above.wrapping_add(total);
            }
        }
        sums
    }
}

/// The counts of one row. A negative one wraps to more than any rule names.
#[inline(always)]
fn add_up(terms: &[Term], sums: &[u32], stride: usize, counts: &mut [u32]) {
    counts.fill(0);
    let row = |term: &Term| &sums[term.y * stride + term.x..];
    let (fours, rest) = terms.as_chunks::<4>();
    for [a, b, c, d] in fours {
        let sums = row(a).iter().zip(row(b)).zip(row(c).iter().zip(row(d)));
        for (count, ((&of_a, &of_b), (&of_c, &of_d))) in counts.iter_mut().zip(sums) {
            *count = count
                .wrapping_add(a.of(of_a))
                .wrapping_add(b.of(of_b))
                .wrapping_add(c.of(of_c))
                .wrapping_add(d.of(of_d));
        }
    }
    for term in rest {
        for (count, &sum) in counts.iter_mut().zip(row(term)) {
            *count = count.wrapping_add(term.of(sum));
        }
    }
}

impl Term {
    #[inline(always)]
    fn of(&self, sum: u32) -> u32 {
        sum.wrapping_mul(self.times as u32)
    }
}

/// Puts 1 where a count is in the set, and 0 elsewhere.
#[inline(always)]
fn mark(set: &CountSet, counts: &[u32], marks: &mut [u8]) {
    marks.fill(0);
    for interval in set.intervals() {
        let (first, last) = interval.clone().into_inner();
        for (mark, &count) in marks.iter_mut().zip(counts) {
            *mark |= u8::from(count.wrapping_sub(first) <= last - first);
        }
    }
}
