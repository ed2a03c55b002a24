//! The top bar: the menus, and the few tools that are always at hand.

use bevy_egui::egui::Ui;
use egui_phosphor::regular as icons;

use super::context::PanelContext;
use super::tabs::{self, TabControl};
use super::{menus, widgets};
use crate::app::commands::AnyCommand::{self, Game, Panel};
use crate::app::intent::PanelCommand;
use crate::sandbox::Command;

/// The width in points from which the menus can be spelled out beside all the tools.
const ROOM_FOR_MENUS: f32 = 833.0;
/// The width from which there is room for the zoom buttons too.
const ROOM_FOR_ZOOM: f32 = 600.0;
/// What the list of tabs takes, with the line before it.
const TAB_LIST_WIDTH: f32 = 44.0;

/// Commands with their icons, which stand together.
type Group = &'static [(AnyCommand, &'static str)];

const HISTORY: Group = &[(Game(Command::Undo), icons::ARROW_U_UP_LEFT), (Game(Command::Redo), icons::ARROW_U_UP_RIGHT)];
const TOOLS: Group = &[
    (Game(Command::Draw), icons::PENCIL_SIMPLE),
    (Game(Command::Select), icons::SELECTION),
    (Game(Command::Hand), icons::HAND),
    (Panel(PanelCommand::Shapes), icons::SHAPES),
];
const FIT: Group = &[(Game(Command::Fit), icons::CORNERS_OUT)];
const ZOOM_AND_FIT: Group = &[
    (Game(Command::ZoomOut), icons::MAGNIFYING_GLASS_MINUS),
    (Game(Command::ZoomIn), icons::MAGNIFYING_GLASS_PLUS),
    (Game(Command::Fit), icons::CORNERS_OUT),
];
const WORLD: Group = &[(Panel(PanelCommand::Random), icons::DICE_FIVE), (Game(Command::Clear), icons::TRASH)];
const EXPLAINING: Group = &[
    (Panel(PanelCommand::Why), icons::LIGHTBULB),
    (Panel(PanelCommand::Census), icons::LIST_MAGNIFYING_GLASS),
    (Panel(PanelCommand::Graph), icons::CHART_LINE),
];

pub fn show(ui: &mut Ui, context: &mut PanelContext, tab_control: TabControl) {
    let has_tab_list = tab_control == TabControl::List;
    let room = ui.available_width() - if has_tab_list { TAB_LIST_WIDTH } else { 0.0 };
    let groups: &[Group] = if context.is_phone {
        &[HISTORY, TOOLS, FIT]
    } else if room < ROOM_FOR_ZOOM {
        &[HISTORY, TOOLS, FIT, WORLD, EXPLAINING]
    } else {
        &[HISTORY, TOOLS, ZOOM_AND_FIT, WORLD, EXPLAINING]
    };
    ui.spacing_mut().item_spacing.x = if context.is_phone { 1.0 } else { 3.0 };
    ui.horizontal(|ui| {
        ui.set_min_height(widgets::control_side(ui));
        if context.is_phone && has_tab_list {
            // The tools, with the menu before them and the list of tabs after.
            widgets::fit_icons(ui, groups.concat().len() + 2);
        }
        if room < ROOM_FOR_MENUS {
            menus::folded(ui, context);
        } else {
            menus::bar(ui, context);
        }
        for &group in groups {
            begin_group(ui, context);
            for &(command, icon) in group {
                context.tool(ui, command, icon);
            }
        }
        if has_tab_list {
            begin_group(ui, context);
            tabs::list_button(ui, context);
        }
    });
}

fn begin_group(ui: &mut Ui, context: &PanelContext) {
    if !context.is_phone {
        ui.separator();
    }
}
