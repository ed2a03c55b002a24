//! A puzzle as lines of comments. docs/puzzles.md describes them, and they are a stored format.

use super::goal::{Goal, MAX_SIDE, read_area, spelled};
use super::{Choice, Puzzle, Shape};
use crate::format::{About, Document, printable, snippet};
use crate::number::readable;
use crate::pattern::{Pattern, Point, Rect};

pub const HEADING: &str = "Vivarium puzzle";
const VERSION: &str = "1";
pub const MAX_GENERATIONS: u64 = 10_000;
const MAX_FIXED_CELLS: u64 = 20_000;
const MAX_SHAPE_CELLS: u64 = 200;
/// Files would split a longer line.
const MAX_LINE_CHARS: usize = 900;
/// Of a question, a hint or an afterword, which leaves room on its line for the key.
pub const MAX_TEXT_CHARS: usize = MAX_LINE_CHARS - 20;
/// Of goals, of shapes and of choices.
const MAX_ITEMS: usize = 8;

/// Why the comments are not a valid puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleSyntaxError {
    #[error("a newer Vivarium made it")]
    Newer,
    #[error("the line “{0}” cannot be understood")]
    Line(String),
    #[error("a line is longer than {MAX_LINE_CHARS} characters")]
    LongLine,
    #[error("it has more than {MAX_ITEMS} goals, shapes or choices")]
    TooManyItems,
    #[error("it runs for more than {} generations", readable(MAX_GENERATIONS))]
    TooLong,
    #[error("its fixed cells are damaged, or more than {} or {MAX_SIDE} across", readable(MAX_FIXED_CELLS))]
    Fixed,
    #[error("a goal's shape is more than {} cells or {MAX_SIDE} across", readable(MAX_FIXED_CELLS))]
    LargeGoal,
    #[error("a shape has more than {MAX_SHAPE_CELLS} cells")]
    LargeShape,
    #[error("it has no question")]
    NoQuestion,
    #[error("none of its choices is marked as right with *")]
    NoAnswer,
}

/// Where the puzzle's lines begin. All the comments from there on are its own, but for LifeViewer's commands.
fn start_of(about: &About) -> Option<(usize, &str)> {
    about.comments.iter().enumerate().find_map(|(place, line)| {
        let version = line.trim().strip_prefix(HEADING)?.trim();
        version.parse::<u32>().is_ok().then_some((place, version))
    })
}

/// Takes the puzzle's lines out.
pub fn strip(about: &mut About) {
    if let Some((start, _)) = start_of(about) {
        let scripts: Vec<String> = about.comments.drain(start..).filter(|line| is_script(line)).collect();
        about.comments.extend(scripts);
    }
}

fn is_script(line: &str) -> bool {
    line.trim_start().starts_with("[[")
}

/// The key is in lower case. A line without a colon has neither.
fn key_and_value(line: &str) -> (String, &str) {
    let (key, value) = line.split_once(':').unwrap_or_default();
    (key.trim().to_lowercase(), value.trim())
}

/// A puzzle that was typed by hand need not list its fixed cells, which are then all that the pattern has.
pub fn complete(document: &mut Document) {
    let Some((start, _)) = start_of(&document.about) else { return };
    let lists_them = document.about.comments[start..].iter().any(|line| key_and_value(line).0 == "fixed");
    if !lists_them {
        document.about.comments.extend(fixed_lines(&document.world.cells));
    }
}

fn fixed_lines(cells: &Pattern) -> Vec<String> {
    let bounds = cells.bounds().unwrap_or(Rect::sized(Point::ORIGIN, 1, 1));
    if !is_small(cells) {
        return vec!["Fixed: too many".into()];
    }
    let lines = std::iter::once(format!("{} {}", bounds.min.x, bounds.min.y)).chain(snippet::write(cells));
    lines.map(|line| format!("Fixed: {line}")).collect()
}

fn is_small(cells: &Pattern) -> bool {
    cells.root().population() <= MAX_FIXED_CELLS
        && cells.bounds().is_none_or(|bounds| bounds.size().x.max(bounds.size().y) <= MAX_SIDE.into())
}

/// Takes the corner's column and row, and then RLE.
fn read_fixed(words: &[&str]) -> Option<Pattern> {
    let [x, y, cells @ ..] = words else { return None };
    let corner = Point::new(x.parse::<i32>().ok()?, y.parse::<i32>().ok()?);
    Some(snippet::read(&cells.concat())?.translated(&corner)).filter(is_small)
}

impl Puzzle {
    /// `None` if the comments hold no puzzle.
    pub fn read(about: &About) -> Option<Result<Self, PuzzleSyntaxError>> {
        let (start, version) = start_of(about)?;
        Some(if version == VERSION {
            Self::read_lines(&about.comments[start + 1..])
        } else {
            Err(PuzzleSyntaxError::Newer)
        })
    }

