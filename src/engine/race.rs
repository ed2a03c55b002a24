//! How `auto` chooses: the leading engine does the work, and the other gets trials in a small share
//! of the time. This file only keeps the score.

use std::time::Duration;

/// The share of a run's expected time that may go to HashLife trials.
const HASHLIFE_SHARE: f64 = 0.06;
/// When it was this many times slower in its last trial, it gets much less.
const FAR_BEHIND: f64 = 12.0;
/// The share of HashLife's time that may go to checking whether tiles would now be faster.
const TILES_SHARE: f64 = 0.04;
const SHORTEST_TRIAL: f64 = 0.002;
const LONGEST_TRIAL: f64 = 20.0;
/// About what it costs to move one leaf into an engine and out again.
const SECONDS_A_LEAF: f64 = 1.5e-6;
/// Tiles rarely speed up by more than this between two measurements, so a lead this large is safe.
const SAFE_LEAD: f64 = 16.0;
/// No generation on tiles is quicker than this, if anything at all moves.
const TILES_TOP_RATE: f64 = 1e7;

/// Times are in seconds and rates in generations a second, since the lead last changed.
#[derive(Default)]
pub struct Race {
    leading_time: f64,
    trial_time: f64,
    last_trial: f64,
    is_hashlife_far_behind: bool,
    pub tiles_rate: Option<f64>,
    pub hashlife_rate: f64,
}

impl Race {
    /// How long tiles should run before the score is looked at again.
    pub fn tiles_stint(&self) -> Duration {
        Duration::from_secs_f64((self.leading_time / 8.0).clamp(SHORTEST_TRIAL, 0.05))
    }

    pub fn led_for(&mut self, time: Duration) {
        self.leading_time += time.as_secs_f64();
    }

    pub fn lost_trial(&mut self, time: Duration) {
        self.last_trial = time.as_secs_f64();
        self.trial_time += self.last_trial;
    }

    /// `rate` is the best that HashLife reached in a trial that it lost.
    pub fn note_hashlife_loss(&mut self, rate: f64) {
        self.is_hashlife_far_behind = self.tiles_rate > Some(rate * FAR_BEHIND);
    }

    pub fn lead_changed(&mut self) {
        (self.leading_time, self.trial_time) = (0.0, 0.0);
    }

    /// The length of the trial that HashLife has earned, if any. The longer tiles would still need,
    /// the more HashLife stands to gain, up to an equal share of the time.
    pub fn hashlife_trial(&self, remaining: f64, leaves: u64) -> Option<Duration> {
        let expected = self.leading_time + remaining / self.tiles_rate?;
        let share = if self.is_hashlife_far_behind { HASHLIFE_SHARE / 6.0 } else { HASHLIFE_SHARE };
        self.trial(self.leading_time.min(share * expected), 4 * leaves)
    }

    pub fn tiles_trial(&self, remaining: f64, leaves: u64) -> Option<Duration> {
        let reachable = self.tiles_rate.map_or(TILES_TOP_RATE, |rate| rate * SAFE_LEAD);
        let is_worth_it = remaining / self.hashlife_rate > 8.0 * leaves as f64 * SECONDS_A_LEAF;
        self.trial(TILES_SHARE * self.leading_time, leaves).filter(|_| self.hashlife_rate < reachable && is_worth_it)
    }

    /// Trials grow longer each time, because HashLife needs a while to take off.
    fn trial(&self, earned: f64, leaves: u64) -> Option<Duration> {
        let needed =
            (leaves as f64 * SECONDS_A_LEAF).max(SHORTEST_TRIAL).max((1.5 * self.last_trial).min(LONGEST_TRIAL));
        (earned - self.trial_time >= needed).then(|| Duration::from_secs_f64(needed))
    }
}
