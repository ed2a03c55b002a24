//! Brushes, text, labels, and what is shared of them.

use super::*;
use crate::format::script::NoteKind;
use crate::pattern::Turn;
use crate::pattern::random::Amount;
use crate::picture::export::Kind;

#[test]
fn a_stroke_from_a_live_cell_paints_and_only_a_click_or_the_eraser_erases() {
    let mut game = Game::showing("O..O");
    game.drag(&[(0, 0), (3, 0)]);
    game.assert_shows("OOOO");
    game.drag(&[(3, 0)]);
    game.act(Command::Pen);
    game.drag(&[(2, 0)]);
    game.assert_shows("OOO");
    game.act(Command::Eraser);
    game.drag(&[(5, 0), (1, 0)]);
    game.assert_shows("O");
}

#[test]
fn a_brush_is_round_and_mirrors_repeat_a_stroke_as_one_step() {
    for (size, mirrors, cells) in
        [(5, Mirrors::None, 21), (1, Mirrors::One, 2), (1, Mirrors::Two, 4), (3, Mirrors::All, 72)]
    {
        let mut game = Game::new();
        game.act(Action::SetBrush { size, mirrors });
        game.drag(&[(12, 5)]);
        assert_eq!(game.cells().len(), cells);
        game.act(Command::Undo);
        assert!(game.cells().is_empty());
    }
}

#[test]
fn a_random_fill_has_the_brushs_symmetry_and_keeps_its_density() {
    let mut game = Game::new();
    game.act(Action::SetBrush { size: 1, mirrors: Mirrors::All });
    game.select((3, 3), (63, 63));
    game.act(Action::Random { amount: Amount::Density(0.4), seed: 1 });
    let cells = &game.world().cells;
    for turn in [Turn::CLOCKWISE, Turn::MIRROR_LEFT_RIGHT] {
        assert_eq!(shape_of(&cells.turned(turn)), shape_of(cells));
    }
    assert!((1250..1750).contains(&game.cells().len()), "{}", game.cells().len());
}

#[test]
fn a_text_is_laid_as_cells() {
    let mut game = Game::new();
    game.act(Action::HoldText("T".into(), 0));
    game.drag(&[(2, 3)]);
    assert_eq!(shape_of(&game.world().cells), cells_of(&picture("OOOOO ..O.. ..O.. ..O.. ..O.. ..O.. ..O..")));
}

#[test]
fn labels_and_arrows_stay_text_and_stay_in_place_through_files_links_and_a_restart() {
    const WORDS: &str = "A \"glider\" ]] [/code] é";
    let marks = |game: &Game| {
        let corner = game.world().cells.bounds().unwrap().min;
        let moved = |kind: &NoteKind| {
            if let NoteKind::ArrowTo(to) = kind { NoteKind::ArrowTo(to - &corner) } else { kind.clone() }
        };
        game.tab().notes().iter().map(|note| (&note.at - &corner, moved(&note.kind))).collect::<Vec<_>>()
    };
    let mut game = Game::new();
    game.drag(&[(10, 10), (12, 10)]);
    game.act(Action::SetNote(NotePlace::Free(Point::new(11, 7)), Some(NoteKind::Label(WORDS.into()))));
    game.act(Command::Label);
    game.drag(&[(15, 15), (12, 11)]);
    let expected = [
        (Point::new(5, 5), NoteKind::ArrowTo(Point::new(2, 1))), // Two brackets together would end the script for LifeViewer.
        (Point::new(1, -3), NoteKind::Label(WORDS.replace("]]", "] ]"))),
    ];
    assert_eq!(marks(&game), expected);

    for name in ["labels.rle", "labels.mc", "labels.viv"] {
        game.save(name, SaveAs::World);
        let mut other = Game::new();
        other.act(opening_path(name));
        assert_eq!(marks(&other), expected, "{name}");
    }
    assert!(game.saved("labels.rle").contains("[[ LABEL 1 -3 "));
    game.act(Command::CopyLink);
    let mut other = Game::new();
    other.paste(game.clipboard.clone());
    assert_eq!(marks(&other), expected);
    game.act(Command::CopyForForum);
    assert!(
        game.clipboard.starts_with("[code]") && game.clipboard.matches("[/code]").count() == 1,
        "{}",
        game.clipboard
    );
    game.frames(FIVE_SECONDS);
    assert_eq!(marks(&game.restarted()), expected);
}

#[test]
fn a_file_opens_at_the_zoom_position_and_speed_that_it_asks_for() {
    let mut game = Game::new();
    game.act(opening("#C [[ ZOOM 4 X 20 Y -10 GPS 5 ]]\nx = 3, y = 1\n3o!"));
    assert_eq!((game.tab().view().zoom().level(), game.tab().view().centre()), (2.0, Point::new(21, -10)));
    assert_eq!(game.speed(), Speed::at_least(5.0));
}

#[test]
fn the_preview_follows_the_choices_and_the_cells() {
    let mut game = Game::showing("OOO");
    game.act(Action::Preview(Some(Export { kind: Kind::Gif, ..Export::default() })));
    game.frames(20);
    assert_eq!(game.preview().shots().len(), 2);
    game.act(Command::Clear);
    game.frames(20);
    assert_eq!(game.preview().error().unwrap().to_string(), "there are no cells to draw");
}
