//! Going to one generation: which legs to take, and how far it has got.

use std::time::Duration;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::number::ratio;
use crate::pattern::Pattern;
use crate::sandbox::scheduler::QUIET_TIME;
use crate::sandbox::tab::Tab;
use crate::world::World;

/// An estimate from less would be noise.
const TIME_FOR_ESTIMATE: Duration = Duration::from_secs(1);
/// Beyond a year, the figure would say nothing.
const LONGEST_ESTIMATE: f64 = 365.0 * 86_400.0;

/// A jump under way. The board shows only its end.
pub struct Jump {
    pub target: UBig,
    /// The latest world on the way.
    pub reached: World,
    /// The cells that `reached` is coloured against.
    pub previous: Pattern,
    /// The player has asked for it to end where it is.
    pub is_stopping: bool,
    departure: UBig,
    began: Duration,
}

/// How far a long jump has got.
pub struct JumpProgress {
    pub reached: UBig,
    pub target: UBig,
    /// From 0 to 1.
    pub share: f32,
    /// At the pace so far.
    pub time_left: Option<Duration>,
}

impl Jump {
    /// It sets out from the latest world that is known and not past the target.
    pub fn new(tab: &Tab, target: UBig, now: Duration) -> Self {
        let present = Some(tab.world()).filter(|world| world.generation < target);
        let known = tab.timeline().path_to(&target).chain(present);
        let reached = known.max_by_key(|world| &world.generation).unwrap_or(tab.world()).clone();
        let departure = reached.generation.clone();
        Self { target, previous: reached.cells.clone(), reached, is_stopping: false, departure, began: now }
    }

    /// Only a single generation gives colours that mean anything.
    pub fn reach(&mut self, world: World) {
        if world.generation > self.reached.generation {
            let is_next = &self.reached.generation + 1u8 == world.generation;
            self.previous = if is_next { self.reached.cells.clone() } else { world.cells.clone() };
            self.reached = world;
        }
    }

    pub fn is_long(&self, now: Duration) -> bool {
        now.saturating_sub(self.began) > QUIET_TIME
    }

    /// The engine may have got further than its last report.
    pub fn progress(&self, engine_reached: Option<UBig>, now: Duration) -> JumpProgress {
        let on_the_way = engine_reached.filter(|reached| (&self.reached.generation..=&self.target).contains(&reached));
        let reached = on_the_way.unwrap_or(self.reached.generation.clone());
        let share = ratio(&(&reached - &self.departure), &(&self.target - &self.departure));
        let elapsed = now.saturating_sub(self.began);
        let seconds_left = elapsed.as_secs_f64() * (1.0 - share) / share;
        let is_telling = elapsed >= TIME_FOR_ESTIMATE && seconds_left < LONGEST_ESTIMATE;
        let time_left = is_telling.then(|| Duration::from_secs_f64(seconds_left.max(0.0)));
        JumpProgress { reached, target: self.target.clone(), share: share as f32, time_left }
    }
}

/// Legs shrink toward the target, which leaves checkpoints near it for stepping back. They keep to the distance's
/// own bits, as HashLife does anyway. A last single generation gives exact colours.
pub fn leg_lengths(mut distance: UBig) -> Vec<UBig> {
    let mut lengths = Vec::new();
    while !distance.is_zero() {
        let length = match distance.bit_len() {
            ..=1 | 41.. => distance.clone(),
            ..=20 => top_bits(&distance - 1u8),
            _ => top_bits(distance.clone()),
        };
        distance -= &length;
        lengths.push(length);
    }
    lengths
}

fn top_bits(distance: UBig) -> UBig {
    let low_bits = distance.bit_len().saturating_sub(3);
    distance >> low_bits << low_bits
}
