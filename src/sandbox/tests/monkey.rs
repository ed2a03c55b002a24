//! Any action at any moment, with work left half done between them.

use dashu_int::UBig;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::*;
use crate::engine::Engine;
use crate::format::About;
use crate::format::script::NoteKind;
use crate::pattern::Turn;
use crate::pattern::random::Amount;
use crate::picture::Pixels;
use crate::picture::export::{ExportOptions, Kind};
use crate::sandbox::action::Direction;
use crate::sandbox::puzzles::course;
use crate::search::{Plan, Symmetry};

const RULES: [&str; 15] = [
    "B3/S23",
    "B3/S23",
    "B3/S23:P30,20",
    "B36/S23:T40+3,30",
    "B3/S23:K20*,20",
    "B2/S34H:S16",
    "B03/S23",
    "B3/S2-i34q",
    "B3/S23:T0,12",
    "B2/S34H",
    "345/2/4:T30,30",
    "LifeHistory",
    "WireWorld",
    "JvN29:P20,20",
    "R2,C3,S4-7,B5-6,NL:T24,24",
];

/// The makings of one action.
struct Monkey<'a> {
    random: &'a mut Random,
    game: &'a Game,
    pixel: Pixels,
    cell: Point,
    /// From 0 to 11.
    small: usize,
    tab: TabId,
}

fn any_action(random: &mut Random, game: &Game) -> Action {
    let [min, max] = game.tab().view().canvas();
    let pixel = [0, 1].map(|axis| random.random_range(min[axis]..max[axis]));
    let cell = game.tab().view().cell_at(pixel);
    let small = random.random_range(0..12);
    let tab = game.tabs().choose(random).unwrap().id();
    let mut monkey = Monkey { random, game, pixel, cell, small, tab };
    match monkey.below(140) {
        0..40 => monkey.one_of(Command::ALL).into(),
        40..75 => Action::Pointer(monkey.gesture()),
        75..82 => monkey.looking(),
        82..97 => monkey.with_the_world(),
        97..103 => monkey.handling(),
        103..115 => monkey.with_shapes(),
        115..126 => monkey.guided(),
        126..135 => monkey.keeping(),
        _ => monkey.with_the_rest(),
    }
}

