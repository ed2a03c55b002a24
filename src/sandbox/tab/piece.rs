//! The selection, and the cells that float in it.
//!
//! A floating piece is part of the world like any other cells, so it is saved and run with them. The tab only remembers
//! which cells are the piece and which lie beneath it, until something else changes the world or the selection.

use std::rc::Rc;

use super::Tab;
use crate::pattern::{Pattern, Point, Rect};

/// Selected cells that are kept apart from their neighbours.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Some may lie outside a bounded world, and come back when the piece does.
    pub cells: Pattern,
    /// All the other cells.
    pub beneath: Pattern,
    /// What it turns about.
    pub area: Rect,
    /// It was chosen cell by cell, so its area means nothing without it.
    pub is_picked: bool,
    /// The one that took it.
    pub lasso: Option<Lasso>,
}

#[derive(Clone, Debug)]
pub struct Lasso {
    pub corners: Vec<Point>,
    /// All the cells that it goes round, dead ones too.
    pub inside: Pattern,
}

impl Lasso {
    pub fn translated(&self, by: &Point) -> Self {
        Self { corners: self.corners.iter().map(|corner| corner + by).collect(), inside: self.inside.translated(by) }
    }
}

/// All that is selected, to be put back later.
#[derive(Clone, Default)]
pub struct Selection {
    area: Option<Rect>,
    piece: Option<Rc<Piece>>,
}

impl Tab {
    pub fn selection(&self) -> Option<&Rect> {
        self.state.selection.as_ref()
    }

    pub fn piece(&self) -> Option<&Piece> {
        self.state.piece.as_deref()
    }

    pub fn lasso(&self) -> Option<&Lasso> {
        self.piece()?.lasso.as_ref()
    }

    /// Selects as much of the area as is in the world, and puts down any piece.
    pub fn select(&mut self, area: Option<Rect>) {
        self.state.selection = area.and_then(|area| self.world().rule.topology.clip(&area));
        self.state.piece = None;
    }

    /// Selects a piece that, with what is beneath it, makes up the world.
    pub fn float(&mut self, piece: Piece) {
        self.select(Some(piece.area.clone()));
        self.state.piece = self.state.selection.is_some().then(|| Rc::new(piece));
    }

    pub fn whole_selection(&self) -> Selection {
        Selection { area: self.state.selection.clone(), piece: self.state.piece.clone() }
    }

    /// The world must not have changed since the selection was taken.
    pub fn restore_selection(&mut self, Selection { area, piece }: Selection) {
        self.state.selection = area;
        self.state.piece = piece;
    }

    /// The cells in the selection, or all of them if there is none.
    pub fn selected_cells(&self) -> Pattern {
        let cells = &self.world().cells;
        match (self.piece(), self.selection()) {
            (Some(piece), _) => self.world().rule.topology.confine(&piece.cells),
            (None, Some(area)) => cells.inside(area),
            (None, None) => cells.clone(),
        }
    }

    /// What would be left without the selection's cells.
    pub fn unselected_cells(&self) -> Pattern {
        let outside = || self.selection().map(|area| self.world().cells.outside(area));
        self.piece().map(|piece| piece.beneath.clone()).or_else(outside).unwrap_or_default()
    }

    /// For when the world is about to change beneath a piece.
    pub(super) fn put_piece_down(&mut self) {
        if self.state.piece.take().is_some_and(|piece| piece.is_picked) {
            self.state.selection = None;
        }
    }
}
