//! Pictures of cells, of boards and of other things.

use std::io::Cursor;

use image::imageops::{FilterType, resize};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use super::Tracing;
use crate::engine::tests::GLIDER;
use crate::format::tests::{open, try_open};
use crate::job::at_once;
use crate::pattern::tests::{picture, soup};
use crate::pattern::{Pattern, Point};

const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);
const WHITE: Rgba<u8> = Rgba([255; 4]);
const GREY: Rgba<u8> = Rgba([150, 150, 150, 255]);
const GREEN: Rgba<u8> = Rgba([40, 220, 90, 255]);
const CLEAR: Rgba<u8> = Rgba([0; 4]);

/// How a board is drawn.
#[derive(Clone, Copy, Debug)]
struct Style {
    alive: Rgba<u8>,
    dead: Rgba<u8>,
    pitch: u32,
    line_width: u32,
    line: Rgba<u8>,
}

const PLAIN: Style = Style { alive: BLACK, dead: WHITE, pitch: 1, line_width: 0, line: GREY };

/// A board of 16 x 12, with a margin of two cells around these.
fn drawn(cells: &Pattern, style: Style) -> RgbaImage {
    let Style { pitch, line_width, .. } = style;
    RgbaImage::from_fn(16 * pitch + line_width, 12 * pitch + line_width, |x, y| {
        if x % pitch < line_width || y % pitch < line_width {
            style.line
        } else if cells.contains(&Point::new(i64::from(x / pitch) - 2, i64::from(y / pitch) - 2)) {
            style.alive
        } else {
            style.dead
        }
    })
}

fn file(pixels: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let image = DynamicImage::from(pixels.clone());
    let image = if format == ImageFormat::Jpeg { image.into_rgb8().into() } else { image };
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn a_board_gives_its_cells_at_any_size_and_in_any_two_colours() {
    let styles = [
        PLAIN,
        Style { alive: GREEN, dead: BLACK, ..PLAIN },
        Style { alive: WHITE, dead: CLEAR, ..PLAIN },
        Style { pitch: 3, ..PLAIN },
        Style { pitch: 10, ..PLAIN },
        Style { pitch: 5, line_width: 1, ..PLAIN },
        Style { pitch: 16, line_width: 1, line: BLACK, ..PLAIN },
        Style { pitch: 12, line_width: 2, line: WHITE, ..PLAIN },
        Style { pitch: 21, line_width: 3, alive: GREEN, dead: BLACK, ..PLAIN },
    ];
    for cells in [picture(GLIDER), picture("OOO"), soup(0, 0, 12, 8, 1).at_origin()] {
        for (style, format) in
            styles.into_iter().flat_map(|style| [(style, ImageFormat::Png), (style, ImageFormat::Gif)])
        {
            let found = open(file(&drawn(&cells, style), format)).world.cells;
            assert!(found.at_origin() == cells, "{style:?} {format:?}");
        }
    }
}

#[test]
fn a_board_is_still_found_when_it_has_been_scaled_framed_or_saved_as_jpeg() {
    let cells = soup(0, 0, 12, 8, 2).at_origin();
    let board = drawn(&cells, Style { pitch: 20, line_width: 1, ..PLAIN });
    let scaled = resize(&board, 439, 330, FilterType::Triangle);
    let mut framed = RgbaImage::from_pixel(400, 300, WHITE);
    image::imageops::overlay(
        &mut framed,
        &drawn(&cells, Style { pitch: 20, alive: WHITE, dead: BLACK, ..PLAIN }),
        33,
        27,
    );
    for (index, bytes) in
        [file(&scaled, ImageFormat::Png), file(&framed, ImageFormat::Png), file(&board, ImageFormat::Jpeg)]
            .iter()
            .enumerate()
    {
        assert!(open(bytes).world.cells.at_origin() == cells, "{index}");
    }
}

#[test]
fn blocks_at_one_pixel_a_cell_are_not_taken_for_large_cells() {
    for cells in
        [picture("OO OO"), picture("OO..OO OO..OO . . OO OO"), picture("OO.OO.OO OO.OO.OO . OO.OO.OO OO.OO.OO")]
    {
        assert!(open(file(&drawn(&cells, PLAIN), ImageFormat::Png)).world.cells.at_origin() == cells);
    }
}

#[test]
fn in_a_bitmap_black_is_alive_however_common() {
    let text = "P1\r\n# mostly black\r\n3 2\r\n1 1 1\r\n1 0 1\r\n";
    for bytes in [text.as_bytes(), format!("\u{feff}{text}").as_bytes(), b"P4\n3 2\n\xe0\xa0"] {
        assert!(open(bytes).world.cells == picture("OOO O.O"));
    }
}

#[test]
fn any_other_picture_is_offered_for_tracing() {
    let shaded = RgbaImage::from_fn(256, 128, |x, _| Rgba([x as u8, x as u8, x as u8, 255]));
    let error = try_open(file(&shaded, ImageFormat::Png)).unwrap_err();
    let photo = error.photo().unwrap();
    assert_eq!(photo.usual_tracing(), Tracing { width: 200, threshold: 128, is_inverted: false });
    let traced = |tracing| at_once(async |pace| photo.trace(tracing, pace).await).world.cells;
    assert!(traced(Tracing { width: 4, threshold: 64, is_inverted: false }) == picture("O O"));
    assert!(traced(Tracing { width: 4, threshold: 64, is_inverted: true }) == picture(".OOO .OOO"));
}

#[test]
fn a_vast_or_damaged_picture_is_refused() {
    let message = |bytes: &[u8]| try_open(bytes).unwrap_err().to_string();
    assert!(message(b"P4\n100000 100000\n").contains("limit of 64,000,000 pixels"));
    assert!(message(&file(&drawn(&picture(GLIDER), PLAIN), ImageFormat::Png)[..60]).contains("damaged or cut off"));
}
