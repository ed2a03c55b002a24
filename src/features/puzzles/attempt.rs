//! The player's try at the puzzle in a tab.
//!
//! A tab is a puzzle because its comments say so, and an attempt is its start. So nothing here needs storing.

use std::rc::Rc;
use std::time::Duration;

use super::course::course;
use super::puzzle::{Fault, Judgement, Puzzle, judge};
use crate::format::Document;
use crate::pattern::Pattern;
use crate::sandbox::{Guide, JobHandle, OpenTab, Options, Priority, Speed, Tab, Task, WorldId};

/// A puzzle's run takes about so many seconds, unless it is very short.
const SECONDS_A_RUN: f64 = 6.0;

/// The comments that were last looked at for a puzzle.
#[derive(PartialEq)]
struct CommentsRead(WorldId, u64);

pub struct Attempt {
    world_id: WorldId,
    puzzle: Rc<Puzzle>,
    key: String,
    level: Option<usize>,
    /// The cells that are being judged.
    start: Option<Pattern>,
    job: Option<JobHandle<Judgement>>,
    judgement: Option<Judgement>,
    /// The judgement is ready at once, but is shown only when the run has got that far.
    has_been_seen: bool,
    answer: Option<usize>,
    /// When the verdict that stands was given.
    judged_at: Option<Duration>,
}

/// What the player has been told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing<'a> {
    Open,
    Solved,
    WrongAnswer,
    Failed(&'a Fault),
}

impl Attempt {
    fn new(tab: &Tab, puzzle: Puzzle) -> Self {
        let rule = &tab.world().rule;
        Self {
            world_id: tab.world_id(),
            level: course().iter().position(|level| level.puzzle == puzzle && level.solved.world.rule == *rule),
            key: puzzle.key(rule),
            puzzle: Rc::new(puzzle),
            start: None,
            job: None,
            judgement: None,
            has_been_seen: false,
            answer: None,
            judged_at: None,
        }
    }

    pub fn of(tab: &OpenTab) -> Option<&Self> {
        tab.state.get()
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Its place in the course.
    pub fn level(&self) -> Option<usize> {
        self.level
    }

    /// Says whether there is now something to watch.
    pub fn give_answer(&mut self, choice: usize) -> bool {
        self.answer = (choice < self.puzzle.choices.len()).then_some(choice);
        self.puzzle.generations > 0
    }

    pub fn answer(&self) -> Option<usize> {
        self.answer
    }

    pub fn judged_at(&self) -> Option<Duration> {
        self.judged_at
    }

    /// The cells or shapes that are on the board.
    pub fn score(&self) -> Option<u32> {
        self.judgement.as_ref()?.score
    }

    pub fn best(&self, options: &Options) -> Option<u32> {
        options.scores.get(&self.key).copied()
    }

    pub fn standing(&self) -> Standing<'_> {
        let judgement = self.judgement.as_ref().filter(|_| self.has_been_seen);
        match (judgement.map(|judgement| &judgement.outcome), self.answer) {
            (None, _) => Standing::Open,
            (Some(Err(fault)), _) => Standing::Failed(fault),
            (_, None) if !self.puzzle.choices.is_empty() => Standing::Open,
            (_, Some(answer)) if !self.puzzle.choices[answer].is_right => Standing::WrongAnswer,
            _ => Standing::Solved,
        }
    }

    /// The lowest score that is known to solve it. A puzzle that solves itself has none.
    pub fn proof(&self) -> Option<u32> {
        let is_work = |&score: &u32| score > 0 || !self.puzzle.choices.is_empty();
        let own = self.score().filter(|_| self.standing() == Standing::Solved).filter(is_work);
        own.into_iter().chain(self.puzzle.par).min()
    }

    /// The puzzle without the attempt, once it has been proved.
    pub(super) fn hand_out(&self, tab: &Tab) -> Option<Document> {
        let mut about = tab.about().clone();
        super::class_comments::strip(&mut about);
        Puzzle { par: Some(self.proof()?), ..Puzzle::clone(&self.puzzle) }.write(&mut about);
        Some(Document { world: tab.timeline().first_world().with_cells(&self.puzzle.fixed), about })
    }

    /// Judges whatever start the tab now has, and keeps a best score.
    fn update(&mut self, tab: &OpenTab, options: &mut Options) {
        let start = tab.timeline().first_world();
        if !self.start.as_ref().is_some_and(|cells| cells.is(&start.cells)) {
            // A solution that someone has sent is judged in the open.
            self.has_been_seen = !tab.is_edited() && !self.puzzle.added_in(&start.cells).is_empty();
            self.start = Some(start.cells.clone());
            self.judgement = None;
            let (puzzle, start) = (self.puzzle.clone(), start.clone());
            let task = Task::new("Judging", async move |pace| judge(&puzzle, &start, pace).await);
            self.job = Some(tab.jobs.start(Priority::Live, task));
        }
        if let Some(job) = self.job.take_if(|job| job.has_ended()) {
            self.judgement = job.take();
        }
        let Some(judgement) = self.judgement.as_ref().filter(|_| !tab.gesture.is_dragging()) else { return };
        self.has_been_seen |= tab.world().generation >= tab.timeline().start() + judgement.shows_after;
        let is_own = tab.is_edited() || self.puzzle.zone.is_none();
        if let Some(score) = self.score().filter(|_| is_own && self.standing() == Standing::Solved) {
            options.note_score(&self.key, score);
        }
    }

    fn guide(&self, tab: &Tab) -> Guide {
        let judgement =
            self.judgement.as_ref().filter(|judgement| self.puzzle.generations > 0 || judgement.outcome.is_err());
        Guide {
            // What decides the attempt stays in view.
            pause_at: judgement.map(|judgement| tab.timeline().start() + judgement.shows_after),
            hides_future: !self.puzzle.allows_aiming,
            // The reasons would give a question's answer away.
            explains_cells: Some(self.puzzle.shows_why && (self.puzzle.choices.is_empty() || self.answer.is_some())),
        }
    }
}

/// Takes up whatever puzzle the tab now has. Says whether that is a new one.
pub fn update(tab: &mut OpenTab, options: &mut Options) -> bool {
    let is_new = read_comments(tab);
    if let Some(mut attempt) = tab.state.remove::<Attempt>() {
        attempt.update(tab, options);
        attempt.judged_at = (attempt.standing() != Standing::Open).then(|| attempt.judged_at.unwrap_or(tab.jobs.now()));
        tab.guide = Some(attempt.guide(tab));
        tab.restrict(attempt.puzzle.clone());
        tab.state.insert(attempt);
    }
    is_new
}

fn read_comments(tab: &mut OpenTab) -> bool {
    let comments = CommentsRead(tab.world_id(), tab.version().about);
    if tab.state.get() == Some(&comments) {
        return false;
    }
    tab.state.insert(comments);
    let puzzle = Puzzle::read(tab.about()).and_then(Result::ok);
    if Attempt::of(tab).is_some_and(|old| old.world_id == tab.world_id() && Some(old.puzzle()) == puzzle.as_ref()) {
        return false;
    }
    if tab.state.remove::<Attempt>().is_some() {
        tab.guide = None;
    }
    let Some(puzzle) = puzzle else { return false };
    let speed = Speed::at_least((puzzle.length() as f64 / SECONDS_A_RUN).max(2.0));
    let speed = tab.own_speed().unwrap_or(speed);
    tab.set_own_speed(speed);
    tab.fit_area(&puzzle.visible_area());
    tab.state.insert(Attempt::new(tab, puzzle));
    true
}
