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
use crate::picture::{Colouring, Scheme, Theme, Traces, View, Zoom, raster};
use crate::sandbox::Host;
use crate::shell::Device;

/// About what the window takes with an empty board. Its graphics have not started when the host is described.
const WINDOW_MEMORY: usize = 200 << 20;

/// Bevy 0.19 and winit 0.30 panic when the machine lacks something. These words say which thing.
const KNOWN_PANICS: [(&str, LaunchError); 5] = [
    ("Failed to build event loop", LaunchError::NoDisplay),
    ("Unable to find a GPU", LaunchError::NoDriver),
    ("RequestDeviceError", LaunchError::NoDriver),
    ("Failed to create wgpu surface", LaunchError::NoDriver),
    ("libxkbcommon", LaunchError::NoKeyboardLibrary),
];
/// The rest of a small screen is left for the title bar and the system's own panels.
const MOST_OF_SCREEN: Vec2 = Vec2::new(0.95, 0.85);

pub fn prepare() -> Result<Host, LaunchError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        return Err(LaunchError::NoDisplay);
    }
    explain_known_panics();
    #[cfg(windows)]
    close_own_console();
    let mut settings = host::engine_settings();
    settings.taken_memory = WINDOW_MEMORY;
    // One core is left for drawing.
    settings.threads = settings.threads.saturating_sub(1).max(1);
    Ok(Host {
        clock: host::clock,
        settings,
        memory_in_use: host::memory_in_use,
        has_engine_thread: true,
        // The standard library takes its hashers' keys from the system's randomness.
        seed: RandomState::new().hash_one(std::process::id()),
        own_site: None,
        fetch_file: None,
        open_path: Some(files::open),
        rules: host::installed_rules(),
        list_collection: host::gollys_patterns,
    })
}

/// Windows gives the program a console, as its command line needs. One that was opened for the game alone is closed.
#[cfg(windows)]
#[allow(unsafe_code, reason = "the standard library has no calls for the console")]
fn close_own_console() {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    let mut process = 0;
    // SAFETY: the list has room for the one entry that is asked for, and closing the console takes no arguments.
    unsafe {
        if GetConsoleProcessList(&raw mut process, 1) == 1 {
            FreeConsole();
        }
    }
}

pub fn device() -> Device {
    Device { is_mac: cfg!(target_os = "macos"), ..default() }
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
    let traces = Traces::of_change(&Pattern::from_cells([(2, 1), (1, 2), (2, 2)]), &glider);
    let shades = raster::Scene::new(&view, &traces, None).render();
    let colouring = Colouring::new(Scheme::Changes, &Theme::Dark.palette(), Zoom::USUAL);
    let colours = shades.iter().map(|&shade| colouring.0[usize::from(shade)]);
    let bytes = colours.flat_map(|[red, green, blue]| [red, green, blue, 255]).collect();
    winit::window::Icon::from_rgba(bytes, SIDE as u32, SIDE as u32).ok()
}

/// Gives a new window its icon, and a size that its screen has room for.
pub fn set_up_window(mut created: MessageReader<WindowCreated>, mut windows: Query<&mut Window>, _: NonSendMarker) {
    for WindowCreated { window: entity } in created.read() {
        WINIT_WINDOWS.with_borrow(|native| {
            let (Some(native), Ok(mut window)) = (native.get_window(*entity), windows.get_mut(*entity)) else { return };
            native.set_window_icon(icon());
            // Wayland says which screen a window is on only once it has been drawn.
            let Some(monitor) = native.current_monitor().or_else(|| native.available_monitors().next()) else { return };
            let screen = Vec2::new(monitor.size().width as f32, monitor.size().height as f32);
            let room = screen * MOST_OF_SCREEN / window.scale_factor().max(monitor.scale_factor() as f32);
            let size = window.size().min(room.floor());
            if size != window.size() && size.min_element() > 0.0 {
                window.resolution.set(size.x, size.y);
                window.position.center(MonitorSelection::Current);
            }
        });
    }
}
