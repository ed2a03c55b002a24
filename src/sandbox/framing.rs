//! Moving the view to where the pattern is.

use super::Sandbox;
use crate::pattern::Point;
use crate::picture::Zoom;

impl Sandbox {
    /// Shows the whole world, no closer than `closest`.
    pub(super) fn fit(&mut self, closest: Zoom) {
        let world = &self.desk.state.world;
        // In a vast world the cells would be too small to see.
        let walls = world.rule.topology.area().filter(|area| area.size().bits() <= 11 || world.cells.is_empty());
        match walls.or(world.cells.bounds()) {
            Some(area) => self.desk.view.fit(&area, closest),
            None => self.desk.view.look_at(&Point::ORIGIN, Zoom::USUAL),
        }
    }

    /// The view moves only when the pattern nears its edge, so that it does not jitter.
    pub(super) fn keep_in_view(&mut self) {
        let view = &mut self.desk.view;
        if let Some(bounds) = self.follows.then(|| self.desk.state.world.cells.bounds()).flatten()
            && view.visible().union(&bounds.grown(1)) != view.visible()
        {
            view.fit(&bounds.grown(2), view.zoom());
        }
    }
}
