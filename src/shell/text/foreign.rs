//! Names in Chinese, Japanese, Arabic and other scripts that egui's font lacks. egui 0.36 could be given more fonts,
//! but it cannot order right-to-left text, and a page could not afford them. So egui lays such text out as boxes,
//! and here the boxes are swapped for a picture that the system has drawn.

use std::ops::Range;
use std::sync::Arc;

use egui::epaint::text::{Glyph, PlacedRow};
use egui::epaint::{ClippedShape, TextShape};
use egui::layers::ShapeIdx;
use egui::{Color32, ColorImage, Context, FontId, LayerId, Rect, Shape, TextureHandle, TextureOptions, pos2, vec2};
use rustc_hash::FxHashMap;

use super::lettering::{BASELINE, Letterer, line_height};
use crate::shell::board::caption_layer;

/// A longer stretch would need a texture wider than WebGL2 promises.
const MAX_PIXELS: f32 = 1500.0;

/// The pictures that the last frame showed.
#[derive(Default)]
pub struct ForeignText {
    pictures: FxHashMap<Key, TextureHandle>,
}

/// All that a picture depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    text: String,
    /// The font's size in pixels.
    size: u32,
}

impl ForeignText {
    /// After all the panels have been drawn.
    pub fn replace_boxes(&mut self, context: &Context, letterer: &mut impl Letterer) {
        let earlier = std::mem::take(&mut self.pictures);
        let mut layers: Vec<LayerId> = context.memory(|memory| memory.layer_ids().collect());
        layers.extend([LayerId::background(), caption_layer()]);
        for layer in layers.into_iter().collect::<rustc_hash::FxHashSet<_>>() {
            for (index, mut text) in unusual_texts(context, layer) {
                let pictures = take_out_boxes(context, &mut text, |key| {
                    let make = || earlier.get(&key).cloned().unwrap_or_else(|| draw(context, &key, letterer));
                    self.pictures.entry(key.clone()).or_insert_with(make).clone()
                });
                if !pictures.is_empty() {
                    let shape = Shape::Vec([text.into()].into_iter().chain(pictures).collect());
                    context.graphics_mut(|graphics| graphics.entry(layer).mutate_shape(index, |old| old.shape = shape));
                }
            }
        }
    }
}

fn unusual_texts(context: &Context, layer: LayerId) -> Vec<(ShapeIdx, TextShape)> {
    let unusual = |(index, clipped): (usize, &ClippedShape)| match &clipped.shape {
        Shape::Text(text) if text.galley.text().contains(may_be_foreign) => Some((ShapeIdx(index), text.clone())),
        _ => None,
    };
    context.graphics(|graphics| {
        graphics.get(layer).map(|list| list.all_entries().enumerate().filter_map(unusual).collect()).unwrap_or_default()
    })
}

/// Icons, which are in the private use area, are always the game's own.
fn may_be_foreign(character: char) -> bool {
    !character.is_ascii() && !character.is_whitespace() && !matches!(character, '\u{e000}'..='\u{f8ff}')
}

/// Hides the boxes in each row, with whatever lies between them, and gives the pictures that go in their place.
fn take_out_boxes(
    context: &Context,
    text: &mut TextShape,
    mut picture_of: impl FnMut(Key) -> TextureHandle,
) -> Vec<Shape> {
    let Some(format) = text.galley.job.sections.last().map(|section| section.format.clone()) else { return Vec::new() };
    let own_colour = Some(format.color).filter(|&colour| colour != Color32::PLACEHOLDER);
    let ink =
        text.override_text_color.or(own_colour).unwrap_or(text.fallback_color).gamma_multiply(text.opacity_factor);
    let scale = context.pixels_per_point();
    let size = (format.font_id.size * scale).round().max(1.0);
    let mut pictures = Vec::new();
    for index in 0..text.galley.rows.len() {
        let row = &text.galley.rows[index];
        let Some(stretch) = boxed_stretch(context, &row.glyphs, &format.font_id) else { continue };
        let glyphs = &row.glyphs[stretch.clone()];
        let first = glyphs[0];
        let last = glyphs[glyphs.len() - 1];
        let room = (last.max_x() - first.pos.x) * scale;
        let shrinking = (MAX_PIXELS / room.max(size)).min(1.0);
        let key = Key { text: as_typed(glyphs), size: (size * shrinking).max(1.0) as u32 };
        let picture = picture_of(key);
        // The boxes' own baseline is that of an emoji font.
        let baseline = text.pos + row.pos.to_vec2() + vec2(first.pos.x, first.font_ascent);
        let corner = (baseline * scale - vec2(0.0, (size * BASELINE).round())).round();
        let pixels = picture.size_vec2() / shrinking;
        let rect = Rect::from_min_size(corner, vec2(pixels.x.min(room + size / 4.0), pixels.y)) / scale;
        pictures.push(Shape::image(picture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), ink));
        hide(&mut Arc::make_mut(&mut text.galley).rows[index], stretch);
    }
    pictures
}

