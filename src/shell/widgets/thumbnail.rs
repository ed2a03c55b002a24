//! Small pictures of patterns.

use egui::{Color32, Mesh, Pos2, Response, Sense, TextStyle, Ui, Vec2, WidgetInfo, WidgetType, vec2};
use rustc_hash::FxHashMap;

use crate::pattern::{Pattern, Point, Rect};
use crate::picture::raster::Scene;
use crate::picture::{Palette, Scheme, StateStyles, Traces, View, Zoom};
use crate::rule::Rule;
use crate::shell::colour;
use crate::shell::widgets::fitted_galley;
use crate::world::World;

const MAX_KEPT: usize = 300;
pub const ROW_HEIGHT: f32 = 52.0;

/// The pictures drawn lately.
#[derive(Default)]
pub struct Thumbnails(FxHashMap<Key, Thumbnail>);

/// What a picture must have room for.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Framing {
    Cells,
    /// The same for each frame of an animation.
    Area {
        min: Point,
        max: Point,
    },
}

/// What a picture is of.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub cells: &'a Pattern,
    /// It decides their shape and their colours.
    pub rule: &'a Rule,
}

impl<'a> From<&'a World> for Subject<'a> {
    fn from(world: &'a World) -> Self {
        Self { cells: &world.cells, rule: &world.rule }
    }
}

/// A row of a list: a picture, a name, and a line beneath it.
pub struct Row<'a> {
    pub subject: Subject<'a>,
    pub name: &'a str,
    pub detail: &'a str,
    pub is_chosen: bool,
}

/// All that a picture depends on, but for its rule and its palette.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    address: usize,
    centre: Point,
    side: i64,
    framing: Framing,
}

/// A picture, in physical pixels.
struct Thumbnail {
    /// Held so that its address, which is in the cache key, is not reused.
    _cells: Pattern,
    rule: Rule,
    palette: Palette,
    view: View,
    /// A rectangle for each run of one colour. A texture would be blank in its first frame.
    mesh: Mesh,
}

/// Converts between a thumbnail's cells and the screen.
pub struct Placement<'a> {
    view: &'a View,
    corner: Pos2,
    pixels_a_point: f32,
}

impl Placement<'_> {
    pub fn cell_at(&self, point: Pos2) -> Point {
        let offset = ((point - self.corner) * self.pixels_a_point).floor();
        let [x, y] = self.view.canvas()[0];
        self.view.cell_at([x + offset.x as i64, y + offset.y as i64])
    }

    pub fn middle_of(&self, cell: &Point) -> Pos2 {
        let [min, max] = self.view.pixels_of(&Rect::spanning(cell, cell));
        let corner = self.view.canvas()[0];
        let offset = [0, 1].map(|axis| (min[axis] + max[axis] - 1) as f32 / 2.0 - corner[axis] as f32);
        self.corner + Vec2::from(offset) / self.pixels_a_point
    }
}

impl Thumbnail {
    fn new(Subject { cells, rule }: Subject, palette: Palette, side: i64, framing: Framing, pixel_ratio: f32) -> Self {
        let mut view = View::new([side; 2]);
        view.set_screen(view.canvas(), pixel_ratio);
        view.set_lattice(rule.lattice());
        match framing {
            Framing::Cells => {
                let bounds = cells.bounds().unwrap_or(Rect::sized(Point::ORIGIN, 1, 1));
                view.fit_at_stop(&bounds, Zoom::USUAL.stepped(-1));
            }
            Framing::Area { min, max } => view.fit_at_stop(&Rect { min, max }, Zoom::USUAL),
        }
        let state_styles = StateStyles::new(rule, &palette);
        let traces = Traces::new(Scheme::Changes, cells);
        let scene = Scene::new(&view, &traces, state_styles.as_ref());
        let colour_of = |shade: u8| {
            scene.state_styles.map_or(palette.survived, |state_styles| state_styles.colouring.0[usize::from(shade)])
        };
        let pixels: Vec<_> =
            scene.render().into_iter().map(|shade| scene.is_cell(shade).then(|| colour_of(shade))).collect();
        let mut mesh = Mesh::default();
        for (y, row) in pixels.chunks(side as usize).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                if let Some(rgb) = run[0] {
                    let rect = egui::Rect::from_min_size(Pos2::new(x as f32, y as f32), vec2(run.len() as f32, 1.0));
                    mesh.add_colored_rect(rect, colour(rgb));
                }
                x += run.len();
            }
        }
        Self { _cells: cells.clone(), rule: rule.clone(), palette, view, mesh }
    }
}

impl Thumbnails {
    pub fn paint(
        &mut self,
        ui: &Ui,
        square: egui::Rect,
        subject: Subject,
        palette: Palette,
        framing: Framing,
    ) -> Placement<'_> {
        if self.0.len() > MAX_KEPT {
            self.0.clear();
        }
        let cells = subject.cells;
        let palette = palette.for_rule(subject.rule);
        let pixels_a_point = ui.pixels_per_point();
        let side = ((square.width() * pixels_a_point) as i64).max(1);
        let corner = (square.min * pixels_a_point).round() / pixels_a_point;
        let key =
            Key { address: cells.root().address(), centre: cells.centre().clone(), side, framing: framing.clone() };
        if self.0.get(&key).is_some_and(|known| known.rule != *subject.rule || known.palette != palette) {
            self.0.remove(&key);
        }
        let thumbnail =
            self.0.entry(key).or_insert_with(|| Thumbnail::new(subject, palette, side, framing, pixels_a_point));
        let mut mesh = egui::Shape::mesh(thumbnail.mesh.clone());
        mesh.transform(egui::emath::TSTransform::new(corner.to_vec2(), pixels_a_point.recip()));
        ui.painter().rect_filled(square, 5.0, colour(palette.background));
        ui.painter().add(mesh);
        Placement { view: &thumbnail.view, corner, pixels_a_point }
    }

    /// A picture on its own, drawn only while it is in view.
    pub fn picture(&mut self, ui: &mut Ui, side: f32, subject: Subject, palette: Palette, words: &str) {
        let (square, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, ui.is_enabled(), words));
        if ui.is_rect_visible(square) {
            self.paint(ui, square, subject, palette, Framing::Cells);
        }
    }

    pub fn row(&mut self, ui: &mut Ui, row: Row, palette: Palette) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), row.name));
        let visuals = ui.style().interact_selectable(&response, row.is_chosen);
        if row.is_chosen || response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, 6.0, visuals.weak_bg_fill);
        }
        let square = egui::Rect::from_min_size(rect.min, Vec2::splat(ROW_HEIGHT)).shrink(3.0);
        self.paint(ui, square, row.subject, palette, Framing::Cells);
        let write = |text: &str, style: TextStyle, ink: Color32, top: f32| {
            let galley = fitted_galley(ui, text, style, rect.width() - ROW_HEIGHT - 10.0);
            ui.painter().galley(rect.min + vec2(ROW_HEIGHT + 6.0, top), galley, ink);
        };
        let faint = if row.is_chosen { visuals.text_color() } else { ui.visuals().weak_text_color() };
        write(row.name, TextStyle::Body, visuals.text_color(), 8.0);
        write(row.detail, TextStyle::Small, faint, 28.0);
        response
    }
}
