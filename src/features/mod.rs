//! One folder for each feature. None imports another, and nothing else imports them.
//!
//! # Adding a feature
//!
//! A feature is a folder and one line in the list below. Its `mod.rs` exports `FEATURE`, which fills in the seams that
//! it needs; `identify` is the shortest. Its commands are then in the menus, the palette and the help. Keep their ids
//! as they are, since rebound keys are stored under them.
//!
//! | To | Use | As in |
//! |---|---|---|
//! | Add a command | `commands`, with `CommandSpec::call`, `dialog`, `side_panel`, `switch` or `tool` | All |
//! | React to the game | `update`, which is called after every action, tick and round of jobs | `identify` |
//! | Keep state | `tab.state` or `shell.state`, which hold one value of each type | `compare`, `census` |
//! | Change something from a panel | `context.act(Action)`, or `context.act(Intent::call(…))` | `compare` |
//! | Draw on the board | `overlay`, whose `Canvas` has places, captions and cards | `names` |
//! | Take the pointer | A `Tool`, whose `Drag` gets the `Press` and the tab's state on release | `labels` |
//! | Add a bar | `panel` | `graph` |
//! | Work for longer than a frame | `tab.jobs.start`; or `tab.watch` and `tab.answer` | `soups`, `census` |
//! | Write a file | `FileExport` | `graph` |
//! | Keep an option; keep work with a tab | `Preference`; `Change::Attach` | `names`, `puzzles` |
//! | Limit edits, or take over an action | `Restriction` and `recognise`; `intercept` | `puzzles` |
//! | Step in where a command of the game's can do nothing | `stand_ins` | `solver` |
//! | Be found by a search | `findables` | `explore` |
//!
//! `tab.state` outlasts Clear and Open, so keep `tab.world_id()` beside whatever belongs to one world. A button's icon
//! must be among those in `shell/text/fonts.rs`, since the page downloads no others.
//!
//! Tests go in the folder, and start from `use crate::shell::tests::*`. `Game` plays actions and gestures on a platform
//! in memory. `Window` adds the panels, and finds a control by its accessible name: `click` wants the whole name, and
//! `choose` a part of it.
//!
//! `cargo fmt` does not see into the list, so format a feature with `rustfmt --edition 2024 src/features/*/mod.rs`.

use crate::shell::Feature;

macro_rules! features {
    ($($name:ident,)*) => {
        $(mod $name;)*

        pub fn all() -> &'static [Feature] {
            &[$($name::FEATURE),*]
        }
    };
}

// Menus, bars and overlays have them in this order.
features! {
    explore,
    puzzles,
    identify,
    lens,
    census,
    graph,
    aiming,
    compare,
    names,
    text,
    labels,
    export,
    embed,
    lockstep,
    solver,
    scripts,
    soups,
}
