//! Computes the awake bands of wide tiles. Each run of them in a strip gets a lane, beside runs of the same height from
//! anywhere else, so that the vectors are full however thinly the activity is spread.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x8};

use super::super::tile::{Source, Task};
use super::{BANDS, BORDER, Band, EAST_EDGE, OWN_CELLS, STRIP_WIDTH, STRIPS, WEST_EDGE, WideTile, note};
use crate::engine::kernel::strips::{StripRow, transpose};
use crate::engine::kernel::{MAX_LANES, level};
use crate::engine::memory::prefetch;

/// Bands of one strip, one below the other.
#[derive(Clone, Copy, Default)]
struct Run {
    task: u32,
    strip: u8,
    top: u8,
}

/// Runs that wait for the remaining lanes to fill.
#[derive(Clone, Copy, Default)]
struct Batch {
    runs: [Run; MAX_LANES],
    length: usize,
}

struct Visit<'a> {
    source: &'a Source<'a, WideTile>,
    tasks: &'a mut [Task],
    targets: &'a mut [WideTile],
    first_tile: usize,
    /// The runs of a batch, with a band above and below. Each square has a band of every run, and is transposed for the
    /// kernel.
    window: [[StripRow; MAX_LANES]; BANDS + 2],
}

pub fn run(source: &Source<WideTile>, tasks: &mut [Task], targets: &mut [WideTile], first_tile: usize) {
    let mut visit = Visit { source, tasks, targets, first_tile, window: Default::default() };
    let mut by_height = [Batch::default(); BANDS + 1];
    for task in 0..visit.tasks.len() {
        let mut awake = std::mem::take(&mut visit.tasks[task].change.rows);
        while awake != 0 {
            let first = awake.trailing_zeros() as usize;
            let height = ((awake >> first).trailing_ones() as usize).min(BANDS - first % BANDS);
            awake &= u64::MAX << (first + height);
            let run = Run { task: task as u32, strip: (first / BANDS) as u8, top: (first % BANDS) as u8 };
            visit.prefetch(run);
            visit.add(&mut by_height[height], run, height);
        }
    }
    // What is left shares batches with taller runs. Computing a band that sleeps changes nothing.
    let mut rest = Batch::default();
    let mut tallest = 0;
    for (height, batch) in by_height.iter().enumerate().rev() {
        for &run in &batch.runs[..batch.length] {
            tallest = if rest.length == 0 { height } else { tallest };
            visit.add(&mut rest, Run { top: run.top.min((BANDS - tallest) as u8), ..run }, tallest);
        }
    }
    if rest.length > 0 {
        visit.compute(&rest.runs[..rest.length], tallest);
    }
}

impl Visit<'_> {
    #[inline(always)]
    fn prefetch(&self, Run { task, strip, .. }: Run) {
        let tile = self.tasks[task as usize].tile as usize;
        prefetch(&self.targets[tile - self.first_tile].0, strip.into());
    }

    #[inline(always)]
    fn add(&mut self, batch: &mut Batch, run: Run, height: usize) {
        batch.runs[batch.length] = run;
        batch.length += 1;
        if batch.length == MAX_LANES {
            batch.length = 0;
            self.compute(&batch.runs, height);
        }
    }

    fn compute(&mut self, runs: &[Run], height: usize) {
        let Source { kernel, odd_phase, generations, .. } = *self.source;
        dispatch!(level(), simd => {
            for (lane, &run) in runs.iter().enumerate() {
                self.gather(simd, run, height, lane);
            }
            for square in &mut self.window[..height + 2] {
                transpose(simd, square);
            }
            let rows = self.window[..height + 2].as_flattened_mut();
            let spare = BORDER - generations;
            let end = rows.len() - spare;
            if spare > 0 {
                rows.copy_within(spare..end, 0);
            }
            kernel.run_strips(&mut rows[..end - spare], runs.len(), odd_phase, generations);
            for square in &mut self.window[..height] {
                transpose(simd, square);
            }
            for (lane, &run) in runs.iter().enumerate() {
                self.take(simd, run, height, lane);
            }
        });
    }

    /// Fills a lane of the window with a run and its border.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, Run { task, strip, top }: Run, height: usize, lane: usize) {
        let Source { tiles, links, .. } = *self.source;
        let tile = self.tasks[task as usize].tile;
        let [nw, north, ne, west, east, sw, south, se] = links[tile as usize];
        let around = [[nw, north, ne], [west, tile, east], [sw, south, se]];
        // Strips and bands are counted from the corner of the tile to the north-west.
        let strips = |band: usize| {
            let strip_at = |strip: usize| &tiles[around[band / BANDS][strip / STRIPS] as usize].0[strip % STRIPS];
            let strip = STRIPS + usize::from(strip) % STRIPS;
            [strip_at(strip - 1), strip_at(strip), strip_at(strip + 1)]
        };
        let top = BANDS + usize::from(top) % BANDS;
        let level = strips(BANDS);
        let lane = lane % MAX_LANES;
        self.window[0][lane] = bordered(simd, strips(top - 1), top - 1);
        for (band, square) in (top..).zip(&mut self.window[1..=height]) {
            square[lane] = bordered(simd, level, band);
        }
        self.window[height + 1][lane] = bordered(simd, strips(top + height), top + height);
    }

    /// Stores a lane of the window as a run, and notes what has changed.
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, Run { task, strip, top }: Run, height: usize, lane: usize) {
        let [strip, top] = [strip, top].map(usize::from);
        let Task { tile, change } = &mut self.tasks[task as usize];
        let target = &mut self.targets[*tile as usize - self.first_tile].0[strip];
        let mut bands = 0;
        let mut columns = u64x8::splat(simd, 0);
        for ((band, own), square) in (top..).zip(&mut target[top..top + height]).zip(&self.window) {
            let next = u64x8::from_slice(simd, &square[lane % MAX_LANES].0) & OWN_CELLS;
            let changed = next ^ u64x8::from_slice(simd, own);
            next.store_slice(own);
            bands |= u64::from(has_cells(changed)) << band;
            columns |= changed;
        }
        note(change, bands << (strip * BANDS), [has_cells(columns & WEST_EDGE), has_cells(columns & EAST_EDGE)]);
    }
}

/// A band of the middle strip, with the nearest columns of those beside it.
#[inline(always)]
fn bordered<S: Simd>(simd: S, [west, own, east]: [&[Band; BANDS]; 3], band: usize) -> StripRow {
    let west = u64x8::from_slice(simd, &west[band % BANDS]) >> STRIP_WIDTH as u32;
    let east = u64x8::from_slice(simd, &east[band % BANDS]) << STRIP_WIDTH as u32;
    StripRow((west | u64x8::from_slice(simd, &own[band % BANDS]) | east).to_array())
}

#[inline(always)]
fn has_cells<S: Simd>(band: u64x8<S>) -> bool {
    // On WebAssembly only the signed comparison is a vector instruction.
    band.cast_signed().simd_eq(0).any_false()
}
