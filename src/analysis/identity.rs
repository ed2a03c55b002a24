//! Whether a whole pattern repeats, and how.

use std::fmt;

use dashu_int::UBig;

use super::AnalysisError;
use super::cells::{as_cell, list_of};
use super::code::Coder;
use super::naming::name_of;
use super::run::{cost_of_leaf, max_leaf_steps};
use crate::engine::{Evolver, Settings};
use crate::job::Pace;
use crate::pattern::{Cell, Lattice, Site};
use crate::rule::Rule;
use crate::world::World;

pub const MAX_PERIOD: u64 = 10_000;
/// The search ends early on an explosion: when the leaves beyond twice the initial number have cost this much in all.
const MAX_EXTRA_WORK: u64 = 6_400_000;
/// Or when the population exceeds four times the initial one by this much.
const MAX_EXTRA_CELLS: u64 = 20_000;
/// Beyond this an apgcode would be too long to be of use.
const MAX_CODED_SIDE_BITS: usize = 10;
const MAX_CODED_CELLS: u64 = 5000;

/// What a repeating object is. It moves by `dx` and `dy` in each period.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
    pub apgcode: Option<String>,
    pub name: Option<&'static str>,
    pub lattice: Lattice,
}

/// How a pattern comes back to its shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repetition {
    pub period: u64,
    pub displacement: Cell,
}

impl Repetition {
    /// Columns and rows a generation.
    pub(super) fn velocity(&self) -> [f64; 2] {
        [self.displacement.x, self.displacement.y].map(|by| by as f64 / self.period as f64)
    }

    /// Such as `c/4 diagonal`, `2c/7 orthogonal` or `(2,1)c/6 oblique`. Among hexagons, c is a step to any of the six neighbours.
    pub fn speed(&self, lattice: Lattice) -> String {
        let Cell { x, y } = self.displacement;
        let is_hexagonal = lattice == Lattice::Hexagonal;
        let mut steps = [x, y, if is_hexagonal { x - y } else { 0 }].map(i64::unsigned_abs);
        steps.sort_unstable();
        let (far, near) = (steps[2], if is_hexagonal { steps[0] } else { steps[1] });
        let is_between_rows = is_hexagonal && 2 * near == far;
        let near = if is_between_rows { far } else { near };
        let common =
            (1..=far).rev().find(|factor| [far, near, self.period].iter().all(|each| each % factor == 0)).unwrap_or(1);
        let far = far / common;
        let near = near / common;
        let period = self.period / common;
        let cells = if far == 1 { String::new() } else { far.to_string() };
        let time = if period == 1 { String::new() } else { format!("/{period}") };
        match near {
            0 if is_hexagonal => format!("{cells}c{time} along a row"),
            _ if is_between_rows => format!("{cells}c{time} between rows"),
            _ if is_hexagonal => format!("({},{near})c{time} oblique", far - near),
            0 => format!("{cells}c{time} orthogonal"),
            _ if near == far => format!("{cells}c{time} diagonal"),
            _ => format!("({far},{near})c{time} oblique"),
        }
    }

    /// Such as `north` or `south-east`.
    pub fn heading(&self, lattice: Lattice) -> String {
        let Cell { x, y } = self.displacement;
        // Each row of hexagons lies half a cell left of the one above.
        let east = if lattice == Lattice::Hexagonal { 2 * x - y } else { x };
        let mut words = Vec::new();
        if y != 0 {
            words.push(if y < 0 { "north" } else { "south" });
        }
        if east != 0 {
            words.push(if east < 0 { "west" } else { "east" });
        }
        words.join("-")
    }
}

impl Identity {
    /// `code` is the best of its phases' codes, without a prefix, and `cells` are one phase.
    pub(super) async fn new(
        repetition: Repetition,
        cells: &[Site],
        code: Option<String>,
        rule: &Rule,
        pace: &Pace,
    ) -> Self {
        let mut identity = Self::without_code(repetition, rule.lattice());
        let Some(code) = code else { return identity };
        let apgcode = match identity.period {
            period if identity.moves() => format!("xq{period}_{code}"),
            1 => format!("xs{}_{code}", cells.len()),
            period => format!("xp{period}_{code}"),
        };
        identity.name = name_of(&apgcode, cells, identity.period, rule, pace).await;
        Self { apgcode: Some(apgcode), ..identity }
    }

    pub(super) fn without_code(
        Repetition { period, displacement: Cell { x: dx, y: dy } }: Repetition,
        lattice: Lattice,
    ) -> Self {
        Self { period, dx, dy, apgcode: None, name: None, lattice }
    }

    /// Whether it has one of Catagolue's codes for growth. Its period is then its engine's, or else 0.
    pub fn grows(&self) -> bool {
        self.apgcode.as_ref().is_some_and(|code| !code.starts_with('x'))
    }

    pub fn moves(&self) -> bool {
        (self.dx, self.dy) != (0, 0)
    }