/// From the first character that the font lacks to the last.
fn boxed_stretch(context: &Context, glyphs: &[Glyph], font: &FontId) -> Option<Range<usize>> {
    let is_box =
        |glyph: &Glyph| may_be_foreign(glyph.chr) && !context.fonts_mut(|fonts| fonts.has_glyph(font, glyph.chr));
    Some(glyphs.iter().position(is_box)?..glyphs.iter().rposition(is_box)? + 1)
}

/// egui has turned each right-to-left word round, and then repeated its letters as glyphs of no width.
fn as_typed(glyphs: &[Glyph]) -> String {
    let runs_leftward =
        |glyph: &Glyph| matches!(glyph.chr, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefe}');
    let mut text = String::new();
    for run in glyphs.chunk_by(|one, next| runs_leftward(one) == runs_leftward(next)) {
        if runs_leftward(&run[0]) {
            text.extend(run.iter().rev().filter(|glyph| glyph.advance_width > 0.0).map(|glyph| glyph.chr));
        } else {
            text.extend(run.iter().map(|glyph| glyph.chr));
        }
    }
    text
}

fn hide(row: &mut PlacedRow, stretch: Range<usize>) {
    let row = Arc::make_mut(&mut row.row);
    for glyph in row.glyphs[stretch].iter().filter(|glyph| !glyph.uv_rect.is_nothing()) {
        for vertex in row.visuals.mesh.vertices.iter_mut().skip(glyph.first_vertex as usize).take(4) {
            vertex.pos = glyph.pos;
        }
    }
}

fn draw(context: &Context, key: &Key, letterer: &mut impl Letterer) -> TextureHandle {
    const MAX_SIDE: usize = 2048;
    let lettering = letterer.letter(&key.text, key.size as f32);
    let width = lettering.width.min(MAX_SIDE);
    let rows = lettering.opacity.chunks(lettering.width).flat_map(|row| &row[..width]);
    let pixels = rows.map(|&opacity| Color32::from_white_alpha(opacity)).collect();
    context.load_texture(
        "lettering",
        ColorImage::new([width, line_height(key.size as f32)], pixels),
        TextureOptions::LINEAR,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shell::lettering::Lettering;

    /// Notes what it is asked for.
    struct Asked(Vec<String>);

    impl Letterer for Asked {
        fn letter(&mut self, text: &str, size: f32) -> Lettering {
            self.0.push(text.into());
            Lettering { width: 9, opacity: vec![255; 9 * line_height(size)] }
        }
    }

    #[test]
    fn only_what_the_font_lacks_is_drawn_by_the_system_in_one_piece_and_only_once() {
        let mut foreign = ForeignText::default();
        let mut asked = Asked(Vec::new());
        let context = Context::default();
        context.set_fonts(super::super::fonts::definitions());
        for _ in 0..3 {
            let mut output = context.run_ui(Default::default(), |ui| {
                for name in ["Gödel's глайдер… 🚀", "A グライダー銃.rle", "لعبة الحياة", "My 🦄"]
                {
                    ui.label(name);
                }
                foreign.replace_boxes(ui.ctx(), &mut asked);
            });
            output.textures_delta.clear();
        }
        assert_eq!(asked.0, ["グライダー銃", "لعبة الحياة", "🦄"]);
    }
}
