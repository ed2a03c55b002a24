//! Counts neighbours with a summed-area table, so that the cost follows a shape's corners and not its area.

use std::ops::Range;
use std::sync::Arc;

use super::Phase;
use super::area::{Area, Patch};
use super::square::Square;
use crate::pattern::Cell;
use crate::rule::{CountSet, Ranged, TransitionFunction};

thread_local! {
    /// Reused between steps. A table this large would be unmapped when freed, and page faults would take a third of the
    /// time.
    static SPARE_SUMS: std::cell::Cell<Vec<u32>> = const { std::cell::Cell::new(Vec::new()) };
}

/// A Larger than Life rule in the form that runs fastest.
pub struct Counter {
    rule: Arc<Ranged>,
    /// For upright cells, and then for inverted ones if there are any.
    shapes: Vec<Vec<Term>>,
    /// No cell is born farther than this from the bounding box of the existing cells.
    birth_reach: i64,
    /// Whether a cell weighs 1 in state 1, and otherwise nothing.
    has_plain_weights: bool,
    /// A faster way for most rules.
    square: Option<Square>,
}

/// One term of a neighbour count: a multiple of the summed-area table's value at one corner.
struct Term {
    /// From the top-left of the square in reach.
    x: usize,
    y: usize,
    times: i32,
}

/// The terms of a shape: one at each corner, where the weights change in both directions at once.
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

