//! With `VIVARIUM_TIMINGS` set, prints what each frame's parts took, for the benchmarks.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::render::RenderApp;

use crate::sandbox::Sandbox;

#[derive(Clone, Copy)]
pub enum Part {
    /// The engine and its snapshot. The report gives the engine's share as `computing`.
    Step,
    /// Actions and all other long work.
    Work,
    Draw,
    Upload,
    Panels,
}

const NAMES: [&str; 5] = ["step", "work", "draw", "upload", "panels"];

/// Microseconds since the last report, shared with the render world.
#[derive(Resource, Clone, Default)]
pub struct Timings(Arc<[AtomicU64; NAMES.len()]>);

pub fn plugin(app: &mut App) {
    let timings = Timings::default();
    app.insert_resource(timings.clone()).sub_app_mut(RenderApp).insert_resource(timings);
    if std::env::var_os("VIVARIUM_TIMINGS").is_some() {
        app.add_systems(Last, report);
    }
}

impl Timings {
    pub fn measure<T>(&self, part: Part, work: impl FnOnce() -> T) -> T {
        let (start, result) = (Instant::now(), work());
        self.0[part as usize].fetch_add(start.elapsed().as_micros() as u64, Ordering::Relaxed);
        result
    }
}

fn report(timings: Res<Timings>, sandbox: NonSend<Sandbox>, mut computed: Local<Duration>) {
    let world = sandbox.world();
    let mut line = serde_json::json!({
        "zoom": sandbox.desk.view.zoom().to_string(),
        "generation": world.generation.to_string(), "population": world.cells.root().population(),
    });
    let computing = sandbox.runner.computing - std::mem::replace(&mut *computed, sandbox.runner.computing);
    line["computing"] = (computing.as_micros() as u64).into();
    for (name, microseconds) in NAMES.iter().zip(timings.0.iter()) {
        line[name] = microseconds.swap(0, Ordering::Relaxed).into();
    }
    // Nobody may be listening any more.
    let _ = writeln!(std::io::stdout(), "{line}");
}
