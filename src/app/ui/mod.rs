//! The panels. Each is a function of a `Ui` and a `PanelContext` that only emits intents, so all of them run without
//! Bevy. This file, `title` and `workarounds` hold the systems.

mod aim;
mod arrow;
mod brush;
mod canvas;
mod census;
mod context;
mod danger;
mod details;
mod dialogs;
mod differences;
mod export;
mod figures;
mod film;
mod fonts;
mod foreign;
mod graph;
mod guide;
mod layout;
mod legend;
mod lens;
mod maker;
mod marks;
mod menus;
mod messages;
mod notes;
mod number_field;
mod panels;
mod picker;
mod presenting;
mod scrollbars;
mod soups;
mod stage;
mod states;
mod style;
mod tabs;
mod thumbnail;
mod timeline;
mod title;
mod toolbar;
mod transport;
mod ways_in;
mod widgets;
mod workarounds;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

use super::device::Device;
use super::intent::{Dialog, Intents};
use super::platform::{Game, SystemFonts};
use super::screen::{Screen, middle};
use super::timings::{Part, Timings};
use canvas::WindowPixels;
use foreign::ForeignText;
use layout::{Interface, Outcome, Scene};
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
    device: Res<'w, Device>,
}

/// What they keep between frames.
#[derive(Default)]
struct Kept {
    interface: Interface,
    foreign_text: ForeignText,
    fonts: SystemFonts,
}

fn show_panels(
    mut contexts: EguiContexts,
    shown: Shown,
    window: Single<&Window, With<PrimaryWindow>>,
    timings: Res<Timings>,
    mut intents: ResMut<Intents>,
    mut screen: ResMut<Screen>,
    mut kept: Local<Kept>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let root = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let mut ui = egui::Ui::new(context.clone(), "root".into(), root);
    let pixels = WindowPixels { middle: middle(&window).to_array().into(), ratio: window.scale_factor() };
    let scene = Scene { sandbox: &shown.game, panels: &shown.panels, device: *shown.device, window: pixels };
    let Kept { interface, foreign_text, fonts } = &mut *kept;
    let Outcome { board, is_animated } = timings.measure(Part::Panels, || {
        let outcome = interface.show(&mut ui, scene, &mut intents);
        foreign_text.replace_boxes(context, fonts);
        outcome
    });
    let has_dialog = shown.panels.dialog().is_some();
    *screen = Screen {
        steady_frames: if screen.board == Some(board) { screen.steady_frames.saturating_add(1) } else { 0 },
        board: Some(board),
        has_dialog,
        is_captured: has_dialog || context.text_edit_focused() || egui::Popup::is_any_open(context),
        yields_to_search: shown.panels.dialog().is_some_and(Dialog::yields_to_search),
        has_focus: context.memory(|memory| memory.focused().is_some()),
        awaits_shortcut: shown.panels.awaiting_shortcut().is_some(),
        is_presenting: shown.panels.is_presenting(),
        is_animated,
        context: Some(context.clone()),
    };
}

#[cfg(test)]
mod tests;
