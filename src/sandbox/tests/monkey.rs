//! Any action at any moment, with work left half done between them.

use dashu_int::UBig;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::*;
use crate::engine::Engine;
use crate::format::script::NoteKind;
use crate::pattern::random::Amount;
use crate::picture::export::Kind;
use crate::sandbox::puzzles::course;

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

fn any_action(random: &mut Random, game: &Game) -> Action {
    let [min, max] = game.tab().view().canvas();
    let pixel = [0, 1].map(|axis| random.random_range(min[axis]..max[axis]));
    let cell = game.tab().view().cell_at(pixel);
    let small = random.random_range(0..12usize);
    let tab = game.tabs().choose(random).unwrap().id();
    let edit = game.tab().timeline().marks().choose(random).map(|mark| mark.id);
    match random.random_range(0..127) {
        0..40 => (*Command::ALL.choose(random).unwrap()).into(),
        40..48 => Action::Pointer(Gesture::Press(cell)),
        48..52 => Action::Pointer(Gesture::PressToSelect(cell)),
        52 => Action::Pointer(Gesture::Skip(cell)),
        53 => [Action::ShowAll, Action::Magnify, Action::RecallNotices].choose(random).unwrap().clone(),
        54..64 => Action::Pointer(Gesture::Drag(cell)),
        64..72 => Action::Pointer(Gesture::Release { with_shift: small == 0 }),
        72 => Action::Pointer(Gesture::Cancel),
        73..75 => Action::Pointer(Gesture::Hover(Some(cell))),
        75 => Action::Pan(pixel),
        76 => Action::Zoom(if small == 0 { -90.0 } else { small as f64 * 0.7 - 3.5 }, pixel),
        77 => Action::Visit(cell),
        78 => {
            Action::Screen([[-1 - pixel[0].abs() % 300, -50], [300, 1 + small as i64 * 30]], 1.0 + small as f32 / 4.0)
        }
        79 => Action::SetSpeed((small as u16 * if small == 11 { 90 } else { 1 }).into()),
        80 => Action::GoTo(UBig::ONE << (small * small)),
        81..83 => Action::Scrub((small * 3).into()),
        83..85 => Action::SetRule(RULES.choose(random).unwrap().parse().unwrap()),
        85 => Action::Random { amount: Amount::Cells(small as u64 * 50), seed: 1 },
        86 => {
            let (engine, runs_while_drawing) = (*Engine::ALL.choose(random).unwrap(), random.random());
            let site = "example.org".into();
            Action::SetOptions(Options {
                engine,
                runs_while_drawing,
                pauses_when_settled: small < 4,
                site,
                ..Options::default()
            })
        }
        87..90 => Action::PickShape(small * 9),
        90 => Action::AnchorShape(cell),
        91 => Action::SetPlacing(*Placing::ALL.choose(random).unwrap()),
        92 => Action::OpenWonder(random.random_range(0..40)),
        93 => Action::Answer(small),
        94..96 => Action::OpenLevel(random.random_range(0..45)),
        114 => Action::Tour((small < 6).then_some(small)),
        115 => Action::PickPuzzleShape(small / 6),
        116 => Action::PickObject(small * 60),
        117 => Action::HoldText("Hi 李".into(), small as u8),
        118..120 => Action::SetBrush { size: small as i64, mirrors: *Mirrors::ALL.choose(random).unwrap() },
        120 => match game.tab().notes().choose(random) {
            Some(note) => Action::SetNote(NotePlace::Of(Box::new(note.clone())), None),
            None => Action::SetNote(NotePlace::Free(cell), Some(NoteKind::Label("]] \"".into()))),
        },
        121 => Action::Preview((small < 6).then_some(Export { kind: Kind::Gif, ..Export::default() })),
        122 => Action::Print("i".repeat(small / 6)),
        123 => Action::TryPuzzle(Box::new(course().choose(random).unwrap().solved.clone())),
        124 => super::searching::searching(1, Rule::default()),
        125 => Action::PauseSearch(small < 4),
        126 => Action::OpenSoup(small as u64, String::new()),
        96 => Action::StopWork,
        97 => Action::AddToLibrary("Mine".into()),
        98 => {
            let scope = *[Scope::View, Scope::Selection, Scope::Pattern].choose(random).unwrap();
            let kind = if small < 6 { Kind::Png } else { Kind::Gif };
            game.saving("picture", SaveAs::Picture(Export { scope, kind, frames: Some(2), ..Export::default() }))
        }
        99 => Action::CloseTab(tab),
        100 => Action::MoveTab(tab, small),
        101 => Action::SetRuleDroppingCells(tab, RULES.choose(random).unwrap().parse().unwrap()),
        102 => edit.map_or(Action::ShowTab(tab), Action::RemoveEdit),
        104 => Action::ChooseState(small as u8 * 3),
        105 => Action::WatchRule(RULES.choose(random).unwrap().parse().unwrap()),
        106 => Action::Handle(Handling::Shift(cell)),
        107 => Action::Handle(Handling::Rewind(small.pow(6) as u64)),
        108 => Action::Handle(Handling::Tile { copies: [small as u64 % 4, 2], gap: small as u64 }),
        109 => Action::TakeChoice(small),
        110 => Action::CompareWith((small > 2).then_some(tab)),
        111 if small < 6 => Action::KeepShape("Kept".into(), game.world().cells.clone()),
        111 => Action::CopyShape("Copied".into(), game.tab().selected_cells()),
        103 => Action::Watch(Interest { shows_census: small < 4, shows_why: small == 0 }),
        _ => {
            let name = format!("file.{}", SaveAs::World.extensions().choose(random).unwrap());
            let what = *[SaveAs::World, SaveAs::Area, SaveAs::Library, SaveAs::Graph, SaveAs::Puzzle, SaveAs::Soups]
                .choose(random)
                .unwrap();
            Action::Save(name.into(), Saving { tab, what })
        }
    }
}

/// Each seed is a fresh start and a thousand actions, after which all must come back at the next start.
fn rampage(seeds: std::ops::Range<u64>) {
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
fn five_thousand_random_actions_break_nothing() {
    rampage(0..5);
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_thousand_random_actions_break_nothing() {
    rampage(5..105);
}
