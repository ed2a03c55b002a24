//! Labels and arrows.

use super::*;
use crate::format::script::NoteKind;
use crate::sandbox::SaveAs;
use crate::shell::tests::*;

#[test]
fn labels_and_arrows_stay_text_and_stay_in_place_through_files_links_and_a_restart() {
    const WORDS: &str = "A \"glider\" ]] [/code] é";
    let marks = |game: &Game| {
        let corner = game.world().cells.bounds().unwrap().min;
        let moved = |kind: &NoteKind| {
            if let NoteKind::ArrowTo(to) = kind { NoteKind::ArrowTo(to - &corner) } else { kind.clone() }
        };
        game.tab().script().notes.iter().map(|note| (&note.at - &corner, moved(&note.kind))).collect::<Vec<_>>()
    };
    let mut game = Game::new();
    game.drag(&[(10, 10), (12, 10)]);
    game.act(Intent::call(|shell| {
        tool::set(shell.tab_mut(), NotePlace::Free(Point::new(11, 7)), Some(NoteKind::Label(WORDS.into())))
    }));
    game.act(LABEL);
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
fn a_click_asks_for_the_words_and_another_offers_to_remove_them() {
    let mut window = Window::new(LAPTOP, Game::new());
    window.act(LABEL);
    window.with_game(|game| game.drag(&[(3, 3)]));
    window.type_text("Here");
    window.click("Set");
    assert_eq!(window.tab().script().notes[0].kind, NoteKind::Label("Here".into()));
    window.with_game(|game| game.drag(&[(3, 3)]));
    window.click("Remove");
    assert!(window.tab().script().notes.is_empty());
}
