//! The lines of a puzzle, and the verdict on attempts at it.

use super::syntax::PuzzleSyntaxError;
use super::*;
use crate::format::{About, Document};
use crate::job::at_once;
use crate::pattern::tests::picture;
use crate::world::World;

fn read(lines: &str) -> Result<Puzzle, PuzzleSyntaxError> {
    let comments = format!("Prose.\nVivarium puzzle 1\nQuestion: Well?\n{lines}").lines().map(String::from).collect();
    Puzzle::read(&About { comments, ..About::default() }).unwrap()
}

fn attempt(lines: &str, rows: &str) -> Judgement {
    attempt_under("B3/S23", lines, rows)
}

fn attempt_under(rule: &str, lines: &str, rows: &str) -> Judgement {
    let world = World::new(&picture(rows), rule.parse().unwrap(), 0u8.into());
    at_once(async |pace| judge(&read(&format!("Zone: 0 0 12 12\n{lines}")).unwrap(), &world, pace).await)
}

#[test]
fn each_goal_passes_one_attempt_and_names_the_fault_of_another() {
    const BLINKER: &str = "OOO";
    const BLOCK: &str = "OO OO";
    const GLIDER: &str = ".O. ..O OOO";
    for (lines, good, bad, fault) in [
        ("Goal: still", BLOCK, BLINKER, Fault::NotStill(0)),
        ("Goal: still", BLOCK, ".", Fault::Died),
        ("Goal: still", BLOCK, "OO", Fault::Died),
        ("Goal: period 2", BLINKER, BLOCK, Fault::Still),
        ("Goal: period 2", BLINKER, "OO", Fault::Died),
        ("Goal: period 2", BLINKER, GLIDER, Fault::NotPeriodic(2)),
        ("Goal: period 15", "..O....O.. OO.OOOO.OO ..O....O..", BLINKER, Fault::OtherPeriod { has: 2, wanted: 15 }),
        ("Goal: spaceship", GLIDER, BLINKER, Fault::NoSpaceship),
        ("Generations: 3\nGoal: empty", "OO", BLOCK, Fault::Survivors(4)),
        ("Generations: 5\nGoal: shape b2o$o2bo$b2o!", "O O O O", BLOCK, Fault::OtherShape),
        ("Generations: 9\nGoal: at least 12", "OOOOO", BLINKER, Fault::TooFew { has: 3, wanted: 12 }),
        ("Generations: 9\nGoal: at most 4", BLOCK, "OOOOO", Fault::TooMany { has: 12, wanted: 4 }),
        ("Generations: 99\nGoal: reach 20 20 3 3", GLIDER, BLOCK, Fault::Missed),
        ("Generations: 5\nGoal: reach 1 -1 1 1 3", BLINKER, "OOO O..", Fault::TooFewArrived { has: 1, wanted: 3 }),
        ("Generations: 9\nGoal: protect 0 -1 3 1", BLOCK, BLINKER, Fault::Hit(1)),
        ("Budget: 3", BLINKER, BLOCK, Fault::OverBudget),
        ("Fixed: 0 0 2o!", BLINKER, ".OO", Fault::Tampered),
        ("Budget: 1\nShape: glider bo$2bo$3o!", "O.O OO. .O.", BLINKER, Fault::OtherShapes),
        ("Budget: 1\nShape: block 2o$2o!", BLOCK, "OOOO OOOO", Fault::OverBudget),
    ] {
        assert_eq!(attempt(lines, good).outcome, Ok(()), "{lines}");
        assert_eq!(attempt(lines, bad).outcome, Err(fault), "{lines}");
    }
}

#[test]
fn a_puzzle_that_is_written_is_read_back_and_rewording_keeps_its_score() {
    let lines = "hint:  One.\nHINT: Two.\nZone: -1 -2 3 4\nBudget: 2\nShape: a b 2o!\nGoal: reach 1 1 2 2\nGoal: shape 3o!\n\
                 Choice: *Yes\nChoice: No\nSpot: 1 2\nView: 0 0 9 9\nAiming: Yes\nLens: yes\nPar: 1\nFixed: 3 4\nFixed: A.\nFixed: B!";
    let puzzle = read(lines).unwrap();
    assert_eq!((puzzle.hint.as_str(), puzzle.fixed.state_at(&Point::new(5, 4))), ("One. Two.", 2));
    let mut about = About::default();
    puzzle.write(&mut about);
    assert_eq!(Puzzle::read(&about), Some(Ok(puzzle.clone())));
    let key = |puzzle: Puzzle| puzzle.key(&Rule::default());
    assert_eq!(key(Puzzle { hint: String::new(), ..puzzle.clone() }), key(puzzle.clone()));
    assert_ne!(key(Puzzle { budget: Some(3), ..puzzle.clone() }), key(puzzle));
}

