//! Catagolue's codes for what grows, which Adam P. Goucher defined by the population alone.

use md5::{Digest, Md5};

use crate::analysis::run::EngineRun;
use crate::job::Pace;
use crate::world::World;

/// Catagolue looks for periods up to the second. Most are below the first, which takes an eighth of the time.
pub const SHORT_PERIOD: usize = 600;
pub const LONG_PERIOD: usize = 4800;
/// For irregular growth: the generations between samples, and how many there are.
const STRIDE: u64 = 128;
const SAMPLES: u64 = 8000;

/// A run that has this many leaves is cut short, and gets a code only if it has so many samples.
const MAX_LEAVES: u64 = 4000;
const LEAST_SAMPLES: usize = 1000;

/// `yl`, if the population rises by the same amount in every period, with a period below `longest`.
pub async fn linear_code(start: &World, longest: usize, pace: &Pace) -> Option<String> {
    let mut run = EngineRun::new(start.clone());
    let mut populations = Vec::new();
    for time in 0..3 * longest as u64 {
        populations.push(run.go_to(time, pace).await?.cells.root().population() as i32);
    }
    let rise = |from: usize, span: usize| populations[from + span] - populations[from];
    let repeats = |span: usize, lag: usize| (0..longest).all(|time| rise(time, span) == rise(time + lag, span));
    let period = (1..longest).find(|&period| repeats(period, period))?;
    let debris_period = (1..=period).find(|&lag| repeats(period, lag))?;
    // Catagolue's sums wrap at 32 bits.
    let moment =
        |power| (0..period).fold(0i32, |sum, time| sum.wrapping_add(rise(time, debris_period).wrapping_pow(power)));
    let hash = Md5::digest(format!("{}#{}", moment(2), moment(3)));
    (moment(1) > 0).then(|| format!("yl{period}_{debris_period}_{}_{hash:x}", moment(1)))
}

/// `zz_`, by the power of the time with which the sum of all populations so far grows. apgsearch adds a fixed
/// age to the time, by which one replicator gets either of two codes. This does not.
pub async fn irregular_code(start: &World, pace: &Pace) -> Option<String> {
    let mut run = EngineRun::new(start.clone());
    let mut sum = 1.0;
    let mut sums = Vec::new();
    for sample in 1..=SAMPLES {
        let root = run.go_to(sample * STRIDE, pace).await.map(|world| world.cells.root());
        let Some(root) = root.filter(|root| root.leaves() <= MAX_LEAVES) else { break };
        sum += root.population() as f64;
        sums.push(sum);
    }
    let name = match power(&sums) {
        _ if sums.len() < LEAST_SAMPLES => return None,
        ..1.15 => return None,
        ..1.65 => "REPLICATOR",
        ..2.1 => "LINEAR",
        ..2.9 => "EXPLOSIVE",
        _ => "QUADRATIC",
    };
    Some(format!("zz_{name}"))
}

/// The slope of the least-squares line through the logarithms of the values and of their numbers from 1.
fn power(values: &[f64]) -> f64 {
    let times: Vec<f64> = (1..=values.len()).map(|number| (number as f64).ln()).collect();
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    let covariance: f64 = times.iter().zip(values).map(|(time, value)| (time - mean) * value.ln()).sum();
    covariance / times.iter().map(|time| (time - mean).powi(2)).sum::<f64>()
}
