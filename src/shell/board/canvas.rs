//! What is drawn over the board's sprites: the world's edge, the selection and the pointer.

use egui::epaint::PathStroke;
use egui::{
    self, Align2, Area, Button, Color32, CursorIcon, Frame, Mesh, Order, Pos2, Rect, Shape, Stroke, StrokeKind,
    TextWrapMode, Ui, Vec2, vec2,
};

use super::messages::Cards;
use crate::number::readable;
use crate::pattern::{self, Lattice};
use crate::picture::notes::arrow_strokes;
use crate::picture::{Pixels, View};
use crate::rule::Surface;
use crate::sandbox::{Action, Command};
use crate::shell::{CommandSpec, PRESENT, PanelContext, icons};

/// From this width in points, captions can be read across a room.
const ROOM_FOR_LARGE_WORDS: f32 = 900.0;

/// How the window's physical pixels lie.
#[derive(Clone, Copy)]
pub struct WindowPixels {
    pub middle: Vec2,
    /// Physical pixels to a logical one.
    pub ratio: f32,
}

/// The part of the window that shows the board. It converts cells to egui's points.
pub struct Canvas<'a> {
    pub rect: Rect,
    pub view: &'a View,
    pub cards: Cards,
    window: WindowPixels,
    pixels_a_point: f32,
}

impl<'a> Canvas<'a> {
    /// Takes what is left of the window, and tells the sandbox if that has changed.
    pub fn claim(ui: &Ui, context: &mut PanelContext<'a>, window: WindowPixels) -> Self {
        let rect = ui.max_rect();
        let view = context.tab.shown_view();
        let pixels_a_point = ui.pixels_per_point();
        let pixels = |point: Pos2| {
            let pixel = (point * pixels_a_point - window.middle).round();
            [pixel.x as i64, pixel.y as i64]
        };
        let corners = [pixels(rect.min), pixels(rect.max.max(rect.min + vec2(1.0, 1.0)))];
        let has_changed = corners != view.canvas() || window.ratio != view.pixel_ratio();
        // For a frame after a resize egui still has the old size, which would put the canvas off centre.
        let lag = ui.ctx().viewport_rect().size() * pixels_a_point / 2.0 - window.middle;
        if has_changed && lag.abs().max_elem() < 2.0 {
            context.act(Action::Screen(corners, window.ratio));
        }
        Self { rect, view, cards: Cards::new(ui, context, rect), window, pixels_a_point }
    }

    fn point(&self, pixel: Pixels) -> Pos2 {
        self.point_of(pixel.map(|along| along as f32))
    }

    pub fn point_of(&self, pixel: [f32; 2]) -> Pos2 {
        (Pos2::from(pixel) + self.window.middle) / self.pixels_a_point
    }

    pub fn middle_of(&self, cell: &pattern::Point) -> Pos2 {
        self.square_of(cell).center()
    }

    pub fn square_of(&self, cell: &pattern::Point) -> Rect {
        self.rect_of(&pattern::Rect::spanning(cell, cell))
    }

    /// A line in the cell's own shape, so many points outside it.
    pub fn ring_around(&self, cell: &pattern::Point, margin: f32, stroke: Stroke) -> egui::Shape {
        let (corners, turn) = if self.view.lattice() == pattern::Lattice::Hexagonal { (6u8, 0.0) } else { (4, 0.5) };
        let angle = std::f32::consts::TAU / f32::from(corners);
        let radius = (self.cell_side() / 2.0 + margin) / (angle / 2.0).cos();
        let corner =
            |index: u8| self.middle_of(cell) + radius * Vec2::angled(angle * (f32::from(index) + turn)).rot90();
        egui::Shape::closed_line((0..corners).map(corner).collect(), stroke)
    }

    /// A cell's width in points, at 1:1 and closer.
    pub fn cell_side(&self) -> f32 {
        if self.view.zoom().shift() == 0 { self.view.texel() / self.pixels_a_point } else { 0.0 }
    }

    /// How far a way of so many cells goes, at 1:1 and closer.
    pub fn way(&self, cells: pattern::Cell) -> Vec2 {
        Vec2::from(self.view.pixels_along(cells)) / self.pixels_a_point
    }

    fn rect_of(&self, area: &pattern::Rect) -> Rect {
        let [min, max] = self.view.pixels_of(area);
        Rect::from_min_max(self.point(min), self.point(max))
    }

    /// Like `rect_of`, but cut to just beyond the canvas, where egui's floats are still exact.
    pub fn outline_of(&self, area: &pattern::Rect) -> Rect {
        let rect = self.rect_of(area);
        let limit = self.rect.expand(20.0);
        Rect::from_min_max(limit.clamp(rect.min), limit.clamp(rect.max))
    }

    /// An area's outline, clockwise from the top-left. It is cut off well beyond the canvas.
    pub fn corners_of(&self, area: &pattern::Rect) -> Option<[Pos2; 4]> {
        Some(self.view.corners_of(&area.intersection(&self.surroundings())?).map(|pixel| self.point(pixel)))
    }

    /// The cells on the canvas, and a good way beyond it.
    fn surroundings(&self) -> pattern::Rect {
        let visible = self.view.visible();
        let margin = pattern::Point::new(visible.size().x / 4 + 2, visible.size().y / 4 + 2);
        visible.translated(&-&margin).union(&visible.translated(&margin))
    }

