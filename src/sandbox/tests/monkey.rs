//! Any action at any moment, with work left half done between them.

use dashu_int::UBig;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::*;
use crate::engine::Engine;
use crate::format::About;
use crate::pattern::Turn;
use crate::pattern::random::Amount;
use crate::picture::Pixels;
use crate::sandbox::action::Direction;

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
    game: &'a Sandbox,
    clipboard: &'a str,
    pixel: Pixels,
    cell: Point,
    /// From 0 to 11.
    small: usize,
    tab: TabId,
}

pub fn any_action(random: &mut Random, played: &Played<impl Playable>) -> Action {
    let (game, clipboard) = (played.sandbox.base(), played.clipboard.as_str());
    let [min, max] = game.tab().view().canvas();
    let pixel = [0, 1].map(|axis| random.random_range(min[axis]..max[axis]));
    let cell = game.tab().view().cell_at(pixel);
    let small = random.random_range(0..12);
    let tab = game.tabs.all().choose(random).unwrap().id();
    let mut monkey = Monkey { random, game, clipboard, pixel, cell, small, tab };
    match monkey.below(130) {
        0..40 => monkey.one_of(Command::ALL).into(),
        40..75 => Action::Pointer(monkey.gesture()),
        75..82 => monkey.looking(),
        82..97 => monkey.with_the_world(),
        97..103 => monkey.handling(),
        103..115 => monkey.with_shapes(),
        115..124 => monkey.keeping(),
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
            Action::Pan(self.pixel),
            Action::Zoom(if small == 0 { -90.0 } else { small as f64 * 0.7 - 3.5 }, self.pixel),
            Action::LookAt(self.cell.clone()),
            Action::Visit(self.cell.clone()),
            Action::Screen(canvas, 1.0 + small as f32 / 4.0),
        ])
    }

    fn with_the_world(&mut self) -> Action {
        let small = self.small;
        let edit = self.game.tab().timeline().marks().choose(self.random).map(|mark| mark.id);
        match self.below(14) {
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
            _ => Handling::Shift(Point::new(1, 0)),
        })
    }

    fn with_shapes(&mut self) -> Action {
        let small = self.small;
        match self.below(13) {
            0..3 => Action::PickShape(small * 9),
            3 => Action::PickObject(small * 60),
            4..6 => Action::Hold(Pattern::from_cells((0..small as i64).map(|x| (x, 0))), Placing::Xor),
            6 => Action::TurnShape(self.turn()),
            7 => Action::AnchorShape(self.cell.clone()),
            8 => Action::SetPlacing(self.one_of(&Placing::ALL)),
            9 => Action::AddToLibrary("Mine".into()),
            10 => Action::KeepShape("Kept".into(), self.game.world().cells.clone()),
            11 => Action::CopyShape("Copied".into(), self.game.tab().selected_cells()),
            _ => Action::DeleteShape,
        }
    }

    fn keeping(&mut self) -> Action {
        let what = [SaveAs::World, SaveAs::Area, SaveAs::Library];
        let saving = Saving { tab: self.tab, what: self.one_of(&what) };
        let file = format!("file.{}", self.one_of(&SaveAs::World.extensions()));
        let earlier = self.game.earlier_worlds();
        let earlier =
            earlier.borrow().iter().flatten().choose(self.random).map_or("missing".into(), |world| world.name.clone());
        match self.below(12) {
            0..4 => Action::Save(file.into(), saving),
            4 => Action::SaveUnstoredWork,
            5 => Action::Open(Source::Path(file.into()), self.one_of(&[OpenAs::World, OpenAs::NewTab, OpenAs::Shape])),
            6 => Action::Open(Source::Link(self.clipboard.into()), OpenAs::World),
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
            Action::CancelExport,
            Action::Dismiss(self.small),
            Action::RecallNotices,
            Action::Import(crate::sandbox::Import {
                name: None,
                subject: crate::format::Subject::File(b".#.\n+.#\n###".as_slice().into()),
                purpose: OpenAs::World,
            }),
            Action::ListWarnings(vec!["A warning".to_owned()].into()),
            Action::CopyText("3o!".into()),
            Action::ExitAnyway,
        ])
    }
}

/// It leaves work half done, and checks that all is sound then.
pub fn play_a_short_frame(game: &mut Played<impl Playable>, random: &mut Random, seed: u64) {
    game.pass(FRAME);
    game.sandbox.tick(FRAME, Duration::ZERO);
    game.work_for(Duration::from_micros(random.random_range(0..300)));
    assert_is_sound(game.sandbox.base(), seed);
}

pub fn assert_survives_a_restart<T: Playable>(mut game: Played<T>, seed: u64) {
    game.sandbox.base_mut().save_before_end();
    game.meet_requests();
    let worlds =
        |game: &Played<T>| game.sandbox.base().tabs.all().iter().map(|tab| tab.world().clone()).collect::<Vec<_>>();
    let before = worlds(&game);
    assert!(before == worlds(&game.restarted()), "seed {seed}");
}

fn assert_is_sound(game: &Sandbox, seed: u64) {
    let world = game.world();
    assert!(game.tab().snapshot(3, usize::MAX).is_consistent(), "seed {seed}");
    assert!(world.rule.topology.confine(&world.cells).is(&world.cells), "seed {seed}");
    assert_eq!(game.tab().previous().centre(), world.cells.centre(), "seed {seed}");
    assert!(
        game.tab().traces(game.options.scheme).pictures().iter().all(|cells| cells.centre() == world.cells.centre()),
        "seed {seed}"
    );
    game.ghost();
    if let Some(piece) = game.tab().piece() {
        let both = piece.beneath.blend(crate::pattern::Blend::Or, &piece.cells);
        assert!(world.with_cells(&both).cells == world.cells, "seed {seed}");
    }
}

/// Each seed is a fresh start and a thousand actions, after which all must come back at the next start.
fn rampage(seeds: impl Iterator<Item = u64>) {
    for seed in seeds {
        let mut random = Random::seed_from_u64(seed);
        let mut game = Game::started();
        game.sandbox.host.settings.max_memory = 8 << 20;
        game.act(Action::SetOptions(Options::default()));
        for _ in 0..1000 {
            let action = any_action(&mut random, &game);
            game.begin(action);
            play_a_short_frame(&mut game, &mut random, seed);
        }
        assert_survives_a_restart(game, seed);
    }
}

#[test]
fn the_monkey_knows_every_action() {
    let mut random = Random::seed_from_u64(0);
    let mut game = Game::showing("OOO");
    game.go_to(1);
    game.drag(&[(5, 5)]);
    let tried: Vec<&str> = (0..5000).map(|_| any_action(&mut random, &game).into()).collect();
    let untried: Vec<_> =
        <Action as strum::VariantNames>::VARIANTS.iter().filter(|name| !tried.contains(name)).collect();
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
