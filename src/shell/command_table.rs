//! The commands that every game has, and the menus that they stand in.

use self::Item::{Entry, Features, Separator, Submenu};
use super::commands::shortcut::Key::{
    self, Backspace, Char, Delete, Down, End, Enter, Function, Home, Left, PageDown, PageUp, Right, Space, Up,
};
use super::commands::shortcut::{Shortcut, alt, alt_shift, ctrl, ctrl_shift, plain, shift};
use super::commands::{self, CommandSpec as Spec, Place};
use crate::sandbox::Command::{self, *};
use crate::shell::dialogs::{
    caption, details, earlier, go_to, handling, help, keys, options, random, rule, search, shapes,
};
use crate::shell::{Shell, bars, picker};

pub const GO_TO: Spec = Spec::dialog("GoTo", "Go to generation…", go_to::dialog).keys(&[plain(Char('G'))]);
pub const RULE: Spec = Spec::dialog("Rule", "Rule and world…", rule::dialog).keys(&[ctrl(Char('E'))]);
pub const RANDOM: Spec = Spec::dialog("Random", "Random population…", random::dialog).keys(&[plain(Char('N'))]);
pub const SHAPES: Spec = Spec::side_panel("Shapes", "Shapes", picker::show).keys(&[plain(Char('P'))]);
pub const BRUSH: Spec =
    Spec::switch("Brush", "Brush and symmetry").keys(&[shift(Char('B'))]).on_if(bars::is_brush_in_use);
pub const PRESENT: Spec = Spec::switch("Present", "Present in full screen").keys(&[plain(Function(11))]);
pub const OPTIONS: Spec = Spec::dialog("Options", "Options…", options::dialog).keys(&[ctrl(Char(','))]);
pub const KEYS: Spec = Spec::dialog("Keys", "Change keys…", keys::dialog);
pub const COMMAND_SEARCH: Spec = Spec::dialog("Commands", "Find a command…", search::dialog).keys(&[ctrl(Char('K'))]);
pub const LINE_SHAPE: Spec = Spec::dialog("LineShape", "Line…", shapes::line);
pub const ADD_TO_LIBRARY: Spec =
    Spec::dialog("AddToLibrary", "Add to library…", shapes::name).allowed_if(has_selection);
pub const DELETE_SHAPE: Spec = Spec::dialog("DeleteShape", "Delete from My shapes…", shapes::delete)
    .allowed_if(|shell| shell.library.picked_stored_name().is_some());

/// What a menu is made of.
pub enum Item {
    Entry(Spec),
    /// The features' commands for this place.
    Features(Place),
    /// It holds no further submenu, and is left out if it has no command that can be shown.
    Submenu(&'static str, &'static [Item]),
    Separator,
}

pub const MENUS: [(&str, &[Item]); 6] =
    [("File", FILE), ("Edit", EDIT), ("Select", SELECT), ("Play", PLAY), ("View", VIEW), ("Help", HELP)];

const FILE: &[Item] = &[
    game(Open, "Open…", &[ctrl(Char('O'))]),
    Entry(Spec::dialog("Earlier", "Earlier worlds…", earlier::dialog)),
    Submenu("Tabs", TABS),
    Separator,
    game(Save, "Save", &[ctrl(Char('S'))]),
    game(SaveAs, "Save as…", &[ctrl_shift(Char('S'))]),
    Submenu("Export", &[Features(Place::ExportMenu), game(SaveArea, "Save area as…", &[])]),
    Submenu("Share", SHARE),
    Separator,
    game(Clear, "Clear", &[ctrl(Delete)]),
    Entry(RANDOM),
    Entry(Spec::dialog("Details", "Name and comments…", details::dialog)),
    Separator,
    Features(Place::FileMenu),
    Submenu("Scripts", &[Features(Place::ScriptsMenu)]),
    Separator,
    game(Exit, "Exit", &[ctrl(Char('Q'))]),
];

const TABS: &[Item] = &[
    game(NewTab, "New tab", &[ctrl(Char('T')), alt(Char('T'))]),
    game(CloseTab, "Close tab", &[ctrl(Char('W')), alt(Char('W'))]),
    game(ReopenTab, "Reopen closed tab", &[ctrl_shift(Char('T')), alt_shift(Char('T'))]),
];

const SHARE: &[Item] =
    &[game(CopyLink, "Copy link", &[]), game(CopyForForum, "Copy for a forum", &[]), Features(Place::ShareMenu)];

