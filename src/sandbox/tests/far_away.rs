//! No edit and no analysis depends on where a pattern lies.

use dashu_int::IBig;
use proptest::prelude::*;

use super::*;
use crate::analysis::{census, describe_at, identify, run_to_fate, why};
use crate::engine::Settings;
use crate::engine::tests::life;
use crate::format::{Document, Format, write};
use crate::job::at_once;
use crate::pattern::Rect;
use crate::pattern::tests::seeded;

/// A glider, a block, a blinker and a cluster that soon settles.
const SCENE: &str = ".O.......OO ..O......OO OOO . . . . . OOO......OOO ..........O";
const EDITS: [Command; 13] = [
    Command::Step,
    Command::StepBack,
    Command::Undo,
    Command::SelectAll,
    Command::Shrink,
    Command::Erase,
    Command::EraseOutside,
    Command::Invert,
    Command::AdvanceArea,
    Command::RotateRight,
    Command::MirrorLeftRight,
    Command::Line,
    Command::Rectangle,
];

/// A command, after a stroke or a selection between two cells.
#[derive(Clone, Debug)]
struct Move {
    selects: bool,
    ends: [(i64, i64); 2],
    command: Command,
}

fn any_move() -> impl Strategy<Value = Move> {
    let ends = [(-3..15i64, -3..15i64), (-3..15i64, -3..15i64)];
    (any::<bool>(), ends, prop::sample::select(&EDITS[..])).prop_map(|(selects, ends, command)| Move {
        selects,
        ends,
        command,
    })
}

/// Close to a place at which some machine integer would overflow.
fn any_far_number() -> impl Strategy<Value = IBig> {
    let bits = prop::sample::select(vec![31, 32, 53, 60, 62, 63, 64, 98, 127, 128, 1000]);
    (bits, -12..3i64, prop::sample::select(vec![-1, 1]))
        .prop_map(|(bits, near, sign)| (IBig::ONE << bits) * sign + near)
}

/// The scene, as it opens from a file. In macrocell its tree is centred on the origin, and in RLE on the scene.
fn opened_at(place: &Point, format: Format) -> Game {
    let document = Document { world: life(picture(SCENE).translated(place)), ..Document::default() };
    let bytes = at_once(async |pace| write(&[document], format.into(), pace).await).unwrap().bytes;
    let mut game = Game::new();
    game.act(Action::Open(Source::Bytes { name: "scene".into(), bytes }, OpenAs::World));
    game
}

fn play(game: &mut Game, place: &Point, Move { selects, ends, command }: &Move) {
    let [from, to] = ends.map(|(x, y)| place.offset(x, y));
    game.act(Action::Pointer(if *selects { Gesture::PressToSelect(from) } else { Gesture::Press(from) }));
    game.act(Action::Pointer(Gesture::Drag(to)));
    game.act(Action::Pointer(Gesture::Release { with_shift: false }));
    game.act(*command);
}

/// All that can be said about the world, with positions counted from `place`.
fn analyses(world: &World, place: &Point) -> String {
    let back = -place;
    at_once(async |pace| {
        let objects = census(world, pace).await.map(|census| {
            let tallies = census.tallies.iter().map(|tally| (tally.identity.label().to_owned(), tally.places.len()));
            (tallies.collect::<Vec<_>>(), census.unknown_cells)
        });
        let fate = run_to_fate(world, &100u8.into(), Settings::default(), pace).await;
        let fate = fate.map(|fate| fate.ok().map(|fate| fate.to_string()));
        let under_pointer = describe_at(world, &place.offset(1, 2), pace).await;
        let under_pointer = under_pointer.map(|(words, area)| (words, area.translated(&back)));
        let reasons = why::survey(world, &Rect::sized(place.offset(-2, -2), 16, 16));
        let single = World { cells: world.cells.inside(&Rect::sized(place.clone(), 4, 4)), ..world.clone() };
        format!("{:?}", (identify(&single, pace).await, objects, fate, under_pointer, reasons))
    })
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn no_edit_or_analysis_depends_on_where_a_pattern_lies(
        x in any_far_number(),
        y in any_far_number(),
        format in prop::sample::select(vec![Format::Rle, Format::Macrocell]),
        moves in prop::collection::vec(any_move(), 1..5),
    ) {
        let place = Point { x, y };
        let mut near = opened_at(&Point::ORIGIN, format);
        let mut far = opened_at(&place, format);
        prop_assert_eq!(analyses(far.world(), &place), analyses(near.world(), &Point::ORIGIN));
        for each in &moves {
            play(&mut near, &Point::ORIGIN, each);
            play(&mut far, &place, each);
            prop_assert!(far.world().cells == near.world().cells.translated(&place), "{each:?}");
        }
        prop_assert_eq!(analyses(far.world(), &place), analyses(near.world(), &Point::ORIGIN));
    }
}
