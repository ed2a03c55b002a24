//! The menus. Between them they hold every command that no panel has a button for.

use bevy_egui::egui::containers::menu::MenuButton;
use bevy_egui::egui::{Align, Button, Layout, Popup, PopupCloseBehavior, Response, ScrollArea, Ui};
use egui_phosphor::regular as icons;

use super::context::PanelContext;
use super::widgets;
use crate::app::commands::{AnyCommand, PanelCommand};
use crate::app::intent::Intent;
use crate::builtin::EXAMPLES;
use crate::sandbox::{Action, Command, LESSONS, OpenAs, Sandbox, Source};

/// The width of a menu that opens from an icon.
const FOLDED_WIDTH: f32 = 310.0;

/// One of the menus in the bar.
struct Menu {
    title: &'static str,
    /// These come first.
    submenus: &'static [Submenu],
    /// A line is drawn between one group and the next.
    groups: &'static [&'static [AnyCommand]],
}

/// A list of things to open. It is left out while it is empty.
#[derive(Clone, Copy)]
enum Submenu {
    Examples,
    RecentFiles,
    Lessons,
}

/// A line of a submenu.
struct Opener<'a> {
    label: &'a str,
    action: Action,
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
            submenus: &[Submenu::Examples, Submenu::RecentFiles],
            groups: &[
                &[Game(Open), Panel(Earlier)],
                &[Game(NewTab), Game(CloseTab), Game(ReopenTab), Game(OpenClipboard)],
                &[Game(Save), Game(SaveAs), Game(SaveArea), Panel(ExportPicture), Game(CopyLink)],
                &[Game(Clear), Game(Erase), Panel(Random), Panel(Details)],
                &[Game(Exit)],
            ],
        },
        Menu {
            title: "Edit",
            submenus: &[],
            groups: &[
                &[Game(Undo), Game(Redo)],
                &[Game(Cut), Game(Copy), Game(Paste)],
                &[Game(Draw), Game(Line), Game(Rectangle), Game(Flood), Game(Select), Game(Lasso), Game(Hand)],
                &[Panel(Shapes), Game(PlaceInMiddle)],
            ],
        },
        Menu {
            title: "Select",
            submenus: &[],
            groups: &[
                &[Game(SelectAll), Game(Shrink)],
                &[Game(RotateRight), Game(RotateLeft), Game(MirrorLeftRight), Game(MirrorTopBottom)],
                &[Game(Erase), Game(EraseOutside), Game(Invert), Game(RandomFill)],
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
            submenus: &[],
            groups: &[
                &[Game(Run), Game(Step), Game(StepBack), Game(Stride), Game(Faster), Game(Slower)],
                &[Game(Rewind), Game(Latest), Panel(GoTo), Game(MoveEditToStart), Game(ResetGeneration)],
                &[Panel(Rule), Game(KeepHistory), Game(LiftWalls)],
            ],
        },
        Menu {
            title: "View",
            submenus: &[],
            groups: &[
                &[Game(ZoomIn), Game(ZoomOut), Game(Fit), Game(Follow)],
                &[Game(ColourChanges), Game(ColourAge), Game(ColourTrails), Game(ColourEnvelope)],
                &[Game(Identify), Panel(Census), Panel(Why), Panel(Graph), Game(ShowForecasts), Panel(Compare)],
                &[Panel(Present), Panel(Caption)],
                &[Panel(Options)],
            ],
        },
        Menu { title: "Help", submenus: &[Submenu::Lessons], groups: &[&[Panel(Help), Panel(Commands), Panel(About)]] },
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
        for submenu in self.submenus {
            let openers = submenu.openers(context.sandbox);
            if openers.is_empty() {
                continue;
            }
            nesting.show(ui, submenu.title(), |ui| {
                for opener in openers {
                    item(ui, context, Button::new(opener.label), opener.action);
                }
            });
        }
        for (index, group) in self.groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &command in *group {
                command_item(ui, context, command);
            }
        }
    }
}

impl Submenu {
    fn title(self) -> &'static str {
        match self {
            Self::Examples => "Examples",
            Self::RecentFiles => "Recent files",
            Self::Lessons => AnyCommand::Game(Command::Learn).label(),
        }
    }

    fn openers(self, sandbox: &Sandbox) -> Vec<Opener<'_>> {
        let example = |index: usize| Opener { label: EXAMPLES[index].title, action: Action::OpenExample(index) };
        let lesson = |index: usize| Opener { label: LESSONS[index].title, action: Action::StartLesson(index) };
        match self {
            Self::Examples => (0..EXAMPLES.len()).map(example).collect(),
            Self::RecentFiles => sandbox.options().recent_files.iter().map(|path| recent_file(path)).collect(),
            Self::Lessons => (0..LESSONS.len()).map(lesson).collect(),
        }
    }
}

fn recent_file(path: &str) -> Opener<'_> {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    Opener { label: name, action: Action::Open(Source::Path(path.into()), OpenAs::World) }
}

impl Nesting {
    fn show(self, ui: &mut Ui, title: &str, items: impl FnOnce(&mut Ui)) {
        match self {
            Self::Beside => {
                ui.menu_button(title, items);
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
