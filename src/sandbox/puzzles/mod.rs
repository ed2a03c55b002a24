//! Playing a puzzle or a lesson: the attempt on the board, and the way through the course.
//!
//! A tab is a puzzle because its comments say so, and an attempt is its start. So nothing here needs storing.

mod course;

use std::rc::Rc;
use std::time::Duration;

use dashu_int::UBig;

use super::options::Options;
use super::tab::{Change, NewWorld, Revision, Tab, TabId};
use super::tabs::{Tabs, TooManyTabs};
use crate::format::Document;
use crate::job::{Clock, Job};
use crate::pattern::Pattern;
use crate::puzzle::{Fault, Judgement, Puzzle, judge};
pub use course::{Level, Track, course};

/// For so long after a level has opened, a press is taken for the second half of a double tap.
const DOUBLE_TAP_TIME: Duration = Duration::from_millis(450);
const JUDGING_SLICE: Duration = Duration::from_millis(4);

/// The player's try at the puzzle that is showing.
pub struct Attempt {
    world_id: (TabId, Revision),
    puzzle: Rc<Puzzle>,
    key: String,
    level: Option<usize>,
    start: Pattern,
    job: Option<Job<'static, Judgement>>,
    judgement: Option<Judgement>,
    /// The judge knows at once, but tells only when the player has watched that far.
    has_been_seen: bool,
    answer: Option<usize>,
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
    fn new(tab: &Tab, puzzle: &Rc<Puzzle>) -> Self {
        Self {
            world_id: tab.world_id(),
            puzzle: puzzle.clone(),
            level: level_of(tab),
            key: puzzle.key(&tab.world().rule),
            start: Pattern::default(),
            job: None,
            judgement: None,
            has_been_seen: false,
            answer: None,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Its place in the course.
    pub fn level(&self) -> Option<usize> {
        self.level
    }

    pub fn answer(&self) -> Option<usize> {
        self.answer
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

    /// The lens would give a question's answer away.
    pub fn shows_why(&self) -> bool {
        self.puzzle.shows_why && (self.puzzle.choices.is_empty() || self.answer.is_some())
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
        Puzzle { par: Some(self.proof()?), ..Puzzle::clone(&self.puzzle) }.write(&mut about);
        Some(Document { world: tab.timeline().first_world().with_cells(&self.puzzle.fixed), about })
    }
}

/// The tab's place in the course, if it is one of the game's own levels.
pub fn level_of(tab: &Tab) -> Option<usize> {
    let puzzle = tab.puzzle()?;
    course().iter().position(|level| level.puzzle == **puzzle && level.solved.world.rule == tab.world().rule)
}

/// Follows the tab that is showing.
pub struct Puzzles {
    clock: Clock,
    attempt: Option<Attempt>,
    level_opened: Option<Duration>,
    /// The tab to go back to from the course.
    came_from: Option<TabId>,
}

impl Puzzles {
    pub fn new(clock: Clock) -> Self {
        Self { clock, attempt: None, level_opened: None, came_from: None }
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.attempt.as_ref()
    }

    pub fn is_working(&self) -> bool {
        self.attempt.as_ref().is_some_and(|attempt| attempt.job.is_some())
    }

    /// Whether a press now was meant for what was on the screen before.
    pub fn is_too_soon(&self) -> bool {
        self.level_opened.is_some_and(|opened| (self.clock)() < opened + DOUBLE_TAP_TIME)
    }

    /// Takes up whatever puzzle and start the tab now has. Says whether the puzzle is another.
    pub fn follow(&mut self, tab: &Tab) -> bool {
        let is_same = |attempt: &Attempt| {
            attempt.world_id == tab.world_id() && tab.puzzle().is_some_and(|puzzle| Rc::ptr_eq(puzzle, &attempt.puzzle))
        };
        self.attempt.take_if(|attempt| !is_same(attempt));
        let Some(puzzle) = tab.puzzle() else { return false };
        let is_new = self.attempt.is_none();
        let attempt = self.attempt.get_or_insert_with(|| Attempt::new(tab, puzzle));
        let start = tab.timeline().first_world().clone();
        if is_new || !attempt.start.is(&start.cells) {
            // A solution that someone has sent is judged in the open.
            attempt.has_been_seen = !tab.is_edited() && !puzzle.added_in(&start.cells).is_empty();
            attempt.start = start.cells.clone();
            attempt.judgement = None;
            let puzzle = puzzle.clone();
            attempt.job = Some(Job::new(self.clock, async move |pace| judge(&puzzle, &start, pace).await));
        }
        is_new
    }

    /// Goes on judging, and keeps a best score.
    pub fn work(&mut self, tab: &Tab, is_drawing: bool, options: &mut Options) {
        let Some(attempt) = &mut self.attempt else { return };
        if let Some(judgement) = attempt.job.as_mut().and_then(|job| job.run_until((self.clock)() + JUDGING_SLICE)) {
            attempt.judgement = Some(judgement);
            attempt.job = None;
        }
        let Some(judgement) = attempt.judgement.as_ref().filter(|_| !is_drawing) else { return };
        attempt.has_been_seen |= tab.world().generation >= tab.timeline().start() + judgement.shows_after;
        let is_own = tab.is_edited() || attempt.puzzle.zone.is_none();
        if let Some(score) = attempt.score().filter(|_| is_own && attempt.standing() == Standing::Solved) {
            options.note_score(&attempt.key, score);
        }
    }

    /// Where a run stops, so that what decides the attempt stays in view.
    pub fn pause(&self, tab: &Tab) -> Option<UBig> {
        let attempt = self.attempt.as_ref().filter(|attempt| attempt.puzzle.generations > 0)?;
        Some(tab.timeline().start() + attempt.judgement.as_ref()?.shows_after)
    }

    /// Says whether there is now something to watch.
    pub fn answer(&mut self, choice: usize) -> bool {
        let Some(attempt) = self.attempt.as_mut().filter(|attempt| choice < attempt.puzzle.choices.len()) else {
            return false;
        };
        attempt.answer = Some(choice);
        attempt.puzzle.generations > 0
    }

    /// In the tab that the course has, else in a new one.
    pub fn open_level(&mut self, index: usize, tabs: &mut Tabs) -> Result<(), TooManyTabs> {
        let Some(level) = course().get(index) else { return Ok(()) };
        if level_of(tabs.shown()).is_none() {
            self.came_from = Some(tabs.shown().id());
            match tabs.all().iter().find(|tab| level_of(tab).is_some()) {
                Some(tab) => tabs.show(tab.id()),
                None => {
                    tabs.add()?;
                }
            }
        }
        if level_of(tabs.shown()) != Some(index) {
            tabs.shown_mut()
                .apply(Change::Begin(Box::new(NewWorld { document: level.unsolved(), ..NewWorld::default() })));
        }
        self.level_opened = Some((self.clock)());
        Ok(())
    }

    pub fn came_from(&self) -> Option<TabId> {
        self.came_from
    }
}
