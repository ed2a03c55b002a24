//! The preview, and the file.

use super::*;
use crate::picture::export::Kind;
use crate::picture::shade;
use crate::sandbox::FoundPast;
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

fn exported_frames(window: &mut Window) -> Vec<gif::Frame<'static>> {
    window.click("Export");
    window.with_game(|game| game.save_as_asked("name.gif"));
    let bytes = read_file("name.gif").unwrap().0;
    gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect()
}

/// The columns left and right of the live cells. They must all have one colour.
fn margins(frame: &gif::Frame) -> [usize; 2] {
    assert!(!frame.buffer.contains(&shade::alive(1, 0)));
    let width = usize::from(frame.width);
    let columns = || (0..frame.buffer.len()).filter(|&at| frame.buffer[at] == shade::alive(1, 1)).map(|at| at % width);
    [columns().min().unwrap(), width - 1 - columns().max().unwrap()]
}

#[test]
fn a_backward_gif_ends_on_the_drawing_in_its_middle_and_holds_it() {
    let mut window = Window::new(LAPTOP, Game::showing(".OO OO. .O."));
    window.act(EXPORT);
    window.click("Animated GIF");
    window.click("Play backward");
    let frames = exported_frames(&mut window);
    let [left, right] = margins(&frames[49]);
    assert!(frames.len() == 50 && frames[49].delay == 308 && left.abs_diff(right) <= 1, "{left} {right}");
}

#[test]
fn a_past_that_was_found_is_offered_as_a_gif_that_ends_on_the_drawing() {
    let mut window = Window::new(LAPTOP, Game::showing(".OO OO. .O."));
    window.act(Intent::call(|shell| {
        let past = FoundPast { version: shell.tab().version(), generations: 2 };
        shell.tab_mut().state.insert(past);
    }));
    window.act(EXPORT);
    let frames = exported_frames(&mut window);
    assert_eq!(frames.iter().map(|frame| frame.delay).collect::<Vec<_>>(), [67, 66, 367]);
    margins(&frames[2]);
    window.act(Intent::CloseSidePanel);
    window.act(Command::Step);
    window.act(EXPORT);
    assert!(window.shows("A strip of generations"));
}
