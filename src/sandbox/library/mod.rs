//! The library of shapes, and the shape in hand.

mod mine;

use super::action::Placing;
use super::notices::Notices;
use super::tab::{Change, StepKind, Tab};
use crate::builtin::{self, Builtin, catalogue};
use crate::format::script::{NoteKind, Script};
use crate::format::{About, Document};
use crate::pattern::{Blend, Lattice, Pattern, Point, TooManyHexagons, Turn};
use crate::rule::Rule;
pub use mine::{StoredShape, read_mine};

const MAX_ARROWS: usize = 32;
/// The title of the catalogue as a library.
pub const CATALOGUE: &str = "Catalogue";

/// The shapes that the picker lists, and the one last taken up.
pub struct Library {
    title: String,
    shapes: Vec<Document>,
    /// When the library is My shapes, the name under which each is stored.
    stored_names: Option<Vec<String>>,
    revision: u64,
    picked: Option<usize>,
    /// Cell (0, 0) lies under the pointer.
    shape: Option<Pattern>,
    /// What a pasted or loaded shape says of itself.
    about: About,
    /// What a listed shape says of itself, which stays out of the world.
    story: Option<About>,
    /// The ends of its arrows, such as a reflector's lanes. They turn with it.
    arrows: Vec<[Point; 2]>,
    is_held: bool,
    placing: Placing,
}

impl Default for Library {
    fn default() -> Self {
        Self {
            title: builtin::LIFE.title.into(),
            shapes: builtin::LIFE.read(),
            stored_names: None,
            revision: 0,
            picked: None,
            shape: None,
            about: About::default(),
            story: None,
            arrows: Vec::new(),
            is_held: false,
            placing: Placing::Xor,
        }
    }
}

impl Library {
    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn shapes(&self) -> &[Document] {
        &self.shapes
    }

    /// Counts changes to the list, so that a search of it can be kept.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Which of the listed shapes was picked last.
    pub fn picked(&self) -> Option<usize> {
        self.picked
    }

    /// The shape last taken up, whether or not it is still held.
    pub fn shape(&self) -> Option<&Pattern> {
        self.shape.as_ref()
    }

    pub fn held(&self) -> Option<&Pattern> {
        self.shape().filter(|_| self.is_held)
    }

    pub fn story(&self) -> Option<&About> {
        self.story.as_ref()
    }

    pub fn arrows(&self) -> &[[Point; 2]] {
        &self.arrows
    }

    pub fn placing(&self) -> Placing {
        self.placing
    }

    pub(super) fn set_placing(&mut self, placing: Placing) {
        self.placing = placing;
    }

    pub(super) fn load(&mut self, title: &str, shapes: Vec<Document>) {
        self.title = title.into();
        self.shapes = shapes;
        self.stored_names = None;
        self.picked = None;
        self.revision += 1;
    }

    pub(super) fn load_builtin(&mut self, library: Builtin) {
        self.load(library.title, library.read());
    }

    pub(super) fn pick(&mut self, index: usize, tab: &mut Tab, notices: &mut Notices) {
        let Some(shape) = self.shapes.get(index).cloned() else { return };
        self.pick_unlisted(&shape, tab, notices);
        self.picked = (!shape.world.cells.is_empty()).then_some(index);
    }

    /// Most libraries do not give a rule, so only a rule other than Life brings a warning.
    pub fn pick_unlisted(&mut self, shape: &Document, tab: &mut Tab, notices: &mut Notices) {
        let mut world = shape.world.clone();
        if world.rule.is_life() {
            world.rule = tab.world().rule.clone();
        }
        self.take_up(Document { world, ..Document::default() }, Placing::Xor, tab, notices);
        let Some(bounds) = shape.world.cells.bounds() else { return };
        self.story = Some(shape.about.clone());
        // Wherever a circuit's part is listed, it has the catalogue's lanes.
        let parts = catalogue::entries().iter().filter(|entry| !entry.routes.is_empty());
        let part = parts.map(catalogue::CatalogueEntry::document).find(|part| part.world.cells == shape.world.cells);
        let notes = Script::of(&part.as_ref().unwrap_or(shape).about).notes.into_iter().take(MAX_ARROWS);
        let ends =
            notes.filter_map(|note| if let NoteKind::ArrowTo(to) = note.kind { Some([note.at, to]) } else { None });
        self.arrows = ends.map(|ends| ends.map(|end| &end - &bounds.centre())).collect();
    }

