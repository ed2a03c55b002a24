//! Selecting cells and not an area: an object by a click, or whatever a lasso goes round.

use super::edit::{EditError, Editing, Outcome};
use crate::analysis;
use crate::job::Pace;
use crate::pattern::{Blend, Builder, MAX_SMALL_LEVEL, Pattern, Point, Rect};
use crate::sandbox::tab::{Lasso, Piece, Tab};
use crate::world::World;

const MAX_LASSOED: u64 = 20_000_000;
/// The inside of a lasso is built cell by cell, so the area of its box is limited.
const MAX_INSIDE_AREA: i64 = 1 << 24;

/// Adds to the tab's selection, if it has one. Picking what is already selected takes it out again.
pub fn pick_object(tab: &Tab, cell: &Point) -> Option<Editing> {
    let world = tab.world().clone();
    let cell = analysis::nearest_live_cell(&world, cell)?;
    Some(pick(tab, Vec::new(), async move |pace| Ok(analysis::cells_of_thing_at(&world, &cell, pace).await)))
}

pub fn lasso(tab: &Tab, corners: Vec<Point>) -> Editing {
    let world = tab.world().clone();
    pick(tab, corners.clone(), async move |pace| lassoed(&world, &corners, pace).await.ok_or(EditError::TooMuchToLasso))
}

/// The corners are those of the lasso, if one was used.
fn pick(
    tab: &Tab,
    corners: Vec<Point>,
    find: impl AsyncFnOnce(&Pace) -> Result<Pattern, EditError> + Send + 'static,
) -> Editing {
    let (selected, beneath) = match tab.selection() {
        Some(_) => (tab.selected_cells(), tab.unselected_cells()),
        None => (Pattern::default(), tab.world().cells.clone()),
    };
    Editing::new("Selecting", tab, async move |pace| {
        let found = find(pace).await?;
        let is_selected = found.blend_paced(Blend::Subtract, &selected, pace).await.is_empty();
        let [gains, loses] = if is_selected { [Blend::Subtract, Blend::Or] } else { [Blend::Or, Blend::Subtract] };
        let cells = selected.blend_paced(gains, &found, pace).await;
        let beneath = beneath.blend_paced(loses, &found, pace).await;
        let inside = if selected.is_empty() { inside_of(&corners, pace).await } else { None };
        // A lasso round nothing is still something to fill.
        let area = cells.bounds().or_else(|| inside.as_ref()?.bounds());
        let lasso = inside.map(|inside| Lasso { corners, inside });
        let piece = area.map(|area| Piece { cells, beneath, area, is_picked: true, lasso });
        Ok(Outcome::Picked(piece.map(Box::new)))
    })
}

/// The cells whose middles lie within the polygon, or on its left or upper sides.
async fn lassoed(world: &World, corners: &[Point], pace: &Pace) -> Option<Pattern> {
    let bounds = bounds_of(corners)?;
    let near = world.cells.inside(&bounds).compact();
    (near.level() <= MAX_SMALL_LEVEL && near.root().population() <= MAX_LASSOED).then_some(())?;
    let corners = relative_to(near.centre(), corners);
    let mut caught = Builder::default();
    let mut row = None;
    let mut crossings = Vec::new();
    for (x, y) in near.cells() {
        if row.replace(y) != Some(y) {
            crossings = crossings_of_row(&corners, y as f64);
            pace.yield_if_due().await;
        }
        if crossings.partition_point(|&crossing| crossing <= x as f64) % 2 == 1 {
            caught.set(x, y);
        }
    }
    Some(near.blend_paced(Blend::And, &caught.finish(pace).await.translated(near.centre()), pace).await)
}

/// Like [`lassoed`] in a world that is full, unless that is too much.
async fn inside_of(corners: &[Point], pace: &Pace) -> Option<Pattern> {
    let bounds = bounds_of(corners)?;
    let (_, height) = bounds.size().small().filter(|_| bounds.area() <= MAX_INSIDE_AREA.into())?;
    let corners = relative_to(&bounds.min, corners);
    let mut inside = Builder::default();
    for y in 0..height {
        let crossings = crossings_of_row(&corners, y as f64);
        for &[left, right] in crossings.as_chunks::<2>().0 {
            for x in (left.ceil() as i64)..(right.ceil() as i64) {
                inside.set(x, y);
            }
        }
        pace.yield_if_due().await;
    }
    Some(inside.finish(pace).await.translated(&bounds.min))
}

fn bounds_of(corners: &[Point]) -> Option<Rect> {
    corners.iter().map(|corner| Rect::spanning(corner, corner)).reduce(|all, each| all.union(&each))
}

fn relative_to(origin: &Point, corners: &[Point]) -> Vec<[f64; 2]> {
    let relative = |corner: &Point| [&corner.x - &origin.x, &corner.y - &origin.y];
    corners.iter().map(|corner| relative(corner).map(|value| value.to_f64().value())).collect()
}

/// Where the polygon's sides cross a row, from the left.
fn crossings_of_row(corners: &[[f64; 2]], y: f64) -> Vec<f64> {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let crossing = sides.filter(|(from, to)| (from[1] <= y) != (to[1] <= y));
    let mut crossings: Vec<f64> =
        crossing.map(|(from, to)| from[0] + (to[0] - from[0]) * (y - from[1]) / (to[1] - from[1])).collect();
    crossings.sort_by(f64::total_cmp);
    crossings
}
