//! The player's input device.

/// It decides the size of controls, and the words of hints.
#[derive(Clone, Copy, Default)]
pub struct Device {
    pub is_mac: bool,
    /// A phone or a tablet.
    pub is_touch_only: bool,
    /// The latest input was a finger's. It changes hints but never sizes, so that no control moves under a touch.
    pub is_touched: bool,
}
