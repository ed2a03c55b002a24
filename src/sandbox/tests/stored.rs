//! The samples in `tests/stored` of the formats that hold states, rule files and fine zooms.

use std::path::Path;

use super::states::assert_is_fading;
use super::*;
use crate::engine::tests::GLIDER;
use crate::picture::Zoom;

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)).unwrap()
}

fn following(link: &str) -> Game {
    let mut game = Game::new();
    game.paste(String::from_utf8(sample(link)).unwrap());
    game
}

#[test]
fn an_autosave_of_version_3_and_a_shape_with_states_open_whole() {
    let disk = Disk::default();
    disk.put("tab-0-1.autosave", &sample("v3.autosave"));
    disk.put("shape-1.mc.gz", &sample("v2-shape.viv.gz"));
    let mut game = Game::start(&disk, None);
    assert_eq!((game.generation(), game.tab().about().name.as_str()), (1, "Sample"));
    game.act(Command::Undo);
    assert_is_fading(game.world());
    game.act(Command::LoadMine);
    assert_is_fading(&game.library().shapes()[0].world);
}

#[test]
fn a_link_and_a_viv_file_of_version_2_and_an_exported_png_open_whole() {
    let opened = |name: &str| {
        let mut game = Game::new();
        game.act(Action::Open(Source::Bytes { name: name.into(), bytes: sample(name) }, OpenAs::World));
        game
    };
    for game in [following("v2-link.txt"), opened("v2.viv"), opened("v1.png")] {
        assert_is_fading(game.world());
        assert_eq!(game.tab().about().name, "Sample");
    }
}

#[test]
fn a_link_with_a_zoom_between_the_stops_opens_at_that_zoom() {
    let game = following("v1-link-fine-zoom.txt");
    game.assert_shows(GLIDER);
    assert_eq!(game.tab().view().zoom(), Zoom::from(FINE));
    assert!(!game.tab().view().zoom().is_stop());
}
const FINE: i64 = 0;

#[test]
fn generate() {
    use super::links::link_to;
    let put = |name: &str, bytes: &[u8]| std::fs::write(format!("/work/main/tests/stored/{name}"), bytes).unwrap();
    let disk = Disk::default();
    let mut game = Game::start(
        &disk,
        Some(opening(
            "#N Sample\nx = 3, y = 1, rule = Fade\nA.B!\n@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2\n",
        )),
    );
    game.act(Action::AddToLibrary("Fading".into()));
    put("v2-link.txt", link_to(&mut game).as_bytes());
    game.save(
        "a.png",
        SaveAs::Picture(Export { scope: Scope::Pattern, kind: crate::picture::export::Kind::Png, frames: None }),
    );
    put("v1.png", &read_file("a.png").unwrap().0);
    game.save("a.viv", SaveAs::World);
    put("v2.viv", &read_file("a.viv").unwrap().0);
    game.act(Command::Step);
    game.frames(FIVE_SECONDS);
    for name in disk.names() {
        println!("{name}");
        if name.starts_with("tab-") {
            put("v3.autosave", &disk.get(&name).unwrap());
        }
        if name.starts_with("shape") {
            put("v2-shape.viv.gz", &disk.get(&name).unwrap());
        }
    }
    let mut game = Game::showing(GLIDER);
    game.act(Action::Zoom(-6.3, [40, 0]));
    game.frames(FIVE_SECONDS);
    put("v1-link-fine-zoom.txt", link_to(&mut game).as_bytes());
    println!("{:?}", game.tab().view().zoom());
}
