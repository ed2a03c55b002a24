//! Learn Life: short lessons played on the real board, while the player's own world waits.

mod course;

use super::desk::{Desk, State};
use super::{Sandbox, Speed, Tool};
use crate::builtin;
use crate::format::About;
use crate::pattern::{Pattern, Point, Rect};
use crate::picture::Zoom;
use course::Task;
pub use course::{Ask, LESSONS};

/// No world of the player's has it.
const LESSON_LINEAGE: u64 = u64::MAX;

pub struct Progress {
    pub lesson: usize,
    pub task: usize,
    pub guess: Option<usize>,
    pub is_done: bool,
    start: Pattern,
    pub(super) own_desk: Desk,
    own_settings: (Speed, bool),
}

impl Progress {
    pub fn current(&self) -> &'static Task {
        &LESSONS[self.lesson].tasks[self.task]
    }

    pub fn is_last(&self) -> bool {
        self.lesson + 1 == LESSONS.len() && self.task + 1 == LESSONS[self.lesson].tasks.len()
    }
}

impl Sandbox {
    pub(super) fn start_lesson(&mut self, lesson: usize) {
        self.leave_lesson();
        if lesson < LESSONS.len() {
            self.halt();
            self.cancel_world_changes();
            let spare = Desk::new(self.desk.view.clone(), self.engine_settings().max_memory);
            let (own_desk, own_settings) =
                (std::mem::replace(&mut self.desk, spare), (self.options.speed, self.shows_why));
            let start = Pattern::default();
            self.lesson =
                Some(Progress { lesson, task: 0, guess: None, is_done: false, start, own_desk, own_settings });
            (self.side, self.dialog) = (None, None);
            self.set_task();
        }
    }

    fn set_task(&mut self) {
        self.halt();
        let Some(progress) = &mut self.lesson else { return };
        (progress.guess, progress.is_done) = (None, false);
        if let Some(board) = progress.current().board {
            let world = builtin::read(&format!("x = 0, y = 0\n{board}")).swap_remove(0).world;
            self.desk.forget_steps();
            self.desk.begin(State {
                world,
                about: About::named("Learn Life").into(),
                lineage: LESSON_LINEAGE,
                ..State::default()
            });
        }
        progress.start = self.desk.state.world.cells.clone();
        self.notices.change_world();
        self.options.speed = if let Ask::Guess(..) = progress.current().asks { 1.into() } else { Speed::default() };
        (self.shows_why, self.tool, self.shelf.is_held) = (progress.lesson == 0, Tool::Draw, false);
        self.frame_lesson();
    }

    /// Also when the board changes size, as it does to make room for the lesson's card.
    pub(super) fn frame_lesson(&mut self) {
        if let Some(progress) = &self.lesson {
            let stage = progress.start.bounds().unwrap_or(Rect::sized(Point::ORIGIN, 1, 1));
            self.desk.view.fit(&stage.grown(4), Zoom::CLOSEST);
        }
    }

    pub(super) fn answer(&mut self, guess: Option<usize>) {
        let Some(progress) = &mut self.lesson else { return };
        if guess.is_some() {
            progress.guess = guess;
            self.run();
        } else if progress.is_last() {
            self.leave_lesson();
        } else {
            progress.task += 1;
            if progress.task == LESSONS[progress.lesson].tasks.len() {
                (progress.lesson, progress.task) = (progress.lesson + 1, 0);
            }
            self.set_task();
        }
    }

    pub(super) fn check_lesson(&mut self) {
        let is_resting = self.drag.is_none();
        let Some(progress) = self.lesson.as_mut().filter(|progress| is_resting && !progress.is_done) else { return };
        let (task, state) = (progress.current(), &self.desk.state);
        // The conclusion speaks of the task's own cells, and would be false of any others.
        if task.board.is_some() && task.asks != Ask::Draw && (state.is_edited || state.lineage != LESSON_LINEAGE) {
            self.set_task();
            return self.notices.tell("This task needs these very cells. You can draw once it is done.");
        }
        progress.is_done = (task.is_done)(&state.world, &progress.start);
    }

    pub(super) fn leave_lesson(&mut self) {
        let Some(Progress { mut own_desk, own_settings, .. }) = self.lesson.take() else { return };
        self.halt();
        self.cancel_world_changes();
        self.notices.change_world();
        own_desk.view.set_screen(self.desk.view.canvas(), self.desk.view.pixel_ratio());
        (self.desk, (self.options.speed, self.shows_why)) = (own_desk, own_settings);
    }
}
