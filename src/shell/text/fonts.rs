//! The fonts. They are a good part of the page's download, so there are few, and only the icons in use.

use egui::{FontData, FontDefinitions, FontFamily, FontTweak};
use egui_phosphor::subset::{subset_into, subset_len};
use epaint_default_fonts::{NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};

/// Not every desktop has one. A browser draws emoji itself, which saves 0.3 MB of the download.
const EMOJI_FONT: Option<&[u8]> = if cfg!(target_arch = "wasm32") { None } else { Some(NOTO_EMOJI_REGULAR) };

/// egui lays out what it lacks with this glyph, which is as wide as a Chinese letter or an emoji. It takes the whole
/// font that has the glyph to be lacking, so this one has no other.
const BOX: [u8; subset_len(NOTO_EMOJI_REGULAR, &["◻"])] = subset_into(NOTO_EMOJI_REGULAR, &["◻"]);

egui_phosphor::subset! {
    #[allow(dead_code, reason = "the macro also makes helpers for mixing several weights")]
    mod phosphor {
        use regular::{
            ARROW_CLOCKWISE, ARROW_COUNTER_CLOCKWISE, ARROW_DOWN, ARROW_LEFT, ARROW_RIGHT, ARROW_UP, ARROW_U_UP_LEFT,
            ARROW_U_UP_RIGHT, BOOKMARK_SIMPLE, BUTTERFLY, CARET_DOWN, CARET_RIGHT, CHART_LINE, CHECK, CHECK_CIRCLE,
            CLOCK_CLOCKWISE, CLOCK_COUNTER_CLOCKWISE, COMPASS, COPY, CORNERS_OUT, CROSSHAIR, DICE_FIVE,
            DOTS_THREE_OUTLINE, ERASER, EYEDROPPER, FILE_CSV, FLIP_HORIZONTAL, FLIP_VERTICAL, GRADUATION_CAP, HAND,
            INFO, INTERSECT_SQUARE, LASSO, LIGHTBULB, LINE_SEGMENT, LIST, LIST_MAGNIFYING_GLASS, MAGIC_WAND,
            MAGNIFYING_GLASS, MINUS, PAINT_BRUSH, PAINT_BUCKET, PAUSE, PENCIL_SIMPLE, PEN_NIB, PLAY, PLUS, PUZZLE_PIECE,
            RECTANGLE, REWIND, SELECTION, SHAPES, SHARE_NETWORK, SKIP_BACK, SKIP_FORWARD, SQUARE, SQUARES_FOUR, STAR,
            TAG, TEXT_AA, TRASH, WALL, WARNING, WARNING_OCTAGON, X, X_CIRCLE,
        };
    }
}

pub use phosphor::regular as icons;

pub fn definitions() -> FontDefinitions {
    let letters = FontData::from_static(UBUNTU_LIGHT);
    let as_tall = |bytes| FontData::from_static(bytes).tweak(FontTweak { scale: 0.81, ..FontTweak::default() });
    let emoji = EMOJI_FONT.map(|bytes| ("emoji", as_tall(bytes)));
    let mut fonts = FontDefinitions::empty();
    for (name, data) in [("letters", letters), ("box", as_tall(&BOX))].into_iter().chain(emoji) {
        fonts.font_data.insert(name.into(), data.into());
        for family in [FontFamily::Proportional, FontFamily::Monospace] {
            fonts.families.entry(family).or_default().push(name.into());
        }
    }
    icons::add_to_fonts(&mut fonts);
    fonts
}
