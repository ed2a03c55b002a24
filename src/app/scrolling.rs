//! Tells a trackpad's two fingers from a mouse's wheel, which arrive as the same event.

use std::time::Duration;

use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::prelude::*;

use crate::sandbox::Scrolling;

/// Events that are closer together than this come from the same device.
const PAUSE: Duration = Duration::from_millis(400);
/// Even a fine wheel turns by whole eighths of a notch.
const PARTS_OF_A_NOTCH: f32 = 8.0;
/// In logical pixels.
const LINE: f32 = 40.0;

/// When an event last came that only a trackpad sends.
#[derive(Default)]
pub struct Scroller {
    trackpad_seen: Option<Duration>,
}

impl Scroller {
    /// Whether this event should pan rather than zoom. macOS and Wayland give a trackpad's distances in pixels, and
    /// so does the page's script. Windows and X11 give odd fractions of a line.
    pub fn pans(&mut self, event: &MouseWheel, choice: Scrolling, now: Duration) -> bool {
        let is_notch =
            event.unit == MouseScrollUnit::Line && event.x == 0.0 && (event.y * PARTS_OF_A_NOTCH).fract() == 0.0;
        let is_trackpad = !is_notch || self.trackpad_seen.is_some_and(|seen| now < seen + PAUSE);
        self.trackpad_seen = is_trackpad.then_some(now);
        match choice {
            Scrolling::Automatic => is_trackpad,
            Scrolling::Zooms => false,
            Scrolling::Pans => true,
        }
    }
}

/// In logical pixels, where winit gives physical ones.
pub fn distance(event: &MouseWheel, scale_factor: f32) -> Vec2 {
    let amount = Vec2::new(event.x, event.y);
    match event.unit {
        MouseScrollUnit::Line => amount * LINE,
        MouseScrollUnit::Pixel => amount / scale_factor,
    }
}
