//! The player that a page embeds: one world, its run and its view, without Bevy. `web/player` is the other side.
//!
//! It is built twice, with the features `player` and `player-full`. Whatever the small program refuses, the full one is
//! asked. Each element has its own instance, so a trap or the memory limit ends that one alone.
//!
//! The small one stays within 250 KB gzipped by `edition.rs`, and by `web/build/player.js`, which turns panics and a few
//! unreachable giants into traps. So it cannot print a float or a `Debug`, and should avoid Unicode's case tables.

#[cfg(target_arch = "wasm32")]
mod exports;
mod opening;
mod painting;
mod run;
mod snapshot;
#[cfg(test)]
mod tests;
mod tour;

use std::time::Duration;

use dashu_int::UBig;
use serde::Serialize;

use crate::analysis::{MACHINE_SURROUNDINGS, nearest_live_cell};
use crate::format::script::Script;
use crate::format::{About, Document};
use crate::job::Clock;
use crate::number::readable;
use crate::pattern::{Blend, Pattern, Point, Rect};
use crate::picture::{Pixels, Theme, View, Zoom};
use crate::sandbox::Camera;
use crate::world::World;
use opening::Opened;
use run::Run;
use tour::Tour;

/// Cells left free around a pattern that is fitted, for its larger phases.
const FIT_MARGIN: i64 = 4;
/// The stop at which a small pattern is shown.
const CLOSEST_FIT: i32 = 7;

/// One pattern on a page.
struct Player {
    /// What "back to the start" shows.
    start: Document,
    script: Script,
    run: Run,
    tour: Tour,
    view: View,
    aim: Aim,
    /// What the aim is at the start.
    first_aim: Aim,
    theme: Theme,
}

/// What the view keeps to when its size changes.
#[derive(Clone)]
enum Aim {
    Area(Rect),
    Camera(Camera),
    Tour,
    /// The reader has moved it.
    Free,
}

/// What the controls show, and what a page may ask for.
#[derive(Serialize)]
struct Status<'a> {
    /// Big integers are strings, which JSON cannot round.
    generation: String,
    population: String,
    counters: [String; 2],
    is_running: bool,
    /// Whether it needs more frames.
    is_busy: bool,
    speed: u16,
    speed_in_words: String,
    caption: &'a str,
    /// Why the run has stopped.
    failure: Option<String>,
}

/// Where the view is, to the pixel, for the game to take over.
#[derive(Serialize)]
struct Place {
    camera: Camera,
    /// Of the camera's cell.
    pixel: Pixels,
}

impl Player {
    fn new(Opened { document, camera, .. }: Opened, clock: Clock) -> Self {
        let script = Script::of(&document.about);
        let tour = Tour::new(&script.presentation, &document.world);
        let aim = match camera {
            _ if tour.has_views() && script.presentation.is_played() => Aim::Tour,
            Some(camera) => Aim::Camera(camera),
            None if tour.has_views() => Aim::Tour,
            None => Aim::Area(whole_area(&document.world)),
        };
        let mut run = Run::new(document.world.clone(), clock);
        tour.set_speed(&mut run);
        let view = View::new([0, 0]);
        Self { start: document, script, run, tour, view, first_aim: aim.clone(), aim, theme: Theme::default() }
    }

    fn resize(&mut self, size: Pixels, pixel_ratio: f32) {
        self.view.set_screen(View::new(size).canvas(), pixel_ratio);
        self.view.set_lattice(self.start.world.rule.lattice());
        self.follow_aim();
    }

    fn follow_aim(&mut self) {
        match &self.aim {
            Aim::Area(area) => self.view.fit(area, Zoom::at_stop(CLOSEST_FIT)),
            Aim::Camera(camera) => self.view.look_at(&camera.centre, camera.zoom),
            Aim::Tour => {
                // Where a script names no zoom, it is the one at which the start fits.
                let fits = self.tour.waypoint().fits;
                let world = if fits { self.run.world() } else { &self.start.world };
                self.view.fit(&whole_area(world), Zoom::at_stop(CLOSEST_FIT));
                if !fits {
                    self.tour.aim(&mut self.view, &self.run.world().generation);
                }
            }
            Aim::Free => {}
        }
    }

    /// Lets time pass, and computes until the deadline. Says whether there is something new to draw.
    fn work(&mut self, elapsed: f64, deadline: Duration) -> bool {
        // Before the first step too, so that the first waypoint is set off for from the start.
        let has_set_off = self.run.is_running && self.tour.go_on(&mut self.run);
        let is_waiting = self.run.is_running && self.tour.wait(elapsed);
        let has_moved =
            self.run.work(if is_waiting { 0.0 } else { elapsed }, self.tour.next_halt(self.run.world()), deadline);
        let has_turned = self.run.is_running && self.tour.go_on(&mut self.run);
        if has_moved && self.run.is_running && self.tour.repeats_at(self.run.world()) {
            self.restart();
        } else if has_moved && self.tour.stops_at(self.run.world()) {
            self.run.pause();
        }
        let has_changed = has_set_off || has_moved || has_turned || is_waiting;
        if has_changed && matches!(self.aim, Aim::Tour) {
            self.follow_aim();
        }
        has_changed
    }

