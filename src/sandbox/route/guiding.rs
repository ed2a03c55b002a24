//! Where the actions of wonders, tours, lessons and puzzles go.

use crate::format::{About, Document};
use crate::pattern::{Blend, Pattern};
use crate::sandbox::action::{Mirrors, OpenAs};
use crate::sandbox::explore::{self, Wonder};
use crate::sandbox::options::Speed;
use crate::sandbox::outbox::Prompt;
use crate::sandbox::puzzles::{Track, course, level_of};
use crate::sandbox::tab::{Change, NewWorld, Piece, StepKind, Tab, TabId};
use crate::sandbox::tools::Tool;
use crate::sandbox::{Sandbox, clipboard};

impl Sandbox {
    /// Says whether there was room for it.
    pub(super) fn open_document(&mut self, document: Document, purpose: OpenAs) -> bool {
        let id = self.tab().id();
        let outcome = self.destination(id).place(NewWorld { document, ..NewWorld::default() }, purpose);
        match &outcome {
            Ok(()) => self.leave_world(id),
            Err(cause) => self.outbox.notices.fail(cause.to_string()),
        }
        outcome.is_ok()
    }

    pub(super) fn open_wonder(&mut self, index: usize, wonder: &Wonder) {
        if self.open_document(wonder.document.clone(), OpenAs::World) {
            self.tours.begin(index, wonder.stops.clone(), self.tabs.shown());
            self.library.put_down();
            self.tour_to(Some(0));
            self.tabs.shown_mut().end_glide();
            self.outbox.prompts.push(Prompt::ClearBoard);
        }
    }

    pub(super) fn print(&mut self, text: String) {
        if let Some(task) = explore::print(text) {
            self.tasks.start(task, |sandbox, wonder| match wonder {
                Ok(wonder) => sandbox.open_wonder(explore::printer_index(), &wonder),
                Err(cause) => sandbox.outbox.notices.fail(format!("Cannot print that: {cause}.")),
            });
        }
    }

    pub(super) fn tour_to(&mut self, place: Option<usize>) {
        let tab = self.tabs.shown_mut();
        let Some(place) = place else { return self.tours.leave(tab.id()) };
        let Some(stop) = self.tours.go_to(place, tab) else { return };
        tab.set_own_speed(Speed::at_least(stop.shot.speed));
        self.runner.cancel();
        if let Some(generation) = stop.at {
            self.go_to(generation.into(), Some(StepKind::Jump));
        }
        self.run_tour_on();
    }

    /// Once a stop's generation has been reached.
    pub(super) fn run_tour_on(&mut self) {
        if self.runner.moving_tab().is_none() && self.tours.take_cue_to_run(self.tabs.shown()) {
            self.runner.run(self.tabs.shown());
        }
    }

    /// Keeps what is being shown in view, as the board changes size.
    pub(super) fn frame_guide(&mut self) {
        let tab = self.tabs.shown_mut();
        if let Some(tour) = self.tours.in_tab(tab) {
            tour.frame(tab);
            tab.end_glide();
        } else if let Some(stage) = tab.puzzle().map(|puzzle| puzzle.stage()) {
            tab.fit_area(&stage);
        }
    }

    pub(super) fn open_level(&mut self, index: usize) {
        if self.puzzles.is_too_soon() {
            return;
        }
        match self.puzzles.open_level(index, &mut self.tabs) {
            Ok(()) => self.leave_world(self.tab().id()),
            Err(cause) => self.outbox.notices.fail(cause.to_string()),
        }
    }

    /// Goes on with the lesson that is open, or else with the first that is not done.
    pub(super) fn learn(&mut self) {
        let is_lesson = |&index: &usize| course()[index].track == Track::Lessons;
        let open = self.tabs().iter().filter_map(level_of).find(is_lesson);
        let undone = (0..course().len())
            .filter(is_lesson)
            .find(|&index| !self.options.scores.contains_key(&course()[index].key));
        self.open_level(open.or(undone).unwrap_or(0));
    }

