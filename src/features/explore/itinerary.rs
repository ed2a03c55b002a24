//! What a tour does, whether it comes from a wonder or from a LifeViewer script.

use std::time::Duration;

use super::wonder::Stop;
use crate::format::script::{Cue, Presentation, Waypoint};
use crate::pattern::Rect;
use crate::sandbox::{Camera, Tab};

/// One part of a tour.
#[derive(Clone)]
pub struct Leg {
    pub sight: Sight,
    /// The camera's speed, in cells a generation.
    pub track: [f64; 2],
    /// In generations a second.
    pub speed: Option<f64>,
    /// The generation to go to first, when the player chooses this leg.
    pub at: Option<u64>,
    pub motion: Motion,
    pub end: End,
    pub words: String,
}

/// What the camera shows, as of generation 0.
#[derive(Clone)]
pub enum Sight {
    Area(Rect),
    Camera(Camera),
    WholePattern,
}

/// What time does.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Forward,
    Backward,
    Still,
}

/// When the next leg begins by itself.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Never,
    OnRunning,
    /// The camera takes until then to get to its sight.
    AtGeneration(u64),
    After(Duration),
}

impl From<&Stop> for Leg {
    fn from(stop: &Stop) -> Self {
        Self {
            sight: Sight::Area(stop.shot.area()),
            track: stop.track,
            speed: Some(stop.shot.speed),
            at: stop.at,
            motion: if stop.backward { Motion::Backward } else { Motion::Forward },
            end: End::Never,
            words: stop.words.clone(),
        }
    }
}

/// The waypoints in order, and then the points of interest. The tab must show the script's first view.
pub fn of_script(presentation: &Presentation, tab: &Tab) -> Vec<Leg> {
    let (chosen, timed): (Vec<&Waypoint>, Vec<&Waypoint>) =
        presentation.later.iter().partition(|each| matches!(each.cue, Cue::Chosen(_)));
    let first = u64::try_from(&tab.world().generation).unwrap_or(u64::MAX);
    let mut generation = first;
    let mut legs = Vec::new();
    for waypoint in [&presentation.start].into_iter().chain(timed.iter().copied()).chain(chosen) {
        let (at, motion, end) = match waypoint.cue {
            Cue::Start => {
                let motion = if presentation.starts_itself { Motion::Forward } else { Motion::Still };
                (Some(first), motion, if timed.is_empty() { End::Never } else { End::OnRunning })
            }
            Cue::Generation(arrival) => {
                (Some(std::mem::replace(&mut generation, arrival)), Motion::Forward, End::AtGeneration(arrival))
            }
            Cue::Pause(seconds) => (Some(generation), Motion::Still, End::After(Duration::from_secs_f64(seconds))),
            Cue::Chosen(at) => (at, Motion::Still, End::Never),
        };
        let has_view = waypoint.zoom.is_some() || waypoint.offset.is_some();
        let camera = if has_view { tab.camera_at(waypoint) } else { tab.camera() };
        legs.push(Leg {
            sight: if waypoint.fits { Sight::WholePattern } else { Sight::Camera(camera) },
            track: waypoint.track,
            speed: waypoint.generations_a_second(),
            at,
            motion,
            end,
            words: waypoint.words.clone(),
        });
    }
    legs
}
