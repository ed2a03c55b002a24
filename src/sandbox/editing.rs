//! Changes to the world that are not gestures, and their undoing.

use std::rc::Rc;

use dashu_int::UBig;

use super::Sandbox;
use super::desk::{Desk, State};
use super::errand::Effect;
use crate::engine::Evolver;
use crate::format::About;
use crate::number::readable;
use crate::pattern::random::{self, Amount};
use crate::pattern::{Blend, Pattern, Point, Rect, Turn};
use crate::picture::Zoom;
use crate::rule::Rule;
use crate::world::World;

impl Sandbox {
    /// The cells in the selection, or all of them if there is none.
    pub fn selected_cells(&self) -> Pattern {
        let cells = &self.world().cells;
        self.desk.state.selection.as_ref().map_or(cells.clone(), |area| cells.inside(area))
    }

    /// Ends whatever was under way, and opens an undo step.
    fn before_change(&mut self, label: &'static str) {
        self.drag = None;
        if self.options.runs_while_drawing {
            self.runner.interrupt()
        } else {
            self.runner.stop()
        }
        self.desk.record(label, false);
    }

    pub(super) fn edit(&mut self, label: &'static str, cells: Pattern) {
        let world = self.world().with_cells(&cells);
        if world.cells != self.world().cells {
            self.before_change(label);
            self.desk.change(world);
        }
        self.warn_of_cells_left_out(&cells);
    }

    fn warn_of_cells_left_out(&mut self, wanted: &Pattern) {
        let (wanted, kept) = (wanted.population(), self.world().cells.population());
        if wanted > kept {
            self.notices.tell(format!("Cells outside the world were left out: {}.", readable(wanted - kept)));
        }
    }

    /// Swaps the selection's cells for others, which lie in `area`.
    pub(super) fn replace_selection(&mut self, label: &'static str, cells: &Pattern, area: Option<Rect>) {
        let Some(old) = &self.desk.state.selection else { return };
        self.edit(label, self.world().cells.outside(old).blend(Blend::Or, cells));
        self.desk.state.selection = area.and_then(|area| self.world().rule.topology.clip(&area));
    }

    /// Puts another world in this one's place, as one undo step.
    pub(super) fn replace_world(&mut self, label: &'static str, state: State) {
        self.halt();
        self.cancel_world_changes();
        self.notices.change_world();
        self.worlds_begun += 1;
        let lineage = self.worlds_begun;
        self.change_desk(|desk| {
            desk.record(label, true);
            desk.begin(State { lineage, ..state });
        });
    }

    pub(super) fn halt(&mut self) {
        self.drag = None;
        self.runner.stop();
    }

    pub(super) fn clear(&mut self) {
        let world = World { rule: self.world().rule.clone(), ..World::default() };
        self.replace_world("clear", State { world, ..State::default() });
        // Far out or far away, an empty board would be hard to draw on.
        if self.desk.view.zoom().shift() > 0 {
            self.fit(Zoom::USUAL);
        }
    }

    pub(super) fn reset_generation(&mut self) {
        self.before_change("counter reset");
        let mut state = self.desk.state.clone();
        state.world.generation = UBig::ZERO;
        self.desk.begin(state);
    }

    pub(super) fn set_rule(&mut self, rule: Rule) {
        if rule == self.world().rule {
            return;
        }
        let (old, world) = (self.world().clone(), self.world().with_rule(rule));
        self.before_change("rule change");
        self.desk.state.selection = self.desk.state.selection.take().and_then(|area| world.rule.topology.clip(&area));
        self.desk.change(world);
        self.warn_of_cells_left_out(&old.cells);
        if self.world().rule.topology.is_bounded() && self.world().rule.topology != old.rule.topology {
            self.fit(self.desk.view.zoom().max(Zoom::USUAL));
        }
    }

