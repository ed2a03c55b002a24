//! The player's picture: pixels for the cells, and shapes for the page to draw over them.

use serde::Serialize;

use super::Player;
use crate::pattern::Rect;
use crate::picture::notes::{MAX_SHOWN, NoteShape, arrow_strokes, placed};
use crate::picture::raster::Scene;
use crate::picture::{Colouring, Palette, Pixels, Rgb, Scheme, StateStyles};

/// In CSS pixels.
const ARROW_HEAD: f32 = 12.0;

/// What lies over the cells. Places are in pixels from the middle of the canvas.
#[derive(Serialize)]
pub struct Overlay<'a> {
    background: Rgb,
    /// The corners of the cell in the middle, which the keyboard flips.
    cursor: [Pixels; 4],
    /// Those of a bounded world.
    walls: Option<[Pixels; 4]>,
    notes: Vec<Shape<'a>>,
}

/// A label at its one point, or a line through several.
#[derive(Serialize)]
struct Shape<'a> {
    points: Vec<Pixels>,
    text: Option<&'a str>,
    is_filled: bool,
    colour: Option<Rgb>,
}

impl Player {
    fn palette(&self) -> Palette {
        self.theme.palette().scripted(&self.script.colours).for_rule(&self.start.world.rule)
    }

    /// Hands over the canvas as RGBA, a few rows at a time from the top, so that a full screen takes little memory.
    pub(super) fn paint(&self, mut take_rows: impl FnMut(&[[u8; 4]])) {
        let palette = self.palette();
        let state_styles = StateStyles::new(&self.start.world.rule, &palette);
        let scene = Scene::new(&self.view, self.run.traces(), state_styles.as_ref());
        let by_past = || Colouring::new(Scheme::Changes, &palette, self.view.zoom());
        let Colouring(colours) = scene.state_styles.map_or_else(by_past, |styles| styles.colouring.clone());
        let colours = colours.map(|[red, green, blue]| [red, green, blue, u8::MAX]);
        let mut pixels = Vec::new();
        for band in scene.bands() {
            pixels.resize(band.len(), [0; 4]);
            for (pixel, shade) in pixels.iter_mut().zip(band) {
                *pixel = colours[usize::from(shade)];
            }
            take_rows(&pixels);
        }
    }

    /// `size_of` measures a label's box.
    pub(super) fn overlay(&self, size_of: impl FnMut(&str) -> [f32; 2]) -> Overlay<'_> {
        let world = self.run.world();
        let notes =
            placed(&self.script.notes, &self.view, &world.generation, MAX_SHOWN, size_of).into_iter().map(|note| {
                let (points, text, is_filled) = match note.shape {
                    NoteShape::Label(text, _) => (vec![note.at], Some(text), false),
                    NoteShape::ArrowTo(to) => {
                        (arrow_strokes(note.at, to, ARROW_HEAD * self.view.pixel_ratio()).concat(), None, false)
                    }
                    NoteShape::Polygon { corners, is_filled } => (corners, None, is_filled),
                };
                let points = points.into_iter().map(|point| point.map(|pixel| pixel as i64)).collect();
                Shape { points, text, is_filled, colour: note.colour }
            });
        let middle = self.view.centre();
        Overlay {
            background: self.palette().background,
            cursor: self.view.corners_of(&Rect::spanning(&middle, &middle)),
            walls: world.rule.topology.area().map(|walls| self.view.corners_of(&walls)),
            notes: notes.collect(),
        }
    }
}
