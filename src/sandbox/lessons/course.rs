//! What the lessons say, and how each task is judged.

use crate::pattern::{Pattern, Point};
use crate::sandbox::command::Command;
use crate::world::World;

/// A few tasks on one subject.
pub struct Lesson {
    pub title: &'static str,
    pub tasks: &'static [Task],
}

/// One thing to do or to guess, and what it shows.
pub struct Task {
    /// The board to start from, in RLE. Without one, the task goes on from the last.
    pub(super) board: Option<&'static str>,
    pub text: &'static str,
    pub asks: Ask,
    /// Judges the world, given the cells that the task began with.
    pub(super) is_done: fn(&World, &Pattern) -> bool,
    pub conclusion: &'static str,
}

/// What a task wants of the player.
#[derive(Clone, Copy, PartialEq)]
pub enum Ask {
    Draw,
    /// Answers to choose from before watching, and the right one.
    Guess(&'static [&'static str], usize),
    Press(Command),
}

const FATES: &[&str] = &["They die out", "They stay as they are", "They blink", "They spread, then blink"];
const GLIDER: &str = "bo$2bo$3o!";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const GUN_AND_EATER: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$\
                             11bo3bo$12b2o10$31b2o$31bo$32b3o$34bo!";

fn has_run(world: &World, generations: u8) -> bool {
    world.generation >= generations.into()
}

fn is_block(cells: &Pattern) -> bool {
    cells.root().population() == 4 && cells.bounds().is_some_and(|bounds| bounds.size() == Point::new(2, 2))
}

pub const LESSONS: &[Lesson] = &[
    Lesson {
        title: "The rules",
        tasks: &[
            Task {
                board: Some("b!"),
                text: "Each square is a cell, alive or dead. Draw five cells on the board, close together.",
                asks: Ask::Draw,
                is_done: |world, _| world.cells.root().population() >= 5,
                conclusion: "Every cell has eight neighbours. The numbers show how many of them are alive.",
            },
            Task {
                board: None,
                text: "A live cell survives with 2 or 3 neighbours, and otherwise dies. An empty cell with exactly 3 is \
                       born. Rings mark births to come, and crosses deaths. Press Step.",
                asks: Ask::Press(Command::Step),
                is_done: |world, start| has_run(world, 1) && (world.cells != *start || has_run(world, 2)),
                conclusion: "That was one generation, and those are all the rules. The colours tell apart the cells \
                             that were just born, that survived, and that just died.",
            },
        ],
    },
    Lesson {
        title: "Guess, then watch",
        tasks: &[
            Task {
                board: Some("3o!"),
                text: "Three in a row. What becomes of them?",
                asks: Ask::Guess(FATES, 2),
                is_done: |world, _| has_run(world, 4),
                conclusion: "The ends die, and two cells are born beside the middle, for ever. It is called a blinker.",
            },
            Task {
                board: Some("2o$2o!"),
                text: "Four in a square. What becomes of them?",
                asks: Ask::Guess(FATES, 1),
                is_done: |world, _| has_run(world, 1),
                conclusion: "Each has three neighbours, and no empty cell has. It is called a block.",
            },
            Task {
                board: Some("5o!"),
                text: "Five in a row. What becomes of them?",
                asks: Ask::Guess(FATES, 3),
                is_done: |world, _| has_run(world, 9),
                conclusion: "They end as four blinkers, called a traffic light. Small changes matter in Life.",
            },
        ],
    },
    Lesson {
        title: "Still lifes",
        tasks: &[
            Task {
                board: Some("2o$o!"),
                text: "A still life never changes. Add one cell to make this one a block.",
                asks: Ask::Draw,
                is_done: |world, _| is_block(&world.cells),
                conclusion: "The block is the commonest still life.",
            },
            Task {
                board: Some("4o!"),
                text: "Still lifes also form by themselves. Press Step twice, and watch this row of four.",
                asks: Ask::Press(Command::Step),
                is_done: |world, _| has_run(world, 2),
                conclusion: "A beehive: each of its six cells has two neighbours, so it lasts for ever.",
            },
        ],
    },
    Lesson {
        title: "The glider",
        tasks: &[
            Task {
                board: Some(GLIDER),
                text: "This is a glider. Press Step until it has the same shape again, counting as you go.",
                asks: Ask::Press(Command::Step),
                is_done: |world, start| has_run(world, 4) && world.cells.at_origin() == start.at_origin(),
                conclusion: "After 4 generations it is 1 cell further. Nothing can pass more than one cell a \
                             generation, a speed called c. So the glider's speed is c/4.",
            },
            Task {
                board: Some(GLIDER),
                text: "Press Run, and let it fly to generation 40.",
                asks: Ask::Press(Command::Run),
                is_done: |world, _| has_run(world, 40),
                conclusion: "Forty generations, ten cells. No cell moves: the shape is born anew each time.",
            },
        ],
    },
    Lesson {
        title: "A gun and an eater",
        tasks: &[
            Task {
                board: Some(GUN),
                text: "Can a pattern grow for ever? Bill Gosper found this one in 1970. Press Run.",
                asks: Ask::Press(Command::Run),
                is_done: |world, _| has_run(world, 90),
                conclusion: "It fires a glider every 30 generations, so it does grow for ever.",
            },
            Task {
                board: Some(GUN_AND_EATER),
                text: "Now a small still life stands in the gliders' way. Press Run.",
                asks: Ask::Press(Command::Run),
                is_done: |world, _| has_run(world, 120),
                conclusion: "The eater swallows each glider and mends itself. With guns and eaters, people have built \
                             whole computers in Life.",
            },
        ],
    },
];
