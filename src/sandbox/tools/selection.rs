//! The commands that work on a selection.

use dashu_int::IBig;

use crate::pattern::random::{self, Amount, ScatterError};
use crate::pattern::{Blend, Cell, Pattern, Point, Rect};
use crate::sandbox::tab::{Change, Piece, StepKind, Tab};
use crate::sandbox::tasks::{Effect, Task};
use crate::world::World;

pub fn select_all(tab: &mut Tab) {
    let world = tab.world();
    tab.select(world.rule.topology.area().or(world.cells.bounds()));
}

/// Moves one corner of the selection by a cell, or far out by enough to see. Without a selection, one begins in the
/// middle of the view. `anchor` is the corner that stayed last time; gives the one that stays now.
pub(super) fn outline(tab: &mut Tab, anchor: Option<Point>, Cell { x, y }: Cell) -> Point {
    const LEAST_PIXELS: f32 = 5.0;
    let view = tab.view();
    let Some(area) = tab.selection() else {
        let centre = view.centre();
        tab.select(Some(Rect::spanning(&centre, &centre)));
        return centre;
    };
    let is_corner =
        |cell: &Point| [&area.min.x, &area.max.x].contains(&&cell.x) && [&area.min.y, &area.max.y].contains(&&cell.y);
    let anchor = anchor.filter(is_corner).unwrap_or(area.min.clone());
    let stride = IBig::from((LEAST_PIXELS / view.texel()).ceil() as i64) << view.zoom().shift();
    let corner = &(&(&area.min + &area.max) - &anchor) + &Point::new(&stride * x, &stride * y);
    let outlined = Rect::spanning(&anchor, &corner);
    tab.bring_into_view(&outlined);
    tab.select(Some(outlined));
    anchor
}

pub fn shrink(tab: &mut Tab) {
    let bounds = tab.selected_cells().bounds();
    match (tab.piece(), bounds) {
        (Some(piece), Some(area)) => tab.float(Piece { area, ..piece.clone() }),
        (_, bounds) => tab.select(bounds),
    }
}

pub fn erase(tab: &mut Tab) {
    tab.apply(Change::Cells(StepKind::Erase, tab.unselected_cells()));
    tab.select(None);
}

pub fn erase_outside(tab: &mut Tab) {
    tab.apply(Change::Cells(StepKind::EraseOutside, tab.selected_cells()));
}

pub fn invert(tab: &mut Tab) {
    let Some(area) = tab.selection() else { return };
    let World { cells, rule, .. } = tab.world();
    let alive = cells.inside(area).mapped(|state| rule.law().is_alive(state).into());
    let inverted = cells.blend(Blend::Or, &cells.filled_like(area)).blend(Blend::Subtract, &alive);
    tab.apply(Change::Cells(StepKind::Invert, inverted));
}

/// Why an area was not filled.
#[derive(Debug, thiserror::Error)]
pub enum FillError {
    #[error("The view is outside the world. Fit brings it back.")]
    OutsideTheWorld,
    #[error(transparent)]
    Scatter(#[from] ScatterError),
}

/// Random cells for an area, worked out as a task.
pub struct Filling {
    area: Rect,
    cells: Pattern,
}

impl Filling {
    pub fn lay(self, tab: &mut Tab) {
        tab.apply(Change::Cells(StepKind::Random, tab.world().cells.outside(&self.area).blend(Blend::Or, &self.cells)));
        tab.bring_into_view(&self.area);
    }
}

/// Fills the selection, else the view, at random.
pub fn scatter(tab: &Tab, amount: Amount, seed: u64) -> Task<Result<Filling, FillError>> {
    let area = tab.area_to_fill();
    let states = tab.world().rule.states_in_soups();
    Task::new("Scattering", Effect::Changes(tab.id()), async move |pace| {
        let area = area.ok_or(FillError::OutsideTheWorld)?;
        let cells = random::scatter(&area, amount, seed, pace).await?;
        let cells = random::in_states(&cells, states, seed, pace).await?;
        Ok(Filling { area, cells })
    })
}