    pub(super) fn set_about(&mut self, about: About) {
        if about != *self.desk.state.about {
            self.before_change("naming");
            (self.desk.state.about, self.desk.state.is_edited, self.on_disk) = (Rc::new(about), true, None);
        }
    }

    /// Work that has not yet changed the world is the latest thing done, so it is what is undone.
    pub(super) fn undo(&mut self) {
        self.halt();
        if self.is_changing_world() { self.cancel_world_changes() } else { self.change_desk(Desk::undo) }
    }

    pub(super) fn redo(&mut self) {
        self.halt();
        self.cancel_world_changes();
        self.change_desk(Desk::redo);
    }

    pub(super) fn erase(&mut self) {
        self.replace_selection("erase", &Pattern::default(), None);
    }

    pub(super) fn invert(&mut self) {
        let Some(area) = &self.desk.state.selection else { return };
        let cells = &self.world().cells;
        self.edit("invert", cells.blend(Blend::Xor, &cells.filled_like(area)));
    }

    /// Turns the held shape, else the selection, else the shape in the picker.
    pub(super) fn turn(&mut self, turn: Turn) {
        let Some(area) = self.desk.state.selection.clone().filter(|_| !self.shelf.is_held) else {
            return self.shelf.turn(turn);
        };
        let turned = Rect::spanning(&turn.point(&area.min), &turn.point(&area.max));
        // Halves round toward zero, so that turning back, or four times, returns to the same place.
        let slack = &area.size() - &turned.size();
        let shift = &(&area.min + &Point::new(slack.x / 2, slack.y / 2)) - &turned.min;
        let cells = self.selected_cells().turned(turn).translated(&shift);
        self.replace_selection(if turn.swap { "rotate" } else { "mirror" }, &cells, Some(turned.translated(&shift)));
    }

    /// Where a random population goes: the selection, else the view.
    pub fn area_to_fill(&self) -> Option<Rect> {
        self.world().rule.topology.clip(&self.desk.state.selection.clone().unwrap_or(self.desk.view.visible()))
    }

    pub(super) fn scatter(&mut self, amount: Amount, seed: u64) {
        let Some(area) = self.area_to_fill() else {
            return self.notices.fail("The view is outside the world. Fit brings it back.");
        };
        self.cancel_world_changes();
        let target = area.clone();
        self.start_errand(
            ("Scattering", Effect::ChangesWorld),
            async move |pace| random::scatter(&target, amount, seed, pace).await.map_err(|error| error.to_string()),
            move |sandbox, cells| match cells {
                Ok(cells) => sandbox.edit("random", sandbox.world().cells.outside(&area).blend(Blend::Or, &cells)),
                Err(message) => sandbox.notices.fail(message),
            },
        );
    }

    /// The selection's cells live one generation as if alone, and stay within it.
    pub(super) fn advance_selection(&mut self) {
        let Some(area) = self.desk.state.selection.clone().filter(|_| !self.is_changing_world()) else { return };
        if self.world().rule.flashes() {
            return self.notices.fail("Under a rule that flashes the whole plane, one area cannot advance alone.");
        }
        self.halt();
        let (part, settings) = (self.world().with_cells(&self.selected_cells()), self.engine_settings());
        let before = self.world().clone();
        self.start_errand(
            ("Advancing", Effect::ChangesWorld),
            async move |pace| {
                Evolver::new(settings)
                    .advance(&part, &UBig::ONE, pace)
                    .await
                    .finished()
                    .map_err(|error| error.to_string())
            },
            move |sandbox, next| match next {
                Ok(_) if !sandbox.world().is(&before) => {
                    sandbox.notices.tell("The world changed, so the area was not advanced.")
                }
                Ok(next) => {
                    let cells = sandbox.world().cells.outside(&area).blend(Blend::Or, &next.cells.inside(&area));
                    sandbox.edit("advance", cells);
                }
                Err(cause) => sandbox.notices.fail(format!("Cannot advance the area: {cause}.")),
            },
        );
    }
}
