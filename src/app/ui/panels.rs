//! Which panels are open, and so which commands can be given.

use std::collections::VecDeque;

use bevy::prelude::Resource;

use crate::app::commands::{AnyCommand, Keymap, PanelCommand};
use crate::app::intent::{Dialog, PanelAction, Side};
use crate::sandbox::puzzles::Track;
use crate::sandbox::{Action, Interest, Prompt, Sandbox, Tool};

/// What is open around and over the board. It stays as it is when another tab is shown.
#[derive(Resource, Default)]
pub struct Panels {
    side: Option<Side>,
    dialog: Option<Dialog>,
    /// Those that came while another dialog was in use.
    waiting: VecDeque<Dialog>,
    shows_graph: bool,
    shows_why: bool,
    /// A puzzle has a lens of its own, so that it leaves none on in the player's tabs. This overrules that one.
    puzzle_shows_why: Option<bool>,
    shows_brush: bool,
    is_presenting: bool,
    /// The command whose new key is about to be pressed.
    awaiting_shortcut: Option<AnyCommand>,
}

impl Panels {
    /// Gives what the sandbox must do for the panel that has opened.
    pub fn apply(&mut self, action: PanelAction, sandbox: &Sandbox) -> Option<Action> {
        match action {
            PanelAction::Do(command) if allows(command.into(), sandbox) => return self.obey(command, sandbox),
            PanelAction::Do(_) => {}
            PanelAction::ShowDialog(dialog) => return self.show_dialog(dialog),
            PanelAction::CloseSide => self.side = None,
            PanelAction::CloseBrush => self.shows_brush = false,
            PanelAction::StopPresenting => self.is_presenting = false,
            PanelAction::AwaitShortcut(command) => self.awaiting_shortcut = Some(command),
            PanelAction::Bind(shortcut) => {
                let mut options = sandbox.options().clone();
                Keymap::bind(&mut options, self.awaiting_shortcut.take()?, shortcut?);
                return Some(Action::SetOptions(options));
            }
        }
        None
    }

    fn obey(&mut self, command: PanelCommand, sandbox: &Sandbox) -> Option<Action> {
        let mut dialog = None;
        match command {
            PanelCommand::Shapes => self.toggle_side(Side::Shapes),
            PanelCommand::Census => self.toggle_side(Side::Census),
            PanelCommand::Graph => self.shows_graph = !self.shows_graph,
            PanelCommand::ExportPicture => self.toggle_side(Side::Export),
            PanelCommand::SearchSoups => self.toggle_side(Side::Soups),
            PanelCommand::MakePuzzle => self.toggle_side(Side::Maker),
            PanelCommand::Brush => self.shows_brush = !self.shows_brush,
            PanelCommand::Why if sandbox.attempt().is_some() => self.puzzle_shows_why = Some(!self.shows_why(sandbox)),
            PanelCommand::Why => {
                self.shows_why = !self.shows_why;
                return self.shows_why.then_some(Action::Magnify);
            }
            PanelCommand::Present => self.is_presenting = !self.is_presenting,
            PanelCommand::Caption => dialog = Some(Dialog::Caption),
            PanelCommand::Keys => dialog = Some(Dialog::Keys),
            PanelCommand::GoTo => dialog = Some(Dialog::GoTo),
            PanelCommand::Shift => dialog = Some(Dialog::Shift),
            PanelCommand::Tile => dialog = Some(Dialog::Tile),
            PanelCommand::RewindShips => dialog = Some(Dialog::RewindShips),
            PanelCommand::Compare => dialog = Some(Dialog::Compare),
            PanelCommand::Rule => dialog = Some(Dialog::Rule),
            PanelCommand::Earlier => dialog = Some(Dialog::Earlier),
            PanelCommand::Explore => dialog = Some(Dialog::Explore),
            PanelCommand::Puzzles => dialog = Some(Dialog::Course(Track::Puzzles)),
            PanelCommand::Lessons => dialog = Some(Dialog::Course(Track::Lessons)),
            PanelCommand::Text => dialog = Some(Dialog::Text),
            PanelCommand::Details => dialog = Some(Dialog::Details),
            PanelCommand::Random => dialog = Some(Dialog::Random),
            PanelCommand::DeleteShape => dialog = Some(Dialog::DeleteShape),
            PanelCommand::LineShape => dialog = Some(Dialog::Line),
            PanelCommand::AddToLibrary => dialog = Some(Dialog::NameShape),
            PanelCommand::Options => dialog = Some(Dialog::Options),
            PanelCommand::Commands => dialog = Some(Dialog::Commands),
            PanelCommand::Help => dialog = Some(Dialog::Help),
            PanelCommand::About => dialog = Some(Dialog::About),
        }
        if dialog.is_some() { self.show_dialog(dialog) } else { None }
    }

    fn show_dialog(&mut self, dialog: Option<Dialog>) -> Option<Action> {
        self.dialog = dialog.or_else(|| self.waiting.pop_front());
        self.awaiting_shortcut = None;
        (self.dialog == Some(Dialog::Earlier)).then_some(Action::ListEarlierWorlds)
    }

    fn toggle_side(&mut self, side: Side) {
        self.side = if self.side == Some(side) { None } else { Some(side) };
    }

