//! The preview, and the file.

use super::*;
use crate::picture::export::Kind;
use crate::shell::tests::*;
use choices::Export;

#[test]
fn the_preview_follows_the_choices_and_the_cells() {
    let mut window = Window::new(LAPTOP, Game::showing("OOO"));
    window.act(EXPORT);
    window.click("Animated GIF");
    window.with_game(Game::settle);
    assert_eq!(window.state.get::<ExportPanel>().unwrap().preview.frames().len(), 2);
    window.act(Command::Clear);
    assert!(window.mentions("There are no cells to draw."));
}

#[test]
fn a_gif_is_written_whatever_becomes_of_its_tab() {
    let mut game = Game::showing(GLIDER);
    game.act(Export { kind: Kind::Gif, ..Export::default() }.file(game.tab(), &game.options).request(game.tab()));
    game.begin(Action::Save("glider.gif".into(), game.asked_where[0].0.clone()));
    game.begin(Command::Escape);
    game.act(Command::CloseTab);
    assert!(read_file("glider.gif").unwrap().0.starts_with(b"GIF89a"));
}

#[test]
fn a_strip_for_print_is_an_svg_with_real_text() {
    let mut window = Window::new(LAPTOP, Game::showing(GLIDER));
    window.act(EXPORT);
    for control in ["SVG", "Black on white", "A strip of generations"] {
        window.click(control);
    }
    window.type_number("Columns", "2");
    window.type_number("Margin", "1");
    window.click("Export");
    window.with_game(|game| {
        game.save_as_asked("glider.svg");
        let svg = game.saved("glider.svg");
        assert!(
            svg.contains("Generation 3") && svg.contains("fill=\"#000000\"") && svg.contains("width=\"524\""),
            "{svg}"
        );
    });
}
