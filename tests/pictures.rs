//! How `render` sizes, paces and marks a picture.

mod cli_support;

use std::io::Cursor;

use cli_support::Folder;

const LABELLED: &str = "#C [[ LABEL 1 -2 20 \"Here\" ]]\nx = 3, y = 3\nb2o$2o$bo!";

fn film(options: &str) -> Vec<gif::Frame<'static>> {
    let folder = Folder::with(&[("r.rle", LABELLED)]);
    folder.vivarium(&format!("render r.rle -o r.gif --frames 5 {options}")).text();
    let frames = gif::DecodeOptions::new().read_info(Cursor::new(folder.bytes("r.gif"))).expect("a GIF");
    frames.into_iter().collect::<Result<_, _>>().expect("whole frames")
}

fn still(options: &str) -> image::RgbImage {
    let png = Folder::with(&[("r.rle", LABELLED)]).vivarium(&format!("render r.rle -o - {options}")).stdout;
    image::load_from_memory(&png).expect(options).into_rgb8()
}

#[test]
fn a_film_has_its_rate_and_played_backward_ends_on_its_held_first_generation() {
    let forward = film("--fps 10 --hold 2");
    let backward = film("--fps 10 --hold 2 --backward");
    assert_eq!(forward.iter().map(|frame| frame.delay).collect::<Vec<_>>(), [210, 10, 10, 10, 10]);
    assert!(forward[0].buffer != forward[4].buffer);
    assert!(
        forward.iter().rev().zip(&backward).all(|(one, other)| one.buffer == other.buffer && one.delay == other.delay)
    );
}

#[test]
fn a_picture_has_the_size_that_is_asked_for() {
    for (size, pixels) in [("1080p", (1920, 1080)), ("square", (1080, 1080)), ("301x77", (301, 77))] {
        assert_eq!(still(&format!("--size {size}")).dimensions(), pixels);
        assert_eq!(still(&format!("--size {size} --strip 3")).dimensions(), pixels);
    }
    let frame = &film("--size 480p")[0];
    assert_eq!((frame.width, frame.height), (854, 480));
}

#[test]
fn labels_and_the_lens_are_drawn_only_when_asked_for_and_a_strip_has_room_for_each_generation() {
    let plain = still("--size 480p");
    assert!(still("--size 480p --labels") != plain && still("--size 480p --why") != plain);
    let area = |picture: image::RgbImage| picture.width() * picture.height();
    assert!(area(still("--zoom 10 --strip 4")) >= 4 * area(still("--zoom 10")));
}

#[test]
fn choices_that_cannot_be_met_are_named() {
    let folder = Folder::with(&[("r.rle", LABELLED)]);
    folder.vivarium("render r.rle -o r.gif --strip 3").fails(1, "a strip is a still picture");
    folder.vivarium("render r.rle -o r.gif --fps 0").fails(2, "from 0.5 to 50");
    folder.vivarium("render r.rle -o r.png --size 9000x20").fails(2, "from 16 to 4096");
}