    /// An empty world takes the shape's rule.
    pub(super) fn take_up(&mut self, shape: Document, placing: Placing, tab: &mut Tab, notices: &mut Notices) {
        let Document { world, about } = shape;
        if world.cells.is_empty() {
            return notices.fail("That pattern has no live cells to place.");
        }
        let theirs = world.rule.unbounded();
        let ours = tab.world().rule.unbounded();
        let base = |rule: &Rule| rule.unmarked().unwrap_or(rule.clone());
        if theirs != ours && tab.world().cells.is_empty() && !theirs.is_life() {
            notices.tell(format!("The rule is now the pattern's own, {}.", world.rule));
            tab.apply(Change::Rule(world.rule));
        } else if base(&theirs) != base(&ours) {
            notices.warn(format!("That pattern is for the rule {theirs}, but this world runs {ours}."));
        } else if usize::from(world.cells.highest_state()) >= ours.states() {
            notices.tell(format!("This world runs {ours}, so the pattern's marks are left out."));
        }
        let cells = world.cells.mapped(|state| tab.world().rule.state_from(&theirs, state));
        if cells.is_empty() {
            return notices.fail("That pattern has no live cells to place.");
        }
        self.hold(&cells, placing);
        self.about = about;

        self.about.move_notes(&-&cells.bounds().map(|bounds| bounds.min).unwrap_or_default());
    }

    pub fn take_up_again(&mut self) {
        self.is_held = self.shape.is_some();
    }

    pub fn put_down(&mut self) {
        self.is_held = false;
    }

    pub(super) fn turn(&mut self, turn: Turn, lattice: Lattice) -> Result<(), TooManyHexagons> {
        self.shape = self.shape.as_ref().map(|shape| shape.turned_on(lattice, turn)).transpose()?;
        for end in self.arrows.as_flattened_mut() {
            let turned = Pattern::from_cells([(0, 0)]).translated(end).turned_on(lattice, turn)?;
            *end = turned.bounds().map(|bounds| bounds.min).unwrap_or_default();
        }
        Ok(())
    }

    /// Swaps the shape for another form of it, unless the player has taken up another meanwhile.
    pub(super) fn exchange(&mut self, old: &Pattern, new: Pattern) {
        if let Some(shape) = self.shape.as_mut().filter(|shape| shape.is(old)) {
            *shape = new;
        }
    }

    /// Makes this cell of the shape the one that lies under the pointer.
    pub(super) fn anchor(&mut self, cell: &Point) {
        self.shape = self.shape.as_ref().map(|shape| shape.translated(&-cell));
        for end in self.arrows.as_flattened_mut() {
            *end = &*end - cell;
        }
    }

    /// Lays the held shape where it has been moved to. An empty world takes its name and comments, unless it has
    /// its own.
    pub fn lay(&mut self, moved: &Pattern, tab: &mut Tab) {
        let cells = combined(moved, &tab.world().cells, self.placing);
        let is_unnamed = *tab.about() == About::default();
        if tab.world().cells.is_empty() && is_unnamed && self.about != About::default() {
            let mut about = self.about.clone();
            about.move_notes(&moved.bounds().map(|bounds| bounds.min).unwrap_or_default());
            tab.apply(Change::Adopt(cells, about));
        } else {
            tab.apply(Change::Cells(StepKind::Placing, cells));
        }
        self.put_down();
    }

    /// Takes up a shape by its middle.
    pub(super) fn hold(&mut self, cells: &Pattern, placing: Placing) {
        self.shape = cells.bounds().map(|bounds| cells.translated(&-&bounds.centre()));
        self.about = About::default();
        self.story = None;
        self.arrows.clear();
        self.placing = placing;
        self.picked = None;
        self.take_up_again();
    }
}

impl Placing {
    /// What a shape would join, if it is laid whole.
    pub fn surroundings(self, shape: &Pattern, cells: &Pattern) -> Option<Pattern> {
        match self {
            Self::Xor | Self::Or => Some(cells.clone()),
            Self::Copy => Some(cells.outside(&shape.bounds()?)),
            Self::And => None,
        }
    }
}

fn combined(shape: &Pattern, beneath: &Pattern, placing: Placing) -> Pattern {
    let cleared = || shape.bounds().map_or(beneath.clone(), |bounds| beneath.outside(&bounds));
    match placing {
        Placing::Xor if shape.highest_state().max(beneath.highest_state()) <= 1 => beneath.blend(Blend::Xor, shape),
        // A cell takes the shape's state, unless it has that already.
        Placing::Xor => beneath.blend(Blend::Or, shape).blend(Blend::And, &beneath.blend(Blend::Xor, shape)),
        Placing::Or => beneath.blend(Blend::Or, shape),
        Placing::Copy => cleared().blend(Blend::Or, shape),
        Placing::And => cleared().blend(Blend::Or, &beneath.blend(Blend::And, shape)),
    }
}

#[cfg(test)]
mod tests;
