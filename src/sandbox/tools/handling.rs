//! Moving, turning and repeating the selection's cells, and moving them through time. They float meanwhile, so their
//! neighbours are neither taken in nor harmed.

use dashu_int::UBig;

use super::edit::{EditError, Editing, Outcome};
use crate::analysis::{self, MAX_REWIND};
use crate::engine::{Evolver, Settings};
use crate::job::Pace;
use crate::number::readable;
use crate::pattern::{Blend, Lattice, MAX_LEAVES, Pattern, Point, Rect, Turn};
use crate::sandbox::action::{Direction, Handling};
use crate::sandbox::tab::{Piece, StepKind, Tab};
use crate::world::World;

/// A piece is moved no farther at a time than two to this power.
const MAX_SHIFT_BITS: usize = 1000;

/// Without a selection, it is the whole pattern that is handled.
pub fn handle(tab: &Tab, handling: Handling, settings: Settings) -> Option<Editing> {
    let world = tab.world().clone();
    let floating = tab.piece().cloned();
    let area = tab.selection().cloned().or_else(|| world.cells.bounds())?;
    Some(Editing::new("Moving the cells", tab, async move |pace| {
        let mut piece = match floating {
            Some(piece) => piece,
            None => lifted(&world.cells, area, pace).await,
        };
        // Only a shift leaves the cells as they lay in the lasso.
        let lasso = piece.lasso.take();
        let mut warning = None;
        let kind = match handling {
            Handling::Shift(by) if by.bits() > MAX_SHIFT_BITS => return Err(EditError::TooFar),
            Handling::Shift(by) => {
                piece.cells = piece.cells.translated(&by);
                piece.area = piece.area.translated(&by);
                piece.lasso = lasso.map(|lasso| lasso.translated(&by));
                StepKind::Move
            }
            Handling::Turn(turn) => {
                turn_piece(&mut piece, turn, world.rule.lattice(), pace).await?;
                if turn.swap { StepKind::Rotate } else { StepKind::Mirror }
            }
            Handling::Tile { copies, gap } => {
                tile(&mut piece, copies, gap, pace).await?;
                StepKind::Placing
            }
            Handling::Step(direction) => {
                let stepped = stepped(&alone(&world, &piece.cells), direction, settings, pace).await?;
                become_cells(&mut piece, stepped);
                StepKind::Advance
            }
            Handling::Rewind(generations) => {
                warning = rewind(&mut piece, &world, generations, pace).await?;
                StepKind::Move
            }
            Handling::Become(cells) => {
                piece.area = cells.bounds().unwrap_or(piece.area);
                piece.cells = cells;
                StepKind::Move
            }
        };
        // On the world's own grid, so that the timeline and the board can compare it quickly with what there was.
        piece.cells = piece.cells.recentred_paced(world.cells.centre(), pace).await;
        let cells = piece.beneath.blend_paced(Blend::Or, &piece.cells, pace).await;
        Ok(Outcome::Handled { kind, piece: Box::new(piece), cells, warning })
    }))
}

async fn lifted(cells: &Pattern, area: Rect, pace: &Pace) -> Piece {
    let mask = cells.filled_like(&area);
    let beneath = cells.blend_paced(Blend::Subtract, &mask, pace).await;
    Piece { cells: cells.blend_paced(Blend::And, &mask, pace).await, beneath, area, is_picked: false, lasso: None }
}

/// Cells under a world's rule, on the unbounded plane.
pub fn alone(world: &World, cells: &Pattern) -> World {
    World { cells: cells.clone(), rule: world.rule.unbounded(), ..world.clone() }
}

/// The generation after or before.
pub async fn stepped(
    world: &World,
    direction: Direction,
    settings: Settings,
    pace: &Pace,
) -> Result<Pattern, EditError> {
    if world.rule.has_phases() {
        return Err(EditError::HasPhases);
    }
    match direction {
        Direction::Forward => Ok(Evolver::new(settings).advance(world, &UBig::ONE, pace).await.finished()?.cells),
        Direction::Back => analysis::generation_before(world, pace).await?.ok_or(EditError::HasNoPast),
    }
}

/// A picked piece's area follows its cells, and a drawn one only grows.
fn become_cells(piece: &mut Piece, cells: Pattern) {
    if let Some(bounds) = cells.bounds() {
        piece.area = if piece.is_picked { bounds } else { piece.area.union(&bounds) };
    }
    piece.cells = cells;
}

/// Gives what the player should know of it.
async fn rewind(piece: &mut Piece, world: &World, generations: u64, pace: &Pace) -> Result<Option<String>, EditError> {
    if generations > MAX_REWIND {
        return Err(EditError::TooLongAgo);
    }
    if world.rule.has_phases() && generations % 2 == 1 {
        return Err(EditError::HasPhases);
    }
    let rewound = analysis::rewind_objects(&alone(world, &piece.cells), generations, pace).await?;
    if rewound.ships == 0 {
        return Err(EditError::NoShips);
    }
    if rewound.would_have_met {
        return Err(EditError::WouldHaveMet);
    }
    become_cells(piece, rewound.cells);
    let left = format!("{} cells are in no object, and have stayed as they were.", readable(rewound.unknown_cells));
    Ok((rewound.unknown_cells > 0).then_some(left))
}

/// About the middle of its area.
async fn turn_piece(piece: &mut Piece, turn: Turn, lattice: Lattice, pace: &Pace) -> Result<(), EditError> {
    let Piece { cells, area, .. } = piece;
    if lattice == Lattice::Hexagonal {
        // A turned area of hexagons is no area of rows and columns. The new one just holds the cells, and has the same
        // middle cell, so that six turns come back to the same place.
        let pivot = area.centre();
        let turned = cells.translated(&-&pivot).turned_on_paced(lattice, turn, pace).await?;
        if let Some(bounds) = turned.bounds() {
            *area = bounds.union(&Rect::spanning(&-&bounds.min, &-&bounds.max)).translated(&pivot);
        }
        *cells = turned.translated(&pivot);
        return Ok(());
    }
    let turned = Rect::spanning(&turn.point(&area.min), &turn.point(&area.max));
    // Halves round toward zero, so that turning back, or four times, returns to the same place.
    let slack = &area.size() - &turned.size();
    let shift = &(&area.min + &Point::new(slack.x / 2, slack.y / 2)) - &turned.min;
    *cells = cells.turned_paced(turn, pace).await.translated(&shift);
    *area = turned.translated(&shift);
    Ok(())
}

/// Repeats the area rightward and downward, doubling what there is each time.
async fn tile(piece: &mut Piece, copies: [u64; 2], gap: u64, pace: &Pace) -> Result<(), EditError> {
    let leaves = copies.into_iter().fold(piece.cells.root().leaves().max(1), u64::saturating_mul);
    if leaves > MAX_LEAVES as u64 {
        return Err(EditError::TooManyCopies);
    }
    let size = piece.area.size();
    let steps = [Point::new(size.x + gap, 0), Point::new(0, size.y + gap)];
    for (step, wanted) in steps.into_iter().zip(copies) {
        let mut made = 1;
        while made < wanted {
            let more = made.min(wanted - made);
            let way = Point::new(&step.x * more, &step.y * more);
            piece.cells = piece.cells.blend_paced(Blend::Or, &piece.cells.translated(&way), pace).await;
            piece.area = piece.area.union(&piece.area.translated(&way));
            made += more;
        }
    }
    Ok(())
}