    /// A puzzle that comes on the board finds a plain pencil, and nothing in its way.
    pub(super) fn follow_puzzle(&mut self) {
        let tab = self.tabs.shown();
        if self.puzzles.follow(tab) {
            let has_shapes = tab.puzzle().is_some_and(|puzzle| !puzzle.shapes.is_empty());
            self.tools.take_up(if has_shapes { Tool::Select } else { Tool::Draw }, &mut self.library);
            self.tools.set_brush(1, Mirrors::None, tab);
            self.outbox.notices.change_world();
            self.outbox.prompts.push(Prompt::ClearBoard);
            self.frame_guide();
        }
    }

    /// Brings back the cells that the player built, at once. Says whether the puzzle had been run.
    pub(super) fn rewind_puzzle(&mut self) -> bool {
        let tab = self.tabs.shown_mut();
        let world = tab.timeline().first_world().clone();
        let has_run = tab.puzzle().is_some() && world.generation != tab.world().generation;
        if has_run {
            self.runner.cancel();
            tab.apply(Change::Show { previous: world.cells.clone(), world, step: Some(StepKind::Rewind) });
        }
        has_run
    }

    pub(super) fn check_puzzle(&mut self) {
        if !self.puzzles.is_too_soon() {
            self.rewind_puzzle();
            self.tools.end_drag();
            self.library.put_down();
            self.outbox.notices.change_world();
            self.runner.run(self.tabs.shown());
        }
    }

    pub(super) fn answer(&mut self, choice: usize) {
        if !self.puzzles.is_too_soon() && self.puzzles.answer(choice) {
            self.check_puzzle();
        }
    }

    pub(super) fn clear_attempt(&mut self) {
        self.rewind_puzzle();
        let tab = self.tabs.shown_mut();
        if let Some(fixed) = tab.puzzle().map(|puzzle| puzzle.fixed.clone()) {
            tab.apply(Change::Cells(StepKind::Erase, fixed));
            tab.select(None);
        }
    }

    pub(super) fn pick_puzzle_shape(&mut self, index: usize) {
        let Some(shape) = self.tab().puzzle().and_then(|puzzle| puzzle.shapes.get(index)).cloned() else { return };
        self.rewind_puzzle();
        let tab = self.tabs.shown_mut();
        tab.select(None);
        let document = Document { world: tab.world().with_cells(&shape.cells), about: About::named(&shape.name) };
        self.library.pick_unlisted(&document, tab, &mut self.outbox.notices);
    }

    /// A shape that has been laid in a puzzle floats, since it will hardly be right at the first try.
    pub(super) fn float_laid_shape(&mut self, beneath: Pattern) {
        let tab = self.tabs.shown_mut();
        let cells = tab.world().cells.blend(Blend::Subtract, &beneath);
        let is_only_added = beneath.blend(Blend::Or, &cells) == tab.world().cells;
        match cells.bounds() {
            Some(area) if is_only_added => tab.float(Piece { cells, beneath, area, is_picked: true, lassoed: None }),
            Some(_) => {}
            // It was refused, so it stays in hand.
            None if is_only_added => self.library.take_up_again(),
            None => {}
        }
    }

    pub(super) fn hand_out(&self, tab: &Tab) -> Option<Document> {
        self.attempt().filter(|_| tab.id() == self.tab().id())?.hand_out(tab)
    }

    pub(super) fn copy_link(&mut self, document: Option<Document>) {
        let site = self.host.own_site.as_ref().unwrap_or(&self.options.site);
        let task = document.map(|document| clipboard::copy_link(document, self.tab().camera(), site));
        self.copy(task);
    }

    /// A level that has only been looked at leaves nothing behind.
    pub(super) fn close_level(&mut self, id: TabId) {
        if let Some(own) = self.puzzles.came_from().filter(|_| self.tab().id() == id) {
            self.tabs.show(own);
        }
        let has_own_work = |tab: &Tab| tab.is_edited() || tab.draft().is_some();
        if let Some(snapshot) = self.tabs.drop_tab(id).filter(has_own_work).and_then(|tab| tab.worth_keeping()) {
            self.storage.discard_closed(id, snapshot);
        }
    }
}
