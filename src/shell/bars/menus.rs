//! The menus. A command that is in none of them has a key or a panel's button, and the command search finds it.

use egui::containers::menu::{MenuButton, SubMenuButton};
use egui::{Align, Button, Layout, Popup, PopupCloseBehavior, Response, ScrollArea, Ui};

use crate::sandbox::{Action, Command, OpenAs, Source};
use crate::shell::bars::start_buttons;
use crate::shell::commands::Effect;
use crate::shell::{CommandSpec, Intent, Item, MENUS, PanelContext, icons, widgets};

/// The width of a menu that opens from an icon.
const FOLDED_WIDTH: f32 = 310.0;

/// How one menu opens from another.
#[derive(Clone, Copy)]
enum Nesting {
    Beside,
    /// A phone has no room beside a menu.
    InPlace,
}

/// The menus side by side.
pub fn bar(ui: &mut Ui, context: &mut PanelContext) {
    for (title, menu) in MENUS {
        let button = Button::new(title).frame_when_inactive(false);
        MenuButton::from_button(button).ui(ui, |ui| scrolling(ui, |ui| contents(ui, context, menu, Nesting::Beside)));
    }
}

/// One button for all the menus.
pub fn folded(ui: &mut Ui, context: &mut PanelContext) {
    let button = widgets::icon_button(ui, icons::LIST, "Menu");
    drop_down(&button, |ui| {
        if !start_buttons::are_in_toolbar(ui) {
            if ui.horizontal(|ui| start_buttons::buttons(ui, context)).inner {
                Popup::close_all(ui.ctx());
            }
            ui.separator();
        }
        for (title, menu) in MENUS {
            Nesting::InPlace.show(ui, title, |ui| contents(ui, context, menu, Nesting::InPlace));
        }
    });
}

/// A menu below a button. It stays open until an [`item`] is chosen, so parts of it can unfold.
pub fn drop_down(button: &Response, items: impl FnOnce(&mut Ui)) {
    Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(FOLDED_WIDTH);
        scrolling(ui, items);
    });
}

/// Sets items close together, and scrolls them if the window is too low.
pub fn scrolling(ui: &mut Ui, items: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding.x = 8.0;
    let height = ui.ctx().content_rect().height() - 70.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, items);
}

fn contents(ui: &mut Ui, context: &mut PanelContext, menu: &[Item], nesting: Nesting) {
    let groups = menu.split(|item| matches!(item, Item::Separator));
    let groups: Vec<&[Item]> = groups.filter(|group| has_commands(context, group)).collect();
    for (index, group) in groups.into_iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for item in group {
            if let Item::Submenu(title, items) = item
                && has_commands(context, items)
            {
                nesting.show(ui, title, |ui| contents(ui, context, items, nesting));
            }
            for command in commands(context, item) {
                command_item(ui, context, command);
                if command == Command::Open.into() {
                    recent_files(ui, context, nesting);
                }
            }
        }
    }
}

/// The commands that the item puts straight into its menu.
fn commands(context: &PanelContext, item: &Item) -> Vec<CommandSpec> {
    match *item {
        Item::Entry(command) if context.state_of(command).is_some() => vec![command],
        Item::Features(place) => context.commands_at(place),
        _ => Vec::new(),
    }
}

fn has_commands(context: &PanelContext, items: &[Item]) -> bool {
    items.iter().any(|item| match item {
        Item::Submenu(_, items) => has_commands(context, items),
        _ => !commands(context, item).is_empty(),
    })
}

fn recent_files(ui: &mut Ui, context: &mut PanelContext, nesting: Nesting) {
    let paths = &context.options.recent_files;
    if paths.is_empty() {
        return;
    }
    nesting.show(ui, "Recent files", |ui| {
        for path in paths {
            let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
            item(ui, context, Button::new(name), Action::Open(Source::Path(path.into()), OpenAs::World));
        }
    });
}

impl Nesting {
    fn show(self, ui: &mut Ui, title: &str, items: impl FnOnce(&mut Ui)) {
        match self {
            Self::Beside => {
                // egui's own arrow is in a font that we leave out.
                SubMenuButton::from_button(Button::new(title).right_text(icons::CARET_RIGHT))
                    .ui(ui, |ui| scrolling(ui, items));
            }
            Self::InPlace => unfolding(ui, title, items),
        }
    }
}

/// A title in a menu, whose items unfold below it.
pub fn unfolding(ui: &mut Ui, title: &str, items: impl FnOnce(&mut Ui)) {
    ui.collapsing(title, |ui| ui.with_layout(Layout::top_down_justified(Align::Min), items));
}

/// A command with its shortcut, and a tick if it is on.
pub fn command_item(ui: &mut Ui, context: &mut PanelContext, command: impl Into<CommandSpec>) {
    let command = command.into();
    if context.state_of(command).is_none() {
        return;
    }
    let addition = match command.effect {
        Effect::Sandbox(Command::Undo) => context.tab.next_undo(),
        Effect::Sandbox(Command::Redo) => context.tab.next_redo(),
        _ => context.is_on(command).then_some(icons::CHECK),
    };
    let label = match addition {
        Some(addition) => format!("{} {addition}", command.label),
        None => command.label.into(),
    };
    let keys = if context.is_phone || context.device.is_touched { String::new() } else { context.keymap.text(command) };
    let button = Button::new(label).shortcut_text(keys);
    ui.add_enabled_ui(context.allows(command), |ui| item(ui, context, button, command));
}

/// A line of a menu, which closes when it is chosen.
pub fn item(ui: &mut Ui, context: &mut PanelContext, button: Button, intent: impl Into<Intent>) {
    if ui.add(button).clicked() {
        context.act(intent);
        Popup::close_all(ui.ctx());
    }
}
