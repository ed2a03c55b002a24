//! Drawing, figures, selecting and placing: a gesture becomes an edit.

mod figure;
pub mod rule;
pub mod selection;

use super::action::Gesture;
use super::library::Library;
use super::notices::Notices;
use super::tab::{Change, Revision, StepKind, Tab, TabId};
use crate::pattern::{Blend, Cell, Pattern, Point, Rect};

const TOO_FAR_OUT: &str = "Zoom in to draw.";

/// What a press on the board does, unless a shape is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Line,
    Rectangle,
    Select,
    Hand,
    /// Takes the state of a cell to draw with.
    Dropper,
}

/// Whether the world is moving under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Paused,
    /// A press stops it.
    Running,
    /// The player has chosen to draw on it as it goes.
    RunningOn,
}

/// What a gesture works on.
pub struct Board<'a> {
    pub tab: &'a mut Tab,
    pub library: &'a mut Library,
    pub notices: &'a mut Notices,
    pub motion: Motion,
}

/// The tool in hand, and what the pointer is doing with it.
#[derive(Default)]
pub struct Tools {
    tool: Tool,
    /// The state to draw in, if the player has chosen one.
    state: Option<u8>,
    pointer: Option<Point>,
    aims_with_keys: bool,
    /// The corner that stays while the keys outline an area.
    anchor: Option<Point>,
    drag: Option<Drag>,
    /// The drag under way began on a running world.
    has_stopped_run: bool,
}

/// A press that has not yet been released.
struct Drag {
    kind: DragKind,
    start: Point,
    last: Point,
    has_moved: bool,
    /// It is over if anything else changes the tab.
    tab: TabId,
    revision: Revision,
}

