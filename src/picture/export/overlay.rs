//! What is drawn over an exported frame: labels, arrows and the Why lens.

use super::indexed_image::IndexedImage;
use super::mark::Mark;
use crate::analysis::why;
use crate::font;
use crate::format::script::Note;
use crate::pattern::Rect;
use crate::picture::notes::{NoteShape, arrow_strokes, placed};
use crate::picture::palette::distance;
use crate::picture::shade::GAP;
use crate::picture::{Palette, Rgb, View};
use crate::world::World;

/// Palette entries that the overlay takes from the cells. Only a rule with more than 120 colours would use them.
const BIRTH: u8 = GAP - 4;
const DEATH: u8 = GAP - 3;
const DARK: u8 = GAP - 2;
const LIGHT: u8 = GAP - 1;
/// Cells this many pixels wide have room for a number.
const ROOM_FOR_COUNTS: f32 = 14.0;
const ROOM_FOR_DOTS: f32 = 4.0;
/// Enough for any stamp collection.
const MAX_NOTES: usize = 2000;
const LABEL_MARGIN: i64 = 4;

impl IndexedImage {
    /// Makes room in the palette for all that follows.
    pub fn reserve_colours(&mut self, palette: &Palette) {
        for pixel in self.pixels.iter_mut().filter(|pixel| (BIRTH..GAP).contains(pixel)) {
            *pixel = BIRTH - 1;
        }
        let colours: [Rgb; 4] = [palette.born, [235, 60, 70], [15; 3], [240; 3]];
        self.palette[usize::from(BIRTH)..usize::from(GAP)].copy_from_slice(&colours);
    }

    /// Whichever of the two text colours is legible on this shade.
    pub fn text_colour_on(&self, shade: u8) -> u8 {
        if distance(self.palette[usize::from(shade)], [0; 3]) < 380 { LIGHT } else { DARK }
    }

    pub fn note_marks(&self, notes: &[Note], view: &View, world: &World) -> Vec<Mark> {
        // Labels grow with the picture, but never beyond the size that they have at their own zoom.
        let closeness = notes.iter().map(|note| view.zoom().level().exp2() / note.zoom).fold(f64::MAX, f64::min);
        let scale = (1 + self.size[0].min(self.size[1]) / 1000).min(closeness.round() as i64).max(1);
        let size_of = |text: &str| {
            let size = font::LARGE.size_of(text);
            [size.x, size.y].map(|side| ((side + 2 * LABEL_MARGIN) * scale) as f32)
        };
        let on_image = |at: [f32; 2]| [0, 1].map(|axis| at[axis] - view.canvas()[0][axis] as f32);
        let shade = self.text_colour_on(0);
        let line = |points: Vec<[f32; 2]>| Mark::Line { points, width: 2 * scale, shade };
        let mut marks = Vec::new();
        for note in placed(notes, view, &world.generation, MAX_NOTES, size_of) {
            let middle = on_image(note.at);
            match note.shape {
                NoteShape::Label(text, size) => {
                    let corner = [0, 1].map(|axis| (middle[axis] - size[axis] / 2.0) as i64);
                    marks.push(Mark::Box { corner, size: size.map(|side| side as i64), shade: 0 });
                    marks.push(Mark::Text { text: text.into(), font: font::LARGE, scale, middle, shade });
                }
                NoteShape::Polygon { corners, is_filled } => {
                    let closing = corners.first().filter(|_| is_filled);
                    marks.push(line(corners.iter().chain(closing).copied().map(on_image).collect()));
                }
                NoteShape::ArrowTo(to) => {
                    marks
                        .extend(arrow_strokes(middle, on_image(to), 12.0 * scale as f32).map(|ends| line(ends.into())));
                }
            }
        }
        marks
    }

    /// As on the board: a ring for a birth, a cross for a death, and each cell's count of neighbours.
    pub fn lens_marks(&self, view: &View, world: &World) -> Vec<Mark> {
        let mut marks = Vec::new();
        let side = view.texel();
        let area = view.visible();
        let transition = world.rule.transition();
        let is_close = view.zoom().shift() == 0 && side >= ROOM_FOR_DOTS;
        for verdict in is_close.then(|| why::survey(world, &area)).flatten().unwrap_or_default() {
            let cell = area.min.offset(verdict.place.0, verdict.place.1);
            let [min, max] = view.pixels_of(&Rect::spanning(&cell, &cell));
            let middle = [0, 1].map(|axis| (min[axis] + max[axis] - 1) as f32 / 2.0 - view.canvas()[0][axis] as f32);
            let beneath = self.pixels.get((middle[1] as i64 * self.size[0] + middle[0] as i64) as usize);
            let ink = self.text_colour_on(beneath.copied().filter(|_| verdict.state != 0).unwrap_or(0));
            let at = |angle: f32, radius: f32| {
                [middle[0] + side * radius * angle.cos(), middle[1] + side * radius * angle.sin()]
            };
            let stroke = (side / 11.0).round().max(1.0) as i64;
            match [verdict.state, verdict.next].map(|state| transition.is_alive(state)) {
                [now, next] if now == next => {}
                [dies, _] if side < ROOM_FOR_COUNTS => {
                    marks.push(Mark::Line {
                        points: vec![middle; 2],
                        width: side as i64 / 2,
                        shade: if dies { DEATH } else { BIRTH },
                    });
                }
                [true, _] => {
                    for angle in [1.0, 3.0, 5.0, 7.0].map(|eighths| eighths * std::f32::consts::FRAC_PI_4) {
                        marks.push(Mark::Line {
                            points: vec![at(angle, 0.36), at(angle, 0.58)],
                            width: stroke + 1,
                            shade: DEATH,
                        });
                    }
                }
                [false, _] => {
                    let corner = |index: u8| at(f32::from(index) * std::f32::consts::TAU / 24.0, 0.41);
                    marks.push(Mark::Line { points: (0..=24).map(corner).collect(), width: stroke, shade: BIRTH });
                }
            }
            if side >= ROOM_FOR_COUNTS && transition.counts_neighbours() {
                let text = verdict.neighbours.to_string();
                let scale = (side as i64 / (8 + 6 * text.len() as i64)).max(1);
                let middle = middle.map(|pixel| pixel + scale as f32);
                marks.push(Mark::Text { text, font: font::SMALL, scale, middle, shade: ink });
            }
        }
        marks
    }
}
