//! The top bar: the menus, and the few tools that are always at hand.

use egui::Ui;

use super::tabs;
use crate::sandbox::{Command, OpenTab};
use crate::shell::bars::start_buttons;
use crate::shell::{CommandSpec, PanelContext, Place, RANDOM, SHAPES, icons, menus, widgets};

/// What the menus take in points when they are spelled out, beyond what their one button does.
const MENUS_WIDTH: f32 = 290.0;
const SEPARATOR_WIDTH: f32 = 9.0;

/// Tools from the menu, each after the command whose place it takes while it is in hand.
const STAND_INS: [(Command, Command, &str, &str); 4] = [
    (Command::Draw, Command::Line, icons::LINE_SEGMENT, "Line"),
    (Command::Draw, Command::Rectangle, icons::RECTANGLE, "Box"),
    (Command::Draw, Command::Flood, icons::PAINT_BUCKET, "Fill"),
    (Command::Select, Command::Lasso, icons::LASSO, "Lasso"),
];
/// A narrow window has only so many of the groups.
const FEWEST_GROUPS: usize = 3;
/// The order in which the groups get their words as there is room: first those whose icons say least.
const WORDS_FIRST: [usize; 5] = [1, 4, 3, 2, 0];

fn groups(context: &PanelContext) -> [Vec<CommandSpec>; 5] {
    let tool = |command: Command, icon, word| CommandSpec::from(command).button(icon, word);
    [
        vec![tool(Command::Undo, icons::ARROW_U_UP_LEFT, "Undo"), tool(Command::Redo, icons::ARROW_U_UP_RIGHT, "Redo")],
        vec![
            tool(Command::Draw, icons::PENCIL_SIMPLE, "Draw"),
            tool(Command::Select, icons::SELECTION, "Select"),
            tool(Command::Hand, icons::HAND, "Pan"),
            SHAPES.button(icons::SHAPES, "Shapes"),
        ],
        vec![tool(Command::Fit, icons::CORNERS_OUT, "Fit")],
        vec![RANDOM.button(icons::DICE_FIVE, "Random"), tool(Command::Clear, icons::TRASH, "Clear")],
        context.commands_at(Place::Toolbar),
    ]
}

/// It is given the tabs if it is to have the button that lists them.
pub fn show(ui: &mut Ui, context: &mut PanelContext, tabs: Option<&[OpenTab]>) {
    let has_tab_list = tabs.is_some();
    ui.spacing_mut().item_spacing.x = if context.is_phone { 1.0 } else { 3.0 };
    let slot = widgets::control_side(ui) + ui.spacing().item_spacing.x;
    let has_start_buttons = start_buttons::are_in_toolbar(ui);
    let start_width = if has_start_buttons { start_buttons::width(ui, context) + SEPARATOR_WIDTH } else { 0.0 };
    let width_of = |groups: &[Vec<CommandSpec>]| {
        let extras = usize::from(has_tab_list);
        (groups.concat().len() + 1 + extras) as f32 * slot
            + (groups.len() + extras) as f32 * SEPARATOR_WIDTH
            + start_width
    };
    let all = groups(context);
    let groups = if !context.is_phone && width_of(&all) <= ui.available_width() { &all } else { &all[..FEWEST_GROUPS] };
    let mut spare = ui.available_width() - width_of(groups);
    let has_menu_bar = spare >= MENUS_WIDTH;
    let mut with_words = Vec::new();
    if has_menu_bar {
        spare -= MENUS_WIDTH;
        for group in WORDS_FIRST.map(|index| &all[index]) {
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
        for group in groups {
            begin_group(ui, context);
            for tool in group {
                button(ui, context, *tool, with_words.contains(&tool));
            }
        }
        if has_start_buttons {
            begin_group(ui, context);
            start_buttons::buttons(ui, context);
        }
        if let Some(tabs) = tabs {
            begin_group(ui, context);
            tabs::list_button(ui, context, tabs);
        }
    });
}

/// A click on a stand-in brings back the tool whose place it has.
fn button(ui: &mut Ui, context: &mut PanelContext, tool: CommandSpec, has_word: bool) {
    let stand_in = STAND_INS.into_iter().find(|&(place, other, ..)| place.name() == tool.id && context.is_on(other));
    let shown = stand_in.map_or(tool, |(_, other, icon, word)| CommandSpec::from(other).button(icon, word));
    context.act_on_click(context.tool_toggle(ui, shown, shown.icon, has_word.then_some(shown.word)), tool);
}

fn begin_group(ui: &mut Ui, context: &PanelContext) {
    if !context.is_phone {
        ui.separator();
    }
}
