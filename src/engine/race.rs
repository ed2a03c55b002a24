//! How `auto` chooses: the leading engine does the work, and its rivals get trials in a small share
//! of the time. This file only keeps the score. Engines are known by their numbers in the race.

use std::time::Duration;

/// The share of a run's expected time that may go to trials of leaping engines.
const LEAPING_SHARE: f64 = 0.06;
/// A rival that was this many times slower in its last trial gets a much smaller share.
const FAR_BEHIND: f64 = 12.0;
/// The share of the leader's time that may go to checking whether a steady engine would now be faster.
const STEADY_SHARE: f64 = 0.04;
const SHORTEST_TRIAL: f64 = 0.002;
const LONGEST_TRIAL: f64 = 20.0;
/// About what it costs to move one leaf into an engine and out again.
const SECONDS_A_LEAF: f64 = 1.5e-6;
/// A steady engine rarely speeds up by more than this between two measurements, so a lead this large is safe.
const SAFE_LEAD: f64 = 16.0;
/// An upper bound on a steady engine's generations a second, if any cell changes at all.
const STEADY_TOP_RATE: f64 = 1e7;

/// The score. Times are in seconds, and the two totals count from when the lead last changed.
pub struct Race {
    leading_time: f64,
    trial_time: f64,
    last_trial: f64,
    scores: Vec<Score>,
}

/// How one engine has done.
#[derive(Clone, Default)]
struct Score {
    /// Generations a second, when it was last measured.
    rate: Option<f64>,
    is_far_behind: bool,
    lost_trials: u64,
}

impl Race {
    pub fn new(engines: usize) -> Self {
        Self { leading_time: 0.0, trial_time: 0.0, last_trial: 0.0, scores: vec![Score::default(); engines] }
    }

    /// Generations a second, if the engine has been measured.
    pub fn rate(&self, engine: usize) -> Option<f64> {
        self.scores[engine].rate
    }

    pub fn set_rate(&mut self, engine: usize, rate: f64) {
        self.scores[engine].rate = Some(rate);
    }

    pub fn is_far_behind(&self, engine: usize) -> bool {
        self.scores[engine].is_far_behind
    }

    pub fn lost_trials(&self, engine: usize) -> u64 {
        self.scores[engine].lost_trials
    }

    /// How long a steady leader should run before the score is looked at again.
    pub fn steady_turn(&self) -> Duration {
        Duration::from_secs_f64((self.leading_time / 8.0).clamp(SHORTEST_TRIAL, 0.05))
    }

    /// Records the leader's time, which earns its rivals their trials.
    pub fn note_lead(&mut self, time: Duration) {
        self.leading_time += time.as_secs_f64();
    }

    pub fn note_lost_trial(&mut self, rival: usize, time: Duration) {
        self.scores[rival].lost_trials += 1;
        self.last_trial = time.as_secs_f64();
        self.trial_time += self.last_trial;
    }

    /// Records the best rate that a leaping engine reached in a trial that it lost.
    pub fn note_losing_rate(&mut self, rival: usize, leader: usize, rate: f64) {
        self.scores[rival].is_far_behind = self.rate(leader) > Some(rate * FAR_BEHIND);
    }

    pub fn note_new_leader(&mut self) {
        self.leading_time = 0.0;
        self.trial_time = 0.0;
    }

    /// The length of the trial that a leaping engine has earned, if any. The longer the leader would
    /// still need, the more its rival stands to gain, up to an equal share of the time.
    pub fn leaping_trial(&self, rival: usize, leader: usize, remaining: f64, leaves: u64) -> Option<Duration> {
        let expected = self.leading_time + remaining / self.rate(leader)?;
        let share = if self.scores[rival].is_far_behind { LEAPING_SHARE / 6.0 } else { LEAPING_SHARE };
        self.trial(self.leading_time.min(share * expected), 4 * leaves)
    }

    /// The length of the trial that a steady engine has earned, if it could win and repay its loading.
    pub fn steady_trial(&self, rival: usize, leader: usize, remaining: f64, leaves: u64) -> Option<Duration> {
        let leading_rate = self.rate(leader)?;
        let reachable = self.rate(rival).map_or(STEADY_TOP_RATE, |rate| rate * SAFE_LEAD);
        let is_worth_it = remaining / leading_rate > 8.0 * leaves as f64 * SECONDS_A_LEAF;
        if leading_rate < reachable && is_worth_it {
            self.trial(STEADY_SHARE * self.leading_time, leaves)
        } else {
            None
        }
    }

    /// Trials grow longer each time, because a leaping engine is slow until its cache has warmed up.
    fn trial(&self, earned: f64, leaves: u64) -> Option<Duration> {
        let loading = leaves as f64 * SECONDS_A_LEAF;
        let longer_than_last = (1.5 * self.last_trial).min(LONGEST_TRIAL);
        let needed = loading.max(SHORTEST_TRIAL).max(longer_than_last);
        (earned - self.trial_time >= needed).then(|| Duration::from_secs_f64(needed))
    }
}
