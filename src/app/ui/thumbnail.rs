//! Small pictures of patterns.

use bevy_egui::egui::{self, Mesh, Pos2, Response, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};
use rustc_hash::FxHashMap;

use super::style::colour;
use crate::pattern::{Pattern, Point, Rect};
use crate::picture::{Palette, View, Zoom, raster};

const MAX_KEPT: usize = 300;
pub const ROW_HEIGHT: f32 = 52.0;

#[derive(Default)]
pub struct Thumbnails(FxHashMap<(usize, Point, i64, bool), Thumbnail>);

struct Thumbnail {
    /// Keeps the address in the key from being used again.
    _cells: Pattern,
    view: View,
    /// Rows of lit pixels: x, y and length.
    runs: Vec<[usize; 3]>,
}

/// Converts between a thumbnail's cells and the screen.
pub struct Placement<'a> {
    view: &'a View,
    corner: Pos2,
    pixels_a_point: f32,
}

impl Placement<'_> {
    pub fn cell_at(&self, point: Pos2) -> Point {
        let (offset, [x, y]) = (((point - self.corner) * self.pixels_a_point).floor(), self.view.canvas()[0]);
        self.view.cell_at([x + offset.x as i64, y + offset.y as i64])
    }

    pub fn middle_of(&self, cell: &Point) -> Pos2 {
        let ([min, max], corner) = (self.view.pixels_of(&Rect::spanning(cell, cell)), self.view.canvas()[0]);
        self.corner
            + Vec2::from([0, 1].map(|axis| (min[axis] + max[axis] - 1) as f32 / 2.0 - corner[axis] as f32))
                / self.pixels_a_point
    }
}

impl Thumbnail {
    fn new(cells: &Pattern, side: i64, shows_origin: bool, pixel_ratio: f32) -> Self {
        let (mut view, origin) = (View::new([side; 2]), Rect::sized(Point::ORIGIN, 1, 1));
        view.set_screen(view.canvas(), pixel_ratio);
        let bounds = cells.bounds().unwrap_or(origin.clone());
        view.fit(
            &if shows_origin { bounds.union(&origin).grown(1) } else { bounds },
            Zoom::USUAL.stepped(-i32::from(!shows_origin)),
        );
        let (pixels, mut runs) = (raster::render(&view, cells, &Pattern::default()), Vec::new());
        for (y, row) in pixels.chunks(side as usize).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                runs.extend((run[0] == 1).then_some([x, y, run.len()]));
                x += run.len();
            }
        }
        Self { _cells: cells.clone(), view, runs }
    }
}

impl Thumbnails {
    pub fn paint(
        &mut self,
        ui: &Ui,
        square: egui::Rect,
        cells: &Pattern,
        palette: Palette,
        shows_origin: bool,
    ) -> Placement<'_> {
        if self.0.len() > MAX_KEPT {
            self.0.clear();
        }
        let pixels_a_point = ui.pixels_per_point();
        let (side, corner) =
            (((square.width() * pixels_a_point) as i64).max(1), (square.min * pixels_a_point).round() / pixels_a_point);
        let key = (cells.root().address(), cells.centre().clone(), side, shows_origin);
        let thumbnail = self.0.entry(key).or_insert_with(|| Thumbnail::new(cells, side, shows_origin, pixels_a_point));
        let mut mesh = Mesh::default();
        for &[x, y, length] in &thumbnail.runs {
            let run = egui::Rect::from_min_size(
                corner + vec2(x as f32, y as f32) / pixels_a_point,
                vec2(length as f32, 1.0) / pixels_a_point,
            );
            mesh.add_colored_rect(run, colour(palette.survived));
        }
        ui.painter().rect_filled(square, 5.0, colour(palette.background));
        ui.painter().add(mesh);
        Placement { view: &thumbnail.view, corner, pixels_a_point }
    }

    /// A row of a list: a picture, a name, and a line beneath it.
    pub fn row(
        &mut self,
        ui: &mut Ui,
        cells: &Pattern,
        palette: Palette,
        [name, detail]: [&str; 2],
        is_chosen: bool,
    ) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
        let visuals = ui.style().interact_selectable(&response, is_chosen);
        if is_chosen || response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, 6.0, visuals.weak_bg_fill);
        }
        self.paint(ui, egui::Rect::from_min_size(rect.min, Vec2::splat(ROW_HEIGHT)).shrink(3.0), cells, palette, false);
        let faint = if is_chosen { visuals.text_color() } else { ui.visuals().weak_text_color() };
        for (text, style, ink, top) in
            [(name, egui::TextStyle::Body, visuals.text_color(), 8.0), (detail, egui::TextStyle::Small, faint, 28.0)]
        {
            let line = egui::WidgetText::from(text.chars().take(100).collect::<String>());
            let galley =
                line.into_galley(ui, Some(egui::TextWrapMode::Truncate), rect.width() - ROW_HEIGHT - 10.0, style);
            ui.painter().galley(rect.min + vec2(ROW_HEIGHT + 6.0, top), galley, ink);
        }
        response
    }
}
