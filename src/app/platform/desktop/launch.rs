//! Getting a window, or saying what is missing.

use std::hash::{BuildHasher, RandomState};

use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{WindowCreated, WindowResizeConstraints};
use bevy::winit::WINIT_WINDOWS;

use super::files;
use crate::app::platform::launch_error::LaunchError;
use crate::host;
use crate::pattern::{Pattern, Point};
use crate::picture::{Theme, View, Zoom, raster};
use crate::sandbox::Host;

/// Bevy 0.19 and winit 0.30 panic when the machine lacks something. These words say which thing.
const KNOWN_PANICS: [(&str, LaunchError); 4] = [
    ("Failed to build event loop", LaunchError::NoDisplay),
    ("Unable to find a GPU", LaunchError::NoDriver),
    ("Failed to create wgpu surface", LaunchError::NoDriver),
    ("libxkbcommon", LaunchError::NoKeyboardLibrary),
];

pub fn prepare() -> Result<Host, LaunchError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        return Err(LaunchError::NoDisplay);
    }
    explain_known_panics();
    let mut settings = host::engine_settings();
    // One core is left for drawing.
    settings.threads = settings.threads.saturating_sub(1).max(1);
    Ok(Host {
        clock: host::clock,
        settings,
        has_engine_thread: true,
        // The standard library takes its hashers' keys from the system's randomness.
        seed: RandomState::new().hash_one(std::process::id()),
        own_site: None,
        open_path: Some(files::open),
    })
}

fn explain_known_panics() {
    let usual_report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let message = panic.payload_as_str().unwrap_or_default();
        if let Some((_, error)) = KNOWN_PANICS.iter().find(|(words, _)| message.contains(words)) {
            eprintln!("error: {error}");
            std::process::exit(1);
        }
        usual_report(panic);
    }));
}

/// Bevy's signal handler does not wake a sleeping window, so the game has its own.
pub fn adjust(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    plugins.disable::<TerminalCtrlCHandlerPlugin>()
}

pub fn window() -> Window {
    let resize_constraints = WindowResizeConstraints { min_width: 340.0, min_height: 340.0, ..default() };
    Window { title: "Vivarium".into(), name: Some("vivarium".into()), resize_constraints, ..default() }
}

/// A glider, drawn as the board would draw it.
fn icon() -> Option<winit::window::Icon> {
    const SIDE: i64 = 64;
    let mut view = View::new([SIDE; 2]);
    view.look_at(&Point::new(1, 1), Zoom::USUAL);
    let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    let states = raster::render(&view, &glider, &Pattern::from_cells([(2, 1), (1, 2), (2, 2)]));
    let palette = Theme::Dark.palette();
    let colours =
        states.iter().map(|&state| *palette.by_state().get(usize::from(state)).unwrap_or(&palette.background));
    let bytes = colours.flat_map(|[red, green, blue]| [red, green, blue, 255]).collect();
    winit::window::Icon::from_rgba(bytes, SIDE as u32, SIDE as u32).ok()
}

pub fn set_icon(mut created: MessageReader<WindowCreated>, _: NonSendMarker) {
    for WindowCreated { window } in created.read() {
        WINIT_WINDOWS.with_borrow(|windows| {
            if let Some(window) = windows.get_window(*window) {
                window.set_window_icon(icon());
            }
        });
    }
}
