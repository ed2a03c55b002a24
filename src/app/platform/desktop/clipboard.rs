//! The system's clipboard. A cut deletes cells on its word, so it must not claim what it has not done.

use std::time::{Duration, Instant};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::winit::DisplayHandleWrapper;
use bevy_egui::EguiClipboard;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use crate::sandbox::PlatformError;

/// arboard 3.7 takes any text, but hands it over in one X request: 2^22 - 1 words, of which 7 are the header.
const MAX_X11_BYTES: usize = ((1 << 22) - 1 - 7) * 4;
/// A Wayland compositor takes a moment to offer the new text.
const TIME_TO_ARRIVE: Duration = Duration::from_millis(250);
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(5);

/// bevy_egui's clipboard, with errors.
#[derive(SystemParam)]
pub struct Clipboard<'w> {
    clipboard: ResMut<'w, EguiClipboard>,
    display: Res<'w, DisplayHandleWrapper>,
}

impl Clipboard<'_> {
    pub fn copy(&mut self, text: &str) -> Result<(), PlatformError> {
        if text.len() > MAX_X11_BYTES && self.is_x11() {
            return Err(PlatformError::Other("the X11 clipboard holds at most 16 MB; save to a file instead".into()));
        }
        // bevy_egui 0.42 only logs a failure, so the text is read back.
        self.clipboard.set_text(text);
        let start = Instant::now();
        while !self.holds(text) {
            if start.elapsed() > TIME_TO_ARRIVE {
                return Err(PlatformError::Other("the clipboard did not take the text".into()));
            }
            std::thread::sleep(TIME_BETWEEN_LOOKS);
        }
        Ok(())
    }

    pub fn paste(&mut self) -> Result<String, PlatformError> {
        self.clipboard.get_text().ok_or_else(|| PlatformError::Other("the clipboard cannot be read".into()))
    }

    /// By lines, since a clipboard may change their endings.
    fn holds(&mut self, text: &str) -> bool {
        self.clipboard.get_text().is_some_and(|held| held.lines().eq(text.lines()))
    }

    fn is_x11(&self) -> bool {
        let handle = self.display.0.display_handle().map(|handle| handle.as_raw());
        matches!(handle, Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_)))
    }
}
