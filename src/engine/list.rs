//! The `list` engine: the sorted coordinates of the live cells, and one ordered scan a generation.
//! It is slow and plainly right, and the other engines are tested against it.

use std::time::Duration;

use dashu_int::UBig;

use super::algorithm::{Algorithm, Description, Style};
use super::reference::Reference;
use super::{EngineError, Settings, small_cells};
use crate::job::{Pace, Signal};
use crate::pattern::{Builder, Cell, Pattern, Point};
use crate::rule::{Arrangement, Rule, Table, Topology};
use crate::world::World;

/// The current generation, the next, and room for both to grow.
const BYTES_A_CELL: u64 = 4 * size_of::<Cell>() as u64;

/// Picks the simplest implementation that can run a rule.
pub fn for_rule(rule: &Rule) -> Description {
    if rule.tables().is_some() { Description::of::<List>() } else { Description::of::<Reference>() }
}

/// A two-state world as a list of its live cells.
pub struct List {
    topology: Topology,
    /// By the background's phase.
    tables: [Table; 2],
    max_memory: usize,
    odd_phase: bool,
    /// In reading order, and relative to `centre`.
    cells: Vec<Cell>,
    centre: Point,
}

impl Algorithm for List {
    const STYLE: Style = Style::Reference;

    fn new(rule: &Rule, settings: &Settings) -> Self {
        Self {
            topology: rule.topology,
            tables: rule.tables().expect("only chosen for two states"),
            max_memory: settings.max_memory,
            odd_phase: false,
            cells: Vec::new(),
            centre: Point::ORIGIN,
        }
    }

    async fn load(&mut self, world: &World, _: &Pace) -> Result<(), EngineError> {
        self.check_room(world.cells.root().population())?;
        let pattern = small_cells(world)?;
        self.cells.clear();
        self.cells.extend(pattern.cells().map(|(x, y)| Cell { x, y }));
        self.centre = pattern.centre().clone();
        self.odd_phase = world.odd_phase;
        Ok(())
    }

    /// This engine never races, so it ignores the time limit. Only a signal to the job ends it early.
    async fn advance(&mut self, remaining: &mut UBig, _: Duration, pace: &Pace) -> Result<(), EngineError> {
        while !remaining.is_zero() {
            self.step();
            *remaining = if self.cells.is_empty() { UBig::ZERO } else { &*remaining - 1u8 };
            self.check_room(self.cells.len() as u64)?;
            pace.yield_if_due().await;
            if pace.signal() != Signal::Continue {
                break;
            }
        }
        Ok(())
    }

    async fn snapshot(&mut self, pace: &Pace) -> Pattern {
        let mut builder = Builder::default();
        for cell in &self.cells {
            builder.set(cell.x, cell.y);
        }
        builder.finish(pace).await.translated(&self.centre)
    }

    fn set_memory(&mut self, bytes: usize) {
        self.max_memory = bytes;
    }

    fn bytes(&self) -> usize {
        self.cells.capacity() * size_of::<Cell>()
    }
}

impl List {
    fn check_room(&self, cells: u64) -> Result<(), EngineError> {
        if cells.saturating_mul(BYTES_A_CELL) > self.max_memory as u64 {
            return Err(EngineError::OutOfMemory(self.max_memory));
        }
        Ok(())
    }

    /// One generation.
    fn step(&mut self) {
        if self.topology.is_bounded() {
            for cell in self.cells.clone() {
                self.topology.ghosts_of(cell.x, cell.y, |x, y| self.cells.push(Cell { x, y }));
            }
            self.cells.sort_unstable();
        }
        self.cells = next_generation(&self.cells, &self.tables[usize::from(self.odd_phase)]);
        self.cells.retain(|cell| self.topology.contains(cell.x, cell.y));
        self.odd_phase = !self.odd_phase;
    }
}

/// Slides a 3x3 window along each row that has anything near it. Three cursors run through the
/// list, feeding the window from the row above, the row itself and the row below.
pub fn next_generation<C: Copy + From<Cell> + Into<Cell>>(cells: &[C], table: &Table) -> Vec<C> {
    const LEFT_TWO_COLUMNS: Arrangement = 0b110_110_110;
    let mut next = Vec::with_capacity(cells.len());
    let mut cursors = [0; 3];
    // The window's centre at which a cursor's cell enters its right column.
    let entry = |row: usize, cursor: usize| cells.get(cursor).map(|&cell| cell.into() + Cell::new(-1, 1 - row as i64));
    while let Some(mut centre) = (0..3).filter_map(|row| entry(row, cursors[row])).min() {
        let mut window = 0;
        loop {
            window = window << 1 & LEFT_TWO_COLUMNS;
            for (row, cursor) in cursors.iter_mut().enumerate() {
                if entry(row, *cursor) == Some(centre) {
                    window |= 1 << (6 - 3 * row);
                    *cursor += 1;
                }
            }
            if window == 0 {
                break;
            }
            if table.lives(window) {
                next.push(centre.into());
            }
            centre.x += 1;
        }
    }
    next
}
