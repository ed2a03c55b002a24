//! A half-made puzzle as an autosave holds it. A puzzle's own lines would not do, since they hold only what is within
//! the limits. All field and variant names here are a stored format.

use serde::{Deserialize, Serialize};

use super::record::Damage;
use crate::format::{NodeTable, NodeWriter};
use crate::job::Pace;
use crate::pattern::{Pattern, Point, Rect};
use crate::puzzle::{Choice, Draft, Goal, Puzzle, Shape};

/// A [`Draft`].
#[derive(Hash, Serialize, Deserialize)]
pub struct StoredDraft {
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

/// A [`Pattern`].
#[derive(Hash, Serialize, Deserialize)]
struct StoredCells {
    /// A number in the list of nodes.
    root: u32,
    centre: Point,
}

/// A [`Goal`].
#[derive(Hash, Serialize, Deserialize)]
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

impl StoredDraft {
    pub async fn write(Draft { name, puzzle }: &Draft, nodes: &mut NodeWriter<'_>, pace: &Pace) -> Self {
        let mut shapes = Vec::new();
        for Shape { name, cells } in &puzzle.shapes {
            shapes.push((name.clone(), StoredCells::write(cells, nodes, pace).await));
        }
        let mut goals = Vec::new();
        for goal in &puzzle.goals {
            goals.push(match goal {
                Goal::Empty => StoredGoal::Empty,
                Goal::Period(period) => StoredGoal::Period(*period),
                Goal::Spaceship => StoredGoal::Spaceship,
                Goal::Shape(cells) => StoredGoal::Shape(StoredCells::write(cells, nodes, pace).await),
                Goal::AtLeast(count) => StoredGoal::AtLeast(*count),
                Goal::AtMost(count) => StoredGoal::AtMost(*count),
                Goal::Reach(area, times) => StoredGoal::Reach(corners_of(area), *times),
                Goal::Protect(area) => StoredGoal::Protect(corners_of(area)),
            });
        }
        Self {
            name: name.clone(),
            question: puzzle.question.clone(),
            hint: puzzle.hint.clone(),
            afterword: puzzle.afterword.clone(),
            zone: puzzle.zone.as_ref().map(corners_of),
            budget: puzzle.budget,
            shapes,
            generations: puzzle.generations,
            goals,
            choices: puzzle.choices.iter().map(|choice| (choice.words.clone(), choice.is_right)).collect(),
            spot: puzzle.spot.clone(),
            view: puzzle.view.as_ref().map(corners_of),
            allows_aiming: puzzle.allows_aiming,
            shows_why: puzzle.shows_why,
        }
    }

    pub fn read(self, nodes: &NodeTable) -> Result<Draft, Damage> {
        let shapes = self.shapes.into_iter().map(|(name, cells)| Ok(Shape { name, cells: cells.read(nodes)? }));
        let puzzle = Puzzle {
            question: self.question,
            hint: self.hint,
            afterword: self.afterword,
            fixed: Pattern::default(),
            zone: self.zone.map(area_within),
            budget: self.budget,
            shapes: shapes.collect::<Result<_, Damage>>()?,
            generations: self.generations,
            goals: self.goals.into_iter().map(|goal| goal.read(nodes)).collect::<Result<_, _>>()?,
            choices: self.choices.into_iter().map(|(words, is_right)| Choice { words, is_right }).collect(),
            spot: self.spot,
            view: self.view.map(area_within),
            allows_aiming: self.allows_aiming,
            shows_why: self.shows_why,
            par: None,
        };
        Ok(Draft { name: self.name, puzzle })
    }
}

impl StoredGoal {
    fn read(self, nodes: &NodeTable) -> Result<Goal, Damage> {
        Ok(match self {
            Self::Empty => Goal::Empty,
            Self::Period(period) => Goal::Period(period),
            Self::Spaceship => Goal::Spaceship,
            Self::Shape(cells) => Goal::Shape(cells.read(nodes)?),
            Self::AtLeast(count) => Goal::AtLeast(count),
            Self::AtMost(count) => Goal::AtMost(count),
            Self::Reach(corners, times) => Goal::Reach(area_within(corners), times),
            Self::Protect(corners) => Goal::Protect(area_within(corners)),
        })
    }
}

impl StoredCells {
    async fn write(cells: &Pattern, nodes: &mut NodeWriter<'_>, pace: &Pace) -> Self {
        Self { root: nodes.add(cells, pace).await, centre: cells.centre().clone() }
    }

    fn read(self, nodes: &NodeTable) -> Result<Pattern, Damage> {
        Ok(nodes.pattern(self.root, self.centre)?)
    }
}

fn corners_of(area: &Rect) -> Corners {
    [area.min.clone(), area.max.clone()]
}

fn area_within([min, max]: Corners) -> Rect {
    Rect::spanning(&min, &max)
}
