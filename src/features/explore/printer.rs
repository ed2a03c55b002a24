//! A machine that prints a text in gliders, over and over.
//!
//! Each row of dots has a loop of its own, in which the gliders are 30 generations apart. Each one passes Dietrich
//! Leithner's duplicator, and there stops one glider of a gun. So the gun's stream is the loop's opposite, and a loop
//! holds its row's blanks. Buckaroos turn the corners at the head, and two guns that invert the stream at the tail.

use dashu_int::UBig;

use crate::engine::{EngineError, Evolver, Settings};
use crate::font::{self, NoLetter};
use crate::format::snippet;
use crate::job::Pace;
use crate::pattern::{Blend, Cell, Pattern, Point, Rect};
use crate::world::World;

pub const MAX_CHARS: usize = 24;

const HEAD: &str = "65b2o$65b2o6$2o$bo$bobo6b2o$2b2o6b2o$13b2o6b2o41b3o$6bo6b3o5b2o40bo3bo$6bo6b2o47bo5bo$10b2o51bo3bo$10b2o52b\
    3o$64b3o3$67b2o$67bo$68b3o$70bo16$36b2o$36b2o4$37b3o$39bo$38bo3$21bobo$19bo3bo5b3o$12b2o5bo7bobo2bo2b2o$12b\
    2o4bo4bo7b2o2bo2bo$19bo19bo$19bo3bo2b3o10bo$21bobo15bo$35bo2bo5b2o$35b2o7bobo$46bo$46b2o4$68bo$66b3o$65bo$\
    65b2o3$62b2o4$60b2o3b2o$60b2o3b2o2$62b3o$62b3o$63bo6$63b2o$63b2o!";
const HEAD_CORNER: Cell = Cell::new(-12, -27);
const TAIL: &str = "33bo$25bo6b2o$25b2o5bobo$24bobo3$2b2o$2b2o$40b2o$17b2o20b2o$18b2o21bo$17bo4$48bo$10bo36b2o$2o3b2o3b2o35bobo$\
    9bobo$bo3bo$2b3o$2b3o2$55b2o$5bo48b2o$4b3o49bo$3bo3bo$5bo$2bo5bo$2bo5bo$3bo3bo55bo$4b3o55b2o$62bobo6$70b2o$\
    69b2o$4b2o65bo$4b2o4$78bo$77b2o$77bobo6$85b2o$84b2o$86bo5$93bo$92b2o$92bobo6$100b2o$99b2o$101bo5$108bo10bo$\
    107b2o9b2o$102bo4bobo7b2o4b2o$100bobo13b3o4b2o2b2o$99bobo15b2o4b2o2b2o$93b2o3bo2bo16b2o$93b2o4bobo17bo$100bo\
    bo$102bo!";
const TAIL_CORNER: Cell = Cell::new(-102, 53);
/// A glider that is about to enter the duplicator.
const ENTRY: [(i64, i64); 5] = [(6, 2), (7, 0), (7, 2), (8, 1), (8, 2)];
const PERIOD: u8 = 30;
/// How many gliders the shortest loop holds. Moving the tail by [`STRETCH`] makes room for four more.
const LEAST_SLOTS: i64 = 32;
const STRETCH: Cell = Cell::new(-15, 15);
/// From one row's machine to that of the row above, whose dots have [`ROW_DELAY`] slots further to fly.
const ROW_STEP: Cell = Cell::new(118, 92);
const ROW_DELAY: i64 = 14;
/// The rows are so far apart that a dot takes two gliders to be square.
const SLOTS_A_DOT: i64 = 2;
/// Blank slots before the text, and as many after it.
const MARGIN: i64 = 6;

/// Why a text cannot be printed.
#[derive(Debug, thiserror::Error)]
pub enum PrintError {
    #[error("there is nothing to print")]
    Blank,
    #[error("it can print one line of up to {MAX_CHARS} characters")]
    TooLong,
    #[error(transparent)]
    Letter(#[from] NoLetter),
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// A printer that has printed its text once.
pub struct Printer {
    pub cells: Pattern,
    /// The text and the heads that it came from.
    pub sight: Rect,
}

pub fn check(text: &str) -> Result<(), PrintError> {
    if text.trim().is_empty() {
        return Err(PrintError::Blank);
    }
    if text.chars().count() > MAX_CHARS || text.contains('\n') {
        return Err(PrintError::TooLong);
    }
    Ok(font::SMALL.check(text)?)
}

fn point(cell: Cell) -> Point {
    Point::new(cell.x, cell.y)
}

/// The loops are filled by running them, and setting each blank's glider at the entry in its turn.
pub async fn build(text: &str, pace: &Pace) -> Result<Printer, PrintError> {
    check(text)?;
    let dots = font::SMALL.dots(text.trim());
    let lowest = dots.iter().map(|dot| dot.y).max().ok_or(PrintError::Blank)?;
    let rows = 1 + dots.iter().map(|dot| lowest - dot.y).max().unwrap_or(0);
    let wanted = font::SMALL.size_of(text.trim()).x * SLOTS_A_DOT + 2 * MARGIN;
    let stretches = ((wanted - LEAST_SLOTS).max(0) + 3) / 4;
    let slots = LEAST_SLOTS + 4 * stretches;

    let part = |cells: &str, corner: Cell| snippet::read(cells).unwrap_or_default().translated(&point(corner));
    let machine = part(HEAD, HEAD_CORNER).blend(Blend::Or, &part(TAIL, TAIL_CORNER + STRETCH * stretches));
    let mut world = World::default();
    for row in 0..rows {
        world.cells = world.cells.blend(Blend::Or, &machine.translated(&point(ROW_STEP * row)));
    }
    let mut evolver = Evolver::new(Settings::default());
    let ticks = slots + ROW_DELAY * (rows - 1);
    for tick in 0..ticks {
        let is_blank = |&row: &i64| {
            let slot = tick - ROW_DELAY * (rows - 1 - row);
            let dot = Cell::new((slot - MARGIN).div_euclid(SLOTS_A_DOT), lowest - row);
            (0..slots).contains(&slot) && !dots.contains(&dot)
        };
        let entries = (0..rows).filter(is_blank).map(|row| ROW_STEP * row);
        let gliders = Pattern::from_cells(entries.flat_map(|by| ENTRY.map(|(x, y)| (x + by.x, y + by.y))));
        world.cells = world.cells.blend(Blend::Or, &gliders);
        world = evolver.advance(&world, &UBig::from(PERIOD), pace).await.finished()?;
        pace.reached(tick as usize, ticks as usize).await;
    }

    // What the guns fired before their loops were filled flies ahead of the margin. A slot is 15 in x + y.
    let front = 91 - 15 * (slots - MARGIN / 2);
    let cells = world.cells.recentred(&Point::ORIGIN);
    let cells = Pattern::from_cells(cells.cells().filter(|(x, y)| x + y > front));
    let sight = Rect::spanning(&Point::new(front / 2, front / 2 - 13 * rows - 30), &Point::new(330, 240));
    Ok(Printer { cells, sight })
}