/// What a drag is doing.
enum DragKind {
    /// The press stopped a run. It draws only if it goes on to be a drag.
    Stopping,
    Stroke {
        state: u8,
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

impl Tools {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// The state that is drawn: the chosen one if the tab's rule has a choice and has that state, and otherwise 1.
    pub fn state(&self, tab: &Tab) -> u8 {
        let states = tab.world().rule.states();
        self.state.filter(|&state| states > 2 && usize::from(state) < states).unwrap_or(1)
    }

    /// Choosing a state is for drawing with it.
    pub(super) fn choose_state(&mut self, state: u8, library: &mut Library) {
        self.state = Some(state);
        self.take_up(if matches!(self.tool, Tool::Line | Tool::Rectangle) { self.tool } else { Tool::Draw }, library);
    }

    /// The cell under the pointer, while that is over the board.
    pub fn pointer(&self) -> Option<&Point> {
        self.pointer.as_ref()
    }

    /// Whether the player last drew with the keyboard, in the middle of the view.
    pub fn aims_with_keys(&self) -> bool {
        self.aims_with_keys
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Whether taking back the drag should let the world run again.
    pub(super) fn has_stopped_run(&self) -> bool {
        self.is_dragging() && self.has_stopped_run
    }

    pub(super) fn outline_with_keys(&mut self, direction: Cell, tab: &mut Tab) {
        self.anchor = Some(selection::outline(tab, self.anchor.take(), direction));
    }

    /// Cells that are picked up must not go on evolving where they were.
    pub(super) fn needs_a_still_world(&self, motion: Motion) -> bool {
        let is_moving_cells = matches!(self.drag, Some(Drag { kind: DragKind::Moving { .. }, .. }));
        is_moving_cells || (self.is_dragging() && motion != Motion::RunningOn)
    }

    pub(super) fn has_hand(&self, library: &Library) -> bool {
        self.tool == Tool::Hand && library.held().is_none()
    }

    pub(super) fn take_up(&mut self, tool: Tool, library: &mut Library) {
        self.tool = tool;
        self.drag = None;
        library.put_down();
    }

    /// What the drag has done so far stays.
    pub(super) fn end_drag(&mut self) {
        self.drag = None;
    }

    /// Ends a drag if its tab is no longer showing, or something else has changed it.
    pub(super) fn follow(&mut self, tab: &Tab) {
        if self.tool == Tool::Dropper && tab.world().rule.states() == 2 {
            self.tool = Tool::Draw;
        }
        self.drag.take_if(|drag| drag.tab != tab.id() || drag.revision != tab.revision());
    }

    pub(super) fn handle(&mut self, gesture: Gesture, board: &mut Board) {
        if !self.is_dragging() {
            self.has_stopped_run = board.motion != Motion::Paused;
        }
        match gesture {
            Gesture::Hover(cell) => {
                self.pointer = cell;
                self.aims_with_keys = false;
            }
            Gesture::Press(cell) => self.press(cell, self.tool, board),
            Gesture::PressToSelect(cell) => self.begin_selecting(cell, board.tab),
            Gesture::Drag(cell) => self.drag_to(cell, board),
            Gesture::Skip(cell) => match &mut self.drag {
                Some(Drag { kind: DragKind::Stroke { .. } | DragKind::Stopping, start, last, .. }) => {
                    start.clone_from(&cell);
                    *last = cell;
                }
                _ => self.drag_to(cell, board),
            },
            Gesture::Release { keeps_shape } => {
                let was_placing = matches!(self.drag, Some(Drag { kind: DragKind::Placing, .. }));
                self.release(board);
                if was_placing && keeps_shape {
                    board.library.take_up_again();
                }
            }
            Gesture::Cancel => match self.drag.take().map(|drag| drag.kind) {
                Some(DragKind::Stroke { is_recorded: true, .. }) => board.tab.apply(Change::TakeBack),
                Some(DragKind::Selecting { before }) => board.tab.select(before),
                _ => {}
            },
        }
    }

    /// Clicks in the middle of the view, with the pencil or the held shape.
    pub(super) fn place_in_middle(&mut self, board: &mut Board) {
        self.press(board.tab.view().centre(), Tool::Draw, board);
        self.release(board);
        self.aims_with_keys = true;
    }

    /// Cells that are not yet part of the world. They follow the pointer, or wait in the middle of the view.
    pub(super) fn ghost(&self, tab: &Tab, library: &Library) -> Option<Pattern> {
        let Some(Drag { start, last, kind, .. }) = &self.drag else {
            let shape = library.held()?;
            return Some(shape.translated(&self.pointer.clone().unwrap_or_else(|| tab.view().centre())));
        };
        match kind {
            DragKind::Placing => Some(library.held()?.translated(last)),
            DragKind::Figure => {
                let figure =
                    if self.tool == Tool::Line { figure::line(start, last)? } else { figure::rectangle(start, last) };
                Some(figure.mapped(|_| self.state(tab).max(1)))
            }
            DragKind::Moving { cells } => Some(cells.translated(&(last - start))),
            DragKind::Stopping | DragKind::Stroke { .. } | DragKind::Selecting { .. } => None,
        }
    }

    /// The selection, where it would be if the drag ended now.
    pub(super) fn outline(&self, tab: &Tab) -> Option<Rect> {
        let area = tab.selection()?;
        match &self.drag {
            Some(Drag { kind: DragKind::Moving { .. }, start, last, .. }) => Some(area.translated(&(last - start))),
            _ => Some(area.clone()),
        }
    }

    fn begin_drag(&mut self, cell: Point, kind: DragKind, tab: &Tab) {
        let start = cell.clone();
        self.drag = Some(Drag { kind, start, last: cell, has_moved: false, tab: tab.id(), revision: tab.revision() });
    }

    fn begin_selecting(&mut self, cell: Point, tab: &mut Tab) {
        self.begin_drag(cell, DragKind::Selecting { before: tab.selection().cloned() }, tab);
        tab.select(None);
    }

    fn press(&mut self, cell: Point, tool: Tool, board: &mut Board) {
        let tab = &mut *board.tab;
        let is_in_selection = tab.selection().is_some_and(|area| area.contains(&cell));
        let kind = match tool {
            _ if board.library.held().is_some() => DragKind::Placing,
            Tool::Hand => return,
            Tool::Dropper => return self.choose_state(tab.world().cells.state_at(&cell), board.library),
            Tool::Select if is_in_selection => DragKind::Moving { cells: tab.selected_cells() },
            Tool::Select => return self.begin_selecting(cell, tab),
            _ if board.motion == Motion::Running => DragKind::Stopping,
            Tool::Line | Tool::Rectangle => DragKind::Figure,
            Tool::Draw => {
                let erases = tab.world().cells.state_at(&cell) == self.state(tab);
                DragKind::Stroke { state: if erases { 0 } else { self.state(tab) }, is_recorded: false }
            }
        };
        self.begin_drag(cell.clone(), kind, tab);
        self.paint_to(&cell, board);
    }

    fn drag_to(&mut self, cell: Point, board: &mut Board) {
        if let Some(Drag { kind: DragKind::Stopping, start, .. }) = &self.drag {
            self.press(start.clone(), self.tool, board);
        }
        self.paint_to(&cell, board);
        let Some(drag) = &mut self.drag else { return };
        if let DragKind::Selecting { .. } = drag.kind {
            board.tab.select(Some(Rect::spanning(&drag.start, &cell)));
        }
        drag.last = cell;
        drag.has_moved = true;
    }

    fn paint_to(&mut self, cell: &Point, board: &mut Board) {
        let Some(Drag { kind: DragKind::Stroke { state, is_recorded }, last, revision, .. }) = &mut self.drag else {
            return;
        };
        let Some(stroke) = figure::line(last, cell) else { return board.notices.tell(TOO_FAR_OUT) };
        // A stroke that strays over a wall needs no remark.
        let world = board.tab.world();
        let cells = world.rule.topology.confine(&painted(&world.cells, &stroke, *state));
        let change = if *is_recorded { Change::MoreDrawing(cells) } else { Change::Cells(StepKind::Drawing, cells) };
        board.tab.apply(change);
        *is_recorded |= board.tab.revision() != *revision;
        *revision = board.tab.revision();
    }

    fn release(&mut self, board: &mut Board) {
        let tab = &mut *board.tab;
        let ghost = self.ghost(tab, board.library);
        let outline = self.outline(tab);
        let Some(drag) = self.drag.take() else { return };
        match (drag.kind, ghost) {
            (DragKind::Placing, Some(shape)) => board.library.lay(&shape, tab),
            (DragKind::Figure, Some(figure)) => {
                tab.apply(Change::Cells(StepKind::Drawing, painted(&tab.world().cells, &figure, self.state(tab))));
            }
            (DragKind::Figure, None) => board.notices.tell(TOO_FAR_OUT),
            (DragKind::Moving { .. }, Some(moved)) if drag.has_moved => {
                selection::replace(tab, StepKind::Move, &moved, outline);
            }
            _ => {}
        }
    }
}

/// The cells, with all those of the figure in this state.
fn painted(cells: &Pattern, figure: &Pattern, state: u8) -> Pattern {
    if state == 0 { cells.blend(Blend::Subtract, figure) } else { cells.blend(Blend::Or, &figure.mapped(|_| state)) }
}

#[cfg(test)]
mod tests;
