//! Why the game could not be played.

/// What the machine lacks, or what broke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "the page itself says what a browser lacks"))]
pub enum LaunchError {
    #[error(
        "there is no display to open a window on; check DISPLAY or WAYLAND_DISPLAY. \
         The subcommands in vivarium --help need none"
    )]
    NoDisplay,
    #[error(
        "there is no usable graphics driver. Vivarium needs Vulkan, Metal or DirectX 12; \
         on Debian or Ubuntu, install mesa-vulkan-drivers and libvulkan1"
    )]
    NoDriver,
    #[error("the keyboard library is missing; on Debian or Ubuntu, install libxkbcommon-x11-0")]
    NoKeyboardLibrary,
    #[error("the graphics driver failed; your work is in the autosave")]
    GraphicsFailed,
}
