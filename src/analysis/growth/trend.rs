//! How the population is seen to grow, from samples that lie ever further apart. It is an observation, and no proof.

use std::fmt;
use std::time::Duration;

use crate::engine::{Evolver, Settings};
use crate::job::Pace;
use crate::number::readable;
use crate::world::World;

/// Samples in each doubling of the time. They are a power of two apart, which suits HashLife.
const WINDOW: usize = 16;
const FARTHEST: u64 = 1 << 60;
/// A low is sought so many times between the samples around it.
const ZOOMS: usize = 3;
/// At most so many falls in a doubling of the time are looked into, since most are only noise.
const CLOSER_LOOKS: usize = 3;
/// By then a sawtooth's machinery has all its cells, and its first tooth is still small.
const WARM_UP: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum GrowthClass {
    Bounded,
    Linear,
    Quadratic,
    /// It rises ever higher, and returns to a low in between.
    Sawtooth,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trend {
    pub class: GrowthClass,
    /// How far it was watched, unless the class is proved.
    pub generations: Option<u64>,
    /// The power of the time by which it grew, where it grew evenly.
    pub exponent: Option<f64>,
}

impl Trend {
    pub fn proved(class: GrowthClass) -> Self {
        Self { class, generations: None, exponent: None }
    }

    /// Whether the population was seen to rise steadily, or in teeth.
    pub fn is_growth(&self) -> bool {
        self.exponent.is_some() || !matches!(self.class, GrowthClass::Bounded | GrowthClass::Other)
    }
}

impl fmt::Display for Trend {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.class, self.exponent) {
            (GrowthClass::Bounded, _) => out.write_str("bounded population"),
            (GrowthClass::Linear, _) => out.write_str("linear growth"),
            (GrowthClass::Quadratic, _) => out.write_str("quadratic growth"),
            (GrowthClass::Sawtooth, _) => out.write_str("sawtooth growth, which keeps returning to a low"),
            (GrowthClass::Other, Some(exponent)) => write!(out, "growth by about the power {exponent:.1} of the time"),
            (GrowthClass::Other, None) => out.write_str("uneven growth"),
        }?;
        self.generations.map_or(Ok(()), |seen| write!(out, ", as seen over {} generations", readable(seen)))
    }
}

/// A rise and a fall back to the low.
struct Tooth {
    height: f64,
    end: u64,
}

fn population(world: &World) -> f64 {
    world.cells.population().to_f64().value()
}

/// Watches for `horizon` generations, or until the time or the memory is spent. A short look says nothing.
pub async fn trend(start: &World, horizon: u64, patience: Duration, pace: &Pace) -> Option<Trend> {
    let deadline = pace.worked().saturating_add(patience);
    let horizon = horizon.min(FARTHEST);
    let mut evolver = Evolver::new(Settings::default());
    let mut now = start.without_idle_marks();
    let mut before = now.clone();
    let mut samples = vec![population(&now)];
    let mut teeth = Teeth { low: samples[0], peak: samples[0], found: Vec::new() };
    let mut looks_left = CLOSER_LOOKS;
    let mut time = 0;
    while time < horizon && pace.worked() <= deadline {
        let stride = 1 << (time / WINDOW as u64).max(1).ilog2();
        let leg = stride.min(horizon - time);
        let Ok(next) = evolver.advance(&now, &leg.into(), pace).await.finished() else { break };
        let [earlier, middle, later] = [&before, &now, &next].map(population);
        if time.is_power_of_two() {
            looks_left = CLOSER_LOOKS;
        }
        if time == WARM_UP {
            teeth.low = teeth.low.max(middle);
        }
        if earlier > middle
            && middle <= later
            && teeth.may_end_at(middle)
            && !teeth.fall_to(middle, time)
            && looks_left > 0
        {
            looks_left -= 1;
            teeth.fall_to(least_between(&before, &next, &mut evolver, pace).await, time);
        }
        teeth.peak = teeth.peak.max(later);
        // A last short leg would upset the windows.
        samples.extend((leg == stride).then_some(later));
        before = std::mem::replace(&mut now, next);
        time += leg;
    }
    let (class, exponent) = if teeth.go_on_at(time) { (GrowthClass::Sawtooth, None) } else { class_of(&samples)? };
    Some(Trend { class, generations: Some(time), exponent })
}

