//! Learn Life: short lessons, played in a tab of their own.

mod course;

use serde::{Deserialize, Serialize};

use super::options::Speed;
use super::outbox::{Outbox, Prompt};
use super::tab::{Change, NewWorld, Revision, Snapshot, Tab, TabId};
use super::tabs::Tabs;
use crate::builtin;
use crate::format::{About, Document};
use crate::pattern::{Pattern, Point, Rect};
use course::Task;
pub use course::{Ask, LESSONS};

/// Slow enough to check a guess by.
const WATCHING_NOTCH: u16 = 1;
/// Cells left free around a task's own.
const STAGE_MARGIN: i64 = 4;

/// Where the player is in the course. The field names are a stored format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    lesson: usize,
    task: usize,
    is_done: bool,
}

/// A lesson under way.
pub struct Progress {
    tab: TabId,
    place: Place,
    guess: Option<usize>,
    speed: Speed,
    /// The cells that the task began with, and when its board was set.
    start: Pattern,
    begun: Revision,
}

impl Progress {
    pub fn lesson(&self) -> usize {
        self.place.lesson
    }

    pub fn guess(&self) -> Option<usize> {
        self.guess
    }

    pub fn is_done(&self) -> bool {
        self.place.is_done
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn current(&self) -> &'static Task {
        &LESSONS[self.place.lesson].tasks[self.place.task]
    }

    pub fn is_last(&self) -> bool {
        self.next_place().is_none()
    }

    fn at(place: Place, tab: &Tab) -> Self {
        let is_watched = matches!(LESSONS[place.lesson].tasks[place.task].asks, Ask::Guess(..));
        Self {
            tab: tab.id(),
            place,
            guess: None,
            speed: if is_watched { WATCHING_NOTCH.into() } else { Speed::default() },
            start: tab.timeline().first_world().cells.clone(),
            begun: tab.version().begun,
        }
    }

    fn next_place(&self) -> Option<Place> {
        let Place { lesson, task, .. } = self.place;
        if task + 1 < LESSONS[lesson].tasks.len() {
            Some(Place { lesson, task: task + 1, is_done: false })
        } else {
            (lesson + 1 < LESSONS.len()).then_some(Place { lesson: lesson + 1, ..Place::default() })
        }
    }

    /// Also when the board changes size, as it does to make room for the lesson's card.
    fn frame(&self, tab: &mut Tab) {
        let stage = self.start.bounds().unwrap_or(Rect::sized(Point::ORIGIN, 1, 1));
        tab.fit_area(&stage.grown(STAGE_MARGIN));
    }

    fn prompt(&self) -> Prompt {
        Prompt::LessonTask { shows_why: self.place.lesson == 0 }
    }
}

/// What the rest of the game must do after a turn in a lesson.
#[derive(Debug, PartialEq, Eq)]
pub enum Cue {
    None,
    /// A task has been set, so the pencil is taken up and nothing runs.
    NewTask,
    Run,
    Leave,
}

/// At most one lesson is under way.
#[derive(Default)]
pub struct Lessons {
    progress: Option<Progress>,
    /// The tab to go back to.
    came_from: Option<TabId>,
}

impl Lessons {
    pub fn in_tab(&self, tab: TabId) -> Option<&Progress> {
        self.progress.as_ref().filter(|progress| progress.tab == tab)
    }

    pub fn place_in(&self, tab: TabId) -> Option<Place> {
        Some(self.in_tab(tab)?.place)
    }

    /// In the tab of the lesson under way, else in a new one.
    pub fn start(&mut self, lesson: usize, tabs: &mut Tabs, outbox: &mut Outbox) -> Cue {
        if lesson >= LESSONS.len() {
            return Cue::None;
        }
        if self.in_tab(tabs.shown().id()).is_none() {
            self.came_from = Some(tabs.shown().id());
        }
        if let Some(progress) = &self.progress {
            tabs.show(progress.tab);
        } else if let Err(error) = tabs.add() {
            outbox.notices.fail(error.to_string());
            return Cue::None;
        }
        self.set_task(Place { lesson, ..Place::default() }, tabs.shown_mut(), outbox)
    }

    /// Goes on in a tab that a start has brought back. A place that the course no longer has leaves a plain tab.
    pub fn resume(&mut self, place: Place, tab: &Tab, outbox: &mut Outbox) {
        if LESSONS.get(place.lesson).is_some_and(|lesson| place.task < lesson.tasks.len()) {
            outbox.prompts.push(self.progress.insert(Progress::at(place, tab)).prompt());
        }
    }

    pub fn answer(&mut self, guess: Option<usize>, tab: &mut Tab, outbox: &mut Outbox) -> Cue {
        let Some(progress) = self.progress.as_mut().filter(|progress| progress.tab == tab.id()) else {
            return Cue::None;
        };
        if guess.is_some() {
            progress.guess = guess;
            return Cue::Run;
        }
        match progress.next_place() {
            Some(place) => self.set_task(place, tab, outbox),
            None => Cue::Leave,
        }
    }

    /// Sees whether the task in this tab is done.
    pub fn check(&mut self, tab: &mut Tab, outbox: &mut Outbox) -> Cue {
        let Some(progress) = self.progress.as_mut().filter(|progress| progress.tab == tab.id() && !progress.is_done())
        else {
            return Cue::None;
        };
        let task = progress.current();
        let has_other_cells = tab.is_edited() || tab.version().begun != progress.begun;
        // The conclusion speaks of the task's own cells, and would be false of any others.
        if task.board.is_some() && task.asks != Ask::Draw && has_other_cells {
            let place = progress.place;
            let cue = self.set_task(place, tab, outbox);
            outbox.notices.tell("This task needs these very cells. You can draw once it is done.");
            return cue;
        }
        progress.place.is_done = (task.is_done)(tab.world(), &progress.start);
        Cue::None
    }

    pub fn set_speed(&mut self, speed: Speed) {
        if let Some(progress) = &mut self.progress {
            progress.speed = speed;
        }
    }

    pub fn frame(&self, tabs: &mut Tabs) {
        if let Some(progress) = &self.progress
            && let Some(tab) = tabs.find_mut(progress.tab)
        {
            progress.frame(tab);
        }
    }

    /// Closes the lesson's tab, and gives whatever the player drew in it.
    pub fn leave(&mut self, tabs: &mut Tabs) -> Option<(TabId, Snapshot)> {
        let lesson_tab = self.progress.take()?.tab;
        if let Some(own) = self.came_from.take().filter(|_| tabs.shown().id() == lesson_tab) {
            tabs.show(own);
        }
        Some((lesson_tab, tabs.drop_tab(lesson_tab).filter(Tab::is_edited)?.worth_keeping()?))
    }

    fn set_task(&mut self, place: Place, tab: &mut Tab, outbox: &mut Outbox) -> Cue {
        if let Some(board) = LESSONS[place.lesson].tasks[place.task].board {
            let world = builtin::read(&format!("x = 0, y = 0\n{board}")).swap_remove(0).world;
            let document = Document { world, about: About::named("Learn Life") };
            tab.apply(Change::Begin(Box::new(NewWorld { document, ..NewWorld::default() })));
        }
        let progress = self.progress.insert(Progress { start: tab.world().cells.clone(), ..Progress::at(place, tab) });
        progress.frame(tab);
        outbox.prompts.push(progress.prompt());
        outbox.notices.change_world();
        Cue::NewTask
    }
}

#[cfg(test)]
mod tests;
