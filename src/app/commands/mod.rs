//! The one table of commands. Menus, tooltips, keys, the command search and the help all read it.

mod keymap;
mod shortcut;

use crate::sandbox::Command;
pub use keymap::Keymap;
pub use shortcut::{Key, Shortcut};

/// A command of the game, or one that opens a panel. To the player they are all alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyCommand {
    Game(Command),
    Panel(PanelCommand),
}

/// A command that opens a dialog, or switches a panel on or off. Chosen keys are stored under these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelCommand {
    GoTo,
    Rule,
    Earlier,
    ExportPicture,
    Details,
    Random,
    Shift,
    Tile,
    RewindShips,
    Compare,
    Shapes,
    DeleteShape,
    LineShape,
    AddToLibrary,
    Census,
    Why,
    Graph,
    Present,
    Caption,
    Options,
    Keys,
    Commands,
    Help,
    About,
    Explore,
    Puzzles,
    Lessons,
    MakePuzzle,
    SearchSoups,
    Brush,
    Text,
}

/// A row of the table.
struct Entry {
    command: AnyCommand,
    label: &'static str,
    /// The usual one first.
    shortcuts: &'static [Shortcut],
    /// Whether holding its key does it again and again.
    repeats: bool,
}

const fn game(command: Command, label: &'static str, shortcuts: &'static [Shortcut]) -> Entry {
    Entry { command: AnyCommand::Game(command), label, shortcuts, repeats: false }
}

const fn repeating(command: Command, label: &'static str, shortcuts: &'static [Shortcut]) -> Entry {
    Entry { repeats: true, ..game(command, label, shortcuts) }
}

const fn panel(command: PanelCommand, label: &'static str, shortcuts: &'static [Shortcut]) -> Entry {
    Entry { command: AnyCommand::Panel(command), label, shortcuts, repeats: false }
}

