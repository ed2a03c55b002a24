//! Random actions, crashes and storage failures, against a model that keeps every generation of every undo step of
//! every tab as a plain set.

use std::collections::BTreeMap;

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
    /// So many frames.
    Wait(usize),
    Crash,
    FillStorage,
    BreakStorage,
    MendStorage,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Board {
    cells: Cells,
    is_highlife: bool,
}

impl Board {
    fn of(world: &World) -> Self {
        Self { cells: cells_of(&world.cells), is_highlife: !world.rule.is_life() }
    }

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

#[derive(Clone, Debug, PartialEq)]
struct Edit {
    before: Board,
    after: Board,
}

impl Edit {
    fn replayed_on(&self, board: &Board) -> Option<Board> {
        let flipped = &self.before.cells ^ &self.after.cells;
        let is_highlife =
            if self.before.is_highlife == self.after.is_highlife { board } else { &self.after }.is_highlife;
        (&board.cells & &flipped == &self.before.cells & &flipped)
            .then(|| Board { cells: &board.cells ^ &flipped, is_highlife })
    }
}

#[derive(Clone, Debug)]
struct Run {
    /// As far as they have been worked out since the last edit.
    generations: Vec<Board>,
    edits: BTreeMap<usize, Edit>,
    now: usize,
}

impl Run {
    fn starting_with(board: Board) -> Self {
        Self { generations: vec![board], edits: BTreeMap::new(), now: 0 }
    }

    fn work_out(&mut self, last: usize) {
        for generation in self.generations.len()..=last {
            let before = self.generations[generation - 1].next();
            let after = self.edits.remove(&generation).and_then(|edit| edit.replayed_on(&before));
            self.generations.push(after.clone().unwrap_or(before.clone()));
            if let Some(after) = after {
                self.edits.insert(generation, Edit { before, after });
            }
        }
    }
}

fn start_of(tab: &Tab) -> Board {
    Board::of(tab.timeline().first_world())
}

#[derive(Clone, Debug)]
struct ModelTab {
    steps: Vec<Run>,
    present: usize,
}

impl ModelTab {
    fn new() -> Self {
        Self { steps: vec![Run::starting_with(Board::default())], present: 0 }
    }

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
        let mut after = self.board().clone();
        change(&mut after);
        if after == *self.board() {
            return;
        }
        run.generations.truncate(run.now + 1);
        run.generations[run.now] = after.clone();
        let before = run.edits.remove(&run.now).map_or(self.board().clone(), |edit| edit.before);
        if run.now > 0 && before != after {
            run.edits.insert(run.now, Edit { before, after });
        }
        self.record(run);
    }

    fn go_to(&mut self, now: usize) {
        if now != self.run().now {
            let mut run = self.run().clone();
            run.work_out(now);
            self.record(Run { now, ..run });
        }
    }

    fn is_shown_by(&self, tab: &Tab) -> bool {
        Board::of(tab.world()) == *self.board() && tab.world().generation == self.run().now.into()
    }
}

/// The game, and what it should hold.
struct Trial {
    game: Game,
    tabs: Vec<ModelTab>,
    shown: usize,
    /// Every state of every tab since storage last had five seconds in which it worked, by the tab's number.
    since_safe: BTreeMap<usize, Vec<ModelTab>>,
    numbers: Vec<usize>,
    tabs_made: usize,
    is_storage_sound: bool,
}

impl Trial {
    fn new() -> Self {
        let mut trial = Self {
            game: Game::new(),
            tabs: Vec::new(),
            shown: 0,
            since_safe: BTreeMap::new(),
            numbers: Vec::new(),
            tabs_made: 0,
            is_storage_sound: true,
        };
        trial.add(ModelTab::new());
        trial
    }

    fn add(&mut self, tab: ModelTab) {
        self.tabs.push(tab);
        self.tabs_made += 1;
        self.numbers.push(self.tabs_made);
        self.shown = self.tabs.len() - 1;
    }

