//! All that differs between the desktop and the web: files, storage, the clipboard and the window.

mod launch_error;
mod mail;
#[cfg_attr(target_arch = "wasm32", path = "web/mod.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop/mod.rs")]
mod system;

use bevy::prelude::*;
use bevy::window::{OnMonitor, WindowCloseRequested};

use super::FrameSystems;
use super::Intents;
use super::screen::Screen;
use crate::sandbox::Command;
pub use launch_error::LaunchError;
pub use system::{Game, SystemFonts, adjust, device, prepare, window};

pub fn plugin(app: &mut App) {
    app.add_observer(outlive_the_monitor);
    app.add_plugins(system::plugin).add_systems(RunFixedMainLoop, receive.in_set(FrameSystems::Input));
}

/// Bevy 0.19 makes a window belong to its monitor, and so despawns it when that is unplugged.
fn outlive_the_monitor(placed: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(placed.entity).try_remove::<OnMonitor>();
}

fn receive(
    mut game: NonSendMut<Game>,
    screen: Res<Screen>,
    mut intents: ResMut<Intents>,
    mut close_requests: MessageReader<WindowCloseRequested>,
) {
    let is_closing = close_requests.read().count() > 0;
    // The first world is fitted to the board, so it waits until that has its size. An exit cannot wait for that.
    if screen.steady_frames > 0 || is_closing {
        game.inbox().open();
    }
    game.receive_replies();
    intents.extend(game.inbox().take_intents());
    if is_closing {
        intents.push(Command::Exit.into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn survives_unplugging(mut app: App) -> bool {
        let world = app.world_mut();
        let monitor = world.spawn_empty().id();
        let window = world.spawn(Window::default()).insert(OnMonitor(monitor)).id();
        world.flush();
        world.despawn(monitor);
        world.get_entity(window).is_ok()
    }

    #[test]
    fn the_window_outlives_its_monitor() {
        assert!(!survives_unplugging(App::new()), "Bevy no longer needs the workaround");
        let mut app = App::new();
        app.add_observer(outlive_the_monitor);
        assert!(survives_unplugging(app));
    }
}
