//! What a reader has found so far, and the checks that all readers share.

use dashu_int::UBig;

use super::about::{About, printable};
use super::account::Account;
use super::budget::{Budget, Footprint, Limit};
use super::error::{Cause, ReadError, SyntaxError};
use super::text::Lines;
use super::{Answers, Contents, Document, Interpretation, Reading};
use crate::job::Pace;
use crate::number::{parse_count, readable};
use crate::pattern::{Builder, LEAF_LEVEL, Pattern, Point};
use crate::rule::{Rule, RuleBook, Topology};
use crate::world::World;

/// The farthest that a cell may be from its pattern's corner, in a format that lists cells one by one.
pub const MAX_COORDINATE: i64 = 1 << 60;
/// The longest line of settings: a header, a rule, a position or a generation.
pub const MAX_SETTING_BYTES: usize = 4000;
const MAX_SETTINGS: usize = 1000;
pub const MAX_WARNINGS: usize = 10;

/// What can be wrong with the settings or the cell states of any format.
#[derive(Debug, thiserror::Error)]
enum DraftError {
    #[error("a setting is longer than the limit of {MAX_SETTING_BYTES} characters")]
    LongSetting,
    #[error("it sets its rule, position or generation more than {MAX_SETTINGS} times")]
    ManySettings,
    #[error("a cell has state {state}, but the rule {rule} has only {}", match rule.states() { 2 => "two states".into(), states => format!("states 0 to {}", states - 1) })]
    NoSuchState { state: u32, rule: Rule },
}

impl SyntaxError for DraftError {}

/// A document that is still being read.
#[derive(Default)]
pub struct Draft {
    cells: Builder,
    footprint: Footprint,
    pub budget: Budget,
    pub book: RuleBook,
    settings: usize,
    pub rule: Rule,
    pub generation: UBig,
    pub about: About,
    pub warnings: Vec<String>,
    pub account: Account,
    /// Whether the file or the user has set the rule.
    pub has_rule: bool,
    pub answers: Answers,
    pub interpretation: Interpretation,
    /// What labels count from, if that is not the corner of the cells.
    pub corner: Option<Point>,
}

/// Errors are causes, to which the reader adds the line.
impl Draft {
    pub fn new(lines: &Lines) -> Self {
        Self { budget: lines.budget.clone(), ..Self::answered(lines.book, lines.answers) }
    }

    pub fn answered(book: &RuleBook, answers: &Answers) -> Self {
        Self { answers: answers.clone(), ..Self::with_book(book.clone()) }
    }

    /// With a budget of its own.
    pub fn with_book(book: RuleBook) -> Self {
        Self { book, ..Self::default() }
    }

    /// Counts a settings line against the limits. Settings are slow to parse, so a file may have only a few.
    pub fn count_setting(&mut self, text: &str) -> Result<(), Cause> {
        self.settings += 1;
        if text.len() > MAX_SETTING_BYTES {
            return Err(DraftError::LongSetting.into());
        }
        if self.settings > MAX_SETTINGS {
            return Err(DraftError::ManySettings.into());
        }
        Ok(())
    }

    pub fn set_rule(&mut self, text: &str) -> Result<(), Cause> {
        self.count_setting(text)?;
        let rule = self.book.rule(text).or_else(|error| self.book.stand_in.clone().ok_or(error))?;
        if std::mem::replace(&mut self.has_rule, true) && rule != self.rule {
            self.account.spoil();
        }
        self.rule = rule;
        Ok(())
    }

    /// Takes the rule that the user has chosen, if any, in place of the file's.
    pub fn take_answered_rule(&mut self) -> Result<(), Cause> {
        let Some(rule) = self.answers.rule.clone() else { return Ok(()) };
        let earlier = std::mem::replace(&mut self.rule, rule);
        self.set_world(earlier.topology)?;
        if std::mem::replace(&mut self.has_rule, true) && earlier != self.rule {
            self.account.spoil();
        }
        Ok(())
    }

