//! The window. This is the only part that knows Bevy.

mod board;
mod camera;
mod keys;
mod modifiers;
mod pacing;
mod platform;
mod pointer;
mod population;
mod probe;
mod report;
mod screen;
mod scrolling;
mod simulation;
mod timings;
mod ui;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy_pancam::PanCamSystems;

use crate::sandbox::Source;
use crate::shell::{Feature, Intent, Shell};
use platform::{Game, LaunchError};

/// What the player has done since the game last looked.
#[derive(Resource, Default, Deref, DerefMut)]
struct Intents(Vec<Intent>);

#[derive(Resource, Deref, DerefMut)]
struct Device(crate::shell::Device);

/// The order of a frame. The first two come before the fixed timestep, so that a step shows in the frame that asked
/// for it. The rest are in `Update`, and the panels follow in `PostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum FrameSystems {
    Input,
    Intents,
    Gestures,
    Camera,
    Sandbox,
    Platform,
    /// The board's resources are written.
    Publish,
    Board,
}

/// Plays until the window closes.
pub fn play(features: &'static [Feature], opening: Option<Source>) -> Result<(), LaunchError> {
    let host = platform::prepare()?;
    let window = WindowPlugin { primary_window: Some(platform::window()), close_when_requested: false, ..default() };
    let plugins = DefaultPlugins
        .set(window)
        .set(ImagePlugin::default_nearest())
        .set(LogPlugin { level: Level::ERROR, filter: "rfd=off,sctk_adwaita=off".into(), ..default() })
        // An idle window draws no more frames, so the first must not wait for its shaders.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    let mut app = App::new();
    app.add_plugins((platform::adjust(plugins), order_the_frame)).init_resource::<Intents>();
    crate::job::aside::spare_this_thread();
    let game = Game::start(app.world(), Shell::new(host, features), opening);
    app.insert_non_send(game).insert_resource(Device(platform::device()));
    app.add_plugins((screen::plugin, pointer::plugin, keys::plugin, camera::plugin, simulation::plugin));
    app.add_plugins((platform::plugin, board::plugin, ui::plugin, pacing::plugin, timings::plugin, report::plugin));
    if app.run().is_success() { Ok(()) } else { Err(LaunchError::GraphicsFailed) }
}

fn order_the_frame(app: &mut App) {
    use FrameSystems::*;
    app.configure_sets(RunFixedMainLoop, (Input, Intents).chain().in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
    app.configure_sets(Update, (Gestures, PanCamSystems, Camera, Sandbox, Platform, Publish, Board).chain());
}
