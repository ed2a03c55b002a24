//! What a reader has found so far, and the checks that all readers share.

use dashu_int::UBig;

use super::budget::{Budget, Footprint, Limit};
use super::{About, Contents, Document, ReadError};
use crate::job::Pace;
use crate::number::{parse_count, readable};
use crate::pattern::{Builder, LEAF_LEVEL, Pattern};
use crate::rule::Rule;
use crate::world::World;

/// The farthest that a spelled-out cell may be from its pattern's corner.
pub const MAX_COORDINATE: i64 = 1 << 60;
/// The longest line of settings: a header, a rule, a position or a generation.
pub const MAX_SETTING_BYTES: usize = 4000;
const MAX_SETTINGS: usize = 1000;
pub const MAX_WARNINGS: usize = 10;

#[derive(Default)]
pub struct Draft {
    cells: Builder,
    footprint: Footprint,
    pub budget: Budget,
    settings: usize,
    pub rule: Rule,
    pub generation: UBig,
    pub about: About,
    pub warnings: Vec<String>,
    /// Under a History or Super rule, cells have many states and the odd ones are alive.
    pub has_history: bool,
    saw_wall: bool,
}

pub fn too_far() -> String {
    "a cell lies beyond the limit of 2^60 from the corner".into()
}

/// Errors are causes, to which the reader adds the line.
impl Draft {
    pub fn new(budget: &Budget) -> Self {
        Self { budget: budget.clone(), ..Self::default() }
    }

    /// Settings are slow to read, so a file cannot be made of them.
    pub fn admit_setting(&mut self, text: &str) -> Result<(), String> {
        self.settings += 1;
        if text.len() > MAX_SETTING_BYTES {
            return Err(format!("a setting is longer than the limit of {MAX_SETTING_BYTES} characters"));
        }
        if self.settings > MAX_SETTINGS {
            return Err(format!("it sets its rule, position or generation more than {MAX_SETTINGS} times"));
        }
        Ok(())
    }

    pub fn set_rule(&mut self, text: &str) -> Result<(), String> {
        self.admit_setting(text)?;
        (self.rule, self.has_history) = Rule::parse_flattening(text).map_err(|error| error.to_string())?;
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), String> {
        self.admit_setting(text)?;
        self.generation = parse_count(text).map_err(|cause| format!("the generation {cause}"))?;
        Ok(())
    }

    pub fn set_run(&mut self, x: i64, y: i64, length: i64) -> Result<(), String> {
        if [x, y, x.saturating_add(length)].iter().any(|value| value.unsigned_abs() > MAX_COORDINATE as u64) {
            return Err(too_far());
        }
        self.budget.spend(Limit::Cells, length as u64)?;
        for column in x >> LEAF_LEVEL..=(x + length - 1) >> LEAF_LEVEL {
            self.footprint.touch(column, y, &self.budget);
            self.budget.check()?;
        }
        self.cells.set_run(x, y, length);
        Ok(())
    }

    /// Sets up to 64 cells from `x = 64 * column`. The caller checks the budget.
    pub fn set_word(&mut self, column: i64, y: i64, cells: u64) {
        if cells != 0 {
            self.footprint.touch(column, y, &self.budget);
            self.cells.set_word(column, y, cells);
        }
    }

    pub fn is_alive(&mut self, state: u32) -> Result<bool, String> {
        if state > 1 && !self.has_history {
            return Err(format!("a cell has state {state}, but the rule {} has only two states", self.rule));
        }
        self.saw_wall |= state == 6;
        Ok(state % 2 == 1)
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = super::printable(&warning.into());
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub async fn take_cells(&mut self, pace: &Pace) -> Pattern {
        self.footprint = Footprint::default();
        std::mem::take(&mut self.cells).finish(pace).await
    }

    pub async fn finish(mut self, pace: &Pace) -> Result<Contents, ReadError> {
        let cells = self.take_cells(pace).await;
        Ok(self.finish_with(&cells))
    }

    pub fn finish_with(mut self, cells: &Pattern) -> Contents {
        if self.has_history {
            self.warn(format!("its History or Super rule opens as plain {}, without the marked cells", self.rule));
        }
        if self.saw_wall {
            self.warn("it has boundary cells (state 6), without which it may evolve differently");
        }
        let world = World::new(cells, self.rule.clone(), self.generation.clone());
        let lost = cells.population() - world.cells.population();
        if !lost.is_zero() {
            self.warn(format!("cells outside the bounded world are left out: {}", readable(lost)));
        }
        Contents { documents: vec![Document { world, about: self.about }], warnings: self.warnings }
    }
}
