//! What a tab's comments say beyond their words: labels, a speed, and a puzzle that limits the edits.

use std::rc::Rc;

use super::Tab;
use super::change::Change;
use crate::format::script::{Note, Script};
use crate::format::{About, Document};
use crate::pattern::Blend;
use crate::puzzle::{Goal, Puzzle, Refusal};
use crate::sandbox::options::Speed;

/// A puzzle's run takes about so many seconds, unless it is very short.
const SECONDS_A_PUZZLE: f64 = 6.0;

/// The comments, read.
#[derive(Default)]
pub(super) struct Briefing {
    source: Rc<About>,
    script: Script,
    puzzle: Option<Rc<Puzzle>>,
}

impl Briefing {
    fn speed(&self) -> Option<Speed> {
        let of_puzzle = self.puzzle.as_ref().map(|puzzle| {
            let period =
                puzzle.goals.iter().map(|goal| if let Goal::Period(period) = goal { *period } else { 0 }).max();
            ((puzzle.generations + period.unwrap_or(0)) as f64 / SECONDS_A_PUZZLE).max(2.0)
        });
        self.script.generations_a_second.or(of_puzzle).map(Speed::at_least)
    }
}

impl Tab {
    pub fn notes(&self) -> &[Note] {
        &self.briefing.script.notes
    }

    pub fn puzzle(&self) -> Option<&Rc<Puzzle>> {
        self.briefing.puzzle.as_ref()
    }

    /// Most tabs have none, and go at the speed in the options.
    pub fn own_speed(&self) -> Option<Speed> {
        self.speed
    }

    pub fn set_own_speed(&mut self, speed: Speed) {
        self.speed = Some(speed);
    }

    /// What a file or a link holds: the present, or of a puzzle the attempt.
    pub fn document(&self) -> Document {
        let world = if self.puzzle().is_some() { self.timeline.first_world() } else { self.world() };
        Document { world: world.clone(), about: self.about().clone() }
    }

    /// What others are given. The attempt at a puzzle that has no par yet is its maker's proof, so it is left out.
    pub fn shared_document(&self) -> Document {
        let mut document = self.document();
        if let Some(puzzle) = self.puzzle().filter(|puzzle| puzzle.par.is_none()) {
            document.world = document.world.with_cells(&puzzle.fixed);
        }
        document
    }

    /// Whether the comments that were read are still the tab's, as they are not in the middle of a change.
    pub(super) fn is_briefed(&self) -> bool {
        Rc::ptr_eq(&self.state.about, &self.briefing.source)
    }

    /// Another world brings its own speed, or none.
    pub(super) fn read_comments(&mut self, is_another_world: bool) {
        let about = &self.state.about;
        if !self.is_briefed() {
            let puzzle = Puzzle::read(about).and_then(Result::ok).map(Rc::new);
            self.briefing = Briefing { source: about.clone(), script: Script::of(about), puzzle };
        }
        if is_another_world {
            self.speed = self.briefing.speed();
        }
    }

    pub(super) fn check_against_puzzle(&self, change: &Change) -> Result<(), Refusal> {
        let Some(puzzle) = self.puzzle() else { return Ok(()) };
        let cells = match change {
            Change::Cells(_, cells)
            | Change::MoreDrawing(cells)
            | Change::Piece(_, _, cells)
            | Change::Adopt(cells, _) => cells,
            Change::Flips(_, flips) => &flips.cells,
            Change::Rule(_) | Change::ResetGeneration | Change::MoveEditToStart(_) => return Err(Refusal::Setting),
            _ => return Ok(()),
        };
        if self.world().generation != *self.timeline.start() {
            return Err(Refusal::NotAtStart);
        }
        // Whatever a damaged file has outside the zone can still be cleared away.
        if *cells == puzzle.fixed { Ok(()) } else { puzzle.admits(&cells.blend(Blend::Xor, &self.world().cells)) }
    }
}
