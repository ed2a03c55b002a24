//! Random actions, against a model that keeps every generation of every undo step as a plain set.

use proptest::prelude::*;

use super::*;
use crate::pattern::tests::seeded;

#[derive(Clone, Debug)]
enum Move {
    Click(i64, i64),
    Row(i64, i64),
    Invert(i64, i64),
    Erase(i64, i64),
    GoTo(usize),
    Run(usize),
    SetRule(bool),
    Do(Command),
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Board {
    cells: Cells,
    is_highlife: bool,
}

impl Board {
    fn next(&self) -> Self {
        let around = |(x, y): (i64, i64)| (0..9).filter(|&at| at != 4).map(move |at| (x + at % 3 - 1, y + at / 3 - 1));
        let lives = |&cell: &(i64, i64)| match around(cell).filter(|each| self.cells.contains(each)).count() {
            2 => self.cells.contains(&cell),
            6 => self.is_highlife && !self.cells.contains(&cell),
            count => count == 3,
        };
        Self { cells: self.cells.iter().flat_map(|&cell| around(cell)).filter(lives).collect(), ..*self }
    }
}

#[derive(Clone)]
struct Run {
    generations: Vec<Board>,
    now: usize,
}

struct Model {
    steps: Vec<Run>,
    present: usize,
}

impl Model {
    fn run(&self) -> &Run {
        &self.steps[self.present]
    }

    fn board(&self) -> &Board {
        &self.run().generations[self.run().now]
    }

    fn record(&mut self, run: Run) {
        self.present += 1;
        self.steps.truncate(self.present);
        self.steps.push(run);
    }

    fn edit(&mut self, change: impl FnOnce(&mut Board)) {
        let mut run = self.run().clone();
        run.generations.truncate(run.now + 1);
        change(&mut run.generations[run.now]);
        if run.generations[run.now] != *self.board() {
            self.record(run);
        }
    }

    fn go_to(&mut self, now: usize) {
        let mut generations = self.run().generations.clone();
        while generations.len() <= now {
            generations.push(generations[generations.len() - 1].next());
        }
        if now != self.run().now {
            self.record(Run { generations, now });
        }
    }
}

fn play(step: &Move, game: &mut Game, model: &mut Model) {
    let square = |x: i64, y: i64| -> Cells { (0..9).map(|at| (x + at % 3, y + at / 3)).collect() };
    match *step {
        Move::Click(x, y) => {
            game.drag(&[(x, y)]);
            model.edit(|board| board.cells = &board.cells ^ &[(x, y)].into());
        }
        Move::Row(x, y) => {
            game.drag(&[(x, y), (x + 3, y)]);
            let row: Cells = (x..x + 4).map(|x| (x, y)).collect();
            model.edit(|board| {
                board.cells = if board.cells.contains(&(x, y)) { &board.cells - &row } else { &board.cells | &row }
            });
        }
        Move::Invert(x, y) => {
            game.select((x, y), (x + 2, y + 2));
            game.act(Command::Invert);
            model.edit(|board| board.cells = &board.cells ^ &square(x, y));
        }
        Move::Erase(x, y) => {
            game.select((x, y), (x + 2, y + 2));
            game.act(Command::Erase);
            model.edit(|board| board.cells = &board.cells - &square(x, y));
        }
        Move::GoTo(generation) => {
            game.go_to(generation as u64);
            model.go_to(generation);
        }
        Move::Run(frames) => {
            game.act(Command::Run);
            game.frames(frames);
            game.act(Command::Pause);
            model.go_to(game.generation() as usize);
        }
        Move::SetRule(is_highlife) => {
            game.act(Action::SetRule(if is_highlife { "B36/S23" } else { "B3/S23" }.parse().unwrap()));
            model.edit(|board| board.is_highlife = is_highlife);
        }
        Move::Do(command) => {
            game.act(command);
            match command {
                Command::Step => model.go_to(model.run().now + 1),
                Command::StepBack => model.go_to(model.run().now.saturating_sub(1)),
                Command::Undo => model.present = model.present.saturating_sub(1),
                Command::Redo => model.present = (model.present + 1).min(model.steps.len() - 1),
                _ => model.record(Run { generations: vec![Board { cells: Cells::new(), ..*model.board() }], now: 0 }),
            }
        }
    }
    let shown = Board { cells: game.cells(), is_highlife: !game.world().rule.is_life() };
    assert_eq!((&shown, game.generation()), (model.board(), model.run().now as u64), "after {step:?}");
}

fn any_move() -> impl Strategy<Value = Move> {
    use Command::*;
    let place = |make: fn(i64, i64) -> Move| (-4..4i64, -4..4i64).prop_map(move |(x, y)| make(x, y));
    prop_oneof![
        2 => place(Move::Click),
        3 => place(Move::Row),
        2 => place(Move::Invert),
        1 => place(Move::Erase),
        3 => (0..30usize).prop_map(Move::GoTo),
        2 => (0..4usize).prop_map(Move::Run),
        1 => any::<bool>().prop_map(Move::SetRule),
        8 => prop::sample::select(vec![Step, Step, StepBack, StepBack, Undo, Undo, Undo, Redo, Redo, Clear]).prop_map(Move::Do),
    ]
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_sandbox_agrees_with_the_model_back_to_the_start_and_on_to_the_end(
        moves in prop::collection::vec(any_move(), 0..50),
        speed in 6..9u16,
    ) {
        let (mut game, start) = (Game::new(), Run { generations: vec![Board::default()], now: 0 });
        let mut model = Model { steps: vec![start], present: 0 };
        game.act(Action::SetSpeed(speed.into()));
        let there_and_back = [Command::Undo, Command::Redo].map(|command| vec![Move::Do(command); moves.len() + 1]).concat();
        moves.iter().chain(&there_and_back).for_each(|step| play(step, &mut game, &mut model));
    }
}
