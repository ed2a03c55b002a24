//! One generation of a window of cells, for each family that runs in blocks.

use std::sync::Arc;

use fearless_simd::dispatch;

use super::area::{Area, Patch};
use super::counter::Counter;
use crate::engine::kernel::level;
use crate::pattern::Cell;
use crate::rule::{CountTable, Cyclic, Family, Margolus, OneDimensional, Rule, TransitionFunction};

/// What differs from one generation or world to another.
#[derive(Clone, Copy)]
pub struct Phase {
    pub odd_phase: bool,
    /// That of the cell at the origin.
    pub parity: Cell,
}

/// A rule in the form that runs fastest.
pub enum Kernel {
    Ranged(Counter),
    Cyclic(Arc<Cyclic>),
    CountTable(Arc<CountTable>),
    /// By the phase, and then by a block's four states at two bits each: its next states.
    Margolus(Box<[[[u8; 4]; 256]; 2]>),
    /// The table has the state of a new cell, by the state above it and then by the sum.
    OneDimensional(Arc<OneDimensional>, Vec<u8>),
}

impl Kernel {
    /// Whether the rule needs blocks, or is faster in them than cell by cell.
    pub fn suits(rule: &Rule) -> bool {
        let has_kernel = matches!(rule.family(), Family::Cyclic(_) | Family::CountTable(_));
        rule.needs_blocks() || (has_kernel && rule.topology.is_plain() && !rule.topology.size.contains(&1))
    }

    pub fn new(rule: &Rule) -> Self {
        match rule.family() {
            Family::Ranged(ranged) => Self::Ranged(Counter::new(ranged)),
            Family::Cyclic(cyclic) => Self::Cyclic(cyclic.clone()),
            Family::CountTable(table) => Self::CountTable(table.clone()),
            Family::Margolus(margolus) => {
                let states = |index: usize| [0, 2, 4, 6].map(|shift| index as u8 >> shift & 3);
                let table = |odd_phase| std::array::from_fn(|index| margolus.next_states(states(index), odd_phase));
                Self::Margolus(Box::new([false, true].map(table)))
            }
            Family::OneDimensional(rule) => {
                let under = |above: usize| (0..=rule.highest_sum()).map(move |sum| rule.state_below(above as u8, sum));
                Self::OneDimensional(rule.clone(), (0..rule.states()).flat_map(under).collect())
            }
            _ => unreachable!("only chosen for a rule that it suits"),
        }
    }

    /// About how many additions it takes to step an area.
    pub(super) fn cost(&self, area: Area) -> usize {
        let for_each_cell = match self {
            Self::Ranged(counter) => return counter.cost(area),
            Self::Cyclic(rule) => (rule.reach() as usize + 1).pow(2),
            Self::CountTable(_) | Self::Margolus(_) | Self::OneDimensional(..) => 8,
        };
        area.width() * area.height() * for_each_cell
    }

    /// The next generation of all the cells whose neighbours lie in the window. What it leaves out is empty, and stays so.
    pub(super) fn step(&self, window: &Patch, phase: Phase) -> Option<Patch> {
        // The loops are scalar, but inside `dispatch!` the compiler auto-vectorises them more widely.
        dispatch!(level(), _simd => match self {
            Self::Ranged(counter) => counter.step(window, phase),
            Self::Cyclic(rule) => Some(step_cyclic(rule, window)),
            Self::CountTable(rule) => Some(step_by_counts(rule, window)),
            Self::Margolus(tables) => Some(step_margolus(&tables[usize::from(phase.odd_phase)], window, phase)),
            Self::OneDimensional(rule, table) => Some(step_rows(rule, table, window)),
        })
    }
}

/// The cells of a window that are this far from its edge.
#[inline(always)]
fn inner(window: &Patch, reach: i64) -> Patch {
    let mut inner = Patch::blank(window.area.grown(-reach));
    inner.paste(window, inner.area, Cell::ORIGIN);
    inner
}

