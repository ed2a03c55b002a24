//! The usual Larger than Life rules: a square neighbourhood, and one interval each for birth and survival.
//!
//! Sums along a row fit in bytes, and are built by doubling. Counts fit in 16 bits, and roll from row to row.

use std::cell::RefCell;
use std::ops::Range;

use super::area::{Area, Patch};
use crate::pattern::Cell;
use crate::rule::{CountSet, Ranged, TransitionFunction};

/// The cells that are computed at once. A row's last run spills into the next row, which is written later.
const RUN: usize = 32;

thread_local! {
    /// Reused between steps, which saves clearing them.
    static BUFFERS: RefCell<[Vec<u8>; 3]> = const { RefCell::new([const { Vec::new() }; 3]) };
}

pub struct Square {
    reach: i64,
    last_state: u8,
    /// What a live cell's count has too much, as its whole square is added up.
    excess: u8,
    /// For each phase: the counts for birth and for survival.
    phases: [[Interval; 2]; 2],
}

#[derive(Clone, Copy)]
struct Interval {
    first: u16,
    length: u16,
}

impl Interval {
    fn of(counts: &CountSet) -> Option<Self> {
        match counts.intervals() {
            [] => Some(Self { first: 0, length: 0 }),
            [only] => Some(Self {
                first: (*only.start()).try_into().ok()?,
                length: (only.end() - only.start()).saturating_add(1).try_into().ok()?,
            }),
            _ => None,
        }
    }

    #[inline(always)]
    fn contains(self, count: u16) -> bool {
        count.wrapping_sub(self.first) < self.length
    }
}

impl Square {
    /// The rule must weigh state 1 as one, and the others as nothing.
    pub fn new(rule: &Ranged) -> Option<Self> {
        let reach = rule.reach();
        let own_weight = rule.shape.weight(Cell::ORIGIN);
        let is_counted = |cell| cell == Cell::ORIGIN || rule.shape.weight(cell) == 1;
        let is_square = || (-reach..=reach).all(|y| (-reach..=reach).all(|x| is_counted(Cell::new(x, y))));
        (2 * reach < 255 && matches!(own_weight, 0 | 1) && !rule.shape.is_triangular && is_square()).then_some(())?;
        let [even, odd] =
            rule.phases.each_ref().map(|phase| Some([Interval::of(&phase.birth)?, Interval::of(&phase.survival)?]));
        Some(Self { reach, last_state: (rule.states() - 1) as u8, excess: 1 - own_weight as u8, phases: [even?, odd?] })
    }

    /// Whether there are enough cells after the last run for it to spill over.
    pub fn fits(&self, window: &Patch) -> bool {
        self.reach as usize * window.area.width() >= RUN
    }

    /// The next generation of an area of the window, whose cells all lie in these rows.
    #[inline(always)]
    pub fn step(&self, window: &Patch, area: Area, occupied: Range<i64>, odd_phase: bool) -> Patch {
        let &Self { reach, last_state, excess, phases } = self;
        let [birth, survival] = phases[usize::from(odd_phase)];
        let wanted = area.grown(reach);
        let rows = wanted.start.y.max(occupied.start)..wanted.end.y.min(occupied.end);
        let mut buffers = BUFFERS.take();
        let across = sums_along_rows(window, wanted, rows.clone(), 2 * reach as usize + 1, &mut buffers);
        let mut counts = vec![[0u16; RUN]; area.width().div_ceil(RUN)];
        let blank = vec![0; counts.len() * RUN];
        let sums = |y: i64| match rows.contains(&y) {
            true => across[(y - rows.start) as usize * wanted.width()..].as_chunks::<RUN>().0,
            false => blank.as_chunks::<RUN>().0,
        };
        for y in rows.start..rows.end.min(area.start.y + reach) {
            for (counts, sums) in counts.iter_mut().zip(sums(y)) {
                *counts = std::array::from_fn(|x| counts[x].wrapping_add(sums[x].into()));
            }
        }
        let mut states = vec![0; area.width() * area.height() + RUN];
        for (index, y) in (area.start.y..area.end.y).enumerate() {
            let before = window.run(Cell::new(area.start.x, y), blank.len()).as_chunks::<RUN>().0;
            let after = states[index * area.width()..].as_chunks_mut::<RUN>().0;
            let edges = sums(y + reach).iter().zip(sums(y - reach));
            for ((counts, (&entering, &leaving)), (&before, after)) in
                counts.iter_mut().zip(edges).zip(before.iter().zip(after))
            {
                let mut rolled = *counts;
                let mut next = [0; RUN];
                for x in 0..RUN {
                    let count = rolled[x].wrapping_add(entering[x].into());
                    rolled[x] = count.wrapping_sub(leaving[x].into());
                    let state = before[x];
                    let older = if state == last_state { 0 } else { state.wrapping_add(1) };
                    let survives = (state == 1) & survival.contains(count.wrapping_sub(excess.into()));
                    let aged = if survives { 1 } else { older };
                    next[x] = if state == 0 { birth.contains(count).into() } else { aged };
                }
                (*counts, *after) = (rolled, next);
            }
        }
        BUFFERS.set(buffers);
        states.truncate(states.len() - RUN);
        Patch { area, states }
    }
}

/// For each cell in these rows of an area, the live cells among the `length` from it rightward. All rows are one long
/// row here, so the last sums of each mean nothing.
#[inline(always)]
fn sums_along_rows<'a>(
    window: &Patch,
    area: Area,
    rows: Range<i64>,
    length: usize,
    buffers: &'a mut [Vec<u8>; 3],
) -> &'a [u8] {
    let size = rows.clone().count() * area.width() + RUN;
    for buffer in &mut *buffers {
        buffer.resize(buffer.len().max(size + length), 0);
    }
    let [alive, mut sums, mut doubled] = buffers.each_mut();
    for (row, y) in alive.chunks_mut(area.width()).zip(rows) {
        row.copy_from_slice(window.run(Cell::new(area.start.x, y), area.width()));
    }
    alive[..size].iter_mut().for_each(|state| *state = u8::from(*state == 1));
    for bit in (0..length.ilog2()).rev() {
        let half = length >> (bit + 1);
        let halves: &[u8] = if half == 1 { alive } else { sums };
        let one_more = (length >> bit & 1) as u8;
        let parts = halves.iter().zip(&halves[half..]).zip(&alive[2 * half..]);
        for (sum, ((&left, &right), &last)) in doubled[..size].iter_mut().zip(parts) {
            *sum = left.wrapping_add(right).wrapping_add(last & one_more);
        }
        std::mem::swap(&mut sums, &mut doubled);
    }
    sums
}
