//! The samples in `tests/stored` of the formats that hold states, rule files and fine zooms.

use super::states::assert_is_fading;
use super::*;
use crate::engine::tests::GLIDER;
use crate::picture::Zoom;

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
    assert_is_fading(&game.library.shapes()[0].world);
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
    assert_eq!(game.tab().view().zoom(), Zoom::from(-378));
    assert!(!game.tab().view().zoom().is_stop());
}
