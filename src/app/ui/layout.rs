//! Where each panel goes, from a phone to a wall.

use bevy_egui::egui::{CentralPanel, Frame, Margin, Panel, Rect, Ui, Vec2};

use super::widgets::Player;
use super::{
    canvas, census, dialogs, graph, lens, lesson, messages, picker, scrollbars, status, style, thumbnail, toolbar,
    transport,
};
use crate::sandbox::{Action, Sandbox, Side};

/// Below this width in points, controls are made for thumbs and side panels lie below the board.
const PHONE_WIDTH: f32 = 620.0;
const SIDE_WIDTH: f32 = 296.0;
/// However large the interface is made, this much of it still fits across.
const LEAST_WIDTH: f32 = 360.0;
/// The interface is enlarged only while the window still has a small phone's room, either way up.
const LEAST_LENGTH: f32 = 640.0;

/// What the panels remember between frames that is no business of the sandbox.
#[derive(Default)]
pub struct Memory {
    style: Option<(crate::picture::Theme, bool)>,
    picker: picker::Memory,
    census: census::Memory,
    form: dialogs::Form,
    lens: lens::Memory,
    scrollbars: scrollbars::Memory,
    thumbnails: thumbnail::Thumbnails,
    is_logarithmic: bool,
}

#[derive(Clone, Copy)]
pub struct Display {
    /// The window's middle, in physical pixels.
    pub middle: Vec2,
    pub ratio: f32,
}

fn largest_scale(window: Vec2) -> f32 {
    let with_room = (window.min_elem() / LEAST_WIDTH).min(window.max_elem() / LEAST_LENGTH);
    with_room.max(1.0).min(window.x / LEAST_WIDTH).max(0.5)
}

/// Gives the part of the window where the pointer works on the board.
pub fn show(ui: &mut Ui, sandbox: &Sandbox, memory: &mut Memory, display: Display, actions: &mut Vec<Action>) -> Rect {
    let screen = ui.max_rect();
    let is_phone = screen.width() < PHONE_WIDTH;
    ui.ctx().set_zoom_factor(sandbox.options.interface_scale.min(largest_scale(display.middle * 2.0 / display.ratio)));
    let style = (sandbox.options.theme, is_phone);
    if memory.style.replace(style) != Some(style) {
        style::apply(ui.ctx(), style.0, is_phone);
        ui.set_style(ui.ctx().global_style());
        ui.ctx().request_repaint();
    }
    let player = &mut Player { sandbox, actions, is_phone };
    let bar =
        Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(if is_phone { 6 } else { 10 }, 5));
    Panel::top("toolbar").frame(bar).show(ui, |ui| toolbar::show(ui, player));
    Panel::bottom("transport").frame(bar).show(ui, |ui| {
        transport::show(ui, player);
        status::show(ui, player);
    });
    if sandbox.lesson.is_some() {
        Panel::top("lesson").frame(bar.inner_margin(12)).show(ui, |ui| lesson::show(ui, player));
    }
    if let Some(side) = sandbox.side {
        let panel = match is_phone {
            true => Panel::bottom("sheet").exact_size(screen.height() * 0.44),
            false => Panel::right("side").exact_size(SIDE_WIDTH),
        };
        panel.resizable(false).frame(bar.inner_margin(10)).show(ui, |ui| match side {
            Side::Shapes => picker::show(ui, player, &mut memory.picker, &mut memory.thumbnails),
            Side::Census => census::show(ui, player, &mut memory.census, &mut memory.thumbnails),
        });
    }
    if sandbox.shows_graph {
        let panel = Panel::bottom("graph").exact_size((screen.height() * 0.27).min(220.0));
        panel.resizable(false).frame(bar).show(ui, |ui| graph::show(ui, player, &mut memory.is_logarithmic));
    }
    let board = CentralPanel::no_frame().show(ui, |ui| {
        let canvas = canvas::Canvas::claim(ui, player, display);
        canvas.show(ui, player);
        lens::show(ui, sandbox, &canvas, &mut memory.lens);
        messages::show(ui, player, canvas.rect);
        scrollbars::show(ui, player, canvas.rect, &mut memory.scrollbars)
    });
    dialogs::show(ui.ctx(), player, &mut memory.form, &mut memory.thumbnails);
    board.inner
}
