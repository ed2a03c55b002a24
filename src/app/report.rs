//! A line of JSON for each frame: its times for the benchmarks, with `VIVARIUM_TIMINGS` set, and its state for the
//! tests, with `VIVARIUM_PROBE` set or the page's `vivariumProbe` defined.
//!
//! `tests/window/probe.rs` and `tests/browser/game.js` read it. `is_at_rest` says that all input has had its effect and
//! no work is left, apart from a run and timers. It does not cover replies from the disk, the clipboard or storage.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use bevy_egui::{EguiContext, EguiOutput};

use super::platform::Game;
use super::population::Population;
use super::probe::{self, Probe};
use super::screen::Screen;
use super::simulation::Budget;
use super::timings::Timings;

/// How many lines have come on standard input.
static PINGS: AtomicUsize = AtomicUsize::new(0);

pub fn plugin(app: &mut App) {
    if std::env::var_os("VIVARIUM_TIMINGS").is_some() {
        app.add_systems(Last, report);
    }
    if std::env::var_os("VIVARIUM_PROBE").is_some() {
        app.insert_resource(Probe(print_line));
        answer_pings(app.world());
    }
    if app.world().contains_resource::<Probe>() {
        app.add_systems(AfterPacing, report_state);
        app.world_mut().resource_mut::<MainScheduleOrder>().insert_after(Last, AfterPacing);
    }
}

/// Runs once `Last` has chosen how long to sleep.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct AfterPacing;

/// Each line on standard input brings a frame, from which a test learns that its earlier events have been read.
fn answer_pings(world: &World) {
    let waker = (**world.resource::<EventLoopProxyWrapper>()).clone();
    std::thread::spawn(move || {
        for _ in std::io::stdin().lines().map_while(Result::ok) {
            PINGS.fetch_add(1, Ordering::SeqCst);
            let _ = waker.send_event(WinitUserEvent::WakeUp);
        }
    });
}

/// The game is at rest when all input has had its effect and no work is left, apart from a run and timers.
fn report_state(
    probe: Res<Probe>,
    game: NonSend<Game>,
    budget: Res<Budget>,
    screen: Res<Screen>,
    pace: Res<WinitSettings>,
    egui: Single<(&mut EguiContext, &EguiOutput)>,
) {
    /// A run may never sleep, so its input counts as shown after so many frames.
    const FRAMES_TO_SHOW: u32 = 4;
    let (mut context, output) = egui.into_inner();
    let context = context.get_mut();
    context.enable_accesskit();
    let will_sleep = pace.focused_mode != UpdateMode::Continuous && !context.has_requested_repaint();
    let is_running = game.tabs.all().iter().any(|tab| tab.runner.is_running());
    let board = screen.board.map(|board| board * output.pixels_per_point);
    let state = serde_json::json!({
        "time": (game.host.clock)().as_micros() as u64,
        "pings": PINGS.load(Ordering::SeqCst),
        "is_at_rest": will_sleep || (is_running && budget.quiet_frames >= FRAMES_TO_SHOW),
        "has_timer": game.rest().is_some(),
        "board": board.map(|board| [board.left(), board.top(), board.right(), board.bottom()]),
        "controls": probe::controls(output),
    });
    probe.0(&state.to_string());
}

fn print_line(line: &str) {
    // Nobody may be listening any more.
    let _ = writeln!(std::io::stdout(), "{line}");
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
    print_line(&line.to_string());
}