impl Monkey<'_> {
    fn below(&mut self, limit: usize) -> usize {
        self.random.random_range(0..limit)
    }

    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(self.random).unwrap().clone()
    }

    fn rule(&mut self) -> Rule {
        self.one_of(&RULES).parse().unwrap()
    }

    fn turn(&mut self) -> Turn {
        Turn::all().choose(self.random).unwrap()
    }

    fn gesture(&mut self) -> Gesture {
        let cell = self.cell.clone();
        match self.below(35) {
            0..8 => Gesture::Press(cell),
            8..12 => Gesture::PressToSelect(cell),
            12 => Gesture::Skip(cell),
            13..24 => Gesture::Drag(cell),
            24..32 => Gesture::Release { with_shift: self.small == 0 },
            32 => Gesture::Cancel,
            _ => Gesture::Hover(Some(cell)),
        }
    }

    fn looking(&mut self) -> Action {
        let small = self.small;
        let canvas = [[-1 - self.pixel[0].abs() % 300, -50], [300, 1 + small as i64 * 30]];
        self.one_of(&[
            Action::ShowAll,
            Action::Magnify,
            Action::Pan(self.pixel),
            Action::Zoom(if small == 0 { -90.0 } else { small as f64 * 0.7 - 3.5 }, self.pixel),
            Action::LookAt(self.cell.clone()),
            Action::Visit(self.cell.clone()),
            Action::Screen(canvas, 1.0 + small as f32 / 4.0),
            Action::Watch(Interest { shows_census: small < 4, shows_why: small == 0 }),
            Action::CompareWith((small > 2).then_some(self.tab)),
        ])
    }

    fn with_the_world(&mut self) -> Action {
        let small = self.small;
        let edit = self.game.tab().timeline().marks().choose(self.random).map(|mark| mark.id);
        let note = self.game.tab().notes().choose(self.random).cloned();
        let place = note.map_or(NotePlace::Free(self.cell.clone()), |note| NotePlace::Of(Box::new(note)));
        match self.below(16) {
            0 => Action::SetSpeed((small as u16 * if small == 11 { 90 } else { 1 }).into()),
            1 => Action::GoTo(UBig::ONE << (small * small)),
            2..4 => Action::Scrub((small * 3).into()),
            4..6 => Action::SetRule(self.rule()),
            6 => Action::SetRuleDroppingCells(self.tab, self.rule()),
            7 => Action::WatchRule(self.rule()),
            8 => Action::Random { amount: Amount::Cells(small as u64 * 50), seed: 1 },
            9 => Action::ChooseState(small as u8 * 3),
            10 => edit.map_or(Action::ShowTab(self.tab), Action::RemoveEdit),
            11 => edit.map_or(Action::ShowTab(self.tab), Action::MoveEditToStart),
            12 => Action::SetAbout(About { name: "[[ 李".repeat(small), ..About::default() }),
            13 => Action::SetNote(place, (small < 6).then(|| NoteKind::Label("]] \"".into()))),
            14 => Action::SetNote(NotePlace::Free(self.cell.clone()), Some(NoteKind::ArrowTo(Point::new(0, 0)))),
            _ => Action::SetBrush { size: small as i64, mirrors: self.one_of(&Mirrors::ALL) },
        }
    }

    fn handling(&mut self) -> Action {
        let small = self.small as u64;
        Action::Handle(match self.below(7) {
            0 => Handling::Shift(self.cell.clone()),
            1 => Handling::Turn(self.turn()),
            2 => Handling::Step(self.one_of(&[Direction::Forward, Direction::Back])),
            3 => Handling::Rewind(small.pow(6)),
            4 => Handling::Tile { copies: [small % 4, 2], gap: small },
            5 => Handling::Become(picture(crate::engine::tests::GLIDER)),
            _ => return Action::TakeChoice(self.small),
        })
    }

    fn with_shapes(&mut self) -> Action {
        let small = self.small;
        match self.below(13) {
            0..3 => Action::PickShape(small * 9),
            3 => Action::PickObject(small * 60),
            4 => Action::HoldText("Hi 李".into(), small as u8),
            5 => Action::HoldLine(small as i64 + 1),
            6 => Action::TurnShape(self.turn()),
            7 => Action::AnchorShape(self.cell.clone()),
            8 => Action::SetPlacing(self.one_of(&Placing::ALL)),
            9 => Action::AddToLibrary("Mine".into()),
            10 => Action::KeepShape("Kept".into(), self.game.world().cells.clone()),
            11 => Action::CopyShape("Copied".into(), self.game.tab().selected_cells()),
            _ => Action::DeleteShape,
        }
    }

    fn guided(&mut self) -> Action {
        let small = self.small;
        match self.below(12) {
            0 => Action::OpenWonder(self.below(40)),
            1 => Action::Tour((small < 6).then_some(small)),
            2 => Action::Print("i".repeat(small / 6)),
            3..5 => Action::OpenLevel(self.below(45)),
            5 => Action::Answer(small),
            6 => Action::PickPuzzleShape(small / 6),
            7 => Action::TryPuzzle(Box::new(course().choose(self.random).unwrap().solved.clone())),
            8 => Action::StartSearch(Box::new(self.search())),
            9 => Action::PauseSearch(small < 4),
            10 => Action::SetDraft(self.tab, Box::new(super::puzzles::half_made())),
            _ => Action::OpenSoup(small as u64, String::new()),
        }
    }

    /// One that the search's form would let through.
    fn search(&mut self) -> Plan {
        let plain = Plan {
            rule: Rule::default(),
            prefix: "monkey".into(),
            symmetry: Symmetry::default(),
            size: None,
            densities: vec![0.2, 0.5],
            soups: 1,
        };
        let unusual = Plan { rule: self.rule(), symmetry: self.one_of(&Symmetry::ALL), ..plain.clone() };
        unusual.checked().unwrap_or(plain)
    }

    fn export(&mut self) -> Export {
        let kind = self.one_of(&[Kind::Png, Kind::Gif]);
        let options = ExportOptions {
            size: self.one_of(&[None, Some([120, 90])]),
            is_backward: self.random.random(),
            shows_labels: self.random.random(),
            shows_why: self.random.random(),
            strip: self.one_of(&[None, None, Some(3)]),
            ..ExportOptions::default()
        };
        let scope = self.one_of(&[Scope::View, Scope::Selection, Scope::Pattern]);
        Export { scope, kind, frames: Some(2), stride: 1 + self.small as u64 / 6, options }
    }

    fn keeping(&mut self) -> Action {
        let what = [SaveAs::World, SaveAs::Area, SaveAs::Library, SaveAs::Graph, SaveAs::Puzzle, SaveAs::Soups];
        let saving = Saving { tab: self.tab, what: self.one_of(&what) };
        let file = format!("file.{}", self.one_of(&SaveAs::World.extensions()));
        let earlier = self.game.earlier_worlds().unwrap_or_default().choose(self.random);
        let earlier = earlier.map_or("missing".into(), |world| world.name.clone());
        match self.below(12) {
            0..3 => Action::Save(file.into(), saving),
            3 => self.game.saving("picture", SaveAs::Picture(self.export())),
            4 => Action::Preview((self.small < 6).then_some(self.export())),
            5 => Action::Open(Source::Path(file.into()), self.one_of(&[OpenAs::World, OpenAs::NewTab, OpenAs::Shape])),
            6 => Action::Open(Source::Link(self.game.clipboard.clone()), OpenAs::World),
            7 => Action::ChooseDestination(saving),
            8 => Action::MarkSaved(self.game.tab().id(), self.game.tab().version()),
            9 => Action::ListEarlierWorlds,
            10 => Action::OpenEarlierWorld(earlier),
            _ => Action::DeleteEarlierWorld(earlier),
        }
    }

    fn with_the_rest(&mut self) -> Action {
        let options = Options {
            engine: self.one_of(&Engine::ALL),
            runs_while_drawing: self.random.random(),
            pauses_when_settled: self.small < 4,
            site: "example.org".into(),
            ..Options::default()
        };
        self.one_of(&[
            Action::SetOptions(options),
            Action::ShowTab(self.tab),
            Action::CloseTab(self.tab),
            Action::MoveTab(self.tab, self.small),
            Action::StopWork,
            Action::Dismiss(self.small),
            Action::RecallNotices,
            Action::ListWarnings(vec!["A warning".to_owned()].into()),
            Action::CopyText("3o!".into()),
            Action::ExitAnyway,
        ])
    }
}

