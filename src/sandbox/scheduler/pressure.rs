//! Holds the whole game to the memory limit. Engines count their own bytes, but worlds, checkpoints and autosaves do
//! not. So the process is measured, and the engines' room shrinks as it fills the last quarter of the limit.

use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(100);
/// Small patterns still run when the window alone takes more than the limit.
const LEAST_ROOM: usize = 16 << 20;

#[derive(Clone, Copy, Default)]
pub struct Pressure {
    /// How many eighths of their room the engines must give up.
    eighths: usize,
    next_measurement: Duration,
}

impl Pressure {
    /// Says whether the pressure has risen.
    pub fn measure(&mut self, now: Duration, limit: usize, memory_in_use: fn() -> usize) -> bool {
        if now < self.next_measurement {
            return false;
        }
        self.next_measurement = now + INTERVAL;
        let eighths_left = limit.saturating_sub(memory_in_use()) / (limit / 32).max(1);
        std::mem::replace(&mut self.eighths, 8 - eighths_left.clamp(1, 8)) < self.eighths
    }

    pub fn reduced(self, room: usize) -> usize {
        (room - room / 8 * self.eighths).max(room.min(LEAST_ROOM))
    }
}