/// A birth needs enough of the shape to lie over cells, which takes some of its rows or columns from one side.
fn birth_reach(rule: &Ranged) -> i64 {
    let reach = rule.reach();
    let births = rule.phases.iter().filter_map(|phase| phase.birth.intervals().first());
    let fewest = births.map(|counts| i64::from(*counts.start())).min().unwrap_or(0);
    let heaviest = i64::from(rule.state_weights.into_iter().max().unwrap_or(1));
    let from_side = |side: Cell| {
        let along = Cell::new(side.y, side.x);
        let line =
            |out: i64| (-reach..=reach).map(|step| rule.shape.weight(side * out + along * step).max(0)).sum::<i64>();
        let mut most = 0;
        (1..=reach).rev().find(|&out| {
            most += heaviest * line(out);
            most >= fewest
        })
    };
    [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().filter_map(|(x, y)| from_side(Cell::new(x, y))).max().unwrap_or(0)
}

impl Counter {
    pub fn new(rule: &Arc<Ranged>) -> Self {
        let downs: &[i64] = if rule.shape.is_triangular { &[1, -1] } else { &[1] };
        let shape = |down| terms(rule.reach(), |x, y| rule.shape.weight(Cell::new(x, y * down)));
        let has_plain_weights = (0..rule.states()).all(|state| rule.state_weights[state] == u8::from(state == 1));
        Self {
            rule: rule.clone(),
            shapes: downs.iter().map(shape).collect(),
            birth_reach: birth_reach(rule),
            has_plain_weights,
            square: Square::new(rule).filter(|_| has_plain_weights),
        }
    }

    /// About how many additions it takes to step an area.
    pub(super) fn cost(&self, area: Area) -> usize {
        let window = area.grown(self.rule.reach());
        let corners: usize = self.shapes.iter().map(Vec::len).sum();
        // Saturating, since a wide, round shape would overflow the 32-bit `usize` of wasm.
        (area.width() * area.height()).saturating_mul(corners).saturating_add(16 * window.width() * window.height())
    }

    #[inline(always)]
    pub(super) fn step(&self, window: &Patch, phase: Phase) -> Option<Patch> {
        let reach = self.rule.reach();
        let occupied = window.occupied()?;
        let area = window.area.grown(-reach).intersection(occupied.grown(self.birth_reach))?;
        if let Some(square) = self.square.as_ref().filter(|square| square.fits(window)) {
            return Some(square.step(window, area, occupied.start.y..occupied.end.y, phase.odd_phase));
        }
        let mut next = Patch::blank(area);
        let Area { start, .. } = next.area;
        let width = next.area.width();
        let sums = self.running_sums(window, next.area.grown(reach), occupied);
        let mut counts = vec![0; width];
        let mut inverted_counts = vec![0; width];
        let mut born = vec![0; width];
        let mut survives = vec![0; width];
        let thresholds = &self.rule.phases[usize::from(phase.odd_phase)];
        let last_state = (self.rule.states() - 1) as u8;
        for (y, row) in next.states.chunks_mut(width).enumerate() {
            let first = start + Cell::new(0, y as i64);
            add_up(&self.shapes[0], &sums, first.y - reach, &mut counts);
            if let Some(inverted) = self.shapes.get(1) {
                add_up(inverted, &sums, first.y - reach, &mut inverted_counts);
                let first_inverted = usize::from((phase.parity.x + phase.parity.y + first.x + first.y) & 1 == 0);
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
        SPARE_SUMS.set(sums.values);
        Some(next)
    }

    /// For the part of the window that is `wanted`.
    #[inline(always)]
    fn running_sums(&self, window: &Patch, wanted: Area, occupied: Area) -> Sums {
        /// Adds to each byte those below it. Weights are below 16, so none overflows.
        const ADD_UP_BYTES: u64 = u64::MAX / 255;
        let rows = wanted.start.y.max(occupied.start.y)..wanted.end.y.min(occupied.end.y);
        let mut weights = vec![0; wanted.width().next_multiple_of(8)];
        let mut within_eight = vec![[0; 8]; weights.len() / 8];
        let mut before_eight = vec![0; weights.len() / 8];
        let stride = weights.len() + 1;
        let mut line = vec![[0u32; 8]; weights.len() / 8];
        let mut values = SPARE_SUMS.take();
        values.clear();
        values.resize(stride, 0);
        for y in rows.clone() {
            let pairs = weights.iter_mut().zip(window.run(Cell::new(wanted.start.x, y), wanted.width()));
            if self.has_plain_weights {
                pairs.for_each(|(weight, &state)| *weight = u8::from(state == 1));
            } else {
                pairs.for_each(|(weight, &state)| *weight = self.rule.state_weights[usize::from(state)]);
            }
            // Two passes, since the compiler vectorises well only over bytes that it loads from memory.
            let mut total = 0u32;
            for ((within, before), &weights) in
                within_eight.iter_mut().zip(&mut before_eight).zip(weights.as_chunks::<8>().0)
            {
                *within = u64::from_le_bytes(weights).wrapping_mul(ADD_UP_BYTES).to_le_bytes();
                *before = total;
                total += u32::from(within[7]);
            }
            for ((sums, &before), within) in line.iter_mut().zip(&before_eight).zip(&within_eight) {
                *sums = std::array::from_fn(|x| sums[x].wrapping_add(before).wrapping_add(within[x].into()));
            }
            values.push(0);
            values.extend_from_slice(line.as_flattened());
        }
        Sums { values, stride, rows }
    }
}

/// A summed-area table: for each corner between cells, the total weight above and left of it. Sums may wrap, since only
/// their differences matter.
struct Sums {
    values: Vec<u32>,
    stride: usize,
    /// The rows that have cells. Above and below them, the sums do not change.
    rows: Range<i64>,
}

impl Sums {
    /// Along the upper side of a row.
    #[inline(always)]
    fn above(&self, y: i64) -> &[u32] {
        &self.values[(y.min(self.rows.end) - self.rows.start).max(0) as usize * self.stride..]
    }
}

/// The counts of the row whose neighbours begin in row `top`. A negative one wraps to more than any rule names.
#[inline(always)]
fn add_up(terms: &[Term], sums: &Sums, top: i64, counts: &mut [u32]) {
    counts.fill(0);
    let row = |term: &Term| &sums.above(top + term.y as i64)[term.x..];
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
