//! Drawing, figures, selecting and placing: a gesture becomes an edit.

pub mod brush;
pub mod edit;
mod figure;
mod flood;
pub mod handling;
pub mod notes;
mod picking;
pub mod rule;
pub mod selection;

use super::action::{Gesture, Handling, Mirrors, NotePlace};
use super::library::Library;
use super::notices::Notices;
use super::tab::{Change, Revision, Selection, StepKind, Tab, TabId};
use crate::engine::Settings;
use crate::format::script::NoteKind;
use crate::pattern::{Cell, Pattern, Point, Rect};
use brush::Brush;
use edit::Editing;
use figure::painted;

const TOO_FAR_OUT: &str = "Zoom in to draw.";

/// What a press on the board does, unless a shape is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// A click flips a cell, and a drag paints.
    #[default]
    Draw,
    /// It never erases.
    Pen,
    Eraser,
    /// A click writes a label, and a drag draws an arrow.
    Label,
    Line,
    Rectangle,
    Flood,
    Select,
    Lasso,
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
    brush: Brush,
    /// The world that the brush's centre is in.
    brush_world: Option<(TabId, Revision)>,
    pointer: Option<Point>,
    aims_with_keys: bool,
    /// The corner that stays while the keys outline an area.
    anchor: Option<Point>,
    drag: Option<Drag>,
    /// The drag under way began on a running world.
    has_stopped_run: bool,
    /// What the last gesture has left to be worked out.
    editing: Option<Editing>,
    /// Where the last gesture has asked to write a label.
    note_place: Option<NotePlace>,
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
    /// The press was on a cell that is drawn already. A click erases that, and a drag paints from it.
    Undecided,
    Noting,
    Stroke {
        state: u8,
        is_recorded: bool,
    },
    Placing,
    Figure,
    Flooding,
    Selecting {
        before: Selection,
        /// With the select tool, a mere click picks an object.
        picks: bool,
    },
    Lassoing {
        before: Selection,
        corners: Vec<Point>,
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
        self.take_up(
            if matches!(self.tool, Tool::Pen | Tool::Line | Tool::Rectangle | Tool::Flood) {
                self.tool
            } else {
                Tool::Draw
            },
            library,
        );
    }

    pub fn brush(&self) -> &Brush {
        &self.brush
    }

    /// Mirrors that are switched on cross in the middle of the view.
    pub(super) fn set_brush(&mut self, size: i64, mirrors: Mirrors, tab: &Tab) {
        let centre = if self.brush.mirrors == Mirrors::None { tab.view().centre() } else { self.brush.centre.clone() };
        self.brush = Brush { size: if brush::BRUSH_SIZES.contains(&size) { size } else { 1 }, mirrors, centre };
    }

    /// The ends of the arrow that is being drawn.
    pub fn arrow(&self) -> Option<[&Point; 2]> {
        let drag =
            self.drag.as_ref().filter(|drag| matches!(drag.kind, DragKind::Noting) && drag.start != drag.last)?;
        Some([&drag.start, &drag.last])
    }

    /// Where the held shape's own origin is.
    pub fn hand(&self, tab: &Tab) -> Point {
        let dragged = self.drag.as_ref().map(|drag| &drag.last);
        dragged.or(self.pointer.as_ref()).cloned().unwrap_or_else(|| tab.view().centre())
    }

    pub(super) fn take_note_place(&mut self) -> Option<NotePlace> {
        self.note_place.take()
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

    /// The corners of the lasso that is being drawn.
    pub fn lasso(&self) -> &[Point] {
        if let Some(Drag { kind: DragKind::Lassoing { corners, .. }, .. }) = &self.drag { corners } else { &[] }
    }

    /// Whether the selection's cells are being dragged.
    pub(super) fn is_moving_cells(&self) -> bool {
        matches!(self.drag, Some(Drag { kind: DragKind::Moving { .. }, .. }))
    }

    pub(super) fn take_editing(&mut self) -> Option<Editing> {
        self.editing.take()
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
        let is_selecting = matches!(
            self.drag,
            Some(Drag { kind: DragKind::Selecting { picks: true, .. } | DragKind::Lassoing { .. }, .. })
        );
        self.is_moving_cells() || is_selecting || (self.is_dragging() && motion != Motion::RunningOn)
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
        if self.brush_world.replace(tab.world_id()) != Some(tab.world_id()) {
            self.brush.centre = tab.view().centre();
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
            Gesture::PressToSelect(cell) => {
                self.begin_selecting(cell, board.tab, |before| DragKind::Selecting { before, picks: false })
            }
            Gesture::Drag(cell) => self.drag_to(cell, board),
            Gesture::Skip(cell) => match &mut self.drag {
                Some(Drag {
                    kind: DragKind::Stroke { .. } | DragKind::Stopping | DragKind::Undecided,
                    start,
                    last,
                    ..
                }) => {
                    start.clone_from(&cell);
                    *last = cell;
                }
                _ => self.drag_to(cell, board),
            },
            Gesture::Release { with_shift } => {
                let was_placing = matches!(self.drag, Some(Drag { kind: DragKind::Placing, .. }));
                self.release(with_shift, board);
                if was_placing && with_shift {
                    board.library.take_up_again();
                }
            }
            Gesture::Cancel => match self.drag.take().map(|drag| drag.kind) {
                Some(DragKind::Stroke { is_recorded: true, .. }) => board.tab.apply(Change::TakeBack),
                Some(DragKind::Selecting { before, .. } | DragKind::Lassoing { before, .. }) => {
                    board.tab.restore_selection(before)
                }
                _ => {}
            },
        }
    }

    /// Clicks in the middle of the view, with the pencil or the held shape.
    pub(super) fn place_in_middle(&mut self, board: &mut Board) {
        self.press(board.tab.view().centre(), Tool::Draw, board);
        let with_shift = false;
        self.release(with_shift, board);
        self.aims_with_keys = true;
    }

    /// Cells that are not yet put down. A held shape follows the pointer, or waits in the middle of the view.
    pub(super) fn ghost(&self, tab: &Tab, library: &Library) -> Option<Pattern> {
        let Some(Drag { start, last, kind, .. }) = &self.drag else {
            let Some(shape) = library.held() else { return Some(tab.piece()?.cells.clone()) };
            return Some(shape.translated(&self.hand(tab)));
        };
        match kind {
            DragKind::Placing => Some(library.held()?.translated(last)),
            DragKind::Figure => {
                let figure =
                    if self.tool == Tool::Line { figure::line(start, last)? } else { figure::rectangle(start, last) };
                Some(self.brush.spread(figure, tab.view().lattice())?.mapped(|_| self.state(tab).max(1)))
            }
            DragKind::Moving { cells } => Some(cells.translated(&(last - start))),
            _ => None,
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

    fn begin_selecting(&mut self, cell: Point, tab: &mut Tab, kind: impl FnOnce(Selection) -> DragKind) {
        self.begin_drag(cell, kind(tab.whole_selection()), tab);
        tab.select(None);
    }

    fn press(&mut self, cell: Point, tool: Tool, board: &mut Board) {
        let tab = &mut *board.tab;
        let is_in_selection = tab.selection().is_some_and(|area| area.contains(&cell));
        let kind = match tool {
            _ if board.library.held().is_some() => DragKind::Placing,
            Tool::Hand => return,
            Tool::Label => DragKind::Noting,
            Tool::Dropper => return self.choose_state(tab.world().cells.state_at(&cell), board.library),
            Tool::Select | Tool::Lasso if is_in_selection => DragKind::Moving { cells: tab.selected_cells() },
            Tool::Select => {
                return self.begin_selecting(cell, tab, |before| DragKind::Selecting { before, picks: true });
            }
            Tool::Lasso => {
                let corners = vec![cell.clone()];
                return self.begin_selecting(cell, tab, |before| DragKind::Lassoing { before, corners });
            }
            _ if board.motion == Motion::Running => DragKind::Stopping,
            Tool::Flood => DragKind::Flooding,
            Tool::Line | Tool::Rectangle => DragKind::Figure,
            Tool::Draw if tab.world().cells.state_at(&cell) == self.state(tab) => DragKind::Undecided,
            Tool::Draw | Tool::Pen => DragKind::Stroke { state: self.state(tab), is_recorded: false },
            Tool::Eraser => DragKind::Stroke { state: 0, is_recorded: false },
        };
        self.begin_drag(cell.clone(), kind, tab);
        self.paint_to(&cell, board);
    }

    fn drag_to(&mut self, cell: Point, board: &mut Board) {
        if let Some(Drag { kind: DragKind::Stopping, start, .. }) = &self.drag {
            self.press(start.clone(), self.tool, board);
        }
        let state = self.state(board.tab);
        if let Some(Drag { kind: kind @ DragKind::Undecided, last, .. }) = &mut self.drag
            && *last != cell
        {
            *kind = DragKind::Stroke { state, is_recorded: false };
        }
        self.paint_to(&cell, board);
        let Some(drag) = &mut self.drag else { return };
        match &mut drag.kind {
            DragKind::Selecting { .. } => board.tab.select(Some(Rect::spanning(&drag.start, &cell))),
            DragKind::Lassoing { corners, .. } if corners.last() != Some(&cell) => corners.push(cell.clone()),
            _ => {}
        }
        drag.last = cell;
        drag.has_moved = true;
    }

    fn paint_to(&mut self, cell: &Point, board: &mut Board) {
        let Some(Drag { kind: DragKind::Stroke { state, is_recorded }, last, revision, .. }) = &mut self.drag else {
            return;
        };
        let stroke = figure::line(last, cell).and_then(|line| self.brush.spread(line, board.tab.view().lattice()));
        let Some(mut stroke) = stroke else { return board.notices.tell(TOO_FAR_OUT) };
        // One that is wholly off limits is left for the puzzle to refuse, in words.
        if let Some(part) =
            board.tab.puzzle().map(|puzzle| puzzle.buildable(&stroke)).filter(|part| !part.is_empty() || *is_recorded)
        {
            stroke = part;
        }
        // A stroke that strays over a wall needs no remark.
        let world = board.tab.world();
        let cells = world.rule.topology.confine(&painted(&world.cells, &stroke, *state));
        let change = if *is_recorded { Change::MoreDrawing(cells) } else { Change::Cells(StepKind::Drawing, cells) };
        board.tab.apply(change);
        *is_recorded |= board.tab.revision() != *revision;
        *revision = board.tab.revision();
    }

    /// With Shift, what is picked is added to the selection.
    fn release(&mut self, with_shift: bool, board: &mut Board) {
        if let Some(Drag { kind: kind @ DragKind::Undecided, last, .. }) = &mut self.drag {
            *kind = DragKind::Stroke { state: 0, is_recorded: false };
            let cell = last.clone();
            self.paint_to(&cell, board);
        }
        let tab = &mut *board.tab;
        let ghost = self.ghost(tab, board.library);
        let Some(drag) = self.drag.take() else { return };
        match (drag.kind, ghost) {
            (DragKind::Placing, Some(shape)) if edit::is_heavy(&shape) => self.editing = Some(edit::lay(tab, shape)),
            (DragKind::Placing, Some(shape)) => board.library.lay(&shape, tab),
            (DragKind::Figure, Some(figure)) => {
                tab.apply(Change::Cells(StepKind::Drawing, painted(&tab.world().cells, &figure, self.state(tab))));
            }
            (DragKind::Figure, None) => board.notices.tell(TOO_FAR_OUT),
            (DragKind::Noting, _) if drag.start == drag.last => {
                self.note_place = Some(notes::place_at(tab, drag.start))
            }
            (DragKind::Noting, _) => notes::set(tab, NotePlace::Free(drag.start), Some(NoteKind::ArrowTo(drag.last))),
            (DragKind::Flooding, _) => self.editing = flood::flood(tab, drag.last, self.state(tab)),
            (DragKind::Moving { .. }, _) if drag.has_moved => {
                self.editing = handling::handle(tab, Handling::Shift(&drag.last - &drag.start), Settings::default());
            }
            (DragKind::Moving { .. }, _) => {
                let before = tab.whole_selection();
                tab.select(None);
                self.pick(&drag.start, with_shift.then(|| before.clone()), tab);
                if self.editing.is_none() {
                    tab.restore_selection(before);
                }
            }
            (DragKind::Lassoing { before, corners }, _) if corners.len() > 2 => {
                tab.restore_selection(if with_shift { before } else { Selection::default() });
                self.editing = Some(picking::lasso(tab, corners));
            }
            (DragKind::Selecting { before, picks: true } | DragKind::Lassoing { before, .. }, _) if !drag.has_moved => {
                self.pick(&drag.start, with_shift.then_some(before), tab);
            }
            _ => {}
        }
    }

    fn pick(&mut self, cell: &Point, added_to: Option<Selection>, tab: &mut Tab) {
        tab.restore_selection(added_to.unwrap_or_default());
        self.editing = picking::pick_object(tab, cell);
    }
}

#[cfg(test)]
mod tests;
