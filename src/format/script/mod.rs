//! LifeViewer's commands in a pattern's comments: notes, cells to paste, and how the pattern is presented.
//!
//! The comments are the only copy, so whatever keeps those keeps the labels. In a file, their positions count from the
//! pattern's top-left corner. Once it is read they are cells of the plane, and stay put as the pattern changes.

mod cells;
mod presentation;
mod rewriting;
mod tokens;

use std::ops::RangeInclusive;

use dashu_int::IBig;

use super::{About, printable};
use crate::pattern::Point;
pub(super) use cells::follow_all;
pub use presentation::{Colours, Cue, Presentation, Waypoint};
pub(super) use tokens::{ScriptLines, opens};
use tokens::{Span, Token, quoted, tokens};

/// The longest label that the player can write.
pub const MAX_LABEL_CHARS: usize = 200;

/// For 500 corners and a zoom.
const MAX_POLYGON_NUMBERS: usize = 1001;

/// What the comments ask for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub notes: Vec<Note>,
    pub presentation: Presentation,
    pub colours: Colours,
}

/// A label, an arrow or a polygon.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub at: Point,
    pub kind: NoteKind,
    /// The pixels a cell that it was made for.
    pub zoom: f64,
    pub timing: Timing,
    /// Red, green and blue, if its author chose.
    pub colour: Option<[u8; 3]>,
    spans: Vec<Span>,
}

/// What a note shows.
#[derive(Clone, Debug, PartialEq)]
pub enum NoteKind {
    Label(String),
    ArrowTo(Point),
    /// The corners after the first.
    Polygon {
        corners: Vec<Point>,
        is_filled: bool,
    },
}

/// How a note goes with time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timing {
    /// In cells a generation.
    pub velocity: [f64; 2],
    /// When it shows, unless that is always.
    pub generations: Option<RangeInclusive<f64>>,
}

impl Timing {
    /// How far a note has moved by this generation. As in LifeViewer, it sets off when it first shows.
    pub fn moved_by(&self, generation: f64) -> [i64; 2] {
        let time = generation - self.generations.as_ref().map_or(0.0, |generations| *generations.start());
        self.velocity.map(|speed| (speed * time).round() as i64)
    }

    /// Takes in a command such as `LABELTRACK` or `ARROWT`, and says whether it was one.
    fn follow(&mut self, command: &Command<'_>) -> bool {
        match (command.keyword, &command.numbers[..]) {
            ("LABELTRACK" | "ARROWTRACK" | "POLYTRACK", &[x, y, ..]) => self.velocity = [x, y],
            ("LABELTRACK" | "ARROWTRACK" | "POLYTRACK", _) => self.velocity = [0.0; 2],
            ("LABELT" | "ARROWT" | "POLYT", &[first, last, ..]) => self.generations = Some(first..=last),
            ("LABELT" | "ARROWT" | "POLYT", _) => self.generations = None,
            _ => return false,
        }
        true
    }
}

/// A keyword, with the numbers that follow it and the tokens after those.
struct Command<'a> {
    keyword: &'a str,
    numbers: Vec<f64>,
    /// From the keyword on.
    tokens: &'a [Token<'a>],
}

impl Command<'_> {
    /// The tokens that are positions, x and y by turns.
    fn positions(&self) -> &[Token<'_>] {
        let count = match (self.keyword, self.numbers.len()) {
            ("LABEL", 3..) => 2,
            ("ARROW", 5..) => 4,
            ("POLYLINE" | "POLYFILL", count @ 5..=MAX_POLYGON_NUMBERS) => count - 1,
            _ => 0,
        };
        &self.tokens[1..=count]
    }

    /// Labels, arrows and polygons each have a timing of their own. This is the index of the command's.
    fn family(&self) -> usize {
        ["LABEL", "ARROW"].iter().position(|start| self.keyword.starts_with(start)).unwrap_or(2)
    }

    /// All the tokens of a label, an arrow or a polygon.
    fn annotation(&self) -> Option<&[Token<'_>]> {
        let mut length = Some(self.positions().len()).filter(|&count| count > 0)? + 2;
        length += usize::from(self.tokens.get(length).is_some_and(|token| token.text == "FIXED"));
        self.tokens.get(..length + usize::from(self.keyword == "LABEL"))
    }

    /// The text that would stand for each position after a move.
    fn moved(&self, by: &Point) -> Vec<(Span, String)> {
        let mut positions = self.positions();
        if let Some(cells::Placed { cells: [.., last], place, .. }) = cells::pasted(self) {
            if place.is_empty() {
                return vec![(last.span.clone(), format!("{} {} {}", last.text, by.x, by.y))];
            }
            positions = place;
        }
        let moved = |(token, by): (&Token<'_>, &IBig)| {
            let text = match token.text.parse::<IBig>() {
                Ok(whole) => (whole + by).to_string(),
                Err(_) => (token.number().unwrap_or_default() + by.to_f64().value()).to_string(),
            };
            (token.span.clone(), text)
        };
        positions.iter().zip([&by.x, &by.y].into_iter().cycle()).map(moved).collect()
    }

    fn note(&self, timing: &Timing, colour: Option<[u8; 3]>) -> Option<Note> {
        let cells: Vec<IBig> = self.positions().iter().filter_map(whole_number).collect();
        let tokens = self.annotation()?;
        let (x, y, kind) = match &cells[..] {
            [x, y, rest @ ..] if self.keyword.starts_with("POLY") => {
                let corners = rest.as_chunks().0.iter().map(|[x, y]| Point::new(x.clone(), y.clone())).collect();
                (x, y, NoteKind::Polygon { corners, is_filled: self.keyword == "POLYFILL" })
            }
            [x, y] => (x, y, NoteKind::Label(tokens.last()?.string()?)),
            [x, y, to_x, to_y] => (x, y, NoteKind::ArrowTo(Point::new(to_x.clone(), to_y.clone()))),
            _ => return None,
        };
        Some(Note {
            at: Point::new(x.clone(), y.clone()),
            kind,
            zoom: pixels_a_cell(self.numbers[cells.len()])?,
            timing: timing.clone(),
            colour,
            spans: tokens.iter().map(|token| token.span.clone()).collect(),
        })
    }
}

