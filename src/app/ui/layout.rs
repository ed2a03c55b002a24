//! Where each panel goes, from a phone to a wall.

use bevy_egui::egui::{CentralPanel, Frame, Margin, Panel, Rect, Ui, Vec2};

use super::canvas::{Canvas, WindowPixels};
use super::census::CensusPanel;
use super::context::PanelContext;
use super::dialogs::Dialogs;
use super::graph::GraphPanel;
use super::lens::Lens;
use super::panels::Panels;
use super::picker::Picker;
use super::scrollbars::Scrollbars;
use super::style::Look;
use super::tabs::{TabControl, TabStrip};
use super::thumbnail::Thumbnails;
use super::{danger, lesson, messages, status, toolbar, transport};
use crate::app::intent::{Intent, Side};
use crate::sandbox::Sandbox;

/// Below this width in points, controls are made for thumbs and side panels lie below the board.
const PHONE_WIDTH: f32 = 620.0;
const SIDE_WIDTH: f32 = 296.0;
/// However large the interface is made, this much of it still fits across.
const LEAST_WIDTH: f32 = 360.0;
/// The interface is enlarged only while the window still has a small phone's room, either way up.
const LEAST_LENGTH: f32 = 640.0;

/// All the panels, with what they keep between frames.
#[derive(Default)]
pub struct Interface {
    look: Option<Look>,
    tab_strip: TabStrip,
    picker: Picker,
    census: CensusPanel,
    graph: GraphPanel,
    lens: Lens,
    scrollbars: Scrollbars,
    dialogs: Dialogs,
    thumbnails: Thumbnails,
}

impl Interface {
    /// Gives the part of the window where the pointer works on the board.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        sandbox: &Sandbox,
        panels: &Panels,
        window: WindowPixels,
        intents: &mut Vec<Intent>,
    ) -> Rect {
        let screen = ui.max_rect();
        let is_phone = screen.width() < PHONE_WIDTH;
        let largest_scale = largest_scale(window.middle * 2.0 / window.ratio);
        ui.ctx().set_zoom_factor(sandbox.options().interface_scale.min(largest_scale));
        self.take_look(ui, Look { theme: sandbox.options().theme, is_phone });

        let context = &mut PanelContext { sandbox, panels, intents, thumbnails: &mut self.thumbnails, is_phone };
        let margin = Margin::symmetric(if is_phone { 6 } else { 10 }, 5);
        let bar = Frame::new().fill(ui.visuals().panel_fill).inner_margin(margin);
        let tab_control = TabControl::suiting(context, screen.height());
        Panel::top("toolbar").frame(bar).show(ui, |ui| toolbar::show(ui, context, tab_control));
        if tab_control == TabControl::Strip {
            let frame = bar.inner_margin(Margin { top: 3, bottom: 0, ..margin });
            Panel::top("tabs").frame(frame).show(ui, |ui| self.tab_strip.show(ui, context));
        }
        if sandbox.danger().is_some() {
            let frame = bar.fill(danger::fill(ui));
            Panel::top("danger").frame(frame).show(ui, |ui| danger::show(ui, context));
        }
        Panel::bottom("transport").frame(bar).show(ui, |ui| {
            transport::show(ui, context);
            status::show(ui, context);
        });
        if sandbox.lesson().is_some() {
            Panel::top("lesson").frame(bar.inner_margin(12)).show(ui, |ui| lesson::show(ui, context));
        }
        if let Some(side) = panels.side() {
            let panel = if is_phone {
                Panel::bottom("sheet").exact_size(screen.height() * 0.44)
            } else {
                Panel::right("side").exact_size(SIDE_WIDTH)
            };
            panel.resizable(false).frame(bar.inner_margin(10)).show(ui, |ui| match side {
                Side::Shapes => self.picker.show(ui, context),
                Side::Census => self.census.show(ui, context),
            });
        }
        if panels.shows_graph() {
            let panel = Panel::bottom("graph").exact_size((screen.height() * 0.27).min(220.0));
            panel.resizable(false).frame(bar).show(ui, |ui| self.graph.show(ui, context));
        }
        let board = CentralPanel::no_frame().show(ui, |ui| {
            let canvas = Canvas::claim(ui, context, window);
            canvas.show(ui, context);
            self.lens.show(ui, context, &canvas);
            messages::show(ui, context, canvas.rect);
            self.scrollbars.show(ui, context, canvas.rect)
        });
        self.dialogs.show(ui, context);
        board.inner
    }

    fn take_look(&mut self, ui: &mut Ui, look: Look) {
        if self.look != Some(look) {
            self.look = Some(look);
            look.apply(ui.ctx());
            ui.set_style(ui.ctx().global_style());
            ui.ctx().request_repaint();
        }
    }
}

fn largest_scale(window: Vec2) -> f32 {
    let with_room = (window.min_elem() / LEAST_WIDTH).min(window.max_elem() / LEAST_LENGTH);
    with_room.max(1.0).min(window.x / LEAST_WIDTH).max(0.5)
}