    pub fn show(&self, ui: &Ui, context: &mut PanelContext) {
        let tools = context.tools;
        let painter = ui.painter_at(self.rect);
        let ink = context.ink();
        if context.tab.world().rule.topology.is_bounded() {
            self.show_world_edge(ui, context);
            if !context.is_on(PRESENT) {
                self.offer_to_lift_edge(ui, context);
            }
        }
        if let Some(area) = context.tab.gesture.outline(context.tab) {
            let rect = self.outline_of(&area);
            if self.view.lattice() == Lattice::Square {
                painter.rect(rect, 0.0, ink.gamma_multiply(0.1), Stroke::new(1.5, ink), StrokeKind::Outside);
            } else if let Some(corners) = self.corners_of(&area) {
                painter.add(Shape::convex_polygon(corners.into(), ink.gamma_multiply(0.1), Stroke::new(1.5, ink)));
            }
            if context.tab.gesture.is_dragging() {
                let size = area.size();
                self.caption(ui, rect.center_bottom(), &format!("{} × {}", readable(size.x), readable(size.y)));
            }
        }
        let drawn = context.tab.lasso().filter(|_| !context.tab.gesture.is_dragging());
        let corners = drawn.map_or(context.tab.gesture.lasso(), |lasso| &lasso.corners);
        let lasso = corners.iter().map(|cell| self.outline_of(&pattern::Rect::spanning(cell, cell)).center());
        painter.add(Shape::closed_line(lasso.collect(), Stroke::new(1.5, ink)));
        if tools.aims_with_keys() {
            painter.add(self.ring_around(&self.view.centre(), 3.0, Stroke::new(2.0, ink)));
        }
        if tools.pointer().is_some() {
            ui.ctx().set_cursor_icon(if tools.has_hand(context.library) {
                CursorIcon::Grab
            } else {
                CursorIcon::Crosshair
            });
        }
    }
    /// Shades all that lies outside a bounded world.
    fn show_world_edge(&self, ui: &Ui, context: &PanelContext) {
        let painter = ui.painter_at(self.rect);
        let shade = ui.visuals().panel_fill.gamma_multiply(0.85);
        let beyond = self.surroundings();
        let Some(world) = context.tab.world().rule.topology.clip(&beyond).and_then(|area| self.corners_of(&area))
        else {
            painter.rect_filled(self.rect, 0.0, shade);
            return;
        };
        let mut outside = Mesh::default();
        for (inner, outer) in world.into_iter().zip(self.corners_of(&beyond).unwrap_or(world)) {
            outside.colored_vertex(inner, shade);
            outside.colored_vertex(outer, shade);
        }
        for vertex in 0..8 {
            outside.add_triangle(vertex, (vertex + 1) % 8, (vertex + 2) % 8);
        }
        painter.add(outside);
        painter
            .add(Shape::closed_line(world.into(), PathStroke::new(2.0, context.ink().gamma_multiply(0.55)).outside()));
    }

    fn offer_to_lift_edge(&self, ui: &Ui, context: &mut PanelContext) {
        let has_walls = context.tab.world().rule.topology.surface == Surface::Plane;
        let words = if has_walls { CommandSpec::from(Command::LiftWalls).label } else { "Lift the edges" };
        let corner = self.rect.left_bottom() + vec2(10.0, -16.0);
        Area::new("walls".into()).pivot(Align2::LEFT_BOTTOM).fixed_pos(corner).show(ui.ctx(), |ui| {
            let button = Button::new(format!("{}  {words}", icons::WALL)).wrap_mode(TextWrapMode::Extend);
            let button = ui.add(button).on_hover_text("Let the cells spread over the endless plane");
            context.act_on_click(button, Command::LiftWalls);
        });
    }

    /// Words that hang below a place on the board, and never take the pointer.
    pub fn caption(&self, ui: &Ui, place: Pos2, text: &str) {
        let painter = ui.ctx().layer_painter(caption_layer());
        let font = egui::FontId::proportional(if self.rect.width() < ROOM_FOR_LARGE_WORDS { 15.0 } else { 18.0 });
        let galley = painter.layout(text.into(), font, ui.visuals().text_color(), (self.rect.width() - 40.0).max(40.0));
        let size = galley.size() + vec2(16.0, 10.0);
        let room = self.rect.shrink(6.0);
        let corner = (place + vec2(-size.x / 2.0, 8.0)).min(room.max - size).max(room.min);
        painter.add(Frame::popup(ui.style()).inner_margin(0).paint(Rect::from_min_size(corner, size)));
        painter.galley(corner + vec2(8.0, 5.0), galley, Color32::WHITE);
    }
}

pub fn caption_layer() -> egui::LayerId {
    egui::LayerId::new(Order::Tooltip, "caption".into())
}

pub fn paint_arrow(painter: &egui::Painter, [from, to]: [Pos2; 2], hue: Color32) {
    let head = (from.distance(to) / 3.0).min(12.0);
    for ends in arrow_strokes(from.into(), to.into(), head) {
        painter.line_segment(ends.map(Pos2::from), Stroke::new(1.8, hue));
    }
}
