//! Where each panel goes, from a phone to a wall.

use egui::{CentralPanel, Panel, Rect, Ui, Vec2};

use super::bars::Bars;
use super::board::Overlays;
use super::commands::Effect;
use super::context::{CommandState, SIDEWAYS_PHONE_HEIGHT};
use super::presenting::Presenter;
use super::style::Look;
use crate::shell::{CommandSpec, Device, Intent, PRESENT, PanelContext, Shell, Thumbnails, WindowPixels, form};

/// Below this width in points, side panels lie below the board.
const PHONE_WIDTH: f32 = 620.0;
const SIDE_WIDTH: f32 = 310.0;
const SIDE_WIDTH_WITH_LARGE_CONTROLS: f32 = 360.0;
/// A window of this many logical pixels is on a 4K screen that the system does not scale, so the game does.
const HUGE_WINDOW: Vec2 = Vec2::new(3000.0, 1700.0);
const HUGE_WINDOW_SCALE: f32 = 2.0;
/// However large the interface is made, this much of it still fits across.
const LEAST_WIDTH: f32 = 360.0;
/// The interface is enlarged only while the window still has a small phone's room, either way up.
const LEAST_LENGTH: f32 = 640.0;

/// The shell's own panels, with what they keep between frames.
#[derive(Default)]
pub struct Interface {
    look: Option<Look>,
    bars: Bars,
    overlays: Overlays,
    presenter: Presenter,
    thumbnails: Thumbnails,
}

/// What came of laying them out.
pub struct Outcome {
    /// The part of the window where the pointer works on the board.
    pub board: Rect,
    pub is_animated: bool,
}

impl Interface {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        device: Device,
        window: WindowPixels,
        intents: &mut Vec<Intent>,
    ) -> Outcome {
        let screen = ui.max_rect();
        let is_phone = screen.width() < PHONE_WIDTH;
        let has_large_controls = is_phone || device.is_touch_only || screen.height() < SIDEWAYS_PHONE_HEIGHT;
        let size = window.middle * 2.0 / window.ratio;
        let base_scale = if size.x >= HUGE_WINDOW.x && size.y >= HUGE_WINDOW.y { HUGE_WINDOW_SCALE } else { 1.0 };
        let largest_scale = largest_scale(size / base_scale);
        ui.ctx().set_zoom_factor(base_scale * shell.options.interface_scale.min(largest_scale));
        self.take_look(ui, Look { theme: shell.options.theme, has_large_controls });

        let context = &mut PanelContext {
            commands: command_states(shell),
            keymap: shell.keymap(device.is_mac),
            has_dialog: shell.dialog().is_some(),
            tab: shell.sandbox.tab(),
            options: &shell.sandbox.options,
            tools: &shell.sandbox.tools,
            library: &shell.sandbox.library,
            notices: shell.sandbox.outbox.notices.shown(),
            host: &shell.sandbox.host,
            thumbnails: &mut self.thumbnails,
            device,
            is_phone,
            has_large_controls,
            is_animated: false,
            has_side_panel: shell.side_panel.is_some(),
            has_guide_card: false,
            has_captions: false,
            largest_scale,
            features: shell.features,
            awaiting_shortcut: shell.awaiting_shortcut,
            state: &mut shell.state,
            intents,
            is_dialog_closing: false,
        };
        let tabs = shell.sandbox.tabs.all();
        if !context.is_on(PRESENT) {
            self.bars.show(ui, context, tabs, shell.sandbox.danger());
            if let Some(Effect::SidePanel(show)) = shell.side_panel.map(|command| command.effect) {
                side_panel(context, screen).frame(context.bar_frame(ui).inner_margin(10)).show(ui, |ui| {
                    form::keep_field_in_sight(ui);
                    show(ui, context);
                });
            }
            for feature in shell.features {
                (feature.panel)(ui, context);
            }
        }
        self.presenter.show(ui, context, shell.sandbox.danger());
        let board = CentralPanel::no_frame().show(ui, |ui| self.overlays.show(ui, context, window)).inner;
        shell.dialogs.show(ui, context, tabs);
        Outcome { board, is_animated: context.is_animated }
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

fn command_states(shell: &Shell) -> Vec<CommandState> {
    let exists = |command: &&CommandSpec| !matches!(command.effect, Effect::Sandbox(command) if !shell.offers(command));
    let state = |&command: &CommandSpec| CommandState {
        command,
        is_allowed: shell.allows(command),
        is_on: shell.is_on(command),
    };
    shell.commands.iter().filter(exists).map(state).collect()
}

fn side_panel(context: &PanelContext, screen: Rect) -> Panel {
    let panel = if context.is_phone {
        Panel::bottom("sheet").exact_size(screen.height() * 0.42)
    } else {
        Panel::right("side").exact_size(if context.has_large_controls {
            SIDE_WIDTH_WITH_LARGE_CONTROLS
        } else {
            SIDE_WIDTH
        })
    };
    panel.resizable(false)
}

fn largest_scale(window: Vec2) -> f32 {
    let with_room = (window.min_elem() / LEAST_WIDTH).min(window.max_elem() / LEAST_LENGTH);
    with_room.max(1.0).min(window.x / LEAST_WIDTH).max(0.5)
}
