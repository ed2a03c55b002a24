//! The top bar: the menus, and the few tools that are always at hand.

use bevy_egui::egui::Ui;
use egui_phosphor::regular as icons;

use super::menus;
use super::widgets::{self, Player};
use crate::sandbox::Command;

/// The width in points from which the menus can be spelled out beside all the tools.
const ROOM_FOR_MENUS: f32 = 833.0;

pub fn show(ui: &mut Ui, player: &mut Player) {
    let width = ui.available_width();
    ui.spacing_mut().item_spacing.x = if player.is_phone { 1.0 } else { 3.0 };
    ui.horizontal(|ui| {
        ui.set_min_height(widgets::control_side(ui));
        if width < ROOM_FOR_MENUS {
            menus::folded(ui, player)
        } else {
            menus::bar(ui, player)
        }
        let is_roomy = !player.is_phone;
        let mut group = |ui: &mut Ui, tools: &[(Command, &str, bool)]| {
            if is_roomy {
                ui.separator();
            }
            tools.iter().filter(|tool| tool.2).for_each(|&(command, icon, _)| player.tool(ui, command, icon));
        };
        group(ui, &[(Command::Undo, icons::ARROW_U_UP_LEFT, true), (Command::Redo, icons::ARROW_U_UP_RIGHT, true)]);
        group(
            ui,
            &[
                (Command::Draw, icons::PENCIL_SIMPLE, true),
                (Command::Select, icons::SELECTION, true),
                (Command::Hand, icons::HAND, true),
                (Command::Shapes, icons::SHAPES, true),
            ],
        );
        group(
            ui,
            &[
                (Command::ZoomOut, icons::MAGNIFYING_GLASS_MINUS, is_roomy),
                (Command::ZoomIn, icons::MAGNIFYING_GLASS_PLUS, is_roomy),
                (Command::Fit, icons::CORNERS_OUT, true),
            ],
        );
        if is_roomy {
            group(ui, &[(Command::Random, icons::DICE_FIVE, true), (Command::Clear, icons::TRASH, true)]);
            group(
                ui,
                &[
                    (Command::Why, icons::LIGHTBULB, true),
                    (Command::Census, icons::LIST_MAGNIFYING_GLASS, true),
                    (Command::Graph, icons::CHART_LINE, true),
                ],
            );
        }
    });
}