#[test]
fn a_wrong_line_is_named_and_limits_are_kept() {
    for line in ["Goal: stil", "Zone: 0 0 0 5", "Budget: two", "Budjet: 2", "Shape: 9999999o!", "Aiming: true", "Words"]
    {
        assert_eq!(read(line), Err(PuzzleSyntaxError::Line(line.into())));
    }
    assert_eq!(read("Generations: 10001"), Err(PuzzleSyntaxError::TooLong));
    assert_eq!(read("Fixed: 0 0 2o$o"), Err(PuzzleSyntaxError::Fixed));
    assert_eq!(read("Goal: shape 900000o!"), Err(PuzzleSyntaxError::LargeGoal));
    assert_eq!(read("Choice: a"), Err(PuzzleSyntaxError::NoAnswer));
    assert_eq!(read(&"Goal: empty\n".repeat(9)), Err(PuzzleSyntaxError::TooManyItems));
    let newer = About { comments: vec!["Vivarium puzzle 2".into()], ..About::default() };
    assert_eq!(Puzzle::read(&newer), Some(Err(PuzzleSyntaxError::Newer)));
}

#[test]
fn goals_can_be_met_under_marks_and_in_a_bounded_world() {
    const GLIDER: &str = ".O. ..O OOO";
    for (rule, lines, rows) in [
        ("LifeHistory", "Generations: 3\nGoal: empty", "OO"),
        ("LifeHistory", "Generations: 9\nGoal: spaceship\nGoal: at most 5", GLIDER),
        ("LifeHistory", "Generations: 5\nGoal: reach 1 -1 1 1 3", "OOO"),
        ("LifeHistory", "Budget: 1\nShape: glider bo$2bo$3o!", "O.O OO. .O."),
        ("B3/S23:T40,40", "Goal: spaceship", GLIDER),
        ("B3/S23", "Goal: shape 2C$2C!", "OO OO"),
    ] {
        assert_eq!(attempt_under(rule, lines, rows).outcome, Ok(()), "{rule}: {lines}");
    }
}

#[test]
fn prose_before_a_puzzle_does_not_list_its_fixed_cells() {
    let comments = ["Fixed: a typo.", "Vivarium puzzle 1", "Question: Well?"].map(String::from).into();
    let world = World { cells: picture("OO OO"), ..World::default() };
    let mut document = Document { world, about: About { comments, ..About::default() } };
    complete(&mut document);
    assert_eq!(Puzzle::read(&document.about).unwrap().unwrap().fixed, picture("OO OO"));
}

#[test]
fn beside_a_boundary_cell_only_life_counts_and_the_boundary_still_acts() {
    let verdict = |lines: &str, cells: &str| {
        let puzzle = read(&format!("Zone: 0 0 12 12\nFixed: 0 0\nFixed: F!\n{lines}")).unwrap();
        let world =
            World::new(&crate::format::snippet::read(cells).unwrap(), "LifeHistory".parse().unwrap(), 0u8.into());
        let Judgement { outcome, score, .. } = at_once(async |pace| judge(&puzzle, &world, pace).await);
        (outcome, score)
    };
    assert_eq!(verdict("Generations: 9\nGoal: empty", "F2A$.2A!"), (Ok(()), Some(4)));
    assert_eq!(verdict("Goal: period 2\nGoal: at most 3", "F5$5.3A2.B!"), (Ok(()), Some(3)));
    assert_eq!(verdict("Goal: still", "F2A$.2A!"), (Err(Fault::NotStill(0)), Some(4)));
    assert_eq!(verdict("Budget: 3", "F5$5.3A2.F!"), (Err(Fault::OverBudget), Some(4)));
}
