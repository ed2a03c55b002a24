//! One folder for each feature. None imports another, and nothing else imports them.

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
