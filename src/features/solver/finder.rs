//! What "Find a pattern" is to look for in a tab, and the tool that paints cells of it.

use super::FIND_PATTERN;
use crate::analysis::as_cell;
use crate::pattern::{Cell, Point, Rect};
use crate::picture::Pixels;
use crate::sandbox::Tool;
use crate::sandbox::tools::{Drag, Editing, Press, Purpose, Response, ShiftKey, ToolContext};
use crate::shell::Shell;
use crate::solver::{BoxSymmetry, Painted, Wanted};

/// A side of the box. No search of a larger one would end.
pub const MAX_SIDE: i64 = 200;
const FIRST_SIDE: i64 = 7;

#[derive(Clone, PartialEq)]
pub struct Finder {
    pub wanted: Wanted,
    /// The one that is painted and shown.
    pub phase: usize,
    /// Whether painted cells must be alive. Without a value, painting frees them again.
    pub paint: Option<bool>,
    /// The last selection that became the box.
    selection: Option<Rect>,
    /// The one in which the box was last brought into view.
    canvas: [Pixels; 2],
}

impl Finder {
    fn about(middle: &Point) -> Self {
        let area = Rect::sized(middle.offset(-FIRST_SIDE / 2, -FIRST_SIDE / 2), FIRST_SIDE, FIRST_SIDE);
        let wanted =
            Wanted { area, period: 2, displacement: Cell::ORIGIN, symmetry: BoxSymmetry::NONE, painted: Vec::new() };
        Self { wanted, phase: 0, paint: Some(true), selection: None, canvas: Default::default() }
    }

    pub fn size(&self) -> Cell {
        as_cell(&self.wanted.area.size()).unwrap_or_default()
    }

    fn paint(&mut self, at: &Point) {
        let Some(cell) = as_cell(&(at - &self.wanted.area.min)).filter(|_| self.wanted.area.contains(at)) else {
            return;
        };
        let phase = self.phase;
        self.wanted.painted.retain(|painted| (painted.phase, painted.cell) != (phase, cell));
        self.wanted.painted.extend(self.paint.map(|is_alive| Painted { phase, cell, is_alive }));
    }

    /// Without the paint that lies beyond the box or the period. That is kept, for when they grow again.
    pub fn question(&self) -> Wanted {
        let mut wanted = self.wanted.clone();
        let size = self.size();
        wanted.painted.retain(|each| each.phase < wanted.period && each.cell.x < size.x && each.cell.y < size.y);
        wanted
    }
}

/// While the panel is open, each new selection becomes the box.
pub fn update(shell: &mut Shell) {
    if !shell.is_on(FIND_PATTERN) || !super::is_allowed(shell) {
        if shell.tools.tool() == PAINT_TOOL {
            shell.take_up_tool(Tool::DRAW);
        }
        return;
    }
    let tab = shell.tab_mut();
    let (selection, middle) = (tab.selection().cloned(), tab.view().centre());
    let canvas = tab.view().canvas();
    let finder = tab.state.entry().or_insert_with(|| Finder::about(&middle));
    if let Some(area) = selection.clone().filter(|_| selection != finder.selection) {
        let Point { x, y } = area.size();
        finder.wanted.area = Rect::sized(area.min, x.min(MAX_SIDE.into()), y.min(MAX_SIDE.into()));
    }
    finder.selection = selection;
    // The panel takes its room only after the box has been put in the middle.
    if std::mem::replace(&mut finder.canvas, canvas) != canvas {
        let area = finder.wanted.area.grown(1);
        tab.bring_into_view(&area);
    }
}

pub const PAINT_TOOL: Tool = Tool::new("solver paint", Purpose::Other, |_, _| Response::Drag(Box::new(Painting)));

struct Painting;

impl Drag for Painting {
    fn go_to(&mut self, cell: &Point, press: &Press, context: &mut ToolContext) {
        let Some(finder) = context.state.get_mut::<Finder>() else { return };
        let Some(way) = as_cell(&(cell - &press.last)) else { return };
        let steps = way.x.abs().max(way.y.abs()).clamp(1, MAX_SIDE);
        (0..=steps).for_each(|step| finder.paint(&press.last.offset(way.x * step / steps, way.y * step / steps)));
    }

    fn release(mut self: Box<Self>, press: Press, _shift: ShiftKey, context: &mut ToolContext) -> Option<Editing> {
        self.go_to(&press.last, &press, context);
        None
    }
}
