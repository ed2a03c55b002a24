//! What a build leaves out. These are constants and not `#[cfg]`s, so that every build compiles all the code, and
//! link-time optimisation drops what it cannot reach.

use std::future::ready;
use std::pin::Pin;

/// The embedded player reads no pictures, zips or workbooks.
pub const IS_PLAYER: bool = cfg!(all(feature = "player", not(feature = "gui"), target_arch = "wasm32"));

/// The player's first download has only the common formats and rules, and HashLife. It must refuse all else and never
/// read it differently, since whatever it refuses is handed to the full player.
pub const IS_SMALL_PLAYER: bool = IS_PLAYER && !cfg!(feature = "player-full");

/// Work that a build may leave out. It is boxed because an `async fn` keeps the code of all that it awaits, even in a
/// branch that is never taken.
#[inline(always)]
pub fn unless<'a, T: 'a>(
    is_left_out: bool,
    work: impl Future<Output = T> + 'a,
    instead: fn() -> T,
) -> Pin<Box<dyn Future<Output = T> + 'a>> {
    if is_left_out { Box::pin(ready(instead())) } else { Box::pin(work) }
}