    /// Puts the rule in this world, unless it has named its own.
    pub fn set_world(&mut self, topology: Topology) -> Result<(), Cause> {
        if topology.is_bounded() && !self.rule.topology.is_bounded() {
            let book = self.book.with_definition(self.rule.definition().unwrap_or_default());
            self.rule = book.rule(&format!("{}{topology}", self.rule))?;
        }
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Cause> {
        self.count_setting(text)?;
        let generation = parse_count(text).map_err(|error| Cause::Generation(error.into()))?;
        if !self.generation.is_zero() && generation != self.generation {
            self.account.spoil();
        }
        self.generation = generation;
        Ok(())
    }

    /// Keeps the words of a line as `add` does, and accounts for the line with its mark.
    pub fn note(&mut self, line: &str, add: fn(&mut About, &str), words: &str) {
        if self.about.has_room_for(words) {
            self.account.keep(line);
        }
        add(&mut self.about, words);
    }

    /// Brings `length` cells to life, from (`x`, `y`) rightward.
    pub fn set_run(&mut self, x: i64, y: i64, length: i64) -> Result<(), Cause> {
        self.set_states(x, y, length, 1)
    }

    /// The same for a state above 0 that [`Self::state`] has given. No cell may be set twice.
    pub fn set_states(&mut self, x: i64, y: i64, length: i64, state: u8) -> Result<(), Cause> {
        if [x, y, x.saturating_add(length)].iter().any(|value| value.unsigned_abs() > MAX_COORDINATE as u64) {
            return Err(Cause::TooFar);
        }
        self.budget.spend(Limit::Cells, length as u64)?;
        for column in x >> LEAF_LEVEL..=(x + length - 1) >> LEAF_LEVEL {
            self.footprint.touch(column, y, &self.budget);
            self.budget.check()?;
        }
        // With states, a block is up to nine bitmaps, and each counts as a block.
        let bitmaps = (state.ilog2() + 1) as u64 * (length as u64 >> LEAF_LEVEL);
        if state > 1 && bitmaps > Limit::Blocks.most() {
            return Err(Limit::Blocks.into());
        }
        let added = self.cells.set_states(x, y, length, state);
        Ok(self.budget.spend(Limit::Blocks, added as u64)?)
    }

    /// Sets up to 64 cells from `x = 64 * column`. The caller checks the budget.
    pub fn set_word(&mut self, column: i64, y: i64, cells: u64) {
        if cells != 0 {
            self.footprint.touch(column, y, &self.budget);
            self.cells.set_word(column, y, cells);
        }
    }

    /// Whether the file's rule has more than two states.
    pub fn has_states(&self) -> bool {
        self.rule.states() > 2
    }

    /// A state in the file, if the rule has it.
    pub fn state(&self, state: u32) -> Result<u8, Cause> {
        if state > 1 && state as usize >= self.rule.states() {
            return Err(DraftError::NoSuchState { state, rule: self.rule.clone() }.into());
        }
        Ok(state as u8)
    }

    /// Keeps a warning, unless it is a repeat or there are enough already. Any warning makes the reading partial.
    pub fn warn(&mut self, warning: impl Into<String>) {
        self.account.spoil();
        let warning = printable(&warning.into());
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Gives the cells so far, and starts again with none.
    pub async fn take_cells(&mut self, pace: &Pace) -> Pattern {
        self.footprint = Footprint::default();
        std::mem::take(&mut self.cells).finish(pace).await
    }

    /// The document, with the cells that were set.
    pub async fn finish(mut self, pace: &Pace) -> Reading {
        let cells = self.take_cells(pace).await;
        self.finish_with(&cells)
    }

    /// The same for cells that were drawn from the origin, which go to the middle of a world that they would stick out of.
    pub async fn finish_drawing(mut self, pace: &Pace) -> Reading {
        let cells = self.take_cells(pace).await;
        let cells = self.rule.topology.fitted_in(&cells);
        self.finish_with(&cells)
    }

    /// The same for a grid or a picture. With doubts it is a question, unless the best reading was asked for.
    pub async fn finish_interpreted(mut self, pace: &Pace) -> Result<Reading, ReadError> {
        let interpretation = std::mem::take(&mut self.interpretation);
        if !interpretation.doubts.is_empty() && !self.answers.takes_best_reading {
            return Err(ReadError::new(Cause::Question(interpretation.into())));
        }
        let is_guessed = !interpretation.doubts.is_empty();
        let mut reading = self.finish_drawing(pace).await;
        if is_guessed {
            reading.contents.account.spoil();
        }
        reading.contents.interpretation = Some(interpretation.into());
        Ok(reading)
    }

    /// The document, with cells that the reader has built or moved itself.
    pub fn finish_with(mut self, cells: &Pattern) -> Reading {
        let world = World::new(cells, self.rule.clone(), self.generation.clone());
        let lost = cells.population() - world.cells.population();
        if !lost.is_zero() {
            self.warn(format!("cells outside the bounded world are left out: {}", readable(lost)));
        }
        if self.about.has_script() {
            self.about.move_notes(&self.corner.or_else(|| Some(cells.bounds()?.min)).unwrap_or_default());
        }
        let documents = vec![Document { world, about: self.about }];
        Reading::partial(Contents { account: self.account, ..Contents::new(documents, self.warnings) })
    }
}
