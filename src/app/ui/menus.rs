//! The menus. A command that is in none of them has a key or a panel's button, and the command search finds it.

use bevy_egui::egui::containers::menu::{MenuButton, SubMenuButton};
use bevy_egui::egui::{Align, Button, Layout, Popup, PopupCloseBehavior, Response, ScrollArea, Ui};

use super::context::PanelContext;
use super::fonts::icons;
use super::{ways_in, widgets};
use crate::app::commands::{AnyCommand, PanelCommand};
use crate::app::intent::Intent;
use crate::sandbox::{Action, Command, OpenAs, Source};

/// The width of a menu that opens from an icon.
const FOLDED_WIDTH: f32 = 310.0;

/// One of the menus in the bar.
struct Menu {
    title: &'static str,
    /// A line is drawn between one group and the next.
    groups: &'static [&'static [AnyCommand]],
}

/// How one menu opens from another.
#[derive(Clone, Copy)]
enum Nesting {
    Beside,
    /// A phone has no room beside a menu.
    InPlace,
}

const MENUS: [Menu; 6] = {
    use AnyCommand::{Game, Panel};
    use Command::*;
    use PanelCommand::*;
    [
        Menu {
            title: "File",
            groups: &[
                &[Game(Open), Panel(Earlier)],
                &[Game(NewTab), Game(CloseTab), Game(ReopenTab), Game(OpenClipboard)],
                &[Game(Save), Game(SaveAs), Game(SaveArea), Panel(ExportPicture)],
                &[Game(CopyLink), Game(CopyForForum), Panel(MakePuzzle)],
                &[Game(Clear), Panel(Random), Panel(Details)],
                &[Game(Exit)],
            ],
        },
        Menu {
            title: "Edit",
            groups: &[
                &[Game(Undo), Game(Redo)],
                &[Game(Cut), Game(Copy), Game(Paste)],
                &[Game(Draw), Game(Pen), Game(Eraser), Game(Line), Game(Rectangle), Game(Flood), Panel(Brush)],
                &[Game(Select), Game(Lasso), Game(Hand)],
                &[Panel(Shapes), Panel(Text), Game(Label), Game(PlaceInMiddle)],
            ],
        },
        Menu {
            title: "Select",
            groups: &[
                &[Game(SelectAll), Game(Shrink)],
                &[Game(RotateRight), Game(RotateLeft), Game(MirrorLeftRight), Game(MirrorTopBottom)],
                &[Game(Erase), Game(EraseOutside), Game(Invert)],
                &[
                    Panel(Shift),
                    Panel(Tile),
                    Game(AdvanceArea),
                    Game(TakeAreaBack),
                    Panel(RewindShips),
                    Game(TryNearby),
                ],
                &[Game(MarkSelection), Panel(AddToLibrary), Game(Escape)],
            ],
        },
        Menu {
            title: "Play",
            groups: &[
                &[Game(Run), Game(Step), Game(StepBack), Game(Stride), Game(StrideBack), Game(Faster), Game(Slower)],
                &[Game(Rewind), Game(Latest), Panel(GoTo), Game(MoveEditToStart), Game(ResetGeneration)],
                &[Panel(Rule), Game(KeepHistory), Game(LiftWalls)],
                &[Panel(SearchSoups)],
            ],
        },
        Menu {
            title: "View",
            groups: &[
                &[Game(ZoomIn), Game(ZoomOut), Game(Fit), Game(Follow)],
                &[Game(ColourChanges), Game(ColourAge), Game(ColourTrails), Game(ColourEnvelope)],
                &[Game(Identify), Panel(Census), Panel(Why), Panel(Graph), Game(ShowForecasts), Panel(Compare)],
                &[Panel(Present), Panel(Caption)],
                &[Panel(Options)],
            ],
        },
        Menu { title: "Help", groups: &[&[Panel(Lessons), Panel(Help), Panel(Commands), Panel(About)]] },
    ]
};

/// The menus side by side.
pub fn bar(ui: &mut Ui, context: &mut PanelContext) {
    for menu in &MENUS {
        let button = Button::new(menu.title).frame_when_inactive(false);
        MenuButton::from_button(button).ui(ui, |ui| scrolling(ui, |ui| menu.show(ui, context, Nesting::Beside)));
    }
}

/// One button for all the menus.
pub fn folded(ui: &mut Ui, context: &mut PanelContext) {
    let button = widgets::icon_button(ui, icons::LIST, "Menu");
    drop_down(&button, |ui| {
        if !ways_in::are_in_toolbar(ui) {
            if ui.horizontal(|ui| ways_in::buttons(ui, context)).inner {
                Popup::close_all(ui.ctx());
            }
            ui.separator();
        }
        for menu in &MENUS {
            Nesting::InPlace.show(ui, menu.title, |ui| menu.show(ui, context, Nesting::InPlace));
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

impl Menu {
    fn show(&self, ui: &mut Ui, context: &mut PanelContext, nesting: Nesting) {
        for (index, group) in self.groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &command in *group {
                command_item(ui, context, command);
                if command == Command::Open.into() {
                    recent_files(ui, context, nesting);
                }
            }
        }
    }
}

fn recent_files(ui: &mut Ui, context: &mut PanelContext, nesting: Nesting) {
    let paths = &context.sandbox.options().recent_files;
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
                SubMenuButton::from_button(Button::new(title).right_text(icons::CARET_RIGHT)).ui(ui, items);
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
pub fn command_item(ui: &mut Ui, context: &mut PanelContext, command: impl Into<AnyCommand>) {
    let command = command.into();
    if !context.offers(command) {
        return;
    }
    let addition = match command {
        AnyCommand::Game(Command::Undo) => context.sandbox.tab().next_undo(),
        AnyCommand::Game(Command::Redo) => context.sandbox.tab().next_redo(),
        _ => context.is_on(command).then_some(icons::CHECK),
    };
    let label = match addition {
        Some(addition) => format!("{} {addition}", command.label()),
        None => command.label().into(),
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
