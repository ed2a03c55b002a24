//! The top bar: the menus, and the few tools that are always at hand.

use bevy_egui::egui::Ui;

use super::context::PanelContext;
use super::fonts::icons;
use super::tabs::{self, TabControl};
use super::{menus, ways_in, widgets};
use crate::app::commands::AnyCommand::{self, Game, Panel};
use crate::app::commands::PanelCommand;
use crate::sandbox::Command;

/// What the menus take in points when they are spelled out, beyond what their one button does.
const MENUS_WIDTH: f32 = 290.0;
const SEPARATOR_WIDTH: f32 = 9.0;

/// A command as the bar shows it.
#[derive(Clone, Copy, PartialEq)]
struct Tool {
    command: AnyCommand,
    icon: &'static str,
    word: &'static str,
}

const fn tool(command: AnyCommand, icon: &'static str, word: &'static str) -> Tool {
    Tool { command, icon, word }
}

/// Tools that stand together.
type Group = &'static [Tool];

const HISTORY: Group = &[
    tool(Game(Command::Undo), icons::ARROW_U_UP_LEFT, "Undo"),
    tool(Game(Command::Redo), icons::ARROW_U_UP_RIGHT, "Redo"),
];
const TOOLS: Group = &[
    tool(Game(Command::Draw), icons::PENCIL_SIMPLE, "Draw"),
    tool(Game(Command::Select), icons::SELECTION, "Select"),
    tool(Game(Command::Hand), icons::HAND, "Pan"),
    tool(Panel(PanelCommand::Shapes), icons::SHAPES, "Shapes"),
];
const FIT: Group = &[tool(Game(Command::Fit), icons::CORNERS_OUT, "Fit")];
const WORLD: Group =
    &[tool(Panel(PanelCommand::Random), icons::DICE_FIVE, "Random"), tool(Game(Command::Clear), icons::TRASH, "Clear")];
const EXPLAINING: Group = &[
    tool(Panel(PanelCommand::Why), icons::LIGHTBULB, "Why"),
    tool(Panel(PanelCommand::Census), icons::LIST_MAGNIFYING_GLASS, "Count"),
    tool(Panel(PanelCommand::Graph), icons::CHART_LINE, "Graph"),
];

/// Tools from the menu, each with the command whose place it takes while it is in hand.
const STAND_INS: [(Command, Tool); 4] = [
    (Command::Draw, tool(Game(Command::Line), icons::LINE_SEGMENT, "Line")),
    (Command::Draw, tool(Game(Command::Rectangle), icons::RECTANGLE, "Box")),
    (Command::Draw, tool(Game(Command::Flood), icons::PAINT_BUCKET, "Fill")),
    (Command::Select, tool(Game(Command::Lasso), icons::LASSO, "Lasso")),
];

/// The fullest first.
const LINE_UPS: [&[Group]; 2] = [&[HISTORY, TOOLS, FIT, WORLD, EXPLAINING], &[HISTORY, TOOLS, FIT]];
/// The order in which tools get their words as there is room: first those whose icons say least.
const WORDS_FIRST: [Group; 5] = [TOOLS, EXPLAINING, WORLD, FIT, HISTORY];

pub fn show(ui: &mut Ui, context: &mut PanelContext, tab_control: TabControl) {
    let has_tab_list = tab_control == TabControl::List;
    ui.spacing_mut().item_spacing.x = if context.is_phone { 1.0 } else { 3.0 };
    let slot = widgets::control_side(ui) + ui.spacing().item_spacing.x;
    let has_ways_in = ways_in::are_in_toolbar(ui);
    let ways_width = if has_ways_in { ways_in::width(ui) + SEPARATOR_WIDTH } else { 0.0 };
    let width_of = |groups: &[Group]| {
        let extras = usize::from(has_tab_list);
        (groups.concat().len() + 1 + extras) as f32 * slot
            + (groups.len() + extras) as f32 * SEPARATOR_WIDTH
            + ways_width
    };
    let fits = |groups: &&[Group]| !context.is_phone && width_of(groups) <= ui.available_width();
    let groups = LINE_UPS.into_iter().find(fits).unwrap_or(LINE_UPS[1]);
    let mut spare = ui.available_width() - width_of(groups);
    let has_menu_bar = spare >= MENUS_WIDTH;
    let mut with_words = Vec::new();
    if has_menu_bar {
        spare -= MENUS_WIDTH;
        for group in WORDS_FIRST {
            spare -= group.iter().map(|tool| widgets::word_width(ui, tool.word)).sum::<f32>();
            with_words.extend(group.iter().filter(|_| spare >= 0.0));
        }
    }
    ui.horizontal(|ui| {
        ui.set_min_height(widgets::control_side(ui));
        if context.is_phone && has_tab_list {
            // The tools, with the menu before them and the list of tabs after.
            widgets::fit_icons(ui, groups.concat().len() + 2);
        }
        if has_menu_bar {
            menus::bar(ui, context);
        } else {
            menus::folded(ui, context);
        }
        for &group in groups {
            begin_group(ui, context);
            for tool in group {
                button(ui, context, *tool, with_words.contains(&tool));
            }
        }
        if has_ways_in {
            begin_group(ui, context);
            ways_in::buttons(ui, context);
        }
        if has_tab_list {
            begin_group(ui, context);
            tabs::list_button(ui, context);
        }
    });
}

/// A click on a stand-in brings back the tool whose place it has.
fn button(ui: &mut Ui, context: &mut PanelContext, tool: Tool, has_word: bool) {
    let stand_in =
        STAND_INS.into_iter().find(|&(place, other)| Game(place) == tool.command && context.is_on(other.command));
    let Tool { command, icon, word } = stand_in.map_or(tool, |(_, other)| other);
    let response = context.tool_toggle(ui, command, icon, has_word.then_some(word));
    context.act_on_click(response, tool.command);
}

fn begin_group(ui: &mut Ui, context: &PanelContext) {
    if !context.is_phone {
        ui.separator();
    }
}