    fn play(&mut self, step: &Move) {
        let game = &mut self.game;
        let model = &mut self.tabs[self.shown];
        let square = |x: i64, y: i64| -> Cells { (0..9).map(|at| (x + at % 3, y + at / 3)).collect() };
        match *step {
            Move::Click(x, y) => {
                game.drag(&[(x, y)]);
                model.edit(|board| board.cells = &board.cells ^ &[(x, y)].into());
            }
            Move::Row(x, y) => {
                game.drag(&[(x, y), (x + 3, y)]);
                let row: Cells = (x..x + 4).map(|x| (x, y)).collect();
                model.edit(|board| board.cells = &board.cells | &row);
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
            Move::Do(command) => self.obey(command),
            Move::Wait(frames) => self.wait(frames),
            Move::Crash => self.crash(),
            Move::FillStorage => {
                game.fill_storage();
                self.is_storage_sound = false;
            }
            Move::BreakStorage => {
                game.disk.break_down();
                self.is_storage_sound = false;
            }
            Move::MendStorage => {
                game.disk.mend();
                self.is_storage_sound = true;
            }
        }
        for (tab, model) in self.game.tabs.all().iter().zip(&self.tabs) {
            assert!(model.is_shown_by(tab), "after {step:?}: {:?} is not {:?}", Board::of(tab.world()), model.run());
        }
        assert_eq!((self.game.tabs.all().len(), self.game.tabs.shown_place()), (self.tabs.len(), self.shown));
        for (number, tab) in self.numbers.iter().zip(&self.tabs) {
            self.since_safe.entry(*number).or_default().push(tab.clone());
        }
    }

    fn obey(&mut self, command: Command) {
        self.game.act(command);
        let model = &mut self.tabs[self.shown];
        match command {
            Command::Step => model.go_to(model.run().now + 1),
            Command::StepBack => model.go_to(model.run().now.saturating_sub(1)),
            Command::Undo => model.present = model.present.saturating_sub(1),
            Command::Redo => model.present = (model.present + 1).min(model.steps.len() - 1),
            Command::Clear => model.record(Run::starting_with(Board { cells: Cells::new(), ..*model.board() })),
            Command::NewTab => self.add(ModelTab::new()),
            Command::NextTab => self.shown = (self.shown + 1) % self.tabs.len(),
            _ => self.close(),
        }
    }

    /// From here on the tab may be gone after a crash. That its drawing is then among the earlier worlds is checked
    /// as soon as storage allows.
    fn close(&mut self) {
        let closed = self.tabs.remove(self.shown);
        let number = self.numbers.remove(self.shown);
        self.since_safe.entry(number).or_default().push(ModelTab::new());
        if self.tabs.is_empty() {
            self.add(ModelTab::new());
        }
        self.shown = self.shown.min(self.tabs.len() - 1);
        if self.is_storage_sound && !closed.run().generations[0].cells.is_empty() {
            let starts = self.game.earlier(start_of);
            assert!(starts.contains(&closed.run().generations[0]), "{closed:?} was not kept");
        }
    }

    /// After five seconds either all is stored, or the player is being told that it is not.
    fn wait(&mut self, frames: usize) {
        self.game.frames(frames);
        if frames < FIVE_SECONDS {
            return;
        }
        assert_eq!(self.game.has_unstored_edits(), self.game.danger().is_some());
        if self.is_storage_sound {
            assert!(!self.game.has_unstored_edits());
            self.since_safe.clear();
        }
    }

    /// Each tab must come back as it was at some time since all was last safe, with its undo. The play goes on from
    /// there.
    fn crash(&mut self) {
        self.game = std::mem::replace(&mut self.game, Game::new()).restarted();
        let mut candidates = std::mem::take(&mut self.since_safe);
        let found: Vec<ModelTab> = self.game.tabs.all().iter().map(|tab| claim(tab, &mut candidates)).collect();
        for states in candidates.values() {
            let may_be_gone = states.iter().any(|state| state.steps.len() == 1);
            assert!(may_be_gone, "a tab was lost: {:?}", states[0].run());
        }
        self.tabs.clear();
        self.numbers.clear();
        for tab in found {
            self.add(tab);
        }
        self.shown = self.game.tabs.shown_place();
    }
}

/// Takes the model of a tab that has come back out of the candidates.
fn claim(tab: &Tab, candidates: &mut BTreeMap<usize, Vec<ModelTab>>) -> ModelTab {
    let history = tab.snapshot(usize::MAX, usize::MAX).history;
    let worlds = history.undo.iter().map(|step| &step.state.world).chain([tab.world()]);
    let worlds = worlds.chain(history.redo.iter().rev().map(|step| &step.state.world));
    let boards: Vec<(Board, usize)> =
        worlds.map(|world| (Board::of(world), (&world.generation).try_into().unwrap())).collect();
    let fits = |state: &ModelTab| {
        let steps = state.steps.iter().map(|run| (run.generations[run.now].clone(), run.now));
        state.present == history.undo.len()
            && steps.eq(boards.iter().cloned())
            && state.run().generations[0] == start_of(tab)
    };
    let is_needed = |states: &[ModelTab]| states.iter().all(|state| state.steps.len() > 1);
    let fitting = candidates.iter().filter(|(_, states)| states.iter().any(fits));
    match fitting.max_by_key(|(_, states)| is_needed(states)).map(|(number, _)| *number) {
        Some(number) => candidates.remove(&number).unwrap().into_iter().rfind(fits).unwrap(),
        None if tab.is_blank() => ModelTab::new(),
        None => panic!("a tab came back that never was: {boards:?}"),
    }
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

fn any_move_or_mishap() -> impl Strategy<Value = Move> {
    use Command::*;
    prop_oneof![
        20 => any_move(),
        3 => prop::sample::select(vec![NewTab, NextTab, NextTab, CloseTab]).prop_map(Move::Do),
        4 => prop::sample::select(vec![1, 20, FIVE_SECONDS, FIVE_SECONDS]).prop_map(Move::Wait),
        3 => Just(Move::Crash),
        1 => prop::sample::select(vec![Move::FillStorage, Move::BreakStorage]),
        2 => Just(Move::MendStorage),
    ]
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_sandbox_agrees_with_the_model_back_to_the_start_and_on_to_the_end(
        moves in prop::collection::vec(any_move(), 0..50),
        speed in 6..9u16,
    ) {
        let mut trial = Trial::new();
        trial.game.act(Action::SetSpeed(speed.into()));
        let there_and_back = [Command::Undo, Command::Redo].map(|command| vec![Move::Do(command); moves.len() + 1]).concat();
        for step in moves.iter().chain(&there_and_back) {
            trial.play(step);
        }
    }

    #[test]
    fn no_crash_or_storage_failure_loses_an_edit_that_storage_had_five_seconds_for(
        moves in prop::collection::vec(any_move_or_mishap(), 0..60),
    ) {
        let mut trial = Trial::new();
        for step in moves.iter().chain(&[Move::MendStorage, Move::Wait(FIVE_SECONDS), Move::Crash]) {
            trial.play(step);
        }
    }
}
