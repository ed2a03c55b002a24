//! Getting a window, or saying what is missing.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{WindowCreated, WindowResizeConstraints};
use bevy::winit::WINIT_WINDOWS;

use crate::host;
use crate::pattern::{Pattern, Point};
use crate::picture::{Theme, View, Zoom, raster};
use crate::sandbox::Host;

const NO_DISPLAY: &str = "there is no display to open a window on; check DISPLAY or WAYLAND_DISPLAY. \
                          The subcommands in vivarium --help need none";
const NO_DRIVER: &str = "there is no usable graphics driver. Vivarium needs Vulkan, Metal or DirectX 12; \
                         on Debian or Ubuntu, install mesa-vulkan-drivers and libvulkan1";
const NO_KEYMAP: &str = "the keyboard library is missing; on Debian or Ubuntu, install libxkbcommon-x11-0";

/// Bevy 0.19 and winit 0.30 panic when the machine lacks something. These words say which thing.
const LACKS: [(&str, &str); 4] = [
    ("Failed to build event loop", NO_DISPLAY),
    ("Unable to find a GPU", NO_DRIVER),
    ("Failed to create wgpu surface", NO_DRIVER),
    ("libxkbcommon", NO_KEYMAP),
];

pub fn prepare() -> Result<Host, String> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set) {
        return Err(NO_DISPLAY.into());
    }
    let usual_report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        match LACKS.iter().find(|(words, _)| panic.payload_as_str().is_some_and(|text| text.contains(words))) {
            Some((_, lack)) => eprintln!("error: {lack}"),
            None => return usual_report(panic),
        }
        std::process::exit(1);
    }));
    Ok(Host {
        clock: host::clock,
        settings: host::engine_settings(),
        open_path: Some(|path, pace| {
            Box::pin(async move { host::open(&path, &pace).await.map_err(|error| error.to_string()) })
        }),
    })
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
        WINIT_WINDOWS.with_borrow(|windows| windows.get_window(*window).map(|window| window.set_window_icon(icon())));
    }
}
