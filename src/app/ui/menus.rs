//! The menus. Between them they hold every command that no panel has a button for.

use bevy_egui::egui::containers::menu::{MenuButton, MenuConfig};
use bevy_egui::egui::{Button, Layout, Popup, PopupCloseBehavior, RichText, ScrollArea, Ui, Vec2};
use egui_phosphor::regular as icons;

use super::widgets::{self, Player};
use crate::builtin::EXAMPLES;
use crate::sandbox::Command::*;
use crate::sandbox::{Action, Command, LESSONS, OpenAs, Source};

/// Each menu's groups of commands.
const MENUS: [(&str, &[&[Command]]); 6] = [
    (
        "File",
        &[
            &[Open, Earlier],
            &[Save, SaveAs, SaveArea, ExportPicture, CopyLink],
            &[Clear, Erase, Random, Details],
            &[Options, Exit],
        ],
    ),
    ("Edit", &[&[Undo, Redo], &[Cut, Copy, Paste], &[Draw, Line, Rectangle, Select, Hand], &[Shapes, PlaceInMiddle]]),
    (
        "Select",
        &[
            &[SelectAll, Shrink],
            &[RotateRight, RotateLeft, MirrorLeftRight, MirrorTopBottom],
            &[Erase, EraseOutside, Invert, RandomFill, AdvanceArea],
            &[AddToLibrary, Escape],
        ],
    ),
    ("Play", &[&[Run, Step, StepBack, Faster, Slower], &[Rewind, Latest, GoTo, ResetGeneration], &[Rule, LiftWalls]]),
    ("View", &[&[ZoomIn, ZoomOut, Fit, Follow], &[Identify, Census, Why, Graph]]),
    ("Help", &[&[Help, Commands, About]]),
];

pub fn bar(ui: &mut Ui, player: &mut Player) {
    for (title, groups) in MENUS {
        MenuButton::from_button(Button::new(title).frame_when_inactive(false)).ui(ui, |ui| {
            let nest = |ui: &mut Ui, title: &str, items: &mut dyn FnMut(&mut Ui)| drop(ui.menu_button(title, items));
            scrolling(ui, |ui| contents(ui, player, title, groups, nest));
        });
    }
}

/// One button for all the menus. They unfold in place, since a phone has no room beside them.
pub fn folded(ui: &mut Ui, player: &mut Player) {
    let button = Button::new(RichText::new(icons::LIST).size(20.0)).frame_when_inactive(false);
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let menu = MenuButton::from_button(button.min_size(Vec2::splat(widgets::control_side(ui)))).config(config);
    let (response, _) = menu.ui(ui, |ui| {
        ui.set_width(290.0);
        scrolling(ui, |ui| {
            let nest = |ui: &mut Ui, title: &str, items: &mut dyn FnMut(&mut Ui)| {
                ui.collapsing(title, |ui| ui.with_layout(Layout::top_down_justified(Default::default()), items));
            };
            MENUS
                .iter()
                .for_each(|(title, groups)| nest(ui, title, &mut |ui| contents(ui, player, title, groups, nest)));
        });
    });
    widgets::labelled(response, "Menu");
}

fn scrolling(ui: &mut Ui, items: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding.x = 8.0;
    let height = ui.ctx().content_rect().height() - 70.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, items);
}

fn contents(
    ui: &mut Ui,
    player: &mut Player,
    title: &str,
    groups: &[&[Command]],
    nest: impl Fn(&mut Ui, &str, &mut dyn FnMut(&mut Ui)),
) {
    let mut list = |ui: &mut Ui, title: &str, entries: Vec<(&str, Action)>| {
        nest(ui, title, &mut |ui| {
            entries.iter().for_each(|(label, action)| item(ui, player, Button::new(*label), action.clone()))
        });
    };
    if title == "File" {
        list(
            ui,
            "Examples",
            (0..).zip(EXAMPLES).map(|(index, each)| (each.title, Action::OpenExample(index))).collect(),
        );
    } else if title == "Help" {
        list(
            ui,
            Learn.label(),
            (0..).zip(LESSONS).map(|(index, each)| (each.title, Action::StartLesson(index))).collect(),
        );
    }
    let recent = &player.sandbox.options.recent_files;
    if title == "File" && !recent.is_empty() {
        nest(ui, "Recent files", &mut |ui| {
            for path in recent {
                let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
                item(ui, player, Button::new(name), Action::Open(Source::Path(path.into()), OpenAs::World));
            }
        });
    }
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|&command| command_item(ui, player, command));
    }
}

pub fn command_item(ui: &mut Ui, player: &mut Player, command: Command) {
    let sandbox = player.sandbox;
    let object = match command {
        Undo => sandbox.desk.next_undo(),
        Redo => sandbox.desk.next_redo(),
        _ => None,
    };
    let tick = (sandbox.is_on(command) == Some(true)).then_some(icons::CHECK);
    let label = [Some(command.label()), object, tick].into_iter().flatten().collect::<Vec<_>>().join(" ");
    let keys = if player.is_phone { String::new() } else { widgets::shortcut(command) };
    if sandbox.offers(command) {
        let button = Button::new(label).shortcut_text(keys);
        ui.add_enabled_ui(sandbox.allows(command), |ui| item(ui, player, button, command.into()));
    }
}

fn item(ui: &mut Ui, player: &mut Player, button: Button, action: Action) {
    if ui.add(button).clicked() {
        player.act(action);
        Popup::close_all(ui.ctx());
    }
}