fn commands<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = Command<'a>> {
    // In `COLOR LABEL 255 0 0`, the second word is no command.
    let is_keyword =
        |&at: &usize| tokens[at].number().is_none() && !(at > 0 && matches!(tokens[at - 1].text, "COLOR" | "COLOUR"));
    (0..tokens.len()).filter(is_keyword).map(|at| Command {
        keyword: tokens[at].text,
        numbers: tokens[at + 1..].iter().map_while(Token::number).collect(),
        tokens: &tokens[at..],
    })
}

fn whole_number(token: &Token) -> Option<IBig> {
    token.text.parse().ok().or_else(|| Some(IBig::from(token.number()?.round() as i64)))
}

/// A negative zoom counts cells a pixel.
fn pixels_a_cell(zoom: f64) -> Option<f64> {
    Some(if zoom < 0.0 { -1.0 / zoom } else { zoom }).filter(|&zoom| zoom > 0.0)
}

impl Script {
    /// Unknown commands are skipped.
    pub fn of(about: &About) -> Self {
        let tokens = tokens(&about.comments);
        let mut script = Self { presentation: Presentation::of(&tokens), ..Self::default() };
        let mut timings: [Timing; 3] = Default::default();
        for command in commands(&tokens) {
            script.colours.follow(&command);
            let timing = &mut timings[command.family()];
            if !timing.follow(&command) {
                script.notes.extend(command.note(timing, script.colours.notes[command.family()]));
            }
        }
        script
    }
}

impl About {
    pub(super) fn has_script(&self) -> bool {
        self.comments.iter().any(|line| line.contains("[["))
    }

    /// Whether its script may change cells or name a colour, which the small player cannot do.
    pub fn has_rare_commands(&self) -> bool {
        let is_rare = |command: Command<'_>| match command.keyword {
            "COLOR" | "COLOUR" => command.tokens.get(2).is_some_and(|value| value.number().is_none()),
            keyword => ["PASTE", "RANDOMIZE", "KILLGLIDERS", "STARTFROM"].contains(&keyword),
        };
        self.has_script() && commands(&tokens(&self.comments)).any(is_rare)
    }

    /// Moves every label, arrow, polygon and paste. All else in the comments stays as it was typed.
    pub fn move_notes(&mut self, by: &Point) {
        let tokens = if *by == Point::ORIGIN { Vec::new() } else { tokens(&self.comments) };
        let changes = commands(&tokens).flat_map(|command| command.moved(by)).collect();
        self.rewrite(changes);
    }

    /// Puts each position of a label, an arrow or a polygon somewhere else, as a turn does.
    pub fn map_notes(&mut self, map: impl Fn(&Point) -> Point) {
        let tokens = tokens(&self.comments);
        let mut changes = Vec::new();
        for command in commands(&tokens) {
            for [x, y] in command.positions().as_chunks().0 {
                let place = map(&Point::new(whole_number(x).unwrap_or_default(), whole_number(y).unwrap_or_default()));
                changes.extend([(x.span.clone(), place.x.to_string()), (y.span.clone(), place.y.to_string())]);
            }
        }
        self.rewrite(changes);
    }

    /// Adds a label or an arrow before all other commands, so that it inherits none of their movement or timing.
    pub fn add_note(&mut self, at: &Point, kind: &NoteKind, pixels_a_cell: f64) {
        // LifeViewer's zooms.
        let zoom = if pixels_a_cell < 1.0 { -(1.0 / pixels_a_cell).min(16.0) } else { pixels_a_cell.min(64.0) };
        let (keyword, rest) = match kind {
            NoteKind::Label(text) => {
                let text: String = text.chars().take(MAX_LABEL_CHARS).collect();
                ("LABEL", format!("{zoom:.0} {}", printable(&quoted(&text))))
            }
            NoteKind::ArrowTo(to) => ("ARROW", format!("{} {} {zoom:.0}", to.x, to.y)),
            NoteKind::Polygon { corners, is_filled } => {
                let corners: String = corners.iter().map(|Point { x, y }| format!("{x} {y} ")).collect();
                (if *is_filled { "POLYFILL" } else { "POLYLINE" }, format!("{corners}{zoom:.0}"))
            }
        };
        let place = self.comments.iter().position(|line| line.contains("[[")).unwrap_or(self.comments.len());
        self.comments.insert(place, format!("[[ {keyword} {} {} {rest} ]]", at.x, at.y));
    }

    /// The note must be one of these comments' own.
    pub fn remove_note(&mut self, note: &Note) {
        self.rewrite(note.spans.iter().map(|span| (span.clone(), String::new())).collect());
    }

    /// Replaces tokens, which must come in order, and drops the lines that are left with no command.
    fn rewrite(&mut self, changes: Vec<(Span, String)>) {
        if changes.is_empty() {
            return;
        }
        for (Span { line, bytes }, text) in changes.into_iter().rev() {
            self.comments[line].replace_range(bytes, &text);
        }
        self.comments.retain(|line| !line.split_whitespace().eq(["[[", "]]"]));
    }

    /// The comments that are meant to be read.
    pub fn prose(&self) -> impl Iterator<Item = &String> {
        self.comments.iter().filter(|line| !line.trim_start().starts_with("[["))
    }
}

#[cfg(test)]
mod tests;
