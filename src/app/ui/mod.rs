//! Shows the shell's panels through bevy_egui.

mod title;
mod workarounds;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass};

use super::platform::{Game, SystemFonts};
use super::screen::{Screen, middle};
use super::timings::{Part, Timings};
use super::{Device, Intents};
use crate::shell::{ForeignText, Interface, Outcome, WindowPixels};

pub fn plugin(app: &mut App) {
    let egui = EguiPlugin { bindless_mode_array_size: None };
    app.add_plugins((egui, workarounds::plugin, title::plugin)).add_systems(EguiPrimaryContextPass, show_panels);
}

/// What the panels show.
#[derive(SystemParam)]
struct Shown<'w> {
    game: NonSendMut<'w, Game>,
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
    Shown { mut game, device }: Shown,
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

    let Kept { interface, foreign_text, fonts } = &mut *kept;
    let Outcome { board, is_animated } = timings.measure(Part::Panels, || {
        let outcome = interface.show(&mut ui, &mut game, **device, pixels, &mut intents);
        foreign_text.replace_boxes(context, fonts);
        outcome
    });
    let has_dialog = game.dialog().is_some();
    *screen = Screen {
        steady_frames: if screen.board == Some(board) { screen.steady_frames.saturating_add(1) } else { 0 },
        board: Some(board),
        has_dialog,
        is_captured: has_dialog || context.text_edit_focused() || egui::Popup::is_any_open(context),
        yields_to_search: game.dialog().is_some(),
        has_focus: context.memory(|memory| memory.focused().is_some()),
        awaits_shortcut: game.is_awaiting_shortcut(),
        is_presenting: game.is_presenting(),
        is_animated,
        context: Some(context.clone()),
    };
}
