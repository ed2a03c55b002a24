//! What an exported picture shows, and at which size.

use super::{ExportError, MAX_SIDE, Picture, USUAL_MARGIN};
use crate::format::script::{Note, NoteKind, Script};
use crate::pattern::{Lattice, Rect};
use crate::picture::notes::cell_of;
use crate::picture::{Pixels, Scheme, View, Zoom};

const USUAL_SIDE: i64 = 800;

/// The pixels that a frame may take.
#[derive(Clone, Copy)]
pub enum AvailableSize {
    Exactly(Pixels),
    /// As many as the cells need, at the closest zoom that fits.
    AtMost(Pixels),
    /// The same in a square of this side, but no closer than is usual.
    About(i64),
}

impl Picture {
    pub(super) fn room(&self) -> AvailableSize {
        self.options.size.map_or(AvailableSize::About(USUAL_SIDE), |size| AvailableSize::Exactly(size.map(i64::from)))
    }

    /// The labels and arrows that are to be drawn.
    pub(super) fn notes(&self) -> Vec<Note> {
        if self.options.shows_labels { Script::of(&self.about).notes } else { Vec::new() }
    }

    /// Where trails or an envelope reach. Cells that have only just died fit in the margin.
    pub(super) fn traced_area(&self) -> Option<Rect> {
        let pictures = self.traces.pictures();
        let is_lasting = matches!(self.traces.scheme(), Scheme::Trails | Scheme::Envelope);
        let shown = pictures.range(if is_lasting { 0 } else { pictures.len() - 1 }..);
        shown.filter_map(|cells| cells.bounds()).reduce(|all, bounds| all.union(&bounds))
    }

    /// `covered` is where there are cells, which is shown unless an area or a bounded world says otherwise.
    pub(super) fn framing(&self, covered: Option<Rect>, room: AvailableSize) -> Result<View, ExportError> {
        if let Some(screen) = &self.screen {
            let AvailableSize::Exactly(size) = room else { return Ok(screen.clone()) };
            let [min, max] = screen.canvas();
            let scale = (size[0] as f64 / (max[0] - min[0]) as f64).min(size[1] as f64 / (max[1] - min[1]) as f64);
            let mut view = View::new(size);
            view.set_lattice(screen.lattice());
            view.look_at(&screen.centre(), screen.zoom().doubled((scale * f64::from(screen.pixel_ratio())).log2()));
            return Ok(view);
        }
        let noted = self.notes().into_iter().map(|note| {
            let end = if let NoteKind::ArrowTo(end) = &note.kind { end } else { &note.at };
            Rect::spanning(
                &cell_of(&note, &note.at, &self.world.generation),
                &cell_of(&note, end, &self.world.generation),
            )
        });
        let covered = covered.into_iter().chain(noted).reduce(|all, area| all.union(&area));
        let lattice = self.world.rule.lattice();
        let area = match self.area.clone().or_else(|| self.world.rule.topology.area()) {
            Some(area) => area.grown(self.options.margin.unwrap_or(0).into()),
            None => covered.ok_or(ExportError::NoCells)?.grown(self.options.margin.unwrap_or(USUAL_MARGIN).into()),
        };
        let mut view = View::new(match room {
            AvailableSize::Exactly(size) | AvailableSize::AtMost(size) => size,
            AvailableSize::About(side) => [side; 2],
        });
        view.set_lattice(lattice);
        match self.zoom {
            Some(zoom) => view.look_at(&area.centre(), zoom),
            None if !matches!(room, AvailableSize::About(_)) => view.fit(&area, Zoom::CLOSEST),
            None if self.options.shows_why || self.options.strip.is_some() => {
                view.fit_at_stop(&area, Zoom::USUAL.stepped(2))
            }
            None => view.fit_at_stop(&area, Zoom::USUAL),
        }
        if matches!(room, AvailableSize::Exactly(_)) {
            return Ok(view);
        }
        let [min, max] = view.pixels_of(&area);
        let zoom = view.zoom();
        // A pixel closes the grid on the top and the left, and far out the last cells may lie in one more texel.
        let extra = if zoom.shift() > 0 { view.texel().ceil() as i64 } else { zoom.has_gaps().into() };
        // The corners of hexagons stand out above and below their rows.
        let tips = if lattice == Lattice::Hexagonal { (view.texel() / 6.0).ceil() as i64 } else { 0 };
        let size = [0, 1].map(|axis| max[axis] - min[axis] + extra + 2 * tips);
        if size.iter().any(|&side| side > MAX_SIDE) {
            return Err(ExportError::TooWide(zoom));
        }
        let mut view = View::new(size);
        view.set_lattice(lattice);
        view.look_at(&area.min, zoom);
        let corner = view.pixels_of(&area)[0];
        let inset = i64::from(zoom.has_gaps()) + tips;
        view.pan([0, 1].map(|axis| corner[axis] - view.canvas()[0][axis] - inset));
        Ok(view)
    }
}
