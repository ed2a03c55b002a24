//! The panels. Each is a function of a `Ui` and the sandbox that only emits actions, so all of it
//! runs without Bevy, which just this file and `workarounds` know.

mod canvas;
mod census;
mod dialogs;
mod graph;
mod layout;
mod lens;
mod lesson;
mod menus;
mod messages;
mod picker;
mod scrollbars;
mod status;
mod style;
mod thumbnail;
mod toolbar;
mod transport;
mod widgets;
mod workarounds;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

use super::Actions;
use super::screen::Screen;
use super::timings::{Part, Timings};
use crate::sandbox::Sandbox;

pub fn plugin(app: &mut App) {
    let egui = EguiPlugin { bindless_mode_array_size: None };
    app.add_plugins((egui, workarounds::plugin)).add_systems(EguiPrimaryContextPass, show_panels);
}

fn show_panels(
    mut contexts: EguiContexts,
    (sandbox, window, timings): (NonSend<Sandbox>, Single<&Window, With<PrimaryWindow>>, Res<Timings>),
    (mut actions, mut screen): (ResMut<Actions>, ResMut<Screen>),
    mut memory: Local<layout::Memory>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let root = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let mut ui = egui::Ui::new(context.clone(), "root".into(), root);
    let display =
        layout::Display { middle: super::screen::middle(&window).to_array().into(), ratio: window.scale_factor() };
    let board = timings.measure(Part::Panels, || layout::show(&mut ui, &sandbox, &mut memory, display, &mut actions));
    *screen = Screen {
        steady_frames: if screen.board == Some(board) { screen.steady_frames.saturating_add(1) } else { 0 },
        board: Some(board),
        is_captured: sandbox.dialog.is_some() || context.text_edit_focused() || egui::Popup::is_any_open(context),
        has_focus: context.memory(|memory| memory.focused().is_some()),
        context: Some(context.clone()),
    };
}

#[cfg(test)]
mod tests;
