//! Pictures of cells, of boards and of other things.

use std::io::Cursor;

use image::imageops::{FilterType, resize};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use crate::engine::tests::GLIDER;
use crate::format::Answers;
use crate::format::tests::{open, try_answered, try_open};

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
    let shaded = file(&RgbaImage::from_fn(256, 128, |x, _| Rgba([x as u8, x as u8, x as u8, 255])), ImageFormat::Png);
    let error = try_open(&shaded).unwrap_err();
    assert_eq!(error.question().unwrap().picture.unwrap().tracing, Some((200, 128)));
    let traced = |is_inverted| {
        let answers = Answers { traced_width: Some(4), threshold: Some(64), is_inverted, ..Answers::default() };
        try_answered(&shaded, &answers).unwrap().documents.remove(0).world.cells
    };
    assert!(traced(false) == picture("O O") && traced(true) == picture(".OOO .OOO"));
}

/// The board below a toolbar and beside a panel, both with marks in many colours.
fn in_a_screenshot(board: &RgbaImage) -> RgbaImage {
    let mut screen = RgbaImage::from_fn(board.width() + 50, board.height() + 37, |x, y| {
        if x % 23 < 9 && y % 37 > 25 && y % 37 < 33 {
            Rgba([(x * 40) as u8, (y * 70) as u8, 90, 255])
        } else {
            Rgba([205, 215, 235, 255])
        }
    });
    image::imageops::overlay(&mut screen, board, 0, 37);
    screen
}

#[test]
fn round_cells_and_screenshots_give_the_board() {
    let cells = soup(0, 0, 12, 8, 4).at_origin();
    let round = |style: Style, radius: f32| {
        let [squares, empty] = [&cells, &Pattern::default()].map(|cells| drawn(cells, style));
        let from_middle =
            |place: u32| (place % style.pitch) as f32 + 0.5 - (style.pitch + style.line_width) as f32 / 2.0;
        RgbaImage::from_fn(squares.width(), squares.height(), |x, y| {
            if from_middle(x).hypot(from_middle(y)) <= radius { squares[(x, y)] } else { empty[(x, y)] }
        })
    };
    let lined = Style { pitch: 16, line_width: 1, ..PLAIN };
    let dark = Style { pitch: 11, alive: GREEN, dead: BLACK, ..PLAIN };
    let rounds = [
        round(lined, 6.5),
        round(dark, 4.5),
        round(Style { pitch: 20, ..PLAIN }, 10.0),
        resize(&round(lined, 6.5), 400, 300, FilterType::Triangle),
    ];
    let screenshots =
        [drawn(&cells, lined), drawn(&cells, dark), round(lined, 6.5)].map(|board| in_a_screenshot(&board));
    for (index, pixels) in rounds.iter().chain(&screenshots).enumerate() {
        let contents = try_open(file(pixels, ImageFormat::Png)).unwrap_or_else(|error| panic!("{index}: {error}"));
        assert!(contents.documents[0].world.cells.at_origin() == cells, "{index}");
    }
}

#[test]
fn a_margin_or_a_vivid_colour_says_which_is_alive_and_otherwise_the_user_does() {
    let dense = picture(
        "OOOOO.OOOOOO OOOOOO.OOOOO OOOOOOOOOOOO OO.OOOOOOOOO OOOOOOOOOOOO OOOOOOOOO.OO OOOOOOOOOOOO OOOOOOOOOOOO",
    );
    assert!(
        open(file(&drawn(&dense, Style { pitch: 8, alive: WHITE, dead: BLACK, ..PLAIN }), ImageFormat::Png))
            .world
            .cells
            .at_origin()
            == dense
    );
    let chequered =
        |one, other| file(&RgbaImage::from_fn(2, 2, |x, y| if x == y { one } else { other }), ImageFormat::Png);
    assert!(open(chequered(GREEN, GREY)).world.cells == picture("O .O"));
    assert!(try_open(chequered(BLACK, WHITE)).unwrap_err().to_string().contains("either of its two colours"));
    let named = Answers { states: vec![("#ffffff".into(), 1)], ..Answers::default() };
    for answers in [named, Answers { is_inverted: true, ..Answers::default() }] {
        assert!(try_answered(chequered(BLACK, WHITE), &answers).unwrap().documents[0].world.cells == picture(".O O"));
    }
}

#[test]
fn a_crop_and_a_cell_size_read_just_that_part() {
    let board = file(&drawn(&picture(GLIDER), Style { pitch: 10, ..PLAIN }), ImageFormat::Png);
    let answers = Answers { crop: Some([10, 10, 50, 30]), cell_size: Some(10.0), ..Answers::default() };
    assert!(try_answered(&board, &answers).unwrap().documents[0].world.cells.at_origin() == picture("O .O"));
    let outside = Answers { crop: Some([500, 0, 9, 9]), ..Answers::default() };
    assert!(try_answered(&board, &outside).unwrap_err().to_string().contains("160 x 120"));
}

#[test]
fn a_vast_or_damaged_picture_is_refused() {
    let message = |bytes: &[u8]| try_open(bytes).unwrap_err().to_string();
    assert!(message(b"P4\n100000 100000\n").contains("limit of 64,000,000 pixels"));
    assert!(message(&file(&drawn(&picture(GLIDER), PLAIN), ImageFormat::Png)[..60]).contains("damaged or cut off"));
}
