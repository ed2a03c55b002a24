//! The names of objects in Conway's Life.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::cells::{Extent, list_of, moved, oriented};
use crate::builtin::{self, Claim};
use crate::engine::Stepper;
use crate::format::Document;
use crate::job::Pace;
use crate::pattern::{Cell, Lattice, Point, Site};

const NAMES: &str = include_str!("../../assets/names.tsv");

/// The name of the object with this apgcode.
pub fn of_code(apgcode: &str) -> Option<&'static str> {
    NAMES.lines().find_map(|line| line.strip_prefix(apgcode)?.strip_prefix('\t'))
}

/// A puffer with a longer period is known only as it starts, since it has too many looks.
pub const LONGEST_PERIOD: u64 = 200;

/// A library shape that does not repeat, and so has no apgcode: it is known by its look.
struct Template {
    description: String,
    /// A gun or a puffer has one for each phase, cut to its own box, without what it has left behind.
    looks: Vec<Vec<Site>>,
    /// How far around it the plane must be empty.
    margin: i64,
}

impl Template {
    async fn of(shape: &Document, claim: &Claim<'_>, pace: &Pace) -> Self {
        let stepper = Stepper::new(&shape.world.rule);
        let period = claim.period.filter(|&period| period <= LONGEST_PERIOD);
        let mut phases = vec![list_of(&shape.world.cells.recentred(&Point::ORIGIN))];
        // The first period may be only a run-up.
        for time in 1..period.map_or(0, |period| 2 * period as usize) {
            phases.push(stepper.step(&phases[time - 1], false));
            pace.yield_if_due().await;
        }
        let extent = Extent::of(&phases[0]);
        let slowness = claim.slowness().unwrap_or(i64::MAX);
        let look = |time: usize, heading: Cell| {
            let back = time as i64 / slowness;
            let mut cells = moved(&phases[time], -heading * back);
            cells.retain(|&cell| Extent::of(&[cell]).is_within(0, &extent));
            cells
        };
        let headings = [Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0), Cell::new(0, -1)];
        let heading = headings.into_iter().max_by_key(|&heading| look(phases.len() - 1, heading).len());
        let mut looks: Vec<_> = (0..phases.len()).map(|time| look(time, heading.unwrap_or_default())).collect();
        // A mere scrap could be part of anything.
        looks.retain(|look| 2 * look.len() > phases[0].len());
        looks.sort_unstable();
        looks.dedup();
        let description = format!("{}: {}", shape.about.name, claim.text.trim_end_matches('.').to_lowercase());
        Self { description, looks, margin: if period.is_some() { 0 } else { 2 } }
    }

    /// The templates of the built-in library, which are made on first need.
    async fn all(pace: &Pace) -> &'static [Self] {
        static ALL: OnceLock<Vec<Template>> = OnceLock::new();
        if let Some(all) = ALL.get() {
            return all;
        }
        let mut all = Vec::new();
        for shape in builtin::LIFE.read() {
            if let Some(claim) = Claim::of(&shape).filter(|claim| !claim.repeats()) {
                all.push(Self::of(&shape, &claim, pace).await);
            }
        }
        ALL.get_or_init(|| all)
    }
}

/// The gun, puffer or methuselah from the library of which the cell at the origin is part.
pub async fn of_shape_at_origin(cells: &[Site], pace: &Pace) -> Option<(String, Extent)> {
    let alive: FxHashSet<Cell> = cells.iter().map(|site| site.cell).collect();
    let symmetries = Lattice::Square.symmetries();
    for Template { description, looks, margin } in Template::all(pace).await {
        for look in looks.iter().flat_map(|look| symmetries.iter().map(|&symmetry| oriented(look, symmetry))) {
            let fits = |&anchor: &Cell| look.iter().all(|site| alive.contains(&(site.cell - anchor)));
            for anchor in look.iter().map(|site| site.cell).filter(fits) {
                let extent = Extent::of(&moved(&look, -anchor));
                let near = cells.iter().filter(|&&cell| Extent::of(&[cell]).is_within(*margin, &extent));
                if near.count() == look.len() {
                    return Some((description.clone(), extent));
                }
                pace.yield_if_due().await;
            }
            pace.yield_if_due().await;
        }
    }
    None
}