    /// Shows what the sandbox asks to have shown.
    pub fn prompt(&mut self, prompt: Prompt) {
        match prompt {
            Prompt::Shapes => self.side = Some(Side::Shapes),
            Prompt::Identity => self.show_in_turn(Dialog::Identity),
            Prompt::Choices => self.dialog = Some(Dialog::Choices),
            Prompt::Note(place) => self.dialog = Some(Dialog::Note(place)),
            Prompt::Question(question) => self.dialog = Some(Dialog::Question(question)),
            Prompt::Trace(photo, purpose) => self.show_in_turn(Dialog::Trace(photo, purpose)),
            Prompt::Warnings(warnings) => self.dialog = Some(Dialog::Warnings(warnings)),
            Prompt::ClearBoard => {
                self.side = None;
                self.dialog = None;
                self.puzzle_shows_why = None;
                self.shows_brush = false;
            }
        }
    }

    /// For the result of long work, which must not sweep away what the player is typing or deciding.
    fn show_in_turn(&mut self, dialog: Dialog) {
        if self.dialog.as_ref().is_none_or(Dialog::yields_to_search) {
            self.dialog = Some(dialog);
        } else if !self.waiting.contains(&dialog) {
            self.waiting.push_back(dialog);
        }
    }

    /// What the sandbox must work out for these panels.
    pub fn interest(&self, sandbox: &Sandbox) -> Interest {
        Interest { shows_census: self.side == Some(Side::Census), shows_why: self.shows_why(sandbox) }
    }

    pub(super) fn side(&self) -> Option<Side> {
        self.side
    }

    pub(super) fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    pub(super) fn is_presenting(&self) -> bool {
        self.is_presenting
    }

    pub(super) fn awaiting_shortcut(&self) -> Option<AnyCommand> {
        self.awaiting_shortcut.filter(|_| self.dialog == Some(Dialog::Keys))
    }

    pub(super) fn shows_graph(&self) -> bool {
        self.shows_graph
    }

    pub(super) fn shows_why(&self, sandbox: &Sandbox) -> bool {
        sandbox.attempt().map_or(self.shows_why, |attempt| self.puzzle_shows_why.unwrap_or(attempt.shows_why()))
    }

    /// Also while anything on it is in use, so that the player sees why strokes come out as they do.
    pub(super) fn shows_brush(&self, sandbox: &Sandbox) -> bool {
        let tools = sandbox.tools();
        self.shows_brush || !tools.brush().is_plain() || matches!(tools.tool(), Tool::Pen | Tool::Eraser | Tool::Label)
    }

    /// Whether the command switches something, and has it on.
    pub(super) fn is_on(&self, command: AnyCommand, sandbox: &Sandbox) -> bool {
        match command {
            AnyCommand::Game(command) => sandbox.is_on(command) == Some(true),
            AnyCommand::Panel(PanelCommand::Shapes) => self.side == Some(Side::Shapes),
            AnyCommand::Panel(PanelCommand::Census) => self.side == Some(Side::Census),
            AnyCommand::Panel(PanelCommand::ExportPicture) => self.side == Some(Side::Export),
            AnyCommand::Panel(PanelCommand::SearchSoups) => self.side == Some(Side::Soups),
            AnyCommand::Panel(PanelCommand::MakePuzzle) => self.side == Some(Side::Maker),
            AnyCommand::Panel(PanelCommand::Why) => self.shows_why(sandbox),
            AnyCommand::Panel(PanelCommand::Graph) => self.shows_graph,
            AnyCommand::Panel(PanelCommand::Brush) => self.shows_brush(sandbox),
            AnyCommand::Panel(_) => false,
        }
    }
}

/// Whether the command exists on this platform.
pub fn offers(command: AnyCommand, sandbox: &Sandbox) -> bool {
    match command {
        AnyCommand::Game(command) => sandbox.offers(command),
        AnyCommand::Panel(_) => true,
    }
}

/// Whether the command would do anything now.
pub fn allows(command: AnyCommand, sandbox: &Sandbox) -> bool {
    match command {
        AnyCommand::Game(command) => sandbox.allows(command),
        AnyCommand::Panel(PanelCommand::AddToLibrary | PanelCommand::Shift | PanelCommand::Tile) => {
            sandbox.tab().selection().is_some()
        }
        AnyCommand::Panel(PanelCommand::RewindShips) => !sandbox.world().cells.is_empty(),
        AnyCommand::Panel(PanelCommand::Compare) => sandbox.tabs().len() > 1,
        AnyCommand::Panel(PanelCommand::DeleteShape) => sandbox.library().picked_stored_name().is_some(),
        AnyCommand::Panel(_) => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sandbox::tests::Game;

    #[test]
    fn a_late_result_waits_until_the_open_form_is_closed() {
        let game = Game::new();
        let mut panels = Panels::default();
        panels.apply(PanelAction::Do(PanelCommand::Details), &game);
        panels.prompt(Prompt::Identity);
        assert_eq!(panels.dialog(), Some(&Dialog::Details));
        panels.apply(PanelAction::ShowDialog(None), &game);
        assert_eq!(panels.dialog(), Some(&Dialog::Identity));
        panels.apply(PanelAction::ShowDialog(None), &game);
        assert_eq!(panels.dialog(), None);
    }
}