    fn restart(&mut self) {
        self.run.reset(self.start.world.clone());
        self.tour.restart();
    }

    fn rewind(&mut self) {
        self.run.pause();
        self.restart();
        if self.tour.has_views() {
            self.aim = self.first_aim.clone();
        }
        self.follow_aim();
    }

    /// An earlier generation is computed again from the start.
    fn go_to(&mut self, generation: UBig) {
        self.run.pause();
        if generation < self.run.world().generation {
            self.restart();
        }
        self.run.head_for(generation);
    }

    /// Goes to the script's next point of interest.
    fn visit_next_place(&mut self) {
        let generation = self.tour.choose_next_place().map_or(self.run.world().generation.clone(), UBig::from);
        self.run.pause();
        if generation < self.run.world().generation {
            self.run.reset(self.start.world.clone());
        }
        self.run.head_for(generation);
        self.tour.set_speed(&mut self.run);
        self.aim = Aim::Tour;
        self.follow_aim();
    }

    fn fit(&mut self) {
        self.aim = Aim::Area(whole_area(self.run.world()));
        self.follow_aim();
    }

    fn pan(&mut self, by: Pixels) {
        self.aim = Aim::Free;
        self.view.pan(by);
    }

    fn zoom(&mut self, doublings: f64, about: Pixels) {
        self.aim = Aim::Free;
        self.view.zoom_to(self.view.zoom().doubled(doublings), about);
    }

    /// Flips a cell, unless the view is too far out to tell which. At the first generation, that changes the start too.
    fn flip(&mut self, pixel: Pixels) {
        if self.view.zoom().shift() > 0 {
            return;
        }
        let world = self.run.world();
        let cell = self.view.cell_at(pixel);
        let blend = if world.cells.state_at(&cell) != 0 { Blend::Subtract } else { Blend::Or };
        let world = world.with_cells(&world.cells.blend(blend, &Pattern::from_cells([(0, 0)]).translated(&cell)));
        if world.generation == self.start.world.generation {
            self.start.world = world.clone();
        }
        self.run.reset(world);
    }

    fn camera(&self) -> Camera {
        Camera { centre: self.view.centre(), zoom: self.view.zoom() }
    }

    fn place(&self) -> Place {
        let camera = self.camera();
        let pixel = self.view.pixels_of(&Rect::spanning(&camera.centre, &camera.centre))[0];
        Place { camera, pixel }
    }

    /// The world as it stands.
    fn snapshot(&self) -> Vec<u8> {
        snapshot::write(self.run.world(), &self.start.about, self.camera())
    }

    /// A snapshot that looks at the live cell under a pixel, if there is one.
    fn snapshot_at(&self, pixel: Pixels) -> Option<Vec<u8>> {
        let world = self.run.world();
        let centre = nearest_live_cell(world, &self.view.cell_at(pixel)).filter(|_| self.view.zoom().shift() == 0)?;
        let near = Rect::spanning(&centre, &centre).grown(MACHINE_SURROUNDINGS);
        let world =
            if world.rule.topology.is_bounded() { world.clone() } else { world.with_cells(&world.cells.inside(&near)) };
        Some(snapshot::write(&world, &About::default(), Camera { centre, zoom: Zoom::USUAL }))
    }

    fn status(&self) -> Status<'_> {
        let world = self.run.world();
        Status {
            generation: world.generation.to_string(),
            population: world.cells.population().to_string(),
            counters: [readable(world.generation.clone()), readable(world.cells.population())],
            is_running: self.run.is_running,
            is_busy: self.run.is_busy(),
            speed: self.run.speed.notch(),
            speed_in_words: self.run.speed.to_string(),
            caption: &self.tour.waypoint().words,
            failure: self.run.failure.as_ref().map(ToString::to_string),
        }
    }
}

/// The walls of a small bounded world, or else the cells.
fn whole_area(world: &World) -> Rect {
    let walls = world.rule.topology.area().filter(|walls| walls.size().bits() <= 11 || world.cells.is_empty());
    let cells =
        || world.cells.bounds().unwrap_or_else(|| Rect::spanning(&Point::ORIGIN, &Point::ORIGIN)).grown(FIT_MARGIN);
    walls.unwrap_or_else(cells)
}
