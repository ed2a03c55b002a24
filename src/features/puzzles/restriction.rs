//! What a puzzle allows in its tab.

use super::puzzle::{self, Puzzle, Refusal};
use crate::format::{About, Document};
use crate::pattern::{Blend, Pattern, Rect};
use crate::sandbox::{Change, Restriction, Tab};

pub fn recognise(document: &mut Document) -> Option<Result<(), String>> {
    puzzle::complete(document);
    let puzzle = Puzzle::read(&document.about)?;
    Some(puzzle.map(drop).map_err(|cause| format!("it opens as a plain pattern and not as a puzzle: {cause}")))
}

impl Restriction for Puzzle {
    fn check(&self, tab: &Tab, change: &Change) -> Result<(), String> {
        let cells = match change {
            Change::Cells(_, cells)
            | Change::MoreDrawing(cells)
            | Change::Piece(_, _, cells)
            | Change::Adopt(cells, _) => cells,
            Change::Flips(_, flips) => &flips.cells,
            Change::Rule(_)
            | Change::Ruled(_)
            | Change::ResetGeneration
            | Change::MoveEditToStart(_)
            | Change::Precede { .. }
            | Change::Rewrite(_) => {
                return Err(Refusal::Setting.to_string());
            }
            _ => return Ok(()),
        };
        if tab.world().generation != *tab.timeline().start() {
            return Err(Refusal::NotAtStart.to_string());
        }
        // Whatever a damaged file has outside the zone can still be cleared away.
        if *cells == self.fixed {
            return Ok(());
        }
        self.admits(&cells.blend(Blend::Xor, &tab.world().cells)).map_err(|refusal| refusal.to_string())
    }

    fn drawable(&self, stroke: &Pattern) -> Pattern {
        self.buildable(stroke)
    }

    fn zone(&self) -> Option<Rect> {
        self.zone.clone()
    }

    fn area(&self) -> Rect {
        self.visible_area()
    }

    fn strip(&self, about: &mut About) {
        puzzle::strip(about);
    }

    /// The attempt at a puzzle that has no par yet is its maker's proof.
    fn redact(&self, document: &mut Document) {
        if self.par.is_none() {
            document.world = document.world.with_cells(&self.fixed);
        }
    }
}
