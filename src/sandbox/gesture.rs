//! What pressing, dragging and releasing on the board do.

use super::{Gesture, Sandbox, Tool};
use crate::pattern::{Blend, Pattern, Point, Rect};

/// A slanted line is built cell by cell, so its length is limited.
const MAX_SLANTED_LINE: i64 = 100_000;

pub(super) struct Drag {
    start: Point,
    last: Point,
    has_moved: bool,
    kind: Kind,
}

enum Kind {
    /// The press stopped a run. It draws only if it goes on to be a drag.
    Stopping,
    Stroke {
        erases: bool,
        is_recorded: bool,
    },
    Placing,
    Figure,
    Selecting {
        before: Option<Rect>,
    },
    Moving {
        cells: Pattern,
    },
}

impl Sandbox {
    pub(super) fn gesture(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Hover(cell) => (self.pointer, self.aims_with_keys) = (cell, false),
            Gesture::Press(cell) => self.press(cell, self.tool, self.shelf.is_held),
            Gesture::PressToSelect(cell) => {
                let before = self.desk.state.selection.take();
                self.begin_drag(cell, Kind::Selecting { before });
            }
            Gesture::Drag(cell) => self.drag_to(cell),
            Gesture::Release { keeps_shape } => self.release(keeps_shape),
            Gesture::Cancel => match self.drag.take().map(|drag| drag.kind) {
                Some(Kind::Stroke { is_recorded: true, .. }) => {
                    self.runner.interrupt();
                    self.desk.revoke();
                }
                Some(Kind::Selecting { before }) => self.desk.state.selection = before,
                _ => {}
            },
        }
    }

    fn begin_drag(&mut self, cell: Point, kind: Kind) {
        // Cells that are picked up must not go on evolving where they were.
        if !self.options.runs_while_drawing || matches!(kind, Kind::Moving { .. }) {
            self.runner.stop();
        }
        self.drag = Some(Drag { start: cell.clone(), last: cell, has_moved: false, kind });
    }

    fn press(&mut self, cell: Point, tool: Tool, holds_shape: bool) {
        let is_in_selection = self.desk.state.selection.as_ref().is_some_and(|area| area.contains(&cell));
        let stops_run = self.runner.is_running() && !self.options.runs_while_drawing;
        let kind = match tool {
            _ if holds_shape => Kind::Placing,
            Tool::Hand => return,
            Tool::Select if is_in_selection => Kind::Moving { cells: self.selected_cells() },
            Tool::Select => return self.gesture(Gesture::PressToSelect(cell)),
            _ if stops_run => Kind::Stopping,
            Tool::Line | Tool::Rectangle => Kind::Figure,
            Tool::Draw => Kind::Stroke { erases: self.world().cells.contains(&cell), is_recorded: false },
        };
        self.begin_drag(cell.clone(), kind);
        self.paint_to(&cell);
    }

    fn drag_to(&mut self, cell: Point) {
        if let Some(Drag { kind: Kind::Stopping, start, .. }) = &self.drag {
            self.press(start.clone(), self.tool, false);
        }
        self.paint_to(&cell);
        let Some(drag) = &mut self.drag else { return };
        if let Kind::Selecting { .. } = drag.kind {
            self.desk.state.selection = self.desk.state.world.rule.topology.clip(&Rect::spanning(&drag.start, &cell));
        }
        (drag.last, drag.has_moved) = (cell, true);
    }

    fn paint_to(&mut self, cell: &Point) {
        let Some(Drag { kind: Kind::Stroke { erases, is_recorded }, last, .. }) = &mut self.drag else { return };
        let Some(stroke) = line(last, cell) else { return self.notices.tell("Zoom in to draw.") };
        let world = &self.desk.state.world;
        let painted = world.with_cells(&world.cells.blend(if *erases { Blend::Subtract } else { Blend::Or }, &stroke));
        if painted.cells != world.cells {
            if !std::mem::replace(is_recorded, true) {
                self.desk.record("drawing", false);
            }
            self.runner.interrupt();
            self.desk.change(painted);
        }
    }

    fn release(&mut self, keeps_shape: bool) {
        let ghost = self.ghost();
        let Some(Drag { kind, start, last, has_moved }) = self.drag.take() else { return };
        let cells = self.world().cells.clone();
        match (kind, ghost) {
            (Kind::Placing, Some(shape)) => {
                self.edit("placing", self.shelf.placing.lay(&shape, &cells));
                self.shelf.is_held = keeps_shape;
            }
            (Kind::Figure, Some(figure)) => self.edit("drawing", cells.blend(Blend::Or, &figure)),
            (Kind::Figure, None) => self.notices.tell("Zoom in to draw."),
            (Kind::Moving { .. }, Some(moved)) if has_moved => {
                let area = self.desk.state.selection.as_ref().map(|area| area.translated(&(&last - &start)));
                self.replace_selection("move", &moved, area);
            }
            _ => {}
        }
    }

    pub(super) fn place_in_middle(&mut self) {
        self.press(self.desk.view.centre(), Tool::Draw, self.shelf.is_held);
        self.release(false);
        self.aims_with_keys = true;
    }

    /// Cells that are not yet part of the world. They follow the pointer, or wait in the middle of the view.
    pub fn ghost(&self) -> Option<Pattern> {
        let Some(Drag { start, last, kind, .. }) = &self.drag else {
            let place = self.pointer.clone().unwrap_or_else(|| self.desk.view.centre());
            return Some(self.shelf.held()?.translated(&place));
        };
        match kind {
            Kind::Placing => Some(self.shelf.held()?.translated(last)),
            Kind::Figure if self.tool == Tool::Line => line(start, last),
            Kind::Figure => {
                let area = Rect::spanning(start, last);
                let (full, size) = (Pattern::default().filled_like(&area), area.size());
                Some(if size.x.min(size.y) > 2.into() { full.outside(&area.grown(-1)) } else { full })
            }
            Kind::Moving { cells } => Some(cells.translated(&(last - start))),
            Kind::Stopping | Kind::Stroke { .. } | Kind::Selecting { .. } => None,
        }
    }

    /// The selection, where it would be if the drag ended now.
    pub fn outline(&self) -> Option<Rect> {
        let area = self.desk.state.selection.as_ref()?;
        match &self.drag {
            Some(Drag { kind: Kind::Moving { .. }, start, last, .. }) => Some(area.translated(&(last - start))),
            _ => Some(area.clone()),
        }
    }

    /// Whether a drag on the board pans it.
    pub fn has_hand(&self) -> bool {
        self.tool == Tool::Hand && !self.shelf.is_held
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }
}

/// The cells from one to another, without gaps.
fn line(from: &Point, to: &Point) -> Option<Pattern> {
    if from.x == to.x || from.y == to.y {
        return Some(Pattern::default().filled_like(&Rect::spanning(from, to)));
    }
    let (dx, dy) = (to - from).small()?;
    let length = Some(dx.saturating_abs().max(dy.saturating_abs())).filter(|&length| length <= MAX_SLANTED_LINE)?;
    let along = |total: i64, step: i64| (2 * total * step + length).div_euclid(2 * length);
    Some(Pattern::from_cells((0..=length).map(|step| (along(dx, step), along(dy, step)))).translated(from))
}
