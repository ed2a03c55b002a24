//! Learn Life: short lessons played on the real board, while the player's own world waits.

use super::desk::{Desk, State};
use super::{Sandbox, Speed, Tool};
use crate::format;
use crate::pattern::{Pattern, Point, Rect};
use crate::picture::Zoom;
use crate::world::World;

pub struct Lesson {
    pub title: &'static str,
    pub tasks: &'static [Task],
}

pub struct Task {
    /// The board to start from, in RLE. Without one, the task goes on from the last.
    board: Option<&'static str>,
    pub text: &'static str,
    /// Answers to choose from before watching, and the right one.
    pub guesses: Option<(&'static [&'static str], usize)>,
    /// Judges the world, given the cells that the task began with.
    is_done: fn(&World, &Pattern) -> bool,
    pub conclusion: &'static str,
}

const FATES: &[&str] = &["They die out", "They stay as they are", "They blink", "They spread, then blink"];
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
                text: "Each square is a cell, alive or dead. Click the board to bring five cells to life, close together.",
                guesses: None,
                is_done: |world, _| world.cells.root().population() >= 5,
                conclusion: "Every cell has eight neighbours. The numbers show how many of them are alive.",
            },
            Task {
                board: None,
                text: "A live cell survives with 2 or 3 neighbours, and otherwise dies. An empty cell with exactly 3 is \
                       born. Rings mark births to come, and crosses deaths. Press Step.",
                guesses: None,
                is_done: |world, start| has_run(world, 1) && (world.cells != *start || has_run(world, 2)),
                conclusion: "That was one generation. Those are all the rules there are.",
            },
        ],
    },
    Lesson {
        title: "Guess, then watch",
        tasks: &[
            Task {
                board: Some("3o!"),
                text: "Three in a row. What becomes of them?",
                guesses: Some((FATES, 2)),
                is_done: |world, _| has_run(world, 4),
                conclusion: "The ends die, and two cells are born beside the middle, for ever. It is called a blinker.",
            },
            Task {
                board: Some("2o$2o!"),
                text: "Four in a square. What becomes of them?",
                guesses: Some((FATES, 1)),
                is_done: |world, _| has_run(world, 1),
                conclusion: "Each has three neighbours, and no empty cell has. It is called a block.",
            },
            Task {
                board: Some("5o!"),
                text: "Five in a row. What becomes of them?",
                guesses: Some((FATES, 3)),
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
                guesses: None,
                is_done: |world, _| is_block(&world.cells),
                conclusion: "The block is the commonest still life.",
            },
            Task {
                board: Some("4o!"),
                text: "Still lifes also form by themselves. Press Step twice, and watch this row of four.",
                guesses: None,
                is_done: |world, _| has_run(world, 2),
                conclusion: "A beehive: each of its six cells has two neighbours, so it lasts for ever.",
            },
        ],
    },
    Lesson {
        title: "The glider",
        tasks: &[
            Task {
                board: Some("bo$2bo$3o!"),
                text: "This is a glider. Press Step until it has the same shape again, counting as you go.",
                guesses: None,
                is_done: |world, start| has_run(world, 4) && world.cells.at_origin() == start.at_origin(),
                conclusion: "After 4 generations it is 1 cell further. Nothing can pass more than one cell a \
                             generation, a speed called c. So the glider's speed is c/4.",
            },
            Task {
                board: None,
                text: "Press Run, and let it fly to generation 40.",
                guesses: None,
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
                guesses: None,
                is_done: |world, _| has_run(world, 90),
                conclusion: "It fires a glider every 30 generations, so it does grow for ever.",
            },
            Task {
                board: Some(GUN_AND_EATER),
                text: "Now a small still life stands in the gliders' way. Press Run.",
                guesses: None,
                is_done: |world, _| has_run(world, 120),
                conclusion: "The eater swallows each glider and mends itself. With guns and eaters, people have built \
                             whole computers in Life.",
            },
        ],
    },
];

pub struct Progress {
    pub lesson: usize,
    pub task: usize,
    pub guess: Option<usize>,
    pub is_done: bool,
    start: Pattern,
    pub(super) own_desk: Desk,
    own_settings: (Speed, bool),
}

impl Progress {
    pub fn current(&self) -> &'static Task {
        &LESSONS[self.lesson].tasks[self.task]
    }

    pub fn is_last(&self) -> bool {
        self.lesson + 1 == LESSONS.len() && self.task + 1 == LESSONS[self.lesson].tasks.len()
    }
}

impl Sandbox {
    pub(super) fn start_lesson(&mut self, lesson: usize) {
        self.leave_lesson();
        if lesson < LESSONS.len() {
            self.halt();
            self.cancel_world_changes();
            let spare = Desk::new(self.desk.view.clone(), self.engine_settings().max_memory);
            let (own_desk, own_settings) =
                (std::mem::replace(&mut self.desk, spare), (self.options.speed, self.shows_why));
            let start = Pattern::default();
            self.lesson =
                Some(Progress { lesson, task: 0, guess: None, is_done: false, start, own_desk, own_settings });
            (self.side, self.dialog) = (None, None);
            self.set_task();
        }
    }

    fn set_task(&mut self) {
        self.halt();
        let Some(progress) = &mut self.lesson else { return };
        (progress.guess, progress.is_done) = (None, false);
        if let Some(board) = progress.current().board {
            let text = format!("x = 0, y = 0\n{board}");
            let contents = crate::job::at_once(async |pace| format::read(text.as_bytes(), pace).await);
            let world = contents.expect("tests play every lesson").documents.swap_remove(0).world;
            self.desk.begin(State {
                world,
                about: format::About::named("Learn Life").into(),
                lineage: u64::MAX,
                ..State::default()
            });
        }
        progress.start = self.desk.state.world.cells.clone();
        self.options.speed = if progress.current().guesses.is_some() { 1.into() } else { Speed::default() };
        (self.shows_why, self.tool, self.shelf.is_held) = (progress.lesson == 0, Tool::Draw, false);
        self.frame_lesson();
    }

    /// Also when the board changes size, as it does to make room for the lesson's card.
    pub(super) fn frame_lesson(&mut self) {
        if let Some(progress) = &self.lesson {
            let stage = progress.start.bounds().unwrap_or(Rect::sized(Point::ORIGIN, 1, 1));
            self.desk.view.fit(&stage.grown(4), Zoom::CLOSEST);
        }
    }

    pub(super) fn answer(&mut self, guess: Option<usize>) {
        let Some(progress) = &mut self.lesson else { return };
        if guess.is_some() {
            progress.guess = guess;
            self.run();
        } else if progress.is_last() {
            self.leave_lesson();
        } else {
            progress.task += 1;
            if progress.task == LESSONS[progress.lesson].tasks.len() {
                (progress.lesson, progress.task) = (progress.lesson + 1, 0);
            }
            self.set_task();
        }
    }

    pub(super) fn check_lesson(&mut self) {
        if let Some(progress) = self.lesson.as_mut().filter(|_| self.drag.is_none()) {
            progress.is_done |= (progress.current().is_done)(&self.desk.state.world, &progress.start);
        }
    }

    pub(super) fn leave_lesson(&mut self) {
        let Some(Progress { mut own_desk, own_settings, .. }) = self.lesson.take() else { return };
        self.halt();
        self.cancel_world_changes();
        own_desk.view.set_screen(self.desk.view.canvas(), self.desk.view.pixel_ratio());
        (self.desk, (self.options.speed, self.shows_why)) = (own_desk, own_settings);
    }
}
