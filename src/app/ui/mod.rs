//! The panels. Each is a function of a `Ui` and a `PanelContext` that only emits intents, so all of them run without
//! Bevy. This file, `title` and `workarounds` hold the systems.

mod canvas;
mod census;
mod context;
mod danger;
mod dialogs;
mod graph;
mod layout;
mod lens;
mod lesson;
mod marks;
mod menus;
mod messages;
mod panels;
mod picker;
mod scrollbars;
mod status;
mod style;
mod tabs;
mod thumbnail;
mod timeline;
mod title;
mod toolbar;
mod transport;
mod widgets;
mod workarounds;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

use super::intent::Intents;
use super::platform::Game;
use super::screen::{Screen, middle};
use super::timings::{Part, Timings};
use canvas::WindowPixels;
use layout::Interface;
pub use panels::Panels;

pub fn plugin(app: &mut App) {
    let egui = EguiPlugin { bindless_mode_array_size: None };
    app.add_plugins((egui, workarounds::plugin, title::plugin))
        .init_resource::<Panels>()
        .add_systems(EguiPrimaryContextPass, show_panels);
}

/// What the panels show.
#[derive(SystemParam)]
struct Shown<'w> {
    game: NonSend<'w, Game>,
    panels: Res<'w, Panels>,
}

fn show_panels(
    mut contexts: EguiContexts,
    shown: Shown,
    window: Single<&Window, With<PrimaryWindow>>,
    timings: Res<Timings>,
    mut intents: ResMut<Intents>,
    mut screen: ResMut<Screen>,
    mut interface: Local<Interface>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let root = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let mut ui = egui::Ui::new(context.clone(), "root".into(), root);
    let pixels = WindowPixels { middle: middle(&window).to_array().into(), ratio: window.scale_factor() };
    let board =
        timings.measure(Part::Panels, || interface.show(&mut ui, &shown.game, &shown.panels, pixels, &mut intents));
    let has_dialog = shown.panels.dialog().is_some();
    *screen = Screen {
        steady_frames: if screen.board == Some(board) { screen.steady_frames.saturating_add(1) } else { 0 },
        board: Some(board),
        has_dialog,
        is_captured: has_dialog || context.text_edit_focused() || egui::Popup::is_any_open(context),
        has_focus: context.memory(|memory| memory.focused().is_some()),
        context: Some(context.clone()),
    };
}

#[cfg(test)]
mod tests;
