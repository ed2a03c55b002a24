//! The commands that work on a selection.

use dashu_int::IBig;

use super::brush::MAX_SYMMETRIC_FILL;
use super::edit::{EditError, Editing, Outcome};
use crate::job::Pace;
use crate::pattern::random::{self, Amount};
use crate::pattern::{Blend, Cell, Pattern, Point, Rect};
use crate::sandbox::action::Mirrors;
use crate::sandbox::tab::{Flips, Piece, StepKind, Tab};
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

/// A change to all the cells in the selection, or to all the others.
#[derive(Clone, Copy, PartialEq)]
pub enum Rewrite {
    Erase,
    EraseOutside,
    Invert,
}

pub fn rewrite(tab: &Tab, how: Rewrite) -> Option<Editing> {
    let area = tab.selection().and(tab.area_to_fill())?;
    let piece = tab.piece().cloned();
    let World { cells: old, rule, .. } = tab.world().clone();
    let previous = tab.previous().clone();
    Some(Editing::new("Changing the cells", tab, async move |pace| {
        let mask = old.filled_like(&area);
        let (kind, cells) = match (how, piece) {
            (Rewrite::Erase, Some(piece)) => (StepKind::Erase, piece.beneath),
            (Rewrite::Erase, None) => (StepKind::Erase, old.blend_paced(Blend::Subtract, &mask, pace).await),
            (Rewrite::EraseOutside, Some(piece)) => (StepKind::EraseOutside, rule.topology.confine(&piece.cells)),
            (Rewrite::EraseOutside, None) => (StepKind::EraseOutside, old.blend_paced(Blend::And, &mask, pace).await),
            (Rewrite::Invert, piece) => {
                let mask = match piece.filter(|piece| piece.is_picked) {
                    Some(piece) => own_part(mask, &piece, pace).await,
                    None => mask,
                };
                let alive = old
                    .blend_paced(Blend::And, &mask, pace)
                    .await
                    .mapped(|state| rule.transition().is_alive(state).into());
                let filled = old.blend_paced(Blend::Or, &mask, pace).await;
                (StepKind::Invert, filled.blend_paced(Blend::Subtract, &alive, pace).await)
            }
        };
        let flipped = cells.blend_paced(Blend::Xor, &old, pace).await;
        let previous = previous.blend_paced(Blend::Subtract, &flipped, pace).await;
        Ok(Outcome::Rewritten(kind, Box::new(Flips { cells, flipped, previous })))
    }))
}

/// The part of its box that belongs to a picked piece: no neighbour, and nothing outside its lasso.
async fn own_part(mut whole: Pattern, piece: &Piece, pace: &Pace) -> Pattern {
    if let Some(lasso) = &piece.lasso {
        let own = lasso.inside.blend_paced(Blend::Or, &piece.cells, pace).await;
        whole = whole.blend_paced(Blend::And, &own, pace).await;
    }
    whole.blend_paced(Blend::Subtract, &piece.beneath, pace).await
}

/// Fills the selection, else the view, at random.
pub fn scatter(tab: &Tab, amount: Amount, seed: u64, mirrors: Mirrors) -> Editing {
    let area = tab.area_to_fill();
    let lattice = tab.view().lattice();
    let states = tab.world().rule.states_in_soups();
    let old = tab.world().cells.clone();
    let picked = tab.piece().filter(|piece| piece.is_picked).cloned();
    Editing::new("Scattering", tab, async move |pace| {
        let area = area.ok_or(EditError::OutsideTheWorld)?;
        let cells = random::scatter(&area, amount, seed, pace).await?;
        let cells = random::in_states(&cells, states, seed, pace).await?;
        let mut cells = match mirrors {
            Mirrors::None => cells,
            _ if cells.root().population() > MAX_SYMMETRIC_FILL => return Err(EditError::TooManyToMirror),
            _ => mirrors.fold(&cells, &area, lattice, pace).await,
        };
        let mut covered = old.filled_like(&area);
        if let Some(piece) = picked {
            covered = own_part(covered, &piece, pace).await;
            cells = cells.blend_paced(Blend::And, &covered, pace).await;
        }
        Ok(Outcome::Scattered { area, covered, cells })
    })
}
