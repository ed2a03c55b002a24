//! Cuts a generation into shares that threads compute side by side. Each finds its own awake tiles, and wakes those of
//! the next generation. Only new tiles and the edge of a bounded world are left to one thread.

use std::ops::Range;

use super::edge;
use super::grid::Grid;
use super::layout::Layout;
use super::tile::{Source, Task, Tile};
use super::waking::{GROUP, Missing, TileFlags, TileWaker};
use crate::engine::thread_pool::ThreadPool;
use crate::pattern::Place;
use crate::rule::Topology;

/// More shares than threads even out their work.
const SHARES_A_THREAD: usize = 4;
/// Awake tiles are collected from this many groups at a time, so that their tasks stay in the CPU cache.
const GROUPS_A_ROUND: usize = 256;

/// The work that a share leaves for the single-threaded phase.
#[derive(Default)]
pub struct Leftovers {
    computed: usize,
    on_edge: Vec<Task>,
    missing: Vec<Missing>,
    /// Kept only for its allocation.
    tasks: Vec<Task>,
}

/// What stays the same from one generation to the next.
pub struct Generation<'a, T: Layout> {
    pub kernel: &'a T::Kernel,
    pub topology: &'a Topology,
    pub pool: &'a ThreadPool,
    /// In a visit.
    pub generations: usize,
    /// The phase of the buffers of each parity.
    pub odd_phases: [bool; 2],
}

/// What all shares read.
struct SharedInput<'a, T: Tile> {
    source: Source<'a, T>,
    places: &'a [Place],
    topology: &'a Topology,
    flags: &'a TileFlags,
    next_flags: &'a TileFlags,
}

impl<T: Layout> Generation<'_, T> {
    /// Computes the awake tiles of some groups from the buffers of this parity. Returns how many there were.
    pub fn compute(
        &self,
        grid: &mut Grid<T>,
        parity: usize,
        groups: Range<usize>,
        threads: usize,
        own: &mut Leftovers,
    ) -> usize {
        let (input, targets) = self.split(grid, parity);
        let end = targets.len().min(groups.end * GROUP);
        let mut targets = &mut targets[groups.start * GROUP..end];
        if threads == 1 {
            input.compute::<false>(groups, targets, own);
            return self.finish(grid, parity, own);
        }
        let mut shares = Vec::new();
        for groups in even_shares(input.flags, groups, threads * SHARES_A_THREAD) {
            let (first, rest) = targets.split_at_mut(targets.len().min(groups.len() * GROUP));
            shares.push((groups, first));
            targets = rest;
        }
        let leftovers = self.pool.run(threads, shares, |(groups, targets)| {
            let mut leftovers = Leftovers::default();
            input.compute::<true>(groups, targets, &mut leftovers);
            leftovers
        });
        leftovers.into_iter().map(|mut leftovers| self.finish(grid, parity, &mut leftovers)).sum()
    }

    fn finish(&self, grid: &mut Grid<T>, parity: usize, leftovers: &mut Leftovers) -> usize {
        grid.add_missing(parity ^ 1, &mut leftovers.missing);
        for task in leftovers.on_edge.drain(..) {
            let (input, targets) = self.split(grid, parity);
            let mut scratch = [targets[task.tile as usize].clone()];
            T::run(&input.source, &mut [task], &mut scratch, task.tile as usize);
            scratch[0].put_on_edge(grid, self.topology, parity ^ 1, task.tile);
        }
        std::mem::take(&mut leftovers.computed)
    }

    /// The buffers of this parity to read, and those of the other to write.
    fn split<'a>(&'a self, grid: &'a mut Grid<T>, parity: usize) -> (SharedInput<'a, T>, &'a mut [T]) {
        let [mut current, mut next] = grid.parities.each_mut();
        if parity == 1 {
            std::mem::swap(&mut current, &mut next);
        }
        let source = Source {
            kernel: self.kernel,
            odd_phase: self.odd_phases[parity],
            generations: self.generations,
            tiles: &current.tiles,
            links: &grid.links,
        };
        let Self { topology, .. } = *self;
        (
            SharedInput { source, places: &grid.places, topology, flags: &current.flags, next_flags: &next.flags },
            &mut next.tiles,
        )
    }
}

impl<T: Tile> SharedInput<'_, T> {
    /// `targets` are the tiles of just these groups.
    fn compute<const SHARED: bool>(&self, groups: Range<usize>, targets: &mut [T], leftovers: &mut Leftovers) {
        let Leftovers { computed, on_edge, missing, tasks } = leftovers;
        let mut waker = TileWaker::<SHARED> { flags: self.next_flags, links: self.source.links, missing };
        for first in groups.clone().step_by(GROUPS_A_ROUND) {
            self.flags.take_awake(first..groups.end.min(first + GROUPS_A_ROUND), tasks);
            *computed += tasks.len();
            if self.topology.is_bounded() {
                on_edge.extend(
                    tasks.extract_if(.., |task| edge::is_on_edge(self.topology, self.places[task.tile as usize])),
                );
            }
            T::run(&self.source, tasks, targets, groups.start * GROUP);
            for task in &*tasks {
                waker.note::<T>(task.tile, task.change);
            }
        }
    }
}

/// Splits the groups into ranges with about equal numbers of awake tiles.
fn even_shares(flags: &TileFlags, groups: Range<usize>, count: usize) -> Vec<Range<usize>> {
    let counts = || flags.awake.counts().enumerate().take(groups.end).skip(groups.start);
    let total: usize = counts().map(|(_, awake)| awake).sum();
    let mut shares = Vec::with_capacity(count + 1);
    let mut start = groups.start;
    let mut passed = 0;
    for (group, awake) in counts() {
        passed += awake;
        if awake > 0 && passed * count >= total * (shares.len() + 1) {
            shares.push(start..group + 1);
            start = group + 1;
        }
    }
    if start < groups.end {
        shares.push(start..groups.end);
    }
    shares
}
