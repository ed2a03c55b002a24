//! Whether a whole pattern repeats, and how.

use std::fmt;

use dashu_int::UBig;

use super::cells::best_code;
use super::names;
use crate::engine::{Cell, Evolver, Settings};
use crate::job::Pace;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::World;

const MAX_PERIOD: u64 = 10_000;
/// The search also ends after this many leaves, summed over its generations.
const MAX_WORK: u64 = 20_000_000;
/// Beyond this an apgcode would be too long to be of use.
const MAX_CODED_SIDE_BITS: usize = 10;
const MAX_CODED_CELLS: u64 = 5000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
}

impl Identity {
    /// `code` is the best of its phases' codes, without a prefix.
    pub(super) fn new(period: u64, (dy, dx): Cell, population: u64, code: Option<String>, rule: &Rule) -> Self {
        let prefix = match (period, dx, dy) {
            (1, 0, 0) => format!("xs{population}"),
            (_, 0, 0) => format!("xp{period}"),
            _ => format!("xq{period}"),
        };
        let apgcode = code.map(|code| format!("{prefix}_{code}"));
        Self { period, dx, dy, name: apgcode.as_deref().filter(|_| rule.is_life()).and_then(names::of_code), apgcode }
    }

    pub fn moves(&self) -> bool {
        (self.dx, self.dy) != (0, 0)
    }

    pub fn kind(&self) -> &'static str {
        match self.period {
            _ if self.moves() => "spaceship",
            1 => "still life",
            _ => "oscillator",
        }
    }

    /// Such as `c/4 diagonal`, `2c/7 orthogonal` or `(2,1)c/6 oblique`.
    pub fn speed(&self) -> String {
        let (far, near) = (self.dx.abs().max(self.dy.abs()) as u64, self.dx.abs().min(self.dy.abs()) as u64);
        let common =
            (1..=far).rev().find(|factor| [far, near, self.period].iter().all(|each| each % factor == 0)).unwrap_or(1);
        let (far, near, period) = (far / common, near / common, self.period / common);
        let cells = if far == 1 { String::new() } else { far.to_string() };
        let time = if period == 1 { String::new() } else { format!("/{period}") };
        match near {
            0 => format!("{cells}c{time} orthogonal"),
            _ if near == far => format!("{cells}c{time} diagonal"),
            _ => format!("({far},{near})c{time} oblique"),
        }
    }

    fn heading(&self) -> String {
        let word = |by: i64, words: [&'static str; 2]| (by != 0).then(|| words[usize::from(by > 0)]);
        [word(self.dy, ["north", "south"]), word(self.dx, ["west", "east"])]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("-")
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.name {
            write!(out, "{name}: ")?;
        }
        out.write_str(self.kind())?;
        // A named ship is known well enough by its speed.
        let tells_period = if self.moves() { self.name.is_none() } else { self.period > 1 };
        if tells_period {
            write!(out, ", period {}", self.period)?;
        }
        if self.moves() {
            write!(out, ", {}, heading {}", self.speed(), self.heading())?;
        }
        self.apgcode.iter().filter(|_| self.name.is_none()).try_for_each(|code| write!(out, ", {code}"))
    }
}

/// The period and the displacement with which a world comes back to its shape, within `limit`
/// generations. In a bounded world it must also be in the same place. The error says why it did not.
pub async fn repetition(start: &World, limit: u64, pace: &Pace) -> Result<(u64, (i64, i64)), String> {
    let first = start.cells.bounds().ok_or("there are no cells")?;
    let (mut evolver, mut now, mut work) = (Evolver::new(Settings::default()), start.clone(), 0u64);
    for period in 1..=limit {
        now = evolver.advance(&now, &UBig::ONE, pace).await.finished()?;
        if now.cells.is_empty() {
            return Err(format!("it dies out in generation {period}"));
        }
        if now.flashed == start.flashed
            && now.cells.root().population() == start.cells.root().population()
            && let Some(bounds) = now.cells.bounds().filter(|bounds| bounds.size() == first.size())
            && (bounds == first || !start.rule.topology.is_bounded())
            && now.cells == start.cells.translated(&(&bounds.min - &first.min))
        {
            return Ok((period, (&bounds.min - &first.min).small().unwrap_or_default()));
        }
        work = work.saturating_add(now.cells.root().leaves());
        if work > MAX_WORK {
            break;
        }
        pace.report((period as f32 / limit as f32).max(work as f32 / MAX_WORK as f32));
    }
    Err(format!("it does not come back to this shape within {} generations", now.generation - &start.generation))
}

/// Runs the cells on the unbounded plane until their shape comes back. The error says why it did not.
pub async fn identify(world: &World, pace: &Pace) -> Result<Identity, String> {
    let start = World { rule: world.rule.unbounded(), cells: world.cells.at_origin(), ..world.clone() };
    let (period, displacement) = repetition(&start, MAX_PERIOD, pace).await?;
    let (mut evolver, mut now) = (Evolver::new(Settings::default()), start.clone());
    let (population, mut code) = (start.cells.root().population(), None);
    if population <= MAX_CODED_CELLS
        && start.cells.bounds().is_some_and(|bounds| bounds.size().bits() <= MAX_CODED_SIDE_BITS)
    {
        for _ in 0..period {
            if !now.flashed {
                code = best_code(&list_of(&now.cells), code);
            }
            now = evolver.advance(&now, &UBig::ONE, pace).await.finished()?;
        }
    }
    Ok(Identity::new(period, (displacement.1, displacement.0), population, code, &start.rule))
}

/// Relative to the pattern's centre, so it must be one of moderate extent.
pub(super) fn list_of(cells: &Pattern) -> Vec<Cell> {
    cells.cells().map(|(x, y)| (y, x)).collect()
}