/// In the order of the help and of the command search.
const TABLE: &[Entry] = {
    use Command::*;
    use Key::{
        Backspace, Char, Delete, Down, End, Enter, Function, Home, Left, PageDown, PageUp, Right, Space, Tab, Up,
    };
    use PanelCommand::*;
    use shortcut::{alt, alt_shift, ctrl, ctrl_shift, plain, shift};
    &[
        // Time.
        game(Run, "Run or pause", &[plain(Enter)]),
        game(Pause, "Pause", &[]),
        repeating(Step, "Step", &[plain(Space)]),
        repeating(StepBack, "Step back", &[plain(Backspace)]),
        repeating(Stride, "Step by the speed's stride", &[plain(Char('A'))]),
        repeating(StrideBack, "Step back by the speed's stride", &[shift(Char('A'))]),
        game(Rewind, "Back to the start", &[plain(Home)]),
        game(Latest, "Forward to the latest", &[plain(End)]),
        panel(GoTo, "Go to generation…", &[plain(Char('G'))]),
        repeating(Faster, "Faster", &[plain(Char('+')), plain(Char('='))]),
        repeating(Slower, "Slower", &[plain(Char('-'))]),
        game(ResetGeneration, "Reset generation counter", &[]),
        panel(Rule, "Rule and world…", &[ctrl(Char('E'))]),
        game(LiftWalls, "Lift the walls", &[]),
        game(KeepHistory, "Keep history (LifeHistory)", &[alt(Char('H'))]),
        // Files.
        game(Open, "Open…", &[ctrl(Char('O'))]),
        panel(Earlier, "Earlier worlds…", &[]),
        game(Save, "Save", &[ctrl(Char('S'))]),
        game(SaveAs, "Save as…", &[ctrl_shift(Char('S'))]),
        game(SaveArea, "Save area as…", &[]),
        panel(ExportPicture, "Export picture…", &[]),
        game(ExportGraph, "Export graph as CSV…", &[]),
        game(CopyLink, "Copy link", &[]),
        game(CopyForForum, "Copy for a forum", &[]),
        panel(Details, "Name and comments…", &[]),
        game(Clear, "Clear", &[ctrl(Delete)]),
        panel(Random, "Random population…", &[plain(Char('N'))]),
        game(Exit, "Exit", &[ctrl(Char('Q'))]),
        // Editing.
        repeating(Undo, "Undo", &[ctrl(Char('Z'))]),
        game(Redo, "Redo", &[ctrl_shift(Char('Z')), ctrl(Char('Y'))]),
        game(Cut, "Cut", &[ctrl(Char('X'))]),
        game(Copy, "Copy", &[ctrl(Char('C'))]),
        game(Paste, "Paste", &[ctrl(Char('V'))]),
        game(SelectAll, "Select all", &[ctrl(Char('A'))]),
        repeating(OutlineLeft, "Outline an area, leftward", &[shift(Left)]),
        repeating(OutlineRight, "Outline an area, rightward", &[shift(Right)]),
        repeating(OutlineUp, "Outline an area, upward", &[shift(Up)]),
        repeating(OutlineDown, "Outline an area, downward", &[shift(Down)]),
        game(Shrink, "Shrink to fit", &[]),
        game(Erase, "Erase area", &[plain(Delete)]),
        game(EraseOutside, "Erase outside", &[shift(Delete)]),
        game(Invert, "Invert", &[]),
        game(MarkSelection, "Mark or unmark the cells (LifeHistory)", &[plain(Char('M'))]),
        repeating(AdvanceArea, "A generation on, by itself", &[plain(Char('}')), shift(Space)]),
        repeating(TakeAreaBack, "A generation back, by itself", &[plain(Char('{'))]),
        repeating(NudgeLeft, "Nudge left", &[plain(Left)]),
        repeating(NudgeRight, "Nudge right", &[plain(Right)]),
        repeating(NudgeUp, "Nudge up", &[plain(Up)]),
        repeating(NudgeDown, "Nudge down", &[plain(Down)]),
        panel(Shift, "Shift by…", &[]),
        panel(Tile, "Tile…", &[]),
        panel(RewindShips, "Rewind the gliders…", &[]),
        game(TryNearby, "Try nearby…", &[shift(Char('T'))]),
        game(RotateRight, "Rotate right", &[plain(Char('>')), plain(Char('.'))]),
        game(RotateLeft, "Rotate left", &[plain(Char('<')), plain(Char(','))]),
        game(MirrorLeftRight, "Mirror left-right", &[plain(Char('X'))]),
        game(MirrorTopBottom, "Mirror top-bottom", &[plain(Char('Y'))]),
        game(Escape, "Drop the shape or selection, stop", &[plain(Key::Escape)]),
        // Tools and shapes.
        game(Draw, "Draw", &[plain(Char('D'))]),
        game(Pen, "Pen, which never erases", &[shift(Char('D'))]),
        game(Eraser, "Eraser", &[plain(Char('Z'))]),
        panel(Brush, "Brush and symmetry", &[shift(Char('B'))]),
        panel(Text, "Text in cells…", &[]),
        game(Label, "Labels and arrows", &[shift(Char('L'))]),
        game(Line, "Draw lines", &[plain(Char('L'))]),
        game(Rectangle, "Draw rectangles", &[plain(Char('R'))]),
        game(Flood, "Flood fill", &[plain(Char('B'))]),
        game(Select, "Select and move", &[plain(Char('S'))]),
        game(Lasso, "Lasso", &[plain(Char('Q'))]),
        game(Hand, "Pan", &[plain(Char('H'))]),
        game(PickState, "Pick a state from the board", &[plain(Char('K'))]),
        repeating(NextState, "Draw in the next state", &[plain(Char('E'))]),
        repeating(PreviousState, "Draw in the previous state", &[shift(Char('E'))]),
        game(PlaceInMiddle, "Draw in the middle of the view", &[plain(Char('T'))]),
        panel(Shapes, "Shapes", &[plain(Char('P'))]),
        game(TakeShape, "Take the shape up again", &[plain(Char('O'))]),
        game(LoadLibrary, "Load library…", &[]),
        game(LoadFolder, "Load folder as library…", &[]),
        game(LoadClassics, "Classics", &[]),
        game(LoadCatalogue, "Catalogue", &[]),
        game(LoadSpaceships, "Spaceships", &[]),
        game(LoadMine, "My shapes", &[]),
        panel(DeleteShape, "Delete from My shapes…", &[]),
        game(LoadShape, "Load from file…", &[]),
        panel(LineShape, "Line…", &[]),
        panel(AddToLibrary, "Add to library…", &[]),
        game(SaveLibrary, "Save library…", &[]),
        // Looking and learning.
        repeating(ZoomIn, "Zoom in", &[plain(Char(']'))]),
        repeating(ZoomOut, "Zoom out", &[plain(Char('['))]),
        game(Fit, "Fit", &[plain(Char('F'))]),
        game(Follow, "Follow", &[shift(Char('F'))]),
        game(ColourChanges, "Colour born, survived and died", &[plain(Char('1'))]),
        game(ColourAge, "Colour by age", &[plain(Char('2'))]),
        game(ColourTrails, "Colour with fading trails", &[plain(Char('3'))]),
        game(ColourEnvelope, "Colour where life has been (envelope)", &[plain(Char('4'))]),
        panel(Present, "Present in full screen", &[plain(Function(11))]),
        panel(Caption, "Caption for presenting…", &[]),
        game(Identify, "Identify", &[plain(Char('I'))]),
        panel(Census, "Count the objects (census)", &[plain(Char('C'))]),
        panel(SearchSoups, "Search random soups", &[]),
        panel(Why, "Why lens", &[plain(Char('W'))]),
        panel(Graph, "Population graph", &[shift(Char('G'))]),
        game(ShowForecasts, "Forecast while aiming", &[]),
        panel(Compare, "Compare with another tab…", &[]),
        panel(Options, "Options…", &[ctrl(Char(','))]),
        panel(Keys, "Change keys…", &[]),
        panel(Commands, "Find a command…", &[ctrl(Char('K'))]),
        panel(Explore, "Explore the wonders…", &[]),
        panel(Puzzles, "Puzzles…", &[]),
        game(Learn, "Learn Life", &[]),
        panel(Lessons, "All lessons…", &[]),
        game(CheckPuzzle, "Check my solution", &[]),
        panel(MakePuzzle, "Make a puzzle", &[]),
        game(CopyPuzzleLink, "Copy a link to the puzzle", &[]),
        game(CopySolutionLink, "Copy a link to my solution", &[]),
        game(SavePuzzle, "Save the puzzle as…", &[]),
        panel(Help, "Rules and controls", &[plain(Function(1)), plain(Char('?'))]),
        panel(About, "About Vivarium", &[]),
        game(MoveEditToStart, "Move this edit to the start", &[]),
        // Tabs.
        game(NewTab, "New tab", &[ctrl(Char('T')), alt(Char('T'))]),
        game(CloseTab, "Close tab", &[ctrl(Char('W')), alt(Char('W'))]),
        game(ReopenTab, "Reopen closed tab", &[ctrl_shift(Char('T')), alt_shift(Char('T'))]),
        game(OpenClipboard, "Open clipboard in a new tab", &[ctrl_shift(Char('V'))]),
        repeating(NextTab, "Next tab", &[ctrl(Tab), ctrl(PageDown), plain(PageDown)]),
        repeating(PreviousTab, "Previous tab", &[ctrl_shift(Tab), ctrl(PageUp), plain(PageUp)]),
        repeating(MoveTabLeft, "Move tab left", &[ctrl_shift(PageUp), shift(PageUp)]),
        repeating(MoveTabRight, "Move tab right", &[ctrl_shift(PageDown), shift(PageDown)]),
    ]
};