    /// `still life`, `oscillator`, `spaceship` or `growing pattern`.
    pub fn kind(&self) -> &'static str {
        match self.period {
            _ if self.grows() => "growing pattern",
            _ if self.moves() => "spaceship",
            1 => "still life",
            _ => "oscillator",
        }
    }

    pub fn repetition(&self) -> Repetition {
        Repetition { period: self.period, displacement: Cell::new(self.dx, self.dy) }
    }

    pub fn speed(&self) -> String {
        self.repetition().speed(self.lattice)
    }

    pub(super) fn is_eater(&self) -> bool {
        self.name.is_some_and(|name| name.starts_with("eater"))
    }

    /// Its name, or else its apgcode, or its period if it is too large for one.
    pub fn label(&self) -> String {
        self.name.or(self.apgcode.as_deref()).map_or_else(|| format!("period {}", self.period), String::from)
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
            write!(out, ", {}, heading {}", self.speed(), self.repetition().heading(self.lattice))?;
        }
        if self.name.is_none()
            && let Some(code) = &self.apgcode
        {
            write!(out, ", {code}")?;
        }
        Ok(())
    }
}

/// The period and the displacement with which a world comes back to its shape, within `limit`
/// generations. In a bounded world it must also be in the same place. The error says why it did not.
pub async fn repetition(start: &World, limit: u64, pace: &Pace) -> Result<Repetition, AnalysisError> {
    let first = start.cells.bounds().ok_or(AnalysisError::NoCells)?;
    let mut evolver = Evolver::new(Settings::default());
    let mut now = start.clone();
    let patience = limit.div_ceil(MAX_PERIOD);
    let max_work = max_leaf_steps(start) * patience;
    let mut work = 0u64;
    let mut extra_work = 0u64;
    for period in 1..=limit {
        now = evolver.advance(&now, &UBig::ONE, pace).await.finished()?;
        if now.cells.is_empty() {
            return Err(AnalysisError::DiesOut(period));
        }
        if now.odd_phase == start.odd_phase
            && now.cells.root().population() == start.cells.root().population()
            && let Some(bounds) = now.cells.bounds().filter(|bounds| bounds.size() == first.size())
            && (bounds == first || !start.rule.topology.is_bounded())
            && start.rule.misalignment(&bounds.min) == start.rule.misalignment(&first.min)
            && now.cells == start.cells.translated(&(&bounds.min - &first.min))
        {
            let displacement = as_cell(&(&bounds.min - &first.min)).unwrap_or_default();
            return Ok(Repetition { period, displacement });
        }
        let [before, after] = [start, &now].map(|world| world.cells.root());
        work = work.saturating_add(after.leaves());
        extra_work = extra_work.saturating_add(after.leaves().saturating_sub(before.leaves().saturating_mul(2)));
        let extra_cells = after.population().saturating_sub(before.population().saturating_mul(4));
        if work > max_work
            || extra_work > patience * MAX_EXTRA_WORK / cost_of_leaf(start)
            || extra_cells > MAX_EXTRA_CELLS
        {
            break;
        }
        pace.report((period as f32 / limit as f32).max(work as f32 / max_work as f32));
    }
    Err(AnalysisError::DoesNotRepeat(now.generation - &start.generation))
}

/// The cells that matter, at the origin of the unbounded plane.
pub(super) fn on_the_plane(world: &World) -> World {
    let world = world.without_idle_marks();
    let origin = world.cells.bounds().map(|bounds| world.rule.aligned(&bounds.min)).unwrap_or_default();
    let cells = world.cells.translated(&-&origin);
    World { rule: world.rule.unbounded(), cells, ..world }
}

/// Runs the cells until their shape comes back. The error says why it did not. What depends on a world's edges has no
/// code, since a code stands for an object on the unbounded plane.
pub async fn identify(world: &World, pace: &Pace) -> Result<Identity, AnalysisError> {
    identify_within(world, MAX_PERIOD, pace).await
}

/// The same, with periods up to `limit`.
pub async fn identify_within(world: &World, limit: u64, pace: &Pace) -> Result<Identity, AnalysisError> {
    if !world.rule.topology.is_bounded() {
        return identify_on_the_plane(world, limit, pace).await;
    }
    let start = world.without_idle_marks();
    if let Ok(identity) = identify_on_the_plane(world, limit, pace).await {
        let later =
            Evolver::new(Settings::default()).advance(&start, &identity.period.into(), pace).await.finished()?;
        let keeps_its_cells = later.cells.root().population() == start.cells.root().population();
        // A ship may have crossed an edge meanwhile.
        if later.cells == start.cells || (identity.moves() && keeps_its_cells) {
            return Ok(identity);
        }
    }
    Ok(Identity::without_code(repetition(&start, limit, pace).await?, world.rule.lattice()))
}

async fn identify_on_the_plane(world: &World, limit: u64, pace: &Pace) -> Result<Identity, AnalysisError> {
    let start = on_the_plane(world);
    let repetition = repetition(&start, limit, pace).await?;
    let is_too_wide = start.cells.bounds().is_none_or(|bounds| bounds.size().bits() > MAX_CODED_SIDE_BITS);
    if is_too_wide || start.cells.root().population() > MAX_CODED_CELLS {
        return Ok(Identity::without_code(repetition, world.rule.lattice()));
    }
    let coder = Coder::new(&start.rule);
    let mut evolver = Evolver::new(Settings::default());
    let mut now = start.clone();
    let mut code = None;
    for _ in 0..repetition.period {
        if !now.odd_phase {
            code = coder.best(&list_of(&now.cells.compact()), code);
        }
        now = evolver.advance(&now, &UBig::ONE, pace).await.finished()?;
    }
    Ok(Identity::new(repetition, &list_of(&start.cells.compact()), code, &start.rule, pace).await)
}
