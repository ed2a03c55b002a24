//! How long the parts of each frame take.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::render::RenderApp;

/// One of our systems' shares of a frame.
#[derive(Clone, Copy)]
pub enum Part {
    /// The fixed timestep. With the engine on its own thread, that is only taking over its results.
    Step,
    /// Actions and all other long work.
    Work,
    Draw,
    Upload,
    Panels,
}

const NAMES: [&str; 5] = ["step", "work", "draw", "upload", "panels"];

/// Microseconds since they were last taken, shared with the render world.
#[derive(Resource, Clone, Default)]
pub struct Timings(Arc<[AtomicU64; NAMES.len()]>);

pub fn plugin(app: &mut App) {
    let timings = Timings::default();
    app.insert_resource(timings.clone()).sub_app_mut(RenderApp).insert_resource(timings);
}

impl Timings {
    pub fn measure<T>(&self, part: Part, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.0[part as usize].fetch_add(start.elapsed().as_micros() as u64, Ordering::Relaxed);
        result
    }

    /// Each part's name and microseconds.
    pub fn take(&self) -> impl Iterator<Item = (&'static str, u64)> {
        NAMES.into_iter().zip(self.0.iter().map(|microseconds| microseconds.swap(0, Ordering::Relaxed)))
    }
}
