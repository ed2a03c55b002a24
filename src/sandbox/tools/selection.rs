//! The commands that work on a selection.

use dashu_int::{IBig, UBig};

use crate::engine::{EngineError, Evolver, Settings};
use crate::pattern::random::{self, Amount, ScatterError};
use crate::pattern::{Blend, Cell, Lattice, Pattern, Point, Rect, TooManyHexagons, Turn};
use crate::sandbox::notices::Notices;
use crate::sandbox::tab::{Change, StepKind, Tab, Version};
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
    tab.select(tab.selected_cells().bounds());
}

pub fn erase(tab: &mut Tab) {
    replace(tab, StepKind::Erase, &Pattern::default(), None);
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

/// Turns the selection about its middle.
pub fn turn(tab: &mut Tab, turn: Turn) -> Result<(), TooManyHexagons> {
    let Some(area) = tab.selection() else { return Ok(()) };
    let cells = tab.selected_cells();
    let (cells, area) = match tab.world().rule.lattice() {
        Lattice::Square => turned_squares(&cells, area, turn),
        Lattice::Hexagonal => turned_hexagons(&cells, area, turn)?,
    };
    replace(tab, if turn.swap { StepKind::Rotate } else { StepKind::Mirror }, &cells, Some(area));
    Ok(())
}

/// A turned area of hexagons is no area of rows and columns. The new one just holds the cells, and has the same middle
/// cell, so that six turns come back to the same place.
fn turned_hexagons(cells: &Pattern, area: &Rect, turn: Turn) -> Result<(Pattern, Rect), TooManyHexagons> {
    let pivot = area.centre();
    let turned = cells.translated(&-&pivot).turned_on(Lattice::Hexagonal, turn)?;
    let Some(bounds) = turned.bounds() else { return Ok((turned, area.clone())) };
    let around = bounds.union(&Rect::spanning(&-&bounds.min, &-&bounds.max));
    Ok((turned.translated(&pivot), around.translated(&pivot)))
}

fn turned_squares(cells: &Pattern, area: &Rect, turn: Turn) -> (Pattern, Rect) {
    let turned = Rect::spanning(&turn.point(&area.min), &turn.point(&area.max));
    // Halves round toward zero, so that turning back, or four times, returns to the same place.
    let slack = &area.size() - &turned.size();
    let shift = &(&area.min + &Point::new(slack.x / 2, slack.y / 2)) - &turned.min;
    (cells.turned(turn).translated(&shift), turned.translated(&shift))
}

/// Swaps the selection's cells for others, which lie in `area`.
pub(super) fn replace(tab: &mut Tab, kind: StepKind, cells: &Pattern, area: Option<Rect>) {
    let Some(old) = tab.selection() else { return };
    tab.apply(Change::Cells(kind, tab.world().cells.outside(old).blend(Blend::Or, cells)));
    tab.select(area);
}

/// Why an area was not filled or advanced.
#[derive(Debug, thiserror::Error)]
pub enum FillError {
    #[error("The view is outside the world. Fit brings it back.")]
    OutsideTheWorld,
    #[error("Under a rule that flashes the whole plane, one area cannot advance alone.")]
    Flashes,
    #[error("Cannot advance the area: {0}.")]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Scatter(#[from] ScatterError),
}

/// New cells for an area, worked out as a task.
pub struct Filling {
    kind: StepKind,
    area: Rect,
    cells: Pattern,
    /// What they were worked out from, if that matters.
    basis: Option<Version>,
}

impl Filling {
    pub fn lay(self, tab: &mut Tab, notices: &mut Notices) {
        if self.basis.is_some_and(|basis| basis != tab.version()) {
            return notices.tell("The world changed, so the area was not advanced.");
        }
        tab.apply(Change::Cells(self.kind, tab.world().cells.outside(&self.area).blend(Blend::Or, &self.cells)));
        if self.kind == StepKind::Random {
            tab.bring_into_view(&self.area);
        }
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
        Ok(Filling { kind: StepKind::Random, area, cells, basis: None })
    })
}

/// The selection's cells live one generation as if alone, and stay within it.
pub fn advance(tab: &Tab, settings: Settings) -> Option<Task<Result<Filling, FillError>>> {
    let area = tab.selection()?.clone();
    let part = tab.world().with_cells(&tab.selected_cells());
    let basis = Some(tab.version());
    Some(Task::new("Advancing", Effect::Changes(tab.id()), async move |pace| {
        if part.rule.flashes() {
            return Err(FillError::Flashes);
        }
        let next = Evolver::new(settings).advance(&part, &UBig::ONE, pace).await.finished()?;
        Ok(Filling { kind: StepKind::Advance, cells: next.cells.inside(&area), area, basis })
    }))
}
