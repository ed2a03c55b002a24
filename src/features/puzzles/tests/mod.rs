mod panels;
mod playing;
mod stored;

use super::attempt::Standing;
use super::puzzle::{Choice, Draft, Fault, Goal, Puzzle, Shape};
use super::*;
use crate::format::{About, Document};
use crate::pattern::Rect;
use crate::sandbox::OpenAs;
use crate::shell::tests::*;

fn level_named(title: &str) -> usize {
    course().iter().position(|level| level.title() == title).unwrap()
}

fn opening_level(index: usize) -> Intent {
    Intent::call(move |shell| play::open_level(shell, index))
}

fn trying(document: Document) -> Intent {
    Intent::call(|shell| _ = shell.open_document(document, OpenAs::NewTab))
}

impl Game {
    fn attempt(&self) -> Option<&Attempt> {
        Attempt::of(self.tab())
    }

    /// Waits out the time in which a press would count as a double tap.
    fn open_level(&mut self, index: usize) {
        self.act(opening_level(index));
        self.pass(Duration::from_secs(1));
        self.frames(1);
    }

    /// Then waits out the double tap too.
    fn watch_until_judged(&mut self) -> Standing<'_> {
        for _ in 0..3000 {
            if self.attempt().unwrap().standing() == Standing::Open {
                self.frames(1);
            }
        }
        skip(Duration::from_secs(1));
        self.attempt().unwrap().standing()
    }

    fn check(&mut self) -> Standing<'_> {
        self.act(CHECK);
        self.watch_until_judged()
    }
}

/// It has no question, and a zone beyond the limits.
fn half_made() -> Draft {
    let area = Rect::sized(Point::new(-2, 3), 5000, 4);
    let mut goals = vec![Goal::Empty, Goal::Period(3), Goal::Spaceship, Goal::AtLeast(5), Goal::AtMost(9)];
    goals.extend([Goal::Shape(picture("OO OO")), Goal::Reach(area.clone(), 2), Goal::Protect(area.clone())]);
    let puzzle = Puzzle {
        hint: "Half a thought ".into(),
        afterword: "Well done.".into(),
        zone: Some(area.clone()),
        budget: Some(2),
        shapes: vec![Shape { name: "Row".into(), cells: picture("OOO") }],
        generations: 30,
        goals,
        choices: vec![Choice { words: "Yes".into(), is_right: true }],
        spot: Some(Point::new(1, 2)),
        view: Some(area),
        allows_aiming: true,
        shows_why: true,
        ..Puzzle::default()
    };
    Draft { name: "Homework".into(), puzzle }
}