/// The teeth so far, each clearly higher than the one before.
struct Teeth {
    /// The population near the start.
    low: f64,
    /// Since the last tooth.
    peak: f64,
    found: Vec<Tooth>,
}

impl Teeth {
    fn may_end_at(&self, population: f64) -> bool {
        let height = self.peak - self.low;
        height > self.found.last().map_or(self.low / 2.0, |last| 1.5 * last.height)
            && population - self.low < 0.7 * height
    }

    /// Says whether that ends a tooth.
    fn fall_to(&mut self, population: f64, time: u64) -> bool {
        let height = self.peak - self.low;
        let is_at_the_low = population - self.low < height / 8.0;
        if is_at_the_low {
            self.found.push(Tooth { height, end: time });
            self.peak = population;
        }
        is_at_the_low
    }

    /// Whether there are several, and the next is not long overdue.
    fn go_on_at(&self, time: u64) -> bool {
        let [.., before, last] = &self.found[..] else { return false };
        let factor = (last.end as f64 / before.end as f64).max(4.0);
        let has_risen_again = self.peak - self.low > last.height / 2.0 || time < 2 * last.end;
        has_risen_again && (time as f64) < last.end as f64 * factor * 4.0
    }
}

/// The lowest population that is seen between two moments of a run.
async fn least_between(first: &World, last: &World, evolver: &mut Evolver, pace: &Pace) -> f64 {
    let mut span = u64::try_from(&last.generation - &first.generation).unwrap_or_default();
    let mut from = first.clone();
    let mut least = population(first);
    for _ in 0..ZOOMS {
        let stride = 1u64 << (span / WINDOW as u64).max(1).ilog2();
        let mut now = from.clone();
        for _ in 0..span / stride {
            let Ok(next) = evolver.advance(&now, &stride.into(), pace).await.finished() else { return least };
            if population(&next) <= least {
                least = population(&next);
                from = now;
            }
            now = next;
        }
        span = 2 * stride;
    }
    least
}

/// By the last doublings of the time. The differences of their means are free of the pattern's own size.
fn class_of(samples: &[f64]) -> Option<(GrowthClass, Option<f64>)> {
    let windows: Vec<&[f64]> = samples.rchunks_exact(WINDOW).collect();
    (windows.len() > 4).then_some(())?;
    let highest = |samples: &[f64]| samples.iter().copied().fold(0.0, f64::max);
    let mean = |age: usize| windows[age].iter().sum::<f64>() / WINDOW as f64;
    // Slow growth shows only over many doublings.
    let has_risen = |age: usize| {
        windows.get(age).is_some_and(|earlier| windows[0].iter().all(|&each| each > highest(earlier)))
            && mean(0) > mean(age / 2)
            && mean(age / 2) > mean(age)
    };
    if !has_risen(2) && !has_risen(12) {
        let is_level = highest(windows[0]) <= 1.1 * highest(&samples[..samples.len() - WINDOW]);
        return Some((if is_level { GrowthClass::Bounded } else { GrowthClass::Other }, None));
    }
    let exponents = [0, 1].map(|age| ((mean(age) - mean(age + 1)) / (mean(age + 1) - mean(age + 2))).log2());
    let is_even = (exponents[0] - exponents[1]).abs() < 0.3 && exponents[0] > 0.2;
    let exponent = is_even.then(|| (100.0 * exponents[0]).round() / 100.0);
    let class = match exponent {
        Some(0.97..=1.03) => GrowthClass::Linear,
        Some(1.9..=2.1) => GrowthClass::Quadratic,
        _ => GrowthClass::Other,
    };
    Some((class, exponent))
}
