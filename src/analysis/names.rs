//! The names of objects in Conway's Life.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::cells::{Extent, moved, orientations};
use super::identity::list_of;
use crate::builtin::{self, Claim};
use crate::engine::{Cell, next_generation};
use crate::job::Pace;
use crate::rule::Rule;

const NAMES: &str = include_str!("../../assets/names.tsv");

pub fn of_code(apgcode: &str) -> Option<&'static str> {
    NAMES.lines().find_map(|line| line.strip_prefix(apgcode)?.strip_prefix('\t'))
}

/// A library shape that does not repeat, and so has no apgcode: it is known by its look.
struct Template {
    description: String,
    /// A gun has one for each phase, cut to its own box, without the gliders that have left.
    looks: Vec<Vec<Cell>>,
    /// How far around it the plane must be empty.
    margin: i64,
}

static TEMPLATES: LazyLock<Vec<Template>> = LazyLock::new(|| {
    let (table, shapes) = (Rule::default().stored_table(false), builtin::LIFE.read());
    let template = |shape: &crate::format::Document| {
        let claim = Claim::of(shape).filter(|claim| !claim.repeats())?;
        let start = list_of(&shape.world.cells.recentred(&crate::pattern::Point::ORIGIN));
        let (extent, is_gun) = (Extent::of(&start), claim.kind == "Gun");
        let phases = std::iter::successors(Some(start), |cells| Some(next_generation(cells, &table)));
        let inside =
            |cells: Vec<Cell>| cells.into_iter().filter(|&cell| Extent::of(&[cell]).is_within(0, &extent)).collect();
        let count = claim.period.filter(|_| is_gun).map_or(1, |period| 2 * period as usize);
        let mut looks: Vec<Vec<Cell>> = phases.take(count).map(inside).collect();
        looks.sort_unstable();
        looks.dedup();
        let description = format!("{}: {}", shape.about.name, claim.text.trim_end_matches('.').to_lowercase());
        Some(Template { description, looks, margin: if is_gun { 0 } else { 2 } })
    };
    shapes.iter().filter_map(template).collect()
});

/// The gun, puffer or methuselah from the library of which the cell at the origin is part.
pub async fn of_shape_at_origin(cells: &[Cell], pace: &Pace) -> Option<(String, Extent)> {
    let alive: FxHashSet<Cell> = cells.iter().copied().collect();
    for Template { description, looks, margin } in TEMPLATES.iter() {
        for look in looks.iter().flat_map(|look| orientations(look)) {
            let fits = |anchor: &&Cell| look.iter().all(|cell| alive.contains(&(cell.0 - anchor.0, cell.1 - anchor.1)));
            for anchor in look.iter().filter(fits) {
                let extent = Extent::of(&moved(&look, (-anchor.0, -anchor.1)));
                if cells.iter().filter(|&&cell| Extent::of(&[cell]).is_within(*margin, &extent)).count() == look.len() {
                    return Some((description.clone(), extent));
                }
                pace.breathe().await;
            }
            pace.breathe().await;
        }
    }
    None
}
