//! Putting labels and arrows on the board, and taking them off.

use crate::format::script::{Note, NoteKind};
use crate::pattern::{Point, Rect};
use crate::picture::notes::{MAX_SHOWN, NoteShape, cell_of, placed};
use crate::sandbox::tools::{Drag, Editing, Press, Purpose, Response, ShiftKey, ToolContext};
use crate::sandbox::{Change, Tab, Tool};

/// About the room of a letter, and how near a press must be to an arrow, in logical pixels.
const LETTER_SIZE: [f32; 2] = [8.0, 20.0];
const REACH: f32 = 12.0;

/// A click writes a label, and a drag draws an arrow.
pub const LABEL_TOOL: Tool = Tool::new("label", Purpose::Other, |_, _| Response::Drag(Box::new(LabelDrag)));

/// Where a label or an arrow goes. A click leaves one in the tab's state, for the dialog that asks for its words.
#[derive(Clone)]
pub enum NotePlace {
    Free(Point),
    Of(Box<Note>),
}

struct LabelDrag;

impl Drag for LabelDrag {
    fn release(self: Box<Self>, press: Press, _shift: ShiftKey, context: &mut ToolContext) -> Option<Editing> {
        if press.start == press.last {
            context.state.insert(place_at(context.tab, press.start));
        } else {
            set(context.tab, NotePlace::Free(press.start), Some(NoteKind::ArrowTo(press.last)));
        }
        None
    }
}

/// The note that a press on this cell means, or else the cell.
fn place_at(tab: &Tab, cell: Point) -> NotePlace {
    let view = tab.view();
    let size_of = |text: &str| {
        let columns = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        [(columns + 2) as f32 * LETTER_SIZE[0], text.lines().count() as f32 * LETTER_SIZE[1]]
            .map(|side| side * view.pixel_ratio())
    };
    let [min, max] = view.pixels_of(&Rect::spanning(&cell, &cell));
    let press = [0, 1].map(|axis| (min[axis] + max[axis]) as f32 / 2.0);
    let reach = (REACH * view.pixel_ratio()).max(view.texel() * 0.75);
    let found =
        placed(&tab.script().notes, view, &tab.world().generation, MAX_SHOWN, size_of).into_iter().find(|note| {
            let way = [press[0] - note.at[0], press[1] - note.at[1]];
            match note.shape {
                NoteShape::Label(_, size) => (0..2).all(|axis| 2.0 * way[axis].abs() <= size[axis]),
                NoteShape::Polygon { .. } => false,
                NoteShape::ArrowTo(to) => {
                    let along = [to[0] - note.at[0], to[1] - note.at[1]];
                    let share = ((way[0] * along[0] + way[1] * along[1]) / along[0].hypot(along[1]).powi(2).max(1.0))
                        .clamp(0.0, 1.0);
                    (way[0] - share * along[0]).hypot(way[1] - share * along[1]) <= reach
                }
            }
        });
    found.map_or(NotePlace::Free(cell), |note| NotePlace::Of(Box::new(tab.script().notes[note.index].clone())))
}

/// Puts a note there in place of any other, or with `None` only takes that away.
pub fn set(tab: &mut Tab, place: NotePlace, kind: Option<NoteKind>) {
    let mut about = tab.about().clone();
    let (at, zoom) = match place {
        NotePlace::Free(cell) => (cell, tab.view().zoom().level().exp2()),
        NotePlace::Of(note) if tab.script().notes.contains(&note) => {
            about.remove_note(&note);
            (cell_of(&note, &note.at, &tab.world().generation), note.zoom)
        }
        NotePlace::Of(_) => return,
    };
    if let Some(kind) = kind {
        about.add_note(&at, &kind, zoom);
    }
    tab.apply(Change::About(about));
}
