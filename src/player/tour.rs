//! Plays a pattern's `[[ … ]]` script: its views, speeds, pauses and words.

use dashu_int::UBig;

use super::run::Run;
use crate::format::script::{Cue, Presentation, Waypoint};
use crate::pattern::{Cell, Point};
use crate::picture::{View, Zoom};
use crate::sandbox::Speed;
use crate::world::World;

pub struct Tour {
    /// The start, the waypoints that follow by themselves, and then the points of interest.
    waypoints: Vec<Waypoint>,
    first_place: usize,
    stop: Option<UBig>,
    repeat: Option<UBig>,
    /// What a waypoint's offset counts from.
    middle: Point,
    first_generation: f64,
    /// The waypoint that it is at, or on its way to.
    index: usize,
    /// The generation at which it set off for that, and the seconds that it has waited since.
    departure: f64,
    waited: f64,
}

impl Tour {
    pub fn new(presentation: &Presentation, world: &World) -> Self {
        let is_place = |waypoint: &&Waypoint| matches!(waypoint.cue, Cue::Chosen(_));
        let mut waypoints = vec![presentation.start.clone()];
        waypoints.extend(presentation.later.iter().filter(|waypoint| !is_place(waypoint)).cloned());
        let first_place = waypoints.len();
        waypoints.extend(presentation.later.iter().filter(is_place).cloned());
        let ahead = |generation: Option<u64>| generation.map(UBig::from).filter(|each| *each > world.generation);
        let first_generation = world.generation.to_f64().value();
        Self {
            waypoints,
            first_place,
            stop: ahead(presentation.stop),
            repeat: ahead(presentation.repeat),
            middle: world.cells.bounds().map(|bounds| bounds.centre()).unwrap_or_default(),
            first_generation,
            index: 0,
            departure: first_generation,
            waited: 0.0,
        }
    }

    pub fn waypoint(&self) -> &Waypoint {
        &self.waypoints[self.index]
    }

    pub fn has_views(&self) -> bool {
        self.waypoints
            .iter()
            .any(|each| each.zoom.is_some() || each.offset.is_some() || each.fits || each.track != [0.0; 2])
    }

    pub fn has_places(&self) -> bool {
        self.first_place < self.waypoints.len()
    }

    pub fn restart(&mut self) {
        self.enter(0, self.first_generation);
    }

    fn enter(&mut self, index: usize, generation: f64) {
        self.index = index;
        self.departure = generation;
        self.waited = 0.0;
    }

    pub fn set_speed(&self, run: &mut Run) {
        if let Some(speed) = self.waypoint().generations_a_second() {
            run.speed = Speed::at_least(speed);
        }
    }

    /// Gives the generation that the place is to be seen in, if it names one.
    pub fn choose_next_place(&mut self) -> Option<u64> {
        let next = self.index + 1;
        self.index = if (self.first_place..self.waypoints.len()).contains(&next) {
            next
        } else {
            self.first_place.min(self.waypoints.len() - 1)
        };
        if let Cue::Chosen(generation) = self.waypoint().cue { generation } else { None }
    }

    /// Says whether the pattern is to stand still meanwhile.
    pub fn wait(&mut self, elapsed: f64) -> bool {
        let is_waiting = matches!(self.waypoint().cue, Cue::Pause(seconds) if self.waited < seconds);
        self.waited += elapsed;
        is_waiting
    }

    /// Sets off for the next waypoint if this one is reached, and says whether it was.
    pub fn go_on(&mut self, run: &mut Run) -> bool {
        let generation = run.world().generation.to_f64().value();
        let before = self.index;
        while self.index + 1 < self.first_place && self.share_done(generation) >= 1.0 {
            let speed = self.waypoint().generations_a_second();
            self.enter(self.index + 1, generation);
            // The reader's own speed stays until the script changes it.
            if self.waypoint().generations_a_second() != speed {
                self.set_speed(run);
            }
        }
        self.index != before
    }

    /// The next generation that a step must not pass.
    pub fn next_halt(&self, world: &World) -> Option<UBig> {
        let arrival = if let Cue::Generation(arrival) = self.waypoint().cue { Some(arrival.into()) } else { None };
        [&self.stop, &self.repeat, &arrival]
            .into_iter()
            .flatten()
            .filter(|&halt| *halt > world.generation)
            .min()
            .cloned()
    }

    pub fn stops_at(&self, world: &World) -> bool {
        self.stop.as_ref() == Some(&world.generation)
    }

    pub fn repeats_at(&self, world: &World) -> bool {
        self.repeat.as_ref() == Some(&world.generation)
    }

    /// How much of the way to the waypoint lies behind.
    fn share_done(&self, generation: f64) -> f64 {
        match self.waypoint().cue {
            Cue::Generation(arrival) if generation < arrival as f64 => {
                (generation - self.departure) / (arrival as f64 - self.departure)
            }
            Cue::Pause(seconds) if self.waited < seconds => self.waited / seconds,
            _ => 1.0,
        }
    }

    /// Moves the view to where the script has it. A zoom that the script does not name is the view's own.
    pub fn aim(&self, view: &mut View, generation: &UBig) {
        let generation = generation.to_f64().value();
        let [from, to] = [self.index.saturating_sub(1), self.index].map(|index| &self.waypoints[index]);
        let share = self.share_done(generation);
        let between = |value: &dyn Fn(&Waypoint) -> f64| value(from) * (1.0 - share) + value(to) * share;
        let level = between(&|waypoint| waypoint.zoom.map_or(view.zoom().level(), f64::log2));
        let [x, y] = [0, 1]
            .map(|axis| between(&|waypoint| waypoint.offset.unwrap_or_default()[axis]) + to.track[axis] * generation);
        view.look_at(&self.middle.offset(x as i64, y as i64), Zoom::at_stop(0).doubled(level));
        if view.zoom().shift() == 0 {
            let [across, down] = [Cell::new(1, 0), Cell::new(0, 1)].map(|step| view.pixels_along(step));
            view.pan([0, 1].map(|axis| (across[axis] * x.fract() as f32 + down[axis] * y.fract() as f32) as i64));
        }
    }
}
