//! Where a tab looks.

use std::time::Duration;

use super::Tab;
use super::camera::Camera;
use crate::format::script::{Script, Waypoint};
use crate::pattern::{Cell, Point, Rect};
use crate::picture::{Pixels, View, Zoom};

/// In a bounded world more than 2 to this power across, the cells would be too small to see.
const LARGEST_FRAMED_WALLS_BITS: usize = 11;
/// A pattern that is followed gets this share of the canvas, and so has room to grow before the view moves again.
const FOLLOWING_FILL: f64 = 0.78;
/// The stop at which a digit in a cell can be read across a room.
const READING_STOP: i32 = 7;

/// A camera that moves with the generations.
pub(super) struct Tracking {
    /// In cells a generation.
    velocity: [f64; 2],
    generation: f64,
    /// The parts of a pixel that it has yet to move.
    owed: [f64; 2],
    arrival: Option<Arrival>,
}

/// Where tracking ends.
struct Arrival {
    generation: f64,
    zoom: Zoom,
    /// Of the zoom, in each generation on the way.
    doublings: f64,
}

impl Tab {
    pub fn view(&self) -> &View {
        self.viewer.view()
    }

    /// What is on the screen, which may still be on its way to [`Self::view`].
    pub fn shown_view(&self) -> &View {
        self.viewer.shown()
    }

    pub fn is_gliding(&self) -> bool {
        self.viewer.is_gliding()
    }

    /// Moves what is on the screen toward the view.
    pub fn glide_on(&mut self, now: Duration) {
        self.viewer.glide_on(now);
    }

    pub fn end_glide(&mut self) {
        self.viewer.arrive();
    }

    pub fn camera(&self) -> Camera {
        Camera { centre: self.view().centre(), zoom: self.view().zoom() }
    }

    pub fn is_following(&self) -> bool {
        self.is_following
    }

    /// The cells and the selection that were in view stay in view, however much a panel takes.
    pub fn set_screen(&mut self, canvas: [Pixels; 2], pixel_ratio: f32) {
        let state = &self.state;
        self.viewer.set_screen(canvas, pixel_ratio, |visible| {
            let selected = state.selection.as_ref().and_then(|area| area.intersection(visible));
            let cells = state.world.cells.inside(visible).bounds();
            cells.into_iter().chain(selected).reduce(|all, area| all.union(&area))
        });
        self.follow();
    }

    /// Moving the view by hand ends following.
    pub fn pan(&mut self, by: Pixels) {
        self.take_camera();
        self.viewer.pan(by);
    }

    pub fn look_at(&mut self, cell: &Point) {
        self.take_camera();
        self.viewer.cut().centre_on(&Rect::spanning(cell, cell));
    }

    /// Looks at a cell from close enough to see it.
    pub fn visit(&mut self, cell: &Point) {
        self.take_camera();
        let zoom = self.view().zoom().max(Zoom::USUAL);
        self.viewer.ease().look_at(cell, zoom);
    }

    pub fn zoom(&mut self, doublings: f64, about: Pixels) {
        let zoom = self.view().zoom().doubled(doublings);
        self.viewer.ease().zoom_to(zoom, about);
    }

    pub fn zoom_by_stops(&mut self, stops: i32) {
        let view = self.viewer.ease();
        view.zoom_to(view.zoom().stepped(stops), view.canvas_middle());
    }

    /// Glides to show the whole world, no closer than `closest`.
    pub fn fit(&mut self, closest: Zoom) {
        self.tracking = None;
        if let Some(area) = self.restriction().map(|restriction| restriction.area()) {
            return self.viewer.ease().fit(&area, closest);
        }
        let world = &self.state.world;
        let is_framed = |walls: &Rect| walls.size().bits() <= LARGEST_FRAMED_WALLS_BITS || world.cells.is_empty();
        let view = self.viewer.ease();
        // Most small patterns are a cell wider in some other phase.
        match world.rule.topology.area().filter(is_framed).or(world.cells.bounds().map(|bounds| bounds.grown(1))) {
            Some(area) => view.fit(&area, closest),
            None => view.look_at(&Point::ORIGIN, Zoom::USUAL),
        }
    }

    /// A file may say where to look, and how closely.
    pub(super) fn fit_as_scripted(&mut self) {
        self.fit(Zoom::USUAL);
        let start = Script::of(self.about()).presentation.start;
        if start.zoom.is_some() || start.offset.is_some() {
            let Camera { centre, zoom } = self.camera_at(&start);
            self.viewer.cut().look_at(&centre, zoom);
        }
    }

    /// Where a waypoint looks. It counts from the middle of the present cells, and keeps the zoom unless it has its own.
    pub fn camera_at(&self, waypoint: &Waypoint) -> Camera {
        let [x, y] = waypoint.offset.unwrap_or_default().map(|cells| cells.round() as i64);
        let middle = self.state.world.cells.bounds().map(|bounds| bounds.centre()).unwrap_or_default();
        let zoom = waypoint.zoom.map_or(self.view().zoom(), |pixels| Zoom::at_stop(0).doubled(pixels.log2()));
        Camera { centre: middle.offset(x, y), zoom }
    }

