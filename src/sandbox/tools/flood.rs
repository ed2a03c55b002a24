//! Flood fill. It stays within the selection, or else the view.

use super::drag::{Drag, Press, Response, ShiftKey, ToolContext};
use super::edit::{EditError, Editing, Outcome};
use super::figure::painted;
use crate::job::Pace;
use crate::pattern::{Blend, Builder, Cell, Lattice, Pattern, Point, Rect};
use crate::sandbox::tab::{StepKind, Tab};

const MAX_AREA: i64 = 1 << 24;
/// The last two are neighbours only among hexagons.
const STEPS: [Cell; 6] =
    [Cell::new(1, 0), Cell::new(-1, 0), Cell::new(0, 1), Cell::new(0, -1), Cell::new(1, 1), Cell::new(-1, -1)];

pub fn begin(_press: &Press, _context: &mut ToolContext) -> Response {
    Response::Drag(Box::new(Flooding))
}

struct Flooding;

impl Drag for Flooding {
    fn release(self: Box<Self>, press: Press, _shift: ShiftKey, context: &mut ToolContext) -> Option<Editing> {
        flood(context.tab, press.last, press.state)
    }
}

/// It erases if it starts on a cell that has the state already.
fn flood(tab: &Tab, start: Point, state: u8) -> Option<Editing> {
    let area = tab.area_to_fill().filter(|area| area.contains(&start))?;
    let lassoed = tab.lasso().map(|lasso| lasso.inside.clone());
    let piece = tab.piece().cloned();
    lassoed.as_ref().is_none_or(|lassoed| lassoed.state_at(&start) != 0).then_some(())?;
    let cells = tab.world().cells.clone();
    let steps = if tab.world().rule.lattice() == Lattice::Hexagonal { &STEPS[..] } else { &STEPS[..4] };
    let state = if cells.state_at(&start) == state { 0 } else { state };
    Some(Editing::new("Filling", tab, async move |pace| {
        let region =
            region(&cells, &area, lassoed.as_ref(), &start, steps, pace).await.ok_or(EditError::TooLargeToFill)?;
        let region = region.recentred_paced(cells.centre(), pace).await;
        let cells = painted(&cells, &region, state);
        // What was picked stays selected, or the next fill would have the whole view.
        let Some(mut piece) = piece else { return Ok(Outcome::Drawn(cells)) };
        piece.cells = painted(&piece.cells, &region, state);
        piece.beneath = piece.beneath.blend_paced(Blend::Subtract, &region, pace).await;
        piece.area = piece.cells.bounds().map_or(piece.area.clone(), |bounds| bounds.union(&piece.area));
        Ok(Outcome::Handled { kind: StepKind::Drawing, piece: Box::new(piece), cells, warning: None })
    }))
}

/// The cells that steps through the start's own state can reach.
async fn region(
    cells: &Pattern,
    area: &Rect,
    lassoed: Option<&Pattern>,
    start: &Point,
    steps: &[Cell],
    pace: &Pace,
) -> Option<Pattern> {
    let (width, height) = area.size().small().filter(|_| area.area() <= MAX_AREA.into())?;
    let index = |cell: Cell| (cell.y * width + cell.x) as usize;
    let wanted = cells.state_at(start);
    let mut is_open = vec![wanted == 0; (width * height) as usize];
    for (count, site) in cells.inside(area).recentred(&area.min).sites().enumerate() {
        is_open[index(site.cell)] = site.state == wanted;
        if count.is_multiple_of(1 << 14) {
            pace.yield_if_due().await;
        }
    }
    if let Some(lassoed) = lassoed {
        let outside = lassoed.filled_like(area).blend(Blend::Subtract, lassoed);
        for (count, site) in outside.recentred(&area.min).sites().enumerate() {
            is_open[index(site.cell)] = false;
            if count.is_multiple_of(1 << 14) {
                pace.yield_if_due().await;
            }
        }
    }
    let (x, y) = (start - &area.min).small()?;
    let mut waiting = std::collections::VecDeque::from([Cell { x, y }]);
    let mut region = Builder::default();
    let mut count = 0usize;
    while let Some(cell) = waiting.pop_front() {
        region.set(cell.x, cell.y);
        for next in steps.iter().map(|&step| cell + step) {
            if (0..width).contains(&next.x)
                && (0..height).contains(&next.y)
                && std::mem::take(&mut is_open[index(next)])
            {
                waiting.push_back(next);
            }
        }
        count += 1;
        if count.is_multiple_of(1 << 14) {
            pace.reached(count, is_open.len()).await;
        }
    }
    Some(region.finish(pace).await.translated(&area.min))
}
