//! Where handling goes: to the shape in hand, or else to the selection.

use std::time::Duration;

use crate::pattern::{Lattice, Turn};
use crate::sandbox::Sandbox;
use crate::sandbox::action::{Direction, Handling};
use crate::sandbox::explain::Placement;
use crate::sandbox::outbox::Prompt;
use crate::sandbox::tasks::{Effect, Task};
use crate::sandbox::tools::edit::{Editing, is_heavy};
use crate::sandbox::tools::handling;
use crate::sandbox::tools::selection::{self, Rewrite};

/// An edit that takes no longer is made at once, before whatever the player does next.
const AT_ONCE: Duration = Duration::from_millis(5);

impl Sandbox {
    pub(super) fn is_changing_world(&self) -> bool {
        self.tasks.has(Effect::Changes(self.tab().id()))
    }

    /// Whether the keys that move and turn things mean the selection.
    pub(super) fn handles_selection(&self) -> bool {
        self.library.held().is_none() && self.tab().selection().is_some()
    }

    pub(super) fn handle(&mut self, handling: Handling) {
        self.tools.end_drag();
        self.edit(handling::handle(self.tab(), handling, self.engine_settings()));
    }

    /// A light world is changed without a task, so a run that goes on through edits goes on through this.
    pub(super) fn rewrite(&mut self, how: Rewrite) {
        match selection::rewrite(self.tab(), how) {
            Some(Editing(task)) if !is_heavy(&self.world().cells) => {
                task.finish().make(self.tabs.shown_mut(), &mut self.library, &mut self.outbox.notices);
            }
            editing => self.edit(editing),
        }
    }

    /// While one edit is being worked out, the next would be for a world that is about to change, and is dropped.
    pub(super) fn edit(&mut self, editing: Option<Editing>) {
        let Some(Editing(task)) = editing else { return };
        if self.is_changing_world() {
            return self.outbox.notices.tell("The last change is still being worked out, so that was not done.");
        }
        let id = self.tab().id();
        self.runner.cancel();
        self.start_at_once(task, move |sandbox, edit| {
            if let Some(tab) = sandbox.tabs.find_mut(id) {
                edit.make(tab, &mut sandbox.library, &mut sandbox.outbox.notices);
            }
        });
    }

    fn start_at_once<T: 'static>(&mut self, task: Task<T>, end: impl FnOnce(&mut Self, T) + 'static) {
        self.tasks.cancel(Effect::Tries);
        let is_first = self.tasks.is_empty();
        self.tasks.start(task, end);
        if is_first && let Some(ending) = self.tasks.run_until((self.host.clock)() + AT_ONCE) {
            ending(self);
        }
    }

    pub(super) fn turn(&mut self, turn: Turn) {
        if self.handles_selection() { self.handle(Handling::Turn(turn)) } else { self.turn_shape(turn) }
    }

    pub(super) fn turn_shape(&mut self, turn: Turn) {
        let lattice = self.world().rule.lattice();
        if let Some(shape) = self.library.shape().filter(|shape| lattice == Lattice::Square && is_heavy(shape)).cloned()
        {
            let work = async move |pace: &_| (shape.turned_paced(turn, pace).await, shape);
            self.start_at_once(Task::new("Turning", Effect::Other, work), |sandbox, (turned, shape)| {
                sandbox.library.exchange(&shape, turned);
            });
        } else if let Err(cause) = self.library.turn(turn, lattice) {
            self.outbox.notices.fail(cause.to_string());
        }
    }

    pub(super) fn step_alone(&mut self, direction: Direction) {
        let Some(shape) = self.library.held().cloned() else { return self.handle(Handling::Step(direction)) };
        let world = handling::alone(self.world(), &shape);
        let settings = self.engine_settings();
        let work = async move |pace: &_| handling::stepped(&world, direction, settings, pace).await;
        self.start_at_once(Task::new("Advancing", Effect::Other, work), move |sandbox, stepped| match stepped {
            Ok(cells) if cells.is_empty() => sandbox.outbox.notices.tell("In the next generation the shape has died."),
            Ok(cells) => sandbox.library.exchange(&shape, cells),
            Err(cause) => sandbox.outbox.notices.fail(cause.to_string()),
        });
    }

    /// The shape in hand or the floating selection, where it is now.
    pub(super) fn placement(&self) -> Option<Placement> {
        let tab = self.tab();
        let shape = self.ghost()?;
        let surroundings = match self.library.held() {
            Some(_) => self.library.placing().surroundings(&shape, &tab.world().cells)?,
            None if tab.piece().is_some() || self.tools.is_moving_cells() => tab.unselected_cells(),
            None => return None,
        };
        Some(Placement { shape, surroundings })
    }

    pub(super) fn try_nearby(&mut self) {
        let tab = self.tabs.shown();
        let selected = || Placement { shape: tab.selected_cells(), surroundings: tab.unselected_cells() };
        let Some(placement) = self.placement().or_else(|| self.handles_selection().then(selected)) else { return };
        self.runner.cancel();
        self.tools.end_drag();
        self.tasks.cancel(Effect::Tries);
        self.tasks.start(self.aiming.try_nearby(tab, placement), |sandbox, tried| {
            sandbox.aiming.keep(tried);
            sandbox.outbox.prompts.push(Prompt::Choices);
        });
    }

    pub(super) fn take_choice(&mut self, index: usize) {
        let sweep = self.aiming.tried(self.tab()).and_then(|tried| tried.sweep.as_ref());
        let Some(shape) = sweep.and_then(|sweep| sweep.choices.get(index)).map(|choice| choice.shape.clone()) else {
            return;
        };
        if self.handles_selection() {
            self.handle(Handling::Become(shape));
        } else {
            self.library.lay(&shape, self.tabs.shown_mut());
        }
    }
}