/// All rows are one long row here, which vectorises well. What that computes at the window's sides is thrown away.
#[inline(always)]
fn step_cyclic(rule: &Cyclic, window: &Patch) -> Patch {
    let width = window.area.width() as i64;
    let margin = (rule.reach() * (width + 1)) as usize;
    let own = &window.states[margin..window.states.len() - margin];
    let last = (rule.states() - 1) as u8;
    let successors: Vec<u8> = own.iter().map(|&state| if state == last { 0 } else { state.wrapping_add(1) }).collect();
    let mut counts = vec![0u16; own.len()];
    for (Cell { x, y }, _) in rule.shape.neighbours() {
        let neighbours = &window.states[(margin as i64 + y * width + x) as usize..];
        for ((count, neighbour), successor) in counts.iter_mut().zip(neighbours).zip(&successors) {
            *count = count.wrapping_add((neighbour == successor).into());
        }
    }
    let mut next = Patch { area: window.area, states: window.states.clone() };
    for ((state, &count), &successor) in next.states[margin..].iter_mut().zip(&counts).zip(&successors) {
        let moves_on = (count >= rule.threshold) | (rule.is_excitable & (*state != 0));
        *state = if moves_on { successor } else { *state };
    }
    inner(&next, rule.reach())
}

/// All rows are one long row here too.
#[inline(always)]
fn step_by_counts(rule: &CountTable, window: &Patch) -> Patch {
    let width = window.area.width();
    let firing: Vec<u8> = window.states.iter().map(|&state| u8::from(rule.fires(state))).collect();
    let mut counts = vec![0u8; firing.len() - 2 * (width + 1)];
    for place in (0..9).filter(|place| rule.counted() >> place & 1 == 1) {
        for (count, fires) in counts.iter_mut().zip(&firing[place / 3 * width + place % 3..]) {
            *count = count.wrapping_add(*fires);
        }
    }
    let mut next = Patch { area: window.area, states: window.states.clone() };
    for (state, &count) in next.states[width + 1..].iter_mut().zip(&counts) {
        *state = rule.entry(*state, count);
    }
    inner(&next, 1)
}

#[inline(always)]
fn step_margolus(table: &[[u8; 4]; 256], window: &Patch, phase: Phase) -> Patch {
    let width = window.area.width();
    // The first whole block is as far from the window's corner as that is from the corner of its own block.
    let first = Margolus::place_in_block((phase.parity + window.area.start).parity(), phase.odd_phase);
    let mut next = Patch { area: window.area, states: window.states.clone() };
    for rows in next.states[first.y as usize * width..].chunks_exact_mut(2 * width) {
        let (upper, lower) = rows.split_at_mut(width);
        let [upper, lower] = [upper, lower].map(|row| row[first.x as usize..].as_chunks_mut::<2>().0);
        for (top, bottom) in upper.iter_mut().zip(lower) {
            let [a, b, c, d] = table[usize::from(top[0] | top[1] << 2 | bottom[0] << 4 | bottom[1] << 6)];
            (*top, *bottom) = ([a, b], [c, d]);
        }
    }
    inner(&next, 1)
}

#[inline(always)]
fn step_rows(rule: &OneDimensional, table: &[u8], window: &Patch) -> Patch {
    let reach = rule.reach();
    let mut next = inner(window, reach);
    let Area { start, .. } = next.area;
    let width = next.area.width();
    let stride = usize::from(rule.highest_sum()) + 1;
    let mut sums = vec![0u16; width];
    for (y, row) in (start.y..).zip(next.states.chunks_mut(width)) {
        let above = window.run(Cell::new(start.x - reach, y - 1), window.area.width());
        if above.iter().fold(0, |any, state| any | state) == 0 {
            continue;
        }
        sums.fill(0);
        for (x, &weight) in rule.weights.iter().enumerate() {
            for (sum, &state) in sums.iter_mut().zip(&above[x..]) {
                *sum = sum.wrapping_add(if state == 1 { weight } else { 0 });
            }
        }
        for ((state, &sum), &parent) in row.iter_mut().zip(&sums).zip(&above[reach as usize..]) {
            let new = table[usize::from(parent) * stride + usize::from(sum)];
            *state = if *state == 0 { new } else { *state };
        }
    }
    next
}
