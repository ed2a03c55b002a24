//! The one table of commands. Menus, tooltips, keys, the command search and the help all read it.

use super::{Sandbox, Side, Tool};

macro_rules! commands {
    ($($name:ident $label:literal $($keys:literal)*,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($name),* }

        impl Command {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn label(self) -> &'static str {
                match self { $(Self::$name => $label),* }
            }

            /// The usual one first. Ctrl stands for Cmd on a Mac.
            pub fn shortcuts(self) -> &'static [&'static str] {
                match self { $(Self::$name => &[$($keys),*]),* }
            }
        }
    };
}

commands! {
    Run "Run or pause" "Enter",
    Pause "Pause",
    Step "Step" "Space",
    StepBack "Step back" "Backspace",
    Rewind "Back to the start" "Home",
    Latest "Forward to the latest" "End",
    GoTo "Go to generation…" "G",
    Faster "Faster" "+" "=",
    Slower "Slower" "-",
    ResetGeneration "Reset generation counter",
    Rule "Rule and world…" "Ctrl+E",
    LiftWalls "Lift the walls",

    Open "Open…" "Ctrl+O",
    Earlier "Earlier worlds…",
    Save "Save" "Ctrl+S",
    SaveAs "Save as…" "Ctrl+Shift+S",
    SaveArea "Save area as…",
    ExportPicture "Export picture…",
    ExportGraph "Export graph as CSV…",
    CopyLink "Copy link",
    Details "Name and comments…",
    Clear "Clear" "Ctrl+Delete",
    Random "Random population…" "N",
    Exit "Exit" "Ctrl+Q",

    Undo "Undo" "Ctrl+Z",
    Redo "Redo" "Ctrl+Shift+Z" "Ctrl+Y",
    Cut "Cut" "Ctrl+X",
    Copy "Copy" "Ctrl+C",
    Paste "Paste" "Ctrl+V",
    SelectAll "Select all" "Ctrl+A",
    Shrink "Shrink to fit",
    Erase "Erase area" "Delete",
    EraseOutside "Erase outside" "Shift+Delete",
    Invert "Invert",
    RandomFill "Random fill",
    AdvanceArea "Advance only the area" "Shift+Space",
    RotateRight "Rotate right" ">" ".",
    RotateLeft "Rotate left" "<" ",",
    MirrorLeftRight "Mirror left-right" "X",
    MirrorTopBottom "Mirror top-bottom" "Y",
    Escape "Drop the shape or selection, stop" "Escape",

    Draw "Draw" "D",
    Line "Draw lines" "L",
    Rectangle "Draw rectangles" "R",
    Select "Select and move" "S",
    Hand "Pan" "H",
    PlaceInMiddle "Draw in the middle of the view" "T",
    Shapes "Shapes" "P",
    TakeShape "Take the shape up again" "O",
    LoadLibrary "Load library…",
    LoadFolder "Load folder as library…",
    LoadClassics "Classics",
    LoadSpaceships "Spaceships",
    LoadMine "My shapes",
    DeleteShape "Delete from My shapes…",
    LoadShape "Load from file…",
    LineShape "Line…",
    AddToLibrary "Add to library…",
    SaveLibrary "Save library…",

    ZoomIn "Zoom in" "]",
    ZoomOut "Zoom out" "[",
    Fit "Fit" "F",
    Follow "Follow" "Shift+F",
    Identify "Identify" "I",
    Census "Census" "C",
    Why "Why lens" "W",
    Graph "Population graph" "Shift+G",
    Options "Options…" "Ctrl+,",
    Commands "Find a command…" "Ctrl+K",
    Learn "Learn Life",
    Help "Rules and controls" "F1" "?",
    About "About Vivarium",
}

impl Sandbox {
    /// Whether the command exists on this platform.
    pub fn offers(&self, command: Command) -> bool {
        self.host.open_path.is_some() || !matches!(command, Command::Exit | Command::LoadFolder)
    }

    pub fn allows(&self, command: Command) -> bool {
        use Command::*;
        let (world, has_selection) = (self.world(), self.desk.state.selection.is_some());
        match command {
            SaveArea | Cut | Shrink | Erase | EraseOutside | Invert | RandomFill | AdvanceArea | AddToLibrary => {
                has_selection
            }
            RotateRight | RotateLeft | MirrorLeftRight | MirrorTopBottom => has_selection || self.shelf.shape.is_some(),
            DeleteShape => self.shelf.picked_stored_name().is_some(),
            TakeShape => self.shelf.shape.is_some(),
            Undo => self.desk.next_undo().is_some() || self.is_changing_world(),
            Redo => self.desk.next_redo().is_some(),
            StepBack | Rewind => self.heading() > self.desk.timeline.start(),
            Latest => &world.generation < self.desk.timeline.end(),
            ResetGeneration => !world.generation.is_zero(),
            LiftWalls => world.rule.topology.is_bounded(),
            _ => self.offers(command),
        }
    }

    /// Whether a command that switches something has it on.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        Some(match command {
            Command::Draw => self.tool == Tool::Draw,
            Command::Line => self.tool == Tool::Line,
            Command::Rectangle => self.tool == Tool::Rectangle,
            Command::Select => self.tool == Tool::Select,
            Command::Hand => self.tool == Tool::Hand,
            Command::Shapes => self.side == Some(Side::Shapes),
            Command::Census => self.side == Some(Side::Census),
            Command::Follow => self.follows,
            Command::Why => self.shows_why,
            Command::Graph => self.shows_graph,
            _ => return None,
        })
    }
}