impl AnyCommand {
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|entry| entry.command)
    }

    fn entry(self) -> &'static Entry {
        TABLE.iter().find(|entry| entry.command == self).expect("every command is in the table")
    }

    pub fn label(self) -> &'static str {
        self.entry().label
    }

    /// The label without the dots that promise a dialog.
    pub fn name(self) -> &'static str {
        self.label().trim_end_matches('…')
    }

    /// What it is stored under.
    fn id(self) -> String {
        match self {
            Self::Game(command) => format!("{command:?}"),
            Self::Panel(command) => format!("{command:?}"),
        }
    }

    pub fn repeats(self) -> bool {
        self.entry().repeats
    }
}

impl From<Command> for AnyCommand {
    fn from(command: Command) -> Self {
        Self::Game(command)
    }
}

impl From<PanelCommand> for AnyCommand {
    fn from(command: PanelCommand) -> Self {
        Self::Panel(command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_in_the_table_once() {
        for command in Command::ALL.iter().copied().map(AnyCommand::Game).chain(AnyCommand::all()) {
            assert_eq!(AnyCommand::all().filter(|each| each.id() == command.id()).count(), 1, "{command:?}");
        }
    }

    #[test]
    fn a_command_with_shortcuts_has_one_that_works_in_a_browser() {
        for entry in TABLE.iter().filter(|entry| !entry.shortcuts.is_empty()) {
            assert!(entry.shortcuts.iter().any(|shortcut| !shortcut.is_kept_by_browsers()), "{}", entry.label);
        }
    }
}