    pub fn cut_to(&mut self, camera: &Camera) {
        self.take_camera();
        self.viewer.cut().look_at(&camera.centre, camera.zoom);
    }

    /// Moves the view evenly, so that it has this camera when the run has reached that generation.
    pub fn travel_to(&mut self, camera: &Camera, arrival: f64) {
        let generation = self.state.world.generation.to_f64().value();
        let time = (arrival - generation).max(1.0);
        let way = &camera.centre - &self.view().centre();
        let velocity = [way.x, way.y].map(|cells| cells.to_f64().value() / time);
        let doublings = (camera.zoom.level() - self.view().zoom().level()) / time;
        self.take_camera();
        let arrival = Some(Arrival { generation: generation + time, zoom: camera.zoom, doublings });
        self.tracking = Some(Tracking { velocity, generation, owed: [0.0; 2], arrival });
    }

    /// Like [`Self::fly_to`], for a camera.
    pub fn fly_with(&mut self, camera: &Camera, velocity: [f64; 2]) {
        let shift = self.start_tracking(velocity);
        self.viewer.ease().look_at(&(&camera.centre + &shift), camera.zoom);
        self.viewer.linger();
    }

    /// Gives how far a camera with this velocity has come since generation 0.
    fn start_tracking(&mut self, velocity: [f64; 2]) -> Point {
        let generation = self.state.world.generation.to_f64().value();
        let [x, y] = velocity.map(|speed| (speed * generation) as i64);
        self.take_camera();
        self.tracking =
            (velocity != [0.0; 2]).then_some(Tracking { velocity, generation, owed: [0.0; 2], arrival: None });
        Point::new(x, y)
    }

    /// Glides slowly to where an area of generation 0 has got to at this velocity, and goes along with it.
    pub fn fly_to(&mut self, area: &Rect, velocity: [f64; 2]) {
        let shift = self.start_tracking(velocity);
        self.viewer.ease().fit(&area.translated(&shift), Zoom::CLOSEST);
        self.viewer.linger();
    }

    fn take_camera(&mut self) {
        self.is_following = false;
        self.tracking = None;
    }

    fn track(&mut self) {
        let Some(Tracking { velocity, generation, owed, arrival }) = &mut self.tracking else { return };
        let mut now = self.state.world.generation.to_f64().value();
        if let Some(Arrival { generation, zoom, doublings }) = arrival {
            now = now.min(*generation);
            let zoom = zoom.doubled(*doublings * (now - *generation));
            if zoom != self.viewer.view().zoom() {
                let view = self.viewer.cut();
                view.zoom_to(zoom, view.canvas_middle());
            }
        }
        let view = self.viewer.view();
        let pixels_a_cell = f64::from(view.pixels_along(Cell::new(1, 0))[0]) / (view.zoom().shift() as f64).exp2();
        let pixels = [0, 1].map(|axis| owed[axis] + velocity[axis] * (now - *generation) * pixels_a_cell);
        *generation = now;
        *owed = pixels.map(f64::fract);
        self.viewer.pan(pixels.map(|pixels| pixels as i64));
    }

    pub fn fit_area(&mut self, area: &Rect) {
        self.viewer.cut().fit(area, Zoom::CLOSEST);
    }

    /// Moves the view only if some of the area is outside it.
    pub fn bring_into_view(&mut self, area: &Rect) {
        if !self.view().shows(area) {
            let zoom = self.view().zoom();
            self.viewer.ease().fit(area, zoom);
        }
    }

    /// Goes close enough to the cells in view for digits on them to be read. If they do not all fit then, it goes to
    /// those around the pointer or in their middle, unless there are none.
    pub fn magnify(&mut self, pointer: Option<&Point>) {
        let cells = &self.state.world.cells;
        let Some(bounds) = cells.inside(&self.view().visible()).bounds() else { return };
        let mut closer = self.view().clone();
        closer.fit(&bounds.grown(2), Zoom::at_stop(READING_STOP + 1));
        let mut reading = closer.clone();
        reading.look_at(pointer.unwrap_or(&bounds.centre()), Zoom::at_stop(READING_STOP));
        if reading.zoom() > closer.zoom() && !cells.inside(&reading.visible()).is_empty() {
            closer = reading;
        }
        if closer.zoom() > self.view().zoom() {
            *self.viewer.ease() = closer;
        }
    }

    pub fn toggle_following(&mut self) {
        self.is_following = !self.is_following;
        self.tracking = None;
        self.follow();
    }

    /// The view moves only when the pattern nears its edge, so that it does not jitter.
    pub(super) fn follow(&mut self) {
        self.track();
        if self.is_following
            && let Some(bounds) = self.state.world.cells.bounds()
        {
            let view = self.view();
            let [min, max] = view.pixels_of(&bounds.grown(1));
            let [start, end] = view.canvas();
            let margin = |axis: usize| (end[axis] - start[axis]) / 32;
            if (0..2).any(|axis| min[axis] < start[axis] + margin(axis) || max[axis] > end[axis] - margin(axis)) {
                let zoom = view.zoom();
                self.viewer.ease().fit_within(FOLLOWING_FILL, &bounds.grown(2), zoom);
            }
        }
    }
}