const EDIT: &[Item] = &[
    repeating(Undo, "Undo", &[ctrl(Char('Z'))]),
    game(Redo, "Redo", &[ctrl_shift(Char('Z')), ctrl(Char('Y'))]),
    Separator,
    game(Cut, "Cut", &[ctrl(Char('X'))]),
    game(Copy, "Copy", &[ctrl(Char('C'))]),
    game(Paste, "Paste", &[ctrl(Char('V'))]),
    Separator,
    Submenu("Tools", TOOLS),
    Entry(BRUSH),
    Separator,
    game(PlaceInMiddle, "Draw in the middle of the view", &[plain(Char('T'))]),
    Entry(SHAPES),
    Features(Place::InsertMenu),
];

const TOOLS: &[Item] = &[
    game(Draw, "Draw", &[plain(Char('D'))]),
    game(Pen, "Pen, which never erases", &[shift(Char('D'))]),
    game(Eraser, "Eraser", &[plain(Char('Z'))]),
    game(Line, "Draw lines", &[plain(Char('L'))]),
    game(Rectangle, "Draw rectangles", &[plain(Char('R'))]),
    game(Flood, "Flood fill", &[plain(Char('B'))]),
    Separator,
    game(Select, "Select and move", &[plain(Char('S'))]),
    game(Lasso, "Lasso", &[plain(Char('Q'))]),
    game(Hand, "Pan", &[plain(Char('H'))]),
];

const SELECT: &[Item] = &[
    game(SelectAll, "Select all", &[ctrl(Char('A'))]),
    game(Shrink, "Shrink to fit", &[]),
    Separator,
    game(Erase, "Erase area", &[plain(Delete)]),
    game(EraseOutside, "Erase outside", &[shift(Delete)]),
    game(Invert, "Invert", &[]),
    Separator,
    Submenu("Rotate and mirror", ROTATE_AND_MIRROR),
    Submenu("Move in time", MOVE_IN_TIME),
    Entry(Spec::dialog("Shift", "Shift by…", handling::shift).allowed_if(has_selection)),
    Entry(Spec::dialog("Tile", "Tile…", handling::tile).allowed_if(has_selection)),
    Features(Place::SelectMenu),
    Separator,
    game(MarkSelection, "Mark or unmark the cells (LifeHistory)", &[plain(Char('M'))]),
    Entry(ADD_TO_LIBRARY),
    game(Escape, "Drop the shape or selection, stop", &[plain(Key::Escape)]),
];

const ROTATE_AND_MIRROR: &[Item] = &[
    game(RotateRight, "Rotate right", &[plain(Char('>')), plain(Char('.'))]),
    game(RotateLeft, "Rotate left", &[plain(Char('<')), plain(Char(','))]),
    game(MirrorLeftRight, "Mirror left-right", &[plain(Char('X'))]),
    game(MirrorTopBottom, "Mirror top-bottom", &[plain(Char('Y'))]),
];

const MOVE_IN_TIME: &[Item] = &[
    repeating(AdvanceArea, "A generation on, by itself", &[plain(Char('}')), shift(Space)]),
    repeating(TakeAreaBack, "A generation back, by itself", &[plain(Char('{'))]),
    Entry(Spec::dialog("RewindShips", "Rewind the gliders…", handling::rewind).allowed_if(has_cells)),
];

const PLAY: &[Item] = &[
    game(Run, "Run or pause", &[plain(Enter)]),
    game(RunBackward, "Run backward (reversible rules)", &[shift(Enter)]),
    repeating(Step, "Step", &[plain(Space)]),
    repeating(StepBack, "Step back", &[plain(Backspace)]),
    Submenu("Timeline", TIMELINE),
    Separator,
    Entry(RULE),
    Submenu("Quick changes of rule", RULE_CHANGES),
    Separator,
    Features(Place::PlayMenu),
];

const TIMELINE: &[Item] = &[
    game(Rewind, "Back to the start", &[plain(Home)]),
    game(Latest, "Forward to the latest", &[plain(End)]),
    Entry(GO_TO),
    Separator,
    game(MoveEditToStart, "Move this edit to the start", &[]),
    game(ResetGeneration, "Reset generation counter", &[]),
];

const RULE_CHANGES: &[Item] =
    &[game(KeepHistory, "Keep history (LifeHistory)", &[alt(Char('H'))]), game(LiftWalls, "Lift the walls", &[])];

const VIEW: &[Item] = &[
    repeating(ZoomIn, "Zoom in", &[plain(Char(']'))]),
    repeating(ZoomOut, "Zoom out", &[plain(Char('['))]),
    game(Fit, "Fit", &[plain(Char('F'))]),
    game(Follow, "Follow", &[shift(Char('F'))]),
    Separator,
    Features(Place::ViewMenu),
    Separator,
    Submenu("Colours", COLOURS),
    Submenu(
        "Presenting",
        &[Entry(PRESENT), Entry(Spec::dialog("Caption", "Caption for presenting…", caption::dialog))],
    ),
    Entry(OPTIONS),
];

