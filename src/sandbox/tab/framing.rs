//! Where a tab looks.

use super::Tab;
use super::history::Camera;
use crate::pattern::{Point, Rect};
use crate::picture::{Pixels, View, Zoom};

/// In a bounded world more than 2 to this power across, the cells would be too small to see.
const LARGEST_FRAMED_WALLS_BITS: usize = 11;

impl Tab {
    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn camera(&self) -> Camera {
        Camera { centre: self.view.centre(), zoom: self.view.zoom() }
    }

    pub fn is_following(&self) -> bool {
        self.is_following
    }

    pub fn set_screen(&mut self, canvas: [Pixels; 2], pixel_ratio: f32) {
        self.view.set_screen(canvas, pixel_ratio);
    }

    /// Moving the view by hand ends following.
    pub fn pan(&mut self, by: Pixels) {
        self.is_following = false;
        self.view.pan(by);
    }

    pub fn look_at(&mut self, cell: &Point) {
        self.is_following = false;
        self.view.centre_on(&Rect::spanning(cell, cell));
    }

    /// Looks at a cell from close enough to see it.
    pub fn visit(&mut self, cell: &Point) {
        self.is_following = false;
        self.view.look_at(cell, self.view.zoom().max(Zoom::USUAL));
    }

    pub fn zoom(&mut self, stops: i32, about: Pixels) {
        self.view.zoom_to(self.view.zoom().stepped(stops), about);
    }

    pub fn zoom_about_middle(&mut self, stops: i32) {
        self.zoom(stops, self.view.canvas_middle());
    }

    /// Shows the whole world, no closer than `closest`.
    pub fn fit(&mut self, closest: Zoom) {
        let world = &self.state.world;
        let is_framed = |walls: &Rect| walls.size().bits() <= LARGEST_FRAMED_WALLS_BITS || world.cells.is_empty();
        match world.rule.topology.area().filter(is_framed).or(world.cells.bounds()) {
            Some(area) => self.view.fit(&area, closest),
            None => self.view.look_at(&Point::ORIGIN, Zoom::USUAL),
        }
    }

    pub fn fit_area(&mut self, area: &Rect) {
        self.view.fit(area, Zoom::CLOSEST);
    }

    pub fn toggle_following(&mut self) {
        self.is_following = !self.is_following;
        self.follow();
    }

    /// The view moves only when the pattern nears its edge, so that it does not jitter.
    pub(super) fn follow(&mut self) {
        if self.is_following
            && let Some(bounds) = self.state.world.cells.bounds()
            && self.view.visible().union(&bounds.grown(1)) != self.view.visible()
        {
            self.view.fit(&bounds.grown(2), self.view.zoom());
        }
    }
}
