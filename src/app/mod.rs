//! The window. This is the only part that knows Bevy and egui.

mod board;
mod camera;
mod keys;
mod pacing;
mod platform;
mod pointer;
mod screen;
mod simulation;
mod timings;
mod ui;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy_pancam::PanCamSystems;

use crate::sandbox::{Action, Sandbox, Source};
use platform::Platform;

/// The order of a frame's `Update`. The world has already advanced in `FixedUpdate`, and the panels
/// follow in `PostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum FrameSystems {
    Input,
    Camera,
    Sandbox,
    Platform,
    Board,
}

/// What the player has done since the sandbox last looked.
#[derive(Resource, Default, Deref, DerefMut)]
struct Actions(Vec<Action>);

/// Plays until the window closes. The error says what the machine lacks.
pub fn play(opening: Option<Source>) -> Result<(), String> {
    let host = platform::prepare()?;
    let window = WindowPlugin { primary_window: Some(platform::window()), close_when_requested: false, ..default() };
    let plugins = DefaultPlugins
        .set(window)
        .set(ImagePlugin::default_nearest())
        .set(LogPlugin { level: Level::ERROR, filter: "rfd=off".into(), ..default() })
        // An idle window draws no more frames, so the first must not wait for its shaders.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    let order = {
        use FrameSystems::*;
        (Input, PanCamSystems, Camera, Sandbox, Platform, Board).chain()
    };
    let mut app = App::new();
    app.add_plugins(plugins).init_resource::<Actions>().configure_sets(Update, order);
    let platform = Platform::start(app.world(), opening);
    app.insert_non_send(Sandbox::new(host)).insert_non_send(platform);
    app.add_plugins((screen::plugin, pointer::plugin, keys::plugin, camera::plugin, simulation::plugin));
    app.add_plugins((platform::plugin, board::plugin, ui::plugin, pacing::plugin, timings::plugin));
    if app.run().is_success() { Ok(()) } else { Err("the graphics driver failed; your work is in the autosave".into()) }
}