/// Each seed is a fresh start and a thousand actions, after which all must come back at the next start.
fn rampage(seeds: impl Iterator<Item = u64>) {
    for seed in seeds {
        let mut random = Random::seed_from_u64(seed);
        let mut game = Game::started();
        game.sandbox.host.settings.max_memory = 8 << 20;
        for _ in 0..1000 {
            let action = any_action(&mut random, &game);
            game.begin(action);
            game.pass(FRAME);
            game.sandbox.tick(FRAME, Duration::ZERO);
            game.work_for(Duration::from_micros(random.random_range(0..300)));
            let world = game.world();
            assert!(game.tab().snapshot(3, usize::MAX).is_consistent(), "seed {seed}");
            assert!(world.rule.topology.confine(&world.cells).is(&world.cells), "seed {seed}");
            assert_eq!(game.tab().previous().centre(), world.cells.centre(), "seed {seed}");
            assert!(game.traces().pictures().iter().all(|cells| cells.centre() == world.cells.centre()), "seed {seed}");
            game.ghost();
            if let Some(piece) = game.tab().piece() {
                let both = piece.beneath.blend(crate::pattern::Blend::Or, &piece.cells);
                assert!(world.with_cells(&both).cells == world.cells, "seed {seed}");
            }
        }
        game.sandbox.save_before_end();
        game.meet_requests();
        let worlds = |game: &Game| game.tabs().iter().map(|tab| tab.world().clone()).collect::<Vec<_>>();
        let before = worlds(&game);
        assert!(before == worlds(&game.restarted()), "seed {seed}");
    }
}

#[test]
fn the_monkey_knows_every_action() {
    let name_in = |text: &str| text.chars().take_while(char::is_ascii_alphabetic).collect::<String>();
    let mut random = Random::seed_from_u64(0);
    let mut game = Game::showing("OOO");
    game.go_to(1);
    game.drag(&[(5, 5)]);
    let tried: Vec<String> = (0..5000).map(|_| name_in(&format!("{:?}", any_action(&mut random, &game)))).collect();
    let source = include_str!("../action.rs").lines();
    let variants = source.skip_while(|line| *line != "pub enum Action {").take_while(|line| *line != "}");
    let names: Vec<String> = variants.filter_map(|line| line.strip_prefix("    ")).map(name_in).collect();
    assert!(names.iter().any(|name| name == "ExitAnyway"));
    let untried: Vec<_> = names.iter().filter(|name| !name.is_empty() && !tried.contains(name)).collect();
    assert!(untried.is_empty(), "{untried:?}");
}

#[test]
fn five_thousand_random_actions_break_nothing() {
    rampage(0..5);
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_thousand_random_actions_break_nothing() {
    let threads = std::thread::available_parallelism().unwrap().get();
    std::thread::scope(|scope| {
        for thread in 0..threads {
            scope.spawn(move || rampage((5..105).skip(thread).step_by(threads)));
        }
    });
}