const COLOURS: &[Item] = &[
    game(ColourChanges, "Colour born, survived and died", &[plain(Char('1'))]),
    game(ColourAge, "Colour by age", &[plain(Char('2'))]),
    game(ColourTrails, "Colour with fading trails", &[plain(Char('3'))]),
    game(ColourEnvelope, "Colour where life has been (envelope)", &[plain(Char('4'))]),
];

const HELP: &[Item] = &[
    Features(Place::HelpMenu),
    Separator,
    Entry(Spec::dialog("Help", "Rules and controls", help::controls).keys(&[plain(Function(1)), plain(Char('?'))])),
    Entry(COMMAND_SEARCH),
    Entry(Spec::dialog("About", "About Vivarium", help::about)),
];

/// These have a key or a button, and the command search finds them.
const IN_NO_MENU: &[Item] = &[
    game(Pause, "Pause", &[]),
    game(OpenClipboard, "Open clipboard in a new tab", &[ctrl_shift(Char('V'))]),
    repeating(Stride, "Step by the speed's stride", &[plain(Char('A'))]),
    repeating(StrideBack, "Step back by the speed's stride", &[shift(Char('A'))]),
    repeating(Faster, "Faster", &[plain(Char('+')), plain(Char('='))]),
    repeating(Slower, "Slower", &[plain(Char('-'))]),
    repeating(OutlineLeft, "Outline an area, leftward", &[shift(Left)]),
    repeating(OutlineRight, "Outline an area, rightward", &[shift(Right)]),
    repeating(OutlineUp, "Outline an area, upward", &[shift(Up)]),
    repeating(OutlineDown, "Outline an area, downward", &[shift(Down)]),
    repeating(NudgeLeft, "Nudge left", &[plain(Left)]),
    repeating(NudgeRight, "Nudge right", &[plain(Right)]),
    repeating(NudgeUp, "Nudge up", &[plain(Up)]),
    repeating(NudgeDown, "Nudge down", &[plain(Down)]),
    game(PickState, "Pick a state from the board", &[plain(Char('K'))]),
    repeating(NextState, "Draw in the next state", &[plain(Char('E'))]),
    repeating(PreviousState, "Draw in the previous state", &[shift(Char('E'))]),
    game(TakeShape, "Take the shape up again", &[plain(Char('O'))]),
    game(LoadLibrary, "Load library…", &[]),
    game(LoadFolder, "Load folder as library…", &[]),
    game(LoadClassics, "Classics", &[]),
    game(LoadCatalogue, "Catalogue", &[]),
    game(LoadSpaceships, "Spaceships", &[]),
    game(LoadMine, "My shapes", &[]),
    game(LoadShape, "Load from file…", &[]),
    game(SaveLibrary, "Save library…", &[]),
    repeating(NextTab, "Next tab", &[ctrl(Key::Tab), ctrl(PageDown), plain(PageDown)]),
    repeating(PreviousTab, "Previous tab", &[ctrl_shift(Key::Tab), ctrl(PageUp), plain(PageUp)]),
    repeating(MoveTabLeft, "Move tab left", &[ctrl_shift(PageUp), shift(PageUp)]),
    repeating(MoveTabRight, "Move tab right", &[ctrl_shift(PageDown), shift(PageDown)]),
    Entry(KEYS),
    Entry(DELETE_SHAPE),
    Entry(LINE_SHAPE),
];

/// The help and the command search have this order, so what a newcomer needs comes first.
pub fn all() -> impl Iterator<Item = Spec> {
    [PLAY, FILE, EDIT, SELECT, VIEW, HELP, IN_NO_MENU].into_iter().flat_map(entries)
}

fn entries(menu: &'static [Item]) -> impl Iterator<Item = Spec> {
    let items =
        menu.iter().flat_map(|item| if let Submenu(_, items) = item { items } else { std::slice::from_ref(item) });
    items.filter_map(|item| if let Entry(command) = item { Some(*command) } else { None })
}

const fn game(command: Command, label: &'static str, shortcuts: &'static [Shortcut]) -> Item {
    Entry(Spec::new(command.name(), label, commands::Effect::Sandbox(command)).keys(shortcuts))
}

const fn repeating(command: Command, label: &'static str, shortcuts: &'static [Shortcut]) -> Item {
    Entry(Spec {
        repeats: true,
        ..Spec::new(command.name(), label, commands::Effect::Sandbox(command)).keys(shortcuts)
    })
}

fn has_selection(shell: &Shell) -> bool {
    shell.tab().selection().is_some()
}

fn has_cells(shell: &Shell) -> bool {
    !shell.world().cells.is_empty()
}

impl From<Command> for Spec {
    fn from(command: Command) -> Self {
        all().find(|spec| spec.id == command.name()).expect("every command is in the table")
    }
}
