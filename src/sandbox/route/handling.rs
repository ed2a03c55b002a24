//! Where gestures go, and what moves and turns things: to the shape in hand, or else to the selection.

use std::time::Duration;

use super::Finished;
use crate::pattern::Turn;
use crate::rule::Rule;
use crate::sandbox::Sandbox;
use crate::sandbox::action::{Direction, Gesture, Handling};
use crate::sandbox::scheduler::{Priority, Task};
use crate::sandbox::tabs::OpenTab;
use crate::sandbox::tools::edit::{Editing, WorkedOut, is_heavy};
use crate::sandbox::tools::rule::{self, IfTooSmall};
use crate::sandbox::tools::selection::{self, Rewrite};
use crate::sandbox::tools::{GestureState, Motion, Tool, ToolContext, Tools, handling};

/// An edit that takes no longer is made at once, before whatever the player does next.
const AT_ONCE: Duration = Duration::from_millis(5);

impl Sandbox {
    pub fn take_up_tool(&mut self, tool: Tool) {
        self.tab_mut().gesture.end_drag();
        self.tools.take_up(tool, &mut self.library);
    }

    /// Whether the keys that move and turn things mean the selection.
    pub fn handles_selection(&self) -> bool {
        self.library.held().is_none() && self.tab().selection().is_some()
    }

    pub(in crate::sandbox) fn is_changing_world(&self) -> bool {
        self.tab().edit.is_some() || self.tasks.has_job_of(self.tab().id())
    }

    pub(super) fn gesture(&mut self, gesture: Gesture) {
        let resumes = gesture == Gesture::Cancel && self.tab().gesture.has_stopped_run();
        self.use_tools(|state, tools, context| state.handle(gesture, tools, context));
        if resumes {
            let OpenTab { tab, runner, .. } = self.tab_mut();
            runner.resume(tab);
        }
    }

    pub(super) fn use_tools(
        &mut self,
        work: impl FnOnce(&mut GestureState, &mut Tools, &mut ToolContext) -> Option<Editing>,
    ) {
        let OpenTab { tab, runner, gesture, state, .. } = self.tabs.shown_mut();
        let motion = match runner.is_running() {
            false => Motion::Paused,
            true if self.options.runs_while_drawing => Motion::RunningOn,
            true => Motion::Running,
        };
        let context =
            &mut ToolContext { tab, state, library: &mut self.library, notices: &mut self.outbox.notices, motion };
        let editing = work(gesture, &mut self.tools, context);
        if gesture.needs_a_still_world(motion) {
            runner.stop();
        }
        self.edit(editing);
    }

    pub(super) fn handle(&mut self, handling: Handling) {
        self.tab_mut().gesture.end_drag();
        self.edit(handling::handle(self.tab(), handling, self.scheduler.settings()));
    }

    /// A light world is changed without a job, so a run that goes on through edits goes on through this.
    pub(super) fn rewrite(&mut self, how: Rewrite) {
        match selection::rewrite(self.tab(), how) {
            Some(Editing(task)) if !is_heavy(&self.world().cells) => self.make(task.finish()),
            editing => self.edit(editing),
        }
    }

    pub(super) fn set_rule(&mut self, rule: Rule, if_too_small: IfTooSmall) {
        let is_slow = rule::touches_cells(self.world(), &rule) && is_heavy(&self.world().cells);
        match rule::set(self.tab(), rule, if_too_small) {
            Editing(task) if !is_slow => self.make(task.finish()),
            editing => self.edit(Some(editing)),
        }
    }

    fn make(&mut self, edit: WorkedOut) {
        let prompt = edit.make(self.tabs.shown_mut(), &mut self.library, &mut self.outbox.notices);
        self.outbox.prompts.extend(prompt);
    }

    /// While one edit is being worked out, the next would be for a world that is about to change, and is dropped.
    fn edit(&mut self, editing: Option<Editing>) {
        let Some(Editing(task)) = editing else { return };
        if self.is_changing_world() {
            return self.outbox.notices.tell("The last change is still being worked out, so that was not done.");
        }
        let tab = self.tabs.shown_mut();
        tab.runner.cancel();
        let job = tab.jobs.start(Priority::Foreground, task);
        tab.jobs.hurry(&job, AT_ONCE);
        match job.take() {
            Some(edit) => self.make(edit),
            None => tab.edit = Some(job),
        }
    }

    pub(super) fn turn(&mut self, turn: Turn) {
        if self.handles_selection() { self.handle(Handling::Turn(turn)) } else { self.turn_shape(turn) }
    }

    pub(super) fn turn_shape(&mut self, turn: Turn) {
        let lattice = self.world().rule.lattice();
        if let Some(shape) =
            self.library.shape().filter(|shape| is_heavy(shape) || shape.is_slow_to_turn(lattice)).cloned()
        {
            let work = async move |pace: &_| {
                Finished::Shape(shape.clone(), shape.turned_on_paced(lattice, turn, pace).await.map_err(Into::into))
            };
            self.start_task(Task::new("Turning", work));
        } else if let Err(cause) = self.library.turn(turn, lattice) {
            self.outbox.notices.fail(cause.to_string());
        }
    }

    pub(super) fn step_alone(&mut self, direction: Direction) {
        let Some(shape) = self.library.held().cloned() else { return self.handle(Handling::Step(direction)) };
        let world = handling::alone(self.world(), &shape);
        let settings = self.scheduler.settings();
        let work =
            async move |pace: &_| Finished::Shape(shape, handling::stepped(&world, direction, settings, pace).await);
        self.start_task(Task::new("Advancing", work));
        self.run_jobs(Priority::Foreground, self.scheduler.now() + AT_ONCE);
    }
}
