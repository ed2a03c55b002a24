//! A half-made puzzle as an attachment of its tab. A puzzle's own lines would not do, since they hold only what is within
//! the limits. All field and variant names here are a stored format.

use serde::{Deserialize, Serialize};

use super::puzzle::{Choice, Draft, Goal, Puzzle, Shape};
use crate::pattern::{Pattern, Point, Rect};
use crate::sandbox::{Attachment, Change, Tab};

const KEY: &str = "draft";

/// A [`Draft`].
#[derive(Serialize, Deserialize)]
struct StoredDraft {
    name: String,
    question: String,
    hint: String,
    afterword: String,
    zone: Option<Corners>,
    budget: Option<u32>,
    shapes: Vec<(String, StoredCells)>,
    generations: u64,
    goals: Vec<StoredGoal>,
    /// The words of each, and whether it is right.
    choices: Vec<(String, bool)>,
    spot: Option<Point>,
    view: Option<Corners>,
    allows_aiming: bool,
    shows_why: bool,
}

type Corners = [Point; 2];

/// A [`Pattern`], by its index among the attachment's.
#[derive(Serialize, Deserialize)]
struct StoredCells {
    root: usize,
}

/// A [`Goal`].
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum StoredGoal {
    Empty,
    Period(u64),
    Spaceship,
    Shape(StoredCells),
    AtLeast(u64),
    AtMost(u64),
    Reach(Corners, u64),
    Protect(Corners),
}

pub fn store(tab: &mut Tab, Draft { name, puzzle }: Draft) {
    let mut patterns = Vec::new();
    let mut add = |cells| {
        patterns.push(cells);
        StoredCells { root: patterns.len() - 1 }
    };
    let shapes = puzzle.shapes.into_iter().map(|Shape { name, cells }| (name, add(cells))).collect();
    let goals = puzzle.goals.into_iter().map(|goal| match goal {
        Goal::Empty => StoredGoal::Empty,
        Goal::Period(period) => StoredGoal::Period(period),
        Goal::Spaceship => StoredGoal::Spaceship,
        Goal::Shape(cells) => StoredGoal::Shape(add(cells)),
        Goal::AtLeast(count) => StoredGoal::AtLeast(count),
        Goal::AtMost(count) => StoredGoal::AtMost(count),
        Goal::Reach(area, times) => StoredGoal::Reach(corners_of(area), times),
        Goal::Protect(area) => StoredGoal::Protect(corners_of(area)),
    });
    let stored = StoredDraft {
        name,
        question: puzzle.question,
        hint: puzzle.hint,
        afterword: puzzle.afterword,
        zone: puzzle.zone.map(corners_of),
        budget: puzzle.budget,
        shapes,
        generations: puzzle.generations,
        goals: goals.collect(),
        choices: puzzle.choices.into_iter().map(|choice| (choice.words, choice.is_right)).collect(),
        spot: puzzle.spot,
        view: puzzle.view.map(corners_of),
        allows_aiming: puzzle.allows_aiming,
        shows_why: puzzle.shows_why,
    };
    tab.apply(Change::Attach(KEY, Attachment { json: serde_json::json!(stored), patterns }));
}

pub fn load(tab: &Tab) -> Option<Draft> {
    let Attachment { json, patterns } = tab.attachment(KEY)?;
    let stored = StoredDraft::deserialize(json).ok()?;
    let cells = |StoredCells { root }| patterns[root].clone();
    let goals = stored.goals.into_iter().map(|goal| match goal {
        StoredGoal::Empty => Goal::Empty,
        StoredGoal::Period(period) => Goal::Period(period),
        StoredGoal::Spaceship => Goal::Spaceship,
        StoredGoal::Shape(shape) => Goal::Shape(cells(shape)),
        StoredGoal::AtLeast(count) => Goal::AtLeast(count),
        StoredGoal::AtMost(count) => Goal::AtMost(count),
        StoredGoal::Reach(corners, times) => Goal::Reach(area_within(corners), times),
        StoredGoal::Protect(corners) => Goal::Protect(area_within(corners)),
    });
    let puzzle = Puzzle {
        question: stored.question,
        hint: stored.hint,
        afterword: stored.afterword,
        fixed: Pattern::default(),
        zone: stored.zone.map(area_within),
        budget: stored.budget,
        shapes: stored.shapes.into_iter().map(|(name, shape)| Shape { name, cells: cells(shape) }).collect(),
        generations: stored.generations,
        goals: goals.collect(),
        choices: stored.choices.into_iter().map(|(words, is_right)| Choice { words, is_right }).collect(),
        spot: stored.spot,
        view: stored.view.map(area_within),
        allows_aiming: stored.allows_aiming,
        shows_why: stored.shows_why,
        par: None,
    };
    Some(Draft { name: stored.name, puzzle })
}

fn corners_of(area: Rect) -> Corners {
    [area.min, area.max]
}

fn area_within([min, max]: Corners) -> Rect {
    Rect::spanning(&min, &max)
}
