//! How fast a run goes.

use std::fmt;

use dashu_int::UBig;
use serde::{Deserialize, Serialize};

const STEPS_A_SECOND: [u16; 7] = [1, 2, 5, 10, 20, 30, 60];
const LAST_SINGLE: u16 = STEPS_A_SECOND.len() as u16 - 1;
const MAX_POWER: u16 = 1000;

/// First single generations at rising rates, then `2^k` generations a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u16")]
pub struct Speed(u16);

impl From<u16> for Speed {
    fn from(notch: u16) -> Self {
        Self(notch.min(LAST_SINGLE + MAX_POWER))
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self(3)
    }
}

impl Speed {
    /// The slowest that makes so many generations a second.
    pub fn at_least(generations: f64) -> Self {
        let mut all = (0..=LAST_SINGLE + MAX_POWER).map(Self);
        all.find(|speed| speed.rate() >= generations).unwrap_or(Self(LAST_SINGLE + MAX_POWER))
    }

    /// The slowest that is at least so many times the usual speed.
    pub fn hastened(times: u32) -> Self {
        Self::at_least(f64::from(times) * Self::default().rate())
    }

    fn rate(self) -> f64 {
        self.steps_a_second() * self.step().to_f64().value()
    }

    /// Its place on the slider, which is also its stored number.
    pub fn notch(self) -> u16 {
        self.0
    }

    pub fn stepped(self, notches: i16) -> Self {
        self.0.saturating_add_signed(notches).into()
    }

    pub fn steps_a_second(self) -> f64 {
        STEPS_A_SECOND[usize::from(self.0.min(LAST_SINGLE))].into()
    }

    /// The generations in one step.
    pub fn step(self) -> UBig {
        UBig::ONE << usize::from(self.0.saturating_sub(LAST_SINGLE))
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.saturating_sub(LAST_SINGLE) {
            0 => write!(out, "{} a second", STEPS_A_SECOND[usize::from(self.0)]),
            1..=9 => write!(out, "{} a frame", self.step()),
            power => write!(out, "2^{power} a frame"),
        }
    }
}
