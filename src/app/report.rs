//! With `VIVARIUM_TIMINGS` set, prints a line of JSON for each frame, for the benchmarks and the window's tests.

use std::io::Write;
use std::time::Duration;

use bevy::prelude::*;

use super::platform::Game;
use super::population::Population;
use super::timings::Timings;

pub fn plugin(app: &mut App) {
    if std::env::var_os("VIVARIUM_TIMINGS").is_some() {
        app.add_systems(Last, report);
    }
}

/// The engine's totals at the last report.
#[derive(Default)]
struct Reported {
    worked: Duration,
    computing: Duration,
}

/// Times are in microseconds. The engine's are of the legs that ended in this frame, on whichever thread.
fn report(game: NonSend<Game>, population: Res<Population>, timings: Res<Timings>, mut reported: Local<Reported>) {
    let runner = &game.tab().runner;
    let before = std::mem::replace(&mut *reported, Reported { worked: runner.worked(), computing: runner.computing() });
    let mut line = serde_json::json!({
        "time": (game.host.clock)().as_micros() as u64,
        "zoom": game.tab().view().zoom().to_string(),
        "is_gliding": game.tab().is_gliding(),
        "generation": population.generation.to_string(),
        "heading": game.tab().heading().to_string(),
        "population": population.cells.root().population(),
        "engine": (runner.worked().saturating_sub(before.worked)).as_micros() as u64,
        "computing": (runner.computing().saturating_sub(before.computing)).as_micros() as u64,
    });
    for (name, microseconds) in timings.take() {
        line[name] = microseconds.into();
    }
    // Nobody may be listening any more.
    let _ = writeln!(std::io::stdout(), "{line}");
}
