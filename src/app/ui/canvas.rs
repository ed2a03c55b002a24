//! What is drawn over the board's sprites: the world's edge, the selection, and names.

use bevy_egui::egui::{
    self, Align2, Area, Color32, CursorIcon, Frame, Order, Pos2, Rect, Stroke, StrokeKind, Ui, vec2,
};
use egui_phosphor::regular as icons;

use super::layout::Display;
use super::style::colour;
use super::widgets::Player;
use crate::number::readable;
use crate::pattern;
use crate::picture::{Pixels, View};
use crate::rule::Surface;
use crate::sandbox::{Action, Command};

/// A large object's apgcode is cut short here. Identify gives all of it.
const MAX_NAME_CHARS: usize = 90;

pub struct Canvas<'a> {
    pub rect: Rect,
    pub view: &'a View,
    display: Display,
    pixels_a_point: f32,
}

impl<'a> Canvas<'a> {
    /// Takes what is left of the window, and tells the sandbox if that has changed.
    pub fn claim(ui: &Ui, player: &mut Player<'a>, display: Display) -> Self {
        let (rect, view, pixels_a_point) = (ui.max_rect(), &player.sandbox.desk.view, ui.pixels_per_point());
        let pixels = |point: Pos2| {
            let pixel = (point * pixels_a_point - display.middle).round();
            [pixel.x as i64, pixel.y as i64]
        };
        let corners = [pixels(rect.min), pixels(rect.max.max(rect.min + vec2(1.0, 1.0)))];
        // For a frame after a resize egui still has the old size, which would put the canvas off centre.
        let lag = ui.ctx().viewport_rect().size() * pixels_a_point / 2.0 - display.middle;
        if lag.abs().max_elem() < 2.0 && (corners, display.ratio) != (view.canvas(), view.pixel_ratio()) {
            player.act(Action::Screen(corners, display.ratio));
        }
        Self { rect, view, display, pixels_a_point }
    }

    fn point(&self, [x, y]: Pixels) -> Pos2 {
        (Pos2::new(x as f32, y as f32) + self.display.middle) / self.pixels_a_point
    }

    pub fn rect_of(&self, area: &pattern::Rect) -> Rect {
        let [min, max] = self.view.pixels_of(area);
        Rect::from_min_max(self.point(min), self.point(max))
    }

    /// Like `rect_of`, but cut to just beyond the canvas, where egui's floats are still exact.
    fn outline_of(&self, area: &pattern::Rect) -> Rect {
        let (rect, limit) = (self.rect_of(area), self.rect.expand(20.0));
        Rect::from_min_max(limit.clamp(rect.min), limit.clamp(rect.max))
    }

    pub fn ink(&self, player: &Player) -> Color32 {
        let is_dark = colour(player.sandbox.palette().background).intensity() < 0.5;
        if is_dark { Color32::from_gray(235) } else { Color32::from_gray(40) }
    }

    pub fn show(&self, ui: &Ui, player: &mut Player) {
        let (sandbox, painter, ink) = (player.sandbox, ui.painter_at(self.rect), self.ink(player));
        self.show_world_edge(ui, player);
        if let Some(area) = sandbox.outline() {
            let (rect, size) = (self.outline_of(&area), area.size());
            painter.rect(rect, 0.0, ink.gamma_multiply(0.1), Stroke::new(1.5, ink), StrokeKind::Outside);
            if sandbox.is_dragging() {
                self.caption(ui, rect.center_bottom(), &format!("{} × {}", readable(size.x), readable(size.y)));
            }
        }
        if let Some((description, bounds)) = sandbox.hovered() {
            let rect = self.outline_of(bounds).expand(4.0);
            painter.rect_stroke(rect, 5.0, Stroke::new(1.0, ink.gamma_multiply(0.6)), StrokeKind::Outside);
            let ellipsis = if description.chars().count() > MAX_NAME_CHARS { "…" } else { "" };
            let words: String = description.chars().take(MAX_NAME_CHARS).chain(ellipsis.chars()).collect();
            self.caption(ui, rect.center_bottom(), &words);
        }
        if sandbox.aims_with_keys {
            let rect = self.outline_of(&pattern::Rect::sized(self.view.centre(), 1, 1)).expand(2.0);
            painter.rect_stroke(rect, 2.0, Stroke::new(2.0, ink), StrokeKind::Outside);
        }
        if sandbox.shelf.is_held && sandbox.pointer.is_none() && !sandbox.shows_why {
            let verb = if player.is_phone { "Tap the board" } else { "Click the board, or press T," };
            self.caption(ui, self.rect.center_bottom() - vec2(0.0, 56.0), &format!("{verb} to place the shape."));
        }
        if sandbox.pointer.is_some() {
            ui.ctx().set_cursor_icon(if sandbox.has_hand() { CursorIcon::Grab } else { CursorIcon::Crosshair });
        }
    }

    fn show_world_edge(&self, ui: &Ui, player: &mut Player) {
        let (topology, ink) = (player.sandbox.world().rule.topology, self.ink(player));
        if !topology.is_bounded() {
            return;
        }
        let (painter, shade) = (ui.painter_at(self.rect), ui.visuals().panel_fill.gamma_multiply(0.85));
        let margin = self.view.visible().size().x;
        let around = self.view.visible().translated(&pattern::Point::new(-&margin, -&margin));
        let around = around.union(&self.view.visible().translated(&pattern::Point::new(margin.clone(), margin)));
        let world = topology
            .clip(&around)
            .map_or(Rect::from_pos(self.rect.min - vec2(9.0, 9.0)), |area| self.outline_of(&area));
        let all = self.rect.expand(20.0);
        let beside = all.with_min_y(world.top()).with_max_y(world.bottom());
        for outside in [
            all.with_max_y(world.top()),
            all.with_min_y(world.bottom()),
            beside.with_max_x(world.left()),
            beside.with_min_x(world.right()),
        ] {
            painter.rect_filled(outside, 0.0, shade);
        }
        painter.rect_stroke(world, 0.0, Stroke::new(2.0, ink.gamma_multiply(0.55)), StrokeKind::Outside);
        let words = if topology.surface == Surface::Plane { Command::LiftWalls.label() } else { "Lift the edges" };
        Area::new("walls".into())
            .pivot(Align2::LEFT_BOTTOM)
            .fixed_pos(self.rect.left_bottom() + vec2(10.0, -16.0))
            .show(ui.ctx(), |ui| {
                let button =
                    egui::Button::new(format!("{}  {words}", icons::WALL)).wrap_mode(egui::TextWrapMode::Extend);
                player.act_if(
                    ui.add(button).on_hover_text("Let the cells spread over the endless plane"),
                    Command::LiftWalls,
                );
            });
    }

    /// Words that hang below a place on the board, and never take the pointer.
    pub fn caption(&self, ui: &Ui, place: Pos2, text: &str) {
        let painter = ui.ctx().layer_painter(egui::LayerId::new(Order::Tooltip, "caption".into()));
        let font = egui::TextStyle::Body.resolve(ui.style());
        let galley = painter.layout(text.into(), font, ui.visuals().text_color(), (self.rect.width() - 40.0).max(40.0));
        let (size, room) = (galley.size() + vec2(16.0, 10.0), self.rect.shrink(6.0));
        let corner = (place + vec2(-size.x / 2.0, 8.0)).min(room.max - size).max(room.min);
        painter.add(Frame::popup(ui.style()).inner_margin(0).paint(Rect::from_min_size(corner, size)));
        painter.galley(corner + vec2(8.0, 5.0), galley, Color32::WHITE);
    }
}
