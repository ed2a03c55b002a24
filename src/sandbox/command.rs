//! What the player can do with one key or one click. Their labels and shortcuts are the window's business.

macro_rules! commands {
    ($($name:ident,)*) => {
        /// An action that needs nothing more said. Chosen keys are stored under these names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($name),* }

        impl Command {
            pub const fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($name)),* }
            }

            #[cfg(test)]
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

commands! {
    Run, RunBackward, Pause, Step, StepBack, Stride, StrideBack, Rewind, Latest, Faster, Slower, ResetGeneration, LiftWalls, KeepHistory,

    NewTab, CloseTab, ReopenTab, NextTab, PreviousTab, MoveTabLeft, MoveTabRight, OpenClipboard,

    Open, Save, SaveAs, SaveArea,  CopyLink, CopyForForum, Clear, Exit,

    Undo, Redo, Cut, Copy, Paste, SelectAll, Shrink, Erase, EraseOutside, Invert, AdvanceArea,
    RotateRight, RotateLeft, MirrorLeftRight, MirrorTopBottom, MarkSelection, MoveEditToStart, Escape,
    OutlineLeft, OutlineRight, OutlineUp, OutlineDown, NudgeLeft, NudgeRight, NudgeUp, NudgeDown,
    TakeAreaBack,

    Draw, Pen, Eraser, Line, Rectangle, Flood, Select, Lasso, Hand, PickState, NextState, PreviousState, PlaceInMiddle, TakeShape,
    LoadLibrary, LoadFolder, LoadClassics, LoadCatalogue, LoadSpaceships, LoadMine, LoadShape, SaveLibrary,

    ZoomIn, ZoomOut, Fit, Follow,
    ColourChanges, ColourAge, ColourTrails, ColourEnvelope,
}