    fn read_lines(lines: &[String]) -> Result<Self, PuzzleSyntaxError> {
        let mut puzzle = Self::default();
        let mut fixed = Vec::new();
        for line in lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty() && !is_script(line)) {
            if line.chars().count() > MAX_LINE_CHARS {
                return Err(PuzzleSyntaxError::LongLine);
            }
            let (key, value) = key_and_value(line);
            match key.as_str() {
                "fixed" => fixed.extend(value.split_whitespace()),
                key => {
                    puzzle.take(key, value).ok_or_else(|| PuzzleSyntaxError::Line(line.chars().take(60).collect()))?
                }
            }
            if puzzle.goals.len().max(puzzle.shapes.len()).max(puzzle.choices.len()) > MAX_ITEMS {
                return Err(PuzzleSyntaxError::TooManyItems);
            }
        }
        if !fixed.is_empty() {
            puzzle.fixed = read_fixed(&fixed).ok_or(PuzzleSyntaxError::Fixed)?;
        }
        match &puzzle {
            Self { question, .. } if question.is_empty() => Err(PuzzleSyntaxError::NoQuestion),
            Self { generations, .. } if *generations > MAX_GENERATIONS => Err(PuzzleSyntaxError::TooLong),
            Self { shapes, .. } if shapes.iter().any(|shape| shape.cells.root().population() > MAX_SHAPE_CELLS) => {
                Err(PuzzleSyntaxError::LargeShape)
            }
            Self { goals, .. } if goals.iter().any(|goal| matches!(goal, Goal::Shape(cells) if !is_small(cells))) => {
                Err(PuzzleSyntaxError::LargeGoal)
            }
            Self { choices, .. } if !choices.is_empty() && choices.iter().all(|choice| !choice.is_right) => {
                Err(PuzzleSyntaxError::NoAnswer)
            }
            _ => Ok(puzzle),
        }
    }

    /// Parses one line. `None` if it is invalid.
    fn take(&mut self, key: &str, value: &str) -> Option<()> {
        let words: Vec<&str> = value.split_whitespace().collect();
        let is_yes = || ["no", "yes"].iter().position(|word| value.eq_ignore_ascii_case(word)).map(|place| place == 1);
        let go_on = |text: &mut String| *text = format!("{text} {value}").trim().chars().take(MAX_TEXT_CHARS).collect();
        match key {
            "question" => go_on(&mut self.question),
            "hint" => go_on(&mut self.hint),
            "afterword" => go_on(&mut self.afterword),
            "zone" => self.zone = Some(read_area(&words)?),
            "view" => self.view = Some(read_area(&words)?),
            "spot" => self.spot = Some(read_area(&[&words[..], &["1", "1"]].concat())?.min),
            "budget" => self.budget = Some(value.parse().ok()?),
            "par" => self.par = Some(value.parse().ok()?),
            "generations" => self.generations = value.parse().ok()?,
            "goal" => self.goals.push(Goal::read(value)?),
            "aiming" => self.allows_aiming = is_yes()?,
            "lens" => self.shows_why = is_yes()?,
            "shape" => {
                let (cells, name) = words.split_last()?;
                let cells = snippet::read(cells).filter(|cells| !cells.is_empty() && is_small(cells))?;
                self.shapes.push(Shape { name: name.join(" "), cells: cells.at_origin() });
            }
            "choice" => {
                let words = value.strip_prefix('*').unwrap_or(value).trim().into();
                self.choices.push(Choice { words, is_right: value.starts_with('*') });
            }
            _ => return None,
        }
        Some(())
    }

    /// Puts its lines among the comments, in place of any other puzzle's.
    pub fn write(&self, about: &mut About) {
        strip(about);
        let words = [("Question", &self.question), ("Hint", &self.hint), ("Afterword", &self.afterword)];
        let mut lines = vec![format!("{HEADING} {VERSION}")];
        for (key, text) in words.into_iter().filter(|(_, text)| !text.trim().is_empty()) {
            lines.push(format!("{key}: {}", printable(text.trim())));
        }
        lines.extend(self.view.iter().map(|area| format!("View: {}", spelled(area))));
        lines.extend(self.shows_why.then(|| "Lens: yes".into()));
        lines.extend(self.par.map(|par| format!("Par: {par}")));
        about.comments.extend(lines.into_iter().chain(self.task_lines()));
    }

    /// The lines that decide what a solution is.
    pub(super) fn task_lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.zone.iter().map(|zone| format!("Zone: {}", spelled(zone))));
        lines.extend(self.budget.map(|budget| format!("Budget: {budget}")));
        for Shape { name, cells } in &self.shapes {
            lines.push(format!("Shape: {} {}", printable(name), snippet::write(cells).concat()));
        }
        lines.extend(self.allows_aiming.then(|| "Aiming: yes".into()));
        lines.push(format!("Generations: {}", self.generations));
        lines.extend(self.goals.iter().map(|goal| format!("Goal: {goal}")));
        lines.extend(self.spot.iter().map(|spot| format!("Spot: {} {}", spot.x, spot.y)));
        for Choice { words, is_right } in &self.choices {
            lines.push(format!("Choice: {}{words}", if *is_right { "* " } else { "" }));
        }
        lines.extend(fixed_lines(&self.fixed));
        lines
    }
}
